"""The worker's side of a print order."""

from datetime import date
from functools import partial

from django.utils.text import slugify

from vuk_league.league import jobs
from vuk_league.league.models import Booklet, Job
from vuk_league.printing import documents, selection
from vuk_league.printing.contents import certificates
from vuk_league.printing.documents import Document, Progress
from vuk_league.printing.log_sheets import render_log_sheet
from vuk_league.printing.orders import Order, Paper, Subjects, require_job


def run(job: Job) -> None:
    if job.owner:
        require_job(job.owner, job)
    order = Order.of(job)
    subjects = Subjects.of(order)  # first, so that a correction made while printing is noticed
    with documents.paper_in(order.language):
        document = _make(order, partial(jobs.report_progress, job))
        name = slugify(f"{order.label} {order.season.slug}".replace("/", "-"))
    jobs.attach_file(
        job,
        name=f"{name}.pdf",
        content=document.pdf,
        pupil_ids=document.pupil_ids,
        imprint=subjects.imprint(document.pupil_ids),
    )


def _make(order: Order, progress: Progress) -> Document:
    season, club = order.season, order.club
    players = selection.players(season, club)
    match Paper(order.paper):
        case Paper.BOOKLETS:
            chosen = Booklet.objects.filter(pk__in=order.booklet_ids, player__in=players)
            return documents.booklets(
                season,
                chosen,
                folded=order.folded,
                plain_from_grade_7=order.plain_from_grade_7,
                progress=progress,
            )
        case Paper.CODES:
            assert club is not None
            return documents.sheet_of_codes(season, club)
        case Paper.DAY_SHEET:
            assert club is not None
            return documents.day_sheet(season, club, date.fromisoformat(order.day))
        case Paper.LOG_SHEET:
            return Document(render_log_sheet(), [])
        case Paper.LEVELS:
            earned = certificates.for_levels(season, players)
            return documents.certificates(season, earned, progress=progress)
        case Paper.PLACINGS:
            earned = certificates.for_placings(season, players)
            return documents.certificates(season, earned, progress=progress)
        case Paper.GROUP_PLACINGS | Paper.COUNTY_PLACINGS as paper:
            of_counties = paper == Paper.COUNTY_PLACINGS
            earned = certificates.for_narrower_placings(players, of_counties=of_counties)
            return documents.certificates(season, earned, progress=progress)
        case Paper.PUBLIC_TABLES | Paper.PRIVATE_TABLES as paper:
            every_name = paper == Paper.PRIVATE_TABLES
            return documents.final_tables(season, every_name=every_name, progress=progress)
