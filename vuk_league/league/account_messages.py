"""A reader's account in words, for a preview or a terminal."""

from collections.abc import Iterable

from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from vuk_league.hungarian.problems import Problem
from vuk_league.league.problem_messages import describe
from vuk_league.league.refusals import Refusal
from vuk_league.sheets.accounting import LEAVE, READ, Account, Spot
from vuk_league.sheets.roster_entries import NO, PUPIL, YES

OPTIONS = {
    READ: gettext_lazy("Read it"),
    LEAVE: gettext_lazy("Leave it out"),
    "name": pgettext_lazy("column", "Name"),
    "family_name": pgettext_lazy("column", "Family name"),
    "given_name": pgettext_lazy("column", "Given name"),
    "class_label": pgettext_lazy("column", "Class"),
    "grade": pgettext_lazy("column", "Grade"),
    "team": pgettext_lazy("column", "Team"),
    "reserve": pgettext_lazy("column", "Reserve"),
    "school": pgettext_lazy("column", "School"),
    "settlement": pgettext_lazy("column", "Settlement"),
    "county": pgettext_lazy("column", "County"),
    "om_code": pgettext_lazy("column", "OM code"),
    "code": pgettext_lazy("column", "Player code"),
    "player": pgettext_lazy("column", "Player code"),
    "date": pgettext_lazy("column", "Date"),
    "land": pgettext_lazy("column", "Own land"),
    **{
        f"opponent_{seat}{suffix}": format_lazy(label, seat=seat)
        for seat in range(1, 10)
        for suffix, label in (
            ("", pgettext_lazy("column", "Code of opponent {seat}")),
            ("_land", pgettext_lazy("column", "Land of opponent {seat}")),
        )
    },
    "conceded": pgettext_lazy("column", "Who conceded"),
    "booklet": pgettext_lazy("column", "Booklet's serial"),
    "number": pgettext_lazy("column", "Row in the booklet"),
    "recorded": pgettext_lazy("column", "Recorded at an event"),
    "as_written": pgettext_lazy("column", "Codes as written"),
    "card_name": pgettext_lazy("column", "Card's name"),
    "card_number": pgettext_lazy("column", "Card's number"),
    "card_cost": pgettext_lazy("column", "Cost in Ap"),
    "card_km2": pgettext_lazy("column", "Cost in km²"),
    "card_strength": pgettext_lazy("column", "Strength"),
    "card_sight": pgettext_lazy("column", "Sight"),
    "card_hearing": pgettext_lazy("column", "Hearing"),
    "card_smell": pgettext_lazy("column", "Smell"),
    "card_venom": pgettext_lazy("column", "Venom"),
    "card_builds": pgettext_lazy("column", "Builds"),
    "card_phrases": pgettext_lazy("column", "What is printed on it"),
    PUPIL: gettext_lazy("It is a pupil"),
    YES: gettext_lazy("Yes"),
    NO: gettext_lazy("No"),
}
"""What a question may be answered with, and what a column may be."""


class OpenQuestions(Refusal):
    """For a caller that cannot ask. A preview shows the `account` instead of the message."""

    def __init__(self, account: Account) -> None:
        self.account = account
        lines = [describe_at(question.spot, question.doubt) for question in account.questions]
        advice = _("Nothing is imported. Mend the file, or upload it on the site and answer there.")
        super().__init__("\n".join([*lines, advice]))


class SheetRefusals(Refusal):
    """Everything that is wrong with the lines of a spreadsheet, each with its place."""

    def __init__(self, faults: Iterable[tuple[Spot, str]]) -> None:
        ordered = sorted(faults, key=lambda fault: (fault[0].sheet, fault[0].line or 0))
        self.faults = [f"{describe_spot(spot)}: {message}" for spot, message in ordered]
        super().__init__("\n".join(self.faults))


def refuse_open_questions(account: Account) -> None:
    if account.questions:
        raise OpenQuestions(account)


def describe_option(option: str) -> str:
    field, _separator, number = option.rpartition("_")
    if option not in OPTIONS and field in OPTIONS and number.isdigit():
        return _("Pupil %(number)s: %(field)s") % {"number": number, "field": OPTIONS[field]}
    return str(OPTIONS.get(option, option))


def describe_spot(spot: Spot) -> str:
    """Empty for the whole of a file that has no sheets."""
    parts = [_("sheet “%s”") % spot.sheet] if spot.sheet else []
    if spot.column is not None:
        parts.append(_("column %s") % spot.letter)
    elif spot.line is not None:
        parts.append(_("line %s") % spot.line)
    return capfirst(", ".join(parts))


def describe_at(spot: Spot, problem: Problem) -> str:
    place = describe_spot(spot)
    return f"{place}: {describe(problem)}" if place else describe(problem)
