from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ladder", "0010_place_in_the_day")]

    operations = [
        migrations.AddField("match", "confirmed_by", models.TextField(blank=True, editable=False)),
        migrations.AddField("match", "claim", models.TextField(blank=True, editable=False)),
    ]
