//! The page's disk. A file that the user picks or drops lies in memory, one that is saved among the
//! documents is downloaded, and the session and the stamps are in the browser's storage.

use std::cell::{OnceCell, RefCell};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use js_sys::{Array, JsString, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, BlobPropertyBag, File, HtmlAnchorElement, HtmlInputElement, Url};

use super::{dom, pump, storage};
use crate::gui::action::Action;
use crate::gui::file_dialog::{FileDialog, Purpose};
use casimulator_core::base::Error;
use casimulator_core::base::disk::{self, Disk, Entry, Filler, Folder, Lock, Reader};
use casimulator_core::base::limits::MIB;
use casimulator_workbench::Consent;

const LOADED: &str = "/loaded";
const DOWNLOADS: &str = "/downloads";
const KEPT: &str = "/kept";
const PLAYER: &str = "/casimulator.html";

const LARGEST_FILE: usize = 128 * MIB;
/// Earlier files stay up to this size, since a pattern may need a rule file that came before it.
const MOST_EARLIER_BYTES: usize = 16 * MIB;

thread_local! {
    /// The files in memory, the latest last.
    static FILES: RefCell<Vec<(PathBuf, Rc<[u8]>)>> = RefCell::default();
    /// The page as it was before the window changed it.
    static PAGE: OnceCell<JsString> = const { OnceCell::new() };
}

struct PageDisk;

/// Call this before anything changes the page.
pub(super) fn install() {
    let page = dom::document().document_element().unwrap_throw();
    let text = js_sys::Reflect::get(&page, &"outerHTML".into()).unwrap_throw();
    PAGE.with(|it| _ = it.set(text.unchecked_into()));
    disk::install(&PageDisk);
}

/// Puts a file on the disk, and returns its path.
pub(super) fn put(name: &str, bytes: Vec<u8>) -> PathBuf {
    let path = Path::new(LOADED).join(name.replace('/', "-"));
    FILES.with_borrow_mut(|files| {
        files.retain(|it| it.0 != path);
        while files.iter().map(|it| it.1.len()).sum::<usize>() > MOST_EARLIER_BYTES {
            files.remove(0);
        }
        files.push((path.clone(), bytes.into()));
    });
    path
}

fn in_memory(path: &Path) -> Option<Rc<[u8]>> {
    FILES.with_borrow(|files| files.iter().find(|it| it.0 == path).map(|it| it.1.clone()))
}

/// Reads a file that the user has picked or dropped, and then has the window open it.
pub(super) fn load(file: File, purpose: Purpose) {
    spawn_local(async move {
        let bytes = match file.size() > LARGEST_FILE as f64 {
            true => Err("it is larger than 128 MiB, the limit in a browser"),
            false => JsFuture::from(file.array_buffer()).await.map_err(|_| "it could not be read"),
        };
        pump::post(match bytes {
            Ok(bytes) => {
                purpose.action(put(&file.name(), Uint8Array::new(&bytes).to_vec()), Consent::None)
            }
            Err(cause) => Action::Tell(Error::in_file(&file.name(), None, cause).into()),
        });
    });
}

/// The browser's file picker. Not every browser says when it is cancelled, so nothing waits for it.
pub(super) fn picker() -> FileDialog {
    let (input, wanted) =
        (dom::element::<HtmlInputElement>("picker"), Rc::new(RefCell::new(Purpose::Load)));
    let (picked, purpose) = (input.clone(), wanted.clone());
    dom::listen(&input, &["change"], move |_| {
        if let Some(file) = picked.files().and_then(|it| it.get(0)) {
            load(file, purpose.borrow().clone());
        }
        // Otherwise, picking the same file again would be no change.
        picked.set_value("");
    });
    FileDialog::asking(move |purpose, _| {
        wanted.replace(purpose.clone());
        input.click();
        None
    })
}

fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    // With any other type, a browser might add an ending to the name.
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let parts = Array::of1(&Uint8Array::from(bytes));
    let address = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence_and_options(
        &parts, &options,
    )?)?;
    let anchor: HtmlAnchorElement = dom::document().create_element("a")?.unchecked_into();
    anchor.set_href(&address);
    anchor.set_download(name);
    anchor.click();
    // The browser may ask the user before it reads the bytes.
    let free = Closure::once_into_js(move || drop(Url::revoke_object_url(&address)));
    dom::window()
        .set_timeout_with_callback_and_timeout_and_arguments_0(free.unchecked_ref(), 600_000)
        .map(drop)
}

fn all_paths() -> impl Iterator<Item = PathBuf> {
    let loaded = FILES.with_borrow(|files| Vec::from_iter(files.iter().map(|it| it.0.clone())));
    loaded.into_iter().chain(storage::paths())
}

impl Disk for PageDisk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        let page = || PAGE.with(|it| it.get().map(String::from)).unwrap_or_default();
        Ok(match in_memory(path) {
            Some(bytes) => Box::new(Cursor::new(bytes)),
            None if path == PLAYER => {
                Box::new(Cursor::new(format!("<!doctype html>\n{}\n", page())))
            }
            None => Box::new(Cursor::new(storage::read(path)?)),
        })
    }

    fn entry(&self, path: &Path) -> io::Result<Entry> {
        match in_memory(path).map(|it| it.len() as u64).or_else(|| storage::size(path)) {
            Some(size) => Ok(Entry::File(size)),
            None if path == PLAYER => Ok(Entry::Stream),
            None if all_paths().any(|it| it.starts_with(path)) => Ok(Entry::Folder),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(all_paths().filter(|it| it.parent() == Some(folder)).collect())
    }

    fn replace(&self, path: &Path, fill: Filler<'_>) -> io::Result<()> {
        if self.keeps(path) {
            return storage::write(path, fill);
        }
        let (name, mut bytes) =
            (path.file_name().unwrap_or_default().to_string_lossy(), Vec::new());
        fill(&mut bytes)?;
        download(&name, &bytes).map_err(|_| io::Error::other("the browser refused the download"))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        storage::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        storage::remove(path)
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn try_lock(&self, path: &Path) -> Option<Lock> {
        storage::try_lock(path)
    }

    fn lock(&self, _: &Path) -> io::Result<Lock> {
        Ok(Box::new(()))
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(Path::new(LOADED).join(path))
    }

    fn keeps(&self, path: &Path) -> bool {
        path.starts_with(KEPT)
    }

    fn folder(&self, which: Folder) -> Option<PathBuf> {
        Some(if which == Folder::Documents { DOWNLOADS } else { KEPT }.into())
    }

    fn places_of_the_player(&self) -> Vec<PathBuf> {
        vec![PLAYER.into()]
    }
}
