"""Parcels are stored, and the cards that were packed or posted before are put into some."""

from collections import defaultdict
from functools import partial
from typing import Any

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery

import vuk_league.league.models.fields


def fill_parcels(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Cards that were posted to a club together are one parcel, and so are those that wait for it.

    Their address was not kept, so they get the club's present one.
    """
    model = partial(apps.get_model, "league")
    transfers = model("Transfer").objects.filter(pupil=OuterRef("pupil"), closed_at__isnull=False)
    players = model("Player").objects.filter(pupil=OuterRef("pupil"), season=OuterRef("season"))
    packed = (
        model("Award")
        .objects.exclude(packed_at=None)
        .annotate(
            last_transfer=Subquery(transfers.order_by("-closed_at").values("closed_at")[:1]),
            seasons_club=Subquery(players.values("club")),
        )
    )
    parcels = defaultdict(list)
    for award in packed.select_related("pupil").order_by("pk"):
        parcels[_club_at_packing(award), award.posted_at, award.tracking].append(award)
    clubs = {club.pk: club for club in model("Club").objects.select_related("school")}
    for (club_id, posted_at, tracking), awards in parcels.items():
        club = clubs[club_id]
        parcel = model("Parcel").objects.create(
            club=club,
            school=club.school.name,
            settlement=club.school.settlement,
            recipient=club.recipient,
            address=club.address,
            posted_at=posted_at,
            tracking=tracking,
        )
        parcel.awards.set(awards)
    # PostgreSQL alters no table whose deferred checks are still to run.
    schema_editor.connection.check_constraints()


def _club_at_packing(award: Any) -> Any:
    """For a pupil who may have moved since, the club that they played for in the card's season."""
    has_moved = award.last_transfer and award.last_transfer > award.packed_at
    return (has_moved and award.seasons_club) or award.pupil.club_id


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0005_counties_and_former_ids"),
    ]

    operations = [
        migrations.CreateModel(
            name="Parcel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=vuk_league.league.models.fields.new_public_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                    ),
                ),
                ("school", models.CharField(max_length=300)),
                ("settlement", models.CharField(max_length=100)),
                ("recipient", models.CharField(blank=True, max_length=120)),
                ("address", models.TextField(blank=True, max_length=300)),
                ("posted_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "tracking",
                    models.CharField(blank=True, max_length=60, verbose_name="tracking number"),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="parcels",
                        to="league.club",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="award",
            name="parcel",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="awards",
                to="league.parcel",
            ),
        ),
        migrations.RunPython(fill_parcels, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("packed_at", None), ("parcel", None)),
                    models.Q(("packed_at__isnull", False), ("parcel__isnull", False)),
                    _connector="OR",
                ),
                name="packed_in_a_parcel",
            ),
        ),
    ]
