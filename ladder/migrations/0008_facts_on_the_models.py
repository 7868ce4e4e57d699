"""Give results their paperwork, and players their sign-ins. The trail's migration fills them."""

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladder", "0007_index_walkovers")]

    operations = [
        migrations.AddField(
            "match",
            "entered_at",
            models.DateTimeField(default=django.utils.timezone.now, editable=False),
        ),
        migrations.AddField(
            "match", "entered_by", models.CharField(blank=True, editable=False, max_length=40)
        ),
        migrations.AddField(
            "match", "disputed_at", models.DateTimeField(editable=False, null=True)
        ),
        migrations.AddField(
            "match", "disputed_by", models.CharField(blank=True, editable=False, max_length=40)
        ),
        migrations.AddField(
            "match", "corrected_at", models.DateTimeField(editable=False, null=True)
        ),
        migrations.AddField("match", "settled_for", models.TextField(blank=True, editable=False)),
        migrations.AddIndex(
            "match",
            models.Index(
                name="match_entered_by",
                fields=["entered_by", "id"],
                condition=~models.Q(entered_by="sheet"),
            ),
        ),
        migrations.AddField(
            "player",
            "anonymised",
            models.BooleanField(default=False, editable=False, verbose_name="anonymised"),
        ),
        migrations.AddField("player", "merged_ids", models.JSONField(default=list, editable=False)),
        migrations.AddField(
            "player",
            "joined",
            models.BooleanField(default=False, editable=False, verbose_name="joined"),
        ),
        migrations.AddField(
            "player",
            "phones",
            models.JSONField(default=list, editable=False, verbose_name="devices"),
        ),
    ]
