//! Reads a text of materials, or finds its first mistake.
//!
//! The built-in materials are such a text. A board's own text adds to them, and a paragraph with the
//! name of a built-in material takes its place. The names are taken first, so that a line can use
//! one from further down.

mod clauses;
mod editing;
mod paragraphs;
mod reactions;
mod reader;
mod terms;

pub(super) use editing::FOR_THE_EDITOR;
pub(crate) use paragraphs::overlaid;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use self::reader::Reader;
use super::material::{MOST_MATERIALS, Material, Motion, Recipe};
use super::table::Table;
use crate::automata::script::line::{Dialect, Line};
use crate::automata::script::names::read_name;
use crate::automata::script::tokens::{Token, first_word};
use crate::automata::script::{Mistake, Read, commas};
use crate::base::{Error, Name};
use crate::formats::{materials, text};
use crate::interface::{RuleText, StateInfo, TextFormat};

/// Files count on there being exactly these, since a text's own materials are numbered after them.
pub(super) const BUILT_IN: &str = include_str!("../../../../../../assets/built-in.materials");

/// These words hold a line together, or are lines of a summary, and so cannot be names.
#[rustfmt::skip]
const RESERVED: [&str; 27] = [
    "material", "about", "sign", "touching", "it", "itself", "empty", "air", "any", "anything", "or", "and",
    "but", "with", "into", "then", "above", "below", "beside", "left", "right", "is", "becomes",
    "rule", "size", "generation", "population",
];

const DIALECT: Dialect = Dialect { is_free_text: |line| free_text(line).is_some(), hint };

/// A board's materials.
pub(super) struct Materials {
    /// The board's own text, unless that is blank.
    pub(super) text: Option<RuleText>,
    pub(super) table: Arc<Table>,
    pub(super) states: Vec<StateInfo>,
    /// The paragraphs of the text, in order.
    passages: Vec<Passage>,
}

/// A material's paragraph.
struct Passage {
    material: Material,
    /// Each name of a material in it, its own too, in order.
    mentions: Vec<Mention>,
}

struct Mention {
    line: usize,
    columns: Range<usize>,
    material: Material,
}

/// The built-in materials, and their paragraphs.
static AS_BUILT_IN: LazyLock<(Arc<Materials>, Vec<Passage>)> = LazyLock::new(|| {
    let mut recipes = vec![Recipe::of_an_empty_cell()];
    // A test makes sure that the text has no mistake.
    let passages = read(BUILT_IN, &mut recipes).unwrap_or_default();
    (Materials::new(None, &recipes, Vec::new()), passages)
});

impl Materials {
    pub(super) fn built_in() -> &'static Arc<Self> {
        &AS_BUILT_IN.0
    }

    /// The built-in materials, with those of a text.
    pub(super) fn of(text: &RuleText) -> Result<Arc<Self>, Error> {
        let built_in = Self::built_in();
        if text.text.trim().is_empty() {
            return Ok(built_in.clone());
        }
        let mut recipes = Vec::from_iter(built_in.table.all().map(|it| it.recipe.clone()));
        let passages = read(&text.text, &mut recipes).map_err(|it| it.in_the_file_of(text))?;
        let (name, format) = (materials::RULE.into(), TextFormat::Materials);
        Ok(Self::new(Some(RuleText { name, format, ..text.clone() }), &recipes, passages))
    }

    fn new(text: Option<RuleText>, recipes: &[Recipe], passages: Vec<Passage>) -> Arc<Self> {
        let table = Arc::new(Table::new(recipes));
        Arc::new(Self { text, states: table.states(), table, passages })
    }

    pub(super) fn name_of(&self, material: Material) -> &Name {
        &self.table[material].recipe.entry.name
    }

    /// How many paragraphs stand before that of a material, if it has one in the text.
    pub(super) fn place_of(&self, material: Material) -> Option<usize> {
        self.passages.iter().position(|it| it.material == material)
    }

    pub(super) fn material_at(&self, place: usize) -> Option<Material> {
        Some(self.passages.get(place)?.material)
    }
}

