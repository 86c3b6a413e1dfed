PYTHON ?= python3
BIN := .venv/bin

.PHONY: book quick test pdf lab lint update record clean

book: .venv/reader
	$(BIN)/python -m booktools build

quick: .venv/developer
	$(BIN)/python -m pytest -n 2 -m "not browser"

test: .venv/developer book
	$(BIN)/python -m pytest -n 2

pdf: .venv/developer
	$(BIN)/python -m booktools pdf

lint: .venv/developer node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm run --silent lint

lab: .venv/reader
	$(BIN)/jupyter lab book/en/index.ipynb --notebook-dir .

update: .venv/reader
	@if [ -d node_modules/esbuild ]; then npm run --silent bundle; fi
	$(BIN)/python -m booktools update

record: .venv/reader
	$(BIN)/python -m booktools record $(NOTEBOOKS)

clean:
	rm -rf _build

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "linbook needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

.venv/reader: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/developer: requirements-dev.txt .venv/reader
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
