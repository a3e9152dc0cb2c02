//! Adds paragraphs to a text: a new material's, a built-in one's, and those of another text.

use std::collections::BTreeSet;

use super::{AS_BUILT_IN, BUILT_IN, Materials, Passage};
use crate::automata::sand::material::Material;
use crate::automata::script::names::LONGEST_NAME;
use crate::automata::script::tokens;
use crate::base::Error;
use crate::formats::text::{self, Line};
use crate::interface::{Merger, Paragraph, RuleText, StateSet};

pub(super) const TEMPLATE: &str = include_str!("../../../../../../assets/template.materials");

const WAY_BACK: &str = "  # Delete all this to get the usual one back.\n";

/// A paragraph as it is written, from its first line to its last that is not empty.
struct Written<'a> {
    name: String,
    lines: Vec<Line<'a>>,
}

impl Written<'_> {
    fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line.raw, "\n"]).collect()
    }
}

/// The paragraphs of any text, right or wrong.
fn written(text: &str) -> Vec<Written<'_>> {
    let mut all = Vec::<Written<'_>>::new();
    for line in text::lines(text) {
        if let [first, name, ..] = &tokens::split(line.text).0[..]
            && let (Some("material"), Some(name)) = (first.word(), name.word())
        {
            all.push(Written { name: name.into(), lines: Vec::new() });
        }
        all.last_mut().into_iter().for_each(|last| last.lines.push(line));
    }
    for Written { lines, .. } in &mut all {
        while lines.pop_if(|line| line.text.is_empty()).is_some() {}
    }
    all
}

fn find<'a>(text: &'a str, name: &str) -> Option<Written<'a>> {
    written(text).into_iter().find(|it| it.name == name)
}

/// What must come after `text` for a paragraph to stand apart from it.
fn gap_after(text: &str) -> &'static str {
    match text {
        _ if text.is_empty() || text.ends_with("\n\n") => "",
        _ if text.ends_with('\n') => "\n",
        _ => "\n\n",
    }
}

/// A name with a number at its end, or for 1 the name itself.
fn numbered(name: &str, number: usize) -> String {
    let stem = String::from_iter(name.chars().take(LONGEST_NAME - 4));
    if number == 1 { name.into() } else { format!("{stem}{number}") }
}

pub(super) fn open(text: &str, name: Option<&str>) -> Paragraph {
    let own = written(text);
    let is_own = |name: &str| own.iter().any(|it| it.name == name);
    let (name, addition) = match name {
        Some(name) if is_own(name) => (name.into(), None),
        Some(name) => (name.into(), find(BUILT_IN, name).map(|it| it.text() + WAY_BACK)),
        None => {
            let usual = written(TEMPLATE).pop().map(|it| it.name).unwrap_or_default();
            let free =
                (1..).map(|it| numbered(&usual, it)).find(|it| !is_own(it)).unwrap_or_default();
            let paragraph = TEMPLATE.replacen(&usual, &free, 1);
            (free, Some(paragraph))
        }
    };
    let text = addition.map_or(text.into(), |it| [text, gap_after(text), &it].concat());
    let head = find(&text, &name).map(|it| it.lines[0]);
    let end = head.map_or(0, |head| head.offset_in(&text) + head.text.len());
    Paragraph { place: text[..end].chars().count(), text, name }
}

/// The paragraphs of `base` in their order, so that they keep their numbers, and then the others of
/// `over`. Where both have a name, the paragraph of `over` counts.
pub(crate) fn overlaid(base: &str, over: &str) -> String {
    // What stands above the first paragraph stays, so that a mistake there is still seen.
    let (whole, mut over, mut all) = (over, written(over), written(base));
    let top = &whole[..over.first().map_or(whole.len(), |it| it.lines[0].offset_in(whole))];
    for own in &mut all {
        if let Some(nth) = over.iter().position(|it| it.name == own.name) {
            *own = over.remove(nth);
        }
    }
    let paragraphs = Vec::from_iter(all.iter().chain(&over).map(Written::text));
    [top, gap_after(top), &paragraphs.join("\n")].concat()
}

/// The words of a paragraph, without its layout and its comments.
fn gist(paragraph: &str) -> Vec<Vec<String>> {
    let words = |line: Line<'_>| match super::free_text(line.text) {
        Some(_) => vec![line.text.to_owned()],
        None => tokens::split(line.text).0.iter().map(|it| it.text.to_lowercase()).collect(),
    };
    text::lines(paragraph).map(words).filter(|it| !it.is_empty()).collect()
}

