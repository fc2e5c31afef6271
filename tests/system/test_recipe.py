"""The files in `deploy/`, run by the programs that they are for."""

import os
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from urllib.parse import urlencode, urlsplit

import pytest
import trustme
from django.urls import reverse

from tests.factories import PASSWORD, make_individual, play
from tests.mail_server import MAIL_PASSWORD, USER
from tests.services import free_port, is_listening, postgres, wait_for
from tests.system.site import CHECKOUT
from vuk_league import gunicorn, service_urls

pytestmark = pytest.mark.thorough

DEPLOY = CHECKOUT / "deploy"
HOST = "liga-dél.localhost".encode("idna").decode()


def program(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    return path or pytest.skip(f"needs {name} on PATH")


@contextmanager
def running(command, port, log, **options):
    with log.open("a") as file, subprocess.Popen(command, stderr=file, **options) as process:
        try:
            wait_for(lambda: process.poll() is not None or is_listening(port), command[0])
            assert process.poll() is None, log.read_text()
            yield
        finally:
            process.kill()


def configure(etc, *arguments):
    command = [sys.executable, DEPLOY / "configure", *arguments, "--etc", etc]
    return subprocess.run(command, input=f"{MAIL_PASSWORD}\n", text=True, capture_output=True)


def configured(etc):
    return dict(line.split("=", 1) for line in (etc / "vuk-league.env").read_text().splitlines())


def test_set_up_writes_private_settings_and_a_second_run_keeps_other_ones(tmp_path):
    assert "not a domain name" in configure(tmp_path, "https://a.hu", USER, "smtp.a.hu").stderr
    configure(tmp_path, "a.hu", USER, "smtp.a.hu")
    with (tmp_path / "vuk-league.env").open("a") as file:
        file.write("BACKUPS_KEPT=7\n")
    configure(tmp_path, "b.hu", USER, "smtp.a.hu:465")
    written = configured(tmp_path)
    assert (written["SITE_URL"], written["BACKUPS_KEPT"]) == ("https://b.hu", "7")
    mail = service_urls.mail(written["EMAIL_URL"])
    assert (mail["EMAIL_HOST_PASSWORD"], mail["EMAIL_USE_SSL"]) == (MAIL_PASSWORD, True)
    assert (tmp_path / "vuk-league.env").stat().st_mode & 0o777 == 0o600


@pytest.fixture
def through_caddy(hosted_site, tmp_path):
    """The recipe's Caddyfile, moved to free ports on loopback. Gives a function that asks it."""
    port, log = free_port(), tmp_path / "caddy.log"
    configure(tmp_path, "liga-dél.localhost", USER, "127.0.0.1")
    file = tmp_path / "caddy/Caddyfile"
    local = (
        f"admin off\ndefault_bind 127.0.0.1\nhttps_port {port}\nhttp_port {free_port()}\n"
        "local_certs\nskip_install_trust\n"
    )
    text = file.read_text().replace("{\n", "{\n" + local, 1)
    file.write_text(text.replace(":8000", f":{hosted_site.port}"))
    hosted_site.environment |= {
        "SITE_URL": "https://liga-dél.localhost",
        "TRUSTED_PROXY_COUNT": "2",
    }
    authority = tmp_path / "caddy/pki/authorities/local/root.crt"

    def ask(path, form=None):
        context = ssl.create_default_context(cafile=authority)
        with closing(HTTPSConnection(HOST)) as client:
            plain = socket.create_connection(("127.0.0.1", port), 120)
            client.sock = context.wrap_socket(plain, server_hostname=HOST)
            headers = {
                "Origin": f"https://{HOST}",
                "Cookie": f"csrftoken={'c' * 32}",
                "X-CSRFToken": "c" * 32,
                "Content-Type": "application/x-www-form-urlencoded",
            }
            client.request("POST" if form else "GET", path, form and urlencode(form), headers)
            reply = client.getresponse()
            return reply.status, reply.read().decode()

    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    with running([program("caddy"), "run", "--config", file], port, log, env=home):
        wait_for(lambda: "certificate obtained" in log.read_text(), "a certificate")
        time.sleep(0.5)
        yield ask


def test_site_behind_caddy_under_an_accented_name(through_caddy, hosted_site, tmp_path):
    hosted_site.start("web")
    assert through_caddy("/")[0] == 200
    form = {"name": "Minta Mária", "email": "maria@example.com", "password1": PASSWORD}
    assert through_caddy(reverse("account_signup"), form)[0] == 302
    form = {"login": "maria@example.com", "password": PASSWORD}
    assert through_caddy(reverse("account_login"), form)[0] == 302
    # Each comes just as a connection with gunicorn's usual keep-alive would be closed.
    for pause in (1.9, 2.0, 2.1):
        time.sleep(pause)
        assert through_caddy(reverse("language"), {"language": "hu"})[0] == 302

    hosted_site.kill("web")
    assert through_caddy("/j/bcdfghjkmnpqrstvwxz2/?q=Minta+Anna")[0] == 502
    log = tmp_path / "caddy.log"
    wait_for(lambda: "connection refused" in log.read_text(), "the error in the log")
    assert [secret for secret in ("bcdfghjk", "Anna") if secret in log.read_text()] == []


def test_site_keeps_an_idle_connection_longer_than_caddy():
    seconds = (DEPLOY / "Caddyfile").read_text().split("keepalive ")[1].split("s")[0]
    assert int(seconds) < 120 < gunicorn.keepalive  # Caddy's own default, in older Caddyfiles


def test_offsite_copies_expire_and_a_failure_is_left_for_the_site(tmp_path):
    backups, remote = tmp_path / "backups", tmp_path / "remote"
    backups.mkdir()
    remote.mkdir()
    program("rclone")
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}

    def run():
        return subprocess.run([DEPLOY / "offsite", backups], env=environment).returncode

    for file, days in {
        backups / "daily-new.zip": 0,
        backups / "upgrade-old.zip": 40,
        remote / "daily-old.zip": 30,
        remote / "daily-kept.zip": 27,
        remote / "somebody-elses.zip": 90,
    }.items():
        file.write_text("names")
        os.utime(file, (time.time() - days * 86400,) * 2)
    assert run() == 0
    environment |= {"RCLONE_CONFIG_OFFSITE_TYPE": "alias", "RCLONE_RETRIES": "1"}
    environment["RCLONE_CONFIG_OFFSITE_REMOTE"] = str(backups / "daily-new.zip/nowhere")
    assert (run(), "Failed" in (backups / "offsite-problem.txt").read_text()) == (1, True)
    environment["RCLONE_CONFIG_OFFSITE_REMOTE"] = str(remote)
    assert (run(), (backups / "offsite-problem.txt").exists()) == (0, False)
    left = {file.name for file in remote.iterdir()}
    assert left == {"daily-new.zip", "daily-kept.zip", "somebody-elses.zip"}


