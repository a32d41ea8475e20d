//! Restores the last work at the start, keeps the present work for the next, and lists earlier work.

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use egui::Context;

use super::autosave::{Autosave, KeepError};
use super::folders::{ClosedWorkspace, WorkspaceFolder, closed_workspaces};
use super::recovery_files::RecoveryCopy;
use crate::app::command::Command;
use crate::app::dialogs::EarlierWork;
use crate::app::session::MAX_BRANCHES;
use crate::app::session::{Piece, Session, Work};
use crate::app::shell::feedback::Feedback;
use crate::app::shell::workbench::Workbench;
use crate::files;
use crate::files::link::Link;
use crate::files::workspace::{KeptView, Workspace};
use crate::host::page;
use crate::paint::PaintOptions;

const WORK_WAS_LEFT: &str = "What you had is kept under File, Earlier work";

/// What a new window opens with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The work that was changed last, of all that no other window has open.
    Resume,
    /// What the command line says. Earlier work stays the latest until the user changes something.
    AsGiven,
    /// What the command line says. The next start resumes this, even if the user changes nothing.
    Afresh,
}

/// Owns the workspace of the open work, and moves the window from one workspace to another.
pub struct Keeper {
    /// The folder that holds all workspaces. With none, nothing is kept.
    parent: Option<PathBuf>,
    autosave: Autosave,
    /// Whether the user has been asked to save to files since the autosave began to fail. They are asked once.
    has_offered_files: bool,
    /// How many branches there were at the last check against [`MAX_BRANCHES`].
    branch_count: usize,
}

impl Keeper {
    /// A keeper that makes its workspaces in `parent`.
    pub fn new(parent: Option<PathBuf>) -> Self {
        Self {
            autosave: Autosave::new(parent.clone()),
            parent,
            has_offered_files: false,
            branch_count: 0,
        }
    }

    /// Restores the latest workspace or leaves it alone, as `start` says, and deletes the empty older ones.
    pub fn start(&mut self, start: Start, workbench: &mut Workbench, feedback: &mut Feedback) {
        let mut closed = self.closed_workspaces();
        // Pieces that were set aside are opened only by hand.
        closed.retain(|closed| {
            !closed
                .workspace
                .as_ref()
                .is_ok_and(|own| own.set_aside_as.is_some())
        });
        for ClosedWorkspace { folder, workspace } in &closed {
            let changed = workspace.as_ref().map(|workspace| workspace.changed);
            log::debug!(
                "{start:?}: found {}, last changed at {changed:?}",
                folder.display()
            );
        }
        let mut closed = closed.into_iter();
        match (start, closed.next()) {
            (Start::Resume, Some(latest)) => {
                match self.open_workspace(&latest.folder, workbench, feedback) {
                    Ok(()) => feedback.success(self.welcome_back()),
                    Err(error) => {
                        feedback.error(error.context("Your last work could not be brought back"))
                    }
                }
            }
            (Start::Resume, None) => {}
            (Start::AsGiven, _) => self.autosave.wait_for_a_change(&workbench.work()),
            (Start::Afresh, _) => self.autosave.mark_changed(),
        }
        // Of the older ones, only those with something to lose stay.
        for older in closed {
            if older.workspace.is_ok_and(|workspace| !workspace.has_work()) {
                self.delete_workspace(&older.folder);
            }
        }
    }

    fn welcome_back(&self) -> String {
        let others = if self.earlier_work().is_empty() {
            ""
        } else {
            ", or open earlier work"
        };
        format!(
            "Back where you left off, and paused. In the File menu you can start afresh{others}"
        )
    }

    /// Writes what has changed, if that is due. Call it between drags.
    ///
    /// Gives the commands that make room among too many branches, or offer files for work that cannot be kept.
    pub fn keep(
        &mut self,
        ctx: &Context,
        workbench: &Workbench,
        feedback: &mut Feedback,
    ) -> Vec<Command> {
        let was_keeping = self.autosave.why_not_keeping().is_none();
        let work = workbench.work();
        if let Some(wait) = self.autosave.keep(&work) {
            ctx.request_repaint_after(wait);
        }
        let cause = self.autosave.why_not_keeping();
        let is_at_risk = cause.is_some() && !work.unsaved().is_empty();
        page::ask_before_leaving(is_at_risk);
        // Files are offered once for each spell in which a store fails, as soon as there is something to lose.
        self.has_offered_files &= cause.is_some();
        let must_offer_files = is_at_risk && !self.has_offered_files && self.parent.is_some();
        if let Some(cause) = cause.filter(|_| was_keeping) {
            feedback.error(format!(
                "Your work cannot be kept for the next start, so save it yourself: {cause}"
            ));
        }
        // A question must not take the place of a dialog that is being answered.
        if feedback.has_dialog() {
            return Vec::new();
        }
        // Whoever keeps too many branches open is asked again at the next one, not in every frame.
        let branches = workbench.state.session.all_branches().len();
        let has_grown = branches > std::mem::replace(&mut self.branch_count, branches);
        let mut commands = Vec::new();
        commands
            .extend((has_grown && branches > MAX_BRANCHES).then_some(Command::MakeRoomForBranches));
        commands.extend(must_offer_files.then_some(Command::KeepWork));
        self.has_offered_files |= must_offer_files;
        commands
    }

    /// Writes all of the work, and returns once it is on disk.
    pub fn keep_now(&mut self, workbench: &Workbench) -> Result<(), KeepError> {
        self.autosave.flush(&workbench.work())
    }

