"""Gives stored rows and proposals what counting a game once needs, and has open seasons redone."""

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone


def note_former_codes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A row's history still names the duplicate that it was written under."""
    pupils, booklets, all_rows, history = (
        apps.get_model("league", name).objects
        for name in ("Pupil", "Booklet", "Row", "HistoricalRow")
    )
    for duplicate in pupils.exclude(merged_into=None).order_by("pk"):
        rows = all_rows.filter(pk__in=history.filter(pupil=duplicate.pk).values("id"))
        rows.filter(booklet=None, former_code=None).update(former_code=duplicate.code)
        holding = booklets.filter(pk__in=rows.values("booklet"), former_code=None)
        holding.update(former_code=duplicate.code)


def note_unchanged_rows(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for proposal in apps.get_model("league", "Proposal").objects.all():
        changed = [(before or after)["number"] for before, after in proposal.changes]
        proposal.unchanged = [
            {
                "number": row.number,
                "played_on": row.played_on.isoformat(),
                "land": row.land,
                "conceded": row.conceded,
                "opponents": row.against,
                "keep_codes": True,
            }
            for row in proposal.booklet.rows.exclude(number__in=changed)
        ]
        proposal.save(update_fields=["unchanged"])


def queue_rebuild(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Deriving needs today's code, which a migration may not rely on, so the worker does it."""
    verdicts = apps.get_model("league", "Verdict").objects
    own = verdicts.filter(season=OuterRef("season"), pupil=OuterRef("pupil"))
    mixed = verdicts.filter(
        Q(Exists(own.filter(row__booklet__isnull=False)), row__booklet=None)
        | Q(row__former_code__isnull=False)
        | Q(row__booklet__former_code__isnull=False),
        season__closed_at=None,
    )
    if seasons := sorted(mixed.values_list("season", flat=True).distinct()):
        apps.get_model("league", "Job").objects.create(
            kind="rebuild",
            params={"seasons": seasons},
            language=settings.LANGUAGE_CODE,
            due_at=timezone.now(),
        )
    if schema_editor.connection.vendor == "postgresql":
        # In a restore's one transaction, pending checks would block a later change of a table.
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("league", "0007_retold_games")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (note_former_codes, note_unchanged_rows, queue_rebuild)
    ]
