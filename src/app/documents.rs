//! Opening, saving and exporting from the window.

use std::path::PathBuf;

use anyhow::Context as _;
use egui::Context;

use super::App;
use super::command::Command;
use super::dialogs::{Dialog, Filming, PathPrompt, TiledImport};
use super::dock::Dock;
use super::panels::Ground;
use crate::files::{self, Document, ForeignMap, ImportedMap};
use crate::map::Level;
use crate::paint::export::GhostLoop;
use crate::paint::film::{CaptureSettings, Film};

const NO_GAME: &str = "there is no game to export";

/// Something to do with a path.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    Open,
    Import,
    SaveMap,
    ExportMap,
    SavePreset,
    ExportPreset,
    SaveLayout,
    Reference,
    ExportSheet(GhostLoop),
    ExportGif(GhostLoop, Ground),
    SaveRecording,
    ExportEvents,
    ExportSuspicion,
    /// As a GIF if the switch is on, and otherwise as PNG frames.
    ExportFilm(Film, Box<CaptureSettings>, bool),
    ExportSweep,
}

impl Errand {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a map, preset, layout or recording",
            Self::Import => "Import a map",
            Self::SaveMap => "Save map as",
            Self::ExportMap => "Export map as JSON",
            Self::SavePreset => "Save preset as",
            Self::ExportPreset => "Export preset as JSON",
            Self::SaveLayout => "Save layout as",
            Self::Reference => "Trace over a picture",
            Self::ExportSheet(_) => "Export a sprite sheet",
            Self::ExportGif(..) => "Export a GIF",
            Self::SaveRecording => "Save recording as",
            Self::ExportEvents => "Export events",
            Self::ExportSuspicion => "Export suspicion",
            Self::ExportFilm(..) => "Export a film",
            Self::ExportSweep => "Export the sweep",
        }
    }

    /// The name to suggest for a file to write; `None` for one to read.
    pub fn file_name(&self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Import | Self::Reference => None,
            Self::SaveMap => Some("map.ron"),
            Self::ExportMap => Some("map.json"),
            Self::SavePreset => Some("preset.ron"),
            Self::ExportPreset => Some("preset.json"),
            Self::SaveLayout => Some("layout.ron"),
            Self::ExportSheet(_) => Some("ghost.png"),
            Self::ExportGif(..) => Some("ghost.gif"),
            Self::SaveRecording => Some("game.glr"),
            Self::ExportEvents => Some("events.csv"),
            Self::ExportSuspicion => Some("suspicion.csv"),
            Self::ExportFilm(.., true) => Some("film.gif"),
            Self::ExportFilm(.., false) => Some("frame.png"),
            Self::ExportSweep => Some("sweep.csv"),
        }
    }

    pub fn is_log(&self) -> bool {
        matches!(self, Self::ExportEvents | Self::ExportSuspicion)
    }

    pub fn extensions(&self) -> Vec<&'static str> {
        match self.file_name() {
            Some(_) if self.is_log() => vec!["csv", "jsonl"],
            Some(name) => name.split('.').skip(1).collect(),
            None if *self == Self::Open => vec!["ron", "json", files::recording::EXTENSION],
            None if *self == Self::Reference => vec!["png", "jpg", "jpeg"],
            None => vec!["json", "tmx", "tmj"],
        }
    }
}

impl App {
    /// `then` follows once the errand has been done.
    pub(super) fn ask(&mut self, ctx: &Context, errand: Errand, then: Option<Box<Command>>) {
        let folder = self.state.settings.recent.first().and_then(|path| path.parent()).map(PathBuf::from);
        let folder =
            folder.filter(|folder| folder.is_dir()).or(std::env::current_dir().ok()).unwrap_or_default();
        self.dialog = Some(Dialog::Path(PathPrompt::new(ctx, errand, &folder, then, self.home.is_real())));
    }

    pub(super) fn save(
        &mut self,
        ctx: &Context,
        errand: Errand,
        path: Option<PathBuf>,
        then: Option<Box<Command>>,
    ) -> anyhow::Result<()> {
        let Some(path) = path else {
            self.ask(ctx, errand, then);
            return Ok(());
        };
        self.carry(errand, path, false)?;
        then.map_or(Ok(()), |next| self.execute(ctx, *next))
    }

