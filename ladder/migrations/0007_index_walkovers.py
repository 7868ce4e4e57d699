from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0006_start_rung"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("walkover", True)), fields=["id"], name="match_walkover"
            ),
        ),
    ]
