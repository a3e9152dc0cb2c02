//! Lists of words for hash tables and memos. Under Linux a large one is mapped from the system and
//! asks for huge pages, since faults on small ones would take a quarter of a run. Its memory then
//! also goes straight back when it is dropped, so that the tiles can have it.

use std::ops::{Deref, DerefMut};

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// What a list may take of the memory.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// The list is not expected to grow past this.
    pub(super) most_bytes: usize,
    /// With huge pages, a list may take up to 2 MiB more than its length.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub(super) has_huge_pages: bool,
}

pub(super) enum Pages<T> {
    Allocated(Vec<T>),
    /// The mapping has room to grow, which takes no memory until it is written to.
    #[cfg(target_os = "linux")]
    Mapped {
        map: memmap2::MmapMut,
        bytes: usize,
    },
}

/// A number or an array of numbers.
pub(super) trait Word: Copy + FromBytes + IntoBytes + Immutable {}
impl<T: Copy + FromBytes + IntoBytes + Immutable> Word for T {}

impl<T: Word> Pages<T> {
    pub(super) fn zeroed(length: usize, allowance: Allowance) -> Self {
        let mapped = Self::mapped(length, Allowance { most_bytes: 0, ..allowance });
        mapped.unwrap_or_else(|| Self::Allocated(vec![T::new_zeroed(); length]))
    }

    /// Whether the list can grow to this length without being copied.
    pub(super) fn has_room_for(&self, length: usize) -> bool {
        match self {
            Self::Allocated(list) => length <= list.capacity(),
            #[cfg(target_os = "linux")]
            Self::Mapped { map, .. } => length * size_of::<T>() <= map.len(),
        }
    }

    /// Lengthens the list with zeros, or cuts it and gives the memory back. A mapping cannot give a
    /// part back, so to cut one takes room for a copy.
    pub(super) fn resize(&mut self, length: usize, allowance: Allowance) {
        #[cfg(target_os = "linux")]
        if let Self::Mapped { map, bytes } = self
            && (*bytes..=map.len()).contains(&(length * size_of::<T>()))
        {
            return *bytes = length * size_of::<T>();
        }
        match (Self::mapped(length, allowance), &mut *self) {
            (None, Self::Allocated(list)) => {
                list.reserve_exact(length.saturating_sub(list.len()));
                list.resize(length, T::new_zeroed());
                list.shrink_to_fit();
            }
            (mapped, _) => {
                let mut other = mapped.unwrap_or_else(|| Self::zeroed(length, allowance));
                let kept = self.len().min(length);
                other[..kept].copy_from_slice(&self[..kept]);
                *self = other;
            }
        }
    }

    /// A list with room to grow, if it is large and the system has that room.
    #[cfg(target_os = "linux")]
    fn mapped(length: usize, allowance: Allowance) -> Option<Self> {
        use memmap2::{Advice, MmapOptions};
        /// Below this, small pages cost less than a huge one does.
        const LEAST_BYTES: usize = 256 << 10;
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = Some(length * size_of::<T>()).filter(|&it| it >= LEAST_BYTES)?;
        // A list is so copied only while it takes a small part of its allowance.
        let room = Some(bytes.saturating_mul(64)).filter(|&it| it < allowance.most_bytes / 8);
        let room =
            room.unwrap_or(allowance.most_bytes).max(bytes).checked_next_multiple_of(HUGE_PAGE)?;
        let map = MmapOptions::new().len(room).no_reserve_swap().map_anon().ok()?;
        // A system that has no huge pages refuses the advice, and gives small ones.
        let _ = map.advise(if allowance.has_huge_pages {
            Advice::HugePage
        } else {
            Advice::NoHugePage
        });
        Some(Self::Mapped { map, bytes })
    }

    #[cfg(not(target_os = "linux"))]
    fn mapped(_: usize, _: Allowance) -> Option<Self> {
        None
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self::Allocated(Vec::new())
    }
}

impl<T: Word> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Allocated(list) => list,
            #[cfg(target_os = "linux")]
            Self::Mapped { map, bytes } => <[T]>::ref_from_bytes(&map[..*bytes])
                .expect("pages are aligned, and hold whole words"),
        }
    }
}

impl<T: Word> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Allocated(list) => list,
            #[cfg(target_os = "linux")]
            Self::Mapped { map, bytes } => <[T]>::mut_from_bytes(&mut map[..*bytes])
                .expect("pages are aligned, and hold whole words"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_any_size_keeps_its_words_and_grows_with_zeros() {
        let (mut list, mut plain) = (Pages::<u64>::default(), Vec::new());
        for length in [10, 50_000, 60_000, 40_000, 70_000, 600_000, 100, 50_000] {
            list.resize(length, Allowance { most_bytes: 1 << 20, has_huge_pages: true });
            plain.resize(length, 0);
            assert!(list[..] == plain[..], "{length}");
            list.fill(length as u64);
            plain.fill(length as u64);
        }
    }
}
