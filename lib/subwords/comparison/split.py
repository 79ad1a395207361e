"""Divide a corpus into training text and held-out text that shares no passage with it."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from subwords.comparison.copies import leaking_lines, line_keys, line_numbers, repeated_lines
from subwords.settings import TokenizerName
from subwords.training.corpus import EncodedCorpus
from subwords.training.scanner import LINE_END

Array = np.ndarray
_HELD_OUT_ONE_IN = 10
# Longer lines are cut, so that a text on a single line can be divided too.
_LONGEST_LINE = 200


@dataclass
class Split:
    """Two streams of ids. As in `EncodedCorpus`, 0 ends a line and i stands for `types[i - 1]`."""

    name: str
    types: list[str]
    tokenizer: TokenizerName | None
    training: Array
    held_out: Array
    corpus_tokens: int

    @property
    def counts(self) -> Array:
        """How often each id occurs in the training text. Line ends count 0."""
        return np.bincount(self.training[self.training != LINE_END], minlength=len(self.types) + 1)

    def as_corpus(self) -> EncodedCorpus:
        file = io.BytesIO(self.training.tobytes())
        return EncodedCorpus(self.name, file, self.tokenizer, self.types, self.counts[1:], len(self.training))


def split_corpus(corpus: EncodedCorpus, max_tokens: int) -> Split:
    """Sample about `max_tokens` tokens, drop the lines that repeat earlier ones, and hold out a tenth of the rest."""
    used, stream = np.unique(np.concatenate([[LINE_END], *_sample(corpus, max_tokens)]), return_inverse=True)
    stream = stream[1:].astype(np.int32)
    types = [corpus.types[at - 1] for at in used[1:].tolist()]
    if len(stream):
        stream = stream[~repeated_lines(stream)[line_numbers(stream)]]
    if not len(stream):
        return Split(corpus.name, types, corpus.tokenizer, stream, stream, corpus.tokens)
    # A line's side depends on its words alone, so adding text moves no line to the other side.
    lines, parts = line_numbers(stream), (line_keys(stream) >> np.uint64(32)) % _HELD_OUT_ONE_IN
    # Among few lines, chance may leave the first part almost empty. The next is then held out too.
    held = parts <= np.quantile(parts, 0.5 / _HELD_OUT_ONE_IN, method="lower")
    usable = held & ~leaking_lines(stream, held)
    return Split(corpus.name, types, corpus.tokenizer, stream[~held[lines]], stream[usable[lines]], corpus.tokens)


def _sample(corpus: EncodedCorpus, max_tokens: int) -> Iterator[Array]:
    random, bounds = np.random.default_rng(0), corpus.cut(1 << 20)
    for start, end in pairwise(bounds):
        piece = _cut_long_lines(corpus.read(start, end))
        lines = line_numbers(piece)
        # Short lines are taken together, or the copies of a wrapped passage could not be recognised.
        passages = np.flatnonzero(np.diff(lines, prepend=-1))[lines] // _LONGEST_LINE
        # Evenly spaced places in a random order give a sample of very nearly the size asked for.
        places = (random.permutation(passages[-1] + 1) + random.random()) / (passages[-1] + 1)
        yield piece[(places < max_tokens / corpus.tokens)[passages]]


def _cut_long_lines(stream: Array) -> Array:
    if stream[-1] != LINE_END:
        stream = np.append(stream, np.int32(LINE_END))
    lines = line_numbers(stream)
    offsets = np.arange(len(stream)) - np.flatnonzero(np.diff(lines, prepend=-1))[lines]
    cuts = np.flatnonzero((offsets > 0) & (offsets % _LONGEST_LINE == 0) & (stream != LINE_END))
    return np.insert(stream, cuts, LINE_END)


def nearby(stream: Array, distance: int) -> tuple[Array, Array]:
    """The left and right ids of all pairs of tokens that are `distance` apart on one line."""
    lines = np.where(stream == LINE_END, -1, line_numbers(stream))
    together = (lines[:-distance] == lines[distance:]) & (lines[distance:] >= 0)
    return stream[:-distance][together], stream[distance:][together]
