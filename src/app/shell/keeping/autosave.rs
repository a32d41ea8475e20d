//! Decides when the open work is written, and sets aside what is about to be replaced.

use std::io;
use std::path::PathBuf;

use web_time::{Duration, Instant};

use super::contents::{Contents, now_in_microseconds};
use super::folders::WorkspaceFolder;
use super::writer::{self, Update, Writer};
use crate::app::session::{Piece, Work};
use crate::files::FileError;
use crate::files::workspace::Workspace;

/// The least time between writes of the tick and the camera alone, which change all the time.
const VIEW_INTERVAL: Duration = Duration::from_secs(1);

/// The least time between writes of a game that is being played by hand, which takes longer to
/// write.
const GAME_INTERVAL: Duration = Duration::from_secs(3);

/// An attached game is written whole each time, so it waits a second longer for each so many bytes of its messages.
const TRACE_BYTES_PER_SECOND: usize = 16 << 20;
/// How soon to look again while the last update is being written.
const BUSY_INTERVAL: Duration = Duration::from_millis(50);

/// Why work could not be kept.
#[derive(Clone, Debug, thiserror::Error)]
pub enum KeepError {
    #[error("there is no folder for settings")]
    NoFolder,
    #[error("{}: {cause}", parent.display())]
    Folder {
        parent: PathBuf,
        cause: io::ErrorKind,
    },
    #[error(transparent)]
    File(#[from] FileError),
}

/// Writes the open work to its workspace as it changes, but no more often than is useful.
#[derive(Default)]
pub struct Autosave {
    /// Where a folder is made once one is needed. With none, nothing is kept.
    parent: Option<PathBuf>,
    writer: Option<Writer>,
    contents: Contents,
    /// The work when it was last looked at.
    described: Option<Workspace>,
    /// What the folder holds, or will once the writer is done, and since when.
    written: Option<(Workspace, Instant)>,
    /// See [`Workspace::changed`].
    changed: u64,
    /// Whether nothing is written until the user changes something.
    waits_for_a_change: bool,
    /// Why the last update did not reach the disk whole.
    failure: Option<KeepError>,
}

impl Autosave {
    /// An autosave for work that nobody has touched yet, which gets a new folder and comes after
    /// all other work.
    pub fn new(parent: Option<PathBuf>) -> Self {
        Self {
            parent,
            ..Self::default()
        }
    }

    /// An autosave for work that has just been restored from `workspace`, in `folder`.
    pub fn resume(
        parent: Option<PathBuf>,
        folder: WorkspaceFolder,
        workspace: &Workspace,
        work: &Work,
    ) -> Self {
        let contents = Contents::restored(workspace, work);
        Self {
            writer: Some(Writer::start(folder)),
            contents,
            changed: workspace.changed,
            ..Self::new(parent)
        }
    }

    /// Makes this the work that returns next time.
    pub fn mark_changed(&mut self) {
        self.changed = now_in_microseconds().max(self.changed.saturating_add(1));
    }

    /// Whether nobody has changed the work yet.
    pub fn is_untouched(&self) -> bool {
        self.changed == 0
    }

    /// Writes nothing until the user changes something in `work`.
    pub fn wait_for_a_change(&mut self, work: &Work) {
        self.waits_for_a_change = true;
        self.describe(work);
    }

    /// Why a quit would lose the work, if it would.
    pub fn why_not_keeping(&self) -> Option<KeepError> {
        self.failure
            .clone()
            .or(self.parent.is_none().then_some(KeepError::NoFolder))
    }

    /// Writes what has changed, if that is due. Gives the time after which to call again.
    pub fn keep(&mut self, work: &Work) -> Option<Duration> {
        self.collect(false);
        if self.writer.as_ref().is_some_and(Writer::is_busy) {
            return Some(BUSY_INTERVAL);
        }
        let now = self.unwritten(work)?;
        let wait = self
            .written
            .as_ref()
            .map_or(Duration::ZERO, |(old, written_at)| {
                // An edit is written at once. What changes in every frame has to wait its interval.
                let interval = if old.has_work_of(&now) {
                    VIEW_INTERVAL
                } else if let Some(attached) = work
                    .session
                    .attached()
                    .filter(|_| old.has_documents_of(&now))
                {
                    GAME_INTERVAL
                        + Duration::from_secs((attached.length() / TRACE_BYTES_PER_SECOND) as u64)
                } else if old.has_documents_of(&now) && work.session.time().is_playing() {
                    GAME_INTERVAL
                } else {
                    Duration::ZERO
                };
                interval.saturating_sub(written_at.elapsed())
            });
        if !wait.is_zero() {
            return Some(wait);
        }
        self.write(work, now);
        Some(BUSY_INTERVAL)
    }

