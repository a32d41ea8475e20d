//! Opening, saving and exporting from the window.

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use egui::Context;

use super::App;
use crate::app::command::{Command, FileAction};
use crate::app::dialogs::{Dialog, FilmProgress, ImportDialog, PathPrompt};
use crate::app::session::{DocumentKind, Session};
use crate::files::{self, Document, ForeignMap, Tab};
use crate::game::History;
use crate::host;
use crate::map::Level;
use crate::paint::export::PictureFormat;
use crate::paint::film::Film;

/// What to do about unsaved work that a file would replace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnsavedWork {
    AskFirst,
    Discard,
}

impl App {
    /// `then` follows once the action has been done.
    pub(super) fn ask_for_path(&mut self, ctx: &Context, action: FileAction, then: Option<Command>) {
        if host::IS_BROWSER && !action.writes() {
            return host::page::pick_files();
        }
        let recent_folder = self.state.settings.recent.first().and_then(|path| path.parent());
        let folder = match recent_folder.filter(|folder| folder.is_dir()) {
            Some(folder) => folder.to_owned(),
            None => std::env::current_dir().unwrap_or_default(),
        };
        let prompt = PathPrompt::new(ctx, action, &folder, then, self.config.is_real_user());
        self.dialog = Some(Dialog::Path(prompt.into()));
    }

    /// Saves each document that has changed, so that "Saved" never stands beside a value that is in no file.
    /// With nothing changed, it is the map that is saved.
    pub(super) fn save_changes(&mut self, ctx: &Context) -> anyhow::Result<()> {
        let documents = self.state.session.documents();
        match (documents.is_map_unsaved(), documents.is_tuning_unsaved()) {
            (true, true) => self.save(ctx, DocumentKind::Map, Some(Command::SavePreset)),
            (false, true) => self.save(ctx, DocumentKind::Preset, None),
            (_, false) => self.save(ctx, DocumentKind::Map, None),
        }
    }

    /// Saves a document to its file, or asks for one. `then` follows once it is saved.
    pub(super) fn save(
        &mut self,
        ctx: &Context,
        kind: DocumentKind,
        then: Option<Command>,
    ) -> anyhow::Result<()> {
        let action = match kind {
            DocumentKind::Map => FileAction::SaveMap,
            DocumentKind::Preset => FileAction::SavePreset,
        };
        let Some(path) = self.state.session.documents().path(kind).map(Path::to_owned) else {
            self.ask_for_path(ctx, action, then);
            return Ok(());
        };
        self.run_file_action(action, &path, UnsavedWork::AskFirst)?;
        match then {
            Some(next) => self.execute(ctx, next),
            None => Ok(()),
        }
    }

    pub(super) fn run_file_action(
        &mut self,
        action: FileAction,
        path: &Path,
        unsaved_work: UnsavedWork,
    ) -> anyhow::Result<()> {
        let action = if action == FileAction::Open { action_to_open(path) } else { action };
        let session = &mut self.state.session;
        action.check_extension(path)?;
        for (kind, own_action) in
            [(DocumentKind::Map, FileAction::SaveMap), (DocumentKind::Preset, FileAction::SavePreset)]
        {
            let is_own_file =
                session.documents().path(kind).is_some_and(|own| host::paths::is_same_file(own, path));
            let is_same_kind =
                action == own_action || kind == DocumentKind::Preset && action == FileAction::ExportPreset;
            anyhow::ensure!(
                !(action.writes() && is_own_file) || is_same_kind,
                "{}: this is the file of the open map or preset; choose another name",
                path.display()
            );
        }
        let must_ask = unsaved_work == UnsavedWork::AskFirst && session.has_unsaved_work();
        match &action {
            FileAction::Open => self.open(path, must_ask)?,
            FileAction::Import => self.import(path, must_ask)?,
            FileAction::OpenReferencePicture => {
                self.panels.editor.trace_over(files::load_picture(path)?, session.level().bounds);
                self.dock.reveal(Tab::MapEditor);
            }
            FileAction::ExportMap => files::export_map(path, &Level::compile(session.map().clone())?)?,
            FileAction::SaveMap => {
                let map = session.map().clone();
                // A map that does not compile would not open again.
                files::save_map(path, &Level::compile(map.clone())?.map)?;
                session.documents_mut().set_map_file(path.to_owned(), map);
            }
            FileAction::SavePreset => {
                let params = session.params().clone();
                files::save_preset(path, &params)?;
                session.documents_mut().set_preset_file(Some(path.to_owned()), params);
            }
            FileAction::ExportPreset => files::save_preset(path, session.params())?,
            FileAction::SaveLayout => {
                files::save_layout(path, &self.dock.layout().context("there is no tab to save")?)?
            }
            FileAction::SaveRecording => session.save_recording(path)?,
            FileAction::ExportEvents => files::export_events(path, history_to_export(session)?)?,
            FileAction::ExportSuspicion => {
                files::export_suspicion(path, session.run().context("there is no game to export")?)?
            }
            FileAction::ExportSweep => self.panels.experiments.export_sweep(path)?,
            FileAction::ExportBalance => self.panels.experiments.export_balance(path)?,
            FileAction::ExportFilm { film, capture, .. } => {
                let history = history_to_export(session)?.clone();
                let last = history.last();
                let film = Film { from: film.from.min(last), to: film.to.min(last), ..film.clone() };
                session.seek(session.cursor());
                let progress = FilmProgress::start(film, (**capture).clone(), history, path.to_owned());
                self.dialog = Some(Dialog::FilmProgress(progress));
                // That dialog says when the film is saved.
                return Ok(());
            }
            FileAction::ExportSpriteSheet(ghost) => {
                ghost.sheet(session.params(), session.seed())?.write(path)?
            }
            FileAction::ExportAtlas(atlas) => atlas.sheet(session.params(), session.seed())?.write(path)?,
            FileAction::SaveCanvasPicture(picture) => {
                files::write(path, PictureFormat::of(path)?.encode(picture)?)?
            }
            FileAction::ExportGhostGif { ghost, background } => {
                let gif = ghost.gif(session.params(), session.seed(), |x, y| background.color(x, y))?;
                files::write(path, gif)?;
            }
        }
        if action.writes() {
            self.notices.success(format!("Saved {}: {}", action.product(), path.display()));
        }
        if action.is_remembered() && !host::IS_BROWSER {
            self.state.settings.remember(path);
        }
        Ok(())
    }

