"""Sends a team or a player in as a class list, as the pages do, so returning pupils are known."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from vuk_league.api.errors import Refused
from vuk_league.api.resources import Data
from vuk_league.league.models import Player, Pupil, User
from vuk_league.league.registration import previews, window
from vuk_league.league.registration.class_lists import ClassList, ListLine
from vuk_league.league.registration.previews import PreviewRow
from vuk_league.league.registration.recognition import NEW

Fault = tuple[str, str]


def enrol_team(actor: User, data: Data) -> list[Player]:
    class_list = ClassList()
    place = class_list.add_team(data["name"])
    entrants = {f"members.{index}.": member for index, member in enumerate(data["members"])}
    return _enrol(actor, data, class_list, place, entrants)


def enrol_player(actor: User, data: Data) -> Player:
    return _enrol(actor, data, ClassList(), data["role"], {"": data})[0]


def _enrol(
    actor: User, data: Data, class_list: ClassList, place: str, entrants: dict[str, Data]
) -> list[Player]:
    """`entrants` are keyed by the start of their fields' paths."""
    window.require_may_register(actor, data["club"], data["season"])
    about: dict[str, Any] = {"actor": actor, "class_list": class_list}
    about |= {"club": data["club"], "season": data["season"]}
    class_list.lines = [_line(entrant, place) for entrant in entrants.values()]

    preview = previews.preview_list(**about)
    rows = list(zip(entrants, preview.rows, strict=True))
    if questions := [(f"{at}pupil", _question(row)) for at, row in rows if row.recognition.is_open]:
        raise Refused(questions, code="ambiguous_pupil")
    faults = [fault for at, row in rows for fault in _faults(at, row, entrants[at]["pupil"])]
    if not faults:
        faults = [
            ("name" if subject == "team" else "members", message)
            for team in preview.teams
            for subject, message in team.faults.items()
        ]
    if faults:
        raise Refused(faults)
    return previews.register_list(**about)


def _line(entrant: Data, place: str) -> ListLine:
    line = ListLine(entrant["name"], entrant["class_label"], place)
    if pupil := entrant["pupil"]:
        line.answer, line.code = pupil.public_id, str(pupil.code)
    elif entrant["is_new"]:
        line.answer = NEW
    return line


def _question(row: PreviewRow) -> str:
    pupils: Sequence[Pupil] = [known.pupil for known in row.recognition.candidates]
    if not pupils:
        return _("This pupil stands twice. If they are two children, set is_new.")
    alike = ", ".join(f"{pupil.name} ({pupil.public_id})" for pupil in pupils)
    return _("Is this %s? Give the id as pupil, or set is_new.") % alike


def _faults(at: str, row: PreviewRow, named: Pupil | None) -> Iterator[Fault]:
    known = row.recognition.known
    if named and (known is None or known.pupil != named):
        yield f"{at}pupil", _("The club has no pupil with this id and such a name.")
    elif row.recognition.is_registered:
        yield f"{at}name", _("%s is registered for this season already.") % row.line.name
    for subject, message in row.faults.items():
        # A place is at fault when it does not fit the class.
        yield at + {"answer": "pupil", "place": "class_label"}.get(subject, subject), message
