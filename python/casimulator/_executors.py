"""Shares work among the workers of an executor, and gathers the results in order."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from ._progress import Bar

#: Enough parts to keep a few hundred workers busy, and few enough to cost nothing.
MOST_PARTS = 512


class Executor(Protocol):
    """An executor of `concurrent.futures`, or anything with its `submit`, such as a client of Dask."""

    def submit(self, function: Any, /, *arguments: Any) -> Any: ...


def gather(
    executor: Executor,
    function: Callable[..., str],
    jobs: Sequence[tuple[Any, ...]],
    done: list[str],
    bar: Bar,
) -> None:
    futures = []
    try:
        for job in jobs:
            futures.append(executor.submit(function, *job))
        for nth, future in enumerate(futures, 1):
            done.append(future.result())
            bar(nth / len(futures))
    except BaseException:
        # After an error or Ctrl-C, the workers are not left with the rest.
        for future in futures:
            future.cancel()
        raise
