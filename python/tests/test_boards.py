import copy
import pickle
from pathlib import Path

import casimulator as ca
import numpy as np
import pandas as pd
import pytest
from conftest import DRIFT, GLIDER, HEAT, MODELS, PATTERNS, casim, casim_json, casim_table

RULES = [
    "life",
    "B2/S/C3",
    "garden",
    "sand",
    *(str(PATTERNS / f"models/{it}.model") for it in ["meadow", "flocking"]),
]


@pytest.mark.parametrize("rule", RULES)
def test_a_seed_gives_the_run_of_casim(rule):
    board, options = ca.Board(rule, size=(46, 37), seed=7), ["--rule", rule, "--size", "46x37", "--seed", 7]
    pd.testing.assert_frame_equal(board.run(30), casim_table("run", *options, "--steps", 30, "--csv", "-"))
    summary = casim_json("run", *options, "--steps", 30, "-o", "theirs.casim")
    assert (board.rule, board.generation, board.population) == tuple(
        summary[it] for it in ["rule", "generation", "population"]
    )
    # Sand has a material called seed, which in the summary gives way to the seed of the run.
    assert board.counts and {**board.counts, "seed": 7}.items() <= summary.items()
    board.save("ours.casim")
    assert Path("ours.casim").read_text() == Path("theirs.casim").read_text()


@pytest.mark.parametrize("rule", [*RULES[:4], *MODELS], ids=lambda it: Path(it).name)
def test_the_array_has_each_cell_and_copies_go_on_alike(rule):
    board = ca.Board(rule, seed=1)
    board.step(5)
    width, height = board.size
    rows = range(0, height, 1 + height // 20)
    assert board.cells[rows].tolist() == [[board[x, y] for x in range(width)] for y in rows]
    others = [board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))]
    wanted = board.run(5)
    for other in others:
        pd.testing.assert_frame_equal(other.run(5), wanted)
        assert np.array_equal(other.cells, board.cells) and other.seed == 1


def test_a_tall_board_of_sand_is_read_whole():
    cells = np.random.default_rng(3).integers(0, 5, (2100, 139))
    assert np.array_equal(ca.Board.from_array(cells, "sand").cells, cells)


def test_an_array_that_is_read_cannot_be_written():
    board = ca.parse(HEAT)
    for array in [board.cells, board.numbers["heat"], ca.Pattern(GLIDER).coordinates()]:
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 1


@pytest.mark.parametrize("kind", [bool, np.int8, np.uint8, ">u2", np.int64, np.uint64, np.float32])
def test_an_array_may_have_any_type_order_and_stride(kind):
    plain = np.random.default_rng(1).integers(0, 2, (12, 18))
    for array in [
        plain,
        np.asfortranarray(plain),
        plain[::-2, 1::3],
        plain.T,
        np.broadcast_to(plain[0], (5, 18)),
    ]:
        array = array.astype(kind, order="K")[::-1]
        board = ca.Board.from_array(array, rule="B36/S23")
        assert (board.size, board.rule) == (array.shape[::-1], "B36/S23") and np.array_equal(
            board.cells, array
        )
        board.cells = array[:, ::-1]
        assert np.array_equal(board.cells, array[:, ::-1])


