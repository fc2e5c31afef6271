import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.api.calling import LOG, rows_of
from tests.factories import DAY, ClubFactory, make_individual, make_team, members, retype
from vuk_league.league.access import SHELL
from vuk_league.league.entry.rows import Line
from vuk_league.league.gamelogs.submission import submit_log
from vuk_league.league.models import Award, Batch, CatalogueCard, Opponent, Player, Pupil, Team
from vuk_league.league.privacy.consent import record_consent
from vuk_league.league.registration import approval
from vuk_league.league.seasons import opening


def grow(season, numbers):
    """For each number, one more of everything that is listed."""
    for number in numbers:
        club = ClubFactory()
        make_team(season, club=club, approved=False)
        make_individual(season, club=club, approved=False)
        Batch.objects.create(club=club, season=season)
        CatalogueCard.objects.create(name=f"Próbalap {'x' * number}", phrases="állat")
        opening.start_season(actor=SHELL, name=f"{2030 + number}/{31 + number}")
    approval.approve(actor=SHELL, teams=Team.objects.all(), players=Player.objects.all())
    record_consent(actor=SHELL, pupils=list(Pupil.objects.all()))

    hero = members(Team.objects.earliest("pk"))[0]
    rivals = [it.pupil for it in Player.objects.filter(role="individual").order_by("pk")]
    lines = [Line(n, DAY, 24, (Opponent(it.code, 26),)) for n, it in enumerate(rivals, start=1)]
    retype(hero.booklets.get(), lines)
    for row in hero.pupil.rows.filter(logs=None):
        submit_log(actor=SHELL, pupil=hero.pupil, text=LOG, seat=0, row=row)
    Award.objects.bulk_create(
        Award(pupil=rivals[number], season=season, key="gift", kind="master", card="Ajándék")
        for number in numbers
    )
    # PostgreSQL's own statistics cannot see a test's rows, and it would plan for empty tables.
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return hero


@pytest.mark.thorough
def test_every_list_makes_as_many_queries_for_50_rows_as_for_1(season, as_organiser):
    def measure(path):
        as_organiser.get(path)
        with CaptureQueriesContext(connection) as queries:
            reply = as_organiser.read(path)
        return len(queries), len(reply.get("results") or reply["rows"])

    hero = grow(season, range(1))
    public = f"seasons/{season.slug}"
    paths = [
        *("seasons/", "cards/", "clubs/", "teams/", "players/", "booklets/", "batches/"),
        *("logs/", "awards/", rows_of(hero)),
        *(f"{public}/tables/{table}/" for table in ("teams", "individuals", "schools")),
        f"{public}/players/{hero.public_id}/games/",
        f"{public}/teams/{hero.memberships.get().team.public_id}/games/",
        f"{public}/schools/{hero.club.school.public_id}/games/",
    ]
    few = {path: measure(path)[0] for path in paths}
    grow(season, range(1, 50))
    assert {path: measure(path) for path in paths} == {path: (few[path], 50) for path in paths}
