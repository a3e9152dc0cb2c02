"""A board's parameters and numbers, as mappings that can be assigned to."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import UnknownNameError
from ._start import LONGEST_SIDE_OF_DATA
from ._values import as_typed, grid_of, read_only


def _spelled(name: object, known: list[str], what: str) -> str:
    """The board's own spelling of a name. Letter case does not count, and `-` is like `_`."""
    for own in known:
        if isinstance(name, str) and own.lower().replace("-", "_") == name.lower().replace("-", "_"):
            return own
    raise UnknownNameError(f"there is no {what} {name!r}; this rule has {', '.join(known) or 'none'}")


class Parameters(Mapping[str, int | float | str]):
    """What `--set` can set. A whole number is a count, and a float a share, where a parameter takes both."""

    def __init__(self, board: _core.Board) -> None:
        self._board = board

    def __getitem__(self, name: str) -> int | float | str:
        values = dict(self._board.parameters())
        return values[_spelled(name, list(values), "parameter")]

    def __setitem__(self, name: str, value: object) -> None:
        self._board.set_parameter(_spelled(name, list(self), "parameter"), as_typed(value))

    def update(self, values: Mapping[str, object] | None = None, /, **more: object) -> None:
        """Sets several parameters, one after the other. If one is refused, none is set."""
        for parameters in (Parameters(self._board.copy()), self):
            for name, value in {**(values or {}), **more}.items():
                parameters[name] = value

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._board.parameters())

    def __len__(self) -> int:
        return len(self._board.parameters())

    def __repr__(self) -> str:
        return repr(dict(self._board.parameters()))


class Numbers(Mapping[str, NDArray[np.float32]]):
    """The numbers that a model's cells hold, each as a read-only array that is indexed [y, x]."""

    def __init__(self, board: _core.Board) -> None:
        self._board = board

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        values, width = self._board.number(_spelled(name, list(self), "number"))
        return read_only(values, -1, width)

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        """Takes an array, or one value for all cells. A cell whose value is NaN stays as it is."""
        name = _spelled(name, list(self), "number")
        if np.isscalar(values):
            values = np.broadcast_to(values, self._board.area()[:1:-1])
        grid = grid_of(values, name, LONGEST_SIDE_OF_DATA)
        # A value that overflows becomes infinite, and is then refused with its place.
        with np.errstate(over="ignore"):
            flat = grid.astype(np.float32, order="C").ravel()
        self._board.set_number(name, flat, (grid.shape[1], grid.shape[0]))

    def __iter__(self) -> Iterator[str]:
        return iter(self._board.number_names())

    def __len__(self) -> int:
        return len(self._board.number_names())

    def __repr__(self) -> str:
        return f"<the numbers {', '.join(self) or '(none)'}>"
