//! Brings the last work back at the start, and keeps the present work for the next.

use std::path::Path;

use anyhow::Context as _;
use egui::Context;
use serde::{Deserialize, Serialize};

use super::App;
use super::recovery_files::RecoveryCopy;
use super::workspaces::{
    ClosedWorkspace, KeepError, WorkspaceFolder, WorkspaceKeeper, closed_workspaces,
};
use crate::app::canvas::Canvas;
use crate::app::command::Command;
use crate::app::dialogs::EarlierWork;
use crate::app::panels::Panels;
use crate::app::session::{
    AppState, Breakpoint, Piece, SPEEDS, Session, SessionMessage, TickRange, Work,
};
use crate::files;
use crate::files::workspace::{KeptView, Workspace};
use crate::game::MAX_BRANCHES;
use crate::host::page;
use crate::paint::{Heat, PaintOptions};

/// The name of [`ViewerChoices`] among a workspace's choices.
const VIEWER: &str = "viewer";

const WORK_WAS_LEFT: &str = "What you had is kept under File, Earlier work";

/// What a new window opens with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The work that was changed last, of all that no other window has open.
    Resume,
    /// What the command line says. Earlier work stays the latest until the user changes something.
    AsGiven,
    /// What the command line says, which is the latest work from now on.
    Afresh,
}

/// How the game is watched, beyond what a link holds too. The fields' names are stored.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ViewerChoices {
    shows_spoilers: bool,
    skips_turns: bool,
    hides_fog: bool,
    hides_roles: bool,
    heat: Option<Heat>,
    speed: f64,
    range: Option<TickRange>,
    is_looping: bool,
    breakpoints: Vec<Breakpoint>,
}

impl ViewerChoices {
    fn of(state: &AppState) -> Self {
        let time = state.session.time();
        Self {
            shows_spoilers: state.shows_spoilers,
            skips_turns: !time.waits_in_meetings(),
            hides_fog: !state.options.fog,
            hides_roles: !state.options.reveal_roles,
            heat: state.options.heat,
            speed: time.speed(),
            range: time.range(),
            is_looping: time.is_looping(),
            breakpoints: state.session.breakpoints().all().to_vec(),
        }
    }

    /// `state` must have the defaults.
    fn apply_to(self, state: &mut AppState) {
        state.shows_spoilers = self.shows_spoilers;
        state.options.fog = !self.hides_fog;
        state.options.reveal_roles = !self.hides_roles;
        state.options.heat = self.heat;
        state.session.breakpoints_mut().set(self.breakpoints);
        let time = state.session.time_mut();
        time.set_range(self.range.filter(|range| range.from <= range.to));
        if SPEEDS.contains(&self.speed) {
            time.set_speed(self.speed);
        }
        if self.is_looping {
            time.toggle_loop();
        }
        if self.skips_turns {
            time.toggle_waiting_in_meetings();
        }
    }
}

/// Takes the parts of an [`App`], so that its keeper can be borrowed beside them.
pub(super) fn work_of<'a>(state: &'a AppState, panels: &Panels, canvas: &Canvas) -> Work<'a> {
    let mut choices = panels.choices();
    choices.put(VIEWER, &ViewerChoices::of(state));
    let view = state.options.to_kept(canvas.camera.kept());
    Work {
        session: &state.session,
        attachments: panels.attachments(),
        view,
        choices,
    }
}

