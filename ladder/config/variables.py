"""Every setting that a club can change.

This one table feeds the admin's Settings page, `ladder.env` and the table in the manual.
"""

from typing import NamedTuple

from ratings.rules import SETTINGS
from ratings.settings import gettext_noop


class Variable(NamedTuple):
    name: str
    # In English. It is translated where it is shown.
    meaning: str
    example: str
    # As it would be typed. Blank is none, or else the meaning says.
    default: str = ""
    secret: bool = False


def _rules() -> list[Variable]:
    return [
        Variable(
            setting.variable,
            setting.meaning,
            setting.example,
            f"{setting.default}".removesuffix(".0"),
        )
        for setting in SETTINGS
    ]


GROUPS = {
    gettext_noop("The club"): [
        Variable(
            "CLUB_NAME",
            gettext_noop("Shown at the top of every page."),
            "Riverside Chess Club",
            "Club Ladder",
        ),
        Variable(
            "GAMES",
            gettext_noop(
                "The club’s games in order, the first being its home. After a colon, the sport, "
                "where the name doesn’t say."
            ),
            "Chess, Blitz:chess, Go",
        ),
        Variable(
            "ACCENT_COLOUR",
            gettext_noop(
                "The club’s own colour. It is made lighter or darker if it would be hard to read."
            ),
            "#1d6b4f",
        ),
        Variable(
            "TIME_ZONE",
            gettext_noop(
                "The club’s zone, or else the machine’s. A change moves no result to another day."
            ),
            "Europe/Berlin",
        ),
        Variable(
            "LANGUAGE",
            gettext_noop(
                "For the wall, the chat, and browsers that ask for none of en, de, es and fr."
            ),
            "de",
            "en",
        ),
        Variable(
            "CLUB_PASSCODE",
            gettext_noop("Closes every page and download to visitors without it. Case is ignored."),
            "blue whale",
            secret=True,
        ),
        Variable(
            "SEARCH_ENGINES",
            gettext_noop("Whether search engines may list the site, members’ names included."),
            "true",
            "false",
        ),
        Variable(
            "FOOTER_LINKS",
            gettext_noop(
                "Labels and addresses for the foot of every page. Commas separate several."
            ),
            "Legal notice=https://example.org/legal",
        ),
        Variable(
            "CHAT_URLS",
            gettext_noop("Webhook addresses that results are posted to, with spaces between."),
            "https://discord.com/api/webhooks/ID/TOKEN",
            secret=True,
        ),
        Variable(
            "EMBED_SITES",
            gettext_noop(
                "The sites that may frame the table and read downloads by script, with commas "
                "between. Unset, any may frame it and none may read."
            ),
            "https://www.example.org",
        ),
        Variable(
            "API_TOKEN",
            gettext_noop(
                "Lets your own scripts add results. It needs 24 random characters or more."
            ),
            "…",
            secret=True,
        ),
    ],
    gettext_noop("The rules"): [
        Variable(
            "RATING_SYSTEM",
            gettext_noop("The usual system: elo, ogs, glicko2 or bayes, for all games or by game."),
            "elo,go:ogs",
            "elo",
        ),
        Variable(
            "CHALLENGE_REACH",
            gettext_noop(
                "Opens a challenge ladder, and says how far up one may challenge: 3, or by game."
            ),
            "squash:3",
        ),
        *_rules(),
    ],
    gettext_noop("Attestations"): [
        Variable(
            "NOSTR_SECRET_KEY",
            gettext_noop("Signs Glicko-2 ratings. The make_nostr_key command makes one."),
            "nsec1…",
            secret=True,
        ),
        Variable(
            "NOSTR_RELAYS",
            gettext_noop("Where signed ratings are published. Commas separate several."),
            "wss://relay.example.org",
        ),
    ],
    gettext_noop("The server"): [
        Variable(
            "SITE_URL",
            gettext_noop(
                "The address for links that leave the site, where the host doesn’t give it."
            ),
            "https://ladder.example.org",
        ),
        Variable(
            "ALLOWED_HOSTS",
            gettext_noop("The site’s names besides the host’s own. Commas separate several."),
            "ladder.example.org",
        ),
        Variable(
            "DATABASE_URL",
            gettext_noop("A PostgreSQL database, in place of the SQLite file."),
            "postgres://user:password@host/name",
            secret=True,
        ),
        Variable(
            "SECRET_KEY",
            gettext_noop(
                "Signs logins. A host needs 32 characters or more, and elsewhere one is made."
            ),
            "…",
            secret=True,
        ),
        Variable(
            "LADDER_DATA_DIR",
            gettext_noop(
                "Holds the SQLite file, the secret and ladder.env. Only the environment sets it."
            ),
            "/srv/ladder",
        ),
        Variable(
            "LADDER_VOLUME",
            gettext_noop(
                "A host’s lasting disk, which allows SQLite there. Only the environment sets it."
            ),
            "/data",
        ),
        Variable(
            "BEHIND_PROXY",
            gettext_noop("Whether a proxy of your own speaks HTTPS for the site."),
            "true",
            "false",
        ),
        Variable(
            "CLIENT_IP_HEADER",
            gettext_noop(
                "Where the proxy puts the visitor’s address, if not in the host’s usual header."
            ),
            "X-Real-IP",
        ),
        Variable("PORT", gettext_noop("The port that the site listens on."), "8080", "8000"),
    ],
}
VARIABLES = {variable.name: variable for group in GROUPS.values() for variable in group}
# These say where the file is.
NOT_IN_THE_FILE = ("LADDER_DATA_DIR", "LADDER_VOLUME")
# A club's file may still set this, and must open all the same.
NO_LONGER_USED = ("WEB_CONCURRENCY",)


def as_markdown() -> str:
    """Return the table of `docs/settings.md`."""
    lines = ["| Variable | Default | Meaning | Example |", "| --- | --- | --- | --- |"]
    for variable in VARIABLES.values():
        default = f"`{variable.default}`" if variable.default else ""
        lines.append(
            f"| `{variable.name}` | {default} | {variable.meaning} | `{variable.example}` |"
        )
    return "\n".join(lines)


if __name__ == "__main__":
    print(as_markdown())
