"""The pieces of the compiled update. `kernel.update` runs them in order.

Matrices are addressed by flat offsets. Their rows are padded with zeros to a whole number of tiles, and a
tile is as much of a row as fits the vector registers.
"""

from typing import NamedTuple

import numpy as np

from subwords.training.jit import inlined
from subwords.training.simd import (
    EIGHT,
    LANES,
    Floats,
    Size,
    add_to,
    add_to_rows,
    copysign,
    exchange,
    item,
    items,
    lane_sums,
    load,
    load_rows,
    minimum,
    prefetch,
    store,
    zeros,
)

Array = np.ndarray
Tiles = tuple[Size, ...]
# The offsets of the output rows that one step trains.
Group = tuple[int, ...]
# With more, the rows and their changes would not fit the registers.
LARGEST_GROUP = 6
# Skip-gram predictions in one step, at most. Their gradients add up in the output rows, and more would overshoot.
BATCH = 10
# How skip-gram pools a word's rows: fastText's way, or one of the two true gradients that the book sets beside it.
MEAN, SUM, DIVIDED_MEAN = range(3)
# A row that is in the window many times, as in a run of ids like 000000000042, would get that many copies of one
# correction, none of which has seen the others. Beyond this many, they share this many steps between them.
MOST_STEPS = 2
FLOATS_PER_CACHE_LINE = 16
# Of AVX2's sixteen registers, this leaves three for everything else.
_TILE_REGISTERS = 13


class Scratch(NamedTuple):
    """One thread's working memory, small enough to stay in the cache."""

    ring: Array  # A power of two of rows, and one more for CBOW's pooled vector.
    entered: Array  # What each row of the ring held when its word entered.
    uses: Array  # How often each input row is in the ring, by the low bits of its number.
    slots: Array  # The ring offsets of the vectors that predict this centre word.
    sizes: Array  # How many rows each of those pools.
    group: Array  # Where `find_group` builds its tuple.
    gains: Array  # For each predictor and output row: first the score, then the step.
    signs: Array  # A row for each group: +1 for the true word, -1 for a negative, 0 for padding.
    losses: Array


