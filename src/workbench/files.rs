//! LOAD and SAVE.

use std::path::{Path, PathBuf};

use super::{Activity, Consent, Framing, Report, Workbench};
use crate::error::printable;
use crate::{Error, Format, Setup};

impl Workbench {
    /// Nothing changes until the new board stands whole.
    pub(super) fn open(&mut self, path: Option<&Path>, mut setup: Setup) -> Result<(), Error> {
        let Some(path) = path else {
            let opened = setup.random()?;
            let seed = opened.seed;
            self.install(opened, Framing::Fill).seed = seed;
            return Ok(());
        };
        let info = self.board.automaton.info();

        setup.selected = Some((info.rule.clone(), info.states.len()));
        let name = file_name(path);
        // The folder would crowd the message, and the user has only just chosen it.
        let shorten = |error| match error {
            Error::File { line, cause, .. } => Error::in_file(&name, line, cause),
            other => other,
        };
        let mut pattern = setup.load(path).map_err(shorten)?;
        pattern.source.file.clone_from(&name);
        if pattern.rule.is_none() {
            // It may open under the selected rule, wherever that came from.
            pattern.rule_sources = self.board.rule_sources.clone();
        }
        self.install(setup.open(&pattern)?, Framing::BySize).remember_file(name);
        Ok(())
    }

    pub(super) fn save(&mut self, chosen: PathBuf, consent: Consent) -> Result<(), Error> {
        // The question below is about the board as it stands, so it must stand still.
        self.activity = Activity::Paused;
        let (path, format) = match Format::for_path(&chosen) {
            Ok(format) => (chosen.clone(), format),
            Err(error) if chosen.extension().is_some() => return Err(error),
            Err(_) => (chosen.with_added_extension(Format::Rle.extension()), Format::Rle),
        };
        let name = file_name(&path);
        let mut pattern = self.board.automaton.to_pattern()?;
        pattern.notes = (*self.board.notes).clone();
        let pattern = pattern.ready_for(format)?;
        let losses = format.describe_losses(&pattern);

        let mut concerns = Vec::new();
        if path.exists() && (consent == Consent::None || path != chosen) {
            concerns.push(format!("{name} exists, and would be replaced."));
        }
        // Where RLE would lose as much, there is no better choice to ask about.
        if let Some(losses) =
            losses.as_ref().filter(|_| format.losses(&pattern) != Format::Rle.losses(&pattern))
        {
            concerns.push(format!("In {name}, {losses}. A name that ends in .rle keeps more."));
        }
        if !concerns.is_empty() && consent != Consent::ToEverything {
            self.reports.push(Report::AskBeforeSaving(path, concerns.join("\n")));
            return Ok(());
        }
        pattern.save(&path, format)?;
        let remark = losses.map(|losses| format!("; {losses}")).unwrap_or_default();
        self.reports.push(Report::Note(format!("Saved {name}{remark}.")));
        Ok(())
    }
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}
