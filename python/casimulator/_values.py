"""Checks the user's values, and turns them into what the native module takes."""

from __future__ import annotations

import io
import operator
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import Error, LimitError

if TYPE_CHECKING:
    import pandas as pd

MOST_CELLS = 1 << 30
LONGEST_SIDE = 1 << 26
LAST_GENERATION = 1 << 127
FURTHEST = 1 << 62

Scalar = TypeVar("Scalar", bound=np.generic)


class Box(NamedTuple):
    """A rectangle of cells, by its top left cell and its size."""

    x: int
    y: int
    width: int
    height: int


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        # Python refuses to spell out a number of many thousand digits.
        shown = number if number.bit_length() < 200 else "so large a number"
        raise Error(f"{name} must be a whole number from {least} to {most}, not {shown}")
    return number


def optional_whole(name: str, value: SupportsIndex | None, least: int, most: int) -> int | None:
    return None if value is None else whole(name, value, least, most)


def generations(value: SupportsIndex) -> int:
    return whole("the number of steps", value, 0, LAST_GENERATION)


def as_typed(value: object) -> str:
    """A parameter's value as it would be typed after `--set`."""
    if isinstance(value, float | np.floating):
        # A share is told from a count by its decimal point, which 1e-05 lacks.
        return np.format_float_positional(value, trim="0")
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    if isinstance(value, tuple):
        return "x".join(map(str, value))
    return str(value)


def grid_of(values: ArrayLike, what: str, longest_side: int = LONGEST_SIDE) -> NDArray[Any]:
    """An array of two axes and plain numbers, which has not been copied yet."""
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise Error(f"{what} must be rows of equal length") from error
    if array.ndim != 2:
        raise Error(f"{what} must have two axes, [y, x], and this array has {array.ndim}")
    if array.size > MOST_CELLS or max(array.shape) > longest_side:
        size = as_typed(array.shape[::-1])
        raise LimitError(
            f"an array of {size} is too large: the limits are 2^30 cells and {longest_side} a side"
        )
    if array.dtype.kind not in "biuf":
        raise Error(f"{what} must be numbers, not {array.dtype}")
    if np.ma.is_masked(values):
        raise Error(f"{what} must not be masked: choose what masked cells become, with filled()")
    return array


def states_of(cells: NDArray[Any]) -> NDArray[np.uint8]:
    """A copy in reading order. No value is wrapped round or rounded on the way."""
    with np.errstate(invalid="ignore"):
        states = cells.astype(np.uint8, order="C")
    if cells.dtype != np.uint8 and not np.array_equal(states, cells):
        y, x = np.unravel_index(np.argmax(states != cells), cells.shape)
        raise Error(f"the cell at ({x}, {y}) has {cells[y, x]}, which is no state")
    return states.ravel()


def read_only(array: NDArray[Scalar], *shape: int) -> NDArray[Scalar]:
    array.flags.writeable = False
    return array.reshape(shape)


def frame_of(table: str, **options: Any) -> pd.DataFrame:
    # Importing pandas takes longer than many whole runs, so it waits until a table is wanted.
    import pandas as pd

    frame: pd.DataFrame = pd.read_csv(
        io.StringIO(table),
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
        **options,
    )
    return frame
