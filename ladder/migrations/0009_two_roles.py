"""Make every account an admin or a scorekeeper, and give none a right that it lacked.

One that could do less than a scorekeeper becomes an inactive one, which an admin can turn on.
"""

from typing import Any

from django.db import migrations
from django.db.models import Q


def give_roles(apps: Any, schema_editor: Any) -> None:
    permissions = apps.get_model("auth", "Permission").objects
    scorekeepers = apps.get_model("auth", "Group").objects.filter(name="Scorekeeper").first()
    for account in apps.get_model("auth", "User").objects.exclude(is_staff=True, is_superuser=True):
        own = permissions.filter(Q(user=account) | Q(group__user=account))
        lacks_a_right = not scorekeepers or scorekeepers.permissions.exclude(pk__in=own).exists()
        if lacks_a_right or not account.is_staff:
            account.is_active = False
        account.is_staff, account.is_superuser = True, False
        account.save()
        account.user_permissions.clear()
        account.groups.set([scorekeepers] if scorekeepers else [])
    # PostgreSQL alters no table while checks on it are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0008_facts_on_the_models"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [migrations.RunPython(give_roles)]
