"""What every check is made of. It answers in a line or two: the input, what was expected, what came, and a hint."""

import copy
import functools
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

CORRECT, UNSOLVED = "Correct.", "Not solved yet."
# Hints, each with the wrong result that it explains.
Mistakes = Mapping[str, Any]
_LONGEST = 70
_LIBRARY, _NUMPY = Path(__file__).parents[2], Path(np.__file__).parent


class NotYet(Exception):
    """Ends a check with its message."""


def exercise(check: Callable[..., None]) -> Callable[..., None]:
    """Make a function a check, which prints its verdict and never raises.

    An answer that is still `...`, or that raises NotImplementedError, is not solved yet.
    """

    @functools.wraps(check)
    def run(*answers: object) -> None:
        try:
            if any(answer is ... for answer in answers):
                raise NotImplementedError
            check(*answers)
        except NotImplementedError:
            print(UNSOLVED)
        except NotYet as verdict:
            print(f"Not yet: {verdict}")
        except Exception as problem:
            print(f"Not yet: the check could not use your answer, {show(answers[0])}.\n{describe_error(problem)}")
        else:
            print(CORRECT)

    return run


def require(condition: object, message: str) -> None:
    """End the check unless `condition` holds. The message says what was asked for, and what came."""
    if not condition:
        raise NotYet(message)


def call(answer: Callable[..., Any], *arguments: object, shown: str | None = None) -> Any:
    """Call the reader's function. `shown` describes the call, if its arguments are too large to print."""
    require(callable(answer), f"the check needs your function itself, without brackets, but got {show(answer)}.")
    shown = shown or show_call(answer, arguments)
    try:
        return answer(*arguments)
    except NotImplementedError:
        raise
    except Exception as problem:
        raise NotYet(f"{shown} stopped with an error.\n{describe_error(problem)}") from None


def expect(
    answer: Callable[..., Any],
    *arguments: object,
    gives: object,
    mistakes: Mistakes | None = None,
    tolerance: float = 1e-6,
    shown: str | None = None,
) -> None:
    """Call the reader's function on copies of the arguments, and compare its result with `gives`."""
    shown = shown or show_call(answer, arguments)
    found = call(answer, *copy.deepcopy(arguments), shown=shown)
    require(found is not None, f"{shown} should give {show(gives)}, but gave nothing.\nIs a `return` missing?")
    compare(f"{shown} should give", gives, found, mistakes, tolerance)


def compare(
    what: str, expected: object, found: object, mistakes: Mistakes | None = None, tolerance: float = 1e-6
) -> None:
    """End the check unless the two agree. `what` leads up to the expected value, as in "row 3 should be"."""
    if not same(expected, found, tolerance):
        hint = next((hint for hint, wrong in (mistakes or {}).items() if same(wrong, found, tolerance)), None)
        raise NotYet(f"{what} {_difference(expected, found, tolerance)}." + (f"\n{hint}" if hint else ""))


def same(expected: Any, found: Any, tolerance: float = 1e-6) -> bool:
    """Whether two results agree: numbers to within `tolerance`, and any sequence with a like one."""
    if isinstance(expected, Mapping):
        keys_agree = isinstance(found, Mapping) and list(expected) == list(found)
        return keys_agree and same(list(expected.values()), list(found.values()), tolerance)
    first, second = _numbers(expected), _numbers(found)
    if first is not None and second is not None:
        return first.shape == second.shape and np.allclose(first, second, rtol=0, atol=tolerance)
    if _is_sequence(expected) and _is_sequence(found):
        pairs = zip(expected, found, strict=False)
        return len(expected) == len(found) and all(same(one, other, tolerance) for one, other in pairs)
    return (expected == found) is True


def show(value: object) -> str:
    """A value on one short line."""
    text = value.__name__ if callable(value) and hasattr(value, "__name__") else repr(_plain(value))
    if len(text) > _LONGEST and isinstance(value, np.ndarray):
        return f"<array of shape {value.shape}>"
    return " ".join(text.split()) if "\n" in text else text if len(text) <= _LONGEST else f"{text[: _LONGEST - 3]}..."


def show_call(answer: object, arguments: Sequence[object]) -> str:
    return f"{getattr(answer, '__name__', 'your function')}({', '.join(map(show, arguments))})"


def describe_error(problem: BaseException) -> str:
    """An error on one line, with the last line of the reader's own code that it passed through."""
    frames = traceback.extract_tb(problem.__traceback__)
    own = [frame for frame in frames if not {_LIBRARY, _NUMPY} & set(Path(frame.filename).parents) and frame.line]
    place = f" (line {own[-1].lineno}: {own[-1].line})" if own else ""
    return f"{type(problem).__name__}: {' '.join(str(problem).split())[:200]}{place}"


def _is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _numbers(value: object) -> np.ndarray | None:
    try:
        array = np.asarray(value)
    except ValueError:  # Rows of different lengths.
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def _plain(value: Any) -> Any:
    """The value in plain Python, with few digits and only as many items as could be shown."""
    if isinstance(value, np.ndarray | np.generic):
        value = (np.asarray(value)[:_LONGEST] if value.ndim else value).tolist()
    if isinstance(value, list | tuple):
        items = [_plain(item) for item in value[:_LONGEST]]
        return items if isinstance(value, list) else tuple(items)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return float(f"{value:.5g}") if isinstance(value, float) else value


def _difference(expected: object, found: object, tolerance: float) -> str:
    """Both values, or where they first differ if they are too long to show whole."""
    first, second = _numbers(expected), _numbers(found)
    if first is not None and second is not None and max(len(repr(_plain(each))) for each in (first, second)) > _LONGEST:
        if first.shape != second.shape:
            return f"an array of shape {first.shape}, but yours has shape {second.shape}"
        place = tuple(np.argwhere(~np.isclose(first, second, rtol=0, atol=tolerance))[0].tolist())
        return f"{show(first[place])} at {list(place)}, but yours has {show(second[place])}"
    return f"{show(expected)}, but yours is {show(found)}"
