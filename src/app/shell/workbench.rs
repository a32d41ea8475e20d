//! The open work together with the views of it, and the changes that must reach both.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dock::{self, Dock};
use crate::app::canvas::Canvas;
use crate::app::panels::Panels;
use crate::app::session::{
    AppState, Attachment, Baseline, Breakpoint, DocumentKind, Preset, SPEEDS, Session,
    SessionMessage, TickRange, UndoDirection, Work,
};
use crate::files::link::Link;
use crate::files::workspace::{AttachmentKind, Choices, KeptAttachment, KeptView, Workspace};
use crate::files::{self, FileError, Tab};
use crate::game::Gesture;
use crate::map::{Level, Map, MapError};
use crate::paint::sprites::art::{Art, ArtMarks};
use crate::paint::{Heat, PaintOptions, Viewpoint};
use crate::params::Params;
use crate::sim::PlayerId;

/// The name of [`ViewerChoices`] among a workspace's choices.
const VIEWER: &str = "viewer";

/// The names there of the baseline's name, and of the marks on the user's art.
const BASELINE_NAME: &str = "baseline_name";
const ART_MARKS: &str = "art_marks";

/// The name there of the user's own games that get the open map when they start.
const GAMES_ON_OWN_MAP: &str = "games_on_own_map";

/// What commands act on: the open work, and the canvas, the panels and the dock that show it.
pub struct Workbench {
    pub state: AppState,
    pub canvas: Canvas,
    pub panels: Panels,
    pub dock: Dock,
    /// Counts up whenever no mouse button is down, so all that one drag does is one undo step.
    gesture: Gesture,
}

impl Workbench {
    pub fn new(state: AppState) -> Self {
        Self {
            state,
            canvas: Canvas::default(),
            panels: Panels::default(),
            dock: Dock::new(&dock::default_layout()),
            gesture: Gesture(0),
        }
    }

    /// The drag or click under way, to which an edit belongs.
    pub fn gesture(&self) -> Gesture {
        self.gesture
    }

    /// Ends a drag, so that the next edit is another undo step.
    pub fn end_gesture(&mut self) {
        self.gesture.0 += 1;
        self.state.session.time_mut().release();
        self.state.session.settle_trace();
    }

    /// Edits the map. `label` names the change in the undo menu.
    pub fn set_map(&mut self, map: Map, label: &str) -> Result<(), MapError> {
        self.state.session.set_map(map, label, self.gesture)
    }

    /// Edits the tuning. `label` names the change in the undo menu.
    pub fn set_params(&mut self, params: Params, label: &str) {
        self.state.session.set_params(params, label, self.gesture);
    }

    /// Makes `preset` the one that the tuning is saved to, and compared with unless another is pinned.
    pub fn switch_preset(&mut self, preset: Preset) {
        self.state
            .session
            .documents_mut()
            .switch_preset(preset, self.gesture);
    }

    /// Undoes or redoes a step in the document `kind`, or else in the one that was changed last.
    pub fn undo_or_redo(
        &mut self,
        kind: Option<DocumentKind>,
        direction: UndoDirection,
    ) -> Result<(), MapError> {
        let session = &mut self.state.session;
        match kind.or(session.documents().last_changed(direction)) {
            Some(kind) => session.undo_or_redo(kind, direction, self.gesture),
            None => Ok(()),
        }
    }

    /// Removes the last corner of an outline that is being drawn in the map editor, which is what Delete
    /// and Undo mean meanwhile. Says whether there was one.
    pub fn take_back_corner(&mut self) -> bool {
        self.dock.is_visible(Tab::MapEditor) && self.panels.editor.take_back_corner()
    }

    /// Selects a player, if the game has that player, and says whether it has.
    pub fn select(&mut self, player: PlayerId) -> bool {
        if player.index() >= self.state.player_count() {
            return false;
        }
        self.state.options.selected = Some(player);
        true
    }

    /// Changes whose eyes the canvas shows. A player is also selected and followed.
    pub fn set_viewpoint(&mut self, viewpoint: Viewpoint) {
        if let Viewpoint::Player(player) = viewpoint {
            if !self.select(player) {
                return;
            }
            self.canvas.camera.follow();
        }
        self.state.options.viewpoint = viewpoint;
    }

    /// Takes the viewpoint and the camera of a link whose game is already open.
    pub fn show_as_in(&mut self, link: &Link, options: PaintOptions) {
        // Only with Spoilers could the sender have left the view of the seat, or selected another player.
        let seat = self.state.session.keyboard_player();
        self.state.shows_spoilers =
            seat.is_some() && [link.view.viewer, link.view.selected] != [seat; 2];
        self.state.options = PaintOptions {
            art: options.art.or(self.state.options.art.take()),
            ..options
        };
        match link.view.camera {
            Some(camera) => self.canvas.camera.restore(camera),
            None if link.view.viewer.is_some() && link.check.is_none() => {
                self.canvas.camera.follow()
            }
            None => {}
        }
        self.state.refresh();
    }

    /// Replaces the map, and ends its games.
    pub fn open_map(
        &mut self,
        level: impl Into<Arc<Level>>,
        path: Option<PathBuf>,
        is_saved: bool,
    ) {
        // The seat ends with its game, and so does the view that it imposed.
        if self.state.options.keyboard_player.is_some() {
            self.state.options.viewpoint = Viewpoint::Spectator;
        }
        self.state.session.open_map(level, path, is_saved);
        self.forget_map();
    }

