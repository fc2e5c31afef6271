"""A reader's account in words, for a preview or a terminal."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from vuk_league.hungarian.problems import Problem
from vuk_league.league.problem_messages import describe
from vuk_league.league.refusals import Refusal
from vuk_league.sheets.accounting import LEAVE, READ, Account, Spot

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
}
"""What a question may be answered with, and what a column may be."""


class OpenQuestions(Refusal):
    """For a caller that cannot ask. A preview shows the `account` instead of the message."""

    def __init__(self, account: Account) -> None:
        self.account = account
        lines = [describe_at(question.spot, question.doubt) for question in account.questions]
        advice = _("Nothing is imported. Mend the file, or upload it on the site and answer there.")
        super().__init__("\n".join([*lines, advice]))


def refuse_open_questions(account: Account) -> None:
    if account.questions:
        raise OpenQuestions(account)


def describe_option(option: str) -> str:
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
