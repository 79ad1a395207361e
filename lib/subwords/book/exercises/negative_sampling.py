"""The checks of the chapter on negative sampling."""

from collections.abc import Callable

import numpy as np

from subwords.book.exercises.checking import exercise, expect
from subwords.reference import negative_sampling, softmax


@exercise
def check_first_loss(first_loss: Callable[[int], float]) -> None:
    for k in 5, 1, 15:
        loss = negative_sampling(np.ones(2), np.zeros((k + 1, 2)), 0, range(1, k + 1)).loss
        mistakes = {
            "The true word is a question too.": k * np.log(2),
            "The loss adds up the questions; it does not average them.": np.log(2),
            "The loss uses the natural logarithm.": k + 1,
            "The loss is minus the logarithm of the probability.": -loss,
        }
        expect(first_loss, k, gives=loss, mistakes=mistakes)


@exercise
def check_context_chances(context_chances: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> None:
    for k, chances, noise in (2, [0.5, 0.3, 0.2], [0.25, 0.25, 0.5]), (5, [0.1, 0.7, 0.2], [0.6, 0.3, 0.1]):
        scores = np.log(np.divide(chances, noise) / k)
        mistakes = {
            "The proportions are right. What must probabilities add up to?": np.divide(chances, k),
            "The best score divides by the noise, so you must multiply by it.": softmax(scores),
        }
        expect(context_chances, scores, np.array(noise), gives=chances, mistakes=mistakes)


@exercise
def check_made_up_counts(made_up_counts: Callable[[np.ndarray, np.ndarray, int], np.ndarray]) -> None:
    for true, noise, k in ([6, 1, 3], [0.6, 0.3, 0.1], 5), ([2, 0, 4, 4], [0.1, 0.2, 0.3, 0.4], 2):
        # The trainer's way, a round at a time: what lands on the true word is drawn again.
        counts, pending = np.zeros(len(true)), k * np.array(true, float)
        for _ in range(100):
            drawn = np.outer(pending, noise)
            pending = drawn.diagonal()
            counts += drawn.sum(axis=0) - pending
        plain = k * np.outer(true, noise)
        mistakes = {
            "That leaves out the redraw. Take one true word at a time.": plain.sum(axis=0),
            "A draw of the true word is not lost, but drawn again.": plain.sum(axis=0) - plain.diagonal(),
            "Each true pair draws k negatives.": counts / k,
        }
        expect(made_up_counts, np.array(true), np.array(noise), k, gives=counts, mistakes=mistakes, tolerance=1e-3)
