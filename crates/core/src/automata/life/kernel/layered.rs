//! Kernels that are built on two-state ones: B0's alternation, Generations and History.

use std::sync::Arc;

use super::batch::Plane;
use super::square::{self, Packed};
use super::{
    InstructionSet, Kernel, LANES, Packing, Pass, PatchKernel, Squares, Strip, TwoStateKernel,
    planes_for, two_state,
};
use crate::base::State;
use crate::base::lanes::{Job, Lanes};

/// One rule for a step from an even generation, and another from an odd one.
pub(super) struct Alternating(pub(super) [Arc<dyn TwoStateKernel>; 2]);

impl Kernel for Alternating {
    fn instructions(&self) -> InstructionSet {
        self.0[0].instructions()
    }

    fn cost(&self) -> usize {
        self.0[0].cost()
    }

    fn alternates(&self) -> bool {
        true
    }

    fn advance_strip(&self, strip: &mut Strip, pass: Pass) {
        pass.steps()
            .for_each(|step| self.0[usize::from(step.starts_odd)].advance_strip(strip, step));
    }

    fn advance_leaves(&self, squares: &mut Squares, pass: Pass) {
        self.instructions().run(AlternatingJob { kernel: self, squares, pass });
    }

    fn patches(&self) -> Option<&dyn PatchKernel> {
        self.0.iter().all(|it| it.patches().is_some()).then_some(self)
    }
}

impl PatchKernel for Alternating {
    fn packing(&self) -> Packing {
        two_state::PACKING
    }

    fn stagger(&self) -> usize {
        1
    }

    fn shared_cells(&self, is_staggered: bool) -> [u64; 2] {
        two_state::shared_cells(is_staggered)
    }

    fn advance_patches(&self, squares: &mut Squares, pass: Pass, is_staggered: bool) {
        if let Some(kernel) = self.0[usize::from(pass.starts_odd)].patches() {
            kernel.advance_patches(squares, pass, is_staggered);
        }
    }
}

impl TwoStateKernel for Alternating {
    fn advance_packed(&self, square: &mut Packed, pass: Pass) {
        pass.steps()
            .for_each(|step| self.0[usize::from(step.starts_odd)].advance_packed(square, step));
    }
}

struct AlternatingJob<'a> {
    kernel: &'a Alternating,
    squares: &'a mut Squares,
    pass: Pass,
}

impl Job for AlternatingJob<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        self.squares.for_each_of_leaves(
            1,
            #[inline(always)]
            |leaves, middle| {
                let mut packed = Packed::of::<V::Four>(leaves, 0);
                self.kernel.advance_packed(&mut packed, self.pass);
                middle[0] = square::middle(packed.load::<V::Four>());
            },
        );
    }
}

/// A rule of `PLANES` bit planes or fewer, in which a cell sees only whether its neighbours are
/// alive in each of `LAYERS` two-state layers.
trait Layered<const PLANES: usize, const LAYERS: usize>: Kernel {
    fn kernels(&self) -> [&dyn TwoStateKernel; LAYERS];

    /// Whether these cells are alive in each of the layers.
    fn layers<V: Lanes>(&self, state: [V; PLANES]) -> [V; LAYERS];

    /// The next state, given the next generation of each of the layers.
    fn next<V: Lanes>(&self, state: [V; PLANES], layers: [V; LAYERS]) -> [V; PLANES];
}

enum Cells<'a> {
    Strip(&'a mut Strip),
    Leaves(&'a mut Squares),
}

struct LayeredJob<'a, K, const PLANES: usize, const LAYERS: usize> {
    kernel: &'a K,
    cells: Cells<'a>,
    pass: Pass,
}

impl<K: Layered<PLANES, LAYERS>, const PLANES: usize, const LAYERS: usize> Job
    for LayeredJob<'_, K, PLANES, LAYERS>
{
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        match self.cells {
            Cells::Strip(strip) => advance_strip::<V, _, _>(self.kernel, strip, self.pass),
            Cells::Leaves(squares) => squares.for_each_of_leaves(
                self.kernel.planes(),
                #[inline(always)]
                |leaves, middle| advance_square::<V, _, _>(self.kernel, leaves, self.pass, middle),
            ),
        }
    }
}

