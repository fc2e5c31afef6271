"""A ruling is now only the answer to an open point of the rulebook, and a settlement only a town."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0002_cache_table")]

    operations = [
        migrations.RemoveConstraint("ruling", "void_ruling_has_a_reason"),
        migrations.RemoveConstraint("pin", "one_pin_a_ruling_and_row"),
        migrations.RemoveConstraint("pin", "one_version_stands"),
        migrations.RenameModel("Ruling", "Decision"),
        migrations.RenameModel("Settlement", "Resolution"),
        migrations.RenameField("pin", "ruling", "decision"),
        migrations.RenameField("resolution", "ruling", "decision"),
        migrations.AlterField(
            model_name="resolution",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ruled", "decision made"),
                    ("dropped", "decision dropped"),
                    ("mended", "code mended"),
                    ("passed", "left as it is"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="resolution",
            name="repeat",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="resolutions",
                to="league.repeat",
            ),
        ),
        migrations.AlterField(
            model_name="resolution",
            name="row",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="resolutions",
                to="league.row",
            ),
        ),
        migrations.AlterField(
            model_name="resolution",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="resolutions",
                to="league.season",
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
                ],
                max_length=24,
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind", "void"), ("reason", ""), _negated=True),
                name="void_decision_has_a_reason",
            ),
        ),
        migrations.AddConstraint(
            model_name="pin",
            constraint=models.UniqueConstraint(
                models.F("decision"), models.F("row"), name="one_pin_a_decision_and_row"
            ),
        ),
        migrations.AddConstraint(
            model_name="pin",
            constraint=models.UniqueConstraint(
                models.F("decision"),
                condition=models.Q(("stands", True)),
                name="one_version_stands",
            ),
        ),
    ]
