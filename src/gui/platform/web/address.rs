//! The board that a visit is for: the one in the address's fragment, or else the page's own.

use web_sys::Element;

use super::{dom, files};
use casimulator_core::catalog::is_a_link;
use casimulator_workbench::{FileCommand, Opening, Workbench};

/// The key under which a tab remembers its latest visit.
const LATEST: &str = "casimulator:visit";

fn latest_visit() -> Option<String> {
    dom::window().session_storage().ok()??.get_item(LATEST).ok()?
}

fn this_visit() -> Option<String> {
    dom::window().history().and_then(|it| it.state()).ok()?.as_string()
}

fn set_this_visit(visit: Option<&str>, address: Option<&str>) {
    let _ = dom::window()
        .history()
        .and_then(|it| it.replace_state_with_url(&visit.into(), "", address));
}

/// Marks this place in the tab's history as its latest visit. A reload then finds the board in the
/// session, as it has become, and does not open it again.
fn mark(address: Option<&str>) {
    let visit = rand::random::<u64>().to_string();
    dom::window().session_storage().ok().flatten().map(|it| it.set_item(LATEST, &visit));
    set_this_visit(Some(&visit), address);
}

pub(super) fn note_that_the_session_is_not_kept() {
    set_this_visit(None, None);
}

/// The page's address with this fragment, which the address bar gets too.
pub(in crate::gui) fn link_with(fragment: &str) -> Option<String> {
    let address = dom::window().location().href().ok()?;
    let link = format!("{}#{fragment}", address.split('#').next()?);
    mark(Some(&link));
    Some(link)
}

fn link() -> Option<Opening> {
    let fragment = dom::window().location().hash().ok()?.strip_prefix('#')?.to_owned();
    is_a_link(&fragment).then_some(Opening::Link(fragment))
}

fn own_board() -> Option<Opening> {
    let board: Element = dom::element("casim-board");
    board.text_content().filter(|it| !it.trim().is_empty())?;
    let page = format!("<!doctype html>\n{}", board.outer_html());
    let title = String::from_iter(dom::document().title().chars().take(80));
    Some(Opening::File(files::put(&format!("{title}.html"), page.into_bytes())))
}

/// What to open at launch. `is_new_here` says that the visitor has no boards to keep.
pub(super) fn at_launch(is_new_here: bool) -> Vec<FileCommand> {
    let is_a_reload = this_visit().is_some_and(|it| Some(it) == latest_visit());
    mark(None);
    match (is_new_here, is_a_reload) {
        // The page's own board stays if the link is bad.
        (true, _) => own_board().into_iter().chain(link()).map(FileCommand::Open).collect(),
        (false, true) => Vec::new(),
        (false, false) => Vec::from_iter(link().or_else(own_board).map(FileCommand::OpenBeside)),
    }
}

/// Opens a link that was followed while the page was open.
pub(super) fn follow(bench: &mut Workbench) {
    if let Some(link) = link().filter(|_| this_visit().is_none()) {
        bench.apply(bench.shown(), FileCommand::OpenBeside(link));
    }
    mark(None);
}
