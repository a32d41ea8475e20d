//! Notices when an open file changes on disk.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// Editors write a file in several steps, so it is read only once it has been left alone for this long.
const QUIET: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct FileWatcher {
    path: Option<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    touched: Arc<Mutex<Option<Instant>>>,
}

impl FileWatcher {
    /// Watches `path` from now on, and says whether it has been written since the last call.
    pub fn has_changed(&mut self, ctx: &Context, path: Option<&Path>) -> bool {
        if self.path.as_deref() != path {
            *self = Self { path: path.map(Path::to_owned), ..Self::default() };
            // Where the system cannot watch, the file is simply not reloaded.
            self.watcher = path.and_then(|path| self.start(ctx.clone(), path.canonicalize().ok()?));
        }
        let Ok(mut touched) = self.touched.lock() else { return false };
        if touched.is_some() {
            ctx.request_repaint_after(QUIET);
        }
        touched.take_if(|when| when.elapsed() >= QUIET).is_some()
    }

    /// The folder is watched, since saving often replaces the file with another.
    fn start(&self, ctx: Context, file: PathBuf) -> Option<RecommendedWatcher> {
        let (touched, folder) = (self.touched.clone(), file.parent()?.to_owned());
        let on_event = move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.contains(&file))
                && let Ok(mut touched) = touched.lock()
            {
                *touched = Some(Instant::now());
                ctx.request_repaint();
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).ok()?;
        watcher.watch(&folder, RecursiveMode::NonRecursive).ok()?;
        Some(watcher)
    }
}
