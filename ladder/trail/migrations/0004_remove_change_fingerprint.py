from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("trail", "0003_edit_backed_up")]

    operations = [migrations.RemoveField("change", "fingerprint")]
