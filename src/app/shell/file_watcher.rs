//! Notices when an open file changes on disk.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use web_time::{Duration, Instant};

use crate::host;

/// Editors write a file in several steps, so it is read only once it has been left alone for this long.
const QUIET_TIME: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct FileWatcher {
    path: Option<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    /// The last write that has not been reported yet. The watcher's thread sets it.
    last_write: Arc<Mutex<Option<Instant>>>,
}

impl FileWatcher {
    /// Watches `path` from now on, and says whether it has been written since the last call.
    pub fn has_changed(&mut self, ctx: &Context, path: Option<&Path>) -> bool {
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

    /// The folder is watched, since saving often replaces the file with another.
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
