//! Names that are made at run time, for the places that take a `&'static str`.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// A copy of `name` that lasts as long as the program. Each different text is kept once.
pub fn intern(name: &str) -> &'static str {
    static KNOWN: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.get(name).copied().unwrap_or_else(|| {
        let kept = &*String::from(name).leak();
        known.insert(kept);
        kept
    })
}

/// The same, for a list of names.
pub(crate) fn intern_all<'a>(names: impl Iterator<Item = &'a str>) -> &'static [&'static str] {
    static KNOWN: Mutex<BTreeSet<&[&str]>> = Mutex::new(BTreeSet::new());
    let names: Vec<_> = names.map(intern).collect();
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.get(&names[..]).copied().unwrap_or_else(|| {
        let kept = &*names.leak();
        known.insert(kept);
        kept
    })
}
