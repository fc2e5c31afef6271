import io
import json

import pytest
from django.core.management import call_command


@pytest.fixture(autouse=True)
def _english_shell(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def command():
    def command(*arguments):
        out = io.StringIO()
        call_command(*map(str, arguments), stdout=out, stderr=out)
        return json.loads(out.getvalue()) if "--json" in arguments else out.getvalue()

    return command


@pytest.fixture
def sheet(tmp_path):
    def sheet(*lines):
        path = tmp_path / "sheet.csv"
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    return sheet
