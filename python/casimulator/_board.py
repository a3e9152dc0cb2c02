"""A board: an automaton with its cells, which steps in place."""

from __future__ import annotations

import dataclasses
import json
import os
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import Error, OutsideError, check_exists, keeping, warn
from ._identity import Identity, identity_of
from ._images import Animation, Picture
from ._mappings import Numbers, Parameters
from ._progress import Bar
from ._start import NO_CELLS, AnyPath, Changes, File, Start, changes_of, check_model_exists, start_of
from ._values import (
    FURTHEST,
    Box,
    frame_of,
    generations,
    grid_of,
    optional_whole,
    read_only,
    states_of,
    whole,
)

if TYPE_CHECKING:
    import pandas as pd

    from ._pattern import Pattern


class Board:
    """A random start under a rule: its name or string, or a `.model` or `.materials` path.

    `open`, `parse` and `Board.from_array` make boards too. All take these board options:

    - `size`: a side, `(width, height)` or `"unbounded"`.
    - `seed`: the same seed gives the same run, here, in `casim` and in the window.
    - `density`: how full a random start is, from 0 to 1.
    - `rule`: a rule in place of a file's own.
    - `load`: maps and tables for a model, such as `{"height": array, "creatures": "herd.csv"}`.
    - `labels`: which edges of a loaded CSV grid are labels, such as `{"height": "row"}`.
    - `rule_dir`, `max_memory` (in MiB) and `threads`: as on the command line.
    - Any parameter of the rule, with `_` for `-`, or several as `parameters={...}`.

    Any thread may use a board. While one steps it, others get their turn ten times a second.
    """

    __slots__ = ("_native", "_options", "_path", "_seed")

    def __init__(self, rule: AnyPath = "life", **options: Any) -> None:
        self._open(start_of(None, rule=rule, **options))

    def _open(self, start: Start) -> Board:
        try:
            with Bar("Opening") as bar:
                self._native = _core.Board(start, bar)
        except Error:
            check_model_exists(start)
            raise
        self._seed: int | None = self._native.seed
        self._path = start.file.path.absolute() if start.file and start.file.contents is None else None
        self._options: dict[str, Any] = {
            "max_memory": start.max_memory,
            "threads": start.threads,
            "rule_dirs": start.rule_dirs,
        }
        warn(self._native.warnings, depth=4)
        return self

    @classmethod
    def from_array(cls, cells: ArrayLike, rule: AnyPath = "life", **options: Any) -> Board:
        """A board of the array's size with its states, indexed [y, x]. It wraps, unless its rule has walls."""
        grid = grid_of(cells, "the cells")
        size = (grid.shape[1], grid.shape[0])
        if options.pop("size", None) is not None:
            raise Error("a board from an array has the array's size")
        start = start_of(File(Path("the array"), NO_CELLS.encode()), rule=rule, size=size, **options)
        board = cls.__new__(cls)._open(start)
        board._native.set_cells(states_of(grid), size, True)
        return board

    def step(self, steps: SupportsIndex = 1, *, progress: bool | None = None) -> None:
        """Takes so many steps, or fewer if the model ends its run. Ctrl-C stops at a whole generation."""
        with Bar("Stepping", progress) as bar:
            self._native.step(generations(steps), bar)

    def run(
        self,
        steps: SupportsIndex,
        *,
        changes: Changes | None = None,
        states: bool = False,
        progress: bool | None = None,
    ) -> pd.DataFrame:
        """Steps, and returns the counts of every generation from the present one on, as `--csv` has them.

        `changes` sets parameters or counts on the way, as in `{300: {"spider-starve": 2}}`. With
        `states`, a rule of more than two states gets a column for each.
        """
        with keeping(lambda done: frame_of(done[0])) as done, Bar("Running", progress) as bar:
            self._native.run(generations(steps), changes_of(changes), bool(states), done, bar)
        return frame_of(done[0])

    def clear(self) -> None:
        """Empties the board, and returns to generation 0."""
        self._native.clear()

    def randomize(self, seed: SupportsIndex | None = None) -> None:
        """Makes the random start of this seed, or of a fresh one, at generation 0."""
        seed = secrets.randbelow(10**9) if seed is None else whole("the seed", seed, 0, 2**64 - 1)
        self._native.randomize(seed)
        self._seed = seed

    @property
    def generation(self) -> int:
        """How many steps the board has taken."""
        return self._native.generation()

    @property
    def population(self) -> int:
        """How many cells are in any state but 0."""
        return self._native.population()

    @property
    def rule(self) -> str:
        """The rule, as `casim` spells it."""
        return self._native.rule()

    @property
    def size(self) -> tuple[int, int] | None:
        """The width and the height, or None if the board is unbounded."""
        return self._native.size()

    @property
    def box(self) -> Box:
        """Where `cells` lies: the whole board, or on the plane the box around the live cells."""
        return Box(*self._native.area())

    @property
    def seed(self) -> int | None:
        """The seed that the run started from, if it depends on one."""
        return self._seed

    @property
    def has_ended(self) -> bool:
        """Whether the run has reached an end that its model states."""
        return self._native.has_ended()

    @property
    def states(self) -> list[str]:
        """The name of each state, from 0 on."""
        return [name for name, _ in self._native.states()]

    @property
    def counts(self) -> dict[str, int | float]:
        """The count of each species or material, or else the population, and then a model's measures."""
        counts: dict[str, int | float] = json.loads(self._native.counts())
        return counts

    @property
    def parameters(self) -> Parameters:
        """The rule's parameters, by name. Assigning to one changes the board."""
        return Parameters(self._native)

    @property
    def numbers(self) -> Numbers:
        """The numbers of a model's cells, by name. Assigning to one changes the board."""
        return Numbers(self._native)

    @property
    def cells(self) -> NDArray[np.uint8]:
        """A read-only copy of the states, indexed [y, x]. To change them, assign a whole array.

        On the plane it covers `box`, and an array of any size replaces the pattern from that corner on.
        """
        states, (_, _, width, height) = self._native.cells()
        return read_only(states, height, width)

    @cells.setter
    def cells(self, cells: ArrayLike) -> None:
        grid = grid_of(cells, "the cells")
        self._native.set_cells(states_of(grid), (grid.shape[1], grid.shape[0]), False)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.cells, dtype)

    def __getitem__(self, place: tuple[int, int]) -> int:
        """`board[x, y]` is the state of one cell."""
        state = self._native.cell(*self._place(place))
        if state is None:
            raise self._outside(place)
        return state

    def __setitem__(self, place: tuple[int, int], state: SupportsIndex | str) -> None:
        """`board[x, y] = state` takes a state's number or its name."""
        if isinstance(state, str):
            if state not in self.states:
                raise Error(f"there is no state {state!r}; this rule has {', '.join(self.states)}")
            state = self.states.index(state)
        number = int(state) if isinstance(state, np.bool_) else whole("a state", state, 0, 255)
        if not self._native.set_cell(*self._place(place), number):
            raise self._outside(place)

    def _place(self, place: tuple[int, int]) -> tuple[int, int]:
        if not isinstance(place, tuple) or len(place) != 2:
            raise TypeError("a cell is board[x, y]; for many cells, use board.cells")
        x, y = (whole("a coordinate", it, -FURTHEST, FURTHEST - 1) for it in place)
        return x, y

    def _outside(self, place: tuple[int, int]) -> OutsideError:
        return OutsideError(f"({place[0]}, {place[1]}) is not on the board, whose top left cell is (0, 0)")

    def creatures(self) -> pd.DataFrame:
        """A row for each creature, with its id, kind, x, y and heading, and each number that it carries.

        The creatures of the built-in gardens have neither an id nor a heading.
        """
        import pandas as pd

        first = ["id", "kind", "x", "y", "heading"]
        if (table := self._native.creatures()) is not None:
            frame = frame_of(table.decode(), dtype={"kind": str}).drop(columns="generation")
            return frame.astype({name: float for name in frame.columns[len(first) - 1 :]})
        names, are_species = map(np.array, zip(*self._native.states(), strict=True))
        cells = self.cells if are_species.any() else np.zeros((0, 0), np.uint8)
        y, x = np.nonzero(are_species[cells])
        return pd.DataFrame({"kind": names[cells[y, x]], "x": x, "y": y}).reindex(columns=first)

    def copy(self) -> Board:
        """A board that goes on exactly as this one would, its random stream included."""
        copy = type(self).__new__(type(self))
        copy._native, copy._seed = self._native.copy(), self._seed
        copy._path, copy._options = self._path, self._options
        return copy

    def pattern(self) -> Pattern:
        """The cells as a value on the infinite plane."""
        from ._pattern import Pattern

        return Pattern._of(self._native.pattern())

    def save(self, path: AnyPath, format: str | None = None) -> None:
        """Saves the board in the format of the name's ending. A `.casim` file keeps everything.

        `format` is a name that `casim run --format` takes. A warning says what a format leaves out.
        """
        path = Path(path).expanduser()
        check_exists(path.parent)
        kind = str.lower(path.suffix[1:] if format is None else format)
        if kind == "gif":
            raise Error("an animation needs a number of steps: use board.animate(steps).save(path)")
        if kind == "png":
            return self.picture().save(path)
        # A world that is advanced in place must not lose the plot and the sweep that the window saved.
        is_in_place = self._path is not None and os.path.realpath(self._path) == os.path.realpath(path)
        with Bar("Saving") as bar:
            warn(self._native.save(path, format, is_in_place, bar))

    def picture(self, *, cell_size: SupportsIndex | None = None) -> Picture:
        """The board as a PNG, with `cell_size` pixels from one cell to the next."""
        return Picture(self._native.picture(optional_whole("cell_size", cell_size, 1, 64)))

    def animate(
        self,
        steps: SupportsIndex,
        *,
        cell_size: SupportsIndex | None = None,
        speed: SupportsIndex | None = None,
        progress: bool | None = None,
    ) -> Animation:
        """The next steps as a GIF, at `speed` generations a second. The board itself stays as it is."""
        looks = optional_whole("cell_size", cell_size, 1, 64), optional_whole("speed", speed, 1, 1000)
        with Bar("Animating", progress) as bar:
            return Animation(self._native.animate(generations(steps), *looks, bar))

    def identify(self, *, full: bool = False, progress: bool | None = None) -> Identity:
        """What the board holds, as `casim identify` finds it. `full` adds its figures, name and fate."""
        with Bar("Identifying", progress) as bar:
            return identity_of(*self._native.identify(bool(full), bar))

    def _as_a_file(self) -> File:
        return File(Path("the board"), self._native.written("world"), is_own=True)

    def __copy__(self) -> Board:
        return self.copy()

    def __deepcopy__(self, _: object) -> Board:
        return self.copy()

    def __getstate__(self) -> tuple[bytes | None, int | None, dict[str, Any]]:
        return self._as_a_file().contents, self._seed, self._options

    def __setstate__(self, state: tuple[bytes, int | None, dict[str, Any]]) -> None:
        world, seed, options = state
        start = dataclasses.replace(start_of(File(Path("the pickled board"), world, is_own=True)), **options)
        self._open(start)._seed = seed

    def __repr__(self) -> str:
        size = "x".join(map(str, self.size)) if self.size else "unbounded"
        return f"<Board {self.rule}, {size}, generation {self.generation}: {self.counts}>"

    def _repr_png_(self) -> bytes:
        return bytes(self.picture())


def board_of(file: File, options: dict[str, Any]) -> Board:
    return Board.__new__(Board)._open(start_of(file, **options))


def open(path: AnyPath, *, pick: int | str | None = None, **options: Any) -> Board:
    """Opens whatever `casim` opens: a pattern, a world, a model or a picture.

    `pick` chooses among a file's patterns or creatures, by name or by a place counted from 1. The other
    options are those of `Board`.
    """
    return board_of(File.at(path, pick), options)


def parse(text: str | bytes, **options: Any) -> Board:
    """Reads a pattern, an apgcode or a model from its text. The options are those of `Board`."""
    return board_of(File.of_text(text), options)