/// The keyword and the words of an `about` or a `sign` line.
fn free_text(line: &str) -> Option<(&'static str, &str)> {
    let word = first_word(line);
    let keyword = ["about", "sign"].into_iter().find(|it| word.eq_ignore_ascii_case(it))?;
    Some((keyword, line[word.len()..].trim()))
}

fn hint(tokens: &[Token], at: usize) -> Option<&'static str> {
    let token = tokens.get(at)?;
    Some(match token.key().unwrap_or(&token.text) {
        "-" => "Join the parts of a name with _",
        "#" => "A colour has six digits, as in #ff8800. After the # of a comment, put a blank",
        "/" => "A comment starts with #",
        "{" if tokens.get(at + 1).is_some_and(|it| it.text == "\\") => {
            "This is rich text: save it as plain text"
        }
        "." | ";" => "Put nothing at the end of a line",
        _ => return None,
    })
}

/// Reads the paragraphs into `recipes`, in place of those with the same names or after the last.
fn read(text: &str, recipes: &mut Vec<Recipe>) -> Read<Vec<Passage>> {
    let too_long = |cause: &str| Mistake { line: 1, columns: 0..1, cause: cause.into() };
    materials::check_length(text).map_err(too_long)?;
    let mut names = Vec::from_iter(recipes.iter().map(|it| it.entry.name.clone()));
    let mut paragraphs = Vec::<(Material, Line, Vec<(Line, &str)>)>::new();
    for typed in text::filled_lines(text) {
        let mut line = Line::new(typed, DIALECT)?;
        commas::within_a_number(&line).map_or(Ok(()), Err)?;
        if line.take("material") {
            let material = declare(&mut line, &mut names)?;
            if let Some((_, first, _)) = paragraphs.iter().find(|it| it.0 == material) {
                let name = &names[usize::from(material)];
                let cause = format!("\"{name}\" is already a material, in line {}", first.number);
                return Err(line.mistake_since(1, cause));
            }
            paragraphs.push((material, line, Vec::new()));
        } else if !line.is_at_its_end() || free_text(typed.text).is_some() {
            let cause =
                "a material starts with its name and its colour, as in: material slime lime";
            paragraphs.last_mut().ok_or_else(|| line.mistake(cause))?.2.push((line, typed.text));
        }
    }
    recipes.extend(names[recipes.len()..].iter().cloned().map(Recipe::plain));
    let (mut passages, mut changed) = (Vec::new(), Vec::new());
    for (material, head, body) in paragraphs {
        let mut reader = Reader::new(material, &names);
        reader.paragraph(head, body)?;
        changed.append(&mut reader.changed);
        passages.push(Passage { material, mentions: reader.mentions });
        recipes[usize::from(material)] = reader.recipe;
    }
    match changed.into_iter().find(|it| recipes[usize::from(it.0)].motion == Motion::Wall) {
        Some((_, mistake)) => Err(mistake),
        None => Ok(passages),
    }
}

/// Takes the next word as a material's name, and gives a new name the next number.
fn declare(line: &mut Line, names: &mut Vec<Name>) -> Read<Material> {
    let name = Name::from(line.key());
    read_name(line, "a name for the material")?;
    if RESERVED.contains(&&*name) {
        let cause = format!("\"{name}\" has a meaning of its own: choose another name");
        return Err(line.mistake_since(1, cause));
    }
    let number = names.iter().position(|it| *it == name).unwrap_or(names.len());
    if number > MOST_MATERIALS {
        let cause = format!(
            "this is one material too many: the limit is {MOST_MATERIALS}, with the built-in ones"
        );
        return Err(line.mistake_since(1, cause));
    }
    names.extend((number == names.len()).then_some(name));
    Ok(number as Material)
}

#[cfg(test)]
pub(super) fn mistake_in(text: &str) -> Option<Mistake> {
    let mut recipes = Materials::built_in().table.all().map(|it| it.recipe.clone()).collect();
    read(text, &mut recipes).err()
}
