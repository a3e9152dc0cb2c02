//! Every family of rules, on every kind of extent.

use super::*;

pub(super) const FAMILIES: [&str; 27] = [
    "B2-a3ik/S12cn4-w",
    "B2/S013V",
    "B24/S35H",
    "W110",
    "MAPAAD//zAwPz8AAP//MDA/Pw",
    "B0123/S0128",
    "B026/S1",
    "345/2/4",
    "23/3-c/7",
    "2/13/256",
    "B36/S23History",
    "wireworld",
    "Five",
    "tlife",
    "B2o3p/S2m34-oH",
    "B026/S1History",
    "B36/S23Super",
    "B2/S34HInvestigator",
    "hutton32",
    "B456/S34L",
    "B0/S1LE",
    "R1,C4,S6-11,B4,NW1a1121311,1203L",
    "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
    "critters",
    "MAPCfUk3xQ9zLm0Ba7HhP2sVw/eR8+dTnJ5oGy1cXiKE4ZuMqN6gDtYlWbOjIrSvAFp0Ba7HhP2sVw3xQ9zLmfUkA",
    "R2,C4,S4-7,9,B5-7,NN",
    "R5,C0,M1,S30..52,B30..40,NC",
];

/// A soup of all the rule's states, in which state 1 is the most common.
pub(super) fn mixed_soup(size: Size, rule: &Rule, random: &mut Random) -> Live {
    let mut live = soup(size, 55, random);
    live.values_mut().for_each(|state| {
        *state +=
            (random.below(rule.last_state().into()) * usize::from(random.below(3) == 0)) as State
    });
    live
}

#[test]
fn every_family_agrees_with_the_naive_version_on_the_plane() {
    let mut random = Random::new(8);
    for name in FAMILIES {
        let start = shifted(mixed_soup(Size::new(60, 40), &rule(name), &mut random), -21);
        assert_agrees(name, Extent::Plane, &start, &[1, 8, 8, 3, 1, 16]);
    }
}

#[test]
fn every_family_agrees_with_the_naive_version_on_every_surface() {
    let mut random = Random::new(9);
    let joined = [
        Edges::Shifted(Axis::X, 5),
        Edges::Shifted(Axis::Y, 51),
        Edges::Klein(Axis::X, true),
        Edges::Klein(Axis::Y, false),
        Edges::Cross,
        Edges::Sphere,
    ];
    for name in FAMILIES {
        let size = Size::square(54);
        let plain = [Edges::Wrap, Edges::Walls].into_iter().flat_map(|edges| {
            [
                Extent::Board(size, edges),
                Extent::Tube(Axis::X, 54, edges),
                Extent::Tube(Axis::Y, 54, edges),
            ]
        });
        let twisted = joined
            .into_iter()
            .filter(|_| {
                matches!(rule(name).family, RuleFamily::Near { .. } | RuleFamily::Lookup(_))
            })
            .map(|edges| Extent::Board(size, edges));
        for extent in plain.chain(twisted) {
            assert_agrees(name, extent, &mixed_soup(size, &rule(name), &mut random), &[1, 10]);
        }
    }
}

#[test]
fn triangles_and_blocks_run_between_walls_at_odd_sides() {
    let (size, mut random) = (Size::new(21, 15), Random::new(10));
    for name in ["B456/S34L", "critters", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"] {
        for extent in [Extent::Board(size, Edges::Walls), Extent::Tube(Axis::X, 15, Edges::Walls)] {
            assert_agrees(name, extent, &mixed_soup(size, &rule(name), &mut random), &[1, 10]);
        }
    }
}

#[test]
fn a_tube_that_gets_a_new_grid_keeps_every_state_in_its_place() {
    let start = mixed_soup(Size::square(13), &rule("345/2/4"), &mut Random::new(11));
    for axis in [Axis::X, Axis::Y] {
        assert_agrees("345/2/4", Extent::Tube(axis, 13, Edges::Wrap), &start, &[130, 140]);
    }
}

#[test]
fn a_glider_goes_on_for_ever_along_a_tube() {
    let mut life = build(
        "life",
        Extent::Tube(Axis::X, 10, Edges::Wrap),
        &glider(),
        InstructionSet::fastest(),
        MIB,
    );
    life.advance(4000, Stop::NEVER).unwrap();
    life.edit(Edit::Paint(&[Point::new(-300, 9)], 1)).unwrap();
    let expected: Live = glider()
        .into_keys()
        .map(|(y, x)| (y, x + 1000))
        .chain([(9, -300)])
        .map(|cell| (cell, 1))
        .collect();
    let mut picture = Picture::new(&life.info, life.area(), 0);
    life.draw(&mut picture);
    assert_eq!((live(&life), life.area()), (expected, Rect::new(-300, 0, 1303, 10)));
    assert_eq!(picture.texels()[9 * 1303].state, 1);
}

