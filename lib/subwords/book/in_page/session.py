"""Run a reader's cell in the page's Python, which has only NumPy."""

import ast
import json
import linecache
from typing import Any

import numpy as np

from subwords.book.exercises.checking import describe_error

_NAME = "<cell>"
_MOST_POINTS, _MOST_WORDS = 2000, 30


def run_cell(code: str) -> str:
    """Run code in a namespace of its own. Return, as JSON, any error and what there is to draw."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    linecache.cache[_NAME] = (len(code), None, code.splitlines(keepends=True), _NAME)
    try:
        statements = ast.parse(code, _NAME).body
        exec(compile(ast.Module(statements[:-1], []), _NAME, "exec"), namespace)
        # As in a notebook, a last line that is an expression shows its value.
        last = "single" if statements and isinstance(statements[-1], ast.Expr) else "exec"
        tree = ast.Interactive(statements[-1:]) if last == "single" else ast.Module(statements[-1:], [])
        exec(compile(tree, _NAME, last), namespace)
    except SyntaxError as problem:
        return json.dumps({"error": f"{type(problem).__name__}: {problem.msg} (line {problem.lineno})"})
    except ModuleNotFoundError as problem:
        return json.dumps({"error": f"The page's Python has only NumPy, and no {problem.name}. The notebook has more."})
    except BaseException as problem:
        return json.dumps({"error": describe_error(problem)})
    return json.dumps(_drawable(namespace))


def _drawable(namespace: dict[str, Any]) -> dict[str, Any]:
    """The loss curve, if the cell left `losses`, and the heatmap, if it left `cosines` between the words `shown`."""
    found: dict[str, Any] = {}
    losses, cosines = (_finite(namespace.get(name)) for name in ("losses", "cosines"))
    if losses.ndim == 1 and len(losses):
        step = -(-len(losses) // _MOST_POINTS)
        found |= {"losses": losses[::step].tolist(), "epochs": len(losses)}
    words = namespace.get("shown")
    if isinstance(words, list) and words and cosines.shape == (len(words),) * 2:
        found |= {"words": list(map(str, words[:_MOST_WORDS])), "cosines": cosines[:_MOST_WORDS, :_MOST_WORDS].tolist()}
    return found


def _finite(value: Any) -> np.ndarray:
    """The value as numbers, with None, which JSON can hold, for any that a diverged run has spoiled."""
    try:
        numbers = np.asarray(value, float)
    except (TypeError, ValueError):
        return np.array(None)
    return np.where(np.isfinite(numbers), numbers, np.array(None))
