"""Find the lines of a corpus that copy others, exactly or nearly.

Words that occur only once are passed over, since an id or a counter is what usually sets a copy apart.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from subwords.settings import Settings
from subwords.training.scanner import LINE_END
from subwords.vocabulary import keep_probabilities

Array = np.ndarray
# This many tokens in a row hardly ever recur by chance.
_LONG_RUN = 10
_SHORTEST_RUN = 4
_MOST_CHANCE_MATCHES = 0.05
# A rare word is in about one line of a hundred, or fewer. The upper bound keeps the search linear.
_RARE_COUNTS = 100, 1000


def line_numbers(stream: Array) -> Array:
    """The line of each id. A line end belongs to the line that it ends."""
    ends = stream == LINE_END
    return np.cumsum(ends) - ends


def line_keys(stream: Array) -> Array:
    """A hash of each line's words, in any order."""
    return np.add.reduceat(_codes(stream), np.flatnonzero(np.diff(line_numbers(stream), prepend=-1)))


def repeated_lines(stream: Array) -> Array:
    """Which lines have an earlier line's words, or are mostly passages from earlier on, however those were wrapped."""
    stream = _without_singletons(stream)
    keys, is_word = line_keys(stream), stream != LINE_END
    lines = line_numbers(stream)[is_word]
    repeats = _covered(_is_repeat(_runs(stream[is_word], _LONG_RUN)), _LONG_RUN, len(lines))
    return _is_repeat(keys) | _mostly(repeats, lines, np.ones(len(lines)), len(keys))


def leaking_lines(stream: Array, held: Array) -> Array:
    """Which `held` lines quote the others, mostly consist of their short runs, or have nearly one's words."""
    stream = _without_singletons(stream)
    lines, is_word = line_numbers(stream), stream != LINE_END
    tested = held[lines]
    # Short lines are put end to end, as the text may have been wrapped. Then a line end counts as a token, so
    # that a line of three words is a run too.
    long = _shared(stream[tested & is_word], stream[~tested & is_word], _LONG_RUN)
    counts = np.bincount(stream)
    weights = keep_probabilities(counts, Settings.sample, len(stream))[stream[tested]] * is_word[tested]
    short = _shared_beyond_chance(stream[tested], stream[~tested], weights)
    quoting = np.bincount(lines[tested & is_word], long, len(held)) > 0
    reworded = _a_word_away(stream, lines, held) | _share_rare_words(stream, lines, held)
    return quoting | _mostly(short, lines[tested], weights, len(held)) | reworded


def _a_word_away(stream: Array, lines: Array, held: Array) -> Array:
    """Which short `held` lines have another line's words, in any order, but for one on either side."""
    sizes = np.bincount(lines) - 1
    short = ((sizes >= _SHORTEST_RUN) & (sizes < _LONG_RUN))[lines]
    # A line's key less each word in turn. In its line end's place stands the whole key.
    keys = (line_keys(stream)[lines] - _codes(stream) * (stream != LINE_END))[short]
    lines = lines[short]
    return np.bincount(lines[held[lines]], _is_among(keys[held[lines]], keys[~held[lines]]), len(held)) > 0


def _share_rare_words(stream: Array, lines: Array, held: Array) -> Array:
    """Which `held` lines have half their rare words in one other line, in any order."""
    is_word = stream != LINE_END
    rare = is_word & (np.bincount(stream)[stream] <= np.clip(len(held) // 100, *_RARE_COUNTS))
    table = sparse.csr_array(
        (np.ones(rare.sum(), np.int32), (lines[rare], stream[rare])), (len(held), stream.max() + 1)
    )
    least = np.where(np.bincount(lines, is_word) < _LONG_RUN, 2, 3)
    needed = np.maximum(table.sum(axis=1) / 2, least)
    table.data[:] = 1
    others, found = table[~held].T.tocsr(), np.zeros(len(held), bool)
    for block in np.array_split(np.flatnonzero(held), held.sum() // 1000 + 1):
        shared = (table[block] @ others).tocoo()
        # Lines on one topic match many others a little. Of a copy's matching pairs, most come from the copies.
        pairs = shared.data * (shared.data - 1.0)
        found[block] = _mostly(shared.data >= needed[block][shared.row], shared.row, pairs, len(block))
    return found


def _shared_beyond_chance(tested: Array, trained: Array, weights: Array) -> Array:
    """The tokens in shared runs, of the shortest length at which the text read backwards shares hardly any."""
    for length in range(_SHORTEST_RUN, _LONG_RUN):
        if _shared(tested[::-1], trained, length) @ weights[::-1] <= _MOST_CHANCE_MATCHES * weights.sum():
            return _shared(tested, trained, length)
    return np.zeros(len(tested), bool)


def _without_singletons(stream: Array) -> Array:
    return stream[(np.bincount(stream)[stream] > 1) | (stream == LINE_END)]


def _codes(stream: Array) -> Array:
    return np.random.default_rng(0).integers(2**64, size=stream.max(initial=0) + 1, dtype=np.uint64)[stream]


def _runs(stream: Array, length: int) -> Array:
    """A hash of the `length` tokens from each position on."""
    codes, size = _codes(stream), max(len(stream) - length + 1, 0)
    runs = np.zeros(size, np.uint64)
    for offset in range(length):
        runs *= np.uint64(0x100000001B3)
        runs += codes[offset : offset + size]
    return runs


def _is_repeat(keys: Array) -> Array:
    return pd.Index(keys).duplicated()


def _covered(starts: Array, length: int, size: int) -> Array:
    """Which tokens lie in a run whose start is marked."""
    covered = np.zeros(size, bool)
    for offset in range(length):
        covered[offset : offset + len(starts)] |= starts
    return covered


def _shared(tested: Array, trained: Array, length: int) -> Array:
    """Which tokens of `tested` lie in a run that `trained` has too."""
    return _covered(_is_among(_runs(tested, length), _runs(trained, length)), length, len(tested))


def _is_among(wanted: Array, known: Array) -> Array:
    # pandas hashes, where np.isin sorts and takes many times as long. The table is of the smaller side.
    return pd.Index(wanted).isin(known[pd.Index(known).isin(wanted)])


def _mostly(marked: Array, lines: Array, weights: Array, count: int) -> Array:
    return 2 * np.bincount(lines, weights * marked, count) > np.bincount(lines, weights, count)
