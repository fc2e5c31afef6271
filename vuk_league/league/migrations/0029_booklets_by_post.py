import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import vuk_league.league.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0028_entering_alone"),
    ]

    operations = [
        migrations.AddField(
            model_name="season",
            name="posts_booklets",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="BookletParcel",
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
                ("school", models.CharField(max_length=300)),
                ("settlement", models.CharField(max_length=100)),
                ("recipient", models.CharField(blank=True, max_length=120)),
                ("address", models.TextField(blank=True, max_length=300)),
                ("posted_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "tracking",
                    models.CharField(blank=True, max_length=60, verbose_name="tracking number"),
                ),
                (
                    "language",
                    models.CharField(choices=[("hu", "Magyar"), ("en", "English")], max_length=2),
                ),
                ("plain_from_grade_7", models.BooleanField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("asked", "asked for"),
                            ("packed", "being packed"),
                            ("posted", "posted"),
                            ("declined", "declined"),
                        ],
                        default="asked",
                        max_length=10,
                    ),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("packed_at", models.DateTimeField(null=True)),
                ("declined_at", models.DateTimeField(null=True)),
                ("refusal_reason", models.CharField(blank=True, max_length=300)),
                (
                    "asked_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("booklets", models.ManyToManyField(related_name="parcels", to="league.booklet")),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="booklet_parcels",
                        to="league.club",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="booklet_parcels",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("packed_at__isnull", False),
                                ("posted_at__isnull", False),
                                ("state", "posted"),
                            ),
                            models.Q(
                                models.Q(("state", "posted"), _negated=True), ("posted_at", None)
                            ),
                            _connector="OR",
                        ),
                        name="booklets_packed_before_posted",
                    )
                ],
            },
        ),
    ]
