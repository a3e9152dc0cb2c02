//! A kernel is a rule made fast. It advances a block of cells and knows nothing of where the block
//! came from, so every container can take every kernel.

mod batch;
mod bytes;
mod far;
mod layered;
mod lookup;
mod packing;
mod square;
mod strip;
mod two_state;

pub(crate) use crate::base::lanes::InstructionSet;
pub(super) use batch::Squares;
pub(super) use far::{FarKernel, Island, Part};
pub(super) use packing::{Packing, words_of};
pub(super) use strip::{
    COLUMN, HALO, LANES, Line, OWN_CELLS, Row, Strip, UsedArea, bit_range, within_a_halo,
};
pub(super) use two_state::{SmallTiles, TileSet, kernel as two_state_kernel};

use std::sync::Arc;

use self::far::{LargerKernel, Margolus};
use self::layered::{Alternating, Generations, History};
use self::square::Packed;
use super::rule::{Memory, Rule, RuleFamily, Transitions, with_investigator, with_super};
use crate::base::Generation;
use crate::base::cells::tree::LEAF_LEVEL;
pub(super) use crate::base::cells::tree::planes_for;

/// How many threads to use for work that takes as long as `updates` of Life's cell updates.
pub(super) fn threads_for(updates: u64) -> usize {
    // Below this, waking other threads costs more than it saves.
    if updates >= 1 << 23 { rayon::current_num_threads() } else { 1 }
}

/// Up to [`HALO`] generations in one go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pass {
    pub(super) generations: usize,
    pub(super) starts_odd: bool,
}

impl Pass {
    /// The next pass from `generation` towards `target`, of at most `longest` generations.
    pub(super) fn towards(generation: Generation, target: Generation, longest: usize) -> Self {
        Self {
            generations: (target - generation).min(longest as Generation) as usize,
            starts_odd: generation % 2 == 1,
        }
    }

    pub(super) fn steps(self) -> impl Iterator<Item = Self> {
        (0..self.generations)
            .map(move |done| Self { generations: 1, starts_odd: self.starts_odd ^ (done % 2 == 1) })
    }
}

/// The kernel of a rule of range 1. Empty space must stay empty.
pub(super) trait Kernel: Send + Sync {
    /// The number of bits in a cell's state.
    fn planes(&self) -> usize {
        1
    }

    /// The instruction set that the kernel uses. Its container moves the cells with the same one.
    fn instructions(&self) -> InstructionSet;

    /// Roughly the time that a cell takes, as a multiple of the time under Life.
    fn cost(&self) -> usize;

    /// The most rows of a strip, halos aside: about half a first-level cache, and at least 64.
    fn most_rows(&self) -> usize {
        256 / self.planes().min(4)
    }

    /// Whether an empty cell can ever be filled. If not, as in a circuit, no wall is needed.
    fn spreads(&self) -> bool {
        true
    }

    /// Whether a step from an odd generation differs from one from an even generation.
    fn alternates(&self) -> bool {
        false
    }

    /// Each generation uses up the top and bottom rows, and moves the rest up by one. An odd
    /// pass may spoil one more cell at each side.
    fn advance_strip(&self, strip: &mut Strip, pass: Pass);

    /// How [`Self::advance_leaves`] wants its leaves.
    fn leaf_packing(&self) -> Packing {
        Packing { level: LEAF_LEVEL, planes: self.planes() }
    }

    /// Gives the leaf in the middle of each square of four. The pass has no generation at all, or a
    /// power of two up to half a leaf's side.
    fn advance_leaves(&self, squares: &mut Squares, pass: Pass);

    fn folded(&self) -> Option<&dyn FoldedKernel> {
        None
    }

    fn patches(&self) -> Option<&dyn PatchKernel> {
        None
    }
}

/// The kernel of a rule that costs so much for each cell that it pays to pick out small patches.
///
/// The patches lie on a grid that is staggered at every other step, towards the south-east. So each
/// patch depends on only four of the step before.
pub(super) trait PatchKernel: Sync {
    fn packing(&self) -> Packing;

    /// The most generations in a step, and also by how many cells the grid is staggered.
    fn stagger(&self) -> usize;

    /// The columns and the rows of a patch on which more than one of the next step's depend.
    fn shared_cells(&self, _is_staggered: bool) -> [u64; 2] {
        [u64::MAX; 2]
    }

