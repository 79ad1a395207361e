import numpy as np
import pytest

from subwords import ngrams
from subwords.book.exercises.fasttext_vs_word2vec import check_break_even, check_hard, check_unrelated
from subwords.evaluation.scores import Scores

# A semantic question, one with an unseen word, one that only the second seed solves, and a hard one.
KNOWN, SECTIONS = np.array([True, False, True, True]), np.array(["family", "gram1", "gram1", "gram2"])
SPELLING = [
    Scores("analogies", "accuracy", np.array(values), KNOWN, KNOWN, SECTIONS, np.arange(4)[:, None])
    for values in ([0, 0, 0, 0], [0, 0, 1, 0])
]


@pytest.mark.parametrize(
    ("hard", "said"),
    [
        (..., "Not solved yet."),
        ([False, False, False, True], "Correct."),
        ([True, False, False, True], "hard[0] should be False, but yours is True.\nIt is a semantic"),
        ([False, True, False, True], "unseen word"),
        ([False, False, True, True], "at least one seed"),
        ([False] * 4, "hard[3] should be True, but yours is False.\nIt is syntactic"),
        ([0, 0, 0, 1], "by position"),
        ([3], "each of the 4 questions, but got [3]"),
        (None, "each of the 4 questions, but got None"),
    ],
)
def test_hard(verdict, hard, said):
    assert said in verdict(check_hard, hard, SPELLING)


@pytest.mark.parametrize(
    ("break_even", "said"),
    [
        (lambda gain, loss: abs(loss) / (gain + abs(loss)), "Correct."),
        (lambda gain, loss: gain / (gain - loss), "should give 0.2, but yours is 0.8.\nThat is the share of known"),
        (lambda gain, loss: loss / (gain - loss), "already negative"),
        (lambda gain, loss: -loss / gain, "yours is 0.25.\nThat is the unseen tokens for each"),
        (lambda gain, loss: 100 * loss / (loss - gain), "percentage"),
    ],
)
def test_break_even(verdict, break_even, said):
    assert said in verdict(check_break_even, break_even)


@pytest.mark.parametrize(
    ("pieces", "said"),
    [
        (ngrams, "Correct."),
        (lambda word: [word], "One shared n-gram"),
        (list, "letters in common"),
        (lambda word: ngrams(word, 2, 6), "3 characters or more"),
        (lambda word: ngrams(word)[:1], "anywhere in the word"),
        (lambda word: ngrams(word, 4, 6), "3 characters is enough"),
        (lambda word: [word[at : at + 3] for at in range(len(word) - 2)], "boundary marks"),
    ],
)
def test_unrelated(verdict, pieces, said):
    assert said in verdict(check_unrelated, lambda first, second: set(pieces(first)).isdisjoint(pieces(second)))


def test_unrelated_turned_round(verdict):
    said = verdict(check_unrelated, lambda first, second: bool(set(ngrams(first)) & set(ngrams(second))))
    assert "should give True, but yours is False.\nThe answer is True when" in said
