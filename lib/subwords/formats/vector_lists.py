"""What word2vec's text and binary formats share: a header, and then one vector a word."""

import os
from collections.abc import Callable

import numpy as np

from subwords.errors import FormatError
from subwords.formats.atomic import replacing
from subwords.formats.shared import blocks_of, check_finite, encode_words
from subwords.model import Model
from subwords.text.files import PathLike

HEADER = rb"\s*(\d{1,18})[ \t]+(\d{1,9})[ \t]*\r?\n"
_SEPARATORS = r" \t\n\r\v\f\0"


def as_model(words: list[str], rows: np.ndarray, path: PathLike) -> Model:
    if not words or not rows.shape[1]:
        raise FormatError(f"{os.fspath(path)}: expected words with vectors, found none")
    check_finite(rows, words, os.fspath(path))
    if len(set(words)) < len(words):
        # As in gensim, a repeated word keeps its first vector.
        firsts = sorted({word: at for at, word in reversed(list(enumerate(words)))}.values())
        words, rows = [words[at] for at in firsts], rows[firsts]
    return Model(words, rows)


def write_records(model: Model, path: PathLike, record: Callable[[bytes, np.ndarray], bytes]) -> None:
    """Write the header, and a record made from each word and its vector."""
    words = encode_words(model.words, _SEPARATORS, path)
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(b"%d %d\n" % (len(words), model.dim))
        # Blocks large enough for `compose` to share among threads.
        for ids in blocks_of(len(words), model.dim // 4):
            block = slice(ids[0], ids[-1] + 1)
            file.writelines(map(record, words[block], model.compose(model.words[block], ids).astype("<f4", copy=False)))
