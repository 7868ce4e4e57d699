from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladder", "0013_sheet_of_a_result")]

    operations = [
        migrations.AddField(
            "player",
            "start_ratings",
            models.JSONField(default=dict, editable=False, verbose_name="starting ratings"),
        ),
        migrations.AddField(
            "player",
            "federation_id",
            models.CharField(blank=True, max_length=20, verbose_name="federation id"),
        ),
    ]