    /// Drops all that pointed into the map that was open.
    pub fn forget_map(&mut self) {
        self.canvas.camera = Default::default();
        self.state.picked.clear();
        self.panels.forget_map();
    }

    /// Replaces all of the open work, and resets the views of it.
    pub fn replace_session(&mut self, mut session: Session) {
        // The port stays open. A game on it is hung up on, and begins anew in this work.
        session.set_connection(self.state.session.set_connection(None));
        session.set_listen_options(self.state.session.listen_options().clone());
        self.state.session = session;
        self.state.options = PaintOptions::at_start();
        self.state.shows_spoilers = false;
        self.panels = Panels::default();
        self.forget_map();
    }

    /// All that the user has made, as the keeper writes it.
    pub fn work(&self) -> Work<'_> {
        let mut choices = self.panels.choices();
        choices.put(VIEWER, &ViewerChoices::of(&self.state));
        choices.put(GAMES_ON_OWN_MAP, self.state.session.games_on_own_map());
        let mut attachments = self.panels.attachments();
        if let Some(pinned) = self.state.session.documents().pinned() {
            choices.put(BASELINE_NAME, &pinned.name);
            attachments.push(Attachment {
                kind: AttachmentKind::Baseline,
                content: pinned.clone(),
                is_unsaved: pinned.is_unsaved,
            });
        }
        if let Some(art) = &self.state.options.art {
            choices.put(ART_MARKS, &art.marks());
            attachments.push(Attachment {
                kind: AttachmentKind::GhostArt,
                content: art.clone(),
                is_unsaved: true,
            });
        }
        Work {
            session: &self.state.session,
            attachments,
            view: self.kept_view(),
            choices,
        }
    }

    /// Takes an attachment of a workspace, if it is one of those that no panel holds.
    fn restore_attachment(
        &mut self,
        kept: &KeptAttachment,
        folder: &Path,
        choices: &Choices,
    ) -> Result<(), FileError> {
        let path = folder.join(&kept.file);
        match kept.kind {
            AttachmentKind::Baseline => {
                let baseline = Baseline {
                    name: choices.get(BASELINE_NAME),
                    params: files::load_preset(&path)?,
                    is_unsaved: kept.is_unsaved,
                };
                self.state.session.documents_mut().pin(Some(baseline));
            }
            AttachmentKind::GhostArt => {
                let art = Art::load(&path)?;
                let marks = choices
                    .get::<Option<ArtMarks>>(ART_MARKS)
                    .unwrap_or(art.marks());
                self.state.options.art = Some(art.with_marks(marks).into());
            }
            _ => {}
        }
        Ok(())
    }

    /// The viewpoint, the overlays and the camera, as a workspace or a link stores them.
    pub fn kept_view(&self) -> KeptView {
        self.state.options.to_kept(self.canvas.camera.kept())
    }

    /// Replaces the open work by that of the workspace in `folder`. Gives a message for each game or
    /// attachment that could not be read; if the whole fails, the open work is untouched.
    pub fn restore(&mut self, workspace: &Workspace, folder: &Path) -> anyhow::Result<Vec<String>> {
        let mut session = Session::restore(workspace, folder)?;
        let mut errors = Vec::new();
        for message in session.take_messages() {
            if let SessionMessage::Error(text) = message {
                errors.push(text);
            }
        }
        self.replace_session(session);
        let unread = self.panels.restore(workspace, folder);
        errors.extend(unread.iter().map(ToString::to_string));
        self.state.options = PaintOptions::from_kept(&workspace.view);
        for kept in &workspace.attachments {
            let result = self.restore_attachment(kept, folder, &workspace.choices);
            errors.extend(result.err().map(|error| error.to_string()));
        }
        workspace
            .choices
            .get::<ViewerChoices>(VIEWER)
            .apply_to(&mut self.state);
        self.state
            .session
            .set_games_on_own_map(workspace.choices.get(GAMES_ON_OWN_MAP));
        if let Some(camera) = workspace.view.camera {
            self.canvas.camera.restore(camera);
        }
        self.state.refresh();
        Ok(errors)
    }
}

/// How the game is watched, beyond what a link holds too. The fields' names are stored.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ViewerChoices {
    shows_spoilers: bool,
    skips_turns: bool,
    hides_fog: bool,
    hides_roles: bool,
    compares_one_at_a_time: bool,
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
            compares_one_at_a_time: state.comparing.is_one_at_a_time,
            heat: state.options.heat,
            speed: time.speed(),
            range: time.range(),
            is_looping: time.is_looping(),
            breakpoints: state.session.breakpoints().all().to_vec(),
        }
    }

    /// Sets these choices in a `state` that still has the defaults.
    fn apply_to(self, state: &mut AppState) {
        state.shows_spoilers = self.shows_spoilers;
        state.options.fog = !self.hides_fog;
        state.options.reveal_roles = !self.hides_roles;
        state.options.heat = self.heat;
        state.comparing.is_one_at_a_time = self.compares_one_at_a_time;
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
