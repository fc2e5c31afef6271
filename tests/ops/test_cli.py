import os
import subprocess
import sys

from tests.engine.games import INVENTED


def check_log(tmp_path, stdout, **environment):
    log = tmp_path / "log.txt"
    log.write_text("Players: Győző, Örsi\n", encoding="utf-8")
    command = [sys.executable, "-m", "vuk_league", "check_log", log, "--cards", INVENTED]
    env = os.environ | {"VUK_DATA_DIR": str(tmp_path)} | environment
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=env, check=False)


def test_accents_are_printed_in_an_ascii_locale(tmp_path):
    done = check_log(tmp_path, subprocess.PIPE, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert "Győző: 25 km²" in done.stdout.decode()


def test_a_closed_pipe_ends_a_command_quietly(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    done = check_log(tmp_path, writing)
    os.close(writing)
    assert (done.returncode, b"Error" in done.stderr) == (141, False)
