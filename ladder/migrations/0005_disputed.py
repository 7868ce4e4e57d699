from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0004_walkover_and_white"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="match",
            name="match_singles_replay",
        ),
        migrations.RemoveIndex(
            model_name="match",
            name="match_doubles_replay",
        ),
        migrations.AddField(
            model_name="match",
            name="disputed",
            field=models.BooleanField(default=False, editable=False, verbose_name="disputed"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("disputed", True)), fields=["id"], name="match_disputed"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("partner_a__isnull", True)),
                fields=[
                    "game",
                    "played_on",
                    "played_at",
                    "id",
                    "ranked",
                    "walkover",
                    "disputed",
                    "result",
                    "player_a",
                    "partner_a",
                    "player_b",
                ],
                name="match_singles_replay",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("partner_a__isnull", False)),
                fields=[
                    "game",
                    "played_on",
                    "played_at",
                    "id",
                    "ranked",
                    "walkover",
                    "disputed",
                    "result",
                    "player_a",
                    "partner_a",
                    "player_b",
                    "partner_b",
                ],
                name="match_doubles_replay",
            ),
        ),
    ]
