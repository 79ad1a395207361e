"""fastText's `.bin`: settings, dictionary, input matrix, output matrix."""

import mmap
import os
import re
import struct
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from subwords.errors import FormatError, SettingsError
from subwords.formats.atomic import replacing
from subwords.formats.shared import blocks_of, decode_words, encode_words, write_array
from subwords.model import Model, NgramTable
from subwords.settings import Settings, TokenizerName
from subwords.text.files import PathLike
from subwords.text.kinds import FASTTEXT_MAGIC as MAGIC

_NEGATIVE_SAMPLING = 2
_CBOW, _SKIPGRAM, _SUPERVISED = 1, 2, 3
_ARGS = "<12id"
_ENTRY_TAIL = np.dtype([("count", "<i8"), ("is_label", "i1")])
# The format has no place for a tokeniser. No tool reads `update_rate` back, so odd values of it stand in.
_RATE_OF_TOKENIZER: dict[TokenizerName, int] = {"lowercase": 100_001, "cased": 100_002, "whitespace": 100_003}


class Args(NamedTuple):
    """fastText's settings, in file order."""

    dim: int
    window: int
    epochs: int
    min_count: int
    negatives: int
    word_ngrams: int
    loss: int
    model: int
    buckets: int
    min_n: int
    max_n: int
    update_rate: int
    sample: float


def recognises(head: bytes) -> bool:
    if head.startswith(MAGIC):
        return True
    # Files from before May 2017 start straight with the settings.
    if len(head) < struct.calcsize(_ARGS):
        return False
    args = Args(*struct.unpack_from(_ARGS, head))
    return 0 < args.dim < 2**16 and 1 <= args.loss <= 4 and 1 <= args.model <= 3


class _Cursor:
    """Reads forward through a file's bytes, and says where it fell short."""

    def __init__(self, data: mmap.mmap, name: str) -> None:
        self.data, self.name, self.at = data, name, 0

    def fail(self, expected: str, found: str) -> FormatError:
        return FormatError(f"{self.name}, byte {self.at:,}: expected {expected}, found {found}")

    def skip(self, size: int, what: str) -> int:
        if size > len(self.data) - self.at:
            raise self.fail(f"{size:,} bytes of {what}", f"{len(self.data) - self.at:,}; the file is cut short")
        self.at += size
        return self.at - size

    def unpack(self, layout: str, what: str) -> tuple[Any, ...]:
        return struct.unpack_from(layout, self.data, self.skip(struct.calcsize(layout), what))

    def entries(self, count: int) -> tuple[list[bytes], np.ndarray]:
        # One match finds where the dictionary ends, and one split takes it apart, both at C speed.
        whole = re.compile(rb"(?:[^\0]{0,1000000}+\0.{9}){%d}+" % count, re.DOTALL).match(self.data, self.at)
        if whole is None:
            raise self.fail(f"a dictionary of {count:,} entries", "fewer; the file is cut short or damaged")
        parts = re.split(rb"\0(.{9})", whole[0], flags=re.DOTALL)
        self.at = whole.end()
        return parts[:-1:2], np.frombuffer(b"".join(parts[1::2]), _ENTRY_TAIL)

    def matrix(self, what: str, rows: int, dim: int) -> np.ndarray:
        shape = self.unpack("<2q", f"the {what}'s shape")
        if shape != (rows, dim):
            raise self.fail(f"an {what} of {rows:,} x {dim:,}", f"{shape[0]:,} x {shape[1]:,}")
        return np.ndarray(shape, "<f4", self.data, self.skip(4 * rows * dim, f"the {what}"))


