PYTHON ?= python3
BIN := .venv/bin
HOST ?= 127.0.0.1
PORT ?= 8000
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: install setup run demo dev test lint format messages requirements

# The site alone. Compiles the translations too: on a server, its user may not write to the checkout.
install: .venv/.site
	@$(BIN)/python -m vuk_league.ops.system_libraries
	@$(BIN)/python -c 'from vuk_league import catalogues; catalogues.compile_stale()'

# The site and the development tools.
setup: install .venv/.tools

.venv/.site: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "This needs Python 3.11 or later. Install python3, or name one with PYTHON=python3.11"; exit 1; }
	@$(PYTHON) -m vuk_league.ops.system_libraries
	$(PYTHON) -m venv .venv
	$(PIP) -r requirements.txt --constraint requirements-dev.txt hatchling editables
	$(PIP) --no-deps --no-build-isolation --editable .
	@touch $@

.venv/.tools: .venv/.site requirements-dev.txt
	$(PIP) -r requirements.txt -r requirements-dev.txt
	@touch $@

run: install
	@exec $(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

demo: install
	@exec $(BIN)/python manage.py serve --demo --host $(HOST) --port $(PORT)

dev: install
	@exec $(BIN)/python manage.py serve --dev --host $(HOST) --port $(PORT)

test: setup
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(if $(ALL),-m "") $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

format: setup
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .
	$(BIN)/djangofmt templates

# Brings the Hungarian catalogue up to date with the source. Needs GNU gettext.
messages: setup
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemessages --locale hu \
		--no-location --no-obsolete --no-wrap --ignore tests --ignore benchmarks --ignore data

# Pins the dependencies of pyproject.toml again. Needs uv.
requirements:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --extra dev \
		--constraint requirements.txt | grep -vxFf requirements.txt > requirements-dev.txt
