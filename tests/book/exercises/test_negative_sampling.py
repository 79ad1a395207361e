import numpy as np

from subwords.book.exercises.negative_sampling import check_context_chances, check_first_loss, check_made_up_counts


def test_first_loss(verdict):
    assert "(5) should give 4.1589, but yours is 3.4657.\nThe true word" in verdict(
        check_first_loss, lambda k: k * np.log(2)
    )


def test_context_chances(verdict):
    assert "add up to" in verdict(check_context_chances, lambda scores, noise: np.exp(scores) * noise)


def test_made_up_counts(verdict):
    assert "leaves out the redraw" in verdict(check_made_up_counts, lambda true, noise, k: k * true.sum() * noise)
