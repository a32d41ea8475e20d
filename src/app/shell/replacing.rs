//! The commands that replace work, and the one rule that they all follow.
//!
//! Whatever is about to go, and is in none of the user's files, is first put under Earlier work. Where that
//! cannot be done, the command waits for a question that offers a file for each piece.

use std::path::Path;

use super::dock::Dock;
use super::feedback::Feedback;
use super::keeping::{KeepError, Keeper};
use super::layouts::Layouts;
use super::workbench::Workbench;
use super::{file_watcher, importing, map_files, saving, your_game};
use crate::app::command::{Command, FileAction};
use crate::app::dialogs::{Dialog, UnkeptWork};
use crate::app::panels::{PreparedExperiment, ReferencePicture};
use crate::app::session::{Baseline, DocumentKind, Piece, Preset, Session};
use crate::app::widgets::capitalized;
use crate::files::link::Link;
use crate::files::workspace::{AttachmentKind, Workspace};
use crate::files::{self, Companions, Document, ForeignMap, Tab, bundled};
use crate::game::BranchId;
use crate::map::{Level, Map};
use crate::paint::sprites::art::Art;
use crate::params::Params;
use crate::trace::{self, View};

/// What to do about work that would be lost, because it cannot be kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfUnkept {
    Ask,
    Discard,
}

/// A command that replaces work, with the parts of the window that it acts on.
pub struct Replacement<'a> {
    /// If a question has to be asked first, this is executed again once it is answered.
    pub command: &'a Command,
    pub if_unkept: IfUnkept,
    pub workbench: &'a mut Workbench,
    pub keeper: &'a mut Keeper,
    pub layouts: &'a mut Layouts,
    pub feedback: &'a mut Feedback,
}

