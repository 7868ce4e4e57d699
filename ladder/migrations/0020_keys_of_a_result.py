from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladder", "0019_metadata_as_json")]

    operations = [
        migrations.AddField("match", "entry_keys", models.JSONField(editable=False, null=True)),
        migrations.AddIndex(
            "match",
            models.Index(
                name="match_keys", fields=["id"], condition=models.Q(entry_keys__isnull=False)
            ),
        ),
    ]
