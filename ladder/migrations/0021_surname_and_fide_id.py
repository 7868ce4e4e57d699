import re

import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0020_keys_of_a_result"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="fide_id",
            field=models.CharField(
                blank=True,
                max_length=11,
                validators=[django.core.validators.RegexValidator(re.compile("\\A[0-9]{1,11}\\Z"))],
                verbose_name="FIDE id",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="surname",
            field=models.CharField(
                blank=True,
                help_text="The part of the name that comes first in a federation’s report.",
                max_length=80,
                verbose_name="surname",
            ),
        ),
    ]