    /// Puts a copy of some pieces of the work under Earlier work, where it is listed as `title`.
    pub fn set_aside(&self, work: &Work, pieces: &[Piece], title: String) -> Result<(), KeepError> {
        let has_same_tuning = |entry: &EarlierWork| {
            entry.has_tuning() && entry.workspace.params == *work.session.params()
        };
        // Going back and forth between two tunings must not fill the list with copies.
        if pieces == [Piece::Tuning] && self.earlier_work().iter().any(has_same_tuning) {
            return Ok(());
        }
        self.autosave.set_aside(work, pieces, title)
    }

    /// Leaves the workspace behind as earlier work, while the same work goes on in a new one.
    pub fn leave_copy(
        &mut self,
        workbench: &Workbench,
        feedback: &mut Feedback,
    ) -> Result<(), KeepError> {
        self.keep_now(workbench)?;
        self.begin_new_workspace();
        feedback.success(WORK_WAS_LEFT);
        Ok(())
    }

    /// Opens `session` in a new workspace. The present work stays in its own.
    pub fn begin_other_work(
        &mut self,
        session: Session,
        workbench: &mut Workbench,
        feedback: &mut Feedback,
    ) {
        if self.has_work_to_leave(workbench) {
            feedback.success(WORK_WAS_LEFT);
        }
        workbench.replace_session(session);
        self.begin_new_workspace();
    }

    /// Opens the moment that a link describes in a new workspace. The present work stays in its own.
    pub fn open_link(
        &mut self,
        link: &Link,
        workbench: &mut Workbench,
        feedback: &mut Feedback,
    ) -> anyhow::Result<()> {
        let options = PaintOptions::of_link(link)?;
        // A tab or a window that is opened only to look at a link does not take the place of the user's own work.
        let is_only_a_look = self.autosave.is_untouched();
        self.begin_other_work(Session::from_link(link), workbench, feedback);
        if is_only_a_look {
            self.autosave = Autosave::new(self.parent.clone());
        }
        workbench.show_as_in(link, options);
        Ok(())
    }

    /// Opens the workspace in `folder`, and makes it the latest. The present work stays in its own.
    pub fn open_earlier_work(
        &mut self,
        folder: &Path,
        workbench: &mut Workbench,
        feedback: &mut Feedback,
    ) -> anyhow::Result<()> {
        let leaves_work = self.has_work_to_leave(workbench);
        self.open_workspace(folder, workbench, feedback)?;
        self.autosave.mark_changed();
        if leaves_work {
            feedback.success(WORK_WAS_LEFT);
        }
        Ok(())
    }

    /// The closed workspaces that hold something which is in no file of the user's, the latest first.
    pub fn earlier_work(&self) -> Vec<EarlierWork> {
        let entry =
            |closed: ClosedWorkspace| Some(EarlierWork::new(closed.folder, closed.workspace.ok()?));
        let mut entries: Vec<_> = self
            .closed_workspaces()
            .into_iter()
            .filter_map(entry)
            .collect();
        entries.retain(|entry| entry.workspace.has_work());
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.workspace.changed));
        entries
    }

    /// Deletes a workspace for good, unless a window has it open.
    pub fn delete_workspace(&self, path: &Path) {
        if let Ok(folder) = WorkspaceFolder::claim(path) {
            log::debug!("deleting {}", path.display());
            folder.delete();
        }
    }

    /// Moves the maps that crashes of the first release left in `folder` to Earlier work. One that cannot be
    /// moved stays.
    pub fn migrate_recovery_files(&self, folder: &Path, feedback: &mut Feedback) {
        for copy in RecoveryCopy::find_all(folder) {
            let migrate = || -> anyhow::Result<()> {
                let mut session = Session::first()?;
                session.open_map(
                    files::load_draft(&copy.map_path())?,
                    copy.origin.clone(),
                    false,
                );
                let work = Work {
                    session: &session,
                    attachments: Vec::new(),
                    view: KeptView::default(),
                    choices: Default::default(),
                };
                Ok(self.autosave.set_aside(
                    &work,
                    &[Piece::Map],
                    "A map from before a crash".to_owned(),
                )?)
            };
            match migrate() {
                Ok(()) => {
                    copy.discard();
                    feedback.success("A map from before a crash is under File, Earlier work");
                }
                Err(error) => feedback.error(error),
            }
        }
    }

    fn closed_workspaces(&self) -> Vec<ClosedWorkspace> {
        self.parent
            .as_deref()
            .map(closed_workspaces)
            .unwrap_or_default()
    }

    /// Claims the workspace at `path`, restores its work, and goes on keeping the work there.
    fn open_workspace(
        &mut self,
        path: &Path,
        workbench: &mut Workbench,
        feedback: &mut Feedback,
    ) -> anyhow::Result<()> {
        let folder = WorkspaceFolder::claim(path).context("another window has that work open")?;
        let workspace = Workspace::load(path)?;
        log::debug!(
            "restoring {} from {:?}",
            path.display(),
            workspace.files().collect::<Vec<_>>()
        );
        let errors = workbench.restore(&workspace, path)?;
        if errors.is_empty() {
            self.autosave =
                Autosave::resume(self.parent.clone(), folder, &workspace, &workbench.work());
        } else {
            // Going on in the same folder would delete the files that could not be read this time.
            self.begin_new_workspace();
        }
        for error in errors {
            feedback.error(error);
        }
        Ok(())
    }

    /// Whether the workspace would be listed under Earlier work if the window left it now.
    fn has_work_to_leave(&self, workbench: &Workbench) -> bool {
        !workbench.work().unsaved().is_empty() && self.autosave.why_not_keeping().is_none()
    }

    /// Leaves the workspace as it was last written, and makes the open work the latest.
    fn begin_new_workspace(&mut self) {
        self.autosave = Autosave::new(self.parent.clone());
        self.autosave.mark_changed();
    }
}
