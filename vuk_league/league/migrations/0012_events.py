"""Events, and the games that are recorded at them."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import vuk_league.league.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0011_one_key_a_card"),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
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
                ("name", models.CharField(blank=True, max_length=120, verbose_name="event's name")),
                ("played_on", models.DateField(verbose_name="day")),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round_robin", "round robin"),
                            ("free", "free play"),
                        ],
                        max_length=12,
                    ),
                ),
                ("table_size", models.PositiveSmallIntegerField(default=2)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-played_on", "-id"],
            },
        ),
        migrations.CreateModel(
            name="EventTable",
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
                ("number", models.PositiveSmallIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "no result yet"),
                            ("claimed", "waiting for the teacher"),
                            ("waiting", "waiting for the organiser"),
                            ("counted", "counts"),
                            ("refused", "not accepted"),
                            ("removed", "removed"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("key", models.UUIDField(null=True, unique=True)),
                ("entered_at", models.DateTimeField(null=True)),
                ("decided_at", models.DateTimeField(null=True)),
                ("note", models.CharField(blank=True, max_length=300)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("shown_at", models.DateTimeField(null=True)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="TableSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("land", models.PositiveSmallIntegerField(null=True)),
                ("conceded", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="row",
            name="one_loose_row_of_a_number",
        ),
        migrations.AddField(
            model_name="club",
            name="games_count_at_once",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="games_count_at_once",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="historicalrow",
            name="source",
            field=models.CharField(
                choices=[("typed", "typed"), ("imported", "imported"), ("recorded", "recorded")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="row",
            name="source",
            field=models.CharField(
                choices=[("typed", "typed"), ("imported", "imported"), ("recorded", "recorded")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="events",
                to="league.club",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="created_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="events",
                to="league.season",
            ),
        ),
        migrations.AddField(
            model_name="eventtable",
            name="decided_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="eventtable",
            name="entered_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="eventtable",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tables",
                to="league.event",
            ),
        ),
        migrations.AddField(
            model_name="historicalrow",
            name="table",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="league.eventtable",
            ),
        ),
        migrations.AddField(
            model_name="row",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rows",
                to="league.eventtable",
            ),
        ),
        migrations.AddConstraint(
            model_name="row",
            constraint=models.UniqueConstraint(
                condition=models.Q(("booklet", None), ("table", None)),
                fields=("pupil", "played_on", "number"),
                name="one_loose_row_of_a_number",
            ),
        ),
        migrations.AddConstraint(
            model_name="row",
            constraint=models.UniqueConstraint(
                condition=models.Q(("table__isnull", False)),
                fields=("table", "pupil"),
                name="one_row_a_seat",
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="event",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participants",
                to="league.event",
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="pupil",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="participations",
                to="league.pupil",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="event",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="league.event",
            ),
        ),
        migrations.AddField(
            model_name="eventtable",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tables",
                to="league.round",
            ),
        ),
        migrations.AddField(
            model_name="tableseat",
            name="participant",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="league.participant",
            ),
        ),
        migrations.AddField(
            model_name="tableseat",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="league.eventtable",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                models.F("club"),
                models.F("played_on"),
                condition=models.Q(("name", "")),
                name="one_club_day_a_day",
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                models.F("event"), models.F("pupil"), name="one_place_at_an_event"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                models.F("event"), models.F("number"), name="one_round_of_a_number"
            ),
        ),
        migrations.AddIndex(
            model_name="eventtable",
            index=models.Index(fields=["state"], name="league_even_state_146692_idx"),
        ),
        migrations.AddConstraint(
            model_name="eventtable",
            constraint=models.UniqueConstraint(
                models.F("round"), models.F("number"), name="one_table_of_a_number_in_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="eventtable",
            constraint=models.UniqueConstraint(
                models.F("event"),
                models.F("number"),
                condition=models.Q(("round", None)),
                name="one_free_table_of_a_number",
            ),
        ),
        migrations.AddConstraint(
            model_name="tableseat",
            constraint=models.UniqueConstraint(
                models.F("table"), models.F("participant"), name="one_seat_at_a_table"
            ),
        ),
    ]
