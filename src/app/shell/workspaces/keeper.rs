//! Decides when the open work is written, and which parts of it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use web_time::{Duration, Instant};

use super::WorkspaceFolder;
use super::writer::{Update, Writer};
use crate::app::session::{DocumentKind, Session};
use crate::files::Recording;
use crate::files::workspace::{KeptBranch, KeptView, Workspace};
use crate::game::{Bookmark, Branch, BranchId};
use crate::map::Map;

/// The tick and the camera change all the time, so they are written no more often than this.
const VIEW_INTERVAL: Duration = Duration::from_secs(1);

/// A game that is being played by hand changes all the time too, and takes longer to write.
const GAME_INTERVAL: Duration = Duration::from_secs(3);

/// How soon to look again while the last update is being written.
const BUSY_INTERVAL: Duration = Duration::from_millis(50);

/// All of a branch that its seed and its earlier recording would not bring back.
#[derive(Clone, PartialEq)]
struct BranchStamp {
    id: BranchId,
    inputs: usize,
    name: String,
    bookmarks: Vec<Bookmark>,
}

impl BranchStamp {
    fn of(branch: &Branch) -> Self {
        Self {
            id: branch.id,
            inputs: branch.run.log().len(),
            name: branch.name.clone(),
            bookmarks: branch.bookmarks.clone(),
        }
    }
}

/// What the folder holds, or will once the writer is done.
struct Written {
    workspace: Workspace,
    map: Arc<Map>,
    /// By the workspace's branches.
    stamps: Vec<BranchStamp>,
    at: Instant,
}

/// The default keeps nothing.
#[derive(Default)]
pub struct WorkspaceKeeper {
    /// Where a folder is made once one is needed.
    parent: Option<PathBuf>,
    writer: Option<Writer>,
    written: Option<Written>,
    /// The work as the command line gave it. Until that changes, nothing is written.
    untouched: Option<Written>,
    has_failed: bool,
    /// The number in the names of the files that were written last.
    last_unique: u128,
}

impl WorkspaceKeeper {
    /// For new work, which gets a new folder.
    pub fn new(parent: Option<PathBuf>) -> Self {
        Self { parent, ..Self::default() }
    }

    /// For work that was restored from a folder.
    pub fn resume(parent: Option<PathBuf>, folder: WorkspaceFolder) -> Self {
        Self { writer: Some(Writer::start(folder)), ..Self::new(parent) }
    }

    /// Leaves no trace unless the user changes something, so that earlier work stays the latest.
    pub fn wait_for_a_change(&mut self, session: &Session) {
        self.untouched = Some(self.describe(session, KeptView::default()));
    }

    /// Whether a quit would lose nothing.
    pub fn is_keeping(&self) -> bool {
        self.parent.is_some() && !self.has_failed
    }

    /// Writes what has changed, if that is due. Gives the time after which to call again.
    pub fn keep(&mut self, session: &Session, view: KeptView) -> anyhow::Result<Option<Duration>> {
        self.collect(false)?;
        if self.writer.as_ref().is_some_and(Writer::is_busy) {
            return Ok(Some(BUSY_INTERVAL));
        }
        let Some(now) = self.changed(session, view) else { return Ok(None) };
        let wait = self.written.as_ref().map_or(Duration::ZERO, |old| {
            let interval = if old.differs_in_documents(&now) {
                Duration::ZERO
            } else if old.stamps != now.stamps {
                if session.time().is_playing() { GAME_INTERVAL } else { Duration::ZERO }
            } else {
                VIEW_INTERVAL
            };
            interval.saturating_sub(old.at.elapsed())
        });
        if !wait.is_zero() {
            return Ok(Some(wait));
        }
        self.write(session, now)?;
        Ok(Some(BUSY_INTERVAL))
    }

    /// Returns once all is on disk.
    pub fn flush(&mut self, session: &Session, view: KeptView) -> anyhow::Result<()> {
        // What failed before is tried again.
        if self.collect(true).is_err() || self.has_failed {
            self.written = None;
        }
        if let Some(now) = self.changed(session, view) {
            self.has_failed = false;
            self.write(session, now)?;
        }
        self.collect(true)
    }

    /// Only the first failure is an error, or a full disk would be told of on every change.
    fn collect(&mut self, wait: bool) -> anyhow::Result<()> {
        match self.writer.as_mut().map(|writer| writer.collect(wait)) {
            Some(Err(error)) => self.fail(error.into()),
            _ => Ok(()),
        }
    }

    fn fail(&mut self, error: anyhow::Error) -> anyhow::Result<()> {
        if std::mem::replace(&mut self.has_failed, true) {
            return Ok(());
        }
        Err(error.context("Your work cannot be kept for the next start, so save it yourself"))
    }

