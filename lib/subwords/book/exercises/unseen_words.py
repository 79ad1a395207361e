"""The checks of the chapter on unseen words."""

from collections.abc import Callable

import numpy as np

from subwords.book.exercises import teaching_sentences
from subwords.book.exercises.checking import call, compare, exercise, expect, require, show, show_call


@exercise
def check_prediction(predict_rate: Callable[[list[str]], float]) -> None:
    texts = [text.split() for text in ("the dog saw the cat the end", "so so so", "we walk home")]
    for tokens in [*texts, [word for sentence in teaching_sentences() for word in sentence]]:
        alone = sum(word not in tokens[:at] + tokens[at + 1 :] for at, word in enumerate(tokens))
        mistakes = {
            "The rate is over tokens, not types.": alone / len(set(tokens)),
            "That counts every type. Which words vanish with one token?": len(set(tokens)) / len(tokens),
            "That is the share of tokens that stay known.": 1 - alone / len(tokens),
            "That is a number of tokens. Give their share.": alone,
        }
        expect(predict_rate, tokens, gives=alone / len(tokens), mistakes=mistakes)


@exercise
def check_rows(rows_needed: Callable[[np.ndarray, float], int]) -> None:
    def taken(counts: np.ndarray, share: float) -> int:
        return next(rows for rows in range(len(counts) + 1) if counts[:rows].sum() >= share * counts.sum())

    for counts in np.array([1, 4, 1, 2]), 1000 // np.arange(200, 0, -1):
        for share in 0.7, 0.5, 0.9, 0.99:
            rows = taken(np.sort(counts)[::-1], share)
            is_exact = np.sort(counts)[::-1][:rows].sum() == share * counts.sum()
            mistakes = {
                "That is one too few. Is it a place in the list, counted from 0?": rows - 1,
                **({"Exactly that share is enough.": rows + 1} if is_exact else {}),
                "Fewer rows would do. Which words should get one first?": taken(counts, share),
                "Fewer rows would do. Are you starting with the rarest words?": taken(np.sort(counts), share),
            }
            expect(rows_needed, counts, share, gives=rows, mistakes=mistakes)


@exercise
def check_pieces(piece_stats: Callable[[set[str], list[str], int], tuple[float, float]]) -> None:
    known, unseen = ["banana", "bandana", "can"], ["cabana", "nanny"]
    # For each length: the right share, then by distinct pieces and word by word; the right mean, then with repeats.
    for length, shares, means in (
        (2, (6 / 9, 4 / 7, (4 / 5 + 2 / 4) / 2), (10 / 6, 13 / 6)),
        (3, (3 / 7, 3 / 7, (2 / 4 + 1 / 3) / 2), (9 / 7, 10 / 7)),
    ):
        shown = show_call(piece_stats, [known, unseen, length]).replace("[", "{", 1).replace("]", "}", 1)
        found = call(piece_stats, set(known), list(unseen), length, shown=shown)
        is_pair = isinstance(found, tuple | list | np.ndarray) and len(found) == 2
        require(is_pair, f"{shown} should give two numbers, but gave {show(found)}.")
        mistakes = {
            "A piece of the unseen words counts each time that it occurs.": shares[1],
            "Pool the pieces of all the unseen words.": shares[2],
            "That is the share of pieces that are not known.": 1 - shares[0],
            "The share comes first, and then the mean.": means[0],
        }
        compare(f"{shown} should give a share of", shares[0], found[0], mistakes)
        mistakes = {"A word counts once for a piece, however often it holds it.": means[1]}
        compare(f"{shown} should give a mean of", means[0], found[1], mistakes)
