"""Settings. `docs/hosting.md` lists the environment variables that change them."""

import sys
from pathlib import Path
from typing import Any

import environ
from django.conf import global_settings

from vuk_league import catalogues, data_folder, scan_storage, service_urls
from vuk_league.api import settings as api

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# An editable install freezes a copy of templates and static files, so a checkout's own win.
CHECKOUT = PACKAGE_DIR.parent if (PACKAGE_DIR.parent / "hatch_build.py").exists() else None
ASSET_DIR = CHECKOUT or PACKAGE_DIR
if CHECKOUT:
    catalogues.compile_stale()

DATA_DIR = data_folder.prepare(
    Path(env.str("VUK_DATA_DIR", default="") or data_folder.default_location(CHECKOUT))
)
DEMO = env.bool("VUK_DEMO", default=False)
# Debug pages show the data behind an error, so only an invented league can have them.
DEBUG = DEMO and env.bool("VUK_DEV", default=False)
SECRET_KEY = env.str("SECRET_KEY", default="") or data_folder.secret_key(DATA_DIR)

# The public address, which printed QR codes hold. LOCAL_URL stands in while there is none.
LOCAL_URL = env.str("VUK_LOCAL_URL", default="http://127.0.0.1:8000")
_site = service_urls.site(env.str("SITE_URL", default="") or LOCAL_URL)
SITE_URL = _site.geturl() if env.str("SITE_URL", default="") else ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", _site.hostname]
ALLOWED_HOSTS += env.list("ALLOWED_HOSTS", default=[])
CSRF_TRUSTED_ORIGINS = [_site.geturl()]

INSTALLED_APPS = [
    "vuk_league.league",
    "vuk_league.web",
    "vuk_league.ops",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
    "simple_history",
]
# Its migrations would make a table for the token model that ours replaces.
MIGRATION_MODULES = {"knox": None}
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "vuk_league.web.proxies.past_the_proxies",
    "csp.middleware.CSPMiddleware",
    "vuk_league.web.outages.OutageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "vuk_league.urls"
WSGI_APPLICATION = "vuk_league.wsgi.application"
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "vuk_league.web.filters",
            ],
            "libraries": {
                "news": "vuk_league.web.news.tags",
                "paper": "vuk_league.printing.placing",
                "scans": "vuk_league.web.entry.scans.pages",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "vuk_league.web.frame.site",
            ],
        },
    }
]
if DEBUG:  # Django empties its cache of templates only under runserver
    TEMPLATES[0]["APP_DIRS"] = False
    TEMPLATES[0]["OPTIONS"]["loaders"] = [
        "django.template.loaders.filesystem.Loader",
        "django.template.loaders.app_directories.Loader",
    ]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

# A class list of 1,000 pupils posts up to seven fields a pupil.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_NUMBER_FILES = 200

STORAGES = {
    **global_settings.STORAGES,
    "scans": scan_storage.config(env.str("SCANS_S3_URL", default=""), DATA_DIR),
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSET_DIR / "static", ("help", ASSET_DIR / "docs" / "images")]
# Served from where they lie, so that no installation has a collectstatic step.
WHITENOISE_USE_FINDERS = True
# A platform's build runs that step all the same.
STATIC_ROOT = DATA_DIR / "static" if "collectstatic" in sys.argv else None

DATABASES: dict[str, dict[str, Any]] = {
    "default": service_urls.database(env.str("DATABASE_URL"))
    if env.str("DATABASE_URL", default="")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "league.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        # secure_delete overwrites an erased name instead of leaving it in a free page, and
        # temp_store keeps a preview's scratch copy off the disk.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; PRAGMA temp_store=MEMORY; "
            "PRAGMA cache_size=-8000"
        ),
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    # In the database, so that wrong passwords and used codes are known to every host, Redis or not.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "KEY_FUNCTION": "vuk_league.database_cache.opaque_key",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    # The public tables, in each web process.
    "pages": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

AUTH_USER_MODEL = "league.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_COOKIE_NAME = "demo-session" if DEMO else "session"
LOGIN_URL = "account_login"
ACCOUNT_ADAPTER = "vuk_league.web.accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "vuk_league.web.accounts.signup.SignupForm"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "optional" if env.str("EMAIL_URL", default="") else "none"
# A room full of teachers has one address. web/accounts/limits.py counts its tries instead of
# allauth, which turns away whoever has waited a second for its counter's lock.
ACCOUNT_RATE_LIMITS = {
    "signup": None,
    "login": None,
    "login_failed": "5/5m/key",
    "reset_password": "5/m/key",
    "reset_password_from_key": None,
}
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
MFA_TOTP_TOLERANCE = 1  # a code may roll over while it is being typed
MFA_ADAPTER = "vuk_league.web.accounts.adapter.TwoStepAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = not env.str("EMAIL_URL", default="")

