"""Gives stored schools the county of their settlement, and keeps the ids of merged ones."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from vuk_league.hungarian.settlements import county_of


def give_counties(apps: Any, schema_editor: Any) -> None:
    schools = apps.get_model("league", "School").objects
    lines = apps.get_model("league", "PublicLine").objects
    by_county: dict[str, list[int]] = {}
    for pk, settlement in schools.filter(county="").values_list("pk", "settlement"):
        if county := county_of(settlement):
            by_county.setdefault(county, []).append(pk)
    for county, found in by_county.items():
        schools.filter(pk__in=found).update(county=county)
        lines.filter(school__in=found).update(county=county)
        # An alias's line names no school.
        lines.filter(standing__player__club__school__in=found).update(county=county)
    # A restore goes on in this transaction, and PostgreSQL alters no table with checks pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("league", "0004_neutral_team_names")]

    operations = [
        migrations.CreateModel(
            name="FormerId",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(max_length=12, unique=True)),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_ids",
                        to="league.school",
                    ),
                ),
            ],
        ),
        migrations.RunPython(give_counties, migrations.RunPython.noop),
    ]