    /// Gives the patch of the other grid that lies within each square of four.
    fn advance_patches(&self, squares: &mut Squares, pass: Pass, is_staggered: bool);
}

/// The kernel of a two-state rule that goes by counts, for a folded grid, in which the cells west
/// and east of a word's are those of the words before and after it.
pub(super) trait FoldedKernel: Sync {
    /// Advances one generation. It uses up the top and bottom lines and moves the rest up by one,
    /// and leaves out the first and the last word of each.
    fn advance_lines(&self, lines: &mut [Line]);
}

/// A two-state kernel, on which others can be built.
pub(super) trait TwoStateKernel: Kernel {
    /// Advances a square in place. Each generation spoils its outermost cells.
    fn advance_packed(&self, square: &mut Packed, pass: Pass);
}

pub(super) trait SoupKernel: TwoStateKernel {
    /// Takes up to `steps` steps of [`SmallTiles::STEP`] generations. It ends early once all tiles
    /// sleep, or one at the edge wakes. Returns the steps that it took.
    fn advance_tiles(&self, tiles: &mut SmallTiles, steps: u32) -> u32;
}

#[derive(Clone)]
pub(super) enum AnyKernel {
    Near(Arc<dyn Kernel>),
    Far(Arc<dyn FarKernel>),
    /// An odd Wolfram number, which runs only where the rows have ends.
    Row(u8),
}

impl AnyKernel {
    pub(super) fn new(rule: &Rule, instructions: InstructionSet) -> Self {
        let two_state = |transitions: &Transitions| -> Arc<dyn TwoStateKernel> {
            two_state::kernel(transitions, instructions)
        };
        let life = |transitions: &Transitions| match transitions.phases() {
            [even, odd] if even == odd => two_state(&even),
            phases => Arc::new(Alternating(phases.each_ref().map(two_state))),
        };
        Self::Near(match &rule.family {
            RuleFamily::Larger(larger) => {
                return Self::Far(Arc::new(LargerKernel::new(larger, instructions)));
            }
            RuleFamily::Margolus { phases, .. } => return Self::Far(Arc::new(Margolus(*phases))),
            RuleFamily::Row(number) => return Self::Row(*number),
            RuleFamily::Lookup(lookup) => lookup::kernel(lookup.clone(), instructions),
            RuleFamily::Near { transitions, neighbours, memory, .. } => match *memory {
                Memory::None => life(transitions),
                Memory::Fades(last_state) => {
                    Arc::new(Generations { life: life(transitions), last_state })
                }
                Memory::History => {
                    let spread =
                        two_state(&Transitions::by_count(*neighbours, |_, count| count > 0));
                    Arc::new(History { life: life(transitions), spread })
                }
                Memory::Super => {
                    lookup::kernel(with_super(transitions, *neighbours).into(), instructions)
                }
                Memory::Investigator => {
                    lookup::kernel(with_investigator(transitions, *neighbours).into(), instructions)
                }
            },
        })
    }

    pub(super) fn planes(&self) -> usize {
        match self {
            Self::Near(kernel) => kernel.planes(),
            Self::Far(kernel) => kernel.planes(),
            Self::Row(_) => 1,
        }
    }

    pub(super) fn leaf_packing(&self) -> Packing {
        match self {
            Self::Near(kernel) => kernel.leaf_packing(),
            _ => Packing { level: LEAF_LEVEL, planes: self.planes() },
        }
    }

    pub(super) fn patches(&self) -> Option<&dyn PatchKernel> {
        if let Self::Near(kernel) = self { kernel.patches() } else { None }
    }

    pub(super) fn range(&self) -> usize {
        match self {
            Self::Near(_) | Self::Row(_) => 1,
            Self::Far(kernel) => kernel.range(),
        }
    }
}

/// Writes a function of the bits of its argument as a sum, modulo 2, of products of those bits.
/// Entry `i` says whether the product of the bits that are set in `i` is among the terms.
fn polynomial<const N: usize>(function: impl Fn(usize) -> bool) -> [bool; N] {
    let mut terms: [bool; N] = std::array::from_fn(function);
    for bit in (0..N.ilog2()).map(|bit| 1 << bit) {
        (0..N)
            .filter(|index| index & bit != 0)
            .for_each(|index| terms[index] ^= terms[index ^ bit]);
    }
    terms
}