REST_FRAMEWORK = api.REST_FRAMEWORK
REST_KNOX = api.REST_KNOX
KNOX_TOKEN_MODEL = api.KNOX_TOKEN_MODEL
DRF_STANDARDIZED_ERRORS = api.DRF_STANDARDIZED_ERRORS
SPECTACULAR_SETTINGS = api.SPECTACULAR_SETTINGS

LANGUAGE_CODE = "hu"
LANGUAGES = [("hu", "Magyar"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [catalogues.LOCALE_DIR]
FORMAT_MODULE_PATH = "vuk_league.formats"
TIME_ZONE = "Europe/Budapest"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
if _site.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
TRUSTED_PROXY_COUNT = env.int("TRUSTED_PROXY_COUNT", default=1) if _site.scheme == "https" else 0

MAIL_IS_SET_UP = bool(env.str("EMAIL_URL", default=""))
vars().update(service_urls.mail(env.str("EMAIL_URL", default="") or "consolemail://"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", default=f"VUK Liga <liga@{_site.hostname}>")

CELERY_BROKER_URL = service_urls.redis(env.str("REDIS_URL", default="") or "filesystem://localhost")
if not env.str("REDIS_URL", default=""):
    CELERY_BROKER_TRANSPORT = "vuk_league.file_queue:FileTransport"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = (
    {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0}
    if env.str("REDIS_URL", default="")
    else {
        "data_folder_in": str(DATA_DIR / "queue"),
        "data_folder_out": str(DATA_DIR / "queue"),
        "control_folder": str(DATA_DIR / "queue-control"),
        "polling_interval": 0.3,
    }
)
CELERY_IMPORTS = ["vuk_league.ops.tasks"]
# A worker that is given no queue takes both. `serve` and `work` start one for each.
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    queue: {"exchange": queue, "routing_key": queue} for queue in ("celery", "mail")
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TIMEZONE = TIME_ZONE
CELERY_WORKER_CONCURRENCY = env.int("WORKER_CONCURRENCY", default=2)
CELERY_WORKER_HIJACK_ROOT_LOGGER = CELERY_WORKER_REDIRECT_STDOUTS = False
# Keeps no file: whatever it starts is safe to start again, also from several workers.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "vuk_league.sweep", "schedule": 15, "options": {"expires": 15}},
    "chores": {"task": "vuk_league.start_chores", "schedule": 600, "options": {"expires": 600}},
}
JOB_HANDLERS = {
    "accept_batch": "vuk_league.league.entry.acceptance.run",
    "accept_scans": "vuk_league.league.entry.scans.checking.run_accepting",
    "arrears": "vuk_league.league.standings.arrears.run_leftovers",
    "backup": "vuk_league.ops.backups.daily",
    "change_settings": "vuk_league.web.seasons.editing.run",
    "checkpoint": "vuk_league.league.privacy.erasure.run_checkpoint",
    "drafts": "vuk_league.league.registration.drafts.run",
    "homes": "vuk_league.league.privacy.homes.run",
    "import_results": "vuk_league.league.entry.results_import.run",
    "letter": "vuk_league.league.news.deliveries.run",
    "mail": "vuk_league.league.mail.deliver",
    "print": "vuk_league.printing.jobs.run",
    "prizes": "vuk_league.league.events.prize_awards.run",
    "qualifying": "vuk_league.league.events.qualifying.run",
    "rebuild": "vuk_league.league.standings.derivation.run_rebuild",
    "recheck": "vuk_league.league.gamelogs.rechecking.run",
    "reminders": "vuk_league.league.news.reminders.run",
    "reopen_season": "vuk_league.league.seasons.closing.run_reopening",
    "retention": "vuk_league.league.privacy.retention.run",
    "scan": "vuk_league.league.entry.scans.reading.run",
    "scan_expiry": "vuk_league.league.entry.scans.expiry.run",
    "screening": "vuk_league.league.standings.screening.run",
    "trial_mail": "vuk_league.league.upkeep.trial_mail.run",
}
# Jobs that are started every ten minutes, and look for themselves whether anything is due.
CHORES = [
    "arrears",
    "backup",
    "drafts",
    "homes",
    "prizes",
    "qualifying",
    "recheck",
    "reminders",
    "retention",
    "scan_expiry",
    "screening",
]
BACKUP_DIR = env.str("BACKUP_DIR", default="")
BACKUPS_KEPT = max(env.int("BACKUPS_KEPT", default=14), 1)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "logging.Formatter" if DEBUG else "vuk_league.log_format.Discreet",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"news": {"()": "vuk_league.log_format.WithoutSubsetterAdvice"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["news"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},  # a 404 is no news
}
