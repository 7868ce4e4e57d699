"""Carrying a site's own accounts through a restore, so that nobody is locked out by it."""

from typing import NamedTuple

from django.contrib.auth.models import Group, User


class KeptAccount(NamedTuple):
    account: User
    # By name, since the backup's groups take the place of the site's.
    groups: list[str]
    permissions: list[int]


def take_out() -> list[KeptAccount]:
    """Empty the table. The backup's results name accounts by id, so its own must keep theirs."""
    kept = [
        KeptAccount(
            account,
            list(account.groups.values_list("name", flat=True)),
            list(account.user_permissions.values_list("id", flat=True)),
        )
        for account in User.objects.order_by("id")
    ]
    User.objects.all().delete()
    return kept


def put_back(kept: list[KeptAccount]) -> None:
    """Each takes the place of the backup's account of the same name, or else gets a new id."""
    for account, groups, permissions in kept:
        namesake = User.objects.filter(username=account.username).first()
        account.pk = namesake.pk if namesake else None
        account.save()
        account.groups.set(Group.objects.filter(name__in=groups))
        account.user_permissions.set(permissions)