def test_a_board_from_an_array_wraps_as_a_plain_life_does():
    cells = np.random.default_rng(2).integers(0, 2, (21, 70))
    board = ca.Board.from_array(cells)
    for _ in range(9):
        around = sum(np.roll(cells, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - cells
        cells = (around == 3) | (around == 2) & (cells == 1)
        cells = cells.astype(int)
    board.step(9)
    assert np.array_equal(board.cells, cells)


@pytest.mark.parametrize("rule", RULES[1:])
def test_an_array_keeps_its_states_under_any_rule(rule):
    cells = ca.Board(rule, size=30, seed=1).cells
    assert cells.any() and np.array_equal(ca.Board.from_array(cells, rule).cells, cells)


def test_on_the_plane_the_array_is_the_patterns_box():
    board = ca.parse(GLIDER)
    board.step(40)
    assert (board.size, board.box, board.cells.tolist()) == (
        None,
        (10, 10, 3, 3),
        [[0, 1, 0], [0, 0, 1], [1, 1, 1]],
    )
    board.cells = [[1, 1, 1, 1]]
    board[-5, 10] = 1
    assert (board.box, board.population, board.generation) == ((-5, 10, 19, 1), 5, 40)
    board.clear()
    assert board.cells.shape == (0, 0)


def test_a_parameter_is_read_and_set_in_either_spelling():
    board = ca.Board("garden", size=20, seed=1, spider_starve=5, aunts=0.25)
    assert (board.parameters["spider-starve"], board.parameters["aunts"], board.counts["aunts"]) == (
        5,
        0.25,
        100,
    )
    board.parameters["spider_starve"] = np.int64(4)
    board.parameters.update(aunts=1e-5)
    assert dict(board.parameters)["spider-starve"] == 4 and board.parameters["aunts"] == 1e-5
    assert "nonsense" not in board.parameters


def test_changes_are_made_on_the_way():
    ours = ca.Board("garden", size=20, seed=1).run(20, changes={5: {"spider_starve": 1}, 9: {"aunts": 7}})
    options = (
        "--rule garden --size 20 --seed 1 --steps 20 --change 5:spider-starve=1 --change 9:aunts=7 --csv -"
    )
    pd.testing.assert_frame_equal(ours, casim_table("run", *options.split()))


def test_numbers_are_read_assigned_and_loaded():
    slope = np.arange(24).reshape(4, 6)
    board = ca.parse(HEAT)
    board.numbers["heat"] = slope
    board.step()
    assert np.array_equal(board.numbers["heat"], slope / 2) and board.counts == {"total": 138}
    board.numbers["heat"] = 2
    assert board.counts == {"total": 48}
    board = ca.parse(HEAT, load={"heat": slope.T})
    board.randomize(3)
    assert np.array_equal(board.numbers["heat"], slope.T)


def test_creatures_go_out_as_a_frame_and_come_back():
    meadow = PATTERNS / "models/meadow.model"
    board = ca.Board(meadow, size=30, seed=1)
    herd = board.creatures()
    assert list(herd) == ["id", "kind", "x", "y", "heading", "energy"]
    assert all(board.counts[kind] == count for kind, count in herd.kind.value_counts().items())
    pd.testing.assert_frame_equal(
        ca.Board(meadow, size=30, seed=2, load={"creatures": herd}).creatures(), herd
    )
    garden = ca.Board("garden", size=9, seed=1)
    assert garden.creatures().kind.value_counts().to_dict() == garden.counts
    assert all(garden.states[garden[it.x, it.y]] == it.kind for it in garden.creatures().itertuples())
    assert ca.Board().creatures().empty


def test_a_run_stops_where_its_model_ends():
    board = ca.parse(HEAT + "stop when total < 3")
    board.step(100)
    assert (board.generation, board.has_ended, len(board.run(5))) == (4, True, 1)


def test_a_pickle_carries_its_rule_file():
    Path("Drift.rule").write_text(DRIFT)
    pickled = pickle.dumps(ca.parse("o!", rule="Drift", rule_dir="."))
    Path("Drift.rule").unlink()
    board = pickle.loads(pickled)
    board.step(3)
    assert board.box == (3, 0, 1, 1)


def test_pictures_and_animations_are_those_of_casim():
    gun = PATTERNS / "guns/gosper-glider-gun.rle"
    board = ca.open(gun)
    casim("run", gun, "-o", "a.png")
    casim("run", gun, "--steps", 30, "-o", "a.gif")
    assert board._repr_png_() == board.picture() == Path("a.png").read_bytes()
    board.animate(30).save("b.gif")
    assert Path("b.gif").read_bytes() == Path("a.gif").read_bytes() and board.generation == 0
    assert "data:image/gif;base64,R0lG" in board.animate(3)._repr_html_()


@pytest.mark.parametrize(
    "file", ["spaceships/glider.rle", "oscillators/pulsar.rle", "methuselahs/diehard.rle"]
)
def test_identify_has_the_keys_of_casim(file):
    ours, theirs = (
        ca.open(PATTERNS / file).identify(full=True),
        casim_json("identify", PATTERNS / file, "--full"),
    )
    for key, between in [("displacement", ","), ("box", "x")]:
        theirs[key] = theirs[key] and tuple(map(int, theirs[key].split(between)))
    assert theirs == {key: ours.objects[key] if key in ours.objects else getattr(ours, key) for key in theirs}


def test_a_save_warns_of_what_it_leaves_out():
    with pytest.warns(ca.InputWarning, match="timers"):
        ca.Board("garden", size=9).save("a.rle")
    assert ca.open("a.rle").rule == "garden"


def test_a_board_that_is_near_its_budget_comes_back_from_a_pickle():
    board = ca.parse("2o$2o$o!", rule="seeds", max_memory=4)
    board.step(1800)
    assert pickle.loads(pickle.dumps(board)).population == board.population


def test_an_array_needs_no_room_for_a_random_start():
    board = ca.Board.from_array(np.zeros((6, 8), int), rule=PATTERNS / "models/sugarscape.model")
    assert np.array(board).shape == (6, 8)


def test_an_update_that_is_refused_sets_nothing():
    board = ca.Board("life", size=8)
    with pytest.raises(ca.Error):
        board.parameters.update(birth=36, survival="zz")
    assert board.rule == "B3/S23"
