//! A canvas says nothing to a screen reader. So each control has an invisible element over it, with
//! its role, name and value, and live regions speak the board's counts and the notices.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use egui::accesskit::{Action, ActionRequest, Node, NodeId, Role, Toggled, TreeId, TreeUpdate};
use js_sys::{Array, Function, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlElement};

use super::dom;
use casimulator_workbench::{Activity, Frame};

/// The least seconds between two changes of the elements during a run.
const INTERVAL: f64 = 0.5;
/// What a mouse or a finger does to an element is meant for the canvas below it.
const POINTER_EVENTS: [&str; 11] = [
    "pointerdown",
    "pointerup",
    "mousemove",
    "wheel",
    "contextmenu",
    "touchstart",
    "touchmove",
    "touchend",
    "touchcancel",
    "dragover",
    "drop",
];

/// An element's attributes, and its text.
#[derive(Default, PartialEq)]
struct Looks(Vec<(&'static str, String)>, String);

pub(super) struct Mirror {
    elements: HashMap<NodeId, (Element, Looks)>,
    order: Vec<NodeId>,
    requests: Rc<RefCell<Vec<egui::Event>>>,
    shown_at: f64,
}

impl Mirror {
    pub(super) fn new(ctx: &egui::Context) -> Self {
        ctx.enable_accesskit();
        let (controls, requests) =
            (dom::element::<Element>("controls"), Rc::<RefCell<Vec<_>>>::default());
        let was_pressed = Rc::new(Cell::new(false));
        let pressed = was_pressed.clone();
        dom::listen(&controls, &POINTER_EVENTS, move |event| {
            pressed.update(|it| it || event.type_() == "pointerdown");
            let _ = pass_to_the_canvas(&event);
        });
        // The keys stay with the canvas.
        dom::listen(&controls, &["mousedown"], |event| event.prevent_default());
        let (asked, ctx) = (requests.clone(), ctx.clone());
        dom::listen(&controls, &["click", "focusin"], move |event| {
            let action = if event.type_() == "click" { Action::Click } else { Action::Focus };
            let id = event.target().map(|it| it.unchecked_into::<Element>().id());
            // A click that came with a press has reached the canvas already.
            if let Some(id) = id.and_then(|it| it.parse().ok()).filter(|_| !was_pressed.take()) {
                let request = ActionRequest {
                    action,
                    target_tree: TreeId::ROOT,
                    target_node: NodeId(id),
                    data: None,
                };
                asked.borrow_mut().push(egui::Event::AccessKitActionRequest(request));
                let _ = dom::element::<HtmlElement>("window").focus();
                ctx.request_repaint();
            }
        });
        Self { elements: HashMap::new(), order: Vec::new(), requests, shown_at: f64::MIN }
    }

    /// What a screen reader has asked for.
    pub(super) fn take_requests(&self) -> Vec<egui::Event> {
        self.requests.take()
    }

    pub(super) fn show(&mut self, ctx: &egui::Context, tree: &TreeUpdate, frame: &Frame) {
        let (now, is_paused) = (ctx.input(|input| input.time), frame.activity == Activity::Paused);
        if !is_paused && now < self.shown_at + INTERVAL {
            return ctx.request_repaint_after_secs(INTERVAL as f32);
        }
        self.shown_at = now;
        let nodes: HashMap<_, _> = tree.nodes.iter().map(|(id, node)| (*id, node)).collect();
        let mut left = Vec::from_iter(tree.tree.as_ref().map(|it| (it.root, false)));
        let (mut order, mut counts, mut notices) = (Vec::new(), "", Vec::new());
        while let Some((id, is_live)) = left.pop() {
            let Some(&node) = nodes.get(&id) else { continue };
            let is_live = is_live || node.live().is_some();
            left.extend(node.children().iter().rev().map(|&child| (child, is_live)));
            match (node.role(), node.value()) {
                (Role::Label, Some(text)) if is_live => notices.push(text),
                (role, value) => {
                    counts = value.filter(|_| role == Role::Canvas).unwrap_or(counts);
                    let looks = looks_of(node, &nodes, ctx.zoom_factor().into());
                    order.extend(looks.and_then(|it| self.dress(id, it).ok()).map(|()| id));
                }
            }
        }
        if order != self.order {
            self.elements.retain(|id, _| order.contains(id));
            let elements = Array::from_iter(order.iter().map(|id| &self.elements[id].0));
            dom::element::<Element>("controls").replace_children_with_node(&elements);
            self.order = order;
        }
        let _ = dom::element::<Element>("window")
            .set_attribute("aria-activedescendant", &tree.focus.0.to_string());
        // A run's counts can be read at any time, and are spoken once it stops.
        speak("counts", counts, is_paused);
        speak("notices", &notices.join(" "), true);
    }

    fn dress(&mut self, id: NodeId, looks: Looks) -> Result<(), JsValue> {
        let (element, old) = match self.elements.remove(&id) {
            Some(known) => known,
            None => (dom::document().create_element("div")?, Looks::default()),
        };
        if looks != old {
            element.set_id(&id.0.to_string());
            old.0
                .iter()
                .filter(|it| !looks.0.contains(it))
                .try_for_each(|it| element.remove_attribute(it.0))?;
            looks
                .0
                .iter()
                .filter(|it| !old.0.contains(it))
                .try_for_each(|it| element.set_attribute(it.0, &it.1))?;
            element.set_text_content(Some(&looks.1));
        }
        self.elements.insert(id, (element, looks));
        Ok(())
    }
}

fn speak(region: &str, text: &str, is_aloud: bool) {
    let region: Element = dom::element(region);
    let _ = region.set_attribute("aria-live", if is_aloud { "polite" } else { "off" });
    if region.text_content().as_deref() != Some(text) {
        region.set_text_content(Some(text));
    }
}

fn pass_to_the_canvas(event: &Event) -> Result<(), JsValue> {
    event.stop_propagation();
    let class: Function = Reflect::get(event, &"constructor".into())?.unchecked_into();
    let copy = Reflect::construct(&class, &Array::of2(&event.type_().into(), event))?;
    // eframe asks what lies under the pointer, and must find the canvas.
    let controls: Element = dom::element("controls");
    controls.set_class_name("aside");
    let is_left_alone = dom::element::<Element>("window").dispatch_event(copy.unchecked_ref());
    controls.set_class_name("");
    if !is_left_alone? {
        event.prevent_default();
    }
    Ok(())
}

/// How a node looks to a screen reader, unless it only holds others.
fn looks_of(node: &Node, nodes: &HashMap<NodeId, &Node>, zoom: f64) -> Option<Looks> {
    let role = match node.role() {
        Role::Button | Role::ColorWell => "button",
        Role::CheckBox => "checkbox",
        Role::RadioButton => "radio",
        Role::ComboBox => "combobox",
        Role::ListBoxOption => "option",
        Role::Tab => "tab",
        Role::Slider => "slider",
        Role::SpinButton => "spinbutton",
        Role::TextInput | Role::MultilineTextInput => "textbox",
        Role::ProgressIndicator => "progressbar",
        Role::Canvas | Role::Image => "img",
        Role::Link => "link",
        Role::Label => "paragraph",
        _ => return None,
    };
    let place = node.bounds()?;
    let [left, top, width, height] =
        [place.x0, place.y0, place.width(), place.height()].map(|it| it * zoom);
    let name = node.label().or_else(|| nodes.get(node.labelled_by().first()?)?.value());
    let number = |number: Option<f64>| number.map(|it| it.to_string());
    let toggled = if role == "button" { "aria-pressed" } else { "aria-checked" };
    let attributes = [
        ("role", Some(role.into())),
        ("style", Some(format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px"))),
        ("tabindex", node.supports_action(Action::Focus).then(|| "-1".into())),
        ("aria-label", name.filter(|_| role != "paragraph").map(String::from)),
        ("aria-disabled", node.is_disabled().then(|| "true".into())),
        (toggled, node.toggled().map(|it| (it == Toggled::True).to_string())),
        ("aria-valuenow", number(node.numeric_value())),
        ("aria-valuemin", number(node.min_numeric_value())),
        ("aria-valuemax", number(node.max_numeric_value())),
        ("aria-valuetext", node.numeric_value().and(node.value()).map(String::from)),
    ];
    let attributes = attributes.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let lines = node.children().iter().filter_map(|it| nodes.get(it)?.value());
    let text = match role {
        "paragraph" | "combobox" => node.value().or(name).unwrap_or_default().into(),
        "textbox" => lines.collect(),
        _ => String::new(),
    };
    Some(Looks(attributes.collect(), text))
}
