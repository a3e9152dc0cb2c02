//! What a stretch of soups has left.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Catagolue's codes for a soup that explodes, for one with a replicator, and for one that does
/// none of the known things.
pub(super) const EXPLOSIVE: &str = "zz_EXPLOSIVE";
pub(super) const REPLICATOR: &str = "zz_REPLICATOR";
pub(super) const UNSETTLED: &str = "PATHOLOGICAL";
pub(super) const MOST_LONG_LIVES: usize = 12;

/// The results of a search so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Haul {
    /// How many soups have been searched.
    pub soups: u64,
    /// The objects found, by apgcode.
    pub(super) finds: BTreeMap<String, Find>,
    /// The soups that took longest to settle, the longest first.
    pub long_lives: Vec<LongLife>,
}

/// How often one kind of object was found, and where first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Find {
    /// How many were found.
    pub count: u64,
    /// The number of the first soup that left one.
    pub first_soup: u64,
}

/// A soup that took long to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LongLife {
    /// The soup's number.
    pub soup: u64,
    /// A generation by which the soup had settled.
    pub settled_by: u32,
}

impl Haul {
    pub(super) fn note_life(&mut self, soup: u64, settled_by: u32) {
        let rank = |it: &LongLife| (Reverse(it.settled_by), it.soup);
        let life = LongLife { soup, settled_by };
        self.long_lives.insert(self.long_lives.partition_point(|it| rank(it) < rank(&life)), life);
        self.long_lives.truncate(MOST_LONG_LIVES);
    }

    pub(super) fn add(&mut self, other: Self) {
        self.soups += other.soups;
        for (code, Find { count, first_soup }) in other.finds {
            let own = self.finds.entry(code).or_insert(Find { count: 0, first_soup });
            *own = Find {
                count: own.count.saturating_add(count),
                first_soup: own.first_soup.min(first_soup),
            };
        }
        other.long_lives.into_iter().for_each(|it| self.note_life(it.soup, it.settled_by));
    }

    /// How many different objects have been found.
    pub fn kinds(&self) -> usize {
        self.finds.len()
    }

    /// The number of the first soup that has left the object with this code.
    pub fn first_soup_of(&self, code: &str) -> Option<u64> {
        self.finds.get(code).map(|it| it.first_soup)
    }

    /// The apgcode and the count of each object, commonest first.
    pub fn commonest_first(&self) -> Vec<(&str, Find)> {
        let mut finds: Vec<_> = self.finds.iter().map(|(code, &find)| (&**code, find)).collect();
        finds.sort_by_key(|it| Reverse(it.1.count));
        finds
    }

    /// How many soups have exploded or not settled, if they are too many for a search to go on.
    pub(super) fn failures(&self) -> Option<u64> {
        let finds = [EXPLOSIVE, UNSETTLED].into_iter().filter_map(|code| self.finds.get(code));
        let count = finds.map(|it| it.count).fold(0, u64::saturating_add);
        (count >= 8 && count > self.soups / 4).then_some(count)
    }
}
