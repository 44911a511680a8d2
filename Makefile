# Each target makes the virtual environment if it has to. Only Python 3.11+ and make are needed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# CI sets this to `-c .ci/constraints.txt`.
PIP_FLAGS ?=
# Each worker solves Four Card Poker for itself, so more than a few would only use memory.
WORKERS ?= -n logical --maxprocesses 4 --dist worksteal
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check $(PIP_FLAGS)

.PHONY: run test test-browser test-slow lint bench site types

run: $(VENV)/.has-app
	$(BIN)/threecard $(ARGS)

test: $(VENV)/.has-test
	$(BIN)/python -m pytest $(WORKERS) -m "not slow and (smoke or not browser)" $(ARGS)

# Needs Chromium and nginx, and Node.js to build the site.
test-browser: $(VENV)/.has-test node_modules/.has-tools
	$(BIN)/python -m pytest $(WORKERS) -m "browser and not smoke" $(ARGS)

# Needs Node.js, to run the engine under Pyodide.
test-slow: $(VENV)/.has-test node_modules/.has-tools
	$(BIN)/python -m pytest $(WORKERS) -m "slow and not browser" $(ARGS)

# Needs Node.js.
site: $(VENV)/.has-test node_modules/.has-tools
	$(BIN)/python -m tools.site

# After a change to what a route returns.
types: $(VENV)/.has-app
	$(BIN)/python -m tools.reply_types

# Needs a C compiler for the baseline, and Chromium for the site.
bench: $(VENV)/.has-test node_modules/.has-tools
	$(BIN)/python -m benchmarks $(ARGS)

# Needs Node.js, for the pages' checks.
lint: $(VENV)/.has-lint node_modules/.has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	node_modules/.bin/biome ci --error-on-warnings .
	node_modules/.bin/tsc

$(VENV)/.has-pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "threecard needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.has-app: pyproject.toml $(VENV)/.has-pip
	$(INSTALL) -e .
	@touch $@

$(VENV)/.has-test $(VENV)/.has-lint: $(VENV)/.has-%: pyproject.toml $(VENV)/.has-pip
	$(INSTALL) -e '.[$*]'
	@touch $@

node_modules/.has-tools: package.json
	npm install --silent --no-audit --no-fund
	@touch $@
