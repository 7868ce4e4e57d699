PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run demo install test nostr-tools lint

run: install
	$(BIN)/python manage.py serve --port $(PORT)

demo: install
	$(BIN)/python manage.py demo --port $(PORT)

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

# An independent Nostr implementation, for one test.
nostr-tools:
	npm install --silent --no-save --no-package-lock --prefix .venv nostr-tools@2

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

.venv/installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	touch $@

.venv/installed-dev: .venv/installed pyproject.toml
	$(BIN)/pip install --quiet 'pip>=25.1'
	$(BIN)/pip install --quiet --constraint requirements.txt --group dev
	touch $@
