"""An exercise in a notebook is a task, a starter tagged `exercise`, and a Markdown cell tagged `solution`."""

import re
from collections.abc import Sequence
from typing import Any


def has_tag(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", ())


def solution_code(cells: Sequence[Any], starter: int) -> list[str]:
    """The code of the solution to the starter at this place. The first block replaces the starter; others follow up."""
    return re.findall(r"^```python\n(.*?)^```", cells[starter + 1].source, re.MULTILINE | re.DOTALL)


def with_solution(cells: Sequence[Any], at: int) -> str:
    """A cell's code as the tests run it: a starter is followed by its solution, in a copy of the namespace."""
    if not has_tag(cells[at], "exercise"):
        return cells[at].source
    code = "\n".join(solution_code(cells, at))
    return f"{cells[at].source}\nfrom subwords.book.claims import verify_solution\nverify_solution({code!r}, globals())"
