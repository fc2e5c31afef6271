"""gunicorn's settings, for `serve` and the Procfile alike. It reads `PORT` by itself.

There is no access log: addresses hold tokens and searches for names.
"""

import os

wsgi_app = "vuk_league.wsgi:application"
workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
worker_class = "gthread"
threads = 4
preload_app = True
graceful_timeout = 5
loglevel = "warning"
control_socket_disable = True
