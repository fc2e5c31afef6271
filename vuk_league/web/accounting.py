"""A reader's account on a preview: `parts/account.html` shows it, and posts the answers."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import QueryDict

from vuk_league.league.account_messages import describe_at, describe_option, describe_spot
from vuk_league.sheets.accounting import LEAVE, Account, Question, SheetColumn

MAX_SHOWN = 100
_PREFIX = "answer:"


def answers_in(data: QueryDict) -> dict[str, str]:
    return {
        name.removeprefix(_PREFIX): str(answer)
        for name, answer in data.items()
        if name.startswith(_PREFIX) and answer
    }


class AnswerField(NamedTuple):
    name: str
    label: str
    options: list[tuple[str, str]]
    chosen: str


class ColumnField(NamedTuple):
    column: SheetColumn
    read_as: str
    field: AnswerField | None
    """None while a question above asks about the column."""


@dataclass(frozen=True)
class ShownAccount:
    """What the template takes as `account`."""

    questions: list[AnswerField]
    more_questions: int
    answered: list[AnswerField]
    left_out: list[AnswerField]
    """Without options, if the user has no say."""
    more_left_out: int
    guesses: list[str]
    columns: list[ColumnField]

    @property
    def lacks_a_column(self) -> bool:
        """Such a question has no options of its own, and is answered among the columns."""
        return any(not question.options for question in self.questions)


def show_account(account: Account) -> ShownAccount:
    def field(key: str, label: str, options: tuple[str, ...]) -> AnswerField:
        choices = [(option, describe_option(option)) for option in options]
        return AnswerField(_PREFIX + key, label, choices, account.answers.get(key, ""))

    def asked(question: Question) -> AnswerField:
        return field(question.key, describe_at(question.spot, question.doubt), question.options)

    # What was left out with an offer to read it is listed once, with its choice.
    offers = {(q.spot, q.doubt.code): q for q in account.settled}
    left_out = [
        asked(offer)
        if (offer := offers.pop((spot, reason.code), None))
        else field("", describe_at(spot, reason), ())
        for spot, reason in account.left_out[:MAX_SHOWN]
    ]
    listed = {shown.name for shown in left_out}
    open_keys = {question.key for question in account.questions}
    return ShownAccount(
        questions=[asked(question) for question in account.questions[:MAX_SHOWN]],
        more_questions=max(len(account.questions) - MAX_SHOWN, 0),
        answered=[
            asked(question)
            for question in account.settled
            if question.key in account.answers and _PREFIX + question.key not in listed
        ],
        left_out=left_out,
        more_left_out=max(len(account.left_out) - MAX_SHOWN, 0),
        guesses=[describe_at(*guess) for guess in account.guesses[:MAX_SHOWN]],
        columns=[
            ColumnField(
                column,
                describe_option(column.field or LEAVE),
                None
                if column.spot.key in open_keys
                else field(column.spot.key, describe_spot(column.spot), column.options),
            )
            for column in account.columns[: 5 * MAX_SHOWN]
        ],
    )
