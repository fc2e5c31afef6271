"""Stored seasons are marked, so that a ruling which nobody chose does not outlive them."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0018_finals"),
    ]

    operations = [
        migrations.AddField(
            model_name="season",
            name="has_former_default",
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name="season",
            name="has_former_default",
            field=models.BooleanField(default=False),
        ),
    ]
