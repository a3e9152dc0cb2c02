"""What `identify` finds."""

import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, repr=False)
class Identity:
    """The keys of `casim identify`. Those from `heat` on need `full=True`. What does not apply is None."""

    #: "still life", "oscillator", "spaceship", "empty" or "unknown".
    kind: str
    period: int | None
    #: How far the pattern moves in a period, to the right and down.
    displacement: tuple[int, int] | None
    apgcode: str | None
    speed: str | None
    #: How many there are of each separate object, by name or else by apgcode, commonest first.
    objects: dict[str, int]
    heat: float | None = None
    volatility: float | None = None
    mod: int | None = None
    #: The width and the height.
    box: tuple[int, int] | None = None
    min_population: int | None = None
    max_population: int | None = None
    name: str | None = None
    fate: str | None = None
    lifespan: int | None = None
    fate_period: int | None = None

    def __repr__(self) -> str:
        known = ", ".join(f"{key}={value!r}" for key, value in vars(self).items() if value is not None)
        return f"Identity({known})"


def identity_of(summary: str, objects: list[tuple[str, int]]) -> Identity:
    keys: dict[str, Any] = json.loads(summary)
    for key, between in [("displacement", ","), ("box", "x")]:
        if keys.get(key):
            keys[key] = tuple(map(int, keys[key].split(between)))
    return Identity(**keys, objects=dict(objects))
