"""A game that is told twice counts once."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0006_parcels"),
    ]

    operations = [
        migrations.AddField(
            model_name="booklet",
            name="former_code",
            field=models.PositiveIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="proposal",
            name="unchanged",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="row",
            name="former_code",
            field=models.PositiveIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="verdict",
            name="counted_with",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="retellings",
                to="league.row",
            ),
        ),
        migrations.AlterField(
            model_name="decision",
            name="kind",
            field=models.CharField(
                choices=[
                    ("version", "this version stands"),
                    ("separate", "separate games"),
                    ("void", "void"),
                    ("apart", "counted separately"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="verdict",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("ruled", "An organiser has decided on it."),
                    ("contradicted", "An opponent's booklet gives another outcome."),
                    ("missing", "The opponents' booklets are in, and lack this game."),
                    ("no_witness", "No opponent's booklet has this game yet."),
                    ("unknown_code", "An opponent's code belongs to nobody."),
                    ("opponent_not_registered", "An opponent is not registered for this season."),
                    ("same_player_twice", "Two of its codes belong to the same pupil."),
                    ("not_registered", "The player is not registered for the season of this date."),
                    ("season_closed", "It was typed in after the season had closed."),
                    ("told_twice", "Another row tells of the same game, which counts once."),
                    (
                        "told_otherwise",
                        "Another row of this player gives this game another outcome, and that row counts.",
                    ),
                ],
                max_length=24,
            ),
        ),
        migrations.AlterField(
            model_name="verdict",
            name="status",
            field=models.CharField(
                choices=[
                    ("confirmed", "confirmed"),
                    ("unwitnessed", "unwitnessed"),
                    ("doubted", "doubted"),
                    ("held", "held"),
                    ("void", "void"),
                    ("waiting", "waiting"),
                    ("retold", "counted with another"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(
                condition=models.Q(("counted_with__isnull", False)),
                fields=["counted_with"],
                name="retold",
            ),
        ),
    ]
