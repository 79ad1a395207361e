"""The checks of the chapter on model files."""

import struct
from collections.abc import Callable, Mapping

import numpy as np

from subwords.book.exercises.checking import NotYet, call, compare, exercise, expect, require, show, show_call
from subwords.quantization import quantize

_HEADER, _AFTER_WORD, _BEFORE_ROWS = map(struct.calcsize, ("<2i12id3i2q", "<xqb", "<b2q"))


@exercise
def check_bin_size(bin_size: Callable[[list[str], int, int], int]) -> None:
    for words, dim, buckets in (["the", "man"], 3, 10), (["он", "was", "встречи"], 5, 100), (["</s>"], 100, 2_000_000):
        spellings, row = len("".join(words).encode()), 4 * dim
        dictionary = spellings + _AFTER_WORD * len(words)
        outputs = _BEFORE_ROWS + row * len(words)
        size = _HEADER + dictionary + (outputs + row * buckets) + outputs
        mistakes = {
            "Count a word's bytes in UTF-8, not its letters.": size - spellings + len("".join(words)),
            "There are two matrices. Remember the output rows.": size - outputs,
            "A word has a row in both matrices.": size - row * len(words),
            "Each matrix starts with a flag and a shape.": size - 2 * _BEFORE_ROWS,
            "Each word is followed by a NUL, a count and a type.": size - len(words),
            "The header starts with the magic number and the version.": size - 8,
        }
        expect(bin_size, words, dim, buckets, gives=size, mistakes=mistakes)


@exercise
def check_read_vec(read_vec: Callable[[str], Mapping[str, np.ndarray]]) -> None:
    plain: dict[str, list[float]] = {"man": [0.5, -1], "он": [2, 0.25]}
    odd: dict[str, list[float]] = {"10\u00a0000": [0.5, 1], "end\u2028": [-1, 2]}
    for table in plain, odd:
        text = "2 2\n" + "".join(f"{word} {first} {second} \n" for word, (first, second) in table.items())
        shown = show_call(read_vec, [text])
        hint = " `split()` and `splitlines()` also cut at Unicode spaces." * (table is odd)
        try:
            found = call(read_vec, text)
        except NotYet as verdict:
            raise NotYet(f"{verdict}".replace("\n", f"{hint}\n", 1)) from None
        require(isinstance(found, Mapping), f"{shown} should give a dictionary, but gave {show(found)}.")
        hint = hint or " The first line holds no word." * ("2" in found)
        require(
            list(found) == list(table),
            f"{shown} should have the words {list(table)}, but yours has {show(list(found))}."
            + hint.replace(" ", "\n", 1),
        )
        for word, vector in table.items():
            mistakes = {"Turn the strings into numbers.": list(map(str, vector))}
            compare(f"{shown}[{word!r}] should be", vector, found[word], mistakes)


@exercise
def check_dots(dots: Callable[..., np.ndarray]) -> None:
    random = np.random.default_rng(0)
    small, query = quantize(random.normal(size=(1_000, 12)), piece_size=3), random.normal(size=12)
    products = small[:] @ query
    mistakes = {
        "The centroids give only a row's direction. Use its length too.": products / small.norms,
        "Add up the pieces of each row.": (small[:] * query).reshape(1_000, 4, 3).sum(axis=2),
        "A piece is a run of consecutive coordinates.": small[:] @ query.reshape(3, 4).T.ravel(),
    }
    arguments = query, small.codes, small.centroids, small.norms
    shown = "dots(query, codes, centroids, norms), for 1,000 rows of 4 pieces,"
    expect(dots, *arguments, gives=products, mistakes=mistakes, tolerance=0.02, shown=shown)
