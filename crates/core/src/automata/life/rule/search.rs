//! Which rule a text means: a rule string, a user's file, our name, Golly's file or an alias.

use std::sync::Arc;

use super::file::{self, Looks};
use super::von_neumann::Variant;
use super::{Memory, Rule, RuleFamily, named};
use crate::base::Error;
use crate::base::error::quoted;
use crate::interface::{RuleFinder, RuleText};

impl Rule {
    pub(in crate::automata::life) fn find(
        text: &str,
        sources: &dyn RuleFinder,
    ) -> Result<Self, Error> {
        let text = text.trim();
        // "Life" is a name and no rule string, so any file can outrank it.
        let is_spelled_out =
            !text.eq_ignore_ascii_case("life") && matches!(Self::from_notation(text), Ok(Some(_)));
        // Some aliases end in brackets of their own. After any other name, brackets hold a remark.
        if let Some((name, _)) = text.split_once(" (")
            && text.ends_with(')')
            && named::alias(text).is_none()
        {
            return Self::find(name, sources);
        }
        // The user's own file outranks a name of ours, so that it is never run as another rule.
        match if is_spelled_out { sources.embedded(text) } else { sources.own(text)? } {
            Some(file) => Self::read(file, sources),
            None => Self::without_own_files(text, sources),
        }
    }

    /// A file with no table and no tree gives its looks to the rule of its name.
    pub(in crate::automata::life) fn read(
        file: RuleText,
        sources: &dyn RuleFinder,
    ) -> Result<Self, Error> {
        if file.format != crate::interface::TextFormat::RuleFile {
            return Err(Error::Invalid(format!("{} is a model: open it as a file", file.name)));
        }
        let rule = match file::lookup_of(&file)? {
            Some(lookup) => Self::new(file.name.clone(), RuleFamily::Lookup(lookup.into())),
            None => Self::without_own_files(&file.name, sources)
                .map_err(|_| file::lacks_a_table(&file))?,
        };
        // The rules of a family, such as Worm-1 and Worm-2, can share their looks.
        let shared = file.name.rsplit_once('-').and_then(|(family, _)| {
            let name = format!("{family}-shared");
            sources.own(&name).ok()?.or_else(|| sources.installed(&name).ok()?)
        });
        let looks =
            Looks::of(&file.text).or(shared.map(|it| Looks::of(&it.text)).unwrap_or_default());
        let looks = Arc::new(looks.or((*rule.looks).clone()));
        // A saved pattern finds its file again by the name in its header.
        let name =
            if rule.name.eq_ignore_ascii_case(&file.name) { rule.name } else { file.name.clone() };
        Ok(Self { name, looks, text: Some(file), family: rule.family })
    }

    fn without_own_files(text: &str, sources: &dyn RuleFinder) -> Result<Self, Error> {
        let refused = |why: String| {
            Error::Invalid(format!("the rule {} is not supported: {why}", quoted(text)))
        };
        let spelling = named::spelling(text).unwrap_or(text);
        let mistake = match Self::from_notation(spelling) {
            Ok(Some(rule)) => return Ok(rule),
            other => other.err(),
        };
        if let Some(variant) = Variant::named(spelling) {
            let family = RuleFamily::Lookup(variant.lookup().into());
            return Ok(Self::new(variant.name().into(), family));
        } else if spelling == named::WIREWORLD {
            let file = RuleText::of_rule_file(
                spelling,
                include_str!("../../../../../../assets/WireWorld.rule"),
            );
            return Ok(Self { text: None, ..Self::read(file, sources)? });
        } else if let Some(file) =
            sources.installed(text)?.filter(|it| file::has_table_or_tree(&it.text))
        {
            return Self::read(file, sources);
        }
        match (Self::of_alias(text).map_err(refused)?, mistake) {
            (Some(rule), _) => Ok(rule),
            (None, Some(mistake)) => Err(refused(mistake)),
            (None, None) => Err(sources
                .missing(text)
                .unwrap_or_else(|| refused("write it as in B3/S23, or choose a named one".into()))),
        }
    }

    /// An alias can take a suffix as a rule string does: `LeapLifeSuper`.
    fn of_alias(text: &str) -> super::Parsed {
        let with_a_suffix = || {
            let (name, memory) = Memory::split_off(text)?;
            Some(named::alias(name)?.to_owned() + memory.suffix()?)
        };
        named::alias(text)
            .map(str::to_owned)
            .or_else(with_a_suffix)
            .map_or(Ok(None), |it| Self::from_notation(&it))
    }
}
