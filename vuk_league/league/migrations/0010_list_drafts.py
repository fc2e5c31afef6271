"""Class lists are kept while they are being mended."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import vuk_league.league.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0009_imprints"),
    ]

    operations = [
        migrations.CreateModel(
            name="ListDraft",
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
                ("content", models.JSONField()),
                ("saved_at", models.DateTimeField(auto_now=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.club",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
