from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trail", "0019_chat_marks_without_words"),
    ]

    operations = [
        migrations.AlterField(
            model_name="change",
            name="kind",
            field=models.CharField(
                choices=[
                    ("result", "Result"),
                    ("player", "Player"),
                    ("game", "Game"),
                    ("event", "Event"),
                    ("rungs", "Rungs"),
                    ("sheet", "Sheet"),
                    ("config", "Setting"),
                ],
                max_length=6,
            ),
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
                    ("event_name", "Renamed an event"),
                    ("arrange", "Arranged"),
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
                    ("configure", "Changed settings"),
                ],
                max_length=10,
                verbose_name="action",
            ),
        ),
    ]
