from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladder", "0002_store_the_day")]

    operations = [
        migrations.AddField(
            "player",
            "erased_names",
            models.JSONField(default=dict, editable=False, verbose_name="erased names"),
        )
    ]
