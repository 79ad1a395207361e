import numpy as np
import pytest

from subwords.book.claims import verify_solution
from subwords.book.exercises.checking import exercise, expect, same


@exercise
def check_double(answer):
    expect(answer, 3, gives=6, mistakes={"That is the square.": 9})


def unsolved(number):
    raise NotImplementedError


def broken(number):
    return number / 0


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (lambda number: 2.0 * number, "Correct."),
        (..., "Not solved yet."),
        (unsolved, "Not solved yet."),
        (lambda number: 7, "Not yet: <lambda>(3) should give 6, but yours is 7."),
        (lambda number: "6", "Not yet: <lambda>(3) should give 6, but yours is '6'."),
        (lambda number: [6], "Not yet: <lambda>(3) should give 6, but yours is [6]."),
        (lambda number: 9, "Not yet: <lambda>(3) should give 6, but yours is 9.\nThat is the square."),
        (lambda number: None, "Not yet: <lambda>(3) should give 6, but gave nothing.\nIs a `return` missing?"),
        (6, "Not yet: the check needs your function itself, without brackets, but got 6."),
        (
            broken,
            "Not yet: broken(3) stopped with an error.\n"
            "ZeroDivisionError: division by zero (line 18: return number / 0)",
        ),
    ],
)
def test_verdicts(verdict, answer, expected):
    assert verdict(check_double, answer) == expected


def test_a_large_array_is_shown_where_it_first_differs(verdict):
    check = exercise(lambda answer: expect(answer, gives=np.zeros((9, 9)), shown="it"))
    assert verdict(check, lambda: np.eye(9, k=2)) == "Not yet: it should give 0.0 at [0, 2], but yours has 1.0."
    assert verdict(check, lambda: np.zeros(9)).endswith("shape (9, 9), but yours has shape (9,).")


def test_an_answer_that_the_check_trips_over(verdict):
    assert verdict(exercise(lambda pair: pair[1]), 5).startswith("Not yet: the check could not use your answer, 5.")


def test_what_counts_as_the_same():
    assert (
        same([1, (2, 3)], (1.0, np.array([2, 3]))) and same({"a": [1]}, {"a": np.ones(1)}) and same("a", np.str_("a"))
    )
    assert not any(
        [same([1], [1, 1]), same(1, np.nan), same("a", ["a"]), same({"a": 1}, {"b": 1}), same("a", np.array(["a"]))]
    )


def test_a_solution_runs_in_a_copy_of_the_names():
    names = {"check_double": check_double, "double": unsolved}
    verify_solution("def double(n): return 2 * n\ncheck_double(double)", names)
    assert names["double"] is unsolved
    for code in "check_double(double)", "pass":
        with pytest.raises(AssertionError):
            verify_solution(code, names)
