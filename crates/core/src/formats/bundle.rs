//! Zip files of patterns with their rules. Only what is opened is unpacked, and never to disk.

use std::io::{self, Cursor, Read, Seek};

use zip::ZipArchive;

use super::{choice, old_rules, text};
use crate::base::error::{printable, quoted};
use crate::base::{Error, Progress, limits};
use crate::interface::{Pattern, RuleText};

const MOST_MEMBERS: usize = 10_000;

/// The extensions of pattern files. Each may be followed by `.gz`.
const PATTERN_ENDINGS: [&str; 12] =
    ["rle", "mc", "lif", "life", "l", "cells", "mcl", "apg", "sss", "casim", "model", "materials"];
/// Text files and pictures are often only notes, so they count only if there is no other pattern.
const TYPED_ENDINGS: [&str; 3] = ["txt", "csv", "json"];
const PICTURE_ENDINGS: [&str; 3] = ["png", "jpg", "jpeg"];

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// The members that can be opened.
pub(super) fn patterns(file: impl io::Read + io::Seek) -> Option<Vec<String>> {
    Some(Bundle::new("", file).ok()?.patterns())
}

pub(super) fn read(
    name: &str,
    bytes: &[u8],
    member: Option<&str>,
    budget: usize,
    progress: &Progress,
) -> Result<Pattern, Error> {
    let mut bundle = Bundle::new(name, Cursor::new(bytes))?;
    let patterns = bundle.patterns();
    let found = match (member, &patterns[..]) {
        (Some(member), _) => {
            let by_place = || patterns.get(member.parse::<usize>().ok()?.checked_sub(1)?).cloned();
            bundle.find(member, None)?.or_else(by_place)
        }
        (None, [only]) => Some(only.clone()),
        (None, _) => None,
    };
    let member = found
        .ok_or_else(|| Error::in_file(name, None, choice::request(name, member, &patterns)))?;
    let file = bundle.file_name(&member);
    let mut pattern = Pattern::of_bytes(&file, bundle.bytes(&member)?, None, budget, progress)?;
    let rule = match (pattern.rule_sources.embedded.take(), &pattern.rule) {
        (None, Some(rule)) => bundle.rule(rule, &member)?,
        (embedded, _) => embedded,
    };
    pattern.rule_sources.embedded = rule.map(|it| bundle.with_looks(it, &member)).transpose()?;
    Ok(pattern)
}

struct Bundle<R> {
    name: String,
    archive: ZipArchive<R>,
    /// The files, sorted and each with its index in the archive, without those that macOS adds.
    members: Vec<(String, usize)>,
}

impl<R: Read + Seek> Bundle<R> {
    fn new(name: &str, reader: R) -> Result<Self, Error> {
        let archive = ZipArchive::new(reader).map_err(|error| damaged(name, error))?;
        if archive.len() > MOST_MEMBERS {
            return Err(Error::in_file(
                name,
                None,
                format!("it holds more than the limit of {MOST_MEMBERS} files"),
            ));
        }
        let count = archive.len();
        let member = |index| {
            let name = archive.name_for_index(index)?.ok()?.replace('\\', "/");
            Some((name.trim_start_matches("./").to_owned(), index))
        };
        let mut members: Vec<_> = (0..count).filter_map(member).collect();
        members.retain(|(name, _)| {
            name.split('/').all(|it| !it.is_empty() && !it.starts_with('.') && it != "__MACOSX")
        });
        members.sort();
        Ok(Self { name: name.into(), archive, members })
    }

    fn patterns(&self) -> Vec<String> {
        let with = |endings: &[&str]| -> Vec<_> {
            let has_one = |name: &&String| {
                let name = name.to_ascii_lowercase();
                name.trim_end_matches(".gz")
                    .rsplit_once('.')
                    .is_some_and(|it| endings.contains(&it.1))
            };
            self.members.iter().map(|it| &it.0).filter(has_one).cloned().collect()
        };
        let (new, old) = old_rules::ENDINGS.split_at(1);
        let mut typed = with(&TYPED_ENDINGS);
        typed.retain(|name| !name.to_ascii_lowercase().contains("readme"));
        let rules = [new, old].into_iter().map(with).find(|it| !it.is_empty()).unwrap_or_default();
        let kinds = [with(&PATTERN_ENDINGS), [typed, rules].concat(), with(&PICTURE_ENDINGS)];
        kinds.into_iter().find(|it| !it.is_empty()).unwrap_or_default()
    }

