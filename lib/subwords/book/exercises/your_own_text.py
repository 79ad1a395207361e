"""The checks of the chapter on the reader's own text."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from subwords.book.exercises.checking import call, compare, exercise, expect, require, show

Features = Callable[[Sequence[list[str]]], Any]


@exercise
def check_pieces(fluff: list[str], influx: list[str]) -> None:
    # Saying what was expected would give the answer away, so this names the first fault.
    for word, answer, expected in ("fluff", fluff, "<flu f f >"), ("influx", influx, "< i n flu x >"):
        is_list = isinstance(answer, list | tuple) and all(isinstance(piece, str) and piece for piece in answer)
        require(is_list, f"{word} should be a list of pieces, each a string, but yours is {show(answer)}.")
        spelled = "".join(answer)
        hint = "\nRemember the marks < and >." * (spelled.strip("<>") == word)
        require(
            spelled == f"<{word}>", f"the pieces of {word} should spell '<{word}>', but spell {show(spelled)}.{hint}"
        )
        for piece in answer:
            require(
                len(piece) == 1 or piece in ("lu", "flu", "<flu"),
                f"each piece of {word} should be a character or come from a merge, but no merge makes {show(piece)}.",
            )
        require(
            list(answer) == expected.split(),
            f"no merge should be left to make in {word}, but {show(answer)} has one.\nReplay all three, in order.",
        )


@exercise
def check_combined(combined: Features, counted: Features, learned: Features, texts: Sequence[list[str]]) -> None:
    from scipy import sparse  # The chapter's other checks run in the page, which has no SciPy.

    few, shown = texts[:5], "combined(five texts)"
    found = call(combined, few, shown=shown)
    require(sparse.issparse(found), f"{shown} should give a sparse matrix, but gave {show(found)}.")
    left, right = counted(few).toarray(), learned(few)
    mistakes = {"The columns of TF-IDF come first.": np.c_[right, left], "Keep the vectors' columns too.": left}
    compare(f"{shown} should give", np.c_[left, right], found.toarray(), mistakes)


@exercise
def check_misspell(misspell: Callable[[str], str]) -> None:
    for word, typo in ("hospital", "hospitla"), ("virus", "virsu"):
        expect(misspell, word, gives=typo, mistakes={"Five letters are enough.": word} if len(word) == 5 else {})
    for word in "diet", "flu", "a":
        expect(misspell, word, gives=word, mistakes={"Leave shorter words alone.": word[:-2] + word[:-3:-1]})
