from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladder", "0012_player_sort_key")]

    operations = [
        migrations.AddField("match", "sheet", models.IntegerField(editable=False, null=True)),
        migrations.AddField("match", "sheet_row", models.TextField(blank=True, editable=False)),
        migrations.AddIndex(
            "match",
            models.Index(
                name="match_sheet", fields=["sheet"], condition=models.Q(sheet__isnull=False)
            ),
        ),
    ]
