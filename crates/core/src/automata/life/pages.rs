//! Lists of words for hash tables and memos. Under Linux a large one is mapped from the system and asks
//! for huge pages, since faults on small ones would take a quarter of a run. Its memory then also
//! goes straight back when it is dropped, so that the tiles can have it.

use std::ops::{Deref, DerefMut};

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The size of the pages that a large list asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PageSize {
    Small,
    /// A list may then take up to 2 MiB more than its length.
    Huge,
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
    pub(super) fn zeroed(length: usize, size: PageSize) -> Self {
        Self::mapped(length, 1, size)
            .unwrap_or_else(|| Self::Allocated(vec![T::new_zeroed(); length]))
    }

    /// Lengthens the list with zeros.
    pub(super) fn grow(&mut self, length: usize, size: PageSize) {
        #[cfg(target_os = "linux")]
        if let Self::Mapped { map, bytes } = self
            && length * size_of::<T>() <= map.len()
        {
            return *bytes = length * size_of::<T>();
        }
        // So much room makes a second copy of the list rare.
        match (Self::mapped(length, 64, size), &mut *self) {
            (None, Self::Allocated(list)) => {
                list.reserve_exact(length - list.len());
                list.resize(length, T::new_zeroed());
            }
            (mapped, _) => self.move_to(mapped.unwrap_or_else(|| Self::zeroed(length, size))),
        }
    }

    /// Takes the place of this list, with as much of it as fits.
    pub(super) fn move_to(&mut self, mut other: Self) {
        let length = self.len().min(other.len());
        other[..length].copy_from_slice(&self[..length]);
        *self = other;
    }

    /// A list with room for `times` its length, if it is large and the system has that room.
    #[cfg(target_os = "linux")]
    fn mapped(length: usize, times: usize, size: PageSize) -> Option<Self> {
        /// Below this, small pages cost less than a huge one does.
        const LEAST_BYTES: usize = 256 << 10;
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = Some(length * size_of::<T>()).filter(|&it| it >= LEAST_BYTES)?;
        let room = bytes.checked_mul(times)?.checked_next_multiple_of(HUGE_PAGE)?;
        let map = memmap2::MmapOptions::new().len(room).no_reserve_swap().map_anon().ok()?;
        // A system that has no huge pages refuses the advice, and gives small ones.
        let _ = map.advise(match size {
            PageSize::Small => memmap2::Advice::NoHugePage,
            PageSize::Huge => memmap2::Advice::HugePage,
        });
        Some(Self::Mapped { map, bytes })
    }

    #[cfg(not(target_os = "linux"))]
    fn mapped(_: usize, _: usize, _: PageSize) -> Option<Self> {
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
            Self::Mapped { map, bytes } => {
                <[T]>::ref_from_bytes(&map[..*bytes]).unwrap_or_default()
            }
        }
    }
}

impl<T: Word> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Allocated(list) => list,
            #[cfg(target_os = "linux")]
            Self::Mapped { map, bytes } => {
                <[T]>::mut_from_bytes(&mut map[..*bytes]).unwrap_or_default()
            }
        }
    }
}