/// The commands. In each, whatever can fail comes first, so that nothing is set aside for a command that
/// then does nothing.
impl Replacement<'_> {
    /// Carries the command out, or opens the question about work that it would lose.
    pub fn run(&mut self) -> anyhow::Result<()> {
        let command = self.command;
        match command {
            Command::NewMap => self.new_map()?,
            Command::BundledMap(index) => {
                let name = Path::new(bundled::MAPS[*index].name);
                self.open_map_file(files::load_map(name)?, name);
            }
            Command::ImportLabelled(import) if self.leave_map() => {
                importing::finish_import(import, self.workbench, self.feedback)?
            }
            Command::UseMapOfGame if self.set_aside(&[Piece::Map]) => {
                let gesture = self.workbench.gesture();
                self.workbench.state.session.use_map_of_game(gesture);
            }
            Command::RemovePicture => self.replace_picture(None),
            Command::BundledPreset(index) => {
                self.open_preset(Preset::load(Path::new(bundled::PRESETS[*index].name))?);
            }
            Command::ReplaceTuning { params, label } => self.replace_tuning(params, label),
            Command::UseEarlierTuning(folder) => self.use_earlier_tuning(Workspace::load(folder)?),
            Command::ResetParams => self.replace_tuning(&Params::default(), "reset"),
            Command::PinTuning => {
                let documents = self.workbench.state.session.documents();
                let name = match documents
                    .params()
                    .differences(documents.saved_params())
                    .count()
                {
                    0 => documents.preset_name().to_owned(),
                    changed => format!("{} with {changed} changed", documents.preset_name()),
                };
                self.pin(Some(Baseline {
                    name,
                    params: documents.params().clone(),
                    is_unsaved: documents.is_tuning_unsaved(),
                }));
            }
            Command::PinBundledPreset(index) => {
                self.pin_preset(Path::new(bundled::PRESETS[*index].name))?
            }
            Command::Unpin => self.pin(None),
            Command::RemoveArt => self.replace_art(None),
            Command::Reload(kind) => {
                let piece = match kind {
                    DocumentKind::Map => Piece::Map,
                    DocumentKind::Preset | DocumentKind::GameValues => Piece::Tuning,
                };
                if self.set_aside(&[piece]) {
                    file_watcher::revert_to_file(*kind, self.workbench, self.feedback)?;
                }
            }
            Command::RunFileAction { action, path } => self.read_file(action, path)?,
            Command::Open(path) => self.read_file(&FileAction::Open, path)?,
            Command::OpenLink(text) => {
                let link = Link::parse(text)?;
                if self.keep_all() {
                    self.keeper
                        .open_link(&link, self.workbench, self.feedback)?;
                }
            }
            Command::OpenEarlierWork(folder) if self.keep_all() => {
                self.keeper
                    .open_earlier_work(folder, self.workbench, self.feedback)?;
            }
            Command::StartAfresh if self.keep_all() => {
                self.keeper
                    .begin_other_work(Session::first()?, self.workbench, self.feedback);
            }
            Command::KeepWork => _ = self.keep_all(),
            Command::DeleteBranch(id) => self.delete_branches(&[*id]),
            Command::MakeRoomForBranches => {
                let branches = self.workbench.state.session.branches();
                let surplus = branches.map(|branches| branches.surplus());
                self.delete_branches(&surplus.unwrap_or_default());
            }
            Command::CheckBalance => {
                let Workbench { panels, state, .. } = self.workbench;
                let report = panels.experiments.prepare_balance(state)?;
                self.start_experiment(report, AttachmentKind::BalanceReport);
            }
            Command::RunSweep => {
                let Workbench { panels, state, .. } = self.workbench;
                let sweep = panels.experiments.prepare_sweep(state)?;
                self.start_experiment(sweep, AttachmentKind::Sweep);
            }
            Command::RunTrial if self.set_aside(&[Piece::Attachment(AttachmentKind::Trial)]) => {
                let Workbench { panels, state, .. } = self.workbench;
                panels.seats.trial.start(&state.session);
            }
            // A guard above has opened the question instead.
            _ => {}
        }
        Ok(())
    }

    fn new_map(&mut self) -> anyhow::Result<()> {
        let empty = Level::compile(Map {
            name: "Untitled".to_owned(),
            ..Map::default()
        })?;
        // A picture is often chosen first, to be traced on a new map.
        let picture = self.workbench.panels.editor.users_picture();
        if self.leave_map() {
            self.workbench.open_map(empty, None, true);
            self.workbench.panels.editor.set_picture(picture);
            self.layouts.switch("edit", self.workbench, self.feedback);
            self.workbench.dock.reveal(Tab::MapEditor);
        }
        Ok(())
    }

    /// Carries out a file action that reads: opens a document, imports a map, or takes a reference picture.
    fn read_file(&mut self, action: &FileAction, path: &Path) -> anyhow::Result<()> {
        debug_assert!(!action.writes(), "`saving::write` does those");
        let action = match action {
            FileAction::Open => &action_to_open(path, &self.workbench.dock),
            other => other,
        };
        match action {
            FileAction::Import => self.import(path)?,
            FileAction::PinPreset => self.pin_preset(path)?,
            FileAction::OpenArt => {
                self.replace_art(Some(Art::load(path)?));
                self.workbench.dock.reveal(Tab::GhostLab);
            }
            FileAction::SendPreset => your_game::send_values(
                &files::load_preset_values(path)?,
                self.workbench,
                self.feedback,
            ),
            FileAction::Open if trace::is_trace(path) => {
                your_game::open_trace(trace::load_games(path, &View::default())?, self.workbench);
                your_game::show_tabs(self.workbench, self.layouts, self.feedback);
            }
            FileAction::OpenReferencePicture => {
                let bounds = self.workbench.state.session.level().bounds;
                let picture = ReferencePicture::chosen(files::load_picture(path)?, bounds);
                self.replace_picture(Some(picture));
                self.workbench.dock.reveal(Tab::MapEditor);
            }
            _ => self.open_document(path)?,
        }
        saving::add_to_recent(action, path, &mut self.workbench.state.settings);
        Ok(())
    }

    /// Opens a map, a preset, a recording or a layout, whichever the file holds.
    fn open_document(&mut self, path: &Path) -> anyhow::Result<()> {
        match files::open(path)? {
            Document::Map(level) => self.open_map_file(*level, path),
            Document::Preset(params) => self.open_preset(Preset::in_file(path, *params)),
            Document::Recording(recording) => {
                if self.leave_workspace(|_| true) {
                    let gesture = self.workbench.gesture();
                    self.workbench
                        .state
                        .session
                        .open_recording(*recording, Some(gesture));
                    let name = path.file_name().unwrap_or_default().display();
                    self.feedback.success(format!(
                        "Opened the recording {name}, with its map and tuning"
                    ));
                    self.workbench.forget_map();
                }
            }
            Document::Layout(layout) => self.layouts.open(&layout, self.workbench, self.feedback),
        }
        Ok(())
    }

    /// Opens a map with the preset and the picture that its file names. The map opens even if those do not.
    fn open_map_file(&mut self, level: Level, path: &Path) {
        let companions = Companions::of(path);
        let preset = files::preset_named_by(path)
            .and_then(|name| name.as_deref().map(Preset::load).transpose());
        let takes_tuning = matches!(preset, Ok(Some(_)));
        if !self
            .leave_workspace(|piece| goes_with_map(piece) || takes_tuning && piece == Piece::Tuning)
        {
            return;
        }
        let own_file = bundled::find(bundled::MAPS, path)
            .is_none()
            .then(|| path.to_owned());
        self.workbench.open_map(level, own_file, true);
        match preset {
            Ok(Some(preset)) => {
                self.feedback.success(format!(
                    "Loaded the preset {}, which the map names",
                    preset.name
                ));
                self.workbench.state.session.open_preset_of_map(preset);
            }
            Ok(None) => {}
            Err(error) => self.feedback.error(error),
        }
        if let Err(error) = map_files::open_picture(path, &companions, self.workbench) {
            self.feedback.error(error);
        }
    }

    /// Imports a traced map at once. Any other goes to the import dialog, which replaces nothing yet.
    fn import(&mut self, path: &Path) -> anyhow::Result<()> {
        match files::read_foreign(path)? {
            traced @ ForeignMap::Traced(_) => {
                let imported = traced.convert(None, &Default::default())?;
                if self.leave_map() {
                    importing::open_imported(imported, self.workbench, self.feedback);
                }
                Ok(())
            }
            labelled => importing::open_foreign_map(labelled, self.workbench, self.feedback),
        }
    }

    fn open_preset(&mut self, preset: Preset) {
        let changed = preset
            .params
            .differences(self.workbench.state.session.params())
            .count();
        if changed > 0 && !self.set_aside(&[Piece::Tuning]) {
            return;
        }
        let name = &preset.name;
        self.feedback.success(match changed {
            0 => format!("Loaded the preset {name}, which has the values that you had"),
            1 => format!("Loaded the preset {name}: 1 value changed"),
            _ => format!("Loaded the preset {name}: {changed} values changed"),
        });
        self.workbench
            .set_params(preset.params.clone(), &format!("preset {name}"));
        self.workbench.switch_preset(preset);
    }

    fn use_earlier_tuning(&mut self, earlier: Workspace) {
        if self.set_aside(&[Piece::Tuning]) {
            self.workbench.set_params(earlier.params, "earlier tuning");
            self.workbench.switch_preset(Preset {
                name: earlier.preset_name,
                // That file may have changed since.
                path: None,
                params: earlier.saved_params,
            });
        }
    }

    fn replace_tuning(&mut self, params: &Params, label: &str) {
        if params != self.workbench.state.session.params() && self.set_aside(&[Piece::Tuning]) {
            self.workbench.set_params(params.clone(), label);
        }
    }

    fn pin_preset(&mut self, name: &Path) -> anyhow::Result<()> {
        let Preset { name, params, .. } = Preset::load(name)?;
        self.pin(Some(Baseline {
            name,
            params,
            is_unsaved: false,
        }));
        Ok(())
    }

    fn pin(&mut self, baseline: Option<Baseline>) {
        // Its values are not lost if the sliders have them.
        let documents = self.workbench.state.session.documents();
        let lives_on = documents.baseline() == documents.params();
        if lives_on || self.set_aside(&[Piece::Attachment(AttachmentKind::Baseline)]) {
            self.workbench.state.session.documents_mut().pin(baseline);
        }
    }

    fn replace_art(&mut self, art: Option<Art>) {
        if self.set_aside(&[Piece::Attachment(AttachmentKind::GhostArt)]) {
            self.workbench.state.options.art = art.map(Into::into);
        }
    }

    fn replace_picture(&mut self, picture: Option<ReferencePicture>) {
        if self.set_aside(&[Piece::Attachment(AttachmentKind::ReferencePicture)]) {
            self.workbench.panels.editor.set_picture(picture);
        }
    }

    fn delete_branches(&mut self, ids: &[BranchId]) {
        let games: Vec<Piece> = ids.iter().copied().map(Piece::Game).collect();
        if self.set_aside(&games) {
            for &id in ids {
                self.workbench.state.session.delete_branch(id);
            }
        }
    }

    fn start_experiment(&mut self, experiment: PreparedExperiment, kind: AttachmentKind) {
        if self.set_aside(&[Piece::Attachment(kind)]) {
            self.workbench.panels.experiments.start(experiment);
            // The results need more width than a side panel has.
            if !self.workbench.dock.has(Tab::Experiments) {
                self.layouts.switch("study", self.workbench, self.feedback);
            }
            self.workbench.dock.reveal(Tab::Experiments);
        }
    }
}

