"""The board options: all that decides how a board starts, in a form that can be pickled."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np

from ._errors import Error, check_exists
from ._values import as_typed, grid_of, optional_whole

AnyPath = str | os.PathLike[str]
Size = SupportsIndex | Sequence[int] | str | None

#: The longest side of a model's number.
LONGEST_SIDE_OF_DATA = 8192
NO_CELLS = "x = 0, y = 0\n!"


@dataclass(frozen=True)
class File:
    """A file on the disk, or a name for messages with the bytes that such a file would have."""

    path: Path
    contents: bytes | None = None
    #: Whether the package wrote the bytes itself, of a board that was within its budget.
    is_own: bool = False

    @staticmethod
    def at(path: AnyPath, pick: int | str | None = None) -> File:
        found = Path(path).expanduser()
        if not is_an_apgcode(str(found)):
            check_exists(found)
        if pick is not None and (Path(str(pick)).anchor or ".." in Path(str(pick)).parts):
            raise Error("pick must be a number, or a name within the file")
        # The core would read standard input for a bare dash.
        found = found.absolute() if str(found) == "-" else found
        return File(found if pick is None else found / str(pick))

    @staticmethod
    def of_text(text: str | bytes) -> File:
        if not isinstance(text, str | bytes):
            raise TypeError(f"a pattern is read from a str or from bytes, not from {type(text).__name__}")
        return File(Path("the text"), text if isinstance(text, bytes) else text.encode(errors="replace"))

    @staticmethod
    def of_data(part: str, data: Any) -> File:
        if isinstance(data, str | os.PathLike):
            return File.at(data)
        if str.lower(part) == "creatures":
            import pandas as pd

            return File(Path("creatures.csv"), pd.DataFrame(data).to_csv(index=False).encode())
        grid, contents = grid_of(data, part, LONGEST_SIDE_OF_DATA), io.BytesIO()
        np.save(contents, grid if grid.dtype.kind != "f" or grid.itemsize == 4 else grid.astype(np.float64))
        return File(Path(f"{part}.npy"), contents.getvalue())


@dataclass(frozen=True)
class Start:
    rule: str | None
    file: File | None
    size: str | None
    density: float | None
    seed: int | None
    settings: list[tuple[str, str]]
    #: Each is a part of the board, its file, and which edges of that are labels.
    inputs: list[tuple[str, File, str | None]]
    rule_dirs: list[Path]
    max_memory: int | None
    threads: int | None


def start_of(
    file: File | None,
    /,
    *,
    rule: AnyPath | None = None,
    size: Size = None,
    density: float | str | None = None,
    seed: SupportsIndex | None = None,
    load: Mapping[str, Any] | None = None,
    labels: Mapping[str, str] | None = None,
    rule_dir: AnyPath | Sequence[AnyPath] = (),
    max_memory: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    parameters: Mapping[str, object] | None = None,
    **settings: object,
) -> Start:
    load, labels = dict(() if load is None else load), dict(() if labels is None else labels)
    if unused := [part for part in labels if part not in load]:
        raise Error(f"labels names {unused[0]}, and load does not")
    folders = [rule_dir] if isinstance(rule_dir, str | os.PathLike) else rule_dir
    return Start(
        rule=None if rule is None else _rule_of(rule),
        file=file,
        size=None if size is None else as_typed(tuple(size) if isinstance(size, list | np.ndarray) else size),
        density=None if density is None else _share_of(density),
        seed=optional_whole("the seed", seed, 0, 2**64 - 1),
        settings=[(name, as_typed(value)) for name, value in {**(parameters or {}), **settings}.items()],
        inputs=[(part, File.of_data(part, data), labels.get(part)) for part, data in load.items()],
        rule_dirs=[Path(it).expanduser() for it in folders],
        max_memory=optional_whole("max_memory", max_memory, 1, 2**32 - 1),
        threads=optional_whole("threads", threads, 1, 1024),
    )


def is_an_apgcode(text: str) -> bool:
    return re.fullmatch(r"x[spq]\d+_\w+", text) is not None


def is_a_model(rule: AnyPath) -> bool:
    """Whether a rule is the path of a text: a model's, or that of materials for sand."""
    return os.fspath(rule).lower().endswith((".model", ".materials"))


def _share_of(density: float | str) -> float:
    try:
        return (
            float(density[:-1]) / 100
            if isinstance(density, str) and density.endswith("%")
            else float(density)
        )
    except (ValueError, OverflowError) as error:
        raise Error("the density must be a number from 0 to 1") from error


def _rule_of(rule: AnyPath) -> str:
    if os.fspath(rule).lower().endswith((".rle", ".mc", ".cells", ".lif", ".casim", ".rule")):
        raise Error(f"{rule} is a file and no rule: use casimulator.open")
    return os.path.expanduser(rule) if is_a_model(rule) else os.fspath(rule)


def check_model_exists(start: Start) -> None:
    """A model may also lie in a rules folder, so this is asked only once the board has failed."""
    rule = re.sub(r"(\.model|\.materials):.*", r"\1", start.rule or "")
    if is_a_model(rule) and not any(os.path.isfile(folder / rule) for folder in start.rule_dirs):
        check_exists(Path(rule))


Changes = Mapping[int, Mapping[str, object]]


def changes_of(changes: Changes | None) -> list[str]:
    """Each change as it would be typed after `--change`."""
    timed = [(at, dict(values)) for at, values in dict(() if changes is None else changes).items()]
    return [f"{at}:{name}={as_typed(value)}" for at, values in timed for name, value in values.items()]