    /// Finds the member whose path or file name is `wanted`. Of several, the nearest to `beside`
    /// wins, and then the one in the same letter case. A tie is an error.
    fn find(&self, wanted: &str, beside: Option<&str>) -> Result<Option<String>, Error> {
        let fit = |name: &str| {
            let last = name.rsplit('/').next().unwrap_or_default();
            let is_like = |part: &str| part.to_lowercase() == wanted.to_lowercase();
            let folders = name.split('/').count() - 1;
            let nearness = beside.map_or((usize::from(is_like(name)), false), |beside| {
                let shared = name.split('/').zip(beside.split('/')).take_while(|(a, b)| a == b);
                let shared = shared.take(folders).count();
                (shared, shared == folders)
            });
            (is_like(name) || is_like(last)).then_some((nearness, name == wanted || last == wanted))
        };
        let names = self.members.iter().map(|it| &it.0);
        let Some(best) = names.clone().filter_map(|name| fit(name)).max() else { return Ok(None) };
        let mut fitting: Vec<_> = names.filter(|name| fit(name) == Some(best)).cloned().collect();
        if fitting.len() == 1 {
            return Ok(fitting.pop());
        }
        let cause = match beside {
            None => choice::listing(&self.name, &fitting, "member"),
            Some(beside) => {
                printable(&format!("{}. Put one beside {beside}", fitting.join(" and ")))
            }
        };
        Err(Error::in_file(&self.name, None, format!("{} fits {cause}", quoted(wanted))))
    }

    fn file_name(&self, member: &str) -> String {
        format!("{}/{member}", self.name)
    }

    fn bytes(&mut self, member: &str) -> Result<Vec<u8>, Error> {
        let file = self.file_name(member);
        let index = self.members.iter().find(|it| it.0 == member).map_or(usize::MAX, |it| it.1);
        let packed = self.archive.by_index(index).map_err(|error| damaged(&file, error))?;
        if packed.size() > limits::FILE_BYTES as u64 {
            return Err(Error::in_file(&file, None, text::TOO_LARGE));
        }
        text::read_bytes(packed).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => Error::io(&file, &error),
            _ => damaged(&file, error),
        })
    }

    /// The file name and the text of the member `wanted`, if there is one.
    fn text(&mut self, wanted: &str, beside: &str) -> Result<Option<(String, String)>, Error> {
        let Some(member) = self.find(wanted, Some(beside))? else { return Ok(None) };
        let (file, text) = (self.file_name(&member), text::from_bytes(&self.bytes(&member)?));
        limits::check_rule_file(&text).map_err(|error| Error::in_file(&file, None, error))?;
        Ok(Some((file, text)))
    }

    fn rule(&mut self, name: &str, beside: &str) -> Result<Option<RuleText>, Error> {
        for ending in old_rules::ENDINGS {
            if let Some((file, text)) = self.text(&format!("{name}.{ending}"), beside)? {
                return Ok(Some(RuleText { file, ..old_rules::rule_text(name, &text) }));
            }
        }
        Ok(None)
    }

    /// Adds the colours, names and icons from other members now, since the zip file is not kept.
    fn with_looks(&mut self, mut rule: RuleText, beside: &str) -> Result<RuleText, Error> {
        let family = rule.name.rsplit_once('-').map(|it| it.0.to_owned()).unwrap_or_default();
        if rule.lines_before < 0 {
            for name in [rule.name.clone(), family] {
                if let Some((_, colours)) = self.text(&format!("{name}.colors"), beside)? {
                    old_rules::add_colours(&mut rule, &colours);
                }
            }
        } else if let Some((_, shared)) = self.text(&format!("{family}-shared.rule"), beside)?
            && let Some(start) =
                ["\n@COLORS", "\n@NAMES", "\n@ICONS"].iter().filter_map(|it| shared.find(it)).min()
        {
            rule.text = [&rule.text, &shared[start..]].concat().into();
        }
        Ok(rule)
    }
}

fn damaged(name: &str, error: impl std::fmt::Display) -> Error {
    Error::in_file(name, None, printable(&format!("the zip file cannot be read ({error})")))
}
