"""The Hungarian of the site and of its manuals keeps to the glossary."""

from pathlib import Path

from babel.messages import pofile

from vuk_league.catalogues import LOCALE_DIR

DOCS = Path(__file__).parents[1] / "docs"


def retired_words():
    _before, table = (DOCS / "glossary.md").read_text("utf-8").split("| Thing | Word | Not |\n")
    cells = [line.split("|")[3] for line in table.split("\n\n")[0].splitlines()[1:]]
    return [word.strip() for cell in cells for word in cell.split(",") if word.strip()]


def hungarian_texts():
    with (LOCALE_DIR / "hu/LC_MESSAGES/django.po").open("rb") as file:
        for message in pofile.read_po(file):
            yield from message.string if message.pluralizable else [message.string]
    for manual in (DOCS / "hu").glob("*.md"):
        yield from manual.read_text("utf-8").splitlines()


def test_one_thing_has_one_hungarian_word():
    retired, texts = retired_words(), list(hungarian_texts())
    assert "gondviselő" in retired
    assert "Elavult döntés" in texts
    assert [(word, text) for text in texts for word in retired if word in text.lower()] == []
