from django.apps import AppConfig
from django.db.backends.signals import connection_created


class LeagueConfig(AppConfig):
    name = "vuk_league.league"

    def ready(self) -> None:
        from vuk_league.league import compiled, planner  # noqa: F401 (the first registers a lookup)

        connection_created.connect(planner.stop_compiling)
