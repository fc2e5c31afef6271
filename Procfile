release: python manage.py migrate --no-input && python manage.py setup_link
web: gunicorn --config python:vuk_league.gunicorn
worker: python manage.py work
