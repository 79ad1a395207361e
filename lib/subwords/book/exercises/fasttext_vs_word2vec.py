"""The checks of the chapter on FastText against Word2Vec."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from subwords.book.exercises.checking import exercise, expect, require, show

if TYPE_CHECKING:
    from subwords.evaluation.scores import Scores


@exercise
def check_hard(hard: np.ndarray, spelling: Sequence["Scores"]) -> None:
    hard, first = np.asarray(hard), spelling[0]
    require(
        hard.shape == (len(first),) and np.isin(hard, [0, 1]).all(),
        f"expected one Boolean for each of the {len(first)} questions, but got {show(hard)}.",
    )
    require(hard.dtype == bool, f"expected Booleans, but got {hard.dtype}.\nNumbers would pick questions by position.")
    solved, syntactic = np.any([run.values > 0 for run in spelling], axis=0), first.by_section()["syntactic"]
    expected = syntactic & first.known & ~solved
    if np.array_equal(hard, expected):
        return
    at = np.flatnonzero(hard != expected)[0]
    if not syntactic[at]:
        reason = "It is a semantic question."
    elif not first.known[at]:
        reason = "It holds an unseen word."
    elif solved[at]:
        reason = "Spelling answers it under at least one seed."
    else:
        reason = "It is syntactic and known, and spelling fails it under every seed."
    require(False, f"hard[{at}] should be {expected[at]}, but yours is {hard[at]}.\n{reason}")


@exercise
def check_break_even(break_even: Callable[[float, float], float]) -> None:
    for unseen_gain, known_gain in (0.08, -0.02), (0.1, -0.1), (0.02, -0.06), (0.08, -0.005):
        share = known_gain / (known_gain - unseen_gain)
        mistakes = {
            "That is the share of known tokens.": 1 - share,
            "`known_gain` is already negative, and a share is not.": -share,
            "That is the unseen tokens for each known one, not their share of all.": share / (1 - share),
            "Give a share between 0 and 1, not a percentage.": 100 * share,
        }
        expect(break_even, unseen_gain, known_gain, gives=share, mistakes=mistakes)


@exercise
def check_unrelated(unrelated: Callable[[str, str], bool]) -> None:
    # Each case is reached only if those before it pass, which is what makes its hint fit.
    for first, second, gives, hint in (
        ("sun", "milk", True, "The answer is True when the words have nothing in common."),
        ("kind", "kinds", False, "One shared n-gram is enough to relate two words."),
        ("glacier", "ice", True, "These have letters in common, but no n-gram."),
        ("cat", "cut", True, "Use n-grams of 3 characters or more."),
        ("ab", "ba", True, "The order of the letters counts."),
        ("unkind", "kindly", False, "An n-gram can be anywhere in the word."),
        ("scatter", "locate", False, "An n-gram of 3 characters is enough."),
        ("walked", "moved", False, "The boundary marks count as characters."),
    ):
        expect(unrelated, first, second, gives=gives, mistakes={hint: not gives})