#[inline(always)]
fn advance_strip<V: Lanes, const PLANES: usize, const LAYERS: usize>(
    kernel: &impl Layered<PLANES, LAYERS>,
    strip: &mut Strip,
    pass: Pass,
) {
    // A constant number of planes lets a cell stay in registers.
    let planes = if PLANES < State::BITS as usize { PLANES } else { kernel.planes() };
    let Strip { rows, height, used, layers } = strip;
    layers.resize_with(LAYERS, Strip::default);
    let (rows, layers, height) = (&mut rows[..], &mut layers[..LAYERS], *height);
    for layer in &mut *layers {
        layer.reshape(1, height);
        layer.used = *used;
    }
    // The first round only fills the layers.
    for (done, step) in [None].into_iter().chain(pass.steps().map(Some)).enumerate() {
        for (layer, kernel) in layers.iter_mut().zip(kernel.kernels()) {
            step.into_iter().for_each(|step| kernel.advance_strip(layer, step));
            layer.height = height - 2 * done;
        }
        for y in 0..height - 2 * done {
            for lane in (0..LANES).step_by(V::WORDS) {
                let (mut state, mut lives) = ([V::splat(0); PLANES], [V::splat(0); LAYERS]);
                for (plane, bits) in state[..planes].iter_mut().enumerate() {
                    *bits = V::load(&rows[plane * height + y + done.min(1)].0[lane..]);
                }
                if done > 0 {
                    for (lives, layer) in lives.iter_mut().zip(&*layers) {
                        *lives = V::load(&layer.rows[y].0[lane..]);
                    }
                    state = kernel.next(state, lives);
                    for (plane, bits) in state[..planes].iter().enumerate() {
                        bits.store(&mut rows[plane * height + y].0[lane..]);
                    }
                }
                for (lives, layer) in kernel.layers(state).iter().zip(&mut *layers) {
                    lives.store(&mut layer.rows[y].0[lane..]);
                }
            }
        }
    }
}

#[inline(always)]
fn advance_square<V: Lanes, const PLANES: usize, const LAYERS: usize>(
    kernel: &impl Layered<PLANES, LAYERS>,
    leaves: [&[Plane]; 4],
    pass: Pass,
    middle: &mut [Plane],
) {
    let mut rows = [[V::Four::splat(0); PLANES]; 4];
    for plane in 0..middle.len().min(PLANES) {
        for (state, bits) in rows.iter_mut().zip(Packed::of::<V::Four>(leaves, plane).load()) {
            state[plane] = bits;
        }
    }
    let mut layers = [Packed::default(); LAYERS];
    for step in pass.steps() {
        for (row, &state) in rows.iter().enumerate() {
            for (lives, layer) in kernel.layers(state).iter().zip(&mut layers) {
                lives.store(&mut layer.0[row]);
            }
        }
        for (layer, kernel) in layers.iter_mut().zip(kernel.kernels()) {
            kernel.advance_packed(layer, step);
        }
        for (row, state) in rows.iter_mut().enumerate() {
            let mut lives = [state[0]; LAYERS];
            for (lives, layer) in lives.iter_mut().zip(&layers) {
                *lives = V::Four::load(&layer.0[row]);
            }
            *state = kernel.next(*state, lives);
        }
    }
    for (plane, block) in middle.iter_mut().enumerate().take(PLANES) {
        *block = square::middle([rows[0][plane], rows[1][plane], rows[2][plane], rows[3][plane]]);
    }
}

/// Only state 1 is alive, and a cell that dies counts on to the last state before it is empty.
pub(super) struct Generations {
    pub(super) life: Arc<dyn TwoStateKernel>,
    pub(super) last_state: State,
}

impl Generations {
    fn advance(&self, cells: Cells<'_>, pass: Pass) {
        let (kernel, instructions) = (self, self.instructions());
        match self.planes() {
            2 => instructions.run(LayeredJob::<_, 2, 1> { kernel, cells, pass }),
            3 => instructions.run(LayeredJob::<_, 3, 1> { kernel, cells, pass }),
            4 => instructions.run(LayeredJob::<_, 4, 1> { kernel, cells, pass }),
            _ => instructions.run(LayeredJob::<_, 8, 1> { kernel, cells, pass }),
        }
    }
}

