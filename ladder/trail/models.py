from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ladder.models.records import Result


class Action(models.TextChoices):
    ADD = "add", _("Added")
    CHANGE = "change", _("Changed")
    DELETE = "delete", _("Deleted")
    IMPORT = "import", _("Imported")
    MERGE = "merge", _("Merged")
    ANONYMISE = "anonymise", _("Anonymised")
    RESTORE = "restore", _("Restored")
    UNDO = "undo", _("Undid")
    JOIN = "join", _("Joined")
    REPORT = "report", _("Reported")
    WITHDRAW = "withdraw", _("Took back")
    DISPUTE = "dispute", pgettext_lazy("what a player did", "Disputed")
    RELENT = "relent", _("Dropped a dispute")
    UPHOLD = "uphold", _("Upheld")


class Kind(models.TextChoices):
    RESULT = "result"
    PLAYER = "player"


class Edit(models.Model):
    """One thing that one person did, however many rows it touched."""

    at = models.DateTimeField(_("when"), default=timezone.now)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True)
    # In place of `author`, where a player made the edit. The id outlasts the player.
    player_id = models.IntegerField(null=True, db_index=True)
    # Outlasts the account. Blank is the command line.
    author_name = models.CharField(_("who"), max_length=150, blank=True)
    action = models.CharField(_("action"), max_length=10, choices=Action)
    source = models.CharField(_("file"), max_length=200, blank=True)
    # Of an import: the results that its rows stood for, and the answers that it was given.
    sheet = models.JSONField(null=True)
    # Names the form that was sent, so that sending it again does nothing.
    submission = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    undoes = models.OneToOneField("self", models.PROTECT, related_name="undone_by", null=True)
    # It was the latest edit when someone took a backup.
    backed_up = models.BooleanField(default=False)

    class Meta:
        ordering = ("-id",)
        verbose_name = _("edit")
        verbose_name_plural = _("edits")

    def __str__(self) -> str:
        return _("Edit %(number)s") % {"number": self.pk}

    @property
    def chain_start(self) -> "Edit":
        """The edit that this one undoes or redoes, or else this one."""
        return self.undoes.chain_start if self.undoes else self

    @property
    def chain_end(self) -> "Edit":
        """The last of this edit, its undo, the undo of that, and so on."""
        return self.undone_by.chain_end if hasattr(self, "undone_by") else self

    @property
    def undone(self) -> bool:
        return hasattr(self, "undone_by") and not self.undone_by.undone


class Change(models.Model):
    """One row before and after an edit. Null is a row that did not exist."""

    edit = models.ForeignKey(Edit, models.CASCADE, "changes")
    kind = models.CharField(max_length=6, choices=Kind)
    row_id = models.IntegerField(db_index=True)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    # Of a player who was merged away: who took their results.
    successor = models.IntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.row_id}"

    @property
    def result_before(self) -> Result | None:
        return Result.from_json(self.before) if self.before else None

    @property
    def result_after(self) -> Result | None:
        return Result.from_json(self.after) if self.after else None


class DeletedResult(Change):
    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("deleted result")
        verbose_name_plural = _("recently deleted")
