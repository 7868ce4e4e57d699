from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0003_player_erased_names"),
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
            name="walkover",
            field=models.BooleanField(
                default=False,
                help_text="Won without play. It touches no rating.",
                verbose_name="walkover",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="white",
            field=models.CharField(
                blank=True,
                choices=[("a", "Side A"), ("b", "Side B")],
                help_text="In go, the other side takes the handicap stones.",
                max_length=1,
                verbose_name="White",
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
                    "result",
                    "player_a",
                    "partner_a",
                    "player_b",
                    "partner_b",
                ],
                name="match_doubles_replay",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("white__in", ("", "a", "b"))), name="match_white"
            ),
        ),
    ]