def read(data: mmap.mmap, path: PathLike, encoding: str) -> Model:
    cursor = _Cursor(data, os.fspath(path))
    version = cursor.unpack("<4xi", "the header")[0] if cursor.data[:4] == MAGIC else None
    if version not in (None, 11, 12):
        raise cursor.fail("fastText format 11 or 12", str(version))
    if _is_floret(data):
        raise FormatError(
            f"{cursor.name}: this is a floret model, whose .bin differs from fastText's. "
            "Open it in floret, and export the words' vectors with save_vectors"
        )
    args = Args(*cursor.unpack(_ARGS, "settings"))
    size, word_count, labels, tokens = cursor.unpack("<3iq", "the dictionary's header")
    if min(args.dim, word_count) < 1 or min(args.buckets, labels) < 0 or size != word_count + labels:
        raise cursor.fail(
            "sizes that are positive and add up",
            f"{args.dim} dimensions, {args.buckets} buckets, and {word_count} words and {labels} labels in {size}",
        )
    pruned = version is not None and cursor.unpack("<q", "the dictionary's header")[0] >= 0
    raw_words, tails = cursor.entries(size)
    if pruned or (version and cursor.unpack("?", "the quantisation flag")[0]):
        raise FormatError(
            f"{cursor.name}: this is a quantised fastText model (.ftz), which is not supported. "
            "Use the .bin that it was made from"
        )
    inputs = cursor.matrix("input matrix", word_count + args.buckets, args.dim)
    cursor.skip(1 if version else 0, "the quantisation flag")
    output = cursor.matrix("output matrix", labels if args.model == _SUPERVISED else word_count, args.dim)
    if cursor.at != len(cursor.data):
        raise cursor.fail("the end of the file", f"{len(cursor.data) - cursor.at:,} more bytes")

    words = decode_words(raw_words[:word_count], encoding, path)
    model = Model(words, inputs[:word_count], counts=tails["count"][:word_count].copy(), tokens=tokens)
    model.tokenizer = next((name for name, rate in _RATE_OF_TOKENIZER.items() if rate == args.update_rate), None)
    min_n = max(args.min_n, 1)
    # Supervised models of version 11 never used n-grams, whatever their settings say.
    if args.buckets and min_n <= args.max_n and (version, args.model) != (11, _SUPERVISED):
        model.ngrams = NgramTable(min_n, args.max_n, args.buckets, inputs[word_count:], encoding=encoding)
    if args.model != _SUPERVISED and args.loss == _NEGATIVE_SAMPLING:
        model.output = output
        with suppress(SettingsError):  # Settings beyond our trainer's limits still leave a model to query.
            model.settings = _settings(args, model.ngrams)
    return model


def _is_floret(data: mmap.mmap) -> bool:
    """floret keeps fastText's magic number and version, but puts two more settings after `max_n`."""
    layout = struct.Struct("<8x44x2i12x3i")
    if len(data) < layout.size:
        return False
    mode, hashes, size, words, labels = layout.unpack_from(data)
    return mode in (1, 2) and 1 <= hashes <= 4 and 0 < size == words + labels


def _settings(args: Args, table: NgramTable | None) -> Settings:
    return Settings(
        "fasttext" if table else "word2vec",
        "cbow" if args.model == _CBOW else "skipgram",
        *(args.dim, args.window, args.epochs, max(args.min_count, 1), args.negatives),
        *((table.min_n, table.max_n) if table else (Settings.min_n, Settings.max_n)),
        sample=args.sample,
    )


def write(model: Model, path: PathLike) -> None:
    table, size, dim = model.ngrams, len(model.words), model.dim
    settings = model.settings or Settings()
    words = encode_words(model.words, r"\0", path, table.encoding if table else "utf-8")
    counts = [1] * size if model.counts is None else model.counts.tolist()
    buckets, min_n, max_n = (table.buckets, table.min_n, table.max_n) if table else (0, 0, 0)
    args = Args(
        *(dim, settings.window, settings.epochs, min(settings.min_count, *counts), settings.negatives),
        word_ngrams=1,
        loss=_NEGATIVE_SAMPLING,
        model=_CBOW if settings.objective == "cbow" else _SKIPGRAM,
        buckets=buckets,
        min_n=min_n,
        max_n=max_n,
        update_rate=_RATE_OF_TOKENIZER[model.tokenizer] if model.tokenizer else 100,
        # For us 0 and 1 both keep every word, but gensim reads 1 as a count.
        sample=settings.sample if settings.sample < 1 else 0.0,
    )
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(MAGIC + struct.pack("<i", 12) + struct.pack(_ARGS, *args))
        file.write(struct.pack("<3i2q", size, size, 0, model.tokens or sum(counts), -1))
        file.writelines(word + struct.pack("<xqx", count) for word, count in zip(words, counts, strict=True))
        file.write(struct.pack("<?2q", False, size + buckets, dim))
        for ids in blocks_of(size, dim):
            write_array(file, model.own_rows(ids))
        for ids in blocks_of(buckets, dim):
            assert table is not None
            rows = table.rows_of_hashes(ids.astype(np.uint32))
            block = np.zeros((len(rows), dim), "<f4")
            block[rows >= 0] = table.rows[rows[rows >= 0]]
            file.write(block.data)
        file.write(struct.pack("<?2q", False, size, dim))
        write_array(file, np.broadcast_to(np.float32(0), (size, dim)) if model.output is None else model.output)