    /// Unless `may_discard`, a map that would replace unsaved work waits for the user's word.
    pub(super) fn carry(&mut self, errand: Errand, path: PathBuf, may_discard: bool) -> anyhow::Result<()> {
        let session = &mut self.state.session;
        let must_ask = session.has_unsaved_work() && !may_discard;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match &errand {
            Errand::Open if files::is_foreign(&path) => return self.carry(Errand::Import, path, may_discard),
            Errand::Open
                if Errand::Reference
                    .extensions()
                    .iter()
                    .any(|extension| files::has_extension(&path, extension)) =>
            {
                return self.carry(Errand::Reference, path, may_discard);
            }
            Errand::Reference => {
                self.panels.editor.trace_over(files::load_picture(&path)?, session.level().bounds);
                self.dock.reveal(files::Tab::MapEditor);
            }
            Errand::Open => match files::open(&path)? {
                Document::Map(_) | Document::Recording(_) if must_ask => {
                    self.dialog = Some(Dialog::Unsaved(Command::Carry(errand.clone(), path.clone())))
                }
                Document::Map(level) => self.open_map(*level, Some(path.clone()), true),
                Document::Preset(params) => {
                    (session.preset_path, session.saved_params) = (Some(path.clone()), (*params).clone());
                    self.tune(*params, &format!("preset {name}"));
                }
                Document::Recording(recording) => {
                    session.open_recording(*recording, Some(self.gesture));
                    self.notices.announce(format!("Opened the recording {name}"));
                    self.forget_map();
                }
                Document::Layout(layout) => self.dock = Dock::new(&layout),
            },
            Errand::Import => match files::read_foreign(&path)? {
                ForeignMap::Tiled(tiled) => self.dialog = Some(Dialog::Tiled(TiledImport::new(tiled).into())),
                ForeignMap::Traced(_) if must_ask => {
                    self.dialog = Some(Dialog::Unsaved(Command::Carry(errand.clone(), path.clone())))
                }
                traced => self.open_imported(traced.convert(None, &Default::default())?),
            },
            Errand::ExportMap => files::export_map(&path, &Level::compile(session.map().clone())?)?,
            Errand::SaveMap => {
                // A map that does not compile would not open again.
                files::save_map(&path, &Level::compile(session.map().clone())?.map)?;
                session.mark_saved(path.clone());
            }
            Errand::SavePreset | Errand::ExportPreset => {
                files::save_preset(&path, session.params())?;
                if errand == Errand::SavePreset {
                    (session.preset_path, session.saved_params) =
                        (Some(path.clone()), session.params().clone());
                }
            }
            Errand::SaveLayout => files::save_layout(
                &path,
                &self.dock.layout().ok_or(anyhow::anyhow!("there is no tab to save"))?,
            )?,
            Errand::SaveRecording => session.save_recording(&path)?,
            Errand::ExportEvents => files::export_events(&path, session.run().context(NO_GAME)?.history())?,
            Errand::ExportSuspicion => {
                files::export_suspicion(&path, session.run().context(NO_GAME)?.history())?
            }
            Errand::ExportSweep => self.panels.experiments.export(&path)?,
            Errand::ExportFilm(film, shot, _) => {
                let (cursor, last) = (session.cursor(), session.run().context(NO_GAME)?.history().last());
                let history = session.run().context(NO_GAME)?.history().clone();
                let film = Film { from: film.from.min(last), to: film.to.min(last), ..film.clone() };
                session.seek(cursor);
                self.dialog =
                    Some(Dialog::Filming(Filming::start(film, CaptureSettings::clone(shot), history, path)));
                return Ok(());
            }
            Errand::ExportSheet(ghost) => {
                let (image, description) = ghost.sheet(session.params(), session.seed(), &name)?;
                anyhow::ensure!(
                    !files::has_extension(&path, "json"),
                    "{name}: a sprite sheet is a PNG; its JSON goes beside it"
                );
                files::write(&path, image)?;
                files::write(&path.with_extension("json"), description)?;
            }
            Errand::ExportGif(ghost, ground) => {
                files::write(&path, ghost.gif(session.params(), session.seed(), |x, y| ground.color(x, y))?)?
            }
        }
        if errand.file_name().is_some() {
            self.notices.announce(format!("Saved {}", path.display()));
        }
        if matches!(
            errand,
            Errand::Open
                | Errand::Import
                | Errand::SaveMap
                | Errand::SavePreset
                | Errand::ExportPreset
                | Errand::SaveLayout
                | Errand::SaveRecording
        ) {
            self.state.settings.remember(&path);
        }
        Ok(())
    }

    pub(super) fn open_imported(&mut self, ImportedMap { level, notes }: ImportedMap) {
        let lines = [format!("Imported {}", level.map.name)].into_iter().chain(notes);
        self.notices.announce(lines.collect::<Vec<_>>().join("\n"));
        self.open_map(level, None, false);
    }

    pub(super) fn open_map(&mut self, level: Level, path: Option<PathBuf>, is_saved: bool) {
        self.state.session.open_map(level, path, is_saved);
        self.forget_map();
    }

    fn forget_map(&mut self) {
        self.canvas.camera = Default::default();
        self.state.picked.clear();
        self.panels.forget_map();
    }
}
