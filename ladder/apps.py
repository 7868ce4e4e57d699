from typing import Any

from django.apps import AppConfig, apps
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate

SCOREKEEPER = "Scorekeeper"
SCOREKEEPER_MAY = ("add_match", "add_player", "view_player")


class LadderConfig(AppConfig):
    name = "ladder"
    default = True

    def ready(self) -> None:
        post_migrate.connect(_add_scorekeeper_group, sender=self)


class ClubAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "ladder.admin.site.ClubAdminSite"


def _add_scorekeeper_group(**_signal: Any) -> None:
    group, is_new = apps.get_model("auth.Group").objects.get_or_create(name=SCOREKEEPER)
    # After that the group is the club's own to change.
    if is_new:
        permissions = apps.get_model("auth.Permission").objects
        group.permissions.set(
            permissions.filter(content_type__app_label="ladder", codename__in=SCOREKEEPER_MAY)
        )
