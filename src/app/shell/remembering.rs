//! Brings the last work back at the start, and keeps the present work for the next.

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use egui::Context;

use super::App;
use super::recovery_files::RecoveryCopy;
use super::workspaces::{WorkspaceFolder, WorkspaceKeeper, closed_workspaces};
use crate::app::dialogs::{Dialog, EarlierWork};
use crate::app::session::Session;
use crate::files;
use crate::files::workspace::{KeptView, Workspace};
use crate::paint::PaintOptions;

/// What a new window opens with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The latest work that no other window has open, if there is any.
    Resume,
    /// What the command line says. Earlier work stays the latest until the user changes something.
    AsGiven,
    /// What the command line says, which is the latest work from now on.
    Afresh,
}

impl App {
    /// Call once, before the first frame.
    pub fn start(&mut self, start: Start) {
        let mut closed = self.closed_workspaces().into_iter();
        match start {
            Start::Resume => {
                if let Some(latest) = closed.next() {
                    match self.open_workspace(&latest) {
                        Ok(()) => self.tell_of_return(),
                        Err(error) => {
                            self.notices.error(error.context("Your last work could not be brought back"))
                        }
                    }
                }
            }
            Start::AsGiven => self.keeper.wait_for_a_change(&self.state.session),
            Start::Afresh => {}
        }
        // Of the older ones, only those with something to lose stay.
        for older in closed.skip(usize::from(start != Start::Resume)) {
            if Workspace::load(&older).is_ok_and(|workspace| !workspace.has_work()) {
                self.delete_workspace(&older);
            }
        }
        self.offer_recovery();
    }

    fn tell_of_return(&mut self) {
        let others = if self.earlier_work().is_empty() { "" } else { ", or open earlier work" };
        self.notices.success(format!(
            "Back where you left off, and paused. In the File menu you can start afresh{others}"
        ));
    }

    fn closed_workspaces(&self) -> Vec<PathBuf> {
        self.config.workspaces_folder().as_deref().map(closed_workspaces).unwrap_or_default()
    }

    /// The closed workspaces that hold something which is in no file of the user's.
    pub(super) fn earlier_work(&self) -> Vec<EarlierWork> {
        let entries = self.closed_workspaces().into_iter().filter_map(EarlierWork::read);
        entries.filter(|entry| entry.workspace.has_work()).collect()
    }

    /// The present work stays in its own folder.
    pub(super) fn open_workspace(&mut self, path: &Path) -> anyhow::Result<()> {
        let folder = WorkspaceFolder::claim(path).context("another window has that work open")?;
        let workspace = Workspace::load(path)?;
        self.replace_session(Session::restore(&workspace, path)?);
        self.keeper = WorkspaceKeeper::resume(self.config.workspaces_folder(), folder);
        self.state.options = PaintOptions::from_kept(&workspace.view);
        if let Some(camera) = workspace.view.camera {
            self.canvas.camera.restore(camera);
        }
        self.state.refresh();
        Ok(())
    }

    pub(super) fn delete_workspace(&mut self, path: &Path) {
        if let Ok(folder) = WorkspaceFolder::claim(path) {
            folder.delete();
        }
    }

    /// The present work stays in its own folder.
    pub(super) fn begin_other_work(&mut self, session: Session) {
        self.replace_session(session);
        self.keeper = WorkspaceKeeper::new(self.config.workspaces_folder());
        if !self.earlier_work().is_empty() {
            self.notices.info("What you had is under File, Earlier work");
        }
    }

    fn replace_session(&mut self, session: Session) {
        self.state.session = session;
        self.state.options = PaintOptions::at_start();
        self.forget_map();
    }

    pub(super) fn kept_view(&self) -> KeptView {
        self.state.options.to_kept(self.canvas.camera.kept())
    }

    /// Call between gestures.
    pub(super) fn keep_work(&mut self, ctx: &Context) -> anyhow::Result<()> {
        if let Some(wait) = self.keeper.keep(&self.state.session, self.kept_view())? {
            ctx.request_repaint_after(wait);
        }
        Ok(())
    }

    /// Writes all at once, and says whether the work is safe. If not, the user has to be asked before it goes.
    pub(super) fn keep_work_now(&mut self) -> bool {
        if let Err(error) = self.keeper.flush(&self.state.session, self.kept_view()) {
            self.notices.error(error);
        }
        self.keeper.is_keeping()
    }

    pub(super) fn offer_recovery(&mut self) {
        self.recoverable = self.config.recovery_folder().as_deref().and_then(RecoveryCopy::find_abandoned);
        if let Some(copy) = &self.recoverable {
            self.dialog = Some(Dialog::Recover { origin: copy.origin.clone() });
        }
    }

    /// The old copy goes only once the workspace has the map.
    pub(super) fn recover_map(&mut self) -> anyhow::Result<()> {
        let Some(copy) = self.recoverable.take() else { return Ok(()) };
        let level = files::load_draft(&copy.map_path())?;
        self.keep_work_now();
        self.keeper = WorkspaceKeeper::new(self.config.workspaces_folder());
        self.open_map(level, copy.origin.clone(), false);
        if self.keep_work_now() {
            copy.discard();
        }
        Ok(())
    }

    /// Goes on to offer the next one, if several windows crashed.
    pub(super) fn discard_recoverable_map(&mut self) {
        if let Some(copy) = self.recoverable.take() {
            copy.discard();
            self.offer_recovery();
        }
    }
}

impl Drop for App {
    /// The end may come with no warning, even by a panic in the middle of a gesture.
    fn drop(&mut self) {
        self.keep_work_now();
    }
}
