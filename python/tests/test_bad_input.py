import pickle
import random
import warnings
from pathlib import Path

import casimulator as ca
import numpy as np
import pytest
from conftest import GLIDER, HEAT, PATTERNS


@pytest.mark.parametrize("value", [2, -1, 256, 257, 2**32, 2**63 - 1, 0.5, np.nan])
def test_a_value_that_is_no_state_is_refused_and_changes_nothing(value):
    board = ca.Board(size=4, seed=1)
    before, cells = board.cells, np.ones((4, 4), type(value))
    cells[3, 2] = value
    with pytest.raises(ca.Error, match="no state"):
        board.cells = cells
    with pytest.raises(ca.Error, match="no state"):
        ca.Board.from_array(cells)
    assert np.array_equal(board.cells, before)


def test_what_is_too_large_is_refused_before_the_memory_is_taken():
    vast = np.broadcast_to(np.uint8(1), (10**6, 10**6))
    far = ca.Pattern(GLIDER) | ca.Pattern(GLIDER).shift(10**12, 10**12)
    for attempt in [
        lambda: ca.Board.from_array(vast),
        lambda: setattr(ca.parse(GLIDER), "cells", vast),
        lambda: ca.parse(HEAT).numbers.__setitem__("heat", vast),
        lambda: ca.parse(HEAT, load={"heat": vast}),
        lambda: ca.Board(size=10**6),
        lambda: far.board().cells,
        lambda: ca.Pattern(f"{10**15}o!").coordinates(),
        lambda: ca.parse(GLIDER).run(10**9),
        lambda: ca.sweep("garden", steps=1, vary={"aunts": range(10**18)}),
    ]:
        with pytest.raises(ca.LimitError):
            attempt()


def test_a_missing_file_is_not_found():
    for attempt in [
        lambda: ca.open("none.rle"),
        lambda: ca.Board("none.model"),
        lambda: ca.sweep("none.rle", steps=1),
        lambda: ca.sweep(Path("none.model"), steps=1),
        lambda: ca.parse(HEAT, load={"heat": "none.csv"}),
        lambda: ca.Board().save("none/a.rle"),
    ]:
        with pytest.raises(FileNotFoundError, match="none"):
            attempt()


def test_a_models_mistake_has_its_line_and_column_also_after_a_pickle():
    Path("a.model").write_text("state dead\nstate alive\ndead becomes alvie")
    with pytest.raises(ca.Error, match="a.model, line 3: .*alvie") as caught:
        ca.Board("a.model")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column, str(error)) == ("a.model", 3, 14, str(caught.value))


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: ca.Board("B9/S"), "B9/S"),
        (lambda: ca.Board("garden", starve=1), "there is no parameter"),
        (lambda: ca.Board("garden").parameters["starve"], "there is no parameter"),
        (lambda: ca.Board(seed=-1), "the seed must be"),
        (lambda: ca.Board(size=(0, 5)), "is not a size"),
        (lambda: ca.Board().step(-1), "steps must be"),
        (lambda: ca.Board().step(10**5000), "steps must be"),
        (lambda: ca.Board(size=5)[5, 0], "not on the board"),
        (lambda: ca.Board(size=5).__setitem__((-1, 0), 1), "not on the board"),
        (lambda: ca.Board(size=5).__setitem__((0, 0), 256), "a state must be"),
        (
            lambda: setattr(ca.Board(size=5), "cells", np.ones((4, 5), int)),
            "the array is 5x4, and the board is 5x5",
        ),
        (lambda: ca.Board.from_array([[1], [1, 0]]), "equal length"),
        (lambda: ca.Board.from_array([1, 0]), "two axes"),
        (lambda: ca.Board.from_array([["1"]]), "must be numbers"),
        (lambda: ca.Board.from_array(np.ma.masked_equal([[1, 0]], 1)), "masked"),
        (lambda: ca.parse(HEAT).numbers.__setitem__("heat", 1e300), "beyond"),
        (lambda: ca.parse(HEAT).numbers["cold"], "there is no number"),
        (lambda: ca.Board().save("a.gif"), "animate"),
        (lambda: ca.Board("garden").pattern(), "infinite plane"),
        (lambda: ca.Pattern(GLIDER) | ca.Pattern(GLIDER, "B36/S23"), "different rules"),
        (lambda: ca.Pattern(GLIDER).shift(2**62, 0), "limit for coordinates"),
        (lambda: ca.sweep("garden", steps=1, aunts=3, vary={"aunts": [1]}), "both set and varied"),
        (lambda: ca.search("garden", soups=1), "cannot be searched"),
    ],
)
def test_a_refusal_is_a_value_error_with_our_message(attempt, message):
    with pytest.raises(ca.Error, match=message) as caught:
        attempt()
    assert isinstance(caught.value, ValueError)


def test_no_argument_leads_to_a_panic():
    odd = [
        None,
        -1,
        0,
        3,
        2**62,
        -(2**62),
        2**64,
        0.5,
        np.inf,
        "",
        "\0",
        "\ud800",
        "sand",
        "1x1",
        b"\xff",
        (),
        (2, 3),
    ]
    odd += [[[1]], np.zeros((0, 3)), np.ones((2, 3), bool), {"a": 1}]
    names = [
        "rule",
        "size",
        "seed",
        "density",
        "load",
        "labels",
        "rule_dir",
        "max_memory",
        "engine",
        "aunts",
        "loss",
    ]
    chance, outcomes = random.Random(1), set()
    starts = [GLIDER, HEAT, "0 1 2\n2 1 0", (PATTERNS / "models/flocking.model").read_text()]
    uses = [
        lambda it, a, b: it[a, b],
        lambda it, a, b: it.__setitem__((a, 0), b),
        lambda it, a, b: setattr(it, "cells", a),
        lambda it, a, b: it.parameters.__setitem__(chance.choice(names), a),
        lambda it, a, b: it.numbers.__setitem__("heat", a),
        lambda it, a, b: it.run(2, changes={a: {"loss": b}}),
        lambda it, a, b: it.animate(2, cell_size=a, speed=b),
        lambda it, a, b: it.save("a.rle", a),
        lambda it, a, b: it.pattern().shift(a, b).turn().flip_y().advance(3).rle,
        lambda it, a, b: ca.Pattern.from_coordinates([[a, b], [0, 0]]).turn(3).objects(),
        lambda it, a, b: ca.sweep(it, steps=1, vary={chance.choice(names): [a, b]}),
    ]
    for _ in range(1500):
        options = {name: chance.choice(odd) for name in chance.sample(names, chance.randrange(2))}
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                chance.choice(uses)(ca.parse(chance.choice(starts), **options), *chance.choices(odd, k=2))
            outcomes.add("done")
        except (ValueError, TypeError, OSError):
            outcomes.add("refused")
    assert outcomes == {"done", "refused"}
