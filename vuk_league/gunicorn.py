"""gunicorn's settings, for `serve` and the Procfile alike. It reads `PORT` by itself.

There is no access log: addresses hold tokens and searches for names.
"""

import os

wsgi_app = "vuk_league.wsgi:application"
workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
worker_class = "vuk_league.web_process.WaitressWorker"
threads = 12  # more than may wait for the write lock, so that readers always find one
# Longer than a proxy keeps an idle connection, or it could send a form down one that is closing.
keepalive = 150
preload_app = True
graceful_timeout = 5
loglevel = "warning"
control_socket_disable = True
