"""The tables. Other packages import them from here."""

from vuk_league.league.models.alone import ClubRequest, GuardianLink
from vuk_league.league.models.awards import Award, Gift, LostCard
from vuk_league.league.models.batches import Batch, Proposal
from vuk_league.league.models.booklet_parcels import BookletParcel
from vuk_league.league.models.booklets import LOOSE, Booklet, Opponent, Row
from vuk_league.league.models.clubs import Club, DistinctPair, FormerId, FormerName, School
from vuk_league.league.models.derived import (
    Division,
    FinalPlace,
    Mention,
    PendingPiece,
    PublicLine,
    PublicTable,
    Repeat,
    Standing,
    Verdict,
)
from vuk_league.league.models.drafts import ListDraft
from vuk_league.league.models.events import (
    Bye,
    Event,
    EventTable,
    HelperLink,
    Participant,
    Round,
    TableSeat,
)
from vuk_league.league.models.finals import Guest, GuestLink, Prize, Qualifier, Shortlist
from vuk_league.league.models.gamelogs import (
    CardUse,
    CatalogueCard,
    GameLog,
    RejectedCard,
    SavedDeck,
)
from vuk_league.league.models.invitations import Invitation, Transfer
from vuk_league.league.models.jobs import Job, JobFile
from vuk_league.league.models.league import League, Revision
from vuk_league.league.models.news import Delivery, Letter, Mailbox, Naming, Post
from vuk_league.league.models.parcels import Parcel
from vuk_league.league.models.pictures import StoredPicture
from vuk_league.league.models.prize_cards import PrizeCard, StockEntry
from vuk_league.league.models.pupils import (
    ADMITTED,
    TEAM_SIZE,
    Admission,
    Membership,
    Player,
    Pupil,
    Role,
    Team,
)
from vuk_league.league.models.review import Decision, Pin, Resolution
from vuk_league.league.models.sanctions import Disqualification, Inquiry, Voiding
from vuk_league.league.models.scans import ScannedPage, ScannedRow, Upload
from vuk_league.league.models.seasons import (
    LAST_TEAM_GRADE,
    AwardRule,
    CardKind,
    ReturnDeadline,
    Season,
)
from vuk_league.league.models.suspicions import Suspicion, UnscreenedSeason
from vuk_league.league.models.tokens import ApiToken, Receipt
from vuk_league.league.models.users import Duty, User

__all__ = [
    "ADMITTED",
    "LAST_TEAM_GRADE",
    "LOOSE",
    "TEAM_SIZE",
    "Admission",
    "ApiToken",
    "Award",
    "AwardRule",
    "Batch",
    "Booklet",
    "BookletParcel",
    "Bye",
    "CardKind",
    "CardUse",
    "CatalogueCard",
    "Club",
    "ClubRequest",
    "Decision",
    "Delivery",
    "Disqualification",
    "DistinctPair",
    "Division",
    "Duty",
    "Event",
    "EventTable",
    "FinalPlace",
    "FormerId",
    "FormerName",
    "GameLog",
    "Gift",
    "GuardianLink",
    "Guest",
    "GuestLink",
    "HelperLink",
    "Inquiry",
    "Invitation",
    "Job",
    "JobFile",
    "League",
    "Letter",
    "ListDraft",
    "LostCard",
    "Mailbox",
    "Membership",
    "Mention",
    "Naming",
    "Opponent",
    "Parcel",
    "Participant",
    "PendingPiece",
    "Pin",
    "Player",
    "Post",
    "Prize",
    "PrizeCard",
    "Proposal",
    "PublicLine",
    "PublicTable",
    "Pupil",
    "Qualifier",
    "Receipt",
    "RejectedCard",
    "Repeat",
    "Resolution",
    "ReturnDeadline",
    "Revision",
    "Role",
    "Round",
    "Row",
    "SavedDeck",
    "ScannedPage",
    "ScannedRow",
    "School",
    "Season",
    "Shortlist",
    "Standing",
    "StockEntry",
    "StoredPicture",
    "Suspicion",
    "TableSeat",
    "Team",
    "Transfer",
    "UnscreenedSeason",
    "Upload",
    "User",
    "Verdict",
    "Voiding",
]
