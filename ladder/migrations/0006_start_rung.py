import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0005_disputed"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="start_rung",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[django.core.validators.MinValueValidator(1)],
                verbose_name="starting rung",
            ),
        ),
    ]
