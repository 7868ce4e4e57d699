"""Accounts. Each has a role, and the club always keeps an admin."""

from contextlib import nullcontext
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ladder.apps import SCOREKEEPER, scorekeeper_group
from ladder.storage.transactions import writing

ADMIN, CUSTOM = "Admin", "Custom"
ROLES = {ADMIN: _("Admin"), SCOREKEEPER: _("Scorekeeper"), CUSTOM: _("Custom")}
ROLE_CHOICES = [
    (SCOREKEEPER, _("Scorekeeper: records results and adds players")),
    (ADMIN, _("Admin: also corrects, deletes, imports and manages accounts")),
]
LAST_ADMIN = _("The club needs an admin who can log in. Make someone else an admin first.")


def role_of(user: User) -> str:
    if user.is_staff and user.is_superuser:
        return ADMIN
    groups = [group.name for group in user.groups.all()]
    plain = user.is_staff and groups == [SCOREKEEPER] and not user.user_permissions.exists()
    return SCOREKEEPER if plain else CUSTOM


def are_the_last_admins(users: Any) -> bool:
    admins = User.objects.filter(is_active=True, is_staff=True, is_superuser=True)
    return not admins.exclude(pk__in=[user.pk for user in users]).exists()


class NewAccountForm(UserCreationForm):  # type: ignore[type-arg]
    role = forms.ChoiceField(
        label=_("Role"), widget=forms.RadioSelect, initial=SCOREKEEPER, choices=ROLE_CHOICES
    )


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    role = forms.ChoiceField(label=_("Role"), widget=forms.RadioSelect, choices=ROLE_CHOICES)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["role"] = role_of(self.instance)
        if self.initial["role"] == CUSTOM:
            kept = CUSTOM, _("Custom: keeps the permissions that it has")
            self.fields["role"].choices = [*ROLE_CHOICES, kept]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        stays = self.cleaned_data.get("role") == ADMIN and self.cleaned_data.get("is_active")
        if self.initial["role"] == ADMIN and not stays and are_the_last_admins([self.instance]):
            raise forms.ValidationError(LAST_ADMIN)
        return super().clean() or {}


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    """Without Django's offer to turn passwords off, which could lock the last admin out."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("usable_password", None)


class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    form = AccountForm
    add_form = NewAccountForm
    # Django's own promises more options on a second page, and there are none.
    add_form_template = None
    change_password_form = PasswordForm
    change_user_password_template = "admin/set_password.html"
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "role")}),)
    fieldsets = ((None, {"fields": ("username", "role", "is_active", "new_password")}),)
    readonly_fields = ("new_password",)
    list_display = ("username", "role_name", "is_active", "last_login")
    list_filter = ()
    search_fields = ()
    # One at a time, so that the last admin's refusal is plain.
    actions = None

    @admin.display(description=_("role"))
    def role_name(self, user: User) -> str:
        return str(ROLES[role_of(user)])

    @admin.display(description=_("password"))
    def new_password(self, user: User) -> str:
        address = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a href="{}">{}</a>', address, gettext("Set a new password"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    # These two take the write lock, or two admins could each remove the other.

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with writing() if request.method == "POST" else nullcontext():
            if self.has_add_permission(request) and _was_just_added(request):
                return _done(request, gettext("The account was added."))
            return super().changeform_view(request, *args, **kwargs)

    def delete_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        with writing() if request.method == "POST" else nullcontext():
            if request.method == "POST" and not self.get_object(request, object_id):
                return _done(request, gettext("The account is deleted."))
            return super().delete_view(request, object_id, *args, **kwargs)

    def response_change(self, request: HttpRequest, user: User) -> HttpResponse:
        response = super().response_change(request, user)
        gave_up_the_role = user.pk == request.user.pk and role_of(user) == SCOREKEEPER
        return redirect("admin:index") if gave_up_the_role else response

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        last = any(role_of(user) == ADMIN for user in objs) and are_the_last_admins(objs)
        return [str(user) for user in objs], {_("accounts"): len(objs)}, set(), [LAST_ADMIN] * last

    def save_model(self, request: HttpRequest, user: User, form: Any, change: bool) -> None:
        role = form.cleaned_data["role"]
        if role != CUSTOM:
            user.is_staff, user.is_superuser = True, role == ADMIN
        super().save_model(request, user, form, change)
        if role != CUSTOM:
            user.groups.set([scorekeeper_group()] if role == SCOREKEEPER else [])
            user.user_permissions.clear()


def _was_just_added(request: HttpRequest) -> bool:
    """Whether this is the second tap on a form that added an account."""
    new = User.objects.filter(date_joined__gt=timezone.now() - timedelta(minutes=10))
    name, password = request.POST.get("username"), request.POST.get("password1")
    return bool(password) and any(
        user.username == name and user.check_password(str(password)) for user in new
    )


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("admin:auth_user_changelist")
