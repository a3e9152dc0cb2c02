"""A progress bar that appears only once work has turned out to be long."""

import sys
import time
from contextlib import AbstractContextManager
from typing import Any

#: The seconds of work before a bar appears.
PATIENCE = 0.5


class Bar(AbstractContextManager["Bar"]):
    """Call it with the share of the work that is done. `wanted` is the user's `progress`."""

    def __init__(self, label: str, wanted: bool | None = None) -> None:
        self._label, self._wanted, self._started = label, wanted, time.monotonic()
        self._tqdm: Any = None

    def __exit__(self, *_: object) -> None:
        if self._tqdm is not None:
            self._tqdm.close()

    def __call__(self, share: float) -> None:
        if self._tqdm is None and self._is_due():
            from tqdm import tqdm

            layout = "{desc} {percentage:3.0f}% |{bar}| {remaining} left"
            self._tqdm = tqdm(desc=self._label, total=1.0, initial=share, leave=False, bar_format=layout)
        if self._tqdm is not None:
            self._tqdm.update(max(0.0, min(share, 1.0) - self._tqdm.n))

    def _is_due(self) -> bool:
        if self._wanted is not None:
            return self._wanted
        is_in_a_notebook = type(sys.stderr).__module__.startswith("ipykernel")
        is_watched = is_in_a_notebook or (sys.stderr is not None and sys.stderr.isatty())
        return is_watched and time.monotonic() - self._started > PATIENCE
