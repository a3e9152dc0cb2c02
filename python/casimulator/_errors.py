"""The package's exceptions and its warning."""

import errno
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


class Error(ValueError):
    """Something could not be done. The board is as it was, or at a whole generation of its run."""

    #: The file at fault, if there is one, and the line and the column in it, counted from 1.
    file: str | None = None
    line: int | None = None
    column: int | None = None
    #: The frame of what `run`, `sweep` or `search` had finished. A KeyboardInterrupt gets it too.
    partial: Any = None


class FileError(Error):
    """A file or a text could not be read or written, as when a model has a mistake."""

    def __init__(
        self, message: str, file: str | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(message)
        self.file, self.line, self.column = file, line, column


class LimitError(Error):
    """Something is past a stated limit."""


class UnknownNameError(Error, KeyError):
    """A board has no parameter or number of that name."""

    def __str__(self) -> str:
        # A KeyError would put the message in quotes.
        return str(self.args[0])


class OutsideError(Error, IndexError):
    """A cell is not on the board."""


class InputWarning(UserWarning):
    """Something was read or saved, but not wholly or not beyond doubt."""


def warn(messages: Iterable[str], depth: int = 3) -> None:
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=depth)


@contextmanager
def keeping(frame_of: Callable[[list[str]], object]) -> Iterator[list[str]]:
    """Gives a list for the finished parts of a table. If the work is cut short, the exception gets their frame."""
    done: list[str] = []
    try:
        yield done
    except BaseException as error:
        vars(error)["partial"] = frame_of(done) if done else None
        raise


def check_exists(path: Path) -> None:
    """A path may go on inside a file, as to a member of a zip file."""
    if not os.path.exists(path) and not any(os.path.isfile(it) for it in path.parents):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
