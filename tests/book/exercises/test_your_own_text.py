import numpy as np
from scipy import sparse

from subwords.book.exercises.your_own_text import check_combined, check_misspell, check_pieces


def test_pieces(verdict):
    fluff = ["<flu", "f", "f", ">"]
    assert "spell 'fluff'.\nRemember the marks" in verdict(check_pieces, ["flu", "f", "f"], [])
    assert "no merge makes 'ff'" in verdict(check_pieces, ["<flu", "ff", ">"], [])
    assert "no merge makes '<in'" in verdict(check_pieces, fluff, ["<in", "flu", "x", ">"])
    assert "has one.\nReplay" in verdict(check_pieces, ["<", "flu", "f", "f", ">"], [])
    assert "a list of pieces" in verdict(check_pieces, "<fluff>", [])
    assert verdict(check_pieces, fluff, ...) == "Not solved yet."


def test_combined(verdict):
    def said(answer):
        parts = lambda _: sparse.csr_array([[1, 0]]), lambda _: np.array([[0.5]])
        return verdict(check_combined, lambda _: answer, *parts, [["flu"]])

    assert said(sparse.csr_array([[1, 0, 0.5]])) == "Correct."
    assert "TF-IDF come first" in said(sparse.csr_array([[0.5, 1, 0]]))
    assert "vectors' columns too" in said(sparse.csr_array([[1, 0]]))
    assert "a sparse matrix" in said(np.array([[1, 0, 0.5]]))


def test_misspell(verdict):
    def swapping_from(least):
        return lambda word: word if len(word) < least else word[:-2] + word[-1] + word[-2]

    assert "'virsu', but yours is 'virus'.\nFive letters" in verdict(check_misspell, swapping_from(6))
    assert "'diet', but yours is 'dite'.\nLeave shorter" in verdict(check_misspell, swapping_from(4))
    assert "\n" not in verdict(check_misspell, str)
