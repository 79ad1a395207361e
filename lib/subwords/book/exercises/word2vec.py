"""The checks of the chapter on Word2Vec."""

from collections.abc import Callable

import numpy as np

from subwords.book.exercises.checking import call, compare, exercise, expect, show
from subwords.reference import SoftmaxNetwork, skipgram_pairs, softmax


@exercise
def check_pair_count(pair_count: Callable[[int, int], int]) -> None:
    for length, window in (7, 2), (1209, 3), (3, 5), (1, 2):
        pairs = len(skipgram_pairs([["word"] * length], window))
        mistakes = {
            "Words near the two ends have fewer neighbours.": 2 * length * window,
            "Each word predicts to its left and to its right.": pairs / 2,
            "This window is wider than the sentence.": 2 * length * window - window * (window + 1),
        }
        expect(pair_count, length, window, gives=pairs, mistakes=mistakes)


@exercise
def check_cbow_gradient(cbow_gradient: Callable[..., np.ndarray]) -> None:
    inputs = np.array([[-1.0, 1], [1, 2], [0, -1], [2, 0]])
    outputs = np.array([[1.0, -1], [-2, 1], [1, 0], [0, 1]])
    for context in [0, 1], [3, 1, 3, 0]:
        slopes = np.zeros_like(inputs)
        for place in np.ndindex(inputs.shape):
            for nudge in 1e-5, -1e-5:
                moved = inputs.copy()
                moved[place] += nudge
                slopes[place] -= np.log(softmax(outputs @ moved[context].mean(axis=0))[2]) / (2 * nudge)
        repeats = np.maximum(np.bincount(context, minlength=len(inputs)), 1)[:, None]
        mistakes = {
            "The hidden vector is a mean, so each row has only its part of the gradient.": slopes * len(context),
            "A word that is in the context twice counts twice.": slopes / repeats,
            "The sign is reversed: the error is the probability minus the label.": -slopes,
        }
        shown = f"cbow_gradient(inputs, outputs, {context}, 2), with the tables of “One prediction by hand”,"
        expect(cbow_gradient, inputs, outputs, context, 2, gives=slopes, mistakes=mistakes, shown=shown)


@exercise
def check_set_weights(set_weights: Callable[..., None]) -> None:
    # Not symmetric, unlike a text's counts, so that rows cannot pass for columns.
    for counts in np.array([[0.0, 3, 1], [3, 0, 2], [1, 2, 4]]), np.array([[1.0, 5, 1], [2, 1, 1], [4, 3, 1]]):
        network, shares = SoftmaxNetwork(len(counts)), counts / counts.sum()
        frequencies, before = shares.sum(axis=0), network.gradients(shares)[0]
        shown = f"set_weights(weights, {show(counts)})"
        call(set_weights, network.weights, counts, shown=shown)
        mistakes = {
            "Nothing changed. Assign into the dictionary that you were given.": before,
            "Every word is equally likely now. Which weights act whatever the centre word is?": np.log(len(counts)),
            "The softmax takes exponentials. What undoes them?": -frequencies @ np.log(softmax(frequencies)),
        }
        loss = network.gradients(shares)[0]
        compare(f"after {shown}, the loss should be", -frequencies @ np.log(frequencies), loss, mistakes)
