# Each target does its own set-up in .venv. To choose the Python that builds it: make lab PYTHON=python3.13
PYTHON ?= python3
COLAB_PYTHON ?= python3.13
BIN := .venv/bin
EXTENSION := patrec_helpers/lab/extension

# loadscope keeps a notebook's cells, or a file's tests, on one worker. Unsorted, the long browser tests start first.
PYTEST := $(BIN)/pytest --nbval --nbval-current-env -n 2 --dist loadscope --no-loadscope-reorder -rsfE
# The browser tests compare every lesson with its saved outputs. Without a browser, nbval does.
NBVAL = $(if $(shell command -v chromium || command -v chromium-browser),notebooks/00_start_here.ipynb,notebooks)

NOTEBOOKS := $(sort $(wildcard notebooks/*.ipynb))
NOTEBOOK = $(filter notebooks/$(N)_%.ipynb notebooks/0$(N)_%.ipynb notebooks/$(N).ipynb,$(NOTEBOOKS))
MODULE = $(or $(shell sed -n 's/.*exercises import \([a-z_]*\) as ex.*/\1/p' $(NOTEBOOK)),review)
ifneq ($(filter lesson,$(MAKECMDGOALS)),)
ifneq ($(words $(N))-$(words $(NOTEBOOK)),1-1)
$(error N must name one lesson, as in: make lesson N=06. The lessons are $(basename $(notdir $(NOTEBOOKS))))
endif
endif

.PHONY: help lab edit test lesson colab notebooks site bench badges sheet handouts

help:
	@echo 'make lab                     open your own copy of the course, in my-lessons/'
	@echo 'make edit                    open the originals, in notebooks/'
	@echo 'make test                    run every check'
	@echo 'make lesson N=06             run the quick checks of one lesson'
	@echo 'make colab                   run the lessons on the package versions of Google Colab'
	@echo 'make notebooks               refresh the outputs saved in notebooks/'
	@echo 'make site                    build the website in build/site/'
	@echo 'make bench                   time the mathematics and the sliders against their peers'
	@echo 'make badges REPO=owner/repo  write the Binder and Colab badges for your GitHub repository'
	@echo 'make sheet SEED=N            write a problem sheet and its worked key in build/sheets/; choose with LESSONS="04 06"'
	@echo 'make handouts                write the lessons, slides and formula sheet as PDF files in build/handouts/'
	@echo 'lab, edit, sheet and handouts take further options as ARGS="..."'

lab: .venv/has-course
	$(BIN)/patrec my-lessons $(ARGS)

edit: .venv/has-course
	$(BIN)/patrec notebooks $(ARGS)

test: .venv/has-extra-test .venv/has-extra-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(if $(shell command -v npx),npx --yes @biomejs/biome@~2.6 ci,@echo 'The JavaScript is not linted: there is no npx on PATH.')
	$(PYTEST) tests $(NBVAL)

lesson: .venv/has-extra-test .venv/has-extra-lint
	$(BIN)/ruff check $(NOTEBOOK)
	$(BIN)/ruff format --check $(NOTEBOOK)
	$(PYTEST) -k "$(basename $(notdir $(NOTEBOOK))) or test_$(MODULE).py or (figures and $(MODULE) and catalogue)" \
		$(wildcard $(addsuffix /test_$(MODULE).py,tests tests/figures tests/exercises)) tests/figures/test_catalogue.py \
		$(NOTEBOOK) tests/test_lessons.py tests/test_editing.py \
		$(addprefix tests/exercises/test_,in_the_lessons.py catalogue.py)

colab: .venv/has-extra-test build/colab/has-packages
	$(BIN)/pytest -rsfE tests/colab

notebooks: .venv/has-course
	$(BIN)/python -m tools.refresh_notebooks

site: .venv/has-extra-site
	$(BIN)/python -m tools.build_site

handouts: .venv/has-extra-handouts
	$(BIN)/python -m tools.handouts $(ARGS)

bench: .venv/has-extra-bench
	$(BIN)/python -m benchmarks.mathematics
	$(BIN)/python -m benchmarks.reading
	$(BIN)/python -m benchmarks.checker
	$(BIN)/python -m benchmarks.homework
	$(BIN)/python -m benchmarks.kernel
	$(BIN)/python -m benchmarks.sliders

badges: .venv/has-course
	$(if $(REPO),,$(error Name the GitHub repository: make badges REPO=owner/repo))
	$(BIN)/python -m tools.badges "$$REPO"

sheet: .venv/has-course
	$(if $(SEED),,$(error Choose a long whole number that nobody can guess: make sheet SEED=N))
	$(BIN)/python -m patrec_helpers.exercises.sheet --seed "$$SEED" --out build/sheets $(if $(LESSONS),--lessons $(LESSONS)) $(ARGS)

build/colab/has-packages: tests/colab/requirements.txt tests/colab/package.json
	"$(COLAB_PYTHON)" -m venv --clear build/colab
	build/colab/bin/python -m pip install --disable-pip-version-check --quiet -r tests/colab/requirements.txt
	cp tests/colab/package.json build/colab
	npm install --prefix build/colab --no-audit --no-fund
	@touch $@

# The empty has-* files record the steps that finished, so an interrupted set-up resumes.
.venv/has-python:
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "The course needs Python 3.11 or later, but $(PYTHON) is $$("$(PYTHON)" --version 2>&1 | grep '^Python' || echo missing)."; \
		echo "Install a newer one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.13"; \
		exit 1; } >&2
	"$(PYTHON)" -m venv .venv
	@touch $@

# JupyterLab loads an installed copy of the slide extension, so a change to it needs a new install.
.venv/has-course: pyproject.toml $(wildcard $(EXTENSION)/*.json $(EXTENSION)/src/*) .venv/has-python
	$(BIN)/python -m pip install --disable-pip-version-check --editable .
	@touch $@

.venv/has-extra-%: .venv/has-course
	$(BIN)/python -m pip install --disable-pip-version-check --quiet --editable ".[$*]"
	@touch $@
