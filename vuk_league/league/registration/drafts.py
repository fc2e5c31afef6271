"""Keeping a class list while it is being mended. It holds children's names, so not for long."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from vuk_league.hungarian.text import as_text
from vuk_league.league import access
from vuk_league.league.models import Club, Job, ListDraft, Season, User
from vuk_league.league.registration.class_lists import ClassList, ListLine
from vuk_league.sheets.accounting import Account
from vuk_league.sheets.reading import SheetRow, Table

MAX_AGE = timedelta(days=3)
MAX_DRAFTS = 5
"""Of one adult in one club. The oldest gives way."""


def drafts_of(*, actor: User, club: Club) -> QuerySet[ListDraft]:
    """The latest first."""
    access.require_club(actor, club)
    fresh = ListDraft.objects.filter(saved_at__gt=timezone.now() - MAX_AGE)
    return fresh.filter(owner=actor, club=club).order_by("-saved_at", "-pk")


def save_draft(
    *, actor: User, club: Club, season: Season, class_list: ClassList, public_id: str = ""
) -> ListDraft:
    """Over the draft of that id, or as a new one if there is none."""
    own = drafts_of(actor=actor, club=club)
    draft = own.filter(public_id=public_id).defer("content").first()
    draft = draft or ListDraft(owner=actor, club=club, season=season)
    draft.content = _packed(class_list)
    draft.save()
    ListDraft.objects.filter(pk__in=list(own.values_list("pk", flat=True)[MAX_DRAFTS:])).delete()
    return draft


def run(job: Job) -> None:
    ListDraft.objects.filter(saved_at__lte=timezone.now() - MAX_AGE).delete()


def unpack(draft: ListDraft) -> ClassList:
    """Its doubts, guesses and account come back when it is read again."""
    content = draft.content
    return ClassList(
        lines=[ListLine(**line) for line in content["lines"]],
        teams=dict(content["teams"]),
        read_teams=content["read_teams"],
        tables=[_unpacked_table(table) for table in content["tables"]],
        account=Account(content["answers"]),
        numbers_used=content["numbers_used"],
    )


def _packed(class_list: ClassList) -> dict[str, Any]:
    return {
        "lines": [vars(line) | {"doubts": [], "guesses": {}} for line in class_list.lines],
        "teams": list(class_list.teams.items()),  # PostgreSQL would reorder an object's keys
        "read_teams": class_list.read_teams,
        "tables": [_packed_table(table) for table in class_list.tables],
        "answers": class_list.account.answers,
        "numbers_used": class_list.numbers_used,
    }


def _packed_table(table: Table) -> dict[str, Any]:
    return vars(table) | {
        "rows": [[row.line, *map(as_text, row.cells)] for row in table.rows],
        "hidden_rows": [[row.line, *map(as_text, row.cells)] for row in table.hidden_rows],
        "merged": list(table.merged),
        "hidden_columns": list(table.hidden_columns),
        "other_sheets": [_packed_table(sheet) for sheet in table.other_sheets],
    }


def _unpacked_table(packed: dict[str, Any]) -> Table:
    restored: dict[str, Any] = {
        "rows": [SheetRow(line, tuple(cells)) for line, *cells in packed["rows"]],
        "hidden_rows": [SheetRow(line, tuple(cells)) for line, *cells in packed["hidden_rows"]],
        "merged": frozenset(map(tuple, packed["merged"])),
        "hidden_columns": frozenset(packed["hidden_columns"]),
        "other_sheets": tuple(map(_unpacked_table, packed["other_sheets"])),
    }
    return Table(**packed | restored)