    fn open(&mut self, path: &Path, must_ask: bool) -> anyhow::Result<()> {
        let session = &mut self.state.session;
        match files::open(path)? {
            Document::Map(_) | Document::Recording(_) if must_ask => {
                self.ask_about_unsaved_work(FileAction::Open, path);
            }
            Document::Map(level) => self.open_map(*level, Some(path.to_owned()), true),
            Document::Preset(params) => {
                session.documents_mut().set_preset_file(Some(path.to_owned()), (*params).clone());
                session.set_params(*params, &format!("preset {}", file_name(path)), self.gesture);
            }
            Document::Recording(recording) => {
                session.open_recording(*recording, Some(self.gesture));
                self.notices.success(format!("Opened the recording {}", file_name(path)));
                self.forget_map();
            }
            Document::Layout(layout) => self.open_layout(&layout),
        }
        Ok(())
    }

    fn import(&mut self, path: &Path, must_ask: bool) -> anyhow::Result<()> {
        match files::read_foreign(path)? {
            ForeignMap::Traced(_) if must_ask => self.ask_about_unsaved_work(FileAction::Import, path),
            source => self.open_foreign_map(source)?,
        }
        Ok(())
    }

    /// A Tiled or LDtk map goes to the import dialog. A traced one replaces the open map at once.
    pub fn open_foreign_map(&mut self, source: ForeignMap) -> anyhow::Result<()> {
        match source {
            ForeignMap::Labelled(source) => {
                self.dialog = Some(Dialog::Import(ImportDialog::new(*source).into()))
            }
            traced => self.open_imported(traced.convert(None, &Default::default())?),
        }
        Ok(())
    }

    fn ask_about_unsaved_work(&mut self, action: FileAction, path: &Path) {
        self.dialog = Some(Dialog::UnsavedWork(Command::RunFileAction { action, path: path.to_owned() }));
    }

    pub(super) fn open_map(&mut self, level: Level, path: Option<PathBuf>, is_saved: bool) {
        self.state.session.open_map(level, path, is_saved);
        self.forget_map();
    }

    /// Drops all that pointed into the map that was open.
    pub(super) fn forget_map(&mut self) {
        self.keeper.forget_branches();
        self.canvas.camera = Default::default();
        self.state.picked.clear();
        self.panels.forget_map();
    }
}

/// Opening another program's map imports it, and opening a picture lays it under the map editor.
fn action_to_open(path: &Path) -> FileAction {
    let picture_extensions = FileAction::OpenReferencePicture.extensions();
    if files::is_foreign(path) {
        FileAction::Import
    } else if picture_extensions.iter().any(|extension| files::has_extension(path, extension)) {
        FileAction::OpenReferencePicture
    } else {
        FileAction::Open
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn history_to_export(session: &Session) -> anyhow::Result<&History> {
    Ok(session.run().context("there is no game to export")?.history())
}
