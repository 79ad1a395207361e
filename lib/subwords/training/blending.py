"""After training on new text, give the words that were already known most of their old vectors back.

Training on one topic pulls every word towards it, and a smaller step only makes it slower. So a known word ends
between its old vector and its new one, by how much evidence there is for each.
"""

import numpy as np

from subwords.formats.shared import blocks_of
from subwords.model import Model, Rows

Array = np.ndarray
# An occurrence in the old text counts as this many in the new.
_OLD_WEIGHT = 4
# More old occurrences than this add nothing, or a model from a huge corpus could never adapt.
_ENOUGH_OCCURRENCES = 1000


def blend(model: Model, start: Model, freeze: bool) -> None:
    """Move `model`, which was trained on from `start`, back towards it, in place. With `freeze`, all the way."""
    assert model.counts is not None and start.counts is not None and start.output is not None
    assert isinstance(model.word_rows, np.ndarray) and model.output is not None
    places = {word: at for at, word in enumerate(start.words)}
    old_ids = np.array([places.get(word, -1) for word in model.words])
    old_counts = np.where(old_ids >= 0, start.counts[old_ids], 0)
    new, old = model.counts - old_counts, np.clip(old_counts, old_ids >= 0, _ENOUGH_OCCURRENCES)
    shares = _new_shares(new, old, freeze)

    wanted = None if model.ngrams is None else model.word_vectors()
    _pull_back(model.word_rows, start.word_rows, old_ids, shares)
    _pull_back(model.output, start.output, old_ids, shares)
    if wanted is None:
        return
    table, old_table = model.ngrams, start.ngrams
    assert table is not None and old_table is not None and table.stored is not None
    assert isinstance(table.rows, np.ndarray)
    rows, sizes = table.rows_of_words(model.words)
    new_uses, old_uses = (np.bincount(rows, np.repeat(counts, sizes), len(table.rows)) for counts in (new, old))
    old_rows = old_table.rows_of_hashes(table.stored.astype(np.uint32))
    _pull_back(table.rows, old_table.rows, old_rows, _new_shares(new_uses, old_uses, freeze))

    # N-grams are shared, so they cannot put every word where it belongs. Its own row makes up the rest.
    for ids in blocks_of(len(model.words), model.dim):
        words, known = model.words[ids[0] : ids[-1] + 1], old_ids[ids] >= 0
        before = start.compose(words, old_ids[ids]) * known[:, None]
        target = before + shares[ids, None] * (wanted[ids] - before)
        model.word_rows[ids] += (target - model.compose(words, ids)) * (sizes[ids, None] + 1)


def _new_shares(new: Array, old: Array, freeze: bool) -> Array:
    shares = old == 0 if freeze else new / np.maximum(new + _OLD_WEIGHT * old, 1)
    return shares.astype(np.float32)


def _pull_back(rows: Array, old_rows: Rows, old_ids: Array, shares: Array) -> None:
    for block in blocks_of(*rows.shape):
        ids = block[old_ids[block] >= 0]
        before = old_rows[old_ids[ids]]
        rows[ids] = before + shares[ids, None] * (rows[ids] - before)