impl App {
    /// Call once, before the first frame.
    pub fn start(&mut self, start: Start) {
        self.migrate_recovery_files();
        let mut closed = self.closed_workspaces();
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
            (Start::Resume, Some(latest)) => match self.open_workspace(&latest.folder) {
                Ok(()) => self.tell_of_return(),
                Err(error) => self
                    .notices
                    .error(error.context("Your last work could not be brought back")),
            },
            (Start::Resume, None) => {}
            (Start::AsGiven, _) => {
                self.keeper
                    .wait_for_a_change(&work_of(&self.state, &self.panels, &self.canvas))
            }
            (Start::Afresh, _) => self.keeper.mark_changed(),
        }
        // Of the older ones, only those with something to lose stay.
        for older in closed {
            if older.workspace.is_ok_and(|workspace| !workspace.has_work()) {
                self.delete_workspace(&older.folder);
            }
        }
    }

    fn tell_of_return(&mut self) {
        let others = if self.earlier_work().is_empty() {
            ""
        } else {
            ", or open earlier work"
        };
        self.notices.success(format!(
            "Back where you left off, and paused. In the File menu you can start afresh{others}"
        ));
    }

    pub(in crate::app) fn work(&self) -> Work<'_> {
        work_of(&self.state, &self.panels, &self.canvas)
    }

    pub(super) fn kept_view(&self) -> KeptView {
        self.state.options.to_kept(self.canvas.camera.kept())
    }

    fn closed_workspaces(&self) -> Vec<ClosedWorkspace> {
        self.config
            .workspaces_folder()
            .as_deref()
            .map(closed_workspaces)
            .unwrap_or_default()
    }

    /// The closed workspaces that hold something which is in no file of the user's, the latest first.
    pub(in crate::app) fn earlier_work(&self) -> Vec<EarlierWork> {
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

    /// The present work stays in its own folder.
    pub(super) fn open_earlier_work(&mut self, folder: &Path) -> anyhow::Result<()> {
        let leaves_work = self.has_work_to_leave();
        self.open_workspace(folder)?;
        self.keeper.mark_changed();
        if leaves_work {
            self.notices.success(WORK_WAS_LEFT);
        }
        Ok(())
    }

    fn open_workspace(&mut self, path: &Path) -> anyhow::Result<()> {
        let folder = WorkspaceFolder::claim(path).context("another window has that work open")?;
        let workspace = Workspace::load(path)?;
        log::debug!(
            "restoring {} from {:?}",
            path.display(),
            workspace.files().collect::<Vec<_>>()
        );
        let mut session = Session::restore(&workspace, path)?;
        let mut errors: Vec<String> = session
            .take_messages()
            .into_iter()
            .filter_map(|message| {
                if let SessionMessage::Error(text) = message {
                    Some(text)
                } else {
                    None
                }
            })
            .collect();
        self.replace_session(session);
        errors.extend(
            self.panels
                .restore(&workspace, path)
                .iter()
                .map(ToString::to_string),
        );
        self.state.options = PaintOptions::from_kept(&workspace.view);
        workspace
            .choices
            .get::<ViewerChoices>(VIEWER)
            .apply_to(&mut self.state);
        if let Some(camera) = workspace.view.camera {
            self.canvas.camera.restore(camera);
        }
        self.state.refresh();

        if errors.is_empty() {
            let work = work_of(&self.state, &self.panels, &self.canvas);
            self.keeper =
                WorkspaceKeeper::resume(self.config.workspaces_folder(), folder, &workspace, &work);
        } else {
            // Going on in the same folder would delete the files that could not be read this time.
            self.begin_new_workspace(false);
        }
        for error in errors {
            self.notices.error(error);
        }
        Ok(())
    }

    pub(super) fn delete_workspace(&mut self, path: &Path) {
        if let Ok(folder) = WorkspaceFolder::claim(path) {
            log::debug!("deleting {}", path.display());
            folder.delete();
        }
    }

    /// The present work stays in its own folder.
    pub(super) fn begin_other_work(&mut self, session: Session) {
        let leaves_work = self.has_work_to_leave();
        self.replace_session(session);
        self.begin_new_workspace(leaves_work);
    }

    /// Whether the folder would be listed under Earlier work if the window left it now.
    fn has_work_to_leave(&self) -> bool {
        !self.work().unsaved().is_empty() && self.keeper.why_not_keeping().is_none()
    }

    /// Leaves the folder as it was last written, and makes the open work the latest.
    pub(super) fn begin_new_workspace(&mut self, leaves_work: bool) {
        self.keeper = WorkspaceKeeper::new(self.config.workspaces_folder());
        self.keeper.mark_changed();
        if leaves_work {
            self.notices.success(WORK_WAS_LEFT);
        }
    }

    fn replace_session(&mut self, session: Session) {
        self.state.session = session;
        self.state.options = PaintOptions::at_start();
        self.state.shows_spoilers = false;
        self.panels = Panels::default();
        self.forget_map();
    }

    /// Call between gestures. Gives the commands that make room, or tell of work that cannot be kept.
    pub(super) fn keep_work(&mut self, ctx: &Context) -> Vec<Command> {
        self.panels.experiments.watch_jobs(ctx);
        self.panels.seats.trial.watch_job(ctx);
        let was_keeping = self.keeper.why_not_keeping().is_none();
        let work = work_of(&self.state, &self.panels, &self.canvas);
        if let Some(wait) = self.keeper.keep(&work) {
            ctx.request_repaint_after(wait);
        }
        let cause = self.keeper.why_not_keeping();
        let is_at_risk = cause.is_some() && !work.unsaved().is_empty();
        page::ask_before_leaving(is_at_risk);
        // Files are offered once for each spell in which a store fails, as soon as there is something to lose.
        self.has_offered_files &= cause.is_some();
        let must_offer_files =
            is_at_risk && !self.has_offered_files && self.config.workspaces_folder().is_some();
        if let Some(cause) = cause.filter(|_| was_keeping) {
            self.notices.error(format!(
                "Your work cannot be kept for the next start, so save it yourself: {cause}"
            ));
        }
        // A question must not take the place of a dialog that is being answered.
        if self.dialog.is_some() {
            return Vec::new();
        }
        // Whoever keeps too many branches open is asked again at the next one, not in every frame.
        let branches = self.state.session.all_branches().len();
        let has_grown = branches > std::mem::replace(&mut self.branch_count, branches);
        let mut commands = Vec::new();
        commands
            .extend((has_grown && branches > MAX_BRANCHES).then_some(Command::MakeRoomForBranches));
        commands.extend(must_offer_files.then_some(Command::KeepWork));
        self.has_offered_files |= must_offer_files;
        commands
    }

    /// Writes all at once.
    pub(super) fn keep_work_now(&mut self) -> Result<(), KeepError> {
        self.keeper
            .flush(&work_of(&self.state, &self.panels, &self.canvas))
    }

    /// Moves the maps that crashes of the first release left to Earlier work. One that cannot be moved stays.
    fn migrate_recovery_files(&mut self) {
        for copy in self
            .config
            .recovery_folder()
            .as_deref()
            .map(RecoveryCopy::find_all)
            .unwrap_or_default()
        {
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
                Ok(self.keeper.set_aside(
                    &work,
                    &[Piece::Map],
                    "A map from before a crash".to_owned(),
                )?)
            };
            match migrate() {
                Ok(()) => {
                    copy.discard();
                    self.notices
                        .success("A map from before a crash is under File, Earlier work");
                }
                Err(error) => self.notices.error(error),
            }
        }
    }
}

impl Drop for App {
    /// The end may come with no warning, even by a panic in the middle of a gesture.
    fn drop(&mut self) {
        _ = self.keep_work_now();
    }
}
