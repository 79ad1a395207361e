"""Lay out the matrices that the kernel trains, for a new model or one that goes on learning."""

from dataclasses import dataclass

import numpy as np

from subwords.char_ngrams import hash_words
from subwords.errors import SettingsError
from subwords.memory import free_memory
from subwords.model import Model, NgramTable
from subwords.settings import MAX_BUCKETS, Settings
from subwords.training.simd import LANES
from subwords.training.steps import MEAN, tiles_for

Array = np.ndarray
_BUCKETS_PER_NGRAM = 4
_MOST_DEFAULT_BUCKETS = 2_000_000
_CACHE_LINE = 64


@dataclass
class Weights:
    """Padded matrices. Word w is the mean of the input rows `rows[row_starts[w] : row_starts[w + 1]]`."""

    inputs: Array
    outputs: Array
    row_starts: Array
    rows: Array
    # Its words, n-gram rows and output are views of the matrices above.
    model: Model
    pooling: int = MEAN


def aligned_zeros(rows: int, dim: int) -> Array:
    """A float32 matrix that starts on a cache line, with rows padded to whole tiles."""
    width = _padded(dim)
    flat = np.zeros(rows * width + _CACHE_LINE // 4, np.float32)
    start = -flat.ctypes.data % _CACHE_LINE // 4
    return flat[start : start + rows * width].reshape(rows, width)


def _padded(dim: int) -> int:
    tiles = tiles_for(dim)
    return len(tiles) * len(tiles[0]) * LANES


def new_weights(words: list[str], settings: Settings, start: Model | None = None) -> Weights:
    """Starting weights, except where `start` has already learned something."""
    size, dim = len(words), settings.dim
    hashes, counts = np.empty(0, np.uint32), np.zeros(size, np.int64)
    buckets, stored = 1, np.empty(0, np.int32)
    if settings.model == "fasttext":
        encoding = start.ngrams.encoding if start and start.ngrams else "utf-8"
        hashes, counts = hash_words(words, settings.min_n, settings.max_n, encoding)
        buckets = _count_buckets(hashes, settings, start)
        stored = _reached_buckets(hashes, buckets)

    inputs, outputs = _allocate(size, len(stored), dim, spare_rows=size if start and start.ngrams else 0)
    random = np.random.default_rng(settings.seed)
    # At zero outputs the inputs get no gradient. Skip-gram soon leaves that point and scores better for having
    # started there; CBOW, with a sixth of the updates, lingers, and scores better from random outputs.
    for matrix, limit in [(inputs, 1 / dim), (outputs, dim**-0.5)][: 2 if settings.objective == "cbow" else 1]:
        random.random(out=matrix, dtype=np.float32)
        matrix -= 0.5
        matrix *= 2 * limit
        matrix[:, dim:] = 0
    model = Model(words, inputs[:size, :dim], output=outputs[:, :dim], settings=settings)

    row_starts = np.concatenate([[0], np.cumsum(counts + 1)])
    rows = np.arange(size, dtype=np.int32)
    if settings.model == "fasttext":
        model.ngrams = NgramTable(settings.min_n, settings.max_n, buckets, inputs[size:, :dim], stored, encoding)
        rows = np.insert(model.ngrams.rows_of_hashes(hashes) + np.int32(size), row_starts[:-1] - rows, rows)
    weights = Weights(inputs, outputs, row_starts, rows, model)
    if start is not None:
        inherit(weights, start)
    return weights


def inherit(weights: Weights, start: Model) -> None:
    """Copy in all that `start` has learned."""
    model, dim = weights.model, start.dim
    ids = {word: position for position, word in enumerate(model.words)}
    kept = np.array([ids[word] for word in start.words])
    weights.inputs[kept, :dim] = start.word_rows[:]
    weights.outputs[kept, :dim] = start.output
    if model.ngrams is not None and start.ngrams is not None and model.ngrams.stored is not None:
        # The new bucket count is a multiple of the old, so a new bucket's n-grams all shared one old bucket.
        old_rows = start.ngrams.rows_of_hashes(model.ngrams.stored.astype(np.uint32))
        found = np.flatnonzero(old_rows >= 0)
        for block in np.array_split(found, len(found) // 65_536 + 1):
            weights.inputs[len(model.words) + block, :dim] = start.ngrams.rows[old_rows[block]]


def _count_buckets(hashes: Array, settings: Settings, start: Model | None) -> int:
    distinct = int(np.count_nonzero(np.diff(np.sort(hashes)))) + 1
    wanted = settings.buckets or min(_BUCKETS_PER_NGRAM * distinct, _MOST_DEFAULT_BUCKETS)
    if start is None or start.ngrams is None:
        return wanted
    if start.ngrams.buckets > MAX_BUCKETS:
        raise SettingsError(f"a model with more than {MAX_BUCKETS:,} buckets cannot be trained further")
    return start.ngrams.buckets * max(1, wanted // start.ngrams.buckets)


def _reached_buckets(hashes: Array, buckets: int) -> Array:
    reached = np.zeros(buckets, bool)
    reached[hashes % np.uint32(buckets)] = True
    return np.flatnonzero(reached).astype(np.int32)


def _allocate(words: int, ngram_rows: int, dim: int, spare_rows: int) -> tuple[Array, Array]:
    """The input and output matrices, if they leave room for `spare_rows` more, as blending needs."""
    needed, free = (2 * words + ngram_rows + spare_rows) * _padded(dim) * 4, free_memory()
    try:
        if needed <= free:
            return aligned_zeros(words + ngram_rows, dim), aligned_zeros(words, dim)
    except MemoryError:
        pass
    raise SettingsError(
        f"{words:,} words and {ngram_rows:,} n-gram rows of {dim:,} dimensions need {needed / 1e9:.1f} GB, "
        "which is more memory than is free. Lower dim or buckets, or raise min_count"
    )
