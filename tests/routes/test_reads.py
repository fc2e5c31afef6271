"""A page that is only looked at writes nothing, so it never waits for those who do."""

import pytest
from django.db import connection
from django.urls import resolve

from tests.routes.walking import Request, Walker, everywhere

pytestmark = pytest.mark.thorough

ACTIONS = {"print:download", "api:print-job-file"}
"""A download marks booklets as printed."""


def test_no_get_writes_or_takes_the_lock(scene, organiser):
    walker, writing = Walker(organiser, scene.arguments["club"][0]), {}

    def note(execute, sql, *rest):
        is_write = sql.startswith(("INSERT", "UPDATE", "DELETE", "LOCK"))
        # Within a preview's scratch copy, the statement goes to a temporary table.
        if is_write and not any(hasattr(it, "copy") for it in connection.execute_wrappers):
            writing[resolve(address).view_name] = sql
        return execute(sql, *rest)

    for address in everywhere(scene):
        with connection.execute_wrapper(note):
            walker.send(Request("GET", address))
    assert "api:print-job-file" in writing
    assert {page: sql for page, sql in writing.items() if page not in ACTIONS} == {}
