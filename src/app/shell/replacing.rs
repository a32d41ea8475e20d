//! The commands that replace work, and the one rule that they all follow.
//!
//! Whatever is about to go, and is in none of the user's files, is first put under Earlier work. Where that
//! cannot be done, the command waits for a question that offers a file for each piece.

use std::path::Path;

use egui::Context;

use super::App;
use super::workspaces::KeepError;
use crate::app::command::{Command, FileAction};
use crate::app::dialogs::{Dialog, UnkeptWork};
use crate::app::panels::{PreparedExperiment, ReferencePicture};
use crate::app::session::{DocumentKind, Piece, Preset, Session};
use crate::files::link::Link;
use crate::files::workspace::{AttachmentKind, Workspace};
use crate::files::{self, Tab, bundled};
use crate::game::BranchId;
use crate::map::{Level, Map};
use crate::params::Params;

/// What to do about work that would be lost, because it cannot be kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfUnkept {
    Ask,
    Discard,
}

/// A command that is about to replace work.
#[derive(Clone, Copy)]
pub struct Replacer<'a> {
    /// It is executed again once the user has answered a question.
    pub command: &'a Command,
    pub if_unkept: IfUnkept,
}

impl App {
    pub(super) fn replace_work(
        &mut self,
        ctx: &Context,
        command: Command,
        if_unkept: IfUnkept,
    ) -> anyhow::Result<()> {
        let by = Replacer {
            command: &command,
            if_unkept,
        };
        // Whatever can fail comes first, so that nothing is set aside for a command that then does nothing.
        match &command {
            Command::NewMap => {
                let empty = Level::compile(Map {
                    name: "Untitled".to_owned(),
                    ..Map::default()
                })?;
                // A picture is often chosen first, to be traced on a new map.
                let picture = self.panels.editor.users_picture();
                if self.leave_map(by) {
                    self.open_map(empty, None, true);
                    self.panels.editor.set_picture(picture);
                    self.switch_layout("edit");
                    self.dock.reveal(Tab::MapEditor);
                }
            }
            Command::BundledMap(index) => {
                let level = files::load_map(Path::new(bundled::MAPS[*index].name))?;
                if self.leave_map(by) {
                    self.open_map(level, None, true);
                }
            }
            Command::ImportLabelled(choices) => self.import_labelled(choices, by)?,
            Command::UseMapOfGame if self.set_aside(&[Piece::Map], by) => {
                self.state.session.use_map_of_game(self.gesture)
            }
            Command::RemovePicture => self.replace_picture(None, by),
            Command::BundledPreset(index) => {
                self.open_preset(Preset::load(Path::new(bundled::PRESETS[*index].name))?, by);
            }
            Command::ReplaceTuning { params, label } => self.replace_tuning(params, label, by),
            Command::UseEarlierTuning(folder) => {
                let Workspace {
                    params,
                    saved_params,
                    preset_name,
                    ..
                } = Workspace::load(folder)?;
                if self.set_aside(&[Piece::Tuning], by) {
                    let session = &mut self.state.session;
                    session.set_params(params, "earlier tuning", self.gesture);
                    // Without its path, since that file may have changed since.
                    let preset = Preset {
                        name: preset_name,
                        path: None,
                        params: saved_params,
                    };
                    session.documents_mut().switch_preset(preset, self.gesture);
                }
            }
            Command::ResetParams => self.replace_tuning(&Params::default(), "reset", by),
            Command::Reload(kind) => {
                let piece = if *kind == DocumentKind::Map {
                    Piece::Map
                } else {
                    Piece::Tuning
                };
                if self.set_aside(&[piece], by) {
                    self.revert_to_file(*kind)?;
                }
            }
            Command::RunFileAction { action, path } => {
                self.run_file_action(action.clone(), path, by)?
            }
            Command::Open(path) => self.run_file_action(FileAction::Open, path, by)?,
            Command::OpenLink(text) => {
                let link = Link::parse(text)?;
                if self.keep_all(by) {
                    self.open_link(&link)?;
                }
            }
            Command::OpenEarlierWork(folder) if self.keep_all(by) => {
                self.open_earlier_work(folder)?
            }
            Command::StartAfresh if self.keep_all(by) => self.begin_other_work(Session::first()?),
            Command::Quit if self.keep_all(by) => self.execute(ctx, Command::QuitNow)?,
            Command::KeepWork => _ = self.keep_all(by),
            Command::DeleteBranch(id) => self.delete_branches(&[*id], by),
            Command::MakeRoomForBranches => {
                let surplus = self
                    .state
                    .session
                    .branches()
                    .map(|branches| branches.surplus());
                self.delete_branches(&surplus.unwrap_or_default(), by);
            }
            Command::CheckBalance => {
                let report = self.panels.experiments.prepare_balance(&self.state)?;
                self.start_experiment(report, AttachmentKind::BalanceReport, by);
            }
            Command::RunSweep => {
                let sweep = self.panels.experiments.prepare_sweep(&self.state)?;
                self.start_experiment(sweep, AttachmentKind::Sweep, by);
            }
            Command::RunTrial
                if self.set_aside(&[Piece::Attachment(AttachmentKind::Trial)], by) =>
            {
                self.panels.seats.trial.start(&self.state.session);
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn open_preset(&mut self, preset: Preset, by: Replacer) {
        let changed = preset
            .params
            .differences(self.state.session.params())
            .count();
        if changed > 0 && !self.set_aside(&[Piece::Tuning], by) {
            return;
        }
        let name = &preset.name;
        self.notices.success(match changed {
            0 => format!("Loaded the preset {name}, which has the values that you had"),
            1 => format!("Loaded the preset {name}: 1 value changed"),
            _ => format!("Loaded the preset {name}: {changed} values changed"),
        });
        let session = &mut self.state.session;
        session.set_params(
            preset.params.clone(),
            &format!("preset {name}"),
            self.gesture,
        );
        session.documents_mut().switch_preset(preset, self.gesture);
    }

    fn replace_tuning(&mut self, params: &Params, label: &str, by: Replacer) {
        if params != self.state.session.params() && self.set_aside(&[Piece::Tuning], by) {
            self.state
                .session
                .set_params(params.clone(), label, self.gesture);
        }
    }

    pub(super) fn replace_picture(&mut self, picture: Option<ReferencePicture>, by: Replacer) {
        if self.set_aside(&[Piece::Attachment(AttachmentKind::ReferencePicture)], by) {
            self.panels.editor.set_picture(picture);
        }
    }

    fn delete_branches(&mut self, ids: &[BranchId], by: Replacer) {
        let games: Vec<Piece> = ids.iter().copied().map(Piece::Game).collect();
        if self.set_aside(&games, by) {
            for &id in ids {
                self.state.session.delete_branch(id);
            }
        }
    }

    fn start_experiment(
        &mut self,
        experiment: PreparedExperiment,
        kind: AttachmentKind,
        by: Replacer,
    ) {
        if self.set_aside(&[Piece::Attachment(kind)], by) {
            self.panels.experiments.start(experiment);
            // The results need more width than a side panel has.
            if !self.dock.has(Tab::Experiments) {
                self.switch_layout("study");
            }
            self.dock.reveal(Tab::Experiments);
        }
    }

    /// Before a few pieces go, while the rest of the work goes on. Says whether the command may go ahead.
    fn set_aside(&mut self, pieces: &[Piece], by: Replacer) -> bool {
        let work = super::keeping::work_of(&self.state, &self.panels, &self.canvas);
        let mut unsaved = work.unsaved();
        unsaved.retain(|piece| pieces.contains(piece));
        let (title, verb) = match unsaved[..] {
            [] => return true,
            [only] => (capitalized(&only.title(work.session)), "is"),
            _ => (format!("{} older branches", unsaved.len()), "are"),
        };
        let is_listed = unsaved == [Piece::Tuning]
            && self.earlier_work().iter().any(|entry| {
                entry.has_tuning() && entry.workspace.params == *work.session.params()
            });
        let result = if is_listed {
            Ok(())
        } else {
            self.keeper.set_aside(&work, &unsaved, title.clone())
        };
        if result.is_ok() {
            self.notices
                .success(format!("{title} {verb} kept under File, Earlier work"));
        }
        self.may_go_ahead(result, unsaved, by)
    }

    /// Before another map is opened, which ends its games and takes its picture away. The tuning and the
    /// results of experiments stay. Says whether the command may go ahead.
    pub(super) fn leave_map(&mut self, by: Replacer) -> bool {
        let goes = |piece| {
            matches!(
                piece,
                Piece::Map | Piece::Game(_) | Piece::Attachment(AttachmentKind::ReferencePicture)
            )
        };
        self.leave_workspace(goes, by)
    }

    /// If anything unsaved `goes`, the workspace stays behind as it is, and the work goes on in a new one.
    /// Says whether the command may go ahead.
    pub(super) fn leave_workspace(&mut self, goes: impl Fn(Piece) -> bool, by: Replacer) -> bool {
        let mut unsaved = self.work().unsaved();
        unsaved.retain(|&piece| goes(piece));
        if unsaved.is_empty() {
            return true;
        }
        let result = self.keep_work_now();
        if result.is_ok() {
            self.begin_new_workspace(true);
        }
        self.may_go_ahead(result, unsaved, by)
    }

    /// Before the window closes, or shows other work. Says whether the command may go ahead.
    fn keep_all(&mut self, by: Replacer) -> bool {
        let result = self.keep_work_now();
        self.may_go_ahead(result, self.work().unsaved(), by)
    }

    fn may_go_ahead(
        &mut self,
        kept: Result<(), KeepError>,
        unsaved: Vec<Piece>,
        by: Replacer,
    ) -> bool {
        match kept {
            Err(cause) if !unsaved.is_empty() && by.if_unkept == IfUnkept::Ask => {
                let question = UnkeptWork {
                    pieces: unsaved,
                    cause: cause.to_string(),
                    command: by.command.clone(),
                    offers_earlier_work: !self.earlier_work().is_empty(),
                };
                self.dialog = Some(Dialog::UnkeptWork(question.into()));
                false
            }
            _ => true,
        }
    }
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
