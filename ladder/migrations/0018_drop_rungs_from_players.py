from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ladder", "0017_public_name"), ("trail", "0017_rungs_as_decisions")]

    operations = [
        migrations.RemoveField("player", "placements"),
        migrations.RemoveField("player", "start_rung"),
    ]