/// The rule. Each of these keeps what is about to go, and says whether the command may go ahead.
impl Replacement<'_> {
    /// Sets aside those of `pieces` that are unsaved, while the rest of the work goes on in its workspace.
    fn set_aside(&mut self, pieces: &[Piece]) -> bool {
        let work = self.workbench.work();
        let mut unsaved = work.unsaved();
        unsaved.retain(|piece| pieces.contains(piece));
        let (title, verb) = match unsaved[..] {
            [] => return true,
            [only] => (capitalized(&only.title(work.session)), "is"),
            _ => (format!("{} older branches", unsaved.len()), "are"),
        };
        let result = self.keeper.set_aside(&work, &unsaved, title.clone());
        if result.is_ok() {
            self.feedback
                .success(format!("{title} {verb} kept under File, Earlier work"));
        }
        self.may_go_ahead(result, unsaved)
    }

    /// Keeps what opening another map would lose: the map, its games and its picture. The tuning and the
    /// results of experiments stay open.
    fn leave_map(&mut self) -> bool {
        self.leave_workspace(goes_with_map)
    }

    /// Leaves the workspace behind as it is if any unsaved piece `goes`. The work goes on in a new one.
    fn leave_workspace(&mut self, goes: impl Fn(Piece) -> bool) -> bool {
        let mut unsaved = self.workbench.work().unsaved();
        unsaved.retain(|&piece| goes(piece));
        if unsaved.is_empty() {
            return true;
        }
        let result = self.keeper.leave_copy(self.workbench, self.feedback);
        self.may_go_ahead(result, unsaved)
    }

    /// Writes all of the work, before the window closes or shows other work.
    pub fn keep_all(&mut self) -> bool {
        let result = self.keeper.keep_now(self.workbench);
        self.may_go_ahead(result, self.workbench.work().unsaved())
    }

    /// Opens the question if `unsaved` pieces could not be kept, unless the user has agreed to lose them.
    fn may_go_ahead(&mut self, kept: Result<(), KeepError>, unsaved: Vec<Piece>) -> bool {
        match kept {
            Err(cause) if !unsaved.is_empty() && self.if_unkept == IfUnkept::Ask => {
                let question = UnkeptWork {
                    pieces: unsaved,
                    cause: cause.to_string(),
                    command: self.command.clone(),
                    offers_earlier_work: !self.keeper.earlier_work().is_empty(),
                };
                self.feedback.open(Dialog::UnkeptWork(question.into()));
                false
            }
            _ => true,
        }
    }
}

fn goes_with_map(piece: Piece) -> bool {
    matches!(
        piece,
        Piece::Map | Piece::Game(_) | Piece::Attachment(AttachmentKind::ReferencePicture)
    )
}

/// What Open means for a file. Another program's map is imported. A picture is a character while the
/// Ghost lab is in view, and otherwise goes under the map editor.
fn action_to_open(path: &Path, dock: &Dock) -> FileAction {
    let picture_extensions = FileAction::OpenReferencePicture.extensions();
    if trace::is_trace(path) {
        FileAction::Open
    } else if files::is_foreign(path) {
        FileAction::Import
    } else if picture_extensions
        .iter()
        .any(|extension| files::has_extension(path, extension))
    {
        if dock.is_visible(Tab::GhostLab) && !dock.is_visible(Tab::MapEditor) {
            FileAction::OpenArt
        } else {
            FileAction::OpenReferencePicture
        }
    } else {
        FileAction::Open
    }
}
