"""Cellular automata: Life and its relatives, predator-prey gardens, falling sand and models of your own.

>>> import casimulator as ca
>>> board = ca.Board("garden", size=50, seed=1)
>>> board.run(100).columns.tolist()
['generation', 'aunts', 'spiders']
>>> ca.Pattern("bo$2bo$3o!").identify().speed
'c/4 diagonal'
"""

from ._board import Board, parse
from ._board import open as open
from ._core import VERSION
from ._errors import Error, FileError, InputWarning, LimitError
from ._identity import Identity
from ._images import Animation, Picture
from ._pattern import Pattern
from ._search import search, soup
from ._sweep import sweep
from ._values import Box

__version__: str = VERSION

# `open` is left out, so that `from casimulator import *` does not hide Python's own.
__all__ = [
    "Animation",
    "Board",
    "Box",
    "Error",
    "FileError",
    "Identity",
    "InputWarning",
    "LimitError",
    "Pattern",
    "Picture",
    "parse",
    "search",
    "soup",
    "sweep",
]
