import pickle
import random

import casimulator as ca
import pytest
from conftest import GLIDER, PATTERNS


def cells_of(pattern):
    return set(map(tuple, pattern.coordinates().tolist()))


def any_cells(chance, side=40):
    left, top = chance.randrange(-30, 10), chance.randrange(-30, 10)
    return {
        (left + chance.randrange(side), top + chance.randrange(side)) for _ in range(chance.randrange(90))
    }


def of(cells, rule=None):
    return ca.Pattern.from_coordinates(list(cells), rule)


def next_in_life(cells):
    near = [(x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    return {it for it in set(near) if near.count(it) == 3 or near.count(it) == 4 and it in cells}


def test_a_pattern_does_what_a_set_of_cells_does():
    chance = random.Random(1)
    for _ in range(60):
        a, b = any_cells(chance), any_cells(chance)
        one, other = of(a), of(b)
        for found, wanted in [
            (one | other, a | b),
            (one & other, a & b),
            (one - other, a - b),
            (one ^ other, a ^ b),
            (one.shift(-17, 5), {(x - 17, y + 5) for x, y in a}),
            (one.flip_x(), {(-x, y) for x, y in a}),
            (one.flip_y(), {(x, -y) for x, y in a}),
            (one.turn(), {(-y, x) for x, y in a}),
            (one.turn(-1), {(y, -x) for x, y in a}),
            (pickle.loads(pickle.dumps(one)), a),
            (ca.Pattern(one.rle), a),
        ]:
            assert (cells_of(found), found.population) == (wanted, len(wanted))
            assert found == of(wanted) and hash(found) == hash(of(wanted))
        assert (one == other) == (a == b)


def test_patterns_that_take_turns_advance_as_each_does_alone():
    chance = random.Random(2)
    for _ in range(40):
        cells = any_cells(chance, side=12)
        assert cells_of(of(cells).advance(2)) == next_in_life(next_in_life(cells))
        for rule in ["life", "B36/S23", "B2/S/C3", "B03/S23", "B2/S34H"]:
            pattern, steps = of(cells, rule), chance.randrange(70)
            board = pattern.board(engine="tiles")
            board.step(steps + 1)
            assert pattern.advance(steps).advance() == board.pattern()


def test_states_rules_and_places_count_for_equality():
    glider = ca.Pattern(GLIDER)
    assert glider.advance(4) == glider.shift(1, 1) != glider == glider.advance(4).at_origin()
    assert (
        glider != ca.Pattern(GLIDER, "B36/S23") and glider == ca.Pattern(GLIDER, "life") and glider != GLIDER
    )
    assert len({ca.Pattern(f"x = 2, y = 1, rule = B2/S/C3\n{it}") for it in ["AB!", "BA!", "AB!"]}) == 2
    assert (ca.Pattern().box, bool(ca.Pattern()), glider.box) == (None, False, (0, 0, 3, 3))


def test_a_vast_pattern_is_never_expanded():
    gun = ca.open(PATTERNS / "guns/gosper-glider-gun.rle").pattern()
    vast = gun.advance(30 * 2**50)
    assert vast.population == 36 + 5 * 2**50 and vast & gun == gun and (vast - gun).population == 5 * 2**50
    back = pickle.loads(pickle.dumps(vast.turn(2).shift(3, 4))).shift(-3, -4).flip_x().flip_y()
    assert back == vast and hash(back) == hash(vast) and not back ^ vast


@pytest.mark.parametrize(("rule", "circle"), [("B2/S34H", 6), ("B456/S34L", 6), ("B3/S23", 4)])
def test_turning_and_advancing_can_come_in_either_order(rule, circle):
    pattern = of(any_cells(random.Random(5), side=9), rule)
    assert pattern.advance(3) and pattern.turn(circle) == pattern != pattern.turn(circle - 2)
    for change in [ca.Pattern.turn, ca.Pattern.flip_x, ca.Pattern.flip_y]:
        assert change(pattern).advance(3) == change(pattern.advance(3))


def test_a_pattern_names_itself_and_its_objects():
    glider = ca.Pattern("xq4_153")
    assert (glider.apgcode, glider.identify().period) == ("xq4_153", 4)
    ash = ca.open(PATTERNS / "methuselahs/r-pentomino.rle").pattern().advance(1103)
    assert (ash.population, ash.apgcode, ash.objects()["block"], ash.objects()["glider"]) == (116, None, 8, 6)


def test_a_pattern_of_blocks_goes_as_near_to_the_origin_as_it_can():
    balls = ca.Pattern("bo$2bo$3o!", "billiard-balls").flip_x()
    assert balls.at_origin() == balls.shift(-6, 10).at_origin()
    assert balls.at_origin().box[:2] == (1, 0)
    with pytest.raises(ca.Error, match="infinite plane"):
        ca.Pattern(GLIDER, "B3/S23:T8,8")
