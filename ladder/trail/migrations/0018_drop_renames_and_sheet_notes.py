from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("trail", "0017_rungs_as_decisions")]

    operations = [
        migrations.RemoveIndex("edit", "edit_renamed"),
        migrations.RemoveField("edit", "renamed"),
        migrations.RemoveField("edit", "sheet"),
    ]
