"""Addresses for every route, and the league that they are tried on."""

import itertools
import re
from typing import NamedTuple

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

FAMILY_NAME = "Rejtőzködő"

LOG = "Játékosok: Egyik, Másik\n1. Egyik: köröl\n1. Másik: köröl\nVége: Egyik 25, Másik 25\n"


class Scene(NamedTuple):
    arguments: dict
    secrets: list
    outsiders: dict
    former_arguments: dict
    """For the own pages of the club that one of the pupils has left."""


def addresses(arguments, patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from addresses(arguments, entry.url_patterns, regex)
            continue
        template, names = normalize(regex)[0]
        assert set(names) <= set(arguments), f"Give the arguments of {template} their values."
        candidates = (
            template % dict(zip(names, values, strict=True))
            for values in itertools.product(*(arguments[name] for name in names))
        )
        fitting = [f"/{path}" for path in candidates if re.match(regex, path)]
        assert fitting, f"No value fits {template}."
        yield from fitting
