"""The errors that bad input raises. Each message names the file, the place and the cause."""


class SubwordsError(ValueError):
    """The base of every error that is caused by input rather than by a bug."""


class CorpusError(SubwordsError):
    """Text that cannot be read or trained on."""


class SettingsError(SubwordsError):
    """Settings that are impossible, or too large for this machine."""


class FormatError(SubwordsError):
    """A model or test-set file that cannot be read, or a model that cannot be written."""


class DivergenceError(SubwordsError):
    """Training whose loss blew up."""


class DownloadError(SubwordsError):
    """A data set that could not be fetched."""


class UnknownWordError(SubwordsError, KeyError):
    """A word for which the model has no vector."""

    # KeyError would print the message in quotes.
    __str__ = ValueError.__str__


class UnscoredWarning(UserWarning):
    """A test set that got no score, because the model lacks almost all its words."""


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that a word in a message cannot steer the terminal."""
    return "".join(repr(letter)[1:-1] if letter < " " or "\x7f" <= letter < "\xa0" else letter for letter in text)
