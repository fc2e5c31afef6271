"""Logs note their self-described cards, and stored seasons keep the ruling that they had."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_weaker_attacker(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A season stores only its departures from the defaults, and this default was `dies`."""
    for season in apps.get_model("league", "Season").objects.all():
        if "weaker_attacker" not in season.rulings:
            season.rulings["weaker_attacker"] = "dies"
            season.save(update_fields=["rulings"])
    if schema_editor.connection.vendor == "postgresql":
        # In a restore's one transaction, pending checks would block a later change of a table.
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0014_tournaments"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamelog",
            name="described",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="league",
            name="lexicon_url",
            field=models.URLField(
                blank=True, max_length=500, verbose_name="address of the Lexikon"
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="rulebook_url",
            field=models.URLField(
                blank=True, max_length=500, verbose_name="address of the rulebook"
            ),
        ),
        migrations.RunPython(keep_weaker_attacker, migrations.RunPython.noop),
    ]
