from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0021_surname_and_fide_id"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="dispute_reason",
            field=models.CharField(blank=True, editable=False, max_length=200),
        ),
    ]
