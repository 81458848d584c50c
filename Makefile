PYTHON ?= python3
BIN := .venv/bin
INSTALLER ?= $(BIN)/pip install

.PHONY: run test test-large test-install chaos install conformance fuzz lint bench constraints

run: install
	exec $(BIN)/racecraft up $(ARGS)

test: install
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(ARGS)

# The platform's tests again, on PostgreSQL and Redis, and those that need several machines.
test-large: install
	RACECRAFT_TEST_SIZE=large $(BIN)/pytest -m 'large or both_sizes' \
		--numprocesses 2 --dist loadfile --no-loadscope-reorder $(ARGS)

# Installs from a wheel and from git with each of these, which any user must be able to run.
PYTHONS ?= python3.11 python3.13
test-install: .venv/installed
	RACECRAFT_TEST_PYTHONS="$(PYTHONS)" $(BIN)/pytest -m large tests/install/test_installed.py $(ARGS)

chaos: install
	$(BIN)/python -m tests.chaos $(ARGS)

install: .venv/installed .venv/compiled

conformance: install
	$(BIN)/pytest -m conformance $(ARGS)

# FACTOR times the examples of `make test`, and other ones each time. The kernels are compiled again,
# with checks on every index. A thread keeps the time, since no signal interrupts a kernel.
FACTOR ?= 50
FUZZED := tests/fuzz tests/access/test_schema.py
fuzz: .venv/installed
	RACECRAFT_FUZZ=$(FACTOR) NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=$(CURDIR)/.fuzz_cache \
		$(BIN)/pytest --timeout 3600 --timeout-method thread $(FUZZED) $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	$(BIN)/python -m benchmarks $(ARGS)

# Pins what is installed. Run it on the oldest Python that we support.
constraints:
	$(BIN)/pip freeze --exclude-editable > constraints.txt

.venv/installed: pyproject.toml requirements.txt constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("Racecraft needs Python 3.11 or later. Name one: make run PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	@echo "Step 1 of 2: installing the libraries into .venv ..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALLER) --constraint constraints.txt --editable '.[dev,gym,onnx]'
	@touch $@

.venv/compiled: .venv/installed $(wildcard simulation/*.py simulation/*/*.py simulation/*/*/*.py)
	@echo "Step 2 of 2: compiling the simulators, which later starts skip ..."
	@$(BIN)/python -m simulation.warmup
	@$(BIN)/python -m compileall -q platform competitions simulation
	@echo "Installed. To use the racecraft command in a terminal: source .venv/bin/activate"
	@touch $@
