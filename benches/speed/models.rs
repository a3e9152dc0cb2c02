//! Models beside the same things written in Rust, on 600×600 and one thread.

use std::hint::black_box;
use std::time::Instant;

use casimulator::{CellularAutomaton, Pattern, Picture, Point, Random, Setup, Size, Stop, Value};
use rayon::ThreadPoolBuilder;

use crate::Result;

const SIDE: usize = 600;

type Automaton = Box<dyn CellularAutomaton>;

fn setup(side: usize) -> Setup {
    Setup::new().size(Size::new(side as u32, side as u32)).seed(1)
}

fn model(name: &str, side: usize, steps: u128) -> Result<Automaton> {
    let path = format!("{}/patterns/models/{name}.model", env!("CARGO_MANIFEST_DIR"));
    after(setup(side).open(&Pattern::load(path)?)?.automaton, steps)
}

fn after(mut automaton: Automaton, steps: u128) -> Result<Automaton> {
    automaton.advance(steps, Stop::NEVER)?;
    Ok(automaton)
}

fn stepping(mut automaton: Automaton) -> impl FnMut(u32) + Send {
    move |steps| automaton.advance(steps.into(), Stop::NEVER).expect("a step")
}

fn cells<T>(value: impl Fn(Point) -> T) -> Vec<T> {
    (0..(SIDE * SIDE) as i64)
        .map(|nth| value(Point::new(nth % SIDE as i64, nth / SIDE as i64)))
        .collect()
}

/// The indices on either side, round the edges.
fn beside(at: usize) -> [usize; 2] {
    [if at == 0 { SIDE - 1 } else { at - 1 }, if at == SIDE - 1 { 0 } else { at + 1 }]
}

fn plain_forest_fire(start: &Automaton) -> impl FnMut(u32) + Send + use<> {
    let [soil, tree, fire] = [0, 1, 2];
    let (mut now, mut random) = (cells(|at| start.cell(at)), Random::new(1));
    let mut next = now.clone();
    move |steps| {
        for _ in 0..steps {
            for y in 0..SIDE {
                let ([above, below], row) =
                    (beside(y).map(|y| &now[y * SIDE..][..SIDE]), &now[y * SIDE..][..SIDE]);
                for (x, next) in next[y * SIDE..][..SIDE].iter_mut().enumerate() {
                    let [left, right] = beside(x);
                    let is_near_fire =
                        || [above[x], below[x], row[left], row[right]].contains(&fire);
                    *next = match row[x] {
                        0 if random.chance(0.01) => tree,
                        1 if is_near_fire() || random.chance(0.00001) => fire,
                        1 => tree,
                        _ => soil,
                    };
                }
            }
            std::mem::swap(&mut now, &mut next);
        }
        black_box(&now);
    }
}

/// The inner cells of a row have a loop of their own, which the compiler turns into vector code.
fn plain_spots_and_stripes(start: &Automaton) -> impl FnMut(u32) + Send + use<> {
    let (feed, kill) = (0.029, 0.057);
    let mut now =
        ["u", "v"].map(|name| cells(|at| start.number(at, name).unwrap_or_default() as f32));
    let mut next = now.clone();
    move |steps| {
        for _ in 0..steps {
            for y in 0..SIDE {
                let [above, below] = beside(y);
                let [us, vs] =
                    now.each_ref().map(|all| [above, y, below].map(|y| &all[y * SIDE..][..SIDE]));
                let [next_u, next_v] = next.each_mut().map(|all| &mut all[y * SIDE..][..SIDE]);
                for x in 1..SIDE - 1 {
                    [next_u[x], next_v[x]] = react(us, vs, [x - 1, x, x + 1], feed, kill);
                }
                for x in [0, SIDE - 1] {
                    [next_u[x], next_v[x]] =
                        react(us, vs, [beside(x)[0], x, beside(x)[1]], feed, kill);
                }
            }
            std::mem::swap(&mut now, &mut next);
        }
        black_box(&now);
    }
}

