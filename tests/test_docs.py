"""The manual names everything that a user can set or ask for, and its links lead somewhere."""

import re

import pytest
from django.core.management import BaseCommand, load_command_class

from ladder import urls
from ladder.config import variables
from ladder.importing.spellings.results_file import COLUMNS
from tests.site import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def missing(names, page):
    text = (ROOT / "docs" / page).read_text()
    return [name for name in names if f"`{name}" not in text]


def test_the_table_of_settings_is_the_codes_own():
    """`python -m ladder.config.variables` prints it."""
    assert variables.as_markdown() in (ROOT / "docs/settings.md").read_text()


def test_every_import_option_and_column_is_listed():
    commands = (load_command_class("ladder", name) for name in ("import_results", "import_players"))
    usage = " ".join(command.create_parser("", "").format_usage() for command in commands)
    djangos = BaseCommand().create_parser("", "").format_usage()
    options = [option for option in re.findall("--[a-z-]+", usage) if option not in djangos]
    assert missing([*options, *COLUMNS], "import-reference.md") == []


def test_every_public_page_is_listed():
    public = [page for part in urls.urlpatterns[:-1] for page in part.url_patterns]
    paths = {f"/{pattern.pattern}".partition("<")[0] for pattern in public}
    assert (
        missing(
            {path for path in paths if re.fullmatch("/[^/]*/?", path) and "." not in path}
            - {"/setup/"},
            "urls.md",
        )
        == []
    )


def test_every_folder_is_on_the_map():
    folders = [one.parent.relative_to(ROOT) for one in ROOT.glob("[lr]a*/*/__init__.py")]
    named = [f"{folder}/" for folder in folders if folder.name != "migrations"]
    assert missing(named, "architecture.md") == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_that_exist(page):
    for target in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', page.read_text()):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), target
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in file.read_text().lower(), target
