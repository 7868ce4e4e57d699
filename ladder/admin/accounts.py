"""Accounts, each made with a role so that it works at once."""

from typing import Any

from django import forms
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm
from django.contrib.auth.models import Group, User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ladder.apps import SCOREKEEPER

ADMIN = "Admin"


class AccountForm(AdminUserCreationForm):  # type: ignore[type-arg]
    role = forms.ChoiceField(
        label=_("Role"),
        widget=forms.RadioSelect,
        initial=SCOREKEEPER,
        choices=[
            (SCOREKEEPER, _("Scorekeeper: records results and adds players")),
            (ADMIN, _("Admin: also corrects, deletes, imports and manages accounts")),
        ],
    )


class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    add_form = AccountForm
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "role")}),)
    list_display = ("username", "is_superuser", "is_active", "last_login")

    def save_model(self, request: HttpRequest, user: User, form: Any, change: bool) -> None:
        role = form.cleaned_data.get("role")
        if role:
            user.is_staff, user.is_superuser = True, role == ADMIN
        super().save_model(request, user, form, change)
        if role == SCOREKEEPER:
            user.groups.set(Group.objects.filter(name=SCOREKEEPER))
