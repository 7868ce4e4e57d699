PYTHON ?= python3
PORT ?= 8000
LISTEN ?= 127.0.0.1
BIN := .venv/bin

.PHONY: run demo install test test-both bench wheel nostr-tools lint

run: install
	$(BIN)/python manage.py serve --port $(PORT) --host $(LISTEN)

demo: install
	$(BIN)/python manage.py demo --port $(PORT)

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

test-both: .venv/installed-dev
	$(BIN)/python -m tests.postgresql sh -c \
		'$(MAKE) test && TEST_DATABASE_URL=$$TEST_POSTGRESQL_URL $(MAKE) test'

bench: install
	$(BIN)/python -m benchmarks.pages $(ARGS)

wheel: install
	rm -rf dist
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .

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