def test_platforms_build_step_works(site):
    run = site.manage("collectstatic", "--no-input")
    assert run.returncode == 0, run.stderr
    assert (CHECKOUT / ".python-version").read_text().strip() == "3.11"


def test_redis_over_tls_must_prove_who_it_is(site, tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "pem")
    redis = [program("redis-server"), "--bind", "127.0.0.1", "--port", "0", "--save", ""]
    redis += ["--tls-port", str(port), "--tls-auth-clients", "no", "--requirepass", "a/b#c"]
    redis += ["--tls-cert-file", tmp_path / "pem", "--tls-key-file", tmp_path / "pem"]

    def is_up(query="", **environment):
        code = "from vuk_league.league import broker; print(broker.is_up())"
        url = f"rediss://:a/b#c@127.0.0.1:{port}/0{query}"
        return site.manage("shell", "-v0", "-c", code, REDIS_URL=url, **environment).stdout.strip()

    with running(redis, port, tmp_path / "redis.log", stdout=subprocess.DEVNULL):
        assert is_up() == "False"
        assert is_up(SSL_CERT_FILE=str(tmp_path / "authority.pem")) == "True"
        assert is_up("?ssl_cert_reqs=none") == "True"


EXPORT_EVERYTHING = """
from vuk_league.league import exports
from vuk_league.league.access import SHELL
from vuk_league.league.models import Season
season = Season.objects.get()
for subject in exports.ExportSubject:
    file = exports.export(actor=SHELL, season=season, subject=subject, file_format="csv")
    print(file.content.count(b"\\n"))
"""


def test_exports_and_backups_work_behind_a_transaction_pooler(site, season, command, tmp_path):
    play(make_individual(season), make_individual(season), on=season.starts_on)
    command("backup", tmp_path / "league.zip")
    port = free_port()
    with postgres() as url:
        (tmp_path / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={urlsplit(url).port} user=vuk\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            # Wiping each connection after its transaction does what another client's turn would.
            "auth_type = any\npool_mode = transaction\nserver_reset_query_always = 1\n"
            + ("user = postgres\n" if os.geteuid() == 0 else "")
        )
        with running([program("pgbouncer"), tmp_path / "pgbouncer.ini"], port, tmp_path / "log"):
            site.environment["DATABASE_URL"] = f"postgres://vuk@127.0.0.1:{port}/postgres"
            runs = [
                site.manage("restore", tmp_path / "league.zip"),
                site.manage("rebuild", "--season", season.name),
                site.manage("backup", tmp_path / "again.zip"),
                site.manage("shell", "-v0", "-c", EXPORT_EVERYTHING),
            ]
    assert [run.stderr for run in runs] == [""] * 4
    assert runs[-1].stdout.split()[:2] == ["3", "3"]
