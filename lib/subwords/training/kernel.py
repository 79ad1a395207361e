"""The compiled update. `subwords.reference` holds the same mathematics in plain NumPy.

A word's vector is the mean of its rows, and each row gets the whole gradient, so the mean moves by exactly
that gradient. The kernel therefore gathers the mean when a word enters the window, trains that one local
vector, and scatters its total change when the word leaves. The local vectors live in a ring.
"""

from subwords.training.jit import compiled
from subwords.training.simd import EIGHT, LANES, Size, item, load, prefetch, store
from subwords.training.steps import (
    BATCH,
    FLOATS_PER_CACHE_LINE,
    MEAN,
    Array,
    Scratch,
    Tiles,
    count_uses,
    fetch_next,
    find_group,
    gather,
    move,
    pool,
    rows_of,
    scatter,
    score,
    scores_to_gains,
    unpool,
    width_of,
)


@compiled
def update(
    inputs: Array,
    outputs: Array,
    row_starts: Array,
    rows: Array,
    words: Array,
    spans: Array,
    targets: Array,
    window: int,
    cbow: bool,
    first_rate: float,
    last_rate: float,
    scratch: Scratch,
    tiles: Tiles,
    group_size: Size,
    pooling_number: Size,
) -> int:
    """Train on a run of words. Add the loss to `scratch.losses`, and return the number of predictions.

    The words at positions `spans[p, 0]` to `spans[p, 1]`, both included, predict word `p`. They share the
    output rows `targets[p]`: the word itself, then its negatives. The last three arguments are tuples, which
    makes their lengths compile-time constants.
    """
    width, total, pooling = width_of(tiles), len(words), len(pooling_number)
    mask, pooled = len(scratch.ring) - 2, (len(scratch.ring) - 1) * width
    predictions = 0
    for centre in range(-window, total + window if total else -window):
        entering, leaving = centre + window, centre - window
        if entering < total:
            first, end = rows_of(row_starts, words, entering)
            gather(inputs, rows, first, end, scratch, (entering & mask) * width, tiles, pooling)
            count_uses(rows, first, end, scratch, 1)
        # The next word's rows and the leaving word's are fetched among the arithmetic. Finding a word's rows
        # takes two lookups in a row, so those are asked for earlier still.
        ahead, ahead_end = rows_of(row_starts, words, entering + 1)
        behind, behind_end = rows_of(row_starts, words, leaving)
        listed = rows_of(row_starts, words, entering + 2)[0]
        prefetch(rows, listed)
        prefetch(rows, listed + FLOATS_PER_CACHE_LINE)
        prefetch(row_starts, item(words, min(entering + 3, total - 1)))

        start, stop = (spans[centre, 0], spans[centre, 1]) if 0 <= centre < total else (0, 0)
        rate = first_rate + (last_rate - first_rate) * centre / total
        while start < stop:
            count = stop - start if cbow else min(stop - start, BATCH)
            scratch.slots[0] = pooled
            for context in range(count):
                position = start + context
                position += position >= centre
                scratch.slots[context + cbow] = (position & mask) * width
                if cbow or pooling != MEAN:
                    first, end = rows_of(row_starts, words, position)
                    scratch.sizes[context + cbow] = end - first
            start += count
            if cbow:
                pool(scratch, count, pooled, tiles)
            predictors = 1 if cbow else count

            for number in range(len(scratch.signs)):
                group = find_group(targets, centre, number, scratch, group_size, tiles)
                following = find_group(targets, min(centre + 1, total - 1), number, scratch, group_size, tiles)
                for predictor in range(predictors):
                    ahead = fetch_next(inputs, rows, ahead, ahead_end, tiles)
                    scores = score(scratch.ring, item(scratch.slots, predictor), outputs, group, tiles)
                    store(scratch.gains, predictor * LANES, scores)
                scores_to_gains(scratch, predictors, load(scratch.signs, number * LANES, EIGHT), rate)
                for column in range(0, width, LANES):
                    if column % FLOATS_PER_CACHE_LINE:
                        ahead = fetch_next(inputs, rows, ahead, ahead_end, tiles)
                    else:
                        for row in following:
                            prefetch(outputs, row + column)
                    behind = fetch_next(inputs, rows, behind, behind_end, tiles)
                    move(outputs, group, column, scratch, predictors, pooling)
            if cbow:
                unpool(scratch, count, pooled, tiles)
            predictions += predictors

        if leaving >= 0:
            first, end = rows_of(row_starts, words, leaving)
            slot = (leaving & mask) * width
            ahead = scatter(inputs, rows, first, end, scratch, slot, tiles, pooling, ahead, ahead_end)
            count_uses(rows, first, end, scratch, -1)
        while ahead < ahead_end:
            ahead = fetch_next(inputs, rows, ahead, ahead_end, tiles)
    return predictions
