"""Times the Python package beside `casim`, NumPy and python-lifelib. docs/performance.md has the method."""

import argparse
import importlib
import subprocess
import time
from collections.abc import Callable
from typing import Any

import casimulator as ca

Job = Callable[[], object]
GLIDER = "bo$2bo$3o!"
#: Places for the second glider, from which it meets the first or just misses it.
PLACES = [(x, y) for x in range(10, 110) for y in range(-12, 13)]


def race(name: str, ours: Job, peer: str, theirs: Job, repeats: int) -> None:
    """The two take turns, so that a busy spell on the machine slows both alike."""
    best = [float("inf")] * 2
    for _ in range(repeats):
        for nth, job in enumerate([ours, theirs]):
            started = time.perf_counter()
            job()
            best[nth] = min(best[nth], time.perf_counter() - started)
    print(f"{name}: {1000 * best[0]:.1f} ms, {best[0] / best[1]:.2f} times the time of {peer}")


def beside_casim(casim: str, repeats: int) -> None:
    jobs: list[tuple[str, Job]] = [
        (
            "run --rule garden --size 150 --seed 1 --steps 10000",
            lambda: ca.Board("garden", size=150, seed=1).step(10_000),
        ),
        ("run --size 4096 --seed 1 --steps 5000", lambda: ca.Board(size=4096, seed=1).step(5000)),
        (
            "sweep --rule garden --size 60 --vary spider-starve=2..6 --repeats 20 --steps 1000",
            lambda: ca.sweep("garden", size=60, vary={"spider-starve": range(2, 7)}, repeats=20, steps=1000),
        ),
    ]
    for command, ours in jobs:

        def theirs(command: str = command) -> None:
            subprocess.run([casim, *command.split()], check=True, capture_output=True)

        race(command, ours, "casim", theirs, repeats)


def in_a_loop(repeats: int) -> None:
    def loop() -> None:
        board = ca.Board("garden", size=150, seed=1)
        for _ in range(3000):
            board.step()

    race(
        "3,000 calls of step()",
        loop,
        "one call",
        lambda: ca.Board("garden", size=150, seed=1).step(3000),
        repeats,
    )


def reading_cells(repeats: int) -> None:
    for rule in ["life", "garden", "sand", "patterns/models/meadow.model"]:
        board = ca.Board(rule, size=4096, seed=1)

        def read(board: ca.Board = board) -> object:
            return board.cells

        race(f"the cells of {rule} at 4096x4096", read, "a copy", board.cells.copy, 4 * repeats)


def collisions(repeats: int) -> None:
    def ours() -> int:
        glider = ca.Pattern(GLIDER)
        others = [glider.advance(phase).flip_x() for phase in range(4)]
        return sum((glider | it.shift(x, y)).advance(256).population for it in others for x, y in PLACES)

    session: Any = importlib.import_module("lifelib").load_rules("b3s23")

    def theirs() -> int:
        glider = session.lifetree().pattern(GLIDER)
        others = [glider[phase]("flip_x") for phase in range(4)]
        return sum((glider + it(x, y))[256].population for it in others for x, y in PLACES)

    def afresh() -> int:
        # A pattern of another rule makes the package forget what it has learnt, as a new lifetree has.
        ca.Pattern(GLIDER, "B36/S23").advance()
        return ours()

    if ours() != theirs():
        raise SystemExit("lifelib counts other populations")
    race("10,000 collisions", afresh, "lifelib", theirs, repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--casim", default="target/release/casim")
    parser.add_argument(
        "--lifelib", action="store_true", help="compare with python-lifelib, which must be installed"
    )
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    beside_casim(options.casim, options.repeats)
    in_a_loop(options.repeats)
    reading_cells(options.repeats)
    if options.lifelib:
        collisions(options.repeats)


if __name__ == "__main__":
    main()
