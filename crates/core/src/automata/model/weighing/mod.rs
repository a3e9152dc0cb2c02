//! Weighted sums over a kernel, for all cells at once. Each becomes a *layer*, which the ground's
//! lines then read like a number.
//!
//! A kernel's `weights` are applied by `direct` sums, by two such passes if they can be separated,
//! or by `fourier` transforms, whichever is least work. The choice depends on the weights and the
//! board alone, and no sum depends on how the rows are shared among threads.

mod direct;
mod four;
mod fourier;
mod weights;

use std::sync::{Mutex, OnceLock};

use rayon::prelude::*;

use self::fourier::{Spectrum, Transform};
pub(super) use self::weights::Weights;
use super::expression::Expr;
use super::grid::Grid;
use super::interpreter::Scope;
use super::program::{Program, Target};
use super::rows::{Evaluator, Kernel, STRETCH};
use crate::base::lanes::InstructionSet;

/// The rows that a thread takes at a time.
const BAND: usize = 16;
/// A smaller board is not worth waking other threads for.
const LEAST_CELLS_FOR_THREADS: usize = 1 << 15;
/// A transform's error stays below this share of the largest sum that there could be.
const NOISE: f32 = 1e-6;

/// The size of a board, and whether it wraps.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) wraps: bool,
}

impl Plane {
    fn of(grid: &Grid) -> Self {
        Self { width: grid.width(), height: grid.height(), wraps: grid.wraps }
    }

