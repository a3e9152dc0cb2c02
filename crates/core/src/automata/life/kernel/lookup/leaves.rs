//! HashLife's smallest squares under a rule that is looked up: 4 by 4 patches, in four leaves.

use super::patch::{Patch, Quarters, Rule, middle_of};
use super::square_memo::SquareMemo;
use crate::automata::life::kernel::Squares;

/// Each stage uses up half a patch all round, and takes up to two generations.
#[derive(Default)]
pub(super) struct Stages<const WORDS: usize> {
    /// The nine squares within each 4 by 4 patches.
    first: Vec<Quarters<WORDS>>,
    /// The 3 by 3 patches that they give.
    between: Vec<Patch<WORDS>>,
}

impl<const WORDS: usize> Stages<WORDS> {
    pub(super) fn advance(
        &mut self,
        Squares { quarters, results, count, .. }: &mut Squares,
        generations: usize,
        (memo, rule): (&mut SquareMemo<WORDS>, &mut Rule<'_>),
    ) {
        let Self { first, between } = self;
        let leaves = quarters.each_ref().map(|it| it.as_chunks::<WORDS>().0.as_chunks::<4>().0);
        first.clear();
        for nth in 0..*count {
            let [a, b, c, d] = leaves.map(|it| &it[nth]);
            first.extend_from_slice(&[
                *a,
                [a[1], b[0], a[3], b[2]],
                *b,
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                *c,
                [c[1], d[0], c[3], d[2]],
                *d,
            ]);
        }
        between.resize(first.len(), [0; WORDS]);
        if generations > 2 {
            memo.look_up((first.len(), |nth| first[nth]), 2, rule, |nth, it| between[nth] = it);
        } else {
            between.iter_mut().zip(&*first).for_each(|(it, &square)| *it = middle_of(square));
        }
        let (nines, results) = (between.as_chunks::<9>().0, results.as_chunks_mut::<WORDS>().0);
        let square = |nth: usize| {
            let (nine, first) = (&nines[nth / 4], nth % 2 + nth / 2 % 2 * 3);
            [nine[first], nine[first + 1], nine[first + 3], nine[first + 4]]
        };
        if generations > 0 {
            memo.look_up((4 * *count, square), generations.min(2), rule, |nth, it| {
                results[nth] = it
            });
        } else {
            (0..4 * *count).for_each(|nth| results[nth] = middle_of(square(nth)));
        }
    }
}
