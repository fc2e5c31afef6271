import os
import socket
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from vuk_league.league.refusals import Refusal
from vuk_league.ops import backups, processes, sources, system_libraries
from vuk_league.ops.demo import league as demo
from vuk_league.ops.demo import staff as demo_staff
from vuk_league.ops.management.base import LeagueCommand, pending_migrations

_REAL_SERVICES = {"DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SITE_URL", "SECRET_KEY", "BACKUP_DIR"}


class Command(LeagueCommand):
    help = "Migrates, then runs the site and its worker until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--demo", action="store_true", help="an invented league, kept apart")
        parser.add_argument("--dev", action="store_true", help="a demo that reloads its code")

    def check_database(self) -> None:
        """It prepares the database itself."""

    def handle(
        self, *args: Any, host: str, port: int, demo: bool, dev: bool, **options: Any
    ) -> None:
        if (demo and not settings.DEMO) or (dev and not settings.DEBUG):
            _become_demo(host, port, dev=dev)
        if advice := system_libraries.missing():
            raise Refusal(advice)
        with _listen(host, port) as listener:
            name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
            name = f"[{name}]" if ":" in name else name
            settings.LOCAL_URL = f"http://{name}:{listener.getsockname()[1]}"
            settings.BACKUP_DIR = settings.BACKUP_DIR or settings.DATA_DIR / "backups"
            self._migrate()
            self._welcome()
            connection.close()
            environment = os.environ | {
                "VUK_DATA_DIR": str(settings.DATA_DIR),
                "VUK_LOCAL_URL": settings.LOCAL_URL,
                "BACKUP_DIR": str(settings.BACKUP_DIR),
                "PYTHONUNBUFFERED": "1",
            }
            if name != host:  # listening everywhere: reached under any of the machine's addresses
                environment.setdefault("ALLOWED_HOSTS", "" if settings.SITE_URL else "*")
            if settings.DEBUG:
                processes.restart_on_change(listener, environment, sources.modification_times)
            elif processes.supervise(listener, environment):
                raise CommandError(_("The web server has stopped by itself."))

    def _migrate(self) -> None:
        if not pending_migrations():
            return
        if MigrationRecorder(connection).applied_migrations():
            self.stdout.write(_("Backed up before the upgrade: %s") % backups.before_upgrade())
        call_command("migrate", verbosity=0, interactive=False)

    def _welcome(self) -> None:
        if settings.DEMO and not demo.is_built():
            self.stdout.write(_("Inventing a league for the demo; this takes half a minute."))
            self.stdout.flush()
            demo.build()
        self.stdout.write(_("VUK League runs at %s/") % (settings.SITE_URL or settings.LOCAL_URL))
        self.stdout.write(_("Its data is in %s. Stop it with Ctrl+C.") % settings.DATA_DIR)
        if settings.DEMO:
            for role, email in (
                (_("Organiser"), demo.ORGANISER),
                (_("Teacher"), demo.TEACHER),
                (_("Parent"), demo.PARENT),
                (_("Typist"), demo_staff.TYPIST),
                (_("Packer"), demo_staff.PACKER),
            ):
                self.stdout.write(f"  {role}: {email}  {_('password')}: {demo.PASSWORD}")
        call_command("setup_link", stdout=self.stdout)
        self.stdout.flush()


def _become_demo(host: str, port: int, *, dev: bool) -> None:
    """Start again in the demo's own folder, cut off from every real service."""
    environment = {name: value for name, value in os.environ.items() if name not in _REAL_SERVICES}
    environment |= {"VUK_DEMO": "1", "VUK_DATA_DIR": str(settings.DATA_DIR / "demo")}
    if dev:
        environment |= {"VUK_DEV": "1", "VUK_DATA_DIR": str(settings.DATA_DIR / "dev")}
        environment |= {"WEB_CONCURRENCY": "1", "WORKER_CONCURRENCY": "1"}
    arguments = ["-m", "vuk_league", "serve", f"--host={host}", f"--port={port}"]
    os.execve(sys.executable, [sys.executable, *arguments], environment)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise Refusal(
            _("Cannot listen on %(host)s:%(port)s (%(cause)s). Choose another with --port.")
            % {"host": host, "port": port, "cause": getattr(error, "strerror", error)}
        ) from error
