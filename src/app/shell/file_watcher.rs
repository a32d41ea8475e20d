//! Reloads the map or the preset when another program changes its file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use web_time::{Duration, Instant};

use super::feedback::Feedback;
use super::workbench::Workbench;
use crate::app::dialogs::Dialog;
use crate::app::session::{DocumentKind, Preset};
use crate::map::Map;
use crate::{files, host};

/// How long a file must be left alone before it is read, since editors write in several steps.
const QUIET_TIME: Duration = Duration::from_millis(150);

const UNDO_LABEL: &str = "reload";

/// Watches the files of the open map and the open preset.
#[derive(Default)]
pub struct DocumentWatcher {
    map: FileWatcher,
    preset: FileWatcher,
}

impl DocumentWatcher {
    /// Reloads each document whose file has changed. Call it between drags. A change waits while a dialog is open.
    pub fn reload_changed(
        &mut self,
        ctx: &Context,
        workbench: &mut Workbench,
        feedback: &mut Feedback,
    ) -> anyhow::Result<()> {
        let watchers = [
            (DocumentKind::Map, &mut self.map),
            (DocumentKind::Preset, &mut self.preset),
        ];
        for (kind, watcher) in watchers {
            let path = workbench.state.session.documents().path(kind);
            if !feedback.has_dialog()
                && watcher.has_changed(ctx, path)
                && path.is_some_and(Path::exists)
            {
                reload(kind, workbench, feedback)?;
                ctx.request_repaint();
            }
        }
        Ok(())
    }
}

/// Reads a document's file again and takes it in, or asks first if there are unsaved edits.
fn reload(
    kind: DocumentKind,
    workbench: &mut Workbench,
    feedback: &mut Feedback,
) -> anyhow::Result<()> {
    let documents = workbench.state.session.documents_mut();
    let Some(path) = documents.path(kind).map(Path::to_owned) else {
        return Ok(());
    };
    let has_edits;
    // The window's own save also counts as a change on disk, but brings nothing new.
    let is_new;
    match kind {
        DocumentKind::GameValues => return Ok(()),
        DocumentKind::Map => {
            let map = files::load_draft(&path)?.map;
            has_edits = documents.is_map_unsaved();
            is_new = documents.saved_map() != Some(&map);
            documents.set_map_file(path.clone(), map);
        }
        DocumentKind::Preset => {
            let params = files::load_preset(&path)?;
            has_edits = documents.is_preset_unsaved();
            is_new = *documents.saved_params() != params;
            documents.set_preset(Preset::in_file(&path, params));
        }
    }
    if is_new && !has_edits {
        revert_to_file(kind, workbench, feedback)?;
    } else if is_new {
        feedback.open(Dialog::ChangedOnDisk { kind, path });
    }
    Ok(())
}

/// Sets a document to its file as that was last read, as one undo step.
pub fn revert_to_file(
    kind: DocumentKind,
    workbench: &mut Workbench,
    feedback: &mut Feedback,
) -> anyhow::Result<()> {
    let documents = workbench.state.session.documents();
    match kind {
        DocumentKind::Map => {
            if let Some(map) = documents.saved_map() {
                workbench.set_map(Map::clone(map), UNDO_LABEL)?;
            }
        }
        DocumentKind::GameValues => {}
        DocumentKind::Preset => workbench.set_params(documents.saved_params().clone(), UNDO_LABEL),
    }
    if let Some(path) = workbench.state.session.documents().path(kind) {
        feedback.success(format!("Reloaded {}", path.display()));
    }
    Ok(())
}

/// Notices when one file is written.
#[derive(Default)]
struct FileWatcher {
    path: Option<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    /// The last write that has not been reported yet. The watcher's thread sets it.
    last_write: Arc<Mutex<Option<Instant>>>,
}

impl FileWatcher {
    /// Watches `path` from now on, and says whether it has been written since the last call.
    fn has_changed(&mut self, ctx: &Context, path: Option<&Path>) -> bool {
        if !host::CAN.use_paths {
            return false;
        }
        if self.path.as_deref() != path {
            *self = Self {
                path: path.map(Path::to_owned),
                ..Self::default()
            };
            // Where the system cannot watch, the file is simply not reloaded.
            self.watcher = path.and_then(|path| self.start(ctx.clone(), path.canonicalize().ok()?));
        }
        let Ok(mut last_write) = self.last_write.lock() else {
            return false;
        };
        let Some(written) = *last_write else {
            return false;
        };
        ctx.request_repaint_after(QUIET_TIME);
        let is_quiet = written.elapsed() >= QUIET_TIME;
        if is_quiet {
            *last_write = None;
        }
        is_quiet
    }

    /// Starts to watch the file's folder, since saving often replaces the file with another.
    fn start(&self, ctx: Context, file: PathBuf) -> Option<RecommendedWatcher> {
        let last_write = self.last_write.clone();
        let folder = file.parent()?.to_owned();
        let on_event = move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.contains(&file))
                && let Ok(mut last_write) = last_write.lock()
            {
                *last_write = Some(Instant::now());
                ctx.request_repaint();
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).ok()?;
        watcher.watch(&folder, RecursiveMode::NonRecursive).ok()?;
        Some(watcher)
    }
}
