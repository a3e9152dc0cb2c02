//! The three models of the public comparison as plain programs in 64 bits, with chance of their own.

use casimulator::Random;

fn shuffled<T>(mut all: Vec<T>, random: &mut Random) -> Vec<T> {
    for nth in 1..all.len() {
        all.swap(nth, random.below(nth + 1));
    }
    all
}

pub(super) struct Pasture {
    pub side: usize,
    pub regrowth: usize,
    /// These two are for the sheep, and for the wolves.
    pub counts: [usize; 2],
    pub births: [f64; 2],
}

/// The counts of sheep, wolves and grass after so many steps.
pub(super) fn wolves_and_sheep(pasture: &Pasture, steps: u32, seed: u64) -> Vec<f64> {
    const MEALS: [usize; 2] = [5, 13];
    let (&Pasture { side, regrowth, counts, births }, random) = (pasture, &mut Random::new(seed));
    let cells = side * side;
    let waits = (0..cells).map(|nth| nth % 2 * (1 + random.below(regrowth))).collect();
    let mut waits = shuffled(waits, random);
    let mut herds = [0, 1].map(|kind| {
        let animal = |_| (random.below(cells), 1.0 + random.below(2 * MEALS[kind]) as f64);
        (0..counts[kind]).map(animal).collect::<Vec<_>>()
    });
    for _ in 0..steps {
        for kind in 0..2 {
            for (cell, mut energy) in shuffled(std::mem::take(&mut herds[kind]), random) {
                let way = [0, 1, 2, 3, 5, 6, 7, 8][random.below(8)];
                let along = |at: usize, by: usize| (at + side + by - 1) % side;
                let cell = along(cell % side, way % 3) + side * along(cell / side, way / 3);
                let has_eaten = if kind == 0 {
                    (waits[cell] == 0).then(|| waits[cell] = regrowth).is_some()
                } else {
                    let here: Vec<_> =
                        (0..herds[0].len()).filter(|&it| herds[0][it].0 == cell).collect();
                    here.get(random.below(here.len())).map(|&it| herds[0].swap_remove(it)).is_some()
                };
                energy += if has_eaten { MEALS[kind] as f64 - 1.0 } else { -1.0 };
                if energy >= [1.0, 0.0][kind] {
                    let shares = 1 + usize::from(random.chance(births[kind]));
                    herds[kind].extend(vec![(cell, energy / shares as f64); shares]);
                }
            }
        }
        waits.iter_mut().for_each(|wait| *wait = wait.saturating_sub(1));
    }
    let grass = waits.iter().filter(|&&it| it == 0).count();
    [herds[0].len(), herds[1].len(), grass].map(|it| it as f64).into()
}

/// The share of those that stayed where they were in the last of so many steps.
pub(super) fn schelling([side, count, sight, need]: [usize; 4], steps: u32, seed: u64) -> f64 {
    let random = &mut Random::new(seed);
    let town = (0..side * side).map(|nth| if nth < count { 1 + nth % 2 } else { 0 }).collect();
    let (mut town, mut happy) = (shuffled(town, random), 0);
    let around = |at: usize| at.saturating_sub(sight)..side.min(at + sight + 1);
    for _ in 0..steps {
        happy = 0;
        let (homes, mut empty): (Vec<_>, Vec<_>) = (0..side * side).partition(|&it| town[it] > 0);
        for home in shuffled(homes, random) {
            let near =
                around(home / side).flat_map(|y| around(home % side).map(move |x| y * side + x));
            if near.filter(|&it| it != home && town[it] == town[home]).count() >= need {
                happy += 1;
            } else {
                let nth = random.below(empty.len());
                town.swap(home, std::mem::replace(&mut empty[nth], home));
            }
        }
    }
    f64::from(happy) / count as f64
}

/// The alignment of the birds after so many steps.
pub(super) fn flocking((side, count, sight): (f64, usize, f64), steps: u32, seed: u64) -> f64 {
    let random = &mut Random::new(seed);
    let mut fraction = || random.bits() as f64 / u64::MAX as f64;
    let mut birds: Vec<([f64; 2], [f64; 2])> = (0..count)
        .map(|_| {
            (
                [side * fraction(), side * fraction()],
                (std::f64::consts::TAU * fraction()).sin_cos().into(),
            )
        })
        .collect();
    let the_short_way =
        |it: f64| it - side * f64::from(i8::from(it > side / 2.0) - i8::from(it < -side / 2.0));
    for _ in 0..steps {
        birds = shuffled(birds, random);
        for me in 0..count {
            let ((place, velocity), mut sum, mut seen) = (birds[me], [0.0; 2], 0.0_f64);
            for (other, (there, heading)) in birds.iter().enumerate() {
                let way = [the_short_way(there[0] - place[0]), the_short_way(there[1] - place[1])];
                let squared = way[0] * way[0] + way[1] * way[1];
                if squared <= sight * sight && other != me {
                    let pull = if squared < 1.0 { 0.03 - 0.015 } else { 0.03 };
                    sum = [0, 1].map(|axis| sum[axis] + pull * way[axis] + 0.05 * heading[axis]);
                    seen += 1.0;
                }
            }
            let aim = [0, 1].map(|axis| velocity[axis] + sum[axis] / seen.max(1.0));
            let velocity = aim.map(|it| it / aim[0].hypot(aim[1]));
            birds[me] =
                ([0, 1].map(|axis| (place[axis] + velocity[axis]).rem_euclid(side)), velocity);
        }
    }
    let [x, y] = [0, 1].map(|axis| birds.iter().map(|it| it.1[axis]).sum::<f64>());
    x.hypot(y) / count as f64
}
