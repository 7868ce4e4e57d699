import django.core.validators
import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0015_placements_and_away"),
        # Those up to here use `Match.objects`, which later migrations know as `with_byes`.
        ("trail", "0011_sheets_onto_results"),
    ]

    operations = [
        migrations.AlterModelManagers(
            name="match",
            managers=[
                ("with_byes", django.db.models.manager.Manager()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="match",
            name="match_both_partners_or_neither",
        ),
        migrations.AddField(
            model_name="match",
            name="event",
            field=models.CharField(blank=True, max_length=80, verbose_name="event"),
        ),
        migrations.AddField(
            model_name="match",
            name="round",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Left blank, it is a round that both have free.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(999),
                ],
                verbose_name="round",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="player_b",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="ladder.player",
                verbose_name="player B",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("event", ""), _negated=True),
                fields=["event", "game", "partner_a", "played_on"],
                name="match_event",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("partner_a__isnull", True), ("partner_b__isnull", True)),
                    models.Q(
                        ("partner_a__isnull", False),
                        ("partner_b__isnull", False),
                        ("player_b__isnull", False),
                    ),
                    models.Q(("partner_b__isnull", True), ("player_b__isnull", True)),
                    _connector="OR",
                ),
                name="match_both_partners_or_neither",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("player_b__isnull", False),
                    models.Q(("event", ""), _negated=True),
                    _connector="OR",
                ),
                name="match_bye_is_in_an_event",
            ),
        ),
    ]
