//! The finder: every command, board, rule, model and bundled pattern, narrowed down by typing.

use egui::{Align2, Key, Modifiers, Response, ScrollArea, Sense, TextEdit, TextStyle, Ui, vec2};

use super::action::Action;
use super::commands::NamedCommand;
use super::dialogs::Answer;
use super::panel_tabs::tab_of;
use super::widgets::{quiet, truncated};
use super::{board_list, library, theme};
use casimulator_core::base::State;
use casimulator_workbench::{Frame, ListCommand};

const ROW_HEIGHT: f32 = 38.0;
const MOST_ROWS_IN_VIEW: f32 = 9.0;

/// What the finder looks through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Everything,
    Rules,
}

pub(super) struct Finder {
    pub(super) scope: Scope,
    words: String,
    /// The place in the list of the item that Enter takes.
    chosen: usize,
}

struct Item {
    title: String,
    /// A command's key, or else the sort of thing that the item is.
    tag: String,
    description: String,
    /// Further text that the typed words are looked for in.
    synonyms: String,
    obstacle: Option<&'static str>,
    action: Box<dyn Fn(&Frame) -> Action>,
}

impl Item {
    fn new(
        [title, tag, description]: [&str; 3],
        action: impl Fn(&Frame) -> Action + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            tag: tag.into(),
            description: description.lines().collect::<Vec<_>>().join(" "),
            synonyms: String::new(),
            obstacle: None,
            action: Box::new(action),
        }
    }

    /// How well the item suits the typed words, the best being lowest, or `None` if it lacks one.
    fn rank(&self, typed: &str) -> Option<u8> {
        let plain = |text: &str| text.to_lowercase().replace('-', " ");
        let (typed, title) = (plain(typed.trim()), plain(&self.title));
        let named = format!("{title} {} {}", plain(&self.synonyms), plain(&self.tag));
        let has_all = |text: &str| typed.split_whitespace().all(|word| text.contains(word));
        let fits = [
            title.trim_end_matches('…') == typed,
            title.starts_with(&typed),
            has_all(&title),
            has_all(&named),
            has_all(&format!("{named} {}", plain(&self.description))),
        ];
        (0..).zip(fits).find(|it| it.1).map(|it| it.0)
    }
}

