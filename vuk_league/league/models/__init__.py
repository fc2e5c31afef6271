from vuk_league.league.models import drafts, invitations, logs, tokens  # noqa: F401
from vuk_league.league.models.awards import Award
from vuk_league.league.models.booklets import Booklet, Opponent, Pin, Row, Ruling
from vuk_league.league.models.clubs import Club, School
from vuk_league.league.models.derived import (
    Division,
    Mention,
    PublicLine,
    PublicTable,
    Standing,
    Verdict,
)
from vuk_league.league.models.jobs import Job, JobFile
from vuk_league.league.models.league import League
from vuk_league.league.models.pupils import (
    ADMITTED,
    LAST_TEAM_GRADE,
    TEAM_SIZE,
    Admission,
    Membership,
    Player,
    Pupil,
    Role,
    Team,
)
from vuk_league.league.models.seasons import AwardRule, CardKind, ReturnDeadline, Season
from vuk_league.league.models.users import User

__all__ = [
    "ADMITTED",
    "LAST_TEAM_GRADE",
    "TEAM_SIZE",
    "Admission",
    "Award",
    "AwardRule",
    "Booklet",
    "CardKind",
    "Club",
    "Division",
    "Job",
    "JobFile",
    "League",
    "Membership",
    "Mention",
    "Opponent",
    "Pin",
    "Player",
    "PublicLine",
    "PublicTable",
    "Pupil",
    "ReturnDeadline",
    "Role",
    "Row",
    "Ruling",
    "School",
    "Season",
    "Standing",
    "Team",
    "User",
    "Verdict",
]
