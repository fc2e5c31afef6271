import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import vuk_league.league.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0026_sanctions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Post",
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
                ("title", models.CharField(max_length=150)),
                ("text", models.TextField()),
                ("published_at", models.DateTimeField(null=True)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Letter",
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
                ("subject", models.CharField(blank=True, max_length=150)),
                ("text", models.TextField(blank=True)),
                ("is_reminder", models.BooleanField(default=False)),
                (
                    "group",
                    models.CharField(
                        choices=[
                            ("all", "All clubs"),
                            ("entered", "Clubs that have registered for the season"),
                            ("late", "Clubs with late booklets"),
                            ("out", "Clubs with booklets still out, late or not"),
                            ("no_games", "Clubs with no games yet"),
                            ("not_back", "Last season's clubs that have not come back"),
                        ],
                        max_length=10,
                    ),
                ),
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
                    ),
                ),
                ("clubs_only", models.BooleanField(default=False)),
                ("namesakes", models.CharField(blank=True, editable=False, max_length=16)),
                ("tried_as", models.CharField(blank=True, editable=False, max_length=16)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("sent_at", models.DateTimeField(null=True)),
                ("is_mailed", models.BooleanField(default=False)),
                ("withdrawn_at", models.DateTimeField(null=True)),
                ("clubs", models.ManyToManyField(related_name="letters", to="league.club")),
                (
                    "season",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="letters",
                        to="league.season",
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
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Mailbox",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("email", models.EmailField(max_length=254, unique=True)),
                (
                    "token",
                    models.CharField(
                        default=vuk_league.league.models.fields.new_token,
                        editable=False,
                        max_length=20,
                        unique=True,
                    ),
                ),
                ("opted_out_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mailboxes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Naming",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="namings",
                        to="league.pupil",
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="namings",
                        to="league.post",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "language",
                    models.CharField(choices=[("hu", "Magyar"), ("en", "English")], max_length=2),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting"),
                            ("sending", "being sent"),
                            ("taken", "taken by the mail server"),
                            ("failed", "failed"),
                            ("opted_out", "opted out"),
                            ("dropped", "called off"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("tried_at", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
                ("clubs", models.ManyToManyField(related_name="+", to="league.club")),
                (
                    "letter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="league.letter",
                    ),
                ),
                (
                    "mailbox",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="league.mailbox",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("letter"), models.F("mailbox"), name="one_mail_an_address"
                    )
                ],
            },
        ),
    ]
