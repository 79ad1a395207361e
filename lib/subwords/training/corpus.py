"""Read a corpus once, and keep its token ids in a temporary file."""

import hashlib
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import IO

import numpy as np
from tqdm.std import tqdm

from subwords.errors import CorpusError
from subwords.progress import progress_bar
from subwords.settings import TokenizerName
from subwords.text.sources import Source
from subwords.text.tokens import refuse_unsegmented
from subwords.training.scanner import LINE_END, Scanner, grown, new_token_ids

Array = np.ndarray
_ID_BYTES = 4


@dataclass
class EncodedCorpus:
    """A stream of ids on disk. Id 0 ends a line, and id i stands for `types[i - 1]`."""

    name: str
    file: IO[bytes]
    # None for token lists, which are taken as given.
    tokenizer: TokenizerName | None
    types: list[str] = field(default_factory=list)
    counts: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    length: int = 0
    # Tokens that have a line to themselves.
    lone_tokens: int = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def tokens(self) -> int:
        return int(self.counts.sum())

    def read(self, start: int, end: int) -> Array:
        """Part of the stream. It is read, not mapped, so that memory use stays flat."""
        with self._lock:
            self.file.seek(start * _ID_BYTES)
            return np.frombuffer(self.file.read((end - start) * _ID_BYTES), np.int32)

    def cut(self, size: int) -> Array:
        """The bounds of pieces of at most `size` ids, which end with a line unless the line is longer."""
        bounds = [0]
        while bounds[-1] < self.length:
            piece = self.read(bounds[-1], bounds[-1] + size)
            line_ends = np.flatnonzero(piece == LINE_END)
            bounds.append(bounds[-1] + (line_ends[-1] + 1 if len(line_ends) else len(piece)))
        return np.array(bounds)

    def digest(self) -> str:
        """A fingerprint of the tokens."""
        self.file.seek(0)
        digest = hashlib.file_digest(self.file, "sha256")  # type: ignore[call-overload]
        digest.update(ascii(self.types).encode())
        return digest.hexdigest()


@contextmanager
def encode(source: Source, tokenizer: TokenizerName, progress: bool | None) -> Iterator[EncodedCorpus]:
    """Read `source` to its end. The temporary file lasts as long as the `with` block."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    blocks: Iterator[Array]
    try:
        if source.blocks is not None:
            scanner = Scanner(tokenizer, source.name)
            corpus = EncodedCorpus(source.name, file, tokenizer)
            ids, blocks = scanner.ids, map(scanner.scan, source.blocks)
        else:
            corpus = EncodedCorpus(source.name, file, None)
            ids = new_token_ids()
            blocks = _number_tokens(source.token_lists or iter(()), ids)
        with progress_bar("reading", None, progress) as bar:
            counts = _spill(blocks, corpus, bar)
        for token, number in ids.items():
            if not isinstance(token, str):
                raise CorpusError(f"{source.name}: tokens must be strings, but one is {token!r:.60}")
            if number != LINE_END:
                corpus.types.append(str(token))
        corpus.counts = counts[1 : len(corpus.types) + 1]
        if not corpus.types:
            raise CorpusError(f"{source.name}: the corpus is empty; it holds no words")
        if corpus.tokenizer not in (None, "whitespace"):
            refuse_unsegmented(corpus.types, corpus.counts.tolist(), source.name)
        _refuse_other_lists(corpus)
        # The scanner's tables are as large as the vocabulary, and training needs the room.
        scanner = ids = blocks = None  # type: ignore[assignment]
        yield corpus
    finally:
        with suppress(OSError):  # On a full disk, closing tries the failed write again.
            file.close()


def _refuse_other_lists(corpus: EncodedCorpus) -> None:
    """Raise if words were passed where sentences belong, or sentences where words do."""
    if corpus.tokenizer is None:
        once = (corpus.types[at] for at in np.flatnonzero(corpus.counts == 1).tolist())
        texts = [token for token in once if token.count(" ") > 2]
        if texts and 2 * sum(map(len, texts)) > np.dot(list(map(len, corpus.types)), corpus.counts):
            raise CorpusError(
                f"{corpus.name}: its lists hold whole texts such as {texts[0][:60]!r}, where words belong. "
                "Pass a flat list of the texts alone"
            )
    if 2 * corpus.lone_tokens > corpus.tokens:
        lines = "no line holds" if corpus.lone_tokens == corpus.tokens else "few lines hold"
        raise CorpusError(
            f"{corpus.name}: {lines} two words, and a word alone has no context. Put a sentence on "
            "each line; in Python, pass a list of sentences or of token lists, not a list of words"
        )


def _number_tokens(token_lists: Iterator[Sequence[str]], ids: dict[object, int]) -> Iterator[Array]:
    while True:
        block: list[int] = []
        for tokens in islice(token_lists, 2000):
            try:
                block += map(ids.__getitem__, tokens)
            except TypeError:
                raise CorpusError(f"the corpus: tokens must be strings, not as in {tokens!r:.60}") from None
            block.append(LINE_END)
        if not block:
            return
        yield np.array(block, np.int32)


def _spill(blocks: Iterator[Array], corpus: EncodedCorpus, bar: tqdm) -> Array:
    counts = np.zeros(1, np.int64)
    # Whether each of the last two ids was a word.
    before = np.zeros(2, bool)
    for block in filter(len, blocks):
        # Empty lines are dropped, so that they cannot change the model.
        is_word = block != LINE_END
        block = block[is_word | np.concatenate([before[1:], is_word[:-1]])]
        is_word = np.concatenate([before, block != LINE_END])
        corpus.lone_tokens += int(np.count_nonzero(is_word[1:-1] & ~(is_word[:-2] | is_word[2:])))
        before = is_word[-2:]
        counts = grown(counts, block.max(initial=0) + 1)
        np.add.at(counts, block, 1)
        try:
            corpus.file.write(block.tobytes())
            corpus.file.flush()
        except OSError as problem:
            raise CorpusError(
                f"{tempfile.gettempdir()}: {problem.strerror}. Training keeps {_ID_BYTES} bytes a token there; "
                "set TMPDIR to a folder with more room"
            ) from problem
        corpus.length += len(block)
        bar.update(len(block))
    return counts
