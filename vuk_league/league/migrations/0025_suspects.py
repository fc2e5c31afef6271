"""Suspicions and their clearing. The games of stored seasons are screened by a chore."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def leave_unscreened(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The signs are today's code, which a migration may not rely on."""
    for season in apps.get_model("league", "Season").objects.all():
        apps.get_model("league", "UnscreenedSeason").objects.create(season=season)
    if schema_editor.connection.vendor == "postgresql":
        # In a restore's one transaction, pending checks would block a later change of a table.
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0024_prize_cards"),
    ]

    operations = [
        migrations.AddField(
            model_name="resolution",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="league.club",
            ),
        ),
        migrations.AddField(
            model_name="resolution",
            name="extent",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="resolution",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="league.player",
            ),
        ),
        migrations.AlterField(
            model_name="resolution",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ruled", "decision made"),
                    ("dropped", "decision dropped"),
                    ("mended", "code mended"),
                    ("passed", "left as it is"),
                    ("cleared", "suspicion cleared"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="UnscreenedSeason",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Suspicion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("extent", models.JSONField(editable=False)),
                ("is_cleared", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suspicions",
                        to="league.club",
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suspicion",
                        to="league.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suspicions",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("club"), models.F("season"), name="one_suspicion_a_club_and_season"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("player", None), ("club", None), _connector="XOR"),
                        name="suspicion_of_player_or_club",
                    ),
                ],
            },
        ),
        migrations.RunPython(leave_unscreened, migrations.RunPython.noop),
    ]