    /// Works on each chunk, with its index, and on a large board on all cores.
    fn for_each_chunk<T: Send>(
        self,
        all: &mut [T],
        length: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        if self.width * self.height >= LEAST_CELLS_FOR_THREADS && rayon::current_num_threads() > 1 {
            all.par_chunks_mut(length).enumerate().for_each(|(nth, chunk)| work(nth, chunk));
        } else {
            all.chunks_mut(length).enumerate().for_each(|(nth, chunk)| work(nth, chunk));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Direct,
    /// A pass along the rows, and one down the columns.
    Separable,
    Fourier,
}

impl Method {
    fn cheapest(weights: &Weights) -> Self {
        // These are in the time of one weight of a direct sum.
        const PASS: usize = 12;
        const TRANSFORMS: usize = 120;
        let passes = weights.separated().map(|it| it.iter().map(|it| PASS + it.count()).sum());
        let costs = [
            (Some(PASS + weights.count()), Self::Direct),
            (passes, Self::Separable),
            (Some(TRANSFORMS), Self::Fourier),
        ];
        costs
            .into_iter()
            .filter(|it| it.0.is_some())
            .min_by_key(|it| it.0)
            .map_or(Self::Direct, |it| it.1)
    }
}

/// Room for the layers of a phase, and for working them out.
#[derive(Default)]
pub(super) struct Layers {
    /// A value for each cell in reading order, for each of the program's weighings.
    pub(super) all: Vec<Vec<f32>>,
    values: Values,
    padded: Vec<f32>,
    between: Vec<f32>,
    columns: Spectrum,
}

/// What is weighed, for each cell.
#[derive(Default)]
struct Values {
    cells: Vec<f32>,
    /// The largest value without its sign, and whether all are whole.
    largest: f32,
    are_whole: bool,
    /// The root of the sum of the squares.
    norm: f32,
    /// The transform of each row. It is empty until it is needed.
    rows: Spectrum,
}

/// One kernel, for one board and one setting of the sliders.
struct Prepared {
    weights: Weights,
    method: Method,
    spectrum: OnceLock<Spectrum>,
    /// Between walls, the sum of the weights that fall on the board, for each cell.
    totals: OnceLock<Vec<f32>>,
}

/// The weighings of a program, for one board and one setting of its sliders.
pub(super) struct Weigher {
    plane: Plane,
    kernels: Vec<Prepared>,
    /// For each weighing, what works out the values that it weighs.
    sources: Vec<Kernel>,
    transform: OnceLock<Transform>,
    /// Asking the system for fresh memory at every step would take as long as the transforms.
    spare: Mutex<Layers>,
}

impl Weigher {
    /// `method` overrides the choice of method, for the tests to compare them.
    pub(super) fn new(scope: Scope<'_>, grid: &Grid, method: Option<Method>) -> Self {
        let prepared = |kernel| {
            let weights = Weights::of(scope, grid, kernel);
            let method = method.unwrap_or_else(|| Method::cheapest(&weights));
            Prepared { weights, method, spectrum: OnceLock::new(), totals: OnceLock::new() }
        };
        Self {
            plane: Plane::of(grid),
            kernels: scope.program.kernels.iter().map(prepared).collect(),
            sources: scope.program.weighings.iter().map(|it| Kernel::of([&it.of], grid)).collect(),
            transform: OnceLock::new(),
            spare: Mutex::default(),
        }
    }

    #[cfg(test)]
    pub(super) fn method_of(&self, kernel: usize) -> Method {
        self.kernels[kernel].method
    }

    pub(super) fn take_room(&self) -> Layers {
        self.spare.lock().map(|mut it| std::mem::take(&mut *it)).unwrap_or_default()
    }

    pub(super) fn give_back(&self, layers: Layers) {
        if let Ok(mut spare) = self.spare.lock() {
            *spare = layers;
        }
    }

    /// The indices of a phase's weighings. Those of the same values follow each other.
    pub(super) fn order(program: &Program, phase: usize) -> Vec<usize> {
        let all = &program.weighings;
        let mut order: Vec<_> = (0..all.len()).filter(|&nth| all[nth].phase == phase).collect();
        order.sort_by_key(|&nth| all.iter().position(|it| it.of == all[nth].of));
        order
    }

    /// Fills the layer of one weighing. `previous` is the one that was filled just before it.
    pub(super) fn weigh(
        &self,
        scope: Scope<'_>,
        grid: &Grid,
        nth: usize,
        previous: Option<usize>,
        layers: &mut Layers,
    ) {
        let all = &scope.program.weighings;
        let (weighing, kernel) = (&all[nth], &self.kernels[all[nth].kernel]);
        let totals = (weighing.is_a_mean && !self.plane.wraps).then(|| {
            kernel.totals.get_or_init(|| {
                let (mut room, mut totals) = (Layers::default(), Vec::new());
                room.values.cells = vec![1.0; grid.ground.len()];
                room.values.survey();
                self.apply(kernel, &mut room, &mut totals, 1.0);
                tidy(&mut totals, NOISE * kernel.weights.size(), false, 1.0);
                totals
            })
        });
        if previous.is_none_or(|it| all[it].of != weighing.of) {
            self.gather(scope, grid, nth, &mut layers.values);
        }
        layers.all.resize_with(all.len(), Vec::new);
        let mut layer = std::mem::take(&mut layers.all[nth]);
        let is_divided = weighing.is_a_mean && totals.is_none();
        self.apply(kernel, layers, &mut layer, if is_divided { kernel.weights.sum() } else { 1.0 });
        for (sum, &total) in layer.iter_mut().zip(totals.map_or(&[][..], |it| it)) {
            *sum = if total == 0.0 { 0.0 } else { *sum / total };
        }
        layers.all[nth] = layer;
    }

    fn gather(&self, scope: Scope<'_>, grid: &Grid, nth: usize, values: &mut Values) {
        let width = self.plane.width;
        values.cells.resize(grid.ground.len(), 0.0);
        self.plane.for_each_chunk(&mut values.cells, BAND * width, |band, cells| {
            let rows =
                (band * BAND..).map_while(|y| grid.row(y as isize)).zip(cells.chunks_mut(width));
            if let Expr::Read(Target::Number(number)) = scope.program.weighings[nth].of {
                return rows.for_each(|(row, out)| {
                    out.copy_from_slice(&row.numbers[number * width..][..width])
                });
            }
            let mut evaluator =
                Evaluator::new(&self.sources[nth], scope, width, InstructionSet::fastest());
            for (row, out) in rows {
                for (left, out) in (0..).step_by(STRETCH).zip(out.chunks_mut(STRETCH)) {
                    evaluator.evaluate(row, left);
                    out.copy_from_slice(&evaluator.output(0)[..out.len()]);
                }
            }
        });
        values.survey();
    }

    /// Puts the weighted sums of the gathered values, divided by `divisor`, into `out`.
    fn apply(&self, kernel: &Prepared, room: &mut Layers, out: &mut Vec<f32>, divisor: f32) {
        let (plane, weights, values) = (self.plane, &kernel.weights, &mut room.values);
        out.resize(values.cells.len(), 0.0);
        let mut noise = 0.0;
        match (kernel.method, weights.separated()) {
            (Method::Separable, Some([across, down])) => {
                room.between.resize(out.len(), 0.0);
                direct::sum(plane, &across, &values.cells, &mut room.padded, &mut room.between);
                direct::sum(plane, &down, &room.between, &mut room.padded, out);
            }
            (Method::Direct | Method::Separable, _) => {
                direct::sum(plane, weights, &values.cells, &mut room.padded, out)
            }
            (Method::Fourier, _) => {
                let reach = self.kernels.iter().map(|it| it.weights.reach()).max().unwrap_or(0);
                let transform = self.transform.get_or_init(|| Transform::new(plane, reach));
                if values.rows.is_empty() {
                    transform.of_rows(&values.cells, &mut values.rows);
                }
                let spectrum = kernel.spectrum.get_or_init(|| transform.of_weights(weights));
                transform.sum(&values.rows, spectrum, &mut room.columns, out);
                // Both products bound a sum. The second is the smaller where few values are large.
                noise = NOISE * (values.largest * weights.size()).min(values.norm * weights.norm());
            }
        }
        let is_whole = values.are_whole && weights.are_whole();
        plane.for_each_chunk(out, BAND * plane.width, |_, sums| {
            InstructionSet::fastest().run_plain(
                #[inline(always)]
                || tidy(sums, noise, is_whole, divisor),
            )
        });
    }
}

/// Makes a sum of nothing 0, and one of whole numbers whole, as a direct sum would give them.
#[inline(always)]
fn tidy(sums: &mut [f32], noise: f32, is_whole: bool, divisor: f32) {
    for sum in sums {
        let tidy = if sum.abs() <= noise {
            0.0
        } else if is_whole {
            sum.round_ties_even()
        } else {
            *sum
        };
        *sum = if divisor == 0.0 { 0.0 } else { tidy / divisor };
    }
}

impl Values {
    fn survey(&mut self) {
        // Without its sign, a larger number has larger bits, and whole numbers have a vector maximum.
        let (bits, squares) = InstructionSet::fastest().run_plain(
            #[inline(always)]
            || {
                let (mut largest, mut squares) = (0, [0.0_f64; 16]);
                for value in &self.cells {
                    largest = largest.max(value.abs().to_bits());
                }
                let mut add = |values: &[f32]| {
                    for (sum, &value) in squares.iter_mut().zip(values) {
                        *sum += f64::from(value) * f64::from(value);
                    }
                };
                let (vectors, rest) = self.cells.as_chunks::<16>();
                for vector in vectors {
                    add(vector);
                }
                add(rest);
                (largest, squares)
            },
        );
        (self.largest, self.norm) =
            (f32::from_bits(bits), squares.iter().sum::<f64>().sqrt() as f32);
        let are_whole = |cells: &[f32]| {
            cells.iter().fold(true, |all, &it| all & (it.abs() + WHOLE - WHOLE == it.abs()))
        };
        self.are_whole = self.largest < WHOLE && self.cells.chunks(256).all(are_whole);
        self.rows.clear();
    }
}

/// Adding this to a smaller number leaves no bits for its fraction.
const WHOLE: f32 = 8_388_608.0;
