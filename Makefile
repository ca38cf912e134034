# Each target sets up what it needs in .venv and node_modules.
PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

.PHONY: demo test test-in-ci lint docs wheel lowest bench fit

demo: .venv/.installed
	@# Exit code 1 means that it found infractions, as it should.
	@$(BIN)/referee audit examples/full-game.txt || test $$? -eq 1

test: .venv/.dev node_modules/.installed
	$(PYTEST)

test-in-ci: .venv/.dev node_modules/.installed
	sh .ci/check-tests $(PYTEST)

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict referee fitting
	$(BIN)/lint-imports --no-cache
	node_modules/.bin/biome ci --error-on-warnings

docs: .venv/.dev
	$(BIN)/sphinx-build -q -E -W --keep-going -b html docs docs/_build/html
	$(BIN)/sphinx-build -q -W -b doctest docs docs/_build/doctest -d docs/_build/html/.doctrees

wheel: .venv/.dev
	sh .ci/check-wheel $(BIN)/python

lowest:
	sh .ci/check-lowest $(PYTHON)

bench: .venv/.bench
	PYTHONPATH=tests $(BIN)/python tests/benchmarks/run.py $(ONLY)

node_modules/.installed: package-lock.json
	npm ci --silent --no-audit --no-fund
	touch $@

fit: .venv/.installed
	@# With one thread, the same seed gives the same numbers.
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m fitting $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --no-compile --editable '.[$*]'
	touch $@ .venv/.installed
