from math import exp

import numpy as np
import pytest

from subwords import ngram_hash
from subwords.book.exercises.real_fasttext import check_collision, check_sharing, check_update


@pytest.mark.parametrize(
    ("formula", "said"),
    [  # The first load is 0.8 n-grams a bucket, and exp(-0.8) is 0.449.
        (lambda load: 1 - exp(-load), "Correct."),
        (lambda load: exp(-load), "0.55067, but yours is 0.44933.\nThat is the share that are alone"),
        (lambda load: load, "yours is 0.8.\nThat is the mean load"),
        (lambda load: 1 - (1 - exp(-load)) / load, "yours is 0.31166.\nThe first n-gram"),
    ],
)
def test_sharing(verdict, formula, said):
    assert said in verdict(check_sharing, lambda count, buckets: formula(count / buckets))


@pytest.mark.parametrize(
    ("scale", "said"),
    [
        (0.1, "Correct."),
        (0, "\nNothing moved"),
        (-0.1, "\nMove against"),
        (1, "\nScale the gradient"),
        (0.05, "by [[-0.1, 0.2], [0.0, 0.0], [-0.1, 0.2], [0.0, 0.0]], but yours is [[-0.05, 0.1],"),
        (0.05, "\nThat is the true gradient of a mean"),
    ],
)
def test_update(verdict, scale, said):
    assert said in verdict(check_update, lambda inputs, rows, slope, _: np.subtract.at(inputs, rows, scale * slope))


def test_update_of_a_repeated_row(verdict):
    def update(inputs, rows, gradient, rate):
        inputs[rows] -= rate * gradient

    said = verdict(check_update, update)
    assert "[1, 3, 1]" in said and "\nA row that is listed twice" in said


def test_collision(verdict):
    def find(grams, buckets):
        owners = {}
        for gram in grams:
            if (owner := owners.setdefault(ngram_hash(gram) % buckets, gram)) != gram:
                return [owner, gram]

    assert verdict(check_collision, find) == "Correct."
    assert "gave None.\nThere is such a pair" in verdict(check_collision, lambda grams, _: find(grams, 2**32))
    assert "2000000) should give two n-grams of one" in verdict(check_collision, lambda grams, _: find(grams, 2000))
    assert "both are '<ru'" in verdict(check_collision, lambda *_: ("<ru", "<ru"))
    assert "of that list" in verdict(check_collision, lambda *_: ("<apar", "<apple"))
    assert "should give two n-grams, but gave 7" in verdict(check_collision, lambda *_: 7)
