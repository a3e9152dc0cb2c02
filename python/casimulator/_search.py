"""Soup searches, on this machine or on an executor's workers."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, SupportsIndex

from . import _core
from ._errors import keeping
from ._executors import MOST_PARTS, Executor, gather
from ._pattern import Pattern
from ._progress import Bar
from ._values import frame_of, optional_whole, whole

if TYPE_CHECKING:
    import pandas as pd

MOST_SOUPS = 10**18
#: So many soups show whether a rule explodes, before any worker is troubled with it.
FIRST_PART = 256
#: A smaller part would spend more time on naming the common objects anew than on its soups.
LEAST_PART = 2000


def search(
    rule: str = "life",
    *,
    soups: SupportsIndex,
    root: str | None = None,
    symmetry: str = "C1",
    threads: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Runs random soups until they settle, and returns the census of `casim search`, commonest first.

    The soups are made from `root`, which is any text. Without one, a fresh root is chosen. The frame's `attrs`
    have the root, the rule and the symmetry, with which `soup` gives any soup back.

    With an `executor`, its workers search parts of the soups. The census is the same.
    """
    soups, threads = whole("soups", soups, 1, MOST_SOUPS), optional_whole("threads", threads, 1, 1024)
    root = _core.Search.fresh_root(secrets.randbits(64)) if root is None else root
    native = _core.Search(rule, root, symmetry)

    def census_of(parts: list[str]) -> pd.DataFrame:
        census = frame_of(native.census(parts), dtype={"apgcode": str, "name": str})
        census.attrs = {"rule": native.rule(), "root": root, "symmetry": symmetry}
        return census

    with keeping(census_of) as done, Bar("Searching", progress) as bar:
        if executor is None:
            native.part(0, soups, threads, done, bar)
        else:
            own = min(soups, FIRST_PART)
            native.part(0, own, threads, done, None)
            length = max(LEAST_PART, -(-soups // MOST_PARTS))
            which = native.rule(), root, symmetry
            jobs = [(which, it, min(length, soups - it), threads or 1) for it in range(own, soups, length)]
            gather(executor, _part_on_a_worker, jobs, done, bar)
    return census_of(done)


def soup(number: SupportsIndex, *, root: str, rule: str = "life", symmetry: str = "C1") -> Pattern:
    """One soup of a search, by the number that its census has under `first_soup`."""
    return Pattern(_core.Search(rule, root, symmetry).soup(whole("the soup's number", number, 0, MOST_SOUPS)))


def _part_on_a_worker(which: tuple[str, str, str], first: int, soups: int, threads: int) -> str:
    done: list[str] = []
    _core.Search(*which).part(first, soups, threads, done, None)
    return done[0]
