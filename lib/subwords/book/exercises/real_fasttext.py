"""The checks of the chapter on real fastText."""

import math
from collections.abc import Callable
from itertools import product

import numpy as np

from subwords.book.exercises import teaching_sentences
from subwords.book.exercises.checking import call, compare, exercise, expect, require, show
from subwords.char_ngrams import ngram_hash, ngrams


@exercise
def check_sharing(expected_sharing: Callable[[int, int], float]) -> None:
    count = 80_000
    for buckets in 100_000, 20_000, 500_000, 2_000_000:
        alone = (1 - 1 / buckets) ** (count - 1)
        used = buckets * (1 - math.exp(-count / buckets))
        mistakes = {
            "That is the share that are alone.": alone,
            "That is the mean load of a bucket. When do all the others miss one n-gram's bucket?": count / buckets,
            "The first n-gram in a shared bucket is not alone either.": 1 - used / count,
        }
        expect(expected_sharing, count, buckets, gives=1 - alone, mistakes=mistakes, tolerance=0.01)


@exercise
def check_update(update: Callable[[np.ndarray, list[int], np.ndarray, float], None]) -> None:
    gradient, rate = [1.0, -2.0], 0.1
    for rows in [0, 2], [1, 3, 1]:
        before = np.arange(1.0, 9).reshape(4, 2)
        inputs, shown = before.copy(), f"update(inputs, {rows}, {gradient}, {rate})"
        call(update, inputs, list(rows), np.array(gradient), rate, shown=shown)
        uses = np.bincount(rows, minlength=len(inputs))[:, None]
        move = -rate * uses * gradient
        mistakes = {
            "Nothing moved. Change the matrix in place.": 0 * move,
            "Move against the gradient.": -move,
            "Scale the gradient by the step size.": move / rate,
            "That is the true gradient of a mean. How much of it does fastText give each row?": move / len(rows),
            "A row that is listed twice must move twice; `inputs[rows] -= ...` moves it once.": move / uses.clip(1),
        }
        compare(f"{shown} should change `inputs` by", move + 0.0, inputs - before, mistakes)  # Adding 0 clears -0.0.


@exercise
def check_collision(find_collision: Callable[[list[str], int], tuple[str, str]]) -> None:
    few = sorted({gram for sentence in teaching_sentences() for word in sentence for gram in ngrams(word)})
    many = ["".join(letters) for size in (3, 4, 5) for letters in product("aeinrst", repeat=size)]
    for grams, buckets in (few, 2_000), (many, 2_000_000):
        shown = f"find_collision(<{len(grams):,} n-grams>, {buckets})"
        pair = call(find_collision, list(grams), buckets, shown=shown)
        hint = "\nThere is such a pair. Do you compare buckets or whole hashes? Is a `return` missing?" * (pair is None)
        is_pair = isinstance(pair, tuple | list) and len(pair) == 2 and all(isinstance(each, str) for each in pair)
        require(is_pair, f"{shown} should give two n-grams, but gave {show(pair)}.{hint}")
        require(pair[0] != pair[1], f"{shown} should give two different n-grams, but both are {show(pair[0])}.")
        require(set(pair) <= set(grams), f"{shown} should give two n-grams of that list, but gave {show(pair)}.")
        first, second = (ngram_hash(gram) % buckets for gram in pair)
        landed = f"{show(pair[0])} lands in {first} and {show(pair[1])} in {second}"
        require(first == second, f"{shown} should give two n-grams of one bucket, but {landed}.")
