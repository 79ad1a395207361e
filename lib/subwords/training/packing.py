"""Keep each word's rows side by side while training.

Hashing strews a word's rows over the whole table. In order of first use, the frequent words' rows share a few
pages, and a rare word's own rows arrive from memory as one run.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from subwords.training.jit import compiled
from subwords.training.weights import Weights

Array = np.ndarray


@contextmanager
def packed(weights: Weights) -> Iterator[None]:
    """Reorder the input rows for the `with` block. Until it ends, `weights.model` must not be read."""
    rows, inputs = weights.rows, weights.inputs
    first_uses = np.full(len(inputs), len(rows))
    np.minimum.at(first_uses, rows, np.arange(len(rows)))
    order = np.argsort(first_uses, kind="stable").astype(np.int32)
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    del first_uses
    weights.rows = places[rows]
    _reorder(inputs, order)
    yield
    weights.rows = rows
    _reorder(inputs, places)


@compiled
def _reorder(matrix: Array, order: Array) -> None:
    """`matrix[:] = matrix[order]`, by swaps around each cycle, so that no copy is needed. It uses up `order`."""
    for start in range(len(order)):
        here = start
        while order[here] != start:
            source = int(order[here])
            for column in range(matrix.shape[1]):
                matrix[here, column], matrix[source, column] = matrix[source, column], matrix[here, column]
            order[here] = here
            here = source
        order[here] = here
