# Needs only Python 3.11 to 3.14, on Linux or macOS. Pass options through ARGS: make run ARGS="--bind 127.0.0.1:9000"
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: run install test upgrade-check lint bench pins

run: install
	@exec $(BIN)/volo serve $(ARGS)

# Gives .venv/bin/volo, for every other command.
install: .venv/has-site

test: .venv/has-tools
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

upgrade-check: .venv/has-tools
	$(BIN)/pytest --numprocesses 2 tests/volo/server/upgrade_check.py $(ARGS)

lint: .venv/has-tools
	$(BIN)/pip check
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/volo makemigrations --check --dry-run --settings tests.settings

bench: .venv/has-tools
	$(BIN)/python -m benchmarks $(ARGS)

# Run after changing the dependencies in pyproject.toml. Needs uv; ARGS=--upgrade moves every pin forward.
pins:
	$(PIN) $(ARGS) pyproject.toml --all-extras --output-file requirements.txt
	$(PIN) $(ARGS) pyproject.toml --all-extras --group dev --constraint requirements.txt --output-file requirements-dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit("VOLO needs Python 3.11 to 3.14: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/has-site: requirements.txt pyproject.toml | $(BIN)/pip
	$(INSTALL) --requirement requirements.txt
	$(INSTALL) --no-deps --editable .
	@touch $@

.venv/has-tools: requirements-dev.txt .venv/has-site
	$(INSTALL) --requirement $<
	@touch $@