    /// The work as it is now, unless that need not be written.
    fn changed(&mut self, session: &Session, view: KeptView) -> Option<Written> {
        self.parent.as_ref()?;
        let now = self.describe(session, view);
        if self
            .untouched
            .as_ref()
            .is_some_and(|old| !old.differs_in_documents(&now) && old.stamps == now.stamps)
        {
            return None;
        }
        self.untouched = None;
        let is_written = |old: &Written| old.workspace == now.workspace;
        (!self.written.as_ref().is_some_and(is_written)).then_some(now)
    }

    /// A file that is in the folder as it should be keeps its name. The others have none yet.
    fn describe(&self, session: &Session, view: KeptView) -> Written {
        let documents = session.documents();
        let old = self.written.as_ref();
        let mut stamps = Vec::new();
        let mut branches = Vec::new();
        for branch in session.all_branches() {
            let is_current = session.current_branch_id() == Some(branch.id);
            if branch.is_kept || branch.has_unsaved_map || is_current && branch.run.is_edited() {
                let stamp = BranchStamp::of(branch);
                let position = old.and_then(|old| old.stamps.iter().position(|own| *own == stamp));
                let file =
                    old.zip(position).map(|(old, position)| old.workspace.branches[position].file.clone());
                stamps.push(stamp);
                branches.push(KeptBranch {
                    file: file.unwrap_or_default(),
                    is_current,
                    is_kept: branch.is_kept,
                    is_unsaved: branch.is_unsaved,
                    is_played: !branch.is_kept && branch.run.is_played_from_outside(),
                    has_unsaved_map: branch.has_unsaved_map,
                });
            }
        }
        let absolute = |kind| documents.path(kind).and_then(|path: &Path| std::path::absolute(path).ok());
        let same_map = old.filter(|old| Arc::ptr_eq(&old.map, documents.map()));
        let workspace = Workspace {
            map_name: documents.map().name.clone(),
            map_file: same_map.map(|old| old.workspace.map_file.clone()).unwrap_or_default(),
            map_path: absolute(DocumentKind::Map),
            is_map_unsaved: documents.is_map_unsaved(),
            params: documents.params().clone(),
            saved_params: documents.saved_params().clone(),
            preset_path: absolute(DocumentKind::Preset),
            branches,
            seed: session.seed(),
            tick: session.cursor(),
            view,
        };
        Written { workspace, map: documents.map().clone(), stamps, at: Instant::now() }
    }

    fn write(&mut self, session: &Session, mut now: Written) -> anyhow::Result<()> {
        // The clock makes names that no earlier file of the folder has.
        let now_in_microseconds = web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        // A browser's clock may stand still for milliseconds.
        let unique = now_in_microseconds.max(self.last_unique + 1);
        self.last_unique = unique;
        if now.workspace.map_file.is_empty() {
            now.workspace.map_file = format!("map-{unique}.ron");
        }
        let mut recordings = Vec::new();
        for (index, (kept, stamp)) in now.workspace.branches.iter_mut().zip(&now.stamps).enumerate() {
            if kept.file.is_empty()
                && let Some(branch) = session.all_branches().iter().find(|branch| branch.id == stamp.id)
            {
                kept.file = format!("game-{unique}-{index}.glr");
                let recording = Recording {
                    run: branch.run.to_recorded(),
                    name: branch.name.clone(),
                    bookmarks: branch.bookmarks.clone(),
                    looks: session.params().clone(),
                };
                recordings.push((kept.file.clone(), recording));
            }
        }
        let update = Update { workspace: now.workspace.clone(), map: now.map.clone(), recordings };
        self.written = Some(now);
        if self.writer.is_none()
            && let Some(parent) = &self.parent
        {
            match WorkspaceFolder::create(parent) {
                Ok(folder) => self.writer = Some(Writer::start(folder)),
                Err(error) => return self.fail(anyhow::anyhow!("{}: {error}", parent.display())),
            }
        }
        if let Some(writer) = &mut self.writer {
            writer.send(update);
        }
        Ok(())
    }

    /// The branches of another map get the same ids again, and must not be taken for those that were written.
    pub fn forget_branches(&mut self) {
        for old in self.written.iter_mut().chain(&mut self.untouched) {
            old.stamps.clear();
        }
    }
}

impl Written {
    fn differs_in_documents(&self, other: &Self) -> bool {
        let own = &self.workspace;
        let theirs = &other.workspace;
        !Arc::ptr_eq(&self.map, &other.map)
            || own.params != theirs.params
            || own.is_map_unsaved != theirs.is_map_unsaved
            || own.map_path != theirs.map_path
            || own.preset_path != theirs.preset_path
    }
}
