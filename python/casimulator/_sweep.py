"""Sweeps, on this machine or on an executor's workers."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _core
from ._board import Board
from ._errors import Error, LimitError, keeping, warn
from ._executors import MOST_PARTS, Executor, gather
from ._pattern import Pattern
from ._progress import Bar
from ._start import (
    AnyPath,
    Changes,
    File,
    Start,
    changes_of,
    check_model_exists,
    is_a_model,
    is_an_apgcode,
    start_of,
)
from ._values import as_typed, frame_of, generations, whole

if TYPE_CHECKING:
    import pandas as pd

MOST_VALUES = 10_000
#: Every part carries all the files, so large files make for fewer parts.
MOST_BYTES_SENT = 1 << 30


@dataclass(frozen=True)
class Design:
    start: Start
    varied: list[tuple[str, str | list[str]]]
    repeats: int
    steps: int
    burn_in: int | None
    changes: list[str]
    every_state: bool
    is_of_series: bool


def sweep(
    source: AnyPath | Board | Pattern | None = None,
    *,
    steps: SupportsIndex,
    vary: Mapping[str, Iterable[object]] | None = None,
    repeats: SupportsIndex = 1,
    burn_in: SupportsIndex | None = None,
    changes: Changes | None = None,
    states: bool = False,
    series: bool = False,
    executor: Executor | None = None,
    progress: bool | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Runs every combination of the varied values `repeats` times, and returns the rows of `casim sweep`.

    `source` is a rule, a model's text or a file's path, or a `Board` or a `Pattern` to start every run from.
    `vary` has the values of each parameter, or of `size`. The first repeat has the seed 1, or `seed`, and
    each further one the next. `burn_in` leaves the first generations out of the means. With `series`, there
    is a row for each run and generation. `changes` and `states` are as in `Board.run`, and the other options
    are those of `Board`.

    With an `executor`, its workers make the runs, and need none of this machine's files. The rows are the same.
    """
    design = Design(
        start=_start_from(source, options),
        varied=[(name, _values_of(name, values)) for name, values in (vary or {}).items()],
        repeats=whole("repeats", repeats, 1, 10**9),
        steps=generations(steps),
        burn_in=None if burn_in is None else generations(burn_in),
        changes=changes_of(changes),
        every_state=bool(states),
        is_of_series=bool(series),
    )
    try:
        native = _core.Sweep(design)
        header, warnings = native.check()
    except Error:
        check_model_exists(design.start)
        raise
    warn(warnings)

    def rows_of(parts: list[str]) -> pd.DataFrame:
        return _frame_of(header + "".join(parts), len(design.varied))

    with keeping(rows_of) as done, Bar("Sweeping", progress) as bar:
        if executor is None:
            native.rows("1/1", done, bar)
        else:
            files = {it: (os.path.realpath(it.parent), it.read_bytes()) for it in native.files()}
            given = [design.start.file, *(file for _, file, _ in design.start.inputs)]
            size = sum(len(it[1]) for it in files.values()) + sum(
                len(it.contents or b"") for it in given if it
            )
            parts = min(native.runs(), MOST_PARTS, max(8, MOST_BYTES_SENT // (size + 1)))
            jobs = [(design, files, f"{nth}/{parts}") for nth in range(1, parts + 1)]
            gather(executor, _rows_on_a_worker, jobs, done, bar)
    return rows_of(done)


def _frame_of(table: str, varied: int) -> pd.DataFrame:
    """The first columns have the varied values. Sets of digits, such as 023 or none, stay text."""
    values = frame_of(table, usecols=range(varied), dtype=str, na_filter=False)
    texts = [name for name, column in values.items() if column.str.match(r"0\d|$").any()]
    return frame_of(table, dtype=dict.fromkeys(texts, str)).fillna(dict.fromkeys(texts, ""))


def _start_from(source: AnyPath | Board | Pattern | None, options: dict[str, Any]) -> Start:
    pick = options.pop("pick", None)
    if source is None:
        return start_of(None, **options)
    if isinstance(source, Board | Pattern):
        return start_of(source._as_a_file(), **options)
    if isinstance(source, str) and ("\n" in source or source.endswith("!") or is_an_apgcode(source)):
        return start_of(File.of_text(source), **options)
    # A rule's string has no ending, and a rule wins over a file that happens to have its name.
    ending = Path(source).suffix[1:]
    is_a_path = not isinstance(source, str) or (ending.isalnum() and ending[:1].isalpha())
    if (is_a_path or pick is not None) and not is_a_model(source):
        return start_of(File.at(source, pick), **options)
    if "rule" in options:
        raise Error(f"{source} is a rule already, so there can be no other")
    return start_of(None, rule=source, **options)


def _values_of(name: str, values: Iterable[object]) -> str | list[str]:
    if isinstance(values, str):
        return values
    listed = [as_typed(it) for it in islice(values, MOST_VALUES + 1)]
    if len(listed) > MOST_VALUES:
        raise LimitError(f"{name} has more than {MOST_VALUES} values, the limit")
    return listed


def _rows_on_a_worker(design: Design, files: dict[Path, tuple[str, bytes]], shard: str) -> str:
    """Lays the files out in a folder of the worker's own, with those that lay together still together.

    `files` has the sender's folder and the contents of each, by the path under which it was read.
    """
    with tempfile.TemporaryDirectory() as top:
        folders: dict[str, Path] = {}
        copies: dict[Path, Path] = {}
        for path, (senders_folder, contents) in files.items():
            folder = folders.setdefault(senders_folder, Path(top, str(len(folders))))
            folder.mkdir(exist_ok=True)
            copies[path] = folder / path.name
            copies[path].write_bytes(contents)

        def moved(path: Path) -> Path | None:
            return next(
                (copies[it] / path.relative_to(it) for it in [path, *path.parents] if it in copies), None
            )

        def moved_file(file: File) -> File:
            return file if file.contents is not None else File(moved(file.path) or file.path)

        start = design.start
        rule = start.rule or ""
        model, ending, bounds = rule.rpartition(".materials" if ".materials" in rule else ".model")
        copy = moved(Path(model + ending)) if ending else None
        if ending and not copy and os.path.isfile(model + ending):
            # The model came from a rules folder, and a namesake on the worker must not stand in for it.
            copy = next(it for it in copies.values() if it.name.lower() == (model + ending).lower())
        start = replace(
            start,
            rule=f"{copy}{bounds}" if copy else start.rule,
            file=start.file and moved_file(start.file),
            inputs=[(part, moved_file(file), labels) for part, file, labels in start.inputs],
            rule_dirs=list(folders.values()),
            # The executor decides how many runs go side by side.
            threads=start.threads or 1,
        )
        done: list[str] = []
        _core.Sweep(replace(design, start=start)).rows(shard, done, None)
        return done[0]
