"""Where levels were renamed to insert one, a card came to have two keys, and was owed twice.

Each name gets the key that it has in the latest season. A league where no name has two keys is left
as it is.
"""

from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F
from django.utils import timezone

from vuk_league.hungarian.text import fold


def give_each_card_one_key(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rules = apps.get_model("league", "AwardRule").objects.filter(basis="career_points")
    awards = apps.get_model("league", "Award").objects.filter(kind="level")
    named = {
        (fold(card), key)
        for records in (rules, awards.exclude(packed_at=None))
        for card, key in records.order_by().values_list("card", "key").distinct()
    }
    if len(named) == len(dict(named)):
        return

    by_name, by_rule = _rekey_rules(list(rules.order_by("-season__starts_on", "pk")))
    held, changes = set(), {}
    furthest_first = (F(moment).asc(nulls_last=True) for moment in ("posted_at", "packed_at"))
    for award in awards.order_by(*furthest_first, "-entitled", "pk"):
        key = by_name.get(fold(award.card)) or by_rule.get((award.season_id, award.key), award.key)
        if (award.pupil_id, key) in held:
            changes[award] = {"key": f"surplus-{award.pk}", "entitled": False}
        elif key != award.key:
            changes[award] = {"key": key}
        held.add((award.pupil_id, key))
    _change(changes)

    # The cards that were skipped are granted by today's code, which a migration may not rely on.
    seasons = apps.get_model("league", "Season").objects.filter(closed_at=None)
    apps.get_model("league", "Job").objects.create(
        kind="rebuild",
        params={"seasons": list(seasons.values_list("pk", flat=True))},
        language=settings.LANGUAGE_CODE,
        due_at=timezone.now(),
    )
    # PostgreSQL alters no table whose deferred checks are still to run.
    schema_editor.connection.check_constraints()


def _rekey_rules(latest_first: list[Any]) -> tuple[dict[str, str], dict[tuple[int, str], str]]:
    """Returns the new keys by name, and by season and former key."""
    seasons = defaultdict(list)
    for rule in latest_first:
        seasons[rule.season_id].append(rule)
    by_name: dict[str, str] = {}
    keys = {}
    for rules in seasons.values():
        taken = set()
        for rule in sorted(rules, key=lambda rule: fold(rule.card) not in by_name):
            key = by_name.get(fold(rule.card), rule.key)
            keys[rule] = f"level-of-rule-{rule.pk}" if key in taken else key
            taken.add(keys[rule])
            by_name.setdefault(fold(rule.card), keys[rule])
    _change({rule: {"key": key} for rule, key in keys.items() if key != rule.key})
    return by_name, {(rule.season_id, rule.key): key for rule, key in keys.items()}


def _change(changes: dict[Any, dict[str, Any]]) -> None:
    """In two rounds, since keys change places, and the constraints allow no moment of overlap."""
    for record in changes:
        type(record).objects.filter(pk=record.pk).update(key=f"moving-{record.pk}")
    for record, values in changes.items():
        type(record).objects.filter(pk=record.pk).update(**values)


class Migration(migrations.Migration):
    dependencies = [("league", "0010_list_drafts")]

    operations = [migrations.RunPython(give_each_card_one_key, migrations.RunPython.noop)]
