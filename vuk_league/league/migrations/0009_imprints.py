from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Func, OuterRef, Subquery, Value
from django.db.models.functions import MD5, Coalesce


def take_printed_booklets_as_right(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """What they were printed with is unknown. From now on, a change shows."""
    booklets, memberships, players = (
        apps.get_model("league", name).objects for name in ("Booklet", "Membership", "Player")
    )
    team = memberships.filter(player=OuterRef("pk"), left_on=None).values("team__name")
    said = Func(
        "pupil__token",
        "pupil__name",
        "class_label",
        "role",
        Coalesce(Subquery(team), Value("")),
        "club__school__name",
        "club__school__settlement",
        template="%(expressions)s",
        arg_joiner=" || '|' || ",
        output_field=models.TextField(),
    )
    imprint = players.filter(pk=OuterRef("player")).values(imprint=MD5(said))
    booklets.exclude(printed_at=None).update(printed_as=Subquery(imprint))
    # In a restore's one transaction, PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("league", "0008_sources_of_stored_rows")]

    operations = [
        migrations.AddField(
            model_name="booklet",
            name="printed_as",
            field=models.CharField(blank=True, editable=False, max_length=32),
        ),
        migrations.AddField(
            model_name="jobfile",
            name="imprint",
            field=models.CharField(blank=True, editable=False, max_length=32),
        ),
        migrations.AddField(
            model_name="player",
            name="stays_behind",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(take_printed_booklets_as_right, migrations.RunPython.noop),
    ]
