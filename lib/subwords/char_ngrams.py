"""Character n-grams, and fastText's hash of them."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from subwords.errors import SettingsError

FNV_OFFSET = 2166136261
FNV_PRIME = 16777619
# fastText's token for a line end. It has no n-grams.
END_OF_LINE = "</s>"


def ngrams(word: str, min_n: int = 3, max_n: int = 6) -> list[str]:
    """Return the character n-grams of `<word>` in fastText's order: by start, then by length.

    >>> ngrams("cat", 3, 4)
    ['<ca', '<cat', 'cat', 'cat>', 'at>']
    """
    if not 1 <= min_n <= max_n:
        raise SettingsError(f"n-gram lengths need 1 <= min_n <= max_n, not min_n={min_n} and max_n={max_n}")
    marked = f"<{word}>"
    size, lengths = len(marked), range(min_n, min(max_n, len(marked)) + 1)
    found = [marked[start : start + n] for start in range(size) for n in lengths if start + n <= size]
    # A boundary mark alone says nothing about the word.
    return found[1:-1] if min_n == 1 else found


@lru_cache(maxsize=1 << 16)
def ngram_hash(ngram: str) -> int:
    """Return fastText's 32-bit FNV-1a hash of an n-gram.

    >>> ngram_hash("<ca")
    1066916747
    """
    value = FNV_OFFSET
    for byte in ngram.encode():
        # fastText reads bytes as signed chars, and every published model depends on that slip.
        signed = byte - 256 if byte >= 128 else byte
        value = ((value ^ signed) * FNV_PRIME) & 0xFFFFFFFF
    return value


def hash_word(word: str, min_n: int, max_n: int) -> list[int]:
    """The hashes of one word's n-grams. Each continues the hash of the n-gram one character shorter."""
    characters = list(map(_signed_bytes, f"<{word}>"))
    hashes = []
    for start in range(len(characters) - min_n + 1):
        value, missing = FNV_OFFSET, min_n
        for character in characters[start : start + max_n]:
            for signed in character:
                value = ((value ^ signed) * FNV_PRIME) & 0xFFFFFFFF
            missing -= 1
            if missing <= 0:
                hashes.append(value)
    return hashes[1:-1] if min_n == 1 else hashes


@cache
def _signed_bytes(character: str) -> list[int]:
    return np.frombuffer(character.encode(), np.int8).tolist()


def hash_words(words: Sequence[str], min_n: int, max_n: int, encoding: str = "utf-8") -> tuple[np.ndarray, np.ndarray]:
    """Hash the n-grams of many words at once: return all hashes in order, and how many each word has."""
    step = 4096
    blocks = [
        _hash_block(words[start : start + step], min_n, max_n, encoding) for start in range(0, len(words), step)
    ] or [(np.empty(0, np.uint32), np.empty(0, np.int64))]
    hashes, counts = zip(*blocks, strict=True)
    return np.concatenate(hashes), np.concatenate(counts)


def _hash_block(words: Sequence[str], min_n: int, max_n: int, encoding: str) -> tuple[np.ndarray, np.ndarray]:
    marked = [f"<{word}>".encode(encoding, "surrogateescape") for word in words]
    data = np.frombuffer(b"".join(marked), np.int8)
    # In UTF-8 a character starts at every byte but 10xxxxxx, which is -128 to -65 when signed.
    starts = np.flatnonzero(data >= -64)
    widths = np.diff(starts, append=len(data))
    word_ends = np.searchsorted(starts, np.cumsum([len(word) for word in marked]))
    lengths = np.diff(word_ends, prepend=0)
    room = np.repeat(word_ends, lengths) - np.arange(len(starts))

    signed = data.astype(np.int32).view(np.uint32)
    first_bytes = signed[starts]
    wide = np.flatnonzero(widths > 1)
    sizes = np.arange(min_n, min(max_n, lengths.max()) + 1)
    hashes = np.empty((len(starts), len(sizes)), np.uint32)
    # An n-gram's hash continues that of the n-gram one character shorter, so one pass serves each length.
    running = np.full(len(starts), FNV_OFFSET, np.uint32)
    for offset in range(sizes.max(initial=0)):
        running[: len(starts) - offset] ^= first_bytes[offset:]
        running *= np.uint32(FNV_PRIME)
        pending, byte = wide[wide >= offset], 1
        while len(pending):
            at = pending - offset
            running[at] = (running[at] ^ signed[starts[pending] + byte]) * np.uint32(FNV_PRIME)
            byte += 1
            pending = pending[widths[pending] > byte]
        if offset + 1 >= min_n:
            hashes[:, offset + 1 - min_n] = running

    fits = room[:, None] >= sizes
    if min_n == 1:
        fits[word_ends - 1, 0] = fits[word_ends - lengths, 0] = False
    if END_OF_LINE in words:
        fits[np.repeat([word == END_OF_LINE for word in words], lengths)] = False
    return hashes[fits], np.add.reduceat(fits, word_ends - lengths, dtype=np.int64).sum(axis=1)
