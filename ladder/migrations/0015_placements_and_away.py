from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladder", "0014_starting_ratings")]

    operations = [
        migrations.AddField(
            "player",
            "placements",
            models.JSONField(default=list, editable=False, verbose_name="placements"),
        ),
        migrations.AddField(
            "player",
            "away_until",
            models.DateField(
                blank=True,
                help_text="They keep their rung, and can’t be challenged until after this day.",
                null=True,
                verbose_name="away until",
            ),
        ),
    ]
