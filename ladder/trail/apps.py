from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TrailConfig(AppConfig):
    name = "ladder.trail"
    verbose_name = _("Edit trail")
