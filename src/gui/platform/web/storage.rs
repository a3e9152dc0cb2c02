//! Files and locks in the browser's local storage, which all tabs of a site share. It is the one
//! store that can be written to while a page is being left.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use js_sys::Date;
use web_sys::Storage;

use super::dom;
use casimulator_core::base::disk::{Filler, Lock};

/// A key is this and then the path.
const PREFIX: &str = "casimulator:";
/// The milliseconds after which a lock that was not renewed is free. A tab that is out of view may
/// get only one turn in a minute.
const LEASE: f64 = 150_000.0;
/// The milliseconds for which another tab's board may be waiting for the manifest that names it.
const GRACE: f64 = 10_000.0;

thread_local! {
    static TAB: u64 = rand::random();
    static LOCKS: RefCell<Vec<PathBuf>> = RefCell::default();
}

/// What is under a key: which tab wrote it and when, and the file's packed bytes.
struct Item {
    tab: u64,
    age: f64,
    contents: String,
}

fn this_tab() -> u64 {
    TAB.with(|it| *it)
}

fn storage() -> io::Result<Storage> {
    let refusal = || io::Error::other("this browser does not let the page store anything");
    dom::window().local_storage().ok().flatten().ok_or_else(refusal)
}

fn key(path: &Path) -> String {
    format!("{PREFIX}{}", path.display())
}

fn get(path: &Path) -> Option<Item> {
    let text = storage().ok()?.get_item(&key(path)).ok()??;
    let mut parts = text.splitn(3, ' ');
    let tab = parts.next()?.parse().ok()?;
    let age = Date::now() - parts.next()?.parse().unwrap_or(0.0);
    Some(Item { tab, age, contents: parts.next()?.into() })
}

fn set(path: &Path, time: f64, contents: &str) -> io::Result<()> {
    let text = format!("{} {time} {contents}", this_tab());
    let full = |_| io::Error::other("this browser's storage is full");
    storage()?.set_item(&key(path), &text).map_err(full)
}

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let packed = BASE64.decode(get(path).ok_or(io::ErrorKind::NotFound)?.contents);
    let mut bytes = Vec::new();
    DeflateDecoder::new(&*packed.map_err(io::Error::other)?).read_to_end(&mut bytes).map(|_| bytes)
}

/// The size of a file as it is stored, if there is one.
pub(super) fn size(path: &Path) -> Option<u64> {
    get(path).map(|it| it.contents.len() as u64)
}

pub(super) fn write(path: &Path, fill: Filler<'_>) -> io::Result<()> {
    if has_lost_a_lock() {
        return Err(io::Error::other("another tab is using this one's place"));
    }
    let mut out = io::BufWriter::new(DeflateEncoder::new(Vec::new(), Compression::fast()));
    fill(&mut out).and_then(|()| out.flush())?;
    let packed = out.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
    set(path, Date::now(), &BASE64.encode(packed))
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    set(to, Date::now(), &get(from).ok_or(io::ErrorKind::NotFound)?.contents)?;
    remove_at_once(from)
}

/// No tab can wait for another's lock. So a board that another tab has only just written stays.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    let is_a_manifest = path.extension().is_some_and(|it| it == "json");
    match get(path) {
        Some(item) if item.tab != this_tab() && item.age < GRACE && !is_a_manifest => Ok(()),
        _ => remove_at_once(path),
    }
}

fn remove_at_once(path: &Path) -> io::Result<()> {
    storage()?.remove_item(&key(path)).map_err(|_| io::ErrorKind::PermissionDenied.into())
}

pub(super) fn paths() -> Vec<PathBuf> {
    let Ok(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|nth| storage.key(nth).ok()?);
    keys.filter_map(|key| key.strip_prefix(PREFIX).map(PathBuf::from)).collect()
}

struct Lease(PathBuf);

impl Drop for Lease {
    fn drop(&mut self) {
        LOCKS.with_borrow_mut(|locks| locks.retain(|it| *it != self.0));
        release(&self.0);
    }
}

/// A free lock still names its last holder, so that a tab can tell whether another has had it.
fn release(path: &Path) {
    if get(path).is_some_and(|it| it.tab == this_tab()) {
        let _ = set(path, 0.0, "");
    }
}

pub(super) fn try_lock(path: &Path) -> Option<Lock> {
    let mut is_free = get(path).is_none_or(|it| it.age.abs() > LEASE);
    // After a reload or a crash, a tab takes the lock that it had, and so gets its own boards back.
    // A duplicate of a tab takes it too, which its original then notices.
    if let Some(own) = dom::window().session_storage().ok().flatten()
        && LOCKS.with_borrow(Vec::is_empty)
    {
        let former = own.get_item(PREFIX).ok().flatten();
        let former = former.as_ref().and_then(|it| it.split_once(' '));
        if let Some((tab, former)) = former.map(|it| (it.0.parse(), Path::new(it.1)))
            && get(former).is_some_and(|it| tab == Ok(it.tab))
        {
            is_free = former == path;
        }
        if is_free {
            let _ = own.set_item(PREFIX, &format!("{} {}", this_tab(), path.display()));
        }
    }
    is_free.then(|| {
        // Where nothing can be stored, there is nothing for two tabs to spoil.
        let _ = set(path, Date::now(), "");
        LOCKS.with_borrow_mut(|locks| locks.push(path.into()));
        Box::new(Lease(path.into())) as Lock
    })
}

fn has_lost_a_lock() -> bool {
    LOCKS.with_borrow(|locks| locks.iter().any(|it| get(it).is_some_and(|it| it.tab != this_tab())))
}

/// Renews this tab's locks. Returns false if another tab has had one of them in the meantime.
pub(super) fn renew_the_locks() -> bool {
    if has_lost_a_lock() {
        LOCKS.take();
        return false;
    }
    LOCKS.with_borrow(|locks| locks.iter().for_each(|path| drop(set(path, Date::now(), ""))));
    true
}

pub(super) fn release_the_locks() {
    LOCKS.with_borrow(|locks| locks.iter().for_each(|path| release(path)));
}
