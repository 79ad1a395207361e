"""Make nbval strict where it is lax, have it run the solutions, and mask only what varies between machines."""

import os
from typing import Any

import pytest
from nbval.plugin import IPyNbCell, coalesce_streams
from tools.exercises import with_solution
from tools.outputs import mask_decimals, mask_pictures, without_progress

from subwords.book.claims import STRICT


def _adapt(item: Any) -> None:
    compare, run = item.compare_outputs, item.runtest
    item.compare_outputs = lambda new, stored: compare(coalesce_streams(without_progress(new)), stored)
    mask_digits = mask_decimals if "digits-vary" in item.cell.metadata.get("tags", ()) else str
    item.sanitize = lambda text: mask_digits(mask_pictures(text)) if isinstance(text, str) else text

    def run_if_stored() -> None:
        run()
        if item.cell.execution_count is None:
            item.raise_cell_error("This cell has no stored run. Use `make execute`.")

    item.runtest = run_if_stored
    cells = item.parent.nb.cells
    item.cell.source = with_solution(cells, next(at for at, cell in enumerate(cells) if cell is item.cell))


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        if isinstance(item, IPyNbCell):
            os.environ[STRICT] = "1"  # The kernels inherit it.
            _adapt(item)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--public-files", help="a folder with ngram_cases.json and, in files/, gensim's test data")
