import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vuk_league.settings")

app = Celery("vuk_league", set_as_current=True)
app.config_from_object("django.conf:settings", namespace="CELERY")
