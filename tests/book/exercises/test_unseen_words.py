from collections import Counter

import numpy as np
import pytest

from subwords.book.exercises.unseen_words import check_pieces, check_prediction, check_rows


def once(tokens):
    return list(Counter(tokens).values()).count(1)


@pytest.mark.parametrize(
    ("answer", "said"),
    [  # Seven tokens and five types, of which four occur once.
        (lambda tokens: once(tokens) / len(tokens), "Correct."),
        (lambda tokens: once(tokens) / len(set(tokens)), "0.57143, but yours is 0.8.\nThe rate is over tokens"),
        (lambda tokens: len(set(tokens)) / len(tokens), "yours is 0.71429.\nThat counts every type"),
        (lambda tokens: 1 - once(tokens) / len(tokens), "yours is 0.42857.\nThat is the share of tokens that stay"),
        (once, "yours is 4.\nThat is a number"),
    ],
)
def test_prediction(verdict, answer, said):
    assert said in verdict(check_prediction, answer)


@pytest.mark.parametrize(
    ("order", "side", "first", "said"),
    [  # The counts are 1, 4, 1 and 2. The best two cover 6 of 8, and the best one exactly half.
        (lambda counts: np.sort(counts)[::-1], "left", 1, "Correct."),
        (lambda counts: np.sort(counts)[::-1], "left", 0, "0.7) should give 2, but yours is 1.\nThat is one too few"),
        (lambda counts: np.sort(counts)[::-1], "right", 1, "0.5) should give 1, but yours is 2.\nExactly"),
        (np.array, "left", 1, "should give 2, but yours is 3.\nFewer rows would do. Which words"),
        (np.sort, "left", 1, "should give 2, but yours is 4.\nFewer rows would do. Are you starting with the rarest"),
    ],
)
def test_rows(verdict, order, side, first, said):
    def rows_needed(counts, share):
        return np.searchsorted(order(counts).cumsum(), share * counts.sum(), side) + first

    assert said in verdict(check_rows, rows_needed)


def test_pieces(verdict):
    def stats(in_known=set, in_unseen=list, pooled=True):
        def piece_stats(known, unseen, length):
            def cut(word):
                return [word[at : at + length] for at in range(len(word) - length + 1)]

            owners = Counter(piece for word in known for piece in in_known(cut(word)))
            groups = [in_unseen(piece for word in unseen for piece in cut(word))] if pooled else map(cut, unseen)
            share = np.mean([np.mean([piece in owners for piece in group]) for group in groups])
            return share, owners.total() / len(owners)

        return piece_stats

    assert verdict(check_pieces, stats()) == "Correct."
    assert "share of 0.66667, but yours is 0.57143.\nA piece" in verdict(check_pieces, stats(in_unseen=set))
    assert "yours is 0.65.\nPool" in verdict(check_pieces, stats(pooled=False))
    assert "mean of 1.6667, but yours is 2.1667.\nA word counts once" in verdict(check_pieces, stats(in_known=list))
    assert "\nThe share comes first" in verdict(check_pieces, lambda *given: stats()(*given)[::-1])
    assert "'can'}, ['cabana', 'nanny'], 2) should give two numbers" in verdict(check_pieces, lambda *_: 0.5)
    assert "\n" not in verdict(check_pieces, lambda *_: (0, 0))
