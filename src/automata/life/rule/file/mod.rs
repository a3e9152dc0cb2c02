//! Golly's `.rule` files, with which users bring an automaton of their own.

mod table;
mod tree;

use self::table::Table;
use self::tree::Tree;
use super::states::unnamed;
use crate::automaton::{RuleFinder, RuleText, StateInfo};
use crate::base::error::printable;
use crate::base::{Colour, Error, State};
use crate::formats::Fault;
use crate::formats::text::{self, Line};

/// A neighbour, as columns to the right and rows down.
type Offset = (isize, isize);

pub(in crate::automata::life) struct RuleFile {
    pub(in crate::automata::life) name: String,
    pub(in crate::automata::life) states: Vec<StateInfo>,
    /// The cells that [`Lookup::next`] wants, in its order. The cell itself is the last.
    pub(in crate::automata::life) inputs: Vec<Offset>,
    pub(in crate::automata::life) lookup: Lookup,
    /// For a saved pattern to carry along. A rule that is built in has none.
    pub(in crate::automata::life) text: Option<RuleText>,
}

pub(in crate::automata::life) enum Lookup {
    Tree(Tree),
    /// For the rare table whose tree would be too large.
    Table(Table),
}

impl Lookup {
    #[inline(always)]
    pub(in crate::automata::life) fn next(
        &self,
        inputs: impl Iterator<Item = State> + Clone,
    ) -> State {
        match self {
            Self::Tree(tree) => tree.next(inputs),
            Self::Table(table) => table.next(inputs),
        }
    }
}

/// The lines of a section that say anything, without their comments.
fn section<'a>(text: &'a str, title: &'a str) -> impl Iterator<Item = Line<'a>> + Clone {
    let from_title = text::lines(text).skip_while(move |line| !is_title(*line, title));
    from_title.skip(1).take_while(|line| !line.text.starts_with('@')).filter_map(|line| {
        let text = line.text.split('#').next().unwrap_or_default().trim();
        (!text.is_empty()).then_some(Line { text, ..line })
    })
}

fn is_title(line: Line<'_>, title: &str) -> bool {
    line.text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(title))
}

impl RuleFile {
    pub(super) fn wireworld() -> Result<Self, Error> {
        let text = include_str!("../../../../../assets/WireWorld.rule");
        let found = RuleText::of_rule_file(super::named::WIREWORLD, text);
        Ok(Self { text: None, ..Self::with_shared_colours(found, |_| None)? })
    }

    pub(super) fn read(found: RuleText, sources: &dyn RuleFinder) -> Result<Self, Error> {
        if found.is_a_model {
            return Err(Error::Invalid(format!("{} is a model: open it as a file", found.name)));
        }
        Self::with_shared_colours(found, |name| {
            sources.own(name).ok()?.or_else(|| sources.installed(name).ok()?)
        })
    }

    fn with_shared_colours(
        found: RuleText,
        find: impl Fn(&str) -> Option<RuleText>,
    ) -> Result<Self, Error> {
        let mut file = Self::parse(&found).map_err(|fault| {
            Error::in_file(&found.file, Some(found.lines_before + fault.line), fault.cause)
        })?;
        let own = found.text;
        // The rules of a family, such as Worm-1 and Worm-2, can share their colours.
        let shared = file
            .name
            .rsplit_once('-')
            .filter(|_| section(&own, "@COLORS").next().is_none())
            .and_then(|(family, _)| find(&format!("{family}-shared")));
        file.take_colours(shared.as_ref().map_or(&own, |shared| &shared.text));
        file.take_names(&own);
        Ok(file)
    }

    fn parse(found: &RuleText) -> Result<Self, Fault> {
        let text = &*found.text;
        let title =
            text::lines(text).find(|&line| is_title(line, "@TABLE") || is_title(line, "@TREE"));
        let title =
            title.ok_or_else(|| Fault::new(1, "the rule has neither a @TABLE nor a @TREE"))?;
        let (states, inputs, lookup) = if is_title(title, "@TREE") {
            let (tree, inputs) = Tree::read(section(text, "@TREE"), title.number)?;
            (tree.states(), inputs, Lookup::Tree(tree))
        } else {
            let (table, inputs) = Table::read(section(text, "@TABLE"), title.number)?;
            (
                table.states(),
                inputs,
                Tree::of_table(&table).map_or(Lookup::Table(table), Lookup::Tree),
            )
        };
        if lookup.next(inputs.iter().map(|_| 0)) != 0 {
            return Err(Fault::new(
                title.number,
                "this rule changes empty space, and so would fill the whole background",
            ));
        }
        let states = (0..=State::MAX).take(states).map(unnamed).collect();
        Ok(Self { name: found.name.clone(), states, inputs, lookup, text: Some(found.clone()) })
    }

    fn take_colours(&mut self, text: &str) {
        for line in section(text, "@COLORS") {
            let fields = line.text.split([' ', '\t', ',']).filter(|field| !field.is_empty());
            match fields.map_while(|field| field.parse::<u8>().ok()).take(6).collect::<Vec<_>>()[..]
            {
                [r, g, b, last_r, last_g, last_b] => {
                    let steps = (self.states.len() - 2).max(1) as f32;
                    for (nth, state) in self.states[1..].iter_mut().enumerate() {
                        state.colour = Colour([r, g, b])
                            .towards(Colour([last_r, last_g, last_b]), nth as f32 / steps);
                    }
                }
                [state, r, g, b, ..] if usize::from(state) < self.states.len() => {
                    self.states[usize::from(state)].colour = Colour([r, g, b])
                }
                _ => {}
            }
        }
    }

    fn take_names(&mut self, text: &str) {
        for (state, name) in
            section(text, "@NAMES").filter_map(|line| line.text.split_once(char::is_whitespace))
        {
            if let Some(state) =
                state.parse().ok().and_then(|state: usize| self.states.get_mut(state))
            {
                state.name = printable(name.trim()).chars().take(60).collect();
            }
        }
    }
}

/// The number of states, as either kind of section gives it.
fn parse_states(text: &str) -> Result<usize, String> {
    super::parse_last_state(text.trim()).map(|last| usize::from(last) + 1)
}

/// The neighbours by their compass names, with `C` for the cell itself.
fn offsets(names: &str) -> Vec<Offset> {
    let along = |name: &str, less, more| {
        isize::from(name.contains(more)) - isize::from(name.contains(less))
    };
    names.split(' ').map(|name| (along(name, 'W', 'E'), along(name, 'N', 'S'))).collect()
}

#[cfg(test)]
impl RuleFile {
    /// The same rule, looked up in its table and not in a tree.
    pub(in crate::automata::life) fn table_lookup(&self) -> Option<Lookup> {
        Some(Lookup::Table(Table::read(section(&self.text.as_ref()?.text, "@TABLE"), 1).ok()?.0))
    }
}
