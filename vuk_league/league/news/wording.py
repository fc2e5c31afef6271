"""What posts and letters share: their limits, their versions, and pupils' names in them."""

from collections import defaultdict
from hashlib import blake2b
from typing import NamedTuple

from django.utils.translation import gettext as _

from vuk_league.hungarian.names_in_text import full_names_in
from vuk_league.hungarian.text import fold, tidy
from vuk_league.league import visibility
from vuk_league.league.chunks import chunks
from vuk_league.league.models import Pupil
from vuk_league.league.refusals import Refusal, required_text

MAX_HEADING_LENGTH = 150
MAX_TEXT_LENGTH = 20_000


class FoundName(NamedTuple):
    name: str
    pupils: list[Pupil]
    """All who bear it."""

    @property
    def consenting(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if visibility.is_public(pupil)]


class NamesPupils(Refusal):
    """Only the writer knows whether `Arany János` is the pupil or the poet, so she is asked."""

    def __init__(self, message: str, names: list[FoundName], *, seen: str) -> None:
        super().__init__(message)
        self.names, self.seen = names, seen


class ChangedMeanwhile(Refusal):
    """Saving again with `version` overwrites the other change."""

    def __init__(self, message: str, *, version: str) -> None:
        super().__init__(message)
        self.version = version


def digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def checked_heading(heading: str, *, field: str, missing: str) -> str:
    return required_text(
        heading, field=field, limit=MAX_HEADING_LENGTH, missing=missing, verbatim=True
    )


def checked_text(text: str) -> str:
    """With its lines and their indents, and nothing invisible."""
    lines = text.expandtabs(4).splitlines()
    indented = (" " * (len(line) - len(line.lstrip(" "))) + tidy(line) for line in lines)
    text = "\n".join(line.rstrip() for line in indented).strip("\n")
    if not text:
        raise Refusal(_("The text is missing."), field="text")
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal(
            _("The text has %(length)s characters, and at most %(limit)s fit.")
            % {"length": len(text), "limit": MAX_TEXT_LENGTH},
            field="text",
        )
    return text


def pupils_named(*texts: str) -> list[FoundName]:
    """Of any club and season. It reads every name, so call it before taking the write lock."""
    every = Pupil.objects.exclude(name="").order_by().values_list("folded", flat=True).distinct()
    bearers = defaultdict(list)
    # The word keeps one text's end from making a name with the next one's beginning.
    for chunk in chunks(sorted(full_names_in(" 0 ".join(texts), every))):
        for pupil in Pupil.objects.filter(folded__in=chunk).select_related("club__school"):
            bearers[fold(pupil.name)].append(pupil)
    return [FoundName(pupils[0].name, pupils) for _folded, pupils in sorted(bearers.items())]
