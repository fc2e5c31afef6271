PYTHON ?= python3
BIN := .venv/bin
HOST ?= 127.0.0.1
PORT ?= 8000

.PHONY: setup run demo test lint messages requirements

# Compiles the translations too: on a server, the site's user may not write to the checkout.
setup: .venv/.ready
	@$(BIN)/python -c 'from vuk_league import catalogues; catalogues.compile_stale()'

.venv/.ready: requirements.txt requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("This needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { echo "Python lacks venv. Install it with: sudo apt-get install python3-venv"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt -r requirements-dev.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --editable .
	@touch $@

run: setup
	@exec $(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

demo: setup
	@exec $(BIN)/python manage.py serve --demo --host $(HOST) --port $(PORT)

test: setup
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(if $(ALL),-m "") $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

# Brings the Hungarian catalogue up to date with the source. Needs GNU gettext.
messages: setup
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemessages --locale hu \
		--no-location --no-obsolete --no-wrap --ignore tests --ignore benchmarks --ignore data

# Pins the dependencies of pyproject.toml again. Needs uv.
requirements:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --extra dev \
		--constraint requirements.txt | grep -vxFf requirements.txt > requirements-dev.txt
