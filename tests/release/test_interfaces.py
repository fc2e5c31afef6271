"""Whatever a release offered to other programs is still there, and asks for nothing more."""

import pytest

from tests.release import interfaces

TODAY = {
    "api": interfaces.api,
    "engine": interfaces.engine_names,
    "commands": interfaces.commands,
    "tasks": interfaces.tasks,
}


@pytest.mark.django_db
@pytest.mark.parametrize("listing", TODAY)
def test_interface_has_only_grown(release, listing):
    today, breaks = TODAY[listing](), []
    for name, then in release.read(listing).items():
        if now := today.get(name):
            breaks += [f"{name} has lost {it}" for it in then["has"] if it not in now["has"]]
            breaks += [f"{name} now needs {it}" for it in now["needs"] if it not in then["needs"]]
        else:
            breaks.append(f"{name} is gone")
    assert breaks == []
