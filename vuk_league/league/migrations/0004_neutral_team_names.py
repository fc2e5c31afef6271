"""Takes the names of pupils out of the public names of teams, in every season."""

from collections import defaultdict
from itertools import count
from typing import Any

from django.db import migrations, models

from vuk_league.hungarian.names_in_text import Names
from vuk_league.hungarian.text import fold, words


def cover_teams(apps: Any, schema_editor: Any) -> None:
    teams = apps.get_model("league", "Team").objects
    names = _names_by_club(apps)
    for team in teams.select_related("club__school").order_by("pk"):
        if not Names(names[team.club_id]).show_in(team.name):
            continue
        school = team.club.school
        in_school = teams.filter(season=team.season_id, club__school=school)
        taken = {fold(other.neutral_name or other.name) for other in in_school}
        numbered = ("Csapat" if number == 1 else f"Csapat {number}" for number in count(1))
        name = team.neutral_name = next(free for free in numbered if fold(free) not in taken)
        team.save(update_fields=["neutral_name"])
        searchable = " ".join(words(f"{name} {school.name} {school.settlement}"))[:498]
        lines = apps.get_model("league", "PublicLine").objects.filter(standing__team=team)
        lines.update(name=name, words=f" {searchable} ")
        apps.get_model("league", "Job").objects.filter(
            file__isnull=False, params__paper="public_tables", params__season_id=team.season_id
        ).delete()
    # A restore goes on in this transaction, and PostgreSQL alters no table with checks pending.
    schema_editor.connection.check_constraints()


def _names_by_club(apps: Any) -> dict[int, set[str]]:
    paths = "club", "players__club", "players__memberships__team__club"
    names = defaultdict(set)
    for name, *clubs in apps.get_model("league", "Pupil").objects.values_list("name", *paths):
        for club in clubs:
            names[club].add(name)
    return names


class Migration(migrations.Migration):
    dependencies = [("league", "0003_decisions")]

    operations = [
        migrations.AddField(
            model_name="team",
            name="neutral_name",
            field=models.CharField(blank=True, editable=False, max_length=60),
        ),
        migrations.RunPython(cover_teams, migrations.RunPython.noop),
    ]
