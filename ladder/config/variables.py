"""Every setting, declared once for its form, the environment, the manual and `configure`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ladder.config import readers
from ratings.rules import SETTINGS
from ratings.settings import Number, gettext_noop


class Variable(NamedTuple):
    name: str
    # In English. A club's settings have a label, and are translated where they are shown.
    meaning: str
    example: str
    # As it would be typed. Blank is none, or else the meaning says.
    default: str = ""
    secret: bool = False
    label: str = ""
    # Turns text into a value. Its ValueError says what is wanted, as in "a number".
    read: Callable[[str], Any] = str
    # How it is typed, where a form has a control of its own.
    spelling: str = ""

    def value_of(self, text: str) -> Any:
        """Blank text is the default."""
        return self.read(text or self.default)

    @property
    def explanation(self) -> str:
        return f"{self.meaning} {self.spelling}".strip()

    def refusal(self, text: str, wanted: object, place: str = "") -> str:
        """Say what is wrong with the text, which is not repeated if it is a secret."""
        start = f"{self.name}{place} must be {wanted}"
        if self.secret:
            return f"{start}."
        return f"{start}, not “{text}”. For example: {self.name}={self.example}"


CLUB = [
    Variable(
        "CLUB_NAME",
        gettext_noop("Shown at the top of every page."),
        "Riverside Chess Club",
        "Club Ladder",
        label=gettext_noop("The club’s name"),
    ),
    Variable(
        "TIME_ZONE",
        gettext_noop("A change moves no result to another day."),
        "Europe/Berlin",
        label=gettext_noop("Time zone"),
        read=readers.time_zone,
        spelling="Unset, it is the machine’s.",
    ),
    Variable(
        "LANGUAGE",
        gettext_noop("For the wall and the chat. Visitors get their own, if we have it."),
        "de",
        "en",
        label=gettext_noop("Language"),
        read=readers.language,
        spelling="One of en, de, es and fr.",
    ),
    Variable(
        "ACCENT_COLOUR",
        gettext_noop("It is made lighter or darker if it would be hard to read."),
        "#1d6b4f",
        label=gettext_noop("The club’s colour"),
        read=readers.colour,
    ),
    Variable(
        "FOOTER_LINKS",
        gettext_noop("At the foot of every page, such as a legal notice."),
        "Legal notice=https://example.org/legal",
        label=gettext_noop("Links"),
        read=readers.links,
        spelling="Commas separate several.",
    ),
]
GAMES = [
    Variable(
        "GAMES",
        gettext_noop("The first is on the home page."),
        "Chess, Blitz:chess, Go",
        label=gettext_noop("The club’s games"),
        read=readers.games,
        spelling="After a colon, the sport, where the name doesn’t say.",
    ),
    Variable(
        "RATING_SYSTEM",
        gettext_noop("Visitors can look at the others too."),
        "elo,go:bayes",
        "elo",
        label=gettext_noop("Rating system"),
        read=readers.rating_system,
        spelling="elo, ogs, glicko2 or bayes, for all games or by game.",
    ),
    Variable(
        "CHALLENGE_REACH",
        gettext_noop("How many rungs up one may challenge. 0 is no challenge ladder."),
        "squash:3",
        label=gettext_noop("Challenge ladder"),
        read=readers.challenge_reach,
        spelling="For all games or by game.",
    ),
]
RULES = [
    Variable(
        setting.variable,
        setting.meaning,
        setting.example,
        f"{setting.default}".removesuffix(".0"),
        label=setting.label,
        read=setting.read,
        spelling=setting.spelling,
    )
    for setting in SETTINGS
]
PRIVACY = [
    Variable(
        "CLUB_PASSCODE",
        gettext_noop("Each phone asks for it once. Case is ignored."),
        "blue whale",
        secret=True,
        label=gettext_noop("Passcode"),
        spelling="It closes every page and download.",
    ),
    Variable(
        "SEARCH_ENGINES",
        gettext_noop("Members’ names would be found too."),
        "true",
        "false",
        label=gettext_noop("Let search engines list the site"),
        read=readers.switch,
    ),
    Variable(
        "EMBED_SITES",
        gettext_noop(
            "Only these may show your table, and their scripts may read the downloads. "
            "With none, any site may show it."
        ),
        "https://www.example.org",
        label=gettext_noop("Your websites"),
        read=readers.sites,
        spelling="Commas separate several.",
    ),
]
CHAT_AND_SCRIPTS = [
    Variable(
        "CHAT_URLS",
        gettext_noop("Each result is posted there."),
        "https://discord.com/api/webhooks/ID/TOKEN",
        secret=True,
        label=gettext_noop("Chat"),
        read=str.split,
        spelling="Webhook addresses, with spaces between.",
    ),
    Variable(
        "API_TOKEN",
        gettext_noop("It lets your own scripts add results."),
        "…",
        secret=True,
        label=gettext_noop("Token for scripts"),
        read=readers.api_token,
        spelling=f"{readers.SHORTEST_API_TOKEN} random characters or more.",
    ),
]
# Only the environment and `ladder.env` set these.
HOST = [
    Variable(
        "NOSTR_SECRET_KEY",
        "Signs Glicko-2 ratings. The make_nostr_key command makes one.",
        "nsec1…",
        secret=True,
    ),
    Variable(
        "NOSTR_RELAYS",
        "Where signed ratings are published. Commas separate several.",
        "wss://relay.example.org",
    ),
    Variable(
        "SITE_URL",
        "The address for links that leave the site, where the host doesn’t give it.",
        "https://ladder.example.org",
    ),
    Variable(
        "ALLOWED_HOSTS",
        "The site’s names besides the host’s own. Commas separate several.",
        "ladder.example.org",
    ),
    Variable(
        "DATABASE_URL",
        "A PostgreSQL database, in place of the SQLite file.",
        "postgres://user:password@host/name",
        secret=True,
    ),
    Variable(
        "SECRET_KEY",
        "Signs logins. A host needs 32 characters or more, and elsewhere one is made.",
        "…",
        secret=True,
    ),
    Variable(
        "LADDER_DATA_DIR",
        "Holds the SQLite file, the secret and ladder.env. Only the environment sets it.",
        "/srv/ladder",
    ),
    Variable(
        "LADDER_VOLUME",
        "A host’s lasting disk, which allows SQLite there. Only the environment sets it.",
        "/data",
    ),
    Variable(
        "BEHIND_PROXY",
        "Whether a proxy of your own speaks HTTPS for the site.",
        "true",
        "false",
        read=readers.switch,
    ),
    Variable(
        "CLIENT_IP_HEADER",
        "Where the proxy puts the visitor’s address, if not in the host’s usual header.",
        "X-Real-IP",
    ),
    Variable(
        "PORT",
        "The port that the site listens on.",
        "8080",
        "8000",
        read=Number(1, 65535, whole=True),
    ),
    Variable(
        "RESET_PASSWORD_FOR",
        "An account’s name. Each start prints a link that sets its password, once.",
        "ann",
    ),
]
GROUPS = {
    "The club": CLUB,
    "Games": GAMES,
    "Rules": RULES,
    "Privacy": PRIVACY,
    "Chat and scripts": CHAT_AND_SCRIPTS,
    "The host": HOST,
}
VARIABLES = {variable.name: variable for group in GROUPS.values() for variable in group}
CLUB_VARIABLES = {name: variable for name, variable in VARIABLES.items() if variable not in HOST}
# These say where the file is.
NOT_IN_THE_FILE = ("LADDER_DATA_DIR", "LADDER_VOLUME")
# A club's file may still set this, and must open all the same.
NO_LONGER_USED = ("WEB_CONCURRENCY",)


def as_markdown() -> str:
    """Return the tables of `docs/settings.md`."""
    club = ["| Name | On the page | Default | Notes | Example |", "| --- | --- | --- | --- | --- |"]
    host = ["| The host’s | Default | Meaning | Example |", "| --- | --- | --- | --- |"]
    for variable in VARIABLES.values():
        default = f"`{variable.default}`" if variable.default else ""
        rest = f"{default} | {variable.explanation} | `{variable.example}` |"
        if variable in HOST:
            host.append(f"| `{variable.name}` | {rest}")
        else:
            club.append(f"| `{variable.name}` | {variable.label} | {rest}")
    return "\n".join([*club, "", *host])


if __name__ == "__main__":
    print(as_markdown())