#[inline(always)]
fn react(
    us: [&[f32]; 3],
    vs: [&[f32]; 3],
    [left, x, right]: [usize; 3],
    feed: f32,
    kill: f32,
) -> [f32; 2] {
    let mean = |[a, b, c]: [&[f32]; 3]| {
        (a[left] + a[x] + a[right] + b[left] + b[right] + c[left] + c[x] + c[right]) / 8.0
    };
    let (u, v) = (us[1][x], vs[1][x]);
    [
        u + 0.8 * (mean(us) - u) - u * v * v + feed * (1.0 - u),
        v + 0.4 * (mean(vs) - v) + u * v * v - (feed + kill) * v,
    ]
}

/// Each runner's best steps a second. They take turns, so that a busy machine slows both alike.
fn race(
    mut runners: [&mut (dyn FnMut(u32) + Send); 2],
    threads: [usize; 2],
    steps: u32,
    repeats: u32,
) -> Result<[f64; 2]> {
    let mut best = [0.0_f64; 2];
    for _ in 0..repeats {
        for ((runner, threads), best) in runners.iter_mut().zip(threads).zip(&mut best) {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
            let started = Instant::now();
            pool.install(|| runner(steps));
            *best = best.max(f64::from(steps) / started.elapsed().as_secs_f64());
        }
    }
    Ok(best)
}

pub(crate) fn report(repeats: u32) -> Result<()> {
    println!("models, in steps a second");
    let compare = |name: &str, model: Automaton, peer: &mut (dyn FnMut(u32) + Send), steps| {
        let bytes = model.snapshot().bytes() as f64 / (SIDE * SIDE) as f64;
        let [ours, theirs] = race([&mut stepping(model), peer], [1, 1], steps, repeats)?;
        println!(
            "  {name:<18} {ours:7.0} against {theirs:7.0}: {:.2} times; {bytes:.1} bytes a cell",
            ours / theirs
        );
        Result::Ok(())
    };
    let forest = model("forest-fire", SIDE, 600)?;
    let mut plain = plain_forest_fire(&forest);
    compare("forest fire", forest, &mut plain, 200)?;
    let coat = model("spots-and-stripes", SIDE, 1500)?;
    let mut plain = plain_spots_and_stripes(&coat);
    compare("spots and stripes", coat, &mut plain, 200)?;
    let garden = after(setup(SIDE).rule("garden").random()?.automaton, 300)?;
    compare(
        "aunts and spiders",
        model("aunts-and-spiders", SIDE, 300)?,
        &mut stepping(garden),
        120,
    )?;
    let life = setup(SIDE).density(0.35).random()?.automaton;
    // Take few steps: once Life has settled, its engine would skip whole periods.
    compare("Life", model("life", SIDE, 0)?, &mut stepping(life), 250)?;

    let cores = rayon::current_num_threads();
    let [mut one, mut all] =
        [model("forest-fire", 4096, 1)?, model("forest-fire", 4096, 1)?].map(stepping);
    let [one, all] = race([&mut one, &mut all], [1, cores], 5, repeats)?;
    println!("  forest fire on 4096x4096, {cores} threads: {:.2} times one", all / one);
    for (name, steps) in
        [("meadow", 0), ("meadow", 50), ("spots-and-stripes", 0), ("ant-trails", 0), ("life", 50)]
    {
        println!(
            "  a new text for {name} at step {steps}, and its picture: {:.0} ms",
            time_of_a_new_text(name, steps)? * 1e3
        );
    }
    Ok(())
}

fn time_of_a_new_text(name: &str, steps: u128) -> Result<f64> {
    let mut model = model(name, SIDE, steps)?;
    let (text, started) = (Value::RuleFile(model.rule_file().ok_or("no text")?), Instant::now());
    model.set_value("rule", &text)?;
    model.draw(&mut Picture::new(model.info(), model.area(), 0));
    Ok(started.elapsed().as_secs_f64())
}
