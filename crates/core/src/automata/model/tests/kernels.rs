//! Kernels against a plain loop by every method, and drawings.

use std::sync::Arc;

use super::agreement::started;
use super::mistakes::mistake_in;
use super::{drawn, open};
use crate::automata::model::dice::Dice;
use crate::automata::model::interpreter::Scope;
use crate::automata::model::operator::Unary;
use crate::automata::model::program::Target;
use crate::automata::model::weighing::{Method, Weigher, Weights};
use crate::automata::model::world::World;
use crate::base::Stop;

const KERNELS: [&str; 6] = [
    "within 1",
    "within 7.5 = bell(gap, 4, 1.5)",
    "within square 6 = exp(-gap ^ 2 / 20)",
    "within 20 = 30 + dx - dy / 2",
    ":\n 1 2 1\n 2 4 2\n 1 2 1",
    ":\n 0 0 5 -1 0",
];

#[test]
fn every_method_gives_what_a_plain_loop_does() {
    for seed in 0..7 * 6 * 4 {
        let kernel = KERNELS[seed / 7 % 6];
        let head =
            ["edges walls", "edges wrap", "edges walls\nneighbours 6", "neighbours 6"][seed / 42];
        let text = format!(
            "{head}\nstate a\nstate b start 30%\nkernel k {kernel}\nnumber n = random(-1, 3)\nnumber s\nnumber m\nnumber c\n\
             s becomes sum(n by k)\nm becomes mean(n by k)\nc becomes count(b by k)"
        );
        let (config, grid) = started(&text, seed as u64);
        let (program, globals) = (config.program(), config.globals(grid.size, 0));
        let scope = Scope { program, globals: &globals, dice: Dice::of_start(0), layers: &[] };
        let weights = Weights::of(scope, &grid, &program.kernels[0]).0;
        let size: f64 = weights.iter().map(|it| f64::from(it.1.abs())).sum();
        let plain = |cell| {
            let mut sums = [0.0; 3];
            for (there, weight) in
                weights.iter().filter_map(|it| Some((grid.beside(cell, it.0)?, it.1)))
            {
                let values =
                    [grid.read(there, Target::Number(0)), 1.0, grid.read(there, Target::Ground)];
                sums = std::array::from_fn(|nth| {
                    sums[nth] + f64::from(weight) * f64::from(values[nth])
                });
            }
            sums
        };
        let wanted: Vec<_> = grid.cells().map(plain).collect();
        for method in [Method::Direct, Method::Separable, Method::Fourier] {
            let mut world = World::new(program, grid.clone(), &globals);
            Arc::get_mut(&mut world.plan).unwrap().weigher =
                Weigher::new(scope, &grid, Some(method));
            world.step(program, scope.dice, globals.clone(), Stop::NEVER).unwrap();
            for (cell, &[sum, total, count]) in grid.cells().zip(&wanted) {
                let found =
                    [1, 2, 3].map(|nth| f64::from(world.grid().read(cell, Target::Number(nth))));
                let is_near = |a: f64, b: f64| (a - b).abs() <= 1e-5 * size;
                let is_whole = weights.iter().all(|it| it.1.fract() == 0.0);
                assert!(
                    is_near(found[0], sum)
                        && (total.abs() < 0.01 * size || is_near(found[1] * total, sum))
                        && if is_whole || count == 0.0 {
                            found[2] == count
                        } else {
                            is_near(found[2], count)
                        },
                    "{method:?}, seed {seed}: {found:?} for {sum}, {total}, {count} in\n{text}"
                );
            }
        }
    }
}

#[test]
fn the_method_is_chosen_by_its_work() {
    for (kernel, method) in
        [(0, Method::Direct), (1, Method::Fourier), (2, Method::Separable), (3, Method::Fourier)]
    {
        let (config, grid) = started(&format!("number n\nkernel k {}", KERNELS[kernel]), 2);
        let world = World::new(config.program(), grid.clone(), &config.globals(grid.size, 0));
        assert_eq!(world.plan.weigher.method_of(0), method);
    }
}

#[test]
fn a_kernel_lies_over_the_board_as_it_is_written() {
    for kernel in [":\n 0 0 1\n 0 0 0\n 0 0 0", "within 2 = dx = 1 and dy = -1"] {
        let text = format!(
            "state a\nstate b\nkernel k {kernel}\nany becomes b if count(b by k) = 1\nany becomes a"
        );
        assert_eq!(drawn(&text, "00100/00000/00000").after(1).picture(), "00000/01000/00000");
    }
}

#[test]
fn a_kernel_covers_its_radius_and_the_cell_itself() {
    for (head, range, cells) in [
        ("", "2", 13.0),
        ("", "square 2", 25.0),
        ("", "100", 31_417.0),
        ("neighbours 6", "2", 19.0),
        ("neighbours 6", "square 3", 37.0),
        ("neighbours 6", "7", 187.0),
    ] {
        let text =
            format!("{head}\nsize 9\nnumber n = 1\nkernel k within {range}\nn becomes sum(n by k)");
        assert_eq!(open(&text).after(1).number(0, 0, "n"), cells, "{range}");
    }
}

#[test]
fn a_kernel_follows_its_sliders_and_its_phase() {
    let text = "size 30\nslider r = 1 from 0 to 9\nkernel k within r\nnumber a\nnumber b\nnumber c\n\
                a becomes a + 1\nb becomes sum(a by k)\nthen:\nc becomes mean(a * x where x < 3 by k)";
    let mut run = open(text).after(2);
    assert_eq!([run.number(2, 0, "b"), run.number(2, 0, "c")], [5.0, 3.5]);
    run.0.set_from_text("r", "2").unwrap();
    assert_eq!(run.after(1).number(0, 0, "b"), 26.0);
}

