//! What every panel may read, and how it asks for changes.

use super::Session;
use super::command::Command;
use super::home::Settings;
use crate::game::Moment;
use crate::geom::{DoorSet, Point, Segment};
use crate::map::Item;
use crate::paint::{Overlays, PaintOptions, Renderer, Scene, Viewpoint};
use crate::sim::PlayerId;

pub struct State {
    pub session: Session,
    pub options: PaintOptions,
    pub settings: Settings,
    /// From the last frame.
    pub hints: Hints,
    /// What the V key brings back.
    pub stashed_overlays: Overlays,
    pub why_silent: Option<String>,
    /// The map editor's selection.
    pub picked: Vec<Item>,
}

/// What the pointer is over in one panel, for the canvas to mark.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hints {
    pub player: Option<PlayerId>,
    pub spot: Option<Point>,
    pub ray: Option<Segment>,
    pub item: Option<Item>,
}

impl State {
    pub fn new(
        session: Session,
        options: PaintOptions,
        settings: Settings,
        why_silent: Option<String>,
    ) -> Self {
        let mut state = Self {
            session,
            options,
            settings,
            hints: Hints::default(),
            stashed_overlays: Overlays::DEBUG,
            why_silent,
            picked: Vec::new(),
        };
        state.refresh();
        state
    }

    /// Brings the painter's options in line with the settings and with who is in the game.
    pub fn refresh(&mut self) {
        let players = self.session.params().game.players as usize;
        self.picked.retain(|&item| !self.session.map().points(item).is_empty());
        let options = &mut self.options;
        (options.reduced_motion, options.symbols) = (self.settings.reduced_motion, self.settings.symbols);
        options.highlighted = self.hints.player;
        options.selected.take_if(|player| player.index() >= players);
        if matches!(options.viewpoint, Viewpoint::Player(player) if player.index() >= players) {
            options.viewpoint = Viewpoint::Spectator;
        }
    }

    /// `None` while the map cannot host a game.
    pub fn moment(&self) -> Option<Moment<'_>> {
        self.session.moment()
    }

    pub fn scene(&self) -> Option<Scene<'_>> {
        Some(Scene {
            moment: self.moment()?,
            looks: self.session.params(),
            options: &self.options,
            lead: self.session.lead(),
        })
    }

    /// The level on screen.
    pub fn level(&self) -> &std::sync::Arc<crate::map::Level> {
        self.moment().map_or(self.session.level(), |moment| moment.level)
    }

    pub fn closed(&self) -> DoorSet {
        self.moment().map_or(DoorSet::NONE, |moment| moment.game_state.closed)
    }
}

/// All that a panel gets.
pub struct Cx<'a> {
    pub state: &'a State,
    pub renderer: &'a mut Renderer,
    pub commands: &'a mut Vec<Command>,
    pub hints: &'a mut Hints,
}

impl Cx<'_> {
    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub fn send_if(&mut self, condition: bool, command: Command) {
        self.commands.extend(condition.then_some(command));
    }
}
