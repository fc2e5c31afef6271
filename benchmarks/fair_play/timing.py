"""The measurements of `cost`."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median
from unittest.mock import Mock, patch
from uuid import uuid4

import time_machine
from django.db import transaction
from django.test import Client
from django.urls import reverse

from benchmarks.fair_play import cheats, loading
from benchmarks.fair_play.listing import generate
from benchmarks.fair_play.world import BOOKLET_ROWS, SUMMER
from benchmarks.generated_league import SEASON
from vuk_league.league.access import SHELL
from vuk_league.league.entry import saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.events import days
from vuk_league.league.models import Award, Booklet, Event, Player, Row, Season, Suspicion, User
from vuk_league.league.parcels import marking
from vuk_league.league.seasons.opening import start_season
from vuk_league.league.standings import screening
from vuk_league.results.games import Seat

SAVES = 15
PAGE_ROUNDS = 2
PAGES = ["review", "packing", "posting", "cards", "close"]


def build(players: int) -> None:
    """A third of the cards are posted and a third packed, the suspects' among them."""
    world = generate(1, 1, cheats.KINDS)
    loading.load(world, start_season(actor=SHELL, name=SEASON), SUMMER)
    with _without_suspicions():
        for third in (0, 1):
            awards = [
                a for a in Award.objects.select_related("pupil") if a.pupil.club_id % 3 == third
            ]
            marking.pack_awards(actor=SHELL, awards=awards)
            if third:
                marking.post_awards(actor=SHELL, awards=awards)
    loading.multiply(round(players / len(world.children)))
    for model in (Player, Row, Award, Suspicion):
        print(f"{model.objects.count():>12,} {model._meta.verbose_name_plural}")


def time_saves() -> None:
    full = Booklet.objects.filter(rows__number=BOOKLET_ROWS).order_by("pk")[: SAVES * 8 : 8]
    _compare("a booklet of 40 rows", map(_typing, full))
    events = Event.objects.order_by("pk")[: SAVES * 20 : 20]
    with time_machine.travel(SUMMER):
        _compare("a recorded game", map(_recording, events))


def time_pages() -> None:
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get_or_create(email="desk@example.com", is_organiser=True)[0])
    slug = Season.objects.get().slug

    def open_page(path: str) -> None:
        assert client.get(path).status_code == 200

    for path in ["/desk/", *(reverse(f"desk:{page}", args=[slug]) for page in PAGES)]:
        page = partial(open_page, path)
        held = min(_cpu(page) for _ in range(PAGE_ROUNDS))
        with _without_suspicions():
            free = min(_cpu(page) for _ in range(PAGE_ROUNDS))
        print(f"{path:40}{held:7.0f} ms, with no open suspicion {free:5.0f} ms", flush=True)


def _typing(booklet: Booklet) -> Callable[[], None]:
    """Empties the booklet, and gives the save that fills it again."""
    lines = [Line.of(row) for row in booklet.rows.all()]

    def save(lines: list[Line]) -> None:
        booklet.refresh_from_db()
        saving.save_booklet(
            actor=SHELL,
            booklet=booklet,
            version=booklet.version,
            lines=lines,
            finished=bool(lines),
            pass_warnings=True,
        )

    save([])
    return partial(save, lines)


def _recording(event: Event) -> Callable[[], object]:
    assert event.club
    own = event.participants.filter(pupil__club=event.club)
    one, other = own.values_list("pupil__code", flat=True)[:2]
    seats = [Seat(one, 30), Seat(other, 20)]
    return partial(
        days.add_game, actor=SHELL, club=event.club, day=event.played_on, seats=seats, key=uuid4()
    )


def _compare(label: str, saves: Iterable[Callable[[], object]]) -> None:
    """Each save is made with the screening and without it, in turns."""
    times = []
    for save in saves:
        _cpu(save)
        with patch.multiple(screening, update_own=Mock(), dependants=Mock(return_value=set())):
            without = _cpu(save)
        times.append((_cpu(save), without))
    screened, unscreened = (median(each) for each in zip(*times, strict=True))
    ratio = median(one / other for one, other in times)
    print(f"{label:40}{screened:7.0f} ms, without the signs {unscreened:5.0f} ms: ×{ratio:.2f}")


def _cpu(step: Callable[[], object]) -> float:
    """In milliseconds. The step is rolled back."""
    with transaction.atomic():
        started = time.process_time()
        step()
        spent = time.process_time() - started
        transaction.set_rollback(True)
    return 1000 * spent


@contextmanager
def _without_suspicions() -> Iterator[None]:
    Suspicion.objects.update(is_cleared=True)
    yield
    Suspicion.objects.update(is_cleared=False)
