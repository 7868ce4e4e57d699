from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trail", "0004_remove_change_fingerprint"),
    ]

    operations = [
        migrations.AddField(
            model_name="edit",
            name="player_id",
            field=models.IntegerField(db_index=True, null=True),
        ),
        migrations.AlterField(
            model_name="edit",
            name="action",
            field=models.CharField(
                choices=[
                    ("add", "Added"),
                    ("change", "Changed"),
                    ("delete", "Deleted"),
                    ("import", "Imported"),
                    ("merge", "Merged"),
                    ("anonymise", "Anonymised"),
                    ("restore", "Restored"),
                    ("undo", "Undid"),
                    ("join", "Joined"),
                    ("report", "Reported"),
                    ("withdraw", "Took back"),
                    ("dispute", "Disputed"),
                    ("relent", "Dropped a dispute"),
                    ("uphold", "Upheld"),
                ],
                max_length=10,
                verbose_name="action",
            ),
        ),
    ]
