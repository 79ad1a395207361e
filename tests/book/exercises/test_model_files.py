import numpy as np
import pytest

from subwords.book.exercises.model_files import check_bin_size, check_dots, check_read_vec


def test_bin_size(verdict):
    def size(spelling=str.encode, matrices=2):
        def bin_size(words, dim, buckets):
            dictionary = sum(len(spelling(word)) + 10 for word in words)
            return 92 + dictionary + matrices * (17 + 4 * dim * len(words)) + 4 * dim * buckets

        return bin_size

    assert verdict(check_bin_size, size()) == "Correct."
    # 92 of header, 2 x 13 of dictionary, 17 + 12 x 12 of inputs, and 17 + 2 x 12 of outputs.
    assert "should give 320, but yours is 279.\nThere are two" in verdict(check_bin_size, size(matrices=1))
    assert "not its letters" in verdict(check_bin_size, size(spelling=str))
    assert "\n" not in verdict(check_bin_size, lambda *_: 1)


@pytest.mark.parametrize(
    ("lines", "cells", "number", "said"),
    [
        (lambda text: text.split("\n")[1:-1], lambda line: line.split(" ")[:-1], float, "Correct."),
        (lambda text: text.splitlines()[1:], str.split, float, "Unicode spaces"),
        (lambda text: text.split("\n")[1:-1], str.split, float, "Unicode spaces"),
        (str.splitlines, str.split, float, "['2', 'man', 'он'].\nThe first line holds no word."),
        (lambda text: text.splitlines()[1:], str.split, str, "['0.5', '-1'].\nTurn the strings into numbers."),
        (lambda text: text.splitlines()[1:], lambda line: line.split(" "), float, "an error.\nValueError"),
    ],
)
def test_read_vec(verdict, lines, cells, number, said):
    def read_vec(text):
        return {word: list(map(number, rest)) for word, *rest in map(cells, lines(text))}

    assert said in verdict(check_read_vec, read_vec)


def test_dots(verdict):
    def directions(query, codes, centroids, norms):
        return centroids[np.arange(4), codes].reshape(-1, 12) @ query

    assert "Use its length too" in verdict(check_dots, directions)
    assert verdict(check_dots, lambda *given: directions(*given) * given[3]) == "Correct."
    assert "shape (1000,), but yours has shape (12,)" in verdict(check_dots, lambda query, *_: query)
