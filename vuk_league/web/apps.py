from django.apps import AppConfig

from vuk_league.web import converters


class WebConfig(AppConfig):
    name = "vuk_league.web"

    def ready(self) -> None:
        converters.register()