impl Kernel for Generations {
    fn planes(&self) -> usize {
        planes_for(self.last_state)
    }

    fn instructions(&self) -> InstructionSet {
        self.life.instructions()
    }

    fn cost(&self) -> usize {
        self.life.cost() + self.planes()
    }

    fn advance_strip(&self, strip: &mut Strip, pass: Pass) {
        self.advance(Cells::Strip(strip), pass);
    }

    fn advance_leaves(&self, squares: &mut Squares, pass: Pass) {
        self.advance(Cells::Leaves(squares), pass);
    }
}

#[inline(always)]
fn dying<V: Lanes, const PLANES: usize>(state: [V; PLANES]) -> V {
    let mut dying = state[1];
    for &bits in &state[2..] {
        dying = dying | bits;
    }
    dying
}

impl<const PLANES: usize> Layered<PLANES, 1> for Generations {
    #[inline(always)]
    fn kernels(&self) -> [&dyn TwoStateKernel; 1] {
        [&*self.life]
    }

    #[inline(always)]
    fn layers<V: Lanes>(&self, state: [V; PLANES]) -> [V; 1] {
        [state[0].and_not(dying(state))]
    }

    #[inline(always)]
    fn next<V: Lanes>(&self, mut state: [V; PLANES], [lives]: [V; 1]) -> [V; PLANES] {
        let (lives, mut is_not_last) = (lives.and_not(dying(state)), V::splat(0));
        for (plane, &bits) in state.iter().enumerate() {
            let last = V::splat(u64::from(self.last_state >> plane & 1).wrapping_neg());
            is_not_last = is_not_last | (bits ^ last);
        }
        // Any other cell that is not empty goes up by one state.
        let mut carry = (dying(state) | state[0]).and_not(lives);
        for bits in &mut state {
            (*bits, carry) = ((*bits ^ carry) & is_not_last, carry & *bits);
        }
        state[0] = state[0] | lives;
        state
    }
}

/// Odd states are alive. 2 is where life has been, 3 to 5 are marked, and 6 is a boundary.
pub(super) struct History {
    pub(super) life: Arc<dyn TwoStateKernel>,
    /// Makes a cell alive if any of its neighbours is.
    pub(super) spread: Arc<dyn TwoStateKernel>,
}

impl Kernel for History {
    fn planes(&self) -> usize {
        3
    }

    fn instructions(&self) -> InstructionSet {
        self.life.instructions()
    }

    fn cost(&self) -> usize {
        self.life.cost() + self.spread.cost() + 3
    }

    fn alternates(&self) -> bool {
        self.life.alternates()
    }

    fn advance_strip(&self, strip: &mut Strip, pass: Pass) {
        self.instructions().run(LayeredJob { kernel: self, cells: Cells::Strip(strip), pass });
    }

    fn advance_leaves(&self, squares: &mut Squares, pass: Pass) {
        self.instructions().run(LayeredJob { kernel: self, cells: Cells::Leaves(squares), pass });
    }
}

impl Layered<3, 2> for History {
    #[inline(always)]
    fn kernels(&self) -> [&dyn TwoStateKernel; 2] {
        [&*self.life, &*self.spread]
    }

    #[inline(always)]
    fn layers<V: Lanes>(&self, [alive, two, four]: [V; 3]) -> [V; 2] {
        [alive, two & four]
    }

    #[inline(always)]
    fn next<V: Lanes>(&self, [alive, two, four]: [V; 3], [lives, doomed]: [V; 2]) -> [V; 3] {
        let boundary = two & four;
        let marked = (four | (alive & two)).and_not(boundary);
        let lives = lives.and_not(boundary | (alive & doomed));
        // 5 is the marked cell that has never died; one that is born again is 3.
        let stays_five = lives & alive & four;
        let two = (lives & marked).and_not(stays_five) | (alive | two).and_not(lives | marked);
        [lives, two, boundary | stays_five | marked.and_not(lives)]
    }
}
