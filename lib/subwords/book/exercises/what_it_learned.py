"""The checks of the chapter on what the model learned."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from numbers import Integral

import numpy as np

from subwords.book.exercises import teaching_sentences
from subwords.book.exercises.checking import call, compare, exercise, require, show
from subwords.quantization import unit_rows
from subwords.reference import ReferenceModel

Sentences = list[list[str]]
_STEMS = "run", "walk", "swim", "jump"


def family_gap(sentences: Sentences, ngrams: bool = False) -> float:
    """Train Word2Vec, or FastText, as the chapter does, and return the gap on the verbs' forms in these sentences."""
    model = _trained(sentences, ngrams)
    forms = _forms(model)
    units = _units(model, list(forms))
    stems, (first, second) = np.array(list(forms.values())), np.triu_indices(len(forms), 1)
    cosines, within = (units @ units.T)[first, second], stems[first] == stems[second]
    return round(float(cosines[within].mean() - cosines[~within].mean()), 3)


def _trained(sentences: Sentences, ngrams: bool) -> ReferenceModel:
    model = ReferenceModel(sentences, lengths=(3, 5) if ngrams else None)
    list(model.epochs(100, rate=0.01 if ngrams else 0.1))
    return model


def _forms(model: ReferenceModel) -> dict[str, str]:
    return {word: stem for word in model.words for stem in _STEMS if word.startswith(stem)}


def _units(model: ReferenceModel, words: Sequence[str]) -> np.ndarray:
    return unit_rows(np.array([model.vector(word) for word in words]))


@exercise
def check_shuffle_within(shuffle_within: Callable[[Sentences, np.random.Generator], Sentences]) -> None:
    sentences, results = teaching_sentences(), []
    for seed in 0, 1, 0:
        given = deepcopy(sentences)
        result = call(shuffle_within, given, np.random.default_rng(seed), shown="shuffle_within(sentences, random)")
        require(given == sentences, "the sentences that you were given should stay as they are, but have changed.")
        results.append([list(map(str, sentence)) for sentence in result])
    compare("the number of sentences should be", len(sentences), len(results[0]))
    for old, new in zip(sentences, results[0], strict=True):
        require(sorted(old) == sorted(new), f"{show(old)} should keep its words, but became {show(new)}.")
    changed = sum(old != new for old, new in zip(sentences, results[0], strict=True))
    require(changed > 8, f"most of the 16 sentences should have a new order, but {changed} have.")
    require(results[0] != results[1], "the order should follow `random`, but two seeds give the same.")
    require(results[0] == results[2], "the order should follow `random`, but one seed gives two.")


@exercise
def check_impostor(word: str) -> None:
    require(isinstance(word, str), f"expected a word in quotes, but got {show(word)}.")
    for stem in _STEMS:
        require(stem not in word, f"it should contain none of the verbs, but {show(word)} has {stem!r}.")
    model = _trained(teaching_sentences(), ngrams=True)
    require(word not in model.words, f"it should be an unseen word, but {show(word)} is in the corpus.")
    require(model.rows(word), f"{show(word)} needs a vector, but none of its n-grams has a row.")
    forms = list(_forms(model))
    cosines = _units(model, forms) @ _units(model, [word])[0]
    nearest = f"its best is {cosines.max():.2f}, with {forms[cosines.argmax()]!r}"
    used = " ".join(model.pieces[row] for row in model.rows(word)[:12])
    require(
        cosines.max() > 0.85, f"{show(word)} needs a cosine above 0.85, but {nearest}.\nIt uses the rows of: {used}"
    )
    # Words like "slowly" have earned their place by use, and pass that on.
    borrowed = set(model.rows(word)) & {row for form in forms for row in model.rows(form)}
    require(
        2 * len(borrowed) > len(set(model.rows(word))),
        f"it should be there by accident, but {show(word)} has its rows from another word that the verb is used with.",
    )


@exercise
def check_removed(numbers: Sequence[int]) -> None:
    sentences = teaching_sentences()
    valid = hasattr(numbers, "__len__") and all(isinstance(at, Integral) and 0 <= at < len(sentences) for at in numbers)
    require(valid and len(set(numbers)) <= 4, f"expected at most four numbers from 0 to 15, but got {show(numbers)}.")
    kept = [sentence for at, sentence in enumerate(sentences) if at not in numbers]
    gap = family_gap(kept)
    hint = "\nIn which sentences do relatives meet?" * (gap > 0.2)
    require(gap < 0.14, f"without {show(numbers)}, Word2Vec's gap should be below 0.14, but is {gap:.2f}.{hint}")
    gap = family_gap(kept, ngrams=True)
    require(gap > 0.3, f"without {show(numbers)}, FastText's gap should stay above 0.3, but is {gap:.2f}.")