impl Passage {
    /// The paragraph, with other names for the materials in it.
    fn renamed(
        &self,
        written: &Written<'_>,
        name_of: impl Fn(Material) -> Option<String>,
    ) -> String {
        let rewritten = |line: &Line<'_>| {
            let mut letters = Vec::from_iter(line.raw.chars());
            for it in self.mentions.iter().rev().filter(|it| it.line == line.number) {
                if let Some(name) = name_of(it.material) {
                    letters.splice(it.columns.clone(), name.chars());
                }
            }
            String::from_iter(letters) + "\n"
        };
        written.lines.iter().map(rewritten).collect()
    }
}

/// Brings over the paragraphs of the `used` materials of `other`, and of those that they name. A
/// material that differs from its namesake here gets a number after its name, so that both stay. So
/// does one that names it, even a built-in one, or the fish would not know their water.
pub(super) fn merge(own: &RuleText, other: &RuleText, used: StateSet) -> Result<Merger, Error> {
    let theirs = Materials::of(other)?;
    let name_of = |material: Material| &**theirs.name_of(material);
    let is_their_own = |it: &Passage| theirs.place_of(it.material).is_some();
    let built_in = AS_BUILT_IN.1.iter().zip(written(BUILT_IN)).filter(|it| !is_their_own(it.0));
    let paragraphs =
        Vec::from_iter(theirs.passages.iter().zip(written(&other.text)).chain(built_in));
    let mut needed = BTreeSet::from_iter((0..=Material::MAX).filter(|&it| used.contains(it)));
    grow(&mut needed, |needed| {
        let brought = paragraphs.iter().filter(|it| needed.contains(&it.0.material));
        brought.flat_map(|it| &it.0.mentions).map(|it| it.material).collect()
    });
    let brought = Vec::from_iter(paragraphs.iter().filter(|it| needed.contains(&it.0.material)));

    let known = Vec::from_iter(written(&own.text).into_iter().chain(written(BUILT_IN)));
    let here = |name: &str| known.iter().find(|it| it.name == name).map(|it| gist(&it.text()));
    let differs = |name: &str, text: &str| here(name).is_some_and(|it| it != gist(text));
    let clashing =
        brought.iter().filter(|it| is_their_own(it.0) && differs(&it.1.name, &it.1.text()));
    let mut renamed = BTreeSet::from_iter(clashing.map(|it| it.0.material));
    // A paragraph that names one of those differs too, once that name has changed.
    grow(&mut renamed, |renamed| {
        let names_one = |it: &Passage| it.mentions.iter().any(|it| renamed.contains(&it.material));
        let known = brought.iter().filter(|it| here(&it.1.name).is_some() && names_one(it.0));
        known.map(|it| it.0.material).collect()
    });

    let name_with = |number: usize, material: Material| {
        renamed.contains(&material).then(|| numbered(name_of(material), number))
    };
    let version = |number: usize| {
        let changed =
            brought.iter().filter(|it| is_their_own(it.0) || renamed.contains(&it.0.material));
        Vec::from_iter(changed.map(|(passage, written)| {
            let name = name_with(number, passage.material).unwrap_or(written.name.clone());
            (name, passage.renamed(written, |it| name_with(number, it)))
        }))
    };
    // The same scene, pasted again, finds its materials under the same number.
    let is_free = |&number: &usize| {
        let version = version(number);
        BTreeSet::from_iter(version.iter().map(|it| &it.0)).len() == version.len()
            && version.iter().all(|(name, text)| !differs(name, text))
    };
    let number = (2..1000).find(is_free).ok_or_else(|| Error::Limit("no names are free".into()))?;
    let mut addition = String::new();
    for (_, paragraph) in version(number).into_iter().filter(|it| here(&it.0).is_none()) {
        addition += if addition.is_empty() { gap_after(&own.text) } else { "\n" };
        addition += &paragraph;
    }
    let text = [&own.text, &*addition].concat().into();
    let merged = Materials::of(&RuleText { text, ..own.clone() }).map_err(|error| {
        let cause = if let Error::File { cause, .. } = error { cause } else { error.to_string() };
        Error::Invalid(format!(
            "the materials of these cells do not fit in with this board's: {cause}"
        ))
    })?;
    let state_of = |material: Material| {
        let name = name_with(number, material).unwrap_or(name_of(material).into());
        merged.table.named(&name).unwrap_or_default()
    };
    Ok(Merger { addition, states: theirs.table.all().map(|it| state_of(it.material())).collect() })
}

/// Adds what `more` gives to a set, until that is nothing new.
fn grow(set: &mut BTreeSet<Material>, more: impl Fn(&BTreeSet<Material>) -> Vec<Material>) {
    loop {
        let before = set.len();
        set.extend(more(set));
        if set.len() == before {
            return;
        }
    }
}