#[test]
fn a_change_of_rule_keeps_the_cells_that_the_new_rule_has_states_for() {
    let row: Live = (1..=6).map(|state| ((0, i64::from(state)), state)).collect();
    let after = |from: &str, to: &str| {
        let mut life = build(
            from,
            Extent::Board(Size::square(9), Edges::Wrap),
            &row,
            InstructionSet::fastest(),
            MIB,
        );
        <dyn CellularAutomaton>::set_from_text(&mut life, "rule", to).unwrap();
        live(&life).into_iter().map(|((_, x), state)| (x, state)).collect::<Vec<_>>()
    };
    assert_eq!(after("LifeHistory", "life"), [(1, 1), (3, 1), (5, 1)]);
    assert_eq!(after("LifeSuper", "LifeHistory").len(), 6);
    assert_eq!(after("LifeInvestigator", "life"), [(1, 1)]);
    assert_eq!(after("/2/7", "/2/3"), [(1, 1), (2, 2)]);
    assert_eq!(after("/2/7", "/2/30").len(), 6);
}

#[test]
fn every_wide_neighbourhood_agrees_with_the_naive_version_with_b0_too() {
    let mut random = Random::new(12);
    let shapes = "M N C 2 B D + X * # H A 3 L G @891891 @f00c31L W1a1121311f0e1203745123412 W0a8501020304058107000102030405060708090a0b0c0d0e0fH";
    for shape in shapes.split(' ') {
        let range = if shape.len() == 1 { 3 } else { 2 };
        let RuleFamily::Larger(larger) = rule(&format!("R{range},C2,S,B,N{shape}")).family else {
            panic!("{shape}")
        };
        let most = larger.neighbourhood.count_among(1);
        let (low, high) = (most / 3, most * 3 / 5);
        for (survival, birth) in [(high, low), (high, 0), (most, 0)] {
            let name = format!("R{range},C2,S{low}-{survival},B{birth}-{high},N{shape}");
            let start = soup(Size::new(22, 16), 40, &mut random);
            assert_agrees(&name, Extent::Board(Size::new(22, 16), Edges::Wrap), &start, &[1, 2]);
            assert_agrees(&name, Extent::Plane, &shifted(start, -7), &[2]);
        }
    }
}

#[test]
fn neighbourhoods_so_wide_that_they_are_summed_along_lines_agree_with_the_naive_version() {
    let mut random = Random::new(13);
    for shape in "M N C B + X * H L G".split(' ') {
        // Triangles wrap only at even sides.
        let size = Size::new(if shape == "L" { 38 } else { 37 }, 30);
        let RuleFamily::Larger(larger) = rule(&format!("R7,C2,S,B,N{shape}")).family else {
            panic!("{shape}")
        };
        // The rule has more spans than the kernel tests one by one.
        let usual = larger.neighbourhood.count_among(1) * 2 / 5;
        let odd: Vec<_> = (0..9).map(|nth| (usual - 8 + 2 * nth).to_string()).collect();
        let name = format!("R7,C3,S{},B{usual}-{},N{shape}", odd.join(","), usual * 5 / 4);
        assert_agrees(
            &name,
            Extent::Board(size, Edges::Wrap),
            &soup(size, 40, &mut random),
            &[1, 1],
        );
    }
}

#[test]
fn every_arrangement_of_an_isotropic_rule_does_its_part() {
    let (mut random, size) = (Random::new(14), Size::new(70, 30));
    let letters = ["ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce"];
    for _ in 0..12 {
        let mut counts = || -> String {
            let count = |(count, letters): (u8, &str)| {
                let some: String = letters.chars().filter(|_| random.chance(0.5)).collect();
                format!("{count}{some}")
            };
            (1..).zip(letters).map(count).collect()
        };
        let name = format!("B{}/S{}", counts(), counts());
        let start = soup(size, 20 + random.below(60), &mut random);
        assert_agrees(&name, Extent::Board(size, Edges::Wrap), &start, &[1, 8]);
    }
}

#[test]
fn an_odd_wolfram_number_writes_the_true_rows_and_moves_them_up_at_the_foot() {
    for (number, edges) in (1..=255).step_by(2).zip([Edges::Wrap, Edges::Walls].into_iter().cycle())
    {
        let mut rows = vec![[0, 0, 0, 0, 1, 0, 0, 0, 0]];
        for y in 0..12 {
            let cell = |x: i64| {
                rows[y][x.rem_euclid(9) as usize]
                    * u8::from(edges == Edges::Wrap || (0..9).contains(&x))
            };
            let next = std::array::from_fn(|x| {
                number >> (4 * cell(x as i64 - 1) + 2 * cell(x as i64) + cell(x as i64 + 1)) & 1_u8
            });
            rows.push(next);
        }
        for (height, shown) in [(20, &rows[..]), (1, &rows[12..])] {
            let extent = Extent::Board(Size::new(9, height), edges);
            let mut life = build(
                &format!("W{number}"),
                extent,
                &[((0, 4), 1)].into(),
                InstructionSet::fastest(),
                MIB,
            );
            life.advance(12, Stop::NEVER).unwrap();
            let rows: Vec<[State; 9]> = (0..shown.len() as i64)
                .map(|y| std::array::from_fn(|x| life.cell(Point::new(x as i64, y))))
                .collect();
            assert!(rows == shown, "W{number} on {extent}");
        }
    }
}
