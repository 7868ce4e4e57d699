from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("trail", "0002_store_the_day")]

    operations = [migrations.AddField("edit", "backed_up", models.BooleanField(default=False))]
