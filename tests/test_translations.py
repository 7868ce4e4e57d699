"""Each language has every message that the code has today, and is compiled."""

import os
import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.conf import settings
from django.utils.translation import override, to_locale

from ladder.text.who_won import in_words
from tests.site import ROOT

LOCALES = ROOT / "ladder/locale"
CODES = [to_locale(code) for code, _name in settings.LANGUAGES if not code.startswith("en")]
each_language = pytest.mark.parametrize("code", CODES)


def catalogue(code, folder=LOCALES):
    return polib.pofile(folder / code / "LC_MESSAGES/django.po")


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def translations(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def placeholders(text):
    return sorted(re.findall(r"%(?:\(\w+\))?.|\{\w*\}|<[^>]*>", text))


@pytest.fixture(scope="module")
def in_the_code(tmp_path_factory):
    if not shutil.which("xgettext"):
        pytest.skip("needs gettext")
    copy = tmp_path_factory.mktemp("messages")
    for folder in ("ladder", "ratings", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.po"))
    shutil.copy(ROOT / "manage.py", copy)
    ours = {"DJANGO_SETTINGS_MODULE": "ladder.settings", "LADDER_DATA_DIR": str(copy / "data")}
    collect = [sys.executable, "manage.py", "makemessages", "--locale", "de"]
    subprocess.run(collect, cwd=copy, env=os.environ | ours, check=True)
    return {key(entry) for entry in catalogue("de", copy / "ladder/locale")}


@each_language
def test_no_message_is_missing_or_left_over(code, in_the_code):
    """`make messages` collects them."""
    assert {key(entry) for entry in catalogue(code)} == in_the_code


@each_language
def test_every_message_is_translated_and_none_is_marked_fuzzy(code):
    assert [entry.msgid for entry in catalogue(code) if not entry.translated()] == []


@each_language
def test_a_translation_has_the_placeholders_and_tags_of_its_message(code):
    differing = [
        text
        for entry in catalogue(code)
        for text in translations(entry)
        if placeholders(text) not in map(placeholders, filter(None, key(entry)[1:]))
    ]
    assert differing == []


@each_language
def test_the_compiled_file_says_what_its_source_says(code):
    """`make messages` compiles it."""
    compiled = polib.mofile(LOCALES / code / "LC_MESSAGES/django.mo")
    assert {key(entry): translations(entry) for entry in compiled} == {
        key(entry): translations(entry) for entry in catalogue(code)
    }


@each_language
def test_a_result_names_the_winners_first_as_a_list_needs(code):
    with override(code):
        sentences = [in_words(a, "Z", result) for a in ("A", "A & B") for result in (1, 0.5)]
    assert all(sentence.index("A") < sentence.index("Z") for sentence in sentences)
