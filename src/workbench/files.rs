//! LOAD, SAVE and the exports.

use std::path::{Path, PathBuf};

use super::{Consent, Framing, Report, Saving, Workbench};
use crate::automaton::{Format, Pattern};
use crate::base::Error;
use crate::base::error::printable;
use crate::catalog::Setup;
use crate::formats::save_with;
use crate::study::export::{self, Animation, ImageFormat};

impl Workbench {
    /// Nothing changes until the new board stands whole.
    pub(super) fn open(&mut self, path: Option<&Path>, setup: Option<Setup>) -> Result<(), Error> {
        let setup = setup.unwrap_or_else(|| self.base_setup.clone());
        let Some(path) = path else {
            return self.open_at_random("the new board", &setup);
        };
        let mut pattern = setup.load(path).map_err(shortened)?;
        pattern.source.file = file_name(path);
        self.open_pattern(pattern, setup)?;
        self.settings.remember_file(path);
        Ok(())
    }

    pub(super) fn open_at_random(
        &mut self,
        name: &'static str,
        setup: &Setup,
    ) -> Result<(), Error> {
        let opened = setup.random()?;
        let seed = opened.seed;
        self.install(name, opened, Framing::Fill).about.seed = seed;
        Ok(())
    }

    /// The library's boards fill the canvas.
    pub(super) fn open_bundled(&mut self, pattern: Pattern) -> Result<(), Error> {
        let is_bounded = pattern.extent.size().is_some();
        self.open_pattern(pattern, self.base_setup.clone())?;
        if is_bounded {
            self.board.about.framing = Framing::Fill;
        }
        Ok(())
    }

    fn open_pattern(&mut self, mut pattern: Pattern, mut setup: Setup) -> Result<(), Error> {
        let info = self.board.automaton.info();
        setup.selected = Some((info.rule.clone(), info.states.len()));
        if pattern.rule.is_none() {
            // It may open under the selected rule, wherever that came from.
            pattern.rule_sources = self.board.about.rule_sources.clone();
        }
        let opened = setup.open(&pattern)?;
        let framing = Framing::of(&opened);
        self.install("LOAD", opened, framing).mark_origin(Some(pattern.source.file));
        Ok(())
    }

    pub(super) fn save(
        &mut self,
        saving: Saving,
        chosen: PathBuf,
        consent: Consent,
    ) -> Result<(), Error> {
        // The question below is about the board as it stands, so it must stand still.
        self.pause();
        let saving = match (saving, ImageFormat::for_path(&chosen)) {
            (Saving::Board, Some(ImageFormat::Png)) => Saving::Picture(None),
            (Saving::Board, Some(ImageFormat::Gif)) => {
                Saving::Animation(None, Saving::USUAL_ANIMATION_STEPS)
            }
            (saving, _) => saving,
        };
        let usual = saving.extension(self.kind);
        let is_named = |ending: &std::ffi::OsStr| {
            saving == Saving::Board || ending.eq_ignore_ascii_case(usual)
        };
        let path = match chosen.extension() {
            Some(ending) if is_named(ending) => chosen.clone(),
            _ => chosen.with_added_extension(usual),
        };
        let name = file_name(&path);
        let board = (saving == Saving::Board).then(|| self.ready_to_save(&path)).transpose()?;
        let losses = board.as_ref().and_then(|(pattern, format)| {
            let whole =
                if Format::Rle.losses(pattern).is_empty() { Format::Rle } else { Format::World };
            Some((format.describe_losses(pattern)?, whole.extension()))
        });

        let mut concerns = Vec::new();
        if path.exists() && (consent == Consent::None || path != chosen) {
            concerns.push(format!("{name} exists, and would be replaced."));
        }
        if let Some((losses, whole)) = &losses {
            concerns.push(format!("In {name}, {losses}. A name that ends in .{whole} keeps more."));
        }
        if !concerns.is_empty() && consent != Consent::ToEverything {
            self.reports.push(Report::AskBeforeSaving(saving, path, concerns.join("\n")));
            return Ok(());
        }
        let remark = losses.map(|(losses, _)| format!("; {losses}")).unwrap_or_default();
        let saved = Report::Note(format!("Saved {name}{remark}."));
        if let Some((pattern, format)) = board {
            pattern.save(&path, format).map_err(shortened)?;
            self.settings.remember_file(&path);
        }
        self.export(saving, path, saved).map_err(shortened)
    }

    fn ready_to_save(&self, path: &Path) -> Result<(Pattern, Format), Error> {
        let (format, mut pattern) = (Format::for_path(path)?, self.board.automaton.to_pattern()?);
        pattern.notes = (*self.board.about.notes).clone();
        Ok((pattern.ready_for(format)?, format))
    }

    fn export(&mut self, saving: Saving, path: PathBuf, saved: Report) -> Result<(), Error> {
        let (board, automaton) = (&self.board, &*self.board.automaton);
        match saving {
            Saving::Board => {}
            Saving::Picture(area) => {
                save_with(&path, |out| export::write_png(automaton, area, out))?
            }
            Saving::Counts => save_with(&path, |out| {
                board.history.write_csv(&board.series, automaton.generation(), out)
            })?,
            Saving::Table(text) => save_with(&path, |out| out.write_all(text.as_bytes()))?,
            Saving::Animation(area, steps) => {
                let start = self.board.automaton.snapshot();
                return self.start_job("Filming", move |stop, progress| {
                    let animation = Animation { start: &*start, steps, area, stop, progress };
                    save_with(&path, |out| animation.write(out)).map(|()| saved).map_err(shortened)
                });
            }
        }
        self.reports.push(saved);
        Ok(())
    }
}

/// The folder would crowd the message, and the user has only just chosen it.
pub(super) fn shortened(error: Error) -> Error {
    match error {
        Error::File { file, line, cause } => Error::in_file(&file_name(file.as_ref()), line, cause),
        other => other,
    }
}

pub(super) fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}