#[test]
fn neither_threads_nor_interruptions_change_a_run() {
    let kernels: String =
        (0..).zip(KERNELS).map(|(nth, it)| format!("kernel k{nth} {it}\n")).collect();
    let rule =
        "n becomes (mean(n by k0) + mean(n by k1) + mean(n * n by k2) + mean(n by k3)) mod 0.7";
    for edges in ["wrap", "walls"] {
        let text = format!("size 211 by 190\nedges {edges}\n{kernels}number n = random(1)\n{rule}");
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| open(&text).after(3).world())
        });
        assert!(one == five);
        let (config, grid) = started(&text, 2);
        let (program, globals, dice) =
            (config.program(), config.globals(grid.size, 0), Dice::of_start(0));
        let [mut whole, mut sliced] = [(); 2].map(|()| World::new(program, grid.clone(), &globals));
        whole.step(program, dice, globals.clone(), Stop::NEVER).unwrap();
        while !sliced
            .step_in_slices(program, dice, globals.clone(), Some(9), Stop::when(&|| true))
            .unwrap()
        {}
        assert!(whole.grid() == sliced.grid() && *whole.grid() != grid);
    }
}

#[test]
fn the_bell_curve_is_right_to_six_digits() {
    for deviations in (-1500..1500).map(|it| it as f32 / 100.0) {
        let wanted = (-f64::from(deviations).powi(2) / 2.0).exp();
        assert!((f64::from(Unary::Bell.apply(deviations)) - wanted).abs() < 3e-7, "{deviations}");
    }
    assert_eq!([0.0, 1e30, f32::NAN].map(|it| Unary::Bell.apply(it)), [1.0, 0.0, 0.0]);
}

#[test]
fn a_drawing_is_put_by_its_middle() {
    let text = "size 7 by 5\nstate a\nstate b\ndrawing hook:\n | 3o$\n | 2.qC!\n\
                start b where hook > 0.5 or hook at (6, 0) > 0\nnumber n\nstart n = hook at the middle";
    let run = open(text);
    assert_eq!(run.picture(), "0000000/0011100/0000000/0000000/0000000");
    assert_eq!([run.number(2, 1, "n"), run.number(4, 2, "n")], [1.0, 0.2]);
}

#[test]
fn a_mistake_with_a_kernel_or_a_drawing_is_explained() {
    for (lines, cause) in [
        ("kernel j", "a radius and a formula"),
        ("kernel j within 101", "the limit of 100"),
        ("slider r = 1 from 1 to 60\nkernel j within 2 * r", "wherever the sliders stand"),
        ("kernel j within n", "numbers and sliders only"),
        ("kernel j within 3 = n", "gap, dx, dy"),
        ("kernel j within 3 = distance", "gap, dx, dy"),
        ("kernel j\n 1 1", "must be odd"),
        ("kernel j\n 1 1 1\n 1 1\n 1 1 1", "line 5: this row has 2 weights"),
        ("n becomes k", "mean(heat by ring)"),
        ("n becomes sum(n by kk)", "Did you mean \"k\"?"),
        ("n becomes highest(n by k)", "only count, sum and mean"),
        ("n becomes sum(n - my n by k)", "holds by itself"),
        ("order random\nn becomes sum(n by k)", "change at once"),
        ("measure m = sum(n by k)", "for the ground's lines"),
        ("creature c\n n = sum(n by k)", "for the ground's lines"),
        ("drawing d", "starts with |"),
        ("drawing d\n | 2o\n | 3?", "line 5: \"?\" has no meaning"),
        ("drawing d\n | 999999999999o", "limit"),
        ("| 3o", "indented under a line such as"),
        ("number v shown in viridas", "Did you mean \"viridis\"?"),
    ] {
        let mistake = mistake_in(&format!("number n\nkernel k within 2\n{lines}"));
        assert!(mistake.contains(cause), "{lines}: {mistake}");
    }
}

#[test]
fn weights_that_add_up_to_nothing_give_a_mean_of_0() {
    for edges in ["wrap", "walls"] {
        let text = format!(
            "size 5\nedges {edges}\nkernel k:\n 0.1 0.2 -0.3\nnumber a = x * x\nnumber b\nb becomes mean(a by k)"
        );
        assert_eq!(open(&text).after(1).number(2, 2, "b"), 0.0);
    }
}

#[test]
fn a_large_value_leaves_distant_sums_alone() {
    let sums = |a: &str| {
        open(&format!(
            "size 100\nkernel k within 20\nnumber a = {a}\nnumber b\nb becomes sum(a by k)"
        ))
        .after(1)
    };
    let far = sums("0.5 + 1000000 * (x = 60 and y = 60)").number(10, 10, "b");
    assert!((far / 1257.0 - 0.5).abs() < 0.001, "{far}");
    let stripe = sums("(5000 + dice(5000)) * (x > 50 and x < 75)");
    assert!((0..30).all(|x| (0..100).all(|y| stripe.number(x, y, "b") == 0.0)));
}

/// Other processors round other transforms differently, and would give a seed another run.
#[test]
fn a_wide_sum_has_the_same_bits_on_every_computer() {
    let text = "size 60\nkernel k within 20 = 21 - gap\nnumber a = random(1)\na becomes 4000 * mean(a by k) mod 1";
    assert_eq!(open(text).after(5).number(7, 9, "a"), 0.9729004);
}