impl Finder {
    pub(super) fn new(scope: Scope) -> Self {
        Self { scope, words: String::new(), chosen: 0 }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, frame: &Frame, actions: &mut Vec<Action>) -> Answer {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let hint = match self.scope {
            Scope::Everything => "a command, a model, a pattern or a rule",
            Scope::Rules => "search 600 names",
        };
        let field = TextEdit::singleline(&mut self.words).hint_text(hint).char_limit(100);
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("What to find");
        if !field.has_focus() {
            field.request_focus();
        }
        let items = self.items(frame);
        let chosen = if field.changed() { 0 } else { self.chosen };
        self.chosen = (chosen + down).saturating_sub(up).min(items.len().saturating_sub(1));

        let mut taken = items.get(self.chosen).filter(|_| enter > 0);
        let height = (ui.ctx().content_rect().height() - 150.0).min(MOST_ROWS_IN_VIEW * ROW_HEIGHT);
        let mut list = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
        if field.changed() || up + down > 0 {
            let middle = (self.chosen as f32 + 0.5) * ROW_HEIGHT;
            list = list.vertical_scroll_offset((middle - height / 2.0).max(0.0));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        list.auto_shrink(false).show_rows(ui, ROW_HEIGHT, items.len(), |ui, rows| {
            if items.is_empty() {
                ui.label(quiet("Nothing has all of those words."));
            }
            for nth in rows {
                if show_item(ui, &items[nth], nth == self.chosen).clicked() {
                    taken = Some(&items[nth]);
                }
            }
        });
        let action = taken.filter(|it| it.obstacle.is_none()).map(|it| (it.action)(frame));
        let answer = if action.is_some() { Answer::Yes } else { Answer::NotYet };
        actions.extend(action);
        answer
    }

    fn items(&self, frame: &Frame) -> Vec<Item> {
        let mut all = Vec::new();
        if self.scope == Scope::Everything {
            all.extend(
                commands(frame).chain(boards(frame)).chain(controls(frame)).chain(patterns()),
            );
        }
        all.extend(rules(frame, &self.words));
        if self.words.trim().is_empty() {
            return all;
        }
        let mut ranked: Vec<_> =
            all.into_iter().filter_map(|item| Some((item.rank(&self.words)?, item))).collect();
        ranked.sort_by_key(|(rank, item)| (*rank, item.obstacle.is_some()));
        ranked.into_iter().map(|it| it.1).collect()
    }
}

fn commands(frame: &Frame) -> impl Iterator<Item = Item> {
    NamedCommand::all().map(|command| {
        let (key, description) = (command.key().unwrap_or_default(), command.description(frame));
        Item {
            synonyms: command.synonyms.into(),
            obstacle: (command.obstacle)(frame),
            ..Item::new([command.label, &key, &description], command.action)
        }
    })
}

fn boards(frame: &Frame) -> impl Iterator<Item = Item> {
    let listed = [("open board", &frame.list.open), ("closed board", &frame.list.closed)];
    let listed = listed.into_iter().flat_map(|(sort, boards)| {
        boards.iter().map(move |&(id, ref title)| {
            Item::new([title, sort, "Goes to this board."], move |_| ListCommand::Show(id).into())
        })
    });
    let others = board_list::new_boards(frame).chain(board_list::new_texts(frame));
    let others = others.map(|it| ("new board", it));
    let recent = board_list::recent_files(frame).map(|it| ("recent file", it));
    listed.chain(
        others.chain(recent).map(|(sort, it)| Item::new([&it.label, sort, &it.tip], it.action)),
    )
}

/// The board's parameters, and the states that can be drawn.
fn controls(frame: &Frame) -> impl Iterator<Item = Item> {
    let parameters = frame.parameters.iter().map(|it| {
        let tab = tab_of(it.role, frame);
        Item::new([&it.name, "setting", &it.about], move |_| Action::Unfold(tab))
    });
    let states = (0..=State::MAX).zip(&frame.info.states).filter(|it| !it.1.is_by_product);
    parameters.chain(states.map(|(state, it)| {
        let description = format!("Draws with it. {}", it.about);
        Item::new([&it.name, "brush", &description], move |_| Action::Pick(state))
    }))
}

fn patterns() -> impl Iterator<Item = Item> {
    library::bundled().iter().map(|entry| Item {
        synonyms: entry.notes.author.clone(),
        ..Item::new([&entry.notes.name, &entry.shelf.to_lowercase(), &entry.notes.comments], |_| {
            entry.opening()
        })
    })
}

fn rules<'a>(frame: &'a Frame, words: &'a str) -> impl Iterator<Item = Item> {
    frame.registry.kinds().filter(|kind| kind.rules.len() > 1).flat_map(|kind| {
        kind.search(words).into_iter().map(|(name, spelling)| {
            let named = kind.rules.iter().find(|it| it.name == name);
            // An alias is chosen by its rule string, since its name could also mean a file.
            let rule = if named.is_some() { name } else { spelling }.to_owned();
            Item {
                synonyms: spelling.into(),
                ..Item::new([name, "rule", named.map_or(spelling, |it| &it.about)], move |_| {
                    ListCommand::UseRule(rule.clone(), None).into()
                })
            }
        })
    })
}

fn show_item(ui: &mut Ui, item: &Item, is_chosen: bool) -> Response {
    let (place, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    let (colours, painter, is_available) =
        (theme::colours(), ui.painter(), item.obstacle.is_none());
    let below = item.obstacle.unwrap_or(&item.description);
    response.widget_info(|| {
        let words = format!("{}, {}: {below}", item.title, item.tag);
        egui::WidgetInfo::selected(egui::Role::ListBoxOption, is_available, is_chosen, words)
    });
    if is_chosen || response.hovered() {
        let fill = if is_chosen { colours.accent_dim } else { colours.control };
        painter.rect_filled(place, theme::RADIUS, fill);
    }
    let (inner, small) = (place.shrink2(vec2(7.0, 3.0)), TextStyle::Small.resolve(ui.style()));
    let tag =
        painter.text(inner.right_top(), Align2::RIGHT_TOP, &item.tag, small, colours.quiet_text);
    let (upper, lower) = match is_available {
        true => (colours.text, colours.quiet_text),
        false => (colours.quiet_text, colours.warning),
    };
    truncated(ui, inner.with_max_x(tag.left() - 8.0), &item.title, TextStyle::Body, upper);
    truncated(ui, inner.with_min_y(inner.top() + 17.0), below, TextStyle::Small, lower);
    response
}
