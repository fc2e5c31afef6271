from django.apps.registry import Apps
from django.db import migrations, models


def mark_the_first_layout(apps: Apps, schema_editor: object) -> None:
    apps.get_model("league", "Booklet").objects.exclude(printed_at=None).update(layout=1)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0012_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="booklet",
            name="layout",
            field=models.PositiveSmallIntegerField(editable=False, null=True),
        ),
        migrations.RunPython(mark_the_first_layout, migrations.RunPython.noop),
    ]
