//! What one player would see from a place on the map, with someone else standing there to be seen.
//!
//! It is a history of one tick, painted as any game is, so it cannot differ from a player's view on the canvas.

use std::f64::consts::TAU;
use std::sync::Arc;

use egui::{Context, Rect, Shape};

use crate::files::HudParts;
use crate::game::History;
use crate::geom::{DoorSet, Point};
use crate::map::Level;
use crate::paint::hud::HudLayout;
use crate::paint::{PaintOptions, Renderer, Scene, View, Viewpoint};
use crate::params::Params;
use crate::sim::{
    ActorStatus, GameState, Life, Player, PlayerId, PlayerSet, Role, Sabotage, SabotageKind, Tick,
};

/// The directions in which a free line of sight is looked for, and the steps along each, in units.
const DIRECTIONS: u8 = 24;
const STEP: f64 = 0.25;
const MAX_STEPS: u8 = 120;

/// Seconds by which the picture is past its tick, so that the lights have finished going out.
const SETTLED: f64 = 5.0;

/// One player's view of a staged scene.
pub struct SightStage<'a> {
    pub level: &'a Arc<Level>,
    pub params: &'a Params,
    pub eye: Point,
    pub role: Role,
    pub is_dark: bool,
    /// Where the other player stands.
    pub other: Point,
}

impl SightStage<'_> {
    /// How far a player of that role sees.
    pub fn radius(params: &Params, role: Role, is_dark: bool) -> f64 {
        let vision = &params.vision;
        match role {
            Role::Impostor => vision.impostor_radius,
            Role::Crew if is_dark => vision.crew_radius * vision.lights_factor,
            Role::Crew => vision.crew_radius,
        }
    }

    /// A place to stand in view of `eye`, that is `distance` from it or as near to that as the walls allow.
    /// It is along the longest free line, so it moves steadily as the distance does.
    pub fn place_in_view(level: &Level, eye: Point, distance: f64) -> Point {
        let ways = (0..DIRECTIONS)
            .map(|turn| Point::from_angle(TAU * f64::from(turn) / f64::from(DIRECTIONS)));
        let free_steps = |way: Point| {
            let is_free = |&step: &u8| {
                level
                    .sight
                    .sees(eye, eye + way * STEP * f64::from(step), &DoorSet::NONE)
            };
            Vec::from_iter(1..=MAX_STEPS).partition_point(is_free)
        };
        let longest = ways
            .map(|way| (free_steps(way), way))
            .max_by_key(|&(steps, _)| steps);
        longest.map_or(eye, |(steps, way)| {
            eye + way * distance.min(STEP * steps.saturating_sub(2) as f64)
        })
    }

    fn history(&self) -> History {
        let rules = Arc::new(self.params.clone());
        let mut history = History::new(0, self.level.clone(), rules.clone());
        let players = [self.role, Role::Crew].map(|role| Player {
            role,
            life: Life::Alive,
            tasks: Arc::default(),
            kill_ready: Tick::NEVER,
            button_presses: 0,
        });
        let [viewer, other] = players.each_ref().map(|player| history.add_player(player));
        let lights = Sabotage {
            kind: SabotageKind::Lights,
            since: Tick(0),
            deadline: Tick::NEVER,
            panels: Default::default(),
        };
        let game_state = GameState {
            players: players.into(),
            sabotage: self.is_dark.then_some(lights),
            ..GameState::default()
        };
        history.begin_tick(Tick(0), self.level, &rules, &game_state);
        history.record_player(viewer, self.eye, &ActorStatus::STANDING, &None);
        let is_seen = history.at(Tick(0)).sees(viewer, self.other);
        let facing = (self.other - self.eye).unit();
        let sees = if is_seen {
            PlayerSet::only(other)
        } else {
            PlayerSet::NONE
        };
        history.record_player(
            viewer,
            self.eye,
            &ActorStatus {
                facing,
                sees,
                ..ActorStatus::STANDING
            },
            &None,
        );
        history.record_player(
            other,
            self.other,
            &ActorStatus {
                facing: -facing,
                ..ActorStatus::STANDING
            },
            &None,
        );
        history
    }

    /// Paints it into `rect`, whose shorter side shows `reach` units on either side of the eye.
    pub fn paint(
        &self,
        ctx: &Context,
        renderer: &mut Renderer,
        slot: (&'static str, usize),
        rect: Rect,
        reach: f64,
    ) -> Vec<Shape> {
        let history = self.history();
        let options = PaintOptions {
            viewpoint: Viewpoint::Player(PlayerId(0)),
            reduced_motion: true,
            hides_names: true,
            ..PaintOptions::default()
        };
        let scene = Scene {
            moment: history.at(Tick(0)),
            looks: self.params,
            options: &options,
            lead: SETTLED,
        };
        let view = View {
            rect,
            centre: self.eye,
            scale: f64::from(rect.size().min_elem().max(1.0)) / 2.0 / reach.max(1.0),
        };
        let renderer = renderer.for_picture(slot, self.level, self.params);
        renderer
            .paint(ctx, &scene, view, &HudLayout::new(rect, HudParts::NONE, 2))
            .world
    }
}
