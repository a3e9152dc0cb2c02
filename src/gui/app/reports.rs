//! Shows the user what the workbench has to tell or ask.

use super::App;

use crate::gui::action::Action;
use crate::gui::data_dialog::DataDialog;
use crate::gui::dialogs::Dialog;
use crate::gui::file_dialog::Purpose;
use crate::gui::panes::{Pane, fate_in_words};
use crate::gui::platform::{self, ABILITIES};
use crate::gui::theme;
use casimulator_core::base::Rect;
use casimulator_core::base::disk::disk;
use casimulator_core::base::error::{counted, printable};
use casimulator_core::experiments::identify::Fate;
use casimulator_core::formats::choice;
use casimulator_workbench::{
    BoardCommand, FileCommand, JobKind, Opening, PlayerCommand, ProgramCommand, Report, Saving,
};

impl App {
    pub(super) fn tell(&mut self, ctx: &egui::Context, report: Report) {
        match report {
            Report::Note(text) => self.notice.note(&text),
            Report::Warning(text) => self.notice.alert(&text, theme::colours().warning),
            Report::Error(text) => self.notice.alert(&text, theme::colours().error),
            Report::NotKept(text) => {
                let label = if ABILITIES.has_folders { "Save" } else { "Download" };
                let text = format!("{text} {label} each board that you want to keep.");
                self.notice.insist(&text, label, FileCommand::PrepareSave(Saving::Board).into())
            }
            Report::Link(fragment) => match fragment.and_then(|it| platform::link_with(&it)) {
                Some(link) => {
                    let note = match link.starts_with("file:") {
                        true => "Copied the link. It works on this computer alone, since the page is a file here: to send the board, save it as a web page.",
                        false => "Copied the link. It is in the address bar too.",
                    };
                    self.notice.alert(note, theme::colours().accent);
                    ctx.copy_text(link);
                }
                None => self.notice.offer(
                    "This board is too large for a link, which has at most 100,000 characters. Save it as a web page instead.",
                    "Save",
                    FileCommand::PrepareSave(Saving::Page).into(),
                ),
            },
            Report::AskBeforeSaving(task, path, concerns) => {
                self.dialog = Some(Dialog::BeforeSaving { task, path, concerns })
            }
            Report::AskToMend(mistake, path) => self.dialog = Some(Dialog::Mend { mistake, path }),
            Report::AskToChoose(path, _) if choice::is_a_catalogue(&path) && ABILITIES.has_folders => {
                self.act(ctx, Action::AddLibraryFolder(disk().absolute(&path).unwrap_or(path)))
            }
            Report::AskToChoose(path, members) => {
                self.dialog = Some(Dialog::Choose { path, members })
            }
            Report::AskWhereDataGoes(path) => {
                self.dialog = Some(Dialog::Data(DataDialog::new(path)))
            }
            Report::OpenedAsLife(path, rule) => {
                let text = format!(
                    "This file has only 0 and 1, so it opened as the Game of Life. Switch opens it as {}.",
                    printable(&rule)
                );
                self.notice.offer(
                    &text,
                    "Switch",
                    FileCommand::Open(Opening::FileUnder(path, rule)).into(),
                );
            }
            Report::FileChanged(path) => {
                let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
                let text = format!(
                    "{name} has changed on disk. Your unsaved edits stay here, and Open shows the file beside them."
                );
                self.notice.offer(
                    &text,
                    "Open",
                    FileCommand::OpenBeside(Opening::File(path)).into(),
                );
            }
            Report::NeedsARestart(choice) => self.notice.offer(
                &format!("The size and the counts of {} are for a new start.", printable(&choice)),
                "Restart",
                BoardCommand::Restart.into(),
            ),
            Report::ReadyToSave(task) => self.act(ctx, Action::ChooseFile(Purpose::Save(task))),
            Report::Copied(text, clip) => {
                self.notice.note(&format!(
                    "Copied {}.",
                    counted(clip.filled_cells().try_into().unwrap_or(u64::MAX), "cell")
                ));
                self.clipboard.copy(ctx, text, clip);
            }
            Report::Identified(finding) => {
                self.panes.findings.insert(finding.document, *finding);
                self.panes.open(Pane::Findings);
            }
            Report::Fate(document, fate) => {
                if let Some(lifespan) = fate.as_ref().and_then(Fate::lifespan) {
                    self.worker.send(document, PlayerCommand::GoTo(lifespan).into());
                }
                self.notice.alert(
                    &fate_in_words(fate.as_ref(), self.frame.generation),
                    theme::colours().accent,
                );
            }
            Report::SearchOpened(run) => {
                let job = self.frame.jobs.iter().find(|job| job.kind == JobKind::Search);
                if let Some(job) = job {
                    self.send(ProgramCommand::CancelJob(job.id));
                }
                self.panes.search.replace(run);
                self.panes.open(Pane::Search);
            }
            Report::Ship(board, track) if board == self.frame.board => {
                self.canvas.lock_on(&self.frame, Some(track));
                // The ship is about to leave its selection behind.
                self.canvas.tools.select(&self.frame, Rect::default());
                self.notice.note("Locked on: the view moves with the ship, in a GIF too. The View tab lets it go.");
            }
            Report::Ship(..) => {}
            Report::Hunted(run) => {
                let outcome = self.panes.hunt.take(&run);
                if self.panes.front() != Some(Pane::Hunt) {
                    self.notice.alert(&format!("{outcome} See \"Find a pattern…\"."), theme::colours().accent);
                }
            }
            Report::ShowNotes => self.panes.open(Pane::Notes),
            Report::Stamp(cells) => {
                self.dialog = Some(Dialog::Stamp { name: String::new(), cells })
            }
        }
    }
}
