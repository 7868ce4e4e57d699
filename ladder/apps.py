from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.apps.registry import Apps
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
    default_site = "ladder.admin_site.ClubAdminSite"


def scorekeeper_group(apps: Apps = installed_apps) -> Any:
    """Return the group, which is made if it is missing. After that it is the club's own."""
    group, is_new = apps.get_model("auth.Group").objects.get_or_create(name=SCOREKEEPER)
    if is_new:
        permissions = apps.get_model("auth.Permission").objects
        group.permissions.set(
            permissions.filter(content_type__app_label="ladder", codename__in=SCOREKEEPER_MAY)
        )
    return group


def _add_scorekeeper_group(apps: Apps = installed_apps, **_signal: Any) -> None:
    # Not while only some apps have been migrated.
    if {"auth", "ladder"} <= apps.app_configs.keys():
        scorekeeper_group(apps)
