"""The steps of the derivation. Each takes some pupils, and names others whom it has reached."""

from collections.abc import Iterator
from enum import IntEnum

from vuk_league.league.chunks import chunks
from vuk_league.league.compiled import Ids
from vuk_league.league.gamelogs.linking import relink
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import Pupil, Season
from vuk_league.league.standings import (
    awards,
    facts,
    mentions,
    public_lines,
    repeats,
    screening,
    totals,
    verdicts,
)
from vuk_league.league.standings.scoresheets import Scoresheets

MAX_PUPILS_A_STEP = 250
"""Some tenths of a second under the write lock."""


class Step(IntEnum):
    """One is finished for everybody before the next begins. The arrears store the numbers."""

    INDEX = 10
    JUDGE = 20
    JUDGE_MEETINGS = 25
    """Only the pupils' games with one another, so they must all be in one piece."""
    REPRICE = 30
    ADD_UP = 40
    RELIST = 50
    AWARD = 60
    SPREAD = 70
    SCREEN = 80


AFTER_NEW_FACTS = (Step.JUDGE, Step.ADD_UP, Step.SPREAD)
AFTER_A_RECORDED_GAME = (Step.JUDGE_MEETINGS, Step.ADD_UP, Step.SPREAD)
EVERYTHING = (Step.INDEX, Step.JUDGE, Step.ADD_UP, Step.RELIST)
"""For a whole season, where nobody is left to spread to."""


def take(step: Step, season: Season, pupil_ids: Ids) -> dict[Step, set[int]]:
    """Returns who needs which later steps because of it."""
    assert_locked()
    match step:
        case Step.INDEX:
            mentions.update_pupils(season, pupil_ids)
            repeats.update_pupils(pupil_ids)
        case Step.JUDGE | Step.JUDGE_MEETINGS:
            read = facts.rows_involving if step == Step.JUDGE else facts.rows_between
            changed = verdicts.update(season, read(season, pupil_ids))
            return {Step.ADD_UP: changed, Step.SPREAD: changed}
        case Step.REPRICE:
            totals.reprice(season, pupil_ids)
            totals.update(Scoresheets(season), pupil_ids)
            awards.update(pupil_ids)
        case Step.ADD_UP:
            sheets = Scoresheets(season)
            totals.update(sheets, pupil_ids)
            awards.update(pupil_ids)
            screening.update_own(sheets, pupil_ids)
            relink(pupil_ids)
        case Step.RELIST:
            public_lines.relist_entries(season, pupil_ids)
        case Step.AWARD:
            awards.update(pupil_ids)
        case Step.SPREAD:
            return {Step.SCREEN: screening.dependants(season, pupil_ids).difference(pupil_ids)}
        case Step.SCREEN:
            screening.update_players(Scoresheets(season), pupil_ids)
    return {}


def pieces(pupil_ids: Ids) -> Iterator[list[int]]:
    """Club by club, so that most opponents and teammates are in one piece."""
    if len(pupil_ids) <= MAX_PUPILS_A_STEP:
        return chunks(sorted(pupil_ids), MAX_PUPILS_A_STEP)
    pupils = Pupil.objects.filter(pk__among=pupil_ids).order_by("club", "pk")
    return chunks(list(pupils.values_list("pk", flat=True)), MAX_PUPILS_A_STEP)