    /// Writes all that has changed, and returns once it is on disk. What failed before is tried
    /// again.
    pub fn flush(&mut self, work: &Work) -> Result<(), KeepError> {
        self.collect(true);
        if self.failure.is_some() {
            self.written = None;
        }
        if let Some(now) = self.unwritten(work) {
            self.write(work, now);
        }
        self.collect(true);
        self.why_not_keeping().map_or(Ok(()), Err)
    }

    /// Writes some pieces of the work into a workspace of their own, which is listed under `title`.
    /// The map and the tuning always go with them.
    pub fn set_aside(&self, work: &Work, pieces: &[Piece], title: String) -> Result<(), KeepError> {
        let mut contents = Contents::default();
        let mut workspace = contents.describe(work);
        workspace.changed = now_in_microseconds();
        workspace.set_aside_as = Some(title);
        workspace
            .attachments
            .retain(|attachment| pieces.contains(&Piece::Attachment(attachment.kind)));
        workspace
            .branches
            .retain(|branch| pieces.contains(&Piece::Game(branch.id)));
        // If the game on screen is not among the pieces, the workspace opens at the end of its
        // newest one.
        if workspace.branches.iter().all(|branch| !branch.is_current)
            && let Some(newest) = workspace.branches.last_mut()
            && let Some(branch) = work.session.branch(newest.id)
        {
            newest.is_current = true;
            workspace.seed = branch.run().map_or(workspace.seed, |run| run.setup().seed);
            workspace.tick = branch.history().last();
        }
        let new_files = contents.copies(work, |name| workspace.files().any(|file| file == name));
        let folder = self.new_folder()?;
        let result = writer::write(
            &folder,
            Update {
                workspace,
                new_files,
            },
        );
        if result.is_err() {
            folder.delete();
        }
        Ok(result?)
    }

    fn new_folder(&self) -> Result<WorkspaceFolder, KeepError> {
        let parent = self.parent.as_ref().ok_or(KeepError::NoFolder)?;
        WorkspaceFolder::create(parent).map_err(|error| KeepError::Folder {
            parent: parent.clone(),
            cause: error.kind(),
        })
    }

    /// Takes in the outcome of an update that has finished. With `wait`, that is the one under way.
    fn collect(&mut self, wait: bool) {
        match self.writer.as_mut().and_then(|writer| writer.collect(wait)) {
            Some(Err(error)) => self.failure = Some(error.into()),
            // An update of the view alone leaves out what failed before.
            Some(Ok(())) if self.is_all_written() => self.failure = None,
            _ => {}
        }
    }

    /// Whether the folder has every file that the last update names.
    fn is_all_written(&self) -> bool {
        let written = self.writer.as_ref().zip(self.written.as_ref());
        written.is_some_and(|(writer, (workspace, _))| {
            workspace.files().all(|file| writer.folder().has(file))
        })
    }

    /// The index of the work as it is now. A difference in more than the view marks the work as
    /// changed.
    fn describe(&mut self, work: &Work) -> Workspace {
        let mut now = self.contents.describe(work);
        if self
            .described
            .as_ref()
            .is_some_and(|old| !old.has_work_of(&now))
        {
            self.mark_changed();
        }
        now.changed = self.changed;
        self.described = Some(now.clone());
        now
    }

    /// The work as it is now, unless that need not be written.
    fn unwritten(&mut self, work: &Work) -> Option<Workspace> {
        self.parent.as_ref()?;
        let now = self.describe(work);
        let is_written = self.written.as_ref().is_some_and(|(old, _)| *old == now);
        let is_waiting = self.waits_for_a_change && self.changed == 0;
        (!is_written && !is_waiting).then_some(now)
    }

    /// Hands `now` and its missing files to the writer. The first call makes the folder.
    fn write(&mut self, work: &Work, now: Workspace) {
        // A file that did not fit is tried again only when the work changes, not whenever the camera moves.
        let is_view_alone = self
            .written
            .as_ref()
            .is_some_and(|(old, _)| old.has_work_of(&now));
        self.written = Some((now.clone(), Instant::now()));
        if self.writer.is_none() {
            match self.new_folder() {
                Ok(folder) => self.writer = Some(Writer::start(folder)),
                Err(error) => self.failure = Some(error),
            }
        }
        let Some(writer) = &mut self.writer else {
            return;
        };
        let is_wanted =
            |name: &str| (!is_view_alone || name == now.map_file) && !writer.folder().has(name);
        let new_files = self.contents.copies(work, is_wanted);
        writer.send(Update {
            workspace: now,
            new_files,
        });
    }
}
