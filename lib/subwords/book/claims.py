"""Check what the text says: its statements about results, and its solutions."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from subwords.book.exercises.checking import CORRECT

# The tests and `make execute` set this. Readers do not.
STRICT = "SUBWORDS_STRICT"


def is_strict() -> bool:
    return os.environ.get(STRICT) == "1"


@contextmanager
def claim(statement: str) -> Iterator[None]:
    """Check a statement of the text with the asserts in the `with` block.

    In the book's tests, a failure is an error. A reader who has changed something is told, and the notebook goes on.
    """
    try:
        # Under other settings, a claim's arithmetic may warn of what is no concern of the reader's.
        with warnings.catch_warnings(action=None if is_strict() else "ignore"):
            yield
    except Exception as problem:
        if is_strict():
            problem.add_note(f"The text claims: {statement}")
            raise
        verdict = "no longer holds" if isinstance(problem, AssertionError) else "cannot be checked"
        print(f"With your settings, this statement of the text {verdict}: “{statement}”")


def verify_solution(code: str, namespace: dict[str, Any]) -> None:
    """Run an exercise's solution in a copy of a notebook's names, and raise unless its check accepts it."""
    with redirect_stdout(io.StringIO()) as printed:
        exec(code, dict(namespace))
    verdicts = [line for line in printed.getvalue().splitlines() if line.startswith((CORRECT, "Not "))]
    if set(verdicts) != {CORRECT}:
        raise AssertionError(f"The solution's check printed:\n{printed.getvalue()}")
