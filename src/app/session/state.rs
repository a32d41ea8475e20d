//! What every panel may read.

use std::sync::Arc;

use super::{Comparing, Session, Side};
use crate::files::Settings;
use crate::game::Moment;
use crate::geom::{DoorSet, Point, Segment};
use crate::map::{Item, Level};
use crate::paint::tuning_preview::TuningFocus;
use crate::paint::{Overlays, PaintOptions, Scene, ViewerKnowledge, Viewpoint};
use crate::params::{Params, Tunable};
use crate::sim::{PlayerId, Roster};

/// The state that panels read: the session, the view's options and the user's settings.
pub struct AppState {
    pub session: Session,
    /// How the canvas is drawn, and who is selected.
    pub options: PaintOptions,
    pub settings: Settings,
    /// What the pointer is over, as the panels set it in the last frame.
    pub hovered: Hovered,
    /// The overlays that the V key brings back.
    pub stashed_overlays: Overlays,
    /// Why there is no sound, if there is none.
    pub why_silent: Option<String>,
    /// The items that are picked in the map editor. "Selected" is kept for the player.
    pub picked: Vec<Item>,
    /// A person at the keyboard may be shown what their player does not know.
    pub shows_spoilers: bool,
    /// How the game on screen is drawn, as of the last refresh.
    pub looks: Params,
    pub comparing: Comparing,
}

/// What the pointer is over in a panel, for the canvas to highlight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hovered {
    pub player: Option<PlayerId>,
    pub spot: Option<Point>,
    pub ray: Option<Segment>,
    pub item: Option<Item>,
    pub tuning: Option<TuningFocus>,
}

impl AppState {
    pub fn new(
        session: Session,
        options: PaintOptions,
        settings: Settings,
        why_silent: Option<String>,
    ) -> Self {
        let mut state = Self {
            looks: session.looks(),
            session,
            options,
            settings,
            hovered: Hovered::default(),
            stashed_overlays: Overlays::DEBUG,
            why_silent,
            picked: Vec::new(),
            shows_spoilers: false,
            comparing: Comparing::default(),
        };
        state.refresh();
        state
    }

    /// Drops selections of what is gone, and brings the painter's options in line with the settings.
    pub fn refresh(&mut self) {
        self.looks = self.session.looks();
        let player_count = self.player_count();
        self.picked
            .retain(|&item| !self.session.map().points(item).is_empty());
        self.options.keyboard_player = self.session.keyboard_player();
        if let Some(player) = self.spoiler_free_player() {
            self.options.viewpoint = Viewpoint::Player(player);
            self.options.selected = Some(player);
        }
        let options = &mut self.options;
        options.reduced_motion = self.settings.reduced_motion;
        options.symbols = self.settings.symbols;
        options.highlighted = self.hovered.player;
        options.selected = options
            .selected
            .filter(|player| player.index() < player_count);
        if matches!(options.viewpoint, Viewpoint::Player(player) if player.index() >= player_count)
        {
            options.viewpoint = Viewpoint::Spectator;
        }
        // A pause would tell a player of what it has missed.
        self.session
            .breakpoints_mut()
            .set_suspended(options.viewpoint != Viewpoint::Spectator);
    }

    /// The player at the keyboard, while the window has to keep to its view.
    pub fn spoiler_free_player(&self) -> Option<PlayerId> {
        self.options
            .keyboard_player
            .filter(|_| !self.shows_spoilers && !self.session.is_at_end())
    }

    /// The player at the keyboard and the moment on screen, until the game is over.
    pub fn seat(&self) -> Option<(PlayerId, Moment<'_>)> {
        let moment = self
            .moment()
            .filter(|moment| moment.game_state.ended.is_none())?;
        let player = self
            .options
            .keyboard_player
            .filter(|&own| moment.game_state.everyone().contains(own))?;
        Some((player, moment))
    }

    /// The players of the game on screen, or of the next one while there is none.
    pub fn player_count(&self) -> usize {
        let of_next_game = self.session.params().game.players as usize;
        self.moment()
            .map_or(of_next_game, |moment| moment.history.players.len())
    }

    /// The names and colours of the players on screen.
    pub fn roster(&self) -> &Roster {
        self.moment()
            .map_or(Roster::COLORS, |moment| moment.roster())
    }

    /// What a player on screen is called.
    pub fn name(&self, player: PlayerId) -> &str {
        self.roster().name(player)
    }

    /// The game at the tick on screen. `None` while the map cannot host a game.
    pub fn moment(&self) -> Option<Moment<'_>> {
        self.session.moment()
    }

    /// What the viewer may be shown of a moment. Every panel that tells of the game asks this.
    pub fn knowledge<'a>(&self, moment: Moment<'a>) -> ViewerKnowledge<'a> {
        ViewerKnowledge::new(moment, self.options.viewpoint, self.options.reveal_roles)
    }

    /// Whether a player's goals, reasons and beliefs may be shown.
    pub fn is_open_mind(&self, player: PlayerId) -> bool {
        self.moment()
            .is_some_and(|moment| self.knowledge(moment).open_minds().contains(player))
    }

    pub fn scene(&self) -> Option<Scene<'_>> {
        Some(Scene {
            moment: self.moment()?,
            looks: &self.looks,
            options: &self.options,
            lead: self.session.time().lead(),
        })
    }

    /// The tuning and the baseline, as far as a lab that `shows` some of the tunables is to draw them.
    pub fn sides(&self, shows: impl Fn(&Tunable) -> bool) -> Vec<Side<'_>> {
        let documents = self.session.documents();
        self.comparing
            .sides(documents.baseline(), documents.params(), shows)
    }

    /// The level on screen.
    pub fn level(&self) -> &Arc<Level> {
        self.moment()
            .map_or(self.session.level(), |moment| moment.level)
    }

    /// The closed doors that the viewer knows of.
    pub fn closed_doors(&self) -> DoorSet {
        self.moment().map_or(DoorSet::NONE, |moment| {
            self.knowledge(moment).closed_doors()
        })
    }
}
