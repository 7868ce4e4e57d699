from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0016_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="public_name",
            field=models.CharField(
                blank=True,
                help_text="For a junior, say. Outside the admin, it stands in for their name and web address.",
                max_length=80,
                verbose_name="public name",
            ),
        ),
    ]
