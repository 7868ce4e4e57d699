from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trail", "0007_facts_of_players"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="change",
            name="successor",
        ),
        migrations.RemoveField(
            model_name="edit",
            name="submission",
        ),
        migrations.AlterField(
            model_name="edit",
            name="action",
            field=models.CharField(
                choices=[
                    ("add", "Added"),
                    ("change", "Changed"),
                    ("reorder", "Changed the order"),
                    ("delete", "Deleted"),
                    ("import", "Imported"),
                    ("merge", "Merged"),
                    ("rename", "Renamed"),
                    ("anonymise", "Anonymised"),
                    ("restore", "Restored"),
                    ("undo", "Undid"),
                    ("join", "Joined"),
                    ("sign_out", "Signed out"),
                    ("free", "Freed the name"),
                    ("report", "Reported"),
                    ("confirm", "Confirmed"),
                    ("withdraw", "Took back"),
                    ("dispute", "Disputed"),
                    ("relent", "Dropped a dispute"),
                    ("accept", "Accepted an objection"),
                    ("uphold", "Upheld"),
                ],
                max_length=10,
                verbose_name="action",
            ),
        ),
    ]
