//! The window in a browser. `make web` builds it, and puts it into a page.

fn main() {
    casimulator::run_page(&casimulator::Registry::new());
}