def tiles_for(dim: int) -> Tiles:
    """The layout of a row, as a compile-time constant."""
    registers = -(-dim // LANES)
    count = -(-registers // _TILE_REGISTERS)
    return ((0,) * -(-registers // count),) * count


def signs_for(negatives: int) -> Array:
    """Split a word and its negatives into the fewest groups, all of one size but for padding in the last."""
    count = -(-(negatives + 1) // LARGEST_GROUP)
    signs = np.zeros((count, -(-(negatives + 1) // count)), np.float32)
    signs.flat[0], signs.flat[1 : negatives + 1] = 1, -1
    return signs


@inlined
def width_of(tiles: Tiles) -> int:
    return len(tiles) * len(tiles[0]) * LANES


@inlined
def rows_of(row_starts: Array, words: Array, position: int) -> tuple[int, int]:
    """Where the rows of the word at a position are listed. Past either end, the nearest word stands in."""
    word = item(words, max(0, min(position, len(words) - 1)))
    return item(row_starts, word), item(row_starts, word + 1)


@inlined
def find_group(targets: Array, centre: int, number: int, scratch: Scratch, size: Size, tiles: Tiles) -> Group:
    """One group of a centre's output rows. The last row is repeated as padding."""
    shared = targets.shape[1]
    for member in range(len(size)):
        target = item(targets, centre * shared + min(number * len(size) + member, shared - 1))
        scratch.group[member] = target * width_of(tiles)
    return items(scratch.group, 0, size)


@inlined
def fetch_next(inputs: Array, rows: Array, cursor: int, end: int, tiles: Tiles) -> int:
    """Ask for one more of a word's rows. Spread among the arithmetic, the wait costs little."""
    if cursor < end:
        for column in range(0, width_of(tiles), FLOATS_PER_CACHE_LINE):
            prefetch(inputs, item(rows, cursor) * width_of(tiles) + column)
    return cursor + 1


@inlined
def count_uses(rows: Array, first: int, end: int, scratch: Scratch, change: int) -> None:
    """Note that a word's rows have entered the ring, or left it."""
    for at in range(first, end):
        scratch.uses[np.uint32(item(rows, at) & (len(scratch.uses) - 1))] += change


@inlined
def gather(
    inputs: Array, rows: Array, first: int, end: int, scratch: Scratch, slot: int, tiles: Tiles, pooling: int
) -> None:
    """Put the mean of a word's rows in the ring, and remember it."""
    tile, width = tiles[0], width_of(tiles)
    for column in range(0, width, len(tile) * LANES):
        total = zeros(tile)
        for at in range(first, end):
            total += load(inputs, item(rows, at) * width + column, tile)
        total *= 1 if pooling == SUM else 1 / (end - first)
        store(scratch.ring, slot + column, total)
        store(scratch.entered, slot + column, total)


@inlined
def scatter(
    inputs: Array,
    rows: Array,
    first: int,
    end: int,
    scratch: Scratch,
    slot: int,
    tiles: Tiles,
    pooling: int,
    cursor: int,
    last: int,
) -> int:
    """Add to each of a word's rows all that its mean has moved since it entered."""
    tile, width = tiles[0], width_of(tiles)
    for column in range(0, width, len(tile) * LANES):
        change = load(scratch.ring, slot + column, tile) - load(scratch.entered, slot + column, tile)
        change *= 1 / (end - first) if pooling == SUM else 1
        for at in range(first, end):
            cursor = fetch_next(inputs, rows, cursor, last, tiles)
            row = item(rows, at)
            uses = item(scratch.uses, row & (len(scratch.uses) - 1))
            add_to(inputs, row * width + column, change if uses <= MOST_STEPS else change * (MOST_STEPS / uses))
    return cursor


@inlined
def score(ring: Array, slot: int, outputs: Array, group: Group, tiles: Tiles) -> Floats:
    """The dot products of one ring vector with a group of output rows."""
    sums = zeros(group)
    for column in range(0, width_of(tiles), LANES):
        sums += load(ring, slot + column, EIGHT) * load_rows(outputs, column, group)
    return lane_sums(sums)


@inlined
def logistic_loss(margin: Floats) -> tuple[Floats, Floats]:
    """Return -log(sigmoid(margin)) and sigmoid(-margin), from series that need no library call."""
    size = copysign(margin, 1)
    # exp(-size) is the 16th power of exp(-size / 16), whose Taylor series is short.
    x = minimum(size, 16) * (-1 / 16)
    xx = x * x
    decay = 1 + x + xx * (1 / 2 + x * (1 / 6) + xx * (1 / 24 + x * (1 / 120) + xx * (1 / 720)))
    for _ in range(4):
        decay *= decay
    # log(1 + decay) is 2 atanh(z).
    z = decay / (2 + decay)
    zz = z * z
    log = z * (2 + zz * (2 / 3 + zz * (2 / 5 + zz * (2 / 7 + zz * (2 / 9)))))
    return log + (size - margin) * 0.5, 0.5 - copysign(1 / (1 + decay) - 0.5, margin)


@inlined
def scores_to_gains(scratch: Scratch, count: int, signs: Floats, rate: float) -> None:
    """Replace each score by the step to take along the other vector, and add up the loss."""
    total = zeros(EIGHT)
    for predictor in range(count):
        loss, error = logistic_loss(load(scratch.gains, predictor * LANES, EIGHT) * signs)
        store(scratch.gains, predictor * LANES, error * (signs * rate))
        total += loss * (signs * signs)
    add_to(scratch.losses, 0, total)


@inlined
def move(outputs: Array, group: Group, column: int, scratch: Scratch, count: int, pooling: int) -> None:
    """Move the predictors and the group along one another, in eight columns. Each load serves both moves."""
    before, change = load_rows(outputs, column, group), zeros(group)
    for predictor in range(count):
        place = item(scratch.slots, predictor) + column
        hidden = load(scratch.ring, place, EIGHT)
        moved, change = exchange(scratch.gains, predictor * LANES, hidden, before, change)
        if pooling != MEAN:
            # A sum of n rows moves n times as far as each row; a mean whose gradient is divided, 1/n as far.
            size = item(scratch.sizes, predictor)
            moved = hidden + (moved - hidden) * (size if pooling == SUM else 1 / size)
        store(scratch.ring, place, moved)
    add_to_rows(outputs, column, change, group)


@inlined
def pool(scratch: Scratch, count: int, pooled: int, tiles: Tiles) -> None:
    """CBOW: take the mean of all the context's rows, from each word's mean and its number of rows."""
    tile = tiles[0]
    for column in range(0, width_of(tiles), len(tile) * LANES):
        total, rows = zeros(tile), 0.0
        for context in range(1, count + 1):
            total += item(scratch.sizes, context) * load(scratch.ring, item(scratch.slots, context) + column, tile)
            rows += item(scratch.sizes, context)
        total *= 1 / rows
        store(scratch.ring, pooled + column, total)
        store(scratch.entered, pooled + column, total)


@inlined
def unpool(scratch: Scratch, count: int, pooled: int, tiles: Tiles) -> None:
    """CBOW: give every context word the whole change of the pooled vector."""
    tile = tiles[0]
    for column in range(0, width_of(tiles), len(tile) * LANES):
        change = load(scratch.ring, pooled + column, tile) - load(scratch.entered, pooled + column, tile)
        for context in range(1, count + 1):
            add_to(scratch.ring, item(scratch.slots, context) + column, change)
