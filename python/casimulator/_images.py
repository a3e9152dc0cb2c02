"""Pictures and animations, which show themselves in a notebook."""

import base64
from pathlib import Path

from . import _core
from ._errors import check_exists
from ._start import AnyPath


class _Image(bytes):
    __slots__ = ()

    def save(self, path: AnyPath) -> None:
        """Writes the file."""
        path = Path(path).expanduser()
        check_exists(path.parent)
        _core.save(path, self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} bytes>"

    __str__ = __repr__


class Picture(_Image):
    """The bytes of a PNG file."""

    __slots__ = ()

    def _repr_png_(self) -> bytes:
        return bytes(self)


class Animation(_Image):
    """The bytes of a GIF file."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return f'<img alt="An animation of the run" src="data:image/gif;base64,{base64.b64encode(self).decode()}">'
