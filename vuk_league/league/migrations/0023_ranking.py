import django.core.validators
import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce

import vuk_league.league.models.derived


def fill_standings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Until now every game counted towards the rank, and the county was the public line's."""
    lines = apps.get_model("league", "PublicLine").objects.filter(standing=OuterRef("pk"))
    apps.get_model("league", "Standing").objects.update(
        all_points=F("points"),
        county=Coalesce(
            Subquery(lines.values("county")), Value(""), output_field=models.CharField()
        ),
    )


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0022_helpers"),
    ]

    operations = [
        migrations.CreateModel(
            name="FinalPlace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("county", models.CharField(blank=True, max_length=30)),
                ("age_group", models.CharField(blank=True, max_length=5)),
                ("place", models.PositiveIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="awardrule",
            name="age_group",
            field=models.CharField(blank=True, max_length=5),
        ),
        migrations.AddField(
            model_name="awardrule",
            name="county",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="publicline",
            name="age_group",
            field=vuk_league.league.models.derived.OrdinalText(blank=True, max_length=5),
        ),
        migrations.AddField(
            model_name="season",
            name="age_groups",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="season",
            name="best_games",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="best games that count towards the rank",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="daily_limit",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="games that count in a day",
            ),
        ),
        migrations.AddField(
            model_name="shortlist",
            name="age_group",
            field=models.CharField(blank=True, max_length=5),
        ),
        migrations.AddField(
            model_name="standing",
            name="age_group",
            field=vuk_league.league.models.derived.OrdinalText(blank=True, max_length=5),
        ),
        migrations.AddField(
            model_name="standing",
            name="all_points",
            field=models.DecimalField(decimal_places=2, default=0, max_digits=14),
        ),
        migrations.AddField(
            model_name="standing",
            name="county",
            field=vuk_league.league.models.derived.OrdinalText(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="verdict",
            name="day_was_full",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="verdict",
            name="outside_best",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="publicline",
            index=models.Index(
                fields=["season", "division", "age_group", "-merit", "words", "id"],
                name="league_publ_season__0fed7a_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="publicline",
            index=models.Index(
                fields=["season", "division", "county", "age_group", "-merit", "words", "id"],
                name="league_publ_season__7d102d_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["season", "division", "age_group", "-merit"],
                name="league_stan_season__aa378e_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["season", "division", "county", "-merit", "age_group"],
                name="league_stan_season__b61a18_idx",
            ),
        ),
        migrations.AddField(
            model_name="finalplace",
            name="standing",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="final_places",
                to="league.standing",
            ),
        ),
        migrations.AddField(
            model_name="finalplace",
            name="team",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="league.team",
            ),
        ),
        migrations.RunPython(fill_standings, migrations.RunPython.noop),
    ]
