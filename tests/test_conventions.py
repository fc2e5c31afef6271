"""What the contributors' page asks of names and of tests, and no linter checks."""

import ast
import re
from collections import defaultdict
from pathlib import Path

from vuk_league.league.registration.aliases import ADJECTIVES, ANIMALS

CHECKOUT = Path(__file__).parents[1]


def sources(folder):
    for path in sorted((CHECKOUT / folder).rglob("*.py")):
        yield path.relative_to(CHECKOUT), ast.parse(path.read_text(encoding="utf-8"))


def test_no_two_classes_share_a_name():
    """The engine's names are public, so they stay, and Django dictates those of the other two."""
    homes = defaultdict(list)
    for path, module in sources("vuk_league"):
        if {"engine", "commands", "migrations"}.isdisjoint(path.parts):
            for node in module.body:
                if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                    homes[node.name].append(str(path))
    assert "Line" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_limits_begin_with_max():
    odd = {
        node.id
        for _path, module in sources("vuk_league")
        for node in ast.walk(module)
        if isinstance(node, ast.Name) and re.match("_?(MOST|LONGEST|LARGEST)", node.id)
    }
    assert odd == {"MOST_ACTIONS", "MOST_BYTES"}  # which the engine's first release offered


def test_no_test_module_imports_another():
    imported = {
        f"{node.module}.{alias.name}"
        for _path, module in sources("tests")
        for node in ast.walk(module)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("tests")
        for alias in node.names
    }
    assert "tests.factories.DAY" in imported
    assert {name for name in imported if re.search(r"\.(test_|conftest)", name)} == set()


def test_no_child_can_draw_the_alias_of_an_example():
    first_words = {
        word
        for pattern in ("vuk_league/**/*.py", "templates/**/*.html", "docs/**/*.md")
        for path in CHECKOUT.glob(pattern)
        for word in re.findall(rf"(\w+) (?:{'|'.join(ANIMALS)}) \d", path.read_text("utf-8"))
    }
    assert "Tarka" in first_words
    assert first_words.isdisjoint(ADJECTIVES)
