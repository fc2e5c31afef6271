from decimal import Decimal

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import vuk_league.league.models.derived
import vuk_league.league.models.fields
import vuk_league.league.models.invitations


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="DistinctPair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_ids", models.CharField(max_length=25, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Row",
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
                ("number", models.PositiveSmallIntegerField()),
                ("played_on", models.DateField()),
                ("land", models.PositiveSmallIntegerField()),
                ("conceded", models.BooleanField(default=False)),
                ("against", models.JSONField()),
                (
                    "source",
                    models.CharField(
                        choices=[("typed", "typed"), ("imported", "imported")], max_length=10
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                ("fingerprint", models.BigIntegerField(db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="User",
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
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "email",
                    models.EmailField(max_length=254, unique=True, verbose_name="e-mail address"),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                (
                    "language",
                    models.CharField(
                        choices=[("hu", "Magyar"), ("en", "English")],
                        default="hu",
                        max_length=2,
                        verbose_name="language",
                    ),
                ),
                ("is_organiser", models.BooleanField(default=False)),
                ("is_active", models.BooleanField(default=True)),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("email"),
                        name="user_email_in_any_case",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "public_id",
                    models.CharField(
                        default=vuk_league.league.models.fields.new_public_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                    ),
                ),
                ("digest", models.CharField(max_length=128, primary_key=True, serialize=False)),
                ("token_key", models.CharField(db_index=True, max_length=25)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("expiry", models.DateTimeField(blank=True, null=True)),
                ("name", models.CharField(max_length=60)),
                ("last_used_on", models.DateField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="auth_token_set",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CatalogueCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(editable=False, max_length=100)),
                ("key", models.CharField(editable=False, max_length=300)),
                ("number", models.PositiveIntegerField(null=True, unique=True)),
                ("phrases", models.TextField(editable=False)),
                ("is_invented", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(models.F("key"), name="one_card_of_a_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="Club",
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
                (
                    "recipient",
                    models.CharField(
                        blank=True, max_length=120, verbose_name="addressee of the cards"
                    ),
                ),
                (
                    "address",
                    models.TextField(blank=True, max_length=300, verbose_name="postal address"),
                ),
                (
                    "contact_email",
                    models.EmailField(
                        blank=True, max_length=254, verbose_name="contact e-mail address"
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=[("hu", "Magyar"), ("en", "English")], default="hu", max_length=2
                    ),
                ),
                ("is_imported", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "managers",
                    models.ManyToManyField(
                        blank=True, related_name="clubs", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Batch",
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
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "being typed"),
                            ("sent", "waiting for the organiser"),
                            ("returned", "returned"),
                            ("accepted", "accepted"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("sent_at", models.DateTimeField(null=True)),
                ("decided_at", models.DateTimeField(null=True)),
                ("note", models.CharField(blank=True, max_length=500)),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sent_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="batches",
                        to="league.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GameLog",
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
                ("text", models.TextField(editable=False)),
                ("seat", models.PositiveSmallIntegerField()),
                ("played_on", models.DateField()),
                ("opponents", models.JSONField(editable=False)),
                ("submitted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("dismissed_at", models.DateTimeField(null=True)),
                ("engine_version", models.PositiveSmallIntegerField()),
                ("verdict", models.CharField(editable=False, max_length=10)),
                ("finished", models.BooleanField()),
                ("findings", models.JSONField(editable=False)),
                ("result", models.JSONField(editable=False)),
                ("is_stale", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("checked", "checked by the rules"),
                            ("waiting", "waiting for the booklet"),
                            ("unfinished", "log unfinished"),
                            ("unverified", "log partly checked"),
                            ("contradicting", "log gives another result"),
                            ("invalid", "log breaks a rule"),
                        ],
                        default="waiting",
                        max_length=14,
                    ),
                ),
                (
                    "dismissed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "submitted_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["played_on", "id"],
            },
        ),
        migrations.CreateModel(
            name="CardUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, editable=False, max_length=300)),
                ("name", models.CharField(blank=True, editable=False, max_length=100)),
                ("phrases", models.TextField(blank=True, editable=False)),
                (
                    "log",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cards",
                        to="league.gamelog",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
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
                (
                    "token",
                    models.CharField(
                        default=vuk_league.league.models.fields.new_token,
                        editable=False,
                        max_length=20,
                        unique=True,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "expires_at",
                    models.DateTimeField(default=vuk_league.league.models.invitations.new_expiry),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                ("email", models.EmailField(blank=True, max_length=254)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="league.club",
                    ),
                ),
                (
                    "made_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Job",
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
                ("kind", models.CharField(max_length=30)),
                ("params", models.JSONField(default=dict)),
                ("language", models.CharField(max_length=2)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "queued"),
                            ("running", "running"),
                            ("done", "done"),
                            ("failed", "failed"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField()),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                (
                    "organiser_name",
                    models.CharField(blank=True, max_length=120, verbose_name="organiser's name"),
                ),
                (
                    "return_address",
                    models.TextField(blank=True, max_length=300, verbose_name="return address"),
                ),
                (
                    "contact_email",
                    models.EmailField(
                        blank=True, max_length=254, verbose_name="contact e-mail address"
                    ),
                ),
                (
                    "contact_phone",
                    models.CharField(
                        blank=True, max_length=40, verbose_name="contact phone number"
                    ),
                ),
                (
                    "privacy_notice_hu",
                    models.TextField(blank=True, verbose_name="privacy notice in Hungarian"),
                ),
                (
                    "privacy_notice_en",
                    models.TextField(blank=True, verbose_name="privacy notice in English"),
                ),
                (
                    "retention_seasons",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        verbose_name="seasons to keep a pupil after their last one",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_league")
                ],
            },
        ),
        migrations.CreateModel(
            name="Player",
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
                (
                    "admission",
                    models.CharField(
                        choices=[
                            ("pending", "awaiting approval"),
                            ("approved", "approved"),
                            ("refused", "refused"),
                            ("withdrawn", "withdrawn"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("refusal_reason", models.CharField(blank=True, max_length=500)),
                ("registered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("decided_at", models.DateTimeField(null=True)),
                ("class_label", models.CharField(max_length=20, verbose_name="class")),
                ("grade", models.PositiveSmallIntegerField(verbose_name="grade")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("individual", "individual"),
                            ("member", "team member"),
                            ("reserve", "reserve"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="league.club",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HistoricalBooklet",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                ("serial", models.PositiveIntegerField(db_index=True, editable=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("issued", "issued"),
                            ("received", "received"),
                            ("entered", "entered"),
                            ("lost", "lost"),
                        ],
                        default="issued",
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("received_at", models.DateTimeField(null=True)),
                ("entered_at", models.DateTimeField(null=True)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical booklet",
                "verbose_name_plural": "historical booklets",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Booklet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("serial", models.PositiveIntegerField(editable=False, unique=True)),
                (
                    "token",
                    models.CharField(
                        default=vuk_league.league.models.fields.new_token,
                        editable=False,
                        max_length=20,
                        unique=True,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("issued", "issued"),
                            ("received", "received"),
                            ("entered", "entered"),
                            ("lost", "lost"),
                        ],
                        default="issued",
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("issued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("printed_at", models.DateTimeField(null=True)),
                ("received_at", models.DateTimeField(null=True)),
                ("entered_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="booklets",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "ordering": ["serial"],
            },
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("changes", models.JSONField()),
                ("finished", models.BooleanField()),
                ("version", models.PositiveIntegerField()),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="league.batch",
                    ),
                ),
                (
                    "booklet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposal",
                        to="league.booklet",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pupil",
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
                ("folded", models.CharField(editable=False, max_length=400)),
                ("sort_key", models.CharField(editable=False, max_length=1000)),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                ("code", models.PositiveIntegerField(editable=False, unique=True)),
                ("alias", models.CharField(editable=False, max_length=40, unique=True)),
                ("alias_folded", models.CharField(editable=False, max_length=40)),
                (
                    "token",
                    models.CharField(
                        default=vuk_league.league.models.fields.new_token,
                        editable=False,
                        max_length=20,
                        unique=True,
                    ),
                ),
                ("consented_at", models.DateTimeField(editable=False, null=True)),
                ("erased_at", models.DateTimeField(editable=False, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pupils",
                        to="league.club",
                    ),
                ),
                (
                    "consent_recorded_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="duplicates",
                        to="league.pupil",
                    ),
                ),
            ],
            options={
                "ordering": ["sort_key", "code"],
            },
        ),
        migrations.AddField(
            model_name="player",
            name="pupil",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="players",
                to="league.pupil",
            ),
        ),
        migrations.CreateModel(
            name="HistoricalRow",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("played_on", models.DateField()),
                ("land", models.PositiveSmallIntegerField()),
                ("conceded", models.BooleanField(default=False)),
                ("against", models.JSONField()),
                (
                    "source",
                    models.CharField(
                        choices=[("typed", "typed"), ("imported", "imported")], max_length=10
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "booklet",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="league.booklet",
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pupil",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="league.pupil",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical row",
                "verbose_name_plural": "historical rows",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.AddField(
            model_name="gamelog",
            name="pupil",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="logs", to="league.pupil"
            ),
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key_digest", models.CharField(max_length=64)),
                ("request_digest", models.CharField(max_length=64)),
                ("written", models.JSONField()),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Repeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.booklet",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.booklet",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                (
                    "row",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="verdict",
                        serialize=False,
                        to="league.row",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("confirmed", "confirmed"),
                            ("unwitnessed", "unwitnessed"),
                            ("doubted", "doubted"),
                            ("held", "held"),
                            ("void", "void"),
                            ("waiting", "waiting"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("ruled", "An organiser has ruled on it."),
                            ("contradicted", "An opponent's booklet gives another outcome."),
                            ("missing", "The opponents' booklets are in, and lack this game."),
                            ("no_witness", "No opponent's booklet has this game yet."),
                            ("unknown_code", "An opponent's code belongs to nobody."),
                            (
                                "opponent_not_registered",
                                "An opponent is not registered for this season.",
                            ),
                            ("same_player_twice", "Two of its codes belong to the same pupil."),
                            (
                                "not_registered",
                                "The player is not registered for the season of this date.",
                            ),
                            ("season_closed", "It was typed in after the season had closed."),
                        ],
                        max_length=24,
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[("win", "win"), ("draw", "shared top"), ("loss", "loss")],
                        max_length=4,
                    ),
                ),
                ("land", models.PositiveSmallIntegerField(default=0)),
                ("points", models.DecimalField(decimal_places=2, default=0, max_digits=14)),
                ("opponents", models.JSONField(default=list)),
                ("game", models.BigIntegerField(db_index=True, null=True)),
                ("odd_sum", models.BooleanField(default=False)),
                ("over_limit", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="row",
            name="booklet",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rows",
                to="league.booklet",
            ),
        ),
        migrations.AddField(
            model_name="row",
            name="pupil",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rows",
                to="league.pupil",
            ),
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.PositiveIntegerField(db_index=True)),
                (
                    "row",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="league.row",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="gamelog",
            name="chosen_row",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="league.row",
            ),
        ),
        migrations.AddField(
            model_name="gamelog",
            name="row",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="logs",
                to="league.row",
            ),
        ),
        migrations.CreateModel(
            name="Ruling",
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
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("version", "this version stands"),
                            ("separate", "separate games"),
                            ("void", "void"),
                        ],
                        max_length=10,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "made_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "undone_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("row_version", models.PositiveIntegerField()),
                ("stands", models.BooleanField(default=False)),
                (
                    "row",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pins",
                        to="league.row",
                    ),
                ),
                (
                    "ruling",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pins",
                        to="league.ruling",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="School",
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
                ("folded", models.CharField(editable=False, max_length=400)),
                ("sort_key", models.CharField(editable=False, max_length=1000)),
                ("name", models.CharField(max_length=300, verbose_name="school's name")),
                ("settlement", models.CharField(max_length=100, verbose_name="settlement")),
                (
                    "county",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("bacs-kiskun", "Bács-Kiskun"),
                            ("baranya", "Baranya"),
                            ("bekes", "Békés"),
                            ("borsod-abauj-zemplen", "Borsod-Abaúj-Zemplén"),
                            ("budapest", "Budapest"),
                            ("csongrad-csanad", "Csongrád-Csanád"),
                            ("fejer", "Fejér"),
                            ("gyor-moson-sopron", "Győr-Moson-Sopron"),
                            ("hajdu-bihar", "Hajdú-Bihar"),
                            ("heves", "Heves"),
                            ("jasz-nagykun-szolnok", "Jász-Nagykun-Szolnok"),
                            ("komarom-esztergom", "Komárom-Esztergom"),
                            ("nograd", "Nógrád"),
                            ("pest", "Pest"),
                            ("somogy", "Somogy"),
                            ("szabolcs-szatmar-bereg", "Szabolcs-Szatmár-Bereg"),
                            ("tolna", "Tolna"),
                            ("vas", "Vas"),
                            ("veszprem", "Veszprém"),
                            ("zala", "Zala"),
                            ("kulfold", "Külföld"),
                        ],
                        max_length=30,
                        verbose_name="county",
                    ),
                ),
                ("om_code", models.CharField(blank=True, max_length=6, verbose_name="OM code")),
                ("key", models.CharField(editable=False, max_length=400)),
                ("settlement_key", models.CharField(editable=False, max_length=120)),
            ],
            options={
                "ordering": ["sort_key", "settlement_key"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("settlement_key"),
                        models.F("key"),
                        name="one_school_of_a_name_in_a_town",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=400)),
                ("settlement_key", models.CharField(max_length=120)),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to="league.school",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="club",
            name="school",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="clubs",
                to="league.school",
            ),
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(editable=False, max_length=7, unique=True)),
                ("starts_on", models.DateField(verbose_name="first day")),
                ("ends_on", models.DateField(verbose_name="last day")),
                ("registration_opens_on", models.DateField(verbose_name="registration opens")),
                (
                    "registration_closes_on",
                    models.DateField(verbose_name="last day of registration"),
                ),
                ("closed_at", models.DateTimeField(editable=False, null=True)),
                (
                    "win_points",
                    models.DecimalField(
                        decimal_places=2,
                        default=3,
                        max_digits=14,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("1000")),
                        ],
                        verbose_name="points for a win",
                    ),
                ),
                (
                    "draw_points",
                    models.DecimalField(
                        decimal_places=2,
                        default=2,
                        max_digits=14,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("1000")),
                        ],
                        verbose_name="points for a shared top",
                    ),
                ),
                (
                    "loss_points",
                    models.DecimalField(
                        decimal_places=2,
                        default=1,
                        max_digits=14,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("1000")),
                        ],
                        verbose_name="points for any other game",
                    ),
                ),
                (
                    "points_per_km2",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=14,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("1000")),
                        ],
                        verbose_name="points per km²",
                    ),
                ),
                (
                    "opponent_limit",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="games that count against one opponent",
                    ),
                ),
                (
                    "needs_witness",
                    models.BooleanField(
                        default=False, verbose_name="treat a game with no witness as doubted"
                    ),
                ),
                ("rulings", models.JSONField(blank=True, default=dict)),
            ],
            options={
                "ordering": ["-starts_on"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("starts_on__lt", models.F("ends_on"))),
                        name="season_starts_before_it_ends",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ReturnDeadline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_on", models.DateField(verbose_name="return deadline")),
                ("reminded_at", models.DateTimeField(editable=False, null=True)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deadlines",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ["due_on"],
            },
        ),
        migrations.AddField(
            model_name="player",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="%(class)ss",
                to="league.season",
            ),
        ),
        migrations.CreateModel(
            name="HistoricalAward",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        auto_created=True, blank=True, db_index=True, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(db_index=False, max_length=40)),
                (
                    "kind",
                    models.CharField(
                        choices=[("level", "level card"), ("master", "master card")], max_length=6
                    ),
                ),
                ("card", models.CharField(max_length=80)),
                ("earned_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("packed_at", models.DateTimeField(null=True)),
                ("posted_at", models.DateTimeField(null=True)),
                (
                    "tracking",
                    models.CharField(blank=True, max_length=60, verbose_name="tracking number"),
                ),
                ("noted_at", models.DateTimeField(null=True)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pupil",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="league.pupil",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical award",
                "verbose_name_plural": "historical awards",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.AddField(
            model_name="batch",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="batches",
                to="league.season",
            ),
        ),
        migrations.CreateModel(
            name="AwardRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(editable=False, max_length=40)),
                (
                    "basis",
                    models.CharField(
                        choices=[
                            ("career_points", "career points"),
                            ("season_games", "counted games in the season"),
                            ("individual_place", "final place among individuals"),
                            ("team_place", "final place of the team"),
                        ],
                        max_length=20,
                        verbose_name="earned by",
                    ),
                ),
                (
                    "threshold",
                    models.PositiveIntegerField(
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="threshold",
                    ),
                ),
                ("card", models.CharField(max_length=80, verbose_name="card")),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="award_rules",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ["basis", "threshold", "key"],
            },
        ),
        migrations.CreateModel(
            name="Award",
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
                ("key", models.SlugField(db_index=False, max_length=40)),
                (
                    "kind",
                    models.CharField(
                        choices=[("level", "level card"), ("master", "master card")], max_length=6
                    ),
                ),
                ("card", models.CharField(max_length=80)),
                ("entitled", models.BooleanField(default=True)),
                ("earned_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("packed_at", models.DateTimeField(null=True)),
                ("posted_at", models.DateTimeField(null=True)),
                (
                    "tracking",
                    models.CharField(blank=True, max_length=60, verbose_name="tracking number"),
                ),
                ("noted_at", models.DateTimeField(null=True)),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="awards",
                        to="league.pupil",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="awards",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ["kind", "key"],
            },
        ),
        migrations.CreateModel(
            name="Settlement",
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
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("ruled", "ruling made"),
                            ("dropped", "ruling dropped"),
                            ("mended", "code mended"),
                            ("passed", "left as it is"),
                        ],
                        max_length=10,
                    ),
                ),
                ("old_code", models.PositiveIntegerField(null=True)),
                ("new_code", models.PositiveIntegerField(null=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "log",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.gamelog",
                    ),
                ),
                (
                    "made_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "repeat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="settlements",
                        to="league.repeat",
                    ),
                ),
                ("replaced", models.ManyToManyField(related_name="+", to="league.ruling")),
                (
                    "row",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="settlements",
                        to="league.row",
                    ),
                ),
                (
                    "ruling",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.ruling",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="settlements",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "division",
                    vuk_league.league.models.derived.OrdinalText(
                        blank=True,
                        choices=[("teams", "Teams"), ("individuals", "Individuals")],
                        max_length=12,
                    ),
                ),
                ("grade", models.PositiveSmallIntegerField()),
                ("points", models.DecimalField(decimal_places=2, max_digits=14)),
                ("wins", models.PositiveIntegerField()),
                ("land_gained", models.IntegerField()),
                ("opponents", models.PositiveIntegerField()),
                ("games", models.PositiveIntegerField()),
                ("confirmed_points", models.DecimalField(decimal_places=2, max_digits=14)),
                ("merit", vuk_league.league.models.derived.OrdinalText(max_length=40)),
                ("final_place", models.PositiveIntegerField(null=True)),
                (
                    "player",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standing",
                        to="league.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="league.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PublicLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "division",
                    vuk_league.league.models.derived.OrdinalText(
                        choices=[
                            ("teams", "Teams"),
                            ("individuals", "Individuals"),
                            ("schools", "Schools"),
                        ],
                        max_length=12,
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=300)),
                ("words", vuk_league.league.models.derived.OrdinalText(max_length=500)),
                ("county", vuk_league.league.models.derived.OrdinalText(blank=True, max_length=30)),
                ("grade", models.PositiveSmallIntegerField(null=True)),
                ("points", models.DecimalField(decimal_places=2, max_digits=14)),
                ("wins", models.PositiveIntegerField()),
                ("land_gained", models.IntegerField()),
                ("opponents", models.PositiveIntegerField()),
                ("games", models.PositiveIntegerField()),
                ("merit", vuk_league.league.models.derived.OrdinalText(max_length=40)),
                (
                    "named",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.pupil",
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="league.school",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="league.season",
                    ),
                ),
                (
                    "standing",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="line",
                        to="league.standing",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Team",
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
                ("folded", models.CharField(editable=False, max_length=400)),
                ("sort_key", models.CharField(editable=False, max_length=1000)),
                (
                    "admission",
                    models.CharField(
                        choices=[
                            ("pending", "awaiting approval"),
                            ("approved", "approved"),
                            ("refused", "refused"),
                            ("withdrawn", "withdrawn"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("refusal_reason", models.CharField(blank=True, max_length=500)),
                ("registered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("decided_at", models.DateTimeField(null=True)),
                ("name", models.CharField(max_length=60, verbose_name="team's name")),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="league.club",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="%(class)ss",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ["sort_key", "id"],
            },
        ),
        migrations.AddField(
            model_name="standing",
            name="team",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="standing",
                to="league.team",
            ),
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_on", models.DateField(null=True)),
                ("left_on", models.DateField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="league.player",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="league.team",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Transfer",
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
                (
                    "token",
                    models.CharField(
                        default=vuk_league.league.models.fields.new_token,
                        editable=False,
                        max_length=20,
                        unique=True,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "expires_at",
                    models.DateTimeField(default=vuk_league.league.models.invitations.new_expiry),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "made_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="transfers",
                        to="league.pupil",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="JobFile",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="file",
                        serialize=False,
                        to="league.job",
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("content", models.BinaryField()),
                ("pupils", models.ManyToManyField(related_name="files", to="league.pupil")),
            ],
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state", "due_at"], name="league_job_state_000789_idx"),
        ),
        migrations.AddConstraint(
            model_name="pupil",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("erased_at", None),
                    models.Q(("consented_at", None), ("name", "")),
                    _connector="OR",
                ),
                name="erased_pupil_has_no_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(
                models.F("user"), models.F("key_digest"), name="one_receipt_a_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="repeat",
            constraint=models.UniqueConstraint(
                models.F("first"), models.F("second"), name="one_repeat_a_pair"
            ),
        ),
        migrations.AddField(
            model_name="verdict",
            name="pupil",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="verdicts",
                to="league.pupil",
            ),
        ),
        migrations.AddField(
            model_name="verdict",
            name="season",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="verdicts",
                to="league.season",
            ),
        ),
        migrations.AddIndex(
            model_name="row",
            index=models.Index(fields=["pupil", "played_on"], name="league_row_pupil_i_e66e2e_idx"),
        ),
        migrations.AddConstraint(
            model_name="row",
            constraint=models.UniqueConstraint(
                fields=("booklet", "number"), name="one_row_of_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="row",
            constraint=models.UniqueConstraint(
                condition=models.Q(("booklet", None)),
                fields=("pupil", "played_on", "number"),
                name="one_loose_row_of_a_number",
            ),
        ),
        migrations.AddIndex(
            model_name="gamelog",
            index=models.Index(
                fields=["status", "played_on"], name="league_game_status_c4ee4a_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind", "void"), ("reason", ""), _negated=True),
                name="void_ruling_has_a_reason",
            ),
        ),
        migrations.AddConstraint(
            model_name="pin",
            constraint=models.UniqueConstraint(
                models.F("ruling"), models.F("row"), name="one_pin_a_ruling_and_row"
            ),
        ),
        migrations.AddConstraint(
            model_name="pin",
            constraint=models.UniqueConstraint(
                models.F("ruling"), condition=models.Q(("stands", True)), name="one_version_stands"
            ),
        ),
        migrations.AddConstraint(
            model_name="formername",
            constraint=models.UniqueConstraint(
                models.F("settlement_key"), models.F("key"), name="one_bearer_of_a_former_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="returndeadline",
            constraint=models.UniqueConstraint(
                models.F("season"), models.F("due_on"), name="one_deadline_a_day"
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                fields=["season", "admission"], name="league_play_season__277c5f_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                models.F("pupil"), models.F("season"), name="one_player_a_pupil_and_season"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("grade__gt", 6), ("role", "individual")),
                    models.Q(models.Q(("role", "individual"), _negated=True), ("grade__lte", 6)),
                    _connector="OR",
                ),
                name="role_fits_grade",
            ),
        ),
        migrations.AddConstraint(
            model_name="batch",
            constraint=models.UniqueConstraint(
                models.F("club"),
                models.F("season"),
                condition=models.Q(("state", "accepted"), _negated=True),
                name="one_batch_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="awardrule",
            constraint=models.UniqueConstraint(
                models.F("season"), models.F("key"), name="one_rule_of_a_key"
            ),
        ),
        migrations.AddIndex(
            model_name="award",
            index=models.Index(
                fields=["posted_at", "entitled", "packed_at"], name="league_awar_posted__ddac8a_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.UniqueConstraint(
                models.F("pupil"),
                models.F("season"),
                models.F("key"),
                name="one_award_a_rule_and_season",
            ),
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.UniqueConstraint(
                models.F("pupil"),
                models.F("key"),
                condition=models.Q(("kind", "level")),
                name="one_level_card_in_a_life",
            ),
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("posted_at", None), ("packed_at__isnull", False), _connector="OR"
                ),
                name="packed_before_posted",
            ),
        ),
        migrations.AddIndex(
            model_name="publicline",
            index=models.Index(fields=["season", "division", "-merit"], name="public_ranks"),
        ),
        migrations.AddIndex(
            model_name="publicline",
            index=models.Index(
                fields=["season", "division", "-merit", "words", "id"],
                name="league_publ_season__23b4a3_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="publicline",
            index=models.Index(
                fields=["season", "division", "county", "-merit", "words", "id"],
                name="league_publ_season__12d204_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="publicline",
            index=models.Index(
                fields=["season", "division", "grade", "-merit", "words", "id"],
                name="league_publ_season__b0a936_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="publicline",
            index=models.Index(
                fields=["season", "division", "key"], name="league_publ_season__0ab4f4_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(
                models.F("season"),
                models.F("club"),
                models.F("folded"),
                condition=models.Q(("admission", "refused"), _negated=True),
                name="one_team_of_a_name_in_a_club",
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["season", "division", "-merit", "id"], name="league_stan_season__e0076a_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.CheckConstraint(
                condition=models.Q(("player", None), ("team", None), _connector="XOR"),
                name="standing_of_player_or_team",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                models.F("player"), condition=models.Q(("left_on", None)), name="one_team_at_a_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.CheckConstraint(
                condition=models.Q(("joined_on__lte", models.F("left_on"))),
                name="joins_before_leaving",
            ),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(fields=["pupil", "season"], name="league_verd_pupil_i_8af015_idx"),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(fields=["season", "status"], name="league_verd_season__1813f4_idx"),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(
                condition=models.Q(("odd_sum", True)), fields=["season"], name="odd_sums"
            ),
        ),
    ]
