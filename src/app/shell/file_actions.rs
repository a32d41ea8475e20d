//! Opening, saving and exporting from the window.

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use egui::Context;

use super::App;
use super::replacing::Replacer;
use crate::app::command::{Command, FileAction};
use crate::app::dialogs::{Dialog, FilmProgress, ImportDialog, PathPrompt};
use crate::app::panels::ReferencePicture;
use crate::app::session::{DocumentKind, Piece, Preset, Session};
use crate::files::{self, Document, ForeignMap, Tab};
use crate::game::History;
use crate::host;
use crate::map::Level;
use crate::paint::Viewpoint;
use crate::paint::export::PictureFormat;
use crate::paint::film::Film;

impl App {
    /// `then` follows once the action has been done.
    pub(super) fn ask_for_path(
        &mut self,
        ctx: &Context,
        action: FileAction,
        then: Option<Command>,
    ) {
        if !host::CAN.use_paths && !action.writes() {
            return host::page::pick_files();
        }
        let recent_folder = self
            .state
            .settings
            .recent
            .first()
            .and_then(|path| path.parent());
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
            (true, true) => self.save(ctx, Piece::Map, Some(Command::SavePreset)),
            (false, true) => self.save(ctx, Piece::Tuning, None),
            (_, false) => self.save(ctx, Piece::Map, None),
        }
    }

    /// Saves a piece of work to its file, or asks for one. `then` follows once it is saved.
    pub(super) fn save(
        &mut self,
        ctx: &Context,
        piece: Piece,
        then: Option<Command>,
    ) -> anyhow::Result<()> {
        let action = FileAction::saving(piece).context("that has no file of its own")?;
        let documents = self.state.session.documents();
        let own_file = match piece {
            Piece::Map => documents.path(DocumentKind::Map),
            Piece::Tuning => documents.path(DocumentKind::Preset),
            Piece::Game(_) | Piece::Attachment(_) => None,
        };
        let Some(path) = own_file.map(Path::to_owned) else {
            self.ask_for_path(ctx, action, then);
            return Ok(());
        };
        self.execute(ctx, Command::RunFileAction { action, path })?;
        match then {
            Some(next) => self.execute(ctx, next),
            None => Ok(()),
        }
    }

    pub(super) fn run_file_action(
        &mut self,
        action: FileAction,
        path: &Path,
        by: Replacer,
    ) -> anyhow::Result<()> {
        let action = if action == FileAction::Open {
            action_to_open(path)
        } else {
            action
        };
        let session = &mut self.state.session;
        action.check_extension(path)?;
        for (kind, own_action) in [
            (DocumentKind::Map, FileAction::SaveMap),
            (DocumentKind::Preset, FileAction::SavePreset),
        ] {
            let is_own_file = session
                .documents()
                .path(kind)
                .is_some_and(|own| host::paths::is_same_file(own, path));
            let is_same_kind = action == own_action
                || kind == DocumentKind::Preset && action == FileAction::ExportPreset;
            anyhow::ensure!(
                !(action.writes() && is_own_file) || is_same_kind,
                "{}: this is the file of the open map or preset; choose another name",
                path.display()
            );
        }
        match &action {
            FileAction::Open => self.open(path, by)?,
            FileAction::Import => self.import(path, by)?,
            FileAction::OpenReferencePicture => {
                let picture =
                    ReferencePicture::chosen(files::load_picture(path)?, session.level().bounds);
                self.replace_picture(Some(picture), by);
                self.dock.reveal(Tab::MapEditor);
            }
            FileAction::ExportMap => {
                files::export_map(path, &Level::compile(session.map().clone())?)?
            }
            FileAction::SaveMap => {
                let map = session.map().clone();
                // A map that does not compile would not open again.
                files::save_map(path, &Level::compile(map.clone())?.map)?;
                session.documents_mut().set_map_file(path.to_owned(), map);
            }
            FileAction::SavePreset => {
                let params = session.params().clone();
                files::save_preset(path, &params)?;
                session
                    .documents_mut()
                    .set_preset(Preset::in_file(path, params));
            }
            FileAction::ExportPreset => files::save_preset(path, session.params())?,
            FileAction::SaveLayout => files::save_layout(
                path,
                &self.dock.layout().context("there is no tab to save")?,
            )?,
            FileAction::SaveRecording => session.save_recording(None, path)?,
            FileAction::SaveBranch(id) => session.save_recording(Some(*id), path)?,
            FileAction::ExportEvents => files::export_events(path, history_to_export(session)?)?,
            FileAction::ExportSuspicion => {
                files::export_suspicion(path, session.run().context("there is no game to export")?)?
            }
            FileAction::ExportSweep => self.panels.experiments.export_sweep(path)?,
            FileAction::ExportBalance => self.panels.experiments.export_balance(path)?,
            FileAction::ExportFilm { film, capture, .. } => {
                let history = history_to_export(session)?.clone();
                let last = history.last();
                let film = Film {
                    from: film.from.min(last),
                    to: film.to.min(last),
                    ..film.clone()
                };
                session.seek(session.cursor());
                let progress =
                    FilmProgress::start(film, (**capture).clone(), history, path.to_owned());
                self.dialog = Some(Dialog::FilmProgress(progress));
                // That dialog says when the film is saved.
                return Ok(());
            }
            FileAction::ExportSpriteSheet(ghost) => {
                ghost.sheet(session.params(), session.seed())?.write(path)?
            }
            FileAction::ExportAtlas(atlas) => {
                atlas.sheet(session.params(), session.seed())?.write(path)?
            }
            FileAction::SaveCanvasPicture(picture) => {
                files::write(path, PictureFormat::of(path)?.encode(picture)?)?
            }
            FileAction::ExportGhostGif { ghost, background } => {
                let gif = ghost.gif(session.params(), session.seed(), |x, y| {
                    background.color(x, y)
                })?;
                files::write(path, gif)?;
            }
        }
        if action.writes() {
            self.notices
                .success(format!("Saved {}: {}", action.product(), path.display()));
        }
        if action.is_remembered() && host::CAN.use_paths {
            self.state.settings.remember(path);
        }
        Ok(())
    }

    fn open(&mut self, path: &Path, by: Replacer) -> anyhow::Result<()> {
        match files::open(path)? {
            Document::Map(level) => {
                if self.leave_map(by) {
                    self.open_map(*level, Some(path.to_owned()), true);
                }
            }
            Document::Preset(params) => self.open_preset(Preset::in_file(path, *params), by),
            Document::Recording(recording) => {
                if self.leave_workspace(|_| true, by) {
                    self.state
                        .session
                        .open_recording(*recording, Some(self.gesture));
                    let name = path.file_name().unwrap_or_default().display();
                    self.notices.success(format!(
                        "Opened the recording {name}, with its map and tuning"
                    ));
                    self.forget_map();
                }
            }
            Document::Layout(layout) => self.open_layout(&layout),
        }
        Ok(())
    }

    fn import(&mut self, path: &Path, by: Replacer) -> anyhow::Result<()> {
        match files::read_foreign(path)? {
            traced @ ForeignMap::Traced(_) => {
                let imported = traced.convert(None, &Default::default())?;
                if self.leave_map(by) {
                    self.open_imported(imported);
                }
                Ok(())
            }
            labelled => self.open_foreign_map(labelled),
        }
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

    pub(super) fn open_map(&mut self, level: Level, path: Option<PathBuf>, is_saved: bool) {
        // The seat ends with its game, and so does the view that it imposed.
        if self.state.options.keyboard_player.is_some() {
            self.state.options.viewpoint = Viewpoint::Spectator;
        }
        self.state.session.open_map(level, path, is_saved);
        self.forget_map();
    }

    /// Drops all that pointed into the map that was open.
    pub(super) fn forget_map(&mut self) {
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
    } else if picture_extensions
        .iter()
        .any(|extension| files::has_extension(path, extension))
    {
        FileAction::OpenReferencePicture
    } else {
        FileAction::Open
    }
}

fn history_to_export(session: &Session) -> anyhow::Result<&History> {
    Ok(session
        .run()
        .context("there is no game to export")?
        .history())
}
