//! Every kernel once, on boards so small that an emulated processor takes them too.

use super::families::{FAMILIES, mixed_soup};
use super::*;

#[test]
fn every_kernel_agrees_with_the_naive_version_in_strips_leaves_and_patches() {
    let (mut random, size) = (Random::new(1), Size::new(14, 10));
    for name in FAMILIES.into_iter().chain(["life", "B3678/S34678", "B01e2-a/S1c2k"]) {
        for extent in [Extent::Board(size, Edges::Wrap), Extent::Plane] {
            assert_agrees(name, extent, &mixed_soup(size, &rule(name), &mut random), &[1, 8]);
        }
    }
}

#[test]
fn the_kernel_for_folded_grids_agrees_with_the_naive_version() {
    assert_folded_agrees(Size::new(9, 70), &[8, 1], &mut Random::new(2));
}

#[test]
#[cfg(target_arch = "aarch64")]
fn neon_is_among_the_instruction_sets_that_are_tested() {
    assert_eq!(format!("{:?}", InstructionSet::available().last()), "Some(InstructionSet(Neon))");
}
