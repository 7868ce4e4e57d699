from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trail", "0011_sheets_onto_results"),
    ]

    operations = [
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
                    ("event_name", "Renamed an event"),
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
