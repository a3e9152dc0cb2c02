"""Patterns as values."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._board import Board, board_of, parse
from ._errors import Error, LimitError
from ._identity import Identity, identity_of
from ._progress import Bar
from ._start import NO_CELLS, AnyPath, File
from ._values import FURTHEST, Box, generations, read_only, whole

MOST_COORDINATES = 1 << 26


class Pattern:
    """Cells on the infinite plane, under a rule. A pattern never changes, and can be hashed.

    `text` is RLE, an apgcode or any other format. `rule` replaces the text's own, and is Life if there is
    none. For a file, use `open(path).pattern()`.

    `|`, `&`, `-` and `^` combine two patterns of one rule as sets of cells. Where both have a cell, `|` takes
    the state on the right, and `&` that on the left. Two patterns are equal if they have the same rule, and
    the same states in the same places.
    """

    __slots__ = ("_native",)

    def __init__(self, text: str | bytes = "", rule: AnyPath | None = None, **options: Any) -> None:
        if "size" in options or re.search(r":[TPKCS]\d", str(rule), re.IGNORECASE):
            raise Error("a pattern lies on the infinite plane: for a size or bounds, use casimulator.parse")
        self._native = parse(NO_CELLS if text == "" else text, rule=rule, **options)._native.pattern()

    @classmethod
    def _of(cls, native: _core.Pattern) -> Pattern:
        pattern = object.__new__(cls)
        pattern._native = native
        return pattern

    @classmethod
    def from_coordinates(cls, coordinates: ArrayLike, rule: AnyPath | None = None) -> Pattern:
        """A pattern whose live cells are these pairs of x and y."""
        pairs = np.asarray(coordinates)
        if pairs.size > 2 * MOST_COORDINATES:
            raise LimitError("there are too many cells to list: the limit is 2^26")
        if pairs.size and (pairs.shape[1:] != (2,) or pairs.dtype.kind not in "iu"):
            raise Error("the coordinates must be pairs of whole numbers")
        for extreme in (pairs.min(), pairs.max()) if pairs.size else ():
            whole("a coordinate", extreme, -FURTHEST, FURTHEST - 1)
        return cls._of(cls(rule=rule)._native.of_coordinates(pairs.astype(np.int64, order="C").ravel()))

    @property
    def rule(self) -> str:
        """The rule, as `casim` spells it."""
        return self._native.rule()

    @property
    def population(self) -> int:
        """How many cells are alive."""
        return self._native.population()

    @property
    def box(self) -> Box | None:
        """The x, y, width and height of the box around the live cells, or None if there are none."""
        return Box(*self._native.area()) if self else None

    @property
    def rle(self) -> str:
        """The pattern as RLE, with its place and its rule."""
        return self._native.written("rle").decode()

    @property
    def apgcode(self) -> str | None:
        """The code of a still life, oscillator or spaceship, such as `xq4_153`. Any other has None."""
        return self.identify().apgcode

    def coordinates(self) -> NDArray[np.int64]:
        """A row of x and y for each live cell, in reading order."""
        return read_only(self._native.coordinates(), -1, 2)

    def objects(self) -> dict[str, int]:
        """How many there are of each separate object, by name or else by apgcode, commonest first."""
        return self.identify().objects

    def identify(self, *, full: bool = False, progress: bool | None = None) -> Identity:
        """What the pattern is, as `casim identify` finds it. `full` adds its figures, name and fate."""
        with Bar("Identifying", progress) as bar:
            return identity_of(*self._native.identify(bool(full), bar))

    def advance(self, steps: SupportsIndex = 1, *, progress: bool | None = None) -> Pattern:
        """The pattern so many generations later."""
        with Bar("Advancing", progress) as bar:
            return self._of(self._native.advance(generations(steps), bar))

    def shift(self, x: SupportsIndex, y: SupportsIndex) -> Pattern:
        """The pattern moved to the right and down."""
        most = 2 * FURTHEST - 1
        return self._of(
            self._native.shift(whole("a shift", x, -most, most), whole("a shift", y, -most, most))
        )

    def at_origin(self) -> Pattern:
        """The pattern with the corner of its box at (0, 0), for comparing shapes wherever they lie.

        On triangles and Margolus's blocks, the corner may have to be one cell further.
        """
        return self._of(self._native.at_origin())

    def flip_x(self) -> Pattern:
        """The mirror image, in which x becomes -x."""
        return self._of(self._native.turned("flip_x"))

    def flip_y(self) -> Pattern:
        """The mirror image, in which y becomes -y."""
        return self._of(self._native.turned("flip_y"))

    def turn(self, times: SupportsIndex = 1) -> Pattern:
        """The pattern turned clockwise about (0, 0), by quarters, or by sixths on hexagons and triangles."""
        native = self._native
        for _ in range(whole("the number of turns", times, -FURTHEST, FURTHEST) % native.turns_in_a_circle()):
            native = native.turned("turn")
        return self._of(native)

    def board(self, **options: Any) -> Board:
        """A new board with these cells. The options are those of `Board`."""
        return board_of(self._as_a_file(), options)

    def _as_a_file(self) -> File:
        return File(Path("the pattern"), self._native.written("world"), is_own=True)

    def __or__(self, other: Pattern) -> Pattern:
        return self._of(self._native.union(other._native)) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._of(self._native.intersection(other._native))

    def __sub__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._of(self._native.difference(other._native))

    def __xor__(self, other: Pattern) -> Pattern:
        return (self - other) | (other - self) if isinstance(other, Pattern) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._native.is_same_as(other._native) if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return self._native.digest()

    def __bool__(self) -> bool:
        return self.population > 0

    def __reduce__(self) -> tuple[type[Pattern], tuple[bytes | None]]:
        return type(self), (self._as_a_file().contents,)

    def __repr__(self) -> str:
        return f"<Pattern {self.rule}, population {self.population}, {self.box}>"

    def _repr_png_(self) -> bytes:
        return bytes(self.board().picture())
