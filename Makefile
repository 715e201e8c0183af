# Every target sets up what it needs in .venv. PYTHON picks the interpreter, 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

SOURCES := $(shell find morph -name '*.py' -o -name '*.pxd')
DICTIONARY_INPUTS := $(filter-out morph/cli/% morph/streams/%,$(SOURCES)) \
	$(filter-out %.morph %.morph.gz %.md,$(wildcard dicts/*))
BUILD_REQUIREMENTS := import tomllib; \
	print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"], sep="\n")
FLOORS := import tomllib; project = tomllib.load(open("pyproject.toml", "rb")); \
	needs = project["project"]["dependencies"] + project["dependency-groups"]["frames"]; \
	print(*[need.replace(">=", "==") for need in needs], sep="\n")

# Python itself is not built with AddressSanitizer, so its runtime has to be loaded first.
ifeq ($(MORPH_SANITIZE),1)
RUN := LD_PRELOAD=$(shell $(CC) -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 \
	PYTHONMALLOC=malloc
endif

.PHONY: build modules demo test test-scale test-floors test-platforms lint docs bench clean
.NOTPARALLEL:

build: modules dicts/ru.morph

demo: build
	echo 'Ежики шли по лесу и несли детям спелые яблоки.' | $(RUN) $(BIN)/morph scan

test: build .venv/group-test .venv/group-recipes
	$(RUN) $(BIN)/python -m pytest $(ARGS)

test-scale: build .venv/group-scale
	$(RUN) $(BIN)/python -m pytest tests/scale -m scale $(ARGS)

# The oldest version of each library that pyproject.toml allows, in an environment of its own.
test-floors: build
	$(PYTHON) -m venv --clear .venv/floors
	$(BIN)/python -c '$(FLOORS)' > .venv/floors.txt
	$(BIN)/python -m pip --python .venv/floors/bin/python install --quiet \
		--disable-pip-version-check --requirement .venv/floors.txt --group test
	.venv/floors/bin/python -m pytest $(ARGS) $(shell grep -rlE --include='test_*.py' \
		'pyarrow|polars|pandas|openpyxl|tests.command' tests)

# Under Wine and QEMU, with the C that `build` has translated.
test-platforms: build .venv/group-platforms
	$(BIN)/python -m tools.platforms $(ARGS)

lint: .venv/installed .venv/group-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/group-docs
	PATH="$(CURDIR)/$(BIN):$$PATH" NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build --strict

ifeq ($(CORPUS),)
bench:
	$(error name a folder of Russian .txt files: make bench CORPUS=FOLDER)
else
bench: build .venv/group-bench
	$(BIN)/python -m tools.bench "$(CORPUS)" $(ARGS)
endif

clean:
	rm -rf .venv build dist *.egg-info dicts/*.morph dicts/*.morph.gz .*_cache .hypothesis
	find morph tests tools \( -name '*.so' -o -name __pycache__ \) -prune -exec rm -rf {} +

# Always run: setup.py knows what is out of date.
modules: .venv/installed
	@$(BIN)/python setup.py --quiet build_ext --inplace

dicts/ru.morph: $(DICTIONARY_INPUTS) | modules
	$(RUN) $(BIN)/python -m morph.compiler $@

.venv/created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("set PYTHON to Python 3.11+")'
	$(PYTHON) -m venv .venv
	$(PIP) 'pip>=25.1'
	@touch $@

# The build tools stay in .venv for `modules`. The sanitized build, which needs RUN, is left to it.
.venv/installed: pyproject.toml .venv/created
	@$(BIN)/python -c '$(BUILD_REQUIREMENTS)' > .venv/build-requirements.txt
	$(PIP) --requirement .venv/build-requirements.txt
	@echo 'Compiling the modules and the dictionary. The first time takes a few minutes.'
	MORPH_SANITIZE= $(PIP) --no-build-isolation --editable '.[compile]'
	@touch $@

.venv/group-%: pyproject.toml .venv/created
	$(PIP) --group $*
	@touch $@
