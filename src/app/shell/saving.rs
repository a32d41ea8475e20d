//! Asks for paths, and writes the files that the user saves or exports from the window.

use std::path::Path;

use anyhow::Context as _;
use egui::Context;

use super::feedback::Feedback;
use super::map_files;
use super::workbench::Workbench;
use crate::app::command::{Command, FileAction};
use crate::app::dialogs::{Dialog, FilmProgress, PathPrompt};
use crate::app::session::{DocumentKind, Documents, Preset, Session};
use crate::files::{self, Settings};
use crate::game::{History, Setup};
use crate::host;
use crate::map::Level;
use crate::paint::export::PictureFormat;
use crate::paint::film::Film;

/// Asks for the path of `action`, starting in the folder of the most recent file. `then` follows once the
/// action has been done.
pub fn ask_for_path(
    ctx: &Context,
    action: FileAction,
    then: Option<Command>,
    settings: &Settings,
    use_system_dialog: bool,
    feedback: &mut Feedback,
) {
    let recent_folder = settings.recent.first().and_then(|path| path.parent());
    let folder = match recent_folder.filter(|folder| folder.is_dir()) {
        Some(folder) => folder.to_owned(),
        None => std::env::current_dir().unwrap_or_default(),
    };
    let prompt = PathPrompt::new(ctx, action, &folder, then, use_system_dialog);
    feedback.open(Dialog::Path(prompt.into()));
}

/// Carries out a file action that writes, and says so in a notice.
pub fn write(
    action: &FileAction,
    path: &Path,
    workbench: &mut Workbench,
    feedback: &mut Feedback,
) -> anyhow::Result<()> {
    let art = workbench.state.options.art.clone();
    let session = &mut workbench.state.session;
    action.check_extension(path)?;
    protect_open_files(action, path, session.documents())?;
    match action {
        FileAction::Open
        | FileAction::Import
        | FileAction::OpenReferencePicture
        | FileAction::SendPreset
        | FileAction::OpenArt
        | FileAction::PinPreset => {
            anyhow::bail!("{} writes no file", action.title())
        }
        FileAction::ExportMap => files::export_map(path, &Level::compile(session.map().clone())?)?,
        FileAction::ExportProject(engine) => {
            // The project gets the values that Tuning shows, or exporting again would undo what was tuned live.
            let (params, whose) = if workbench.panels.tuning.shows_game_values(session) {
                (session.looks(), ", with your game's values")
            } else {
                (session.params().clone(), "")
            };
            let setup = Setup {
                level: Level::compile(session.map().clone())?.into(),
                params: params.into(),
                ..session.setup()
            };
            let report = engine.export(&setup, art.as_deref(), path)?;
            if !report.kept.is_empty() {
                feedback.error(report);
            }
            feedback.success(format!(
                "Exported {}{whose}. {}",
                path.display(),
                engine.next_step()
            ));
            return Ok(());
        }
        FileAction::SaveMap => map_files::save(path, workbench)?,
        FileAction::SaveMapWithCompanions => map_files::save_with_companions(path, workbench)?,
        FileAction::SaveBaseline => files::save_preset(path, session.documents().baseline())?,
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
            &workbench.dock.layout().context("there is no tab to save")?,
        )?,
        FileAction::SaveRecording => session.save_recording(None, path)?,
        FileAction::SaveGamePreset => {
            let tuning = session.trace().context("no trace is on screen")?.tuning();
            let params = tuning.over(session.params());
            files::save_game_preset(path, &params, &tuning.values_beyond(&params))?;
        }
        FileAction::SaveBranch(id) | FileAction::SaveTrace(id) => {
            session.save_recording(Some(*id), path)?
        }
        FileAction::ExportEvents => files::export_events(path, history_to_export(session)?)?,
        FileAction::ExportSuspicion => {
            files::export_suspicion(path, history_to_export(session)?, session.run())?
        }
        FileAction::ExportSweep => workbench.panels.experiments.export_sweep(path)?,
        FileAction::ExportBalance => workbench.panels.experiments.export_balance(path)?,
        FileAction::ExportFilm { film, capture, .. } => {
            let history = history_to_export(session)?.clone();
            let last = history.last();
            let film = Film {
                from: film.from.min(last),
                to: film.to.min(last),
                ..film.clone()
            };
            session.seek(session.cursor());
            let progress = FilmProgress::start(film, (**capture).clone(), history, path.to_owned());
            feedback.open(Dialog::FilmProgress(progress));
            // That dialog says when the film is saved.
            return Ok(());
        }
        FileAction::ExportAtlas(atlas) => atlas
            .sheet(session.params(), art.as_deref(), session.seed())?
            .write(path)?,
        FileAction::SaveCanvasPicture(picture) => {
            files::write(path, PictureFormat::of(path)?.encode(picture)?)?
        }
        FileAction::ExportGhostGif { ghost, background } => {
            let gif = ghost.gif(session.params(), art.as_deref(), session.seed(), |x, y| {
                background.color(x, y)
            })?;
            files::write(path, gif)?;
        }
    }
    feedback.success(format!("Saved {}: {}", action.product(), path.display()));
    add_to_recent(action, path, &mut workbench.state.settings);
    Ok(())
}

/// Lists `path` under Open recent, if the files of `action` belong there.
pub fn add_to_recent(action: &FileAction, path: &Path, settings: &mut Settings) {
    if action.is_remembered() && host::CAN.use_paths {
        settings.remember(path);
    }
}

/// Refuses to write anything but a map over the open map's file, or a preset over the open preset's.
fn protect_open_files(
    action: &FileAction,
    path: &Path,
    documents: &Documents,
) -> anyhow::Result<()> {
    let is_file_of = |kind| {
        documents
            .path(kind)
            .is_some_and(|own| host::paths::is_same_file(own, path))
    };
    let writes_map = matches!(
        action,
        FileAction::SaveMap | FileAction::SaveMapWithCompanions
    );
    let writes_preset = matches!(
        action,
        FileAction::SavePreset | FileAction::ExportPreset | FileAction::SaveGamePreset
    );
    let overwrites_other_kind = is_file_of(DocumentKind::Map) && !writes_map
        || is_file_of(DocumentKind::Preset) && !writes_preset;
    anyhow::ensure!(
        !overwrites_other_kind,
        "{}: this is the file of the open map or preset; choose another name",
        path.display()
    );
    Ok(())
}

fn history_to_export(session: &Session) -> anyhow::Result<&History> {
    session.history().context("there is no game to export")
}
