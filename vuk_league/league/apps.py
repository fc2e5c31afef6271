import gc

from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "vuk_league.league"

    def ready(self) -> None:
        from vuk_league.league import compiled  # noqa: F401 (it registers a lookup)

        # Deriving makes millions of small tuples and no cycles. At Python's usual 700, looking
        # for cycles among them takes a quarter of its time.
        gc.set_threshold(50_000)
