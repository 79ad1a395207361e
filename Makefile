PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
ON_PATH := PATH="$(CURDIR)/$(BIN):$$PATH"
BUILD := $(BIN)/jupyter-book build . --all --warningiserror --keep-going

.PHONY: book serve reader-test test unit claims execute lab lint site-test pdf

book: $(READY)  ## Build the site in _build/html
	$(BUILD)

PORT ?= 8000
serve: book  ## Serve the site on localhost, with Python in the page
	$(BIN)/python -m tools.in_page --serve $(PORT)

test: unit  ## Run the unit tests, then every notebook against its stored outputs
	$(BIN)/python -m pytest --nbval --nbval-current-env book

unit: $(READY)
	$(BIN)/python -m pytest

SEED ?= 100
claims: $(READY)  ## Check the notebooks' claims under other seeds
	SUBWORDS_SEED=$(SEED) $(BIN)/python -m pytest --nbval-lax --nbval-current-env book

reader-test: $(READY)  ## Run the chapters with changed settings, and every cell twice
	$(ON_PATH) $(BIN)/python -m pytest -m reader

execute: $(READY)  ## Run the notebooks (or NOTEBOOKS=...) and store their outputs
	$(ON_PATH) $(BIN)/python -m tools.execute $(NOTEBOOKS)

lab: $(READY)  ## Open the notebooks
	$(BIN)/jupyter trust book/*.ipynb
	$(ON_PATH) $(BIN)/jupyter lab book

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

site-test: book  ## Check the built site in Chromium
	$(BIN)/python -m pytest -m site

pdf: $(READY)  ## Print the book to _build/book.pdf with Chromium
	$(BUILD) --builder singlehtml
	$(BIN)/python -m tools.pdf

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	touch $@
