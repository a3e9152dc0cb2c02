//! Short ways to the page's elements and events. `web/page.html` has the elements.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Event, EventTarget, Window};

pub(super) fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub(super) fn document() -> Document {
    window().document().unwrap_throw()
}

pub(super) fn element<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).unwrap_throw().unchecked_into()
}

/// A function for the browser to call, which lasts as long as the page.
pub(super) fn function(handler: impl Fn(Event) + 'static) -> Function {
    Closure::<dyn Fn(Event)>::new(handler).into_js_value().unchecked_into()
}

/// Handles events on their way down, before eframe does.
pub(super) fn listen(target: &EventTarget, kinds: &[&str], handler: impl Fn(Event) + 'static) {
    let handler = function(handler);
    for kind in kinds {
        let _ = target.add_event_listener_with_callback_and_bool(kind, &handler, true);
    }
}
