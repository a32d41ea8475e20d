//! How large the players are drawn, and on which spots.
//!
//! Players do not collide with each other, so several can be in one place. Each is then drawn on a
//! spot of its own nearby. The game knows nothing of that.

use egui::{Rect, vec2};

use super::sprites::proportions::{FEET, HEM, PACK, TOP};
use super::{Scene, View};
use crate::geom::{DoorSet, Point};
use crate::map::Level;
use crate::sim::{MAX_SEATS, PlayerId, PlayerSet};

/// The least distance between two spots, in units.
const MIN_GAP: f64 = 0.8;

/// Figures that are larger than life keep this many of their sizes apart.
const GAP_IN_SIZES: f64 = 1.15;

/// The smallest figure is 18 points tall. Above that it still grows with `ghost.size`, by these points to a unit.
const MIN_SIZE: f64 = 18.0 / (FEET - TOP) as f64;
const MIN_GROWTH: f64 = 4.0;

/// What a figure covers above its head, as a share of its size.
const HEADROOM: f32 = 0.1;

/// A crowd is eased apart in at most this many rounds.
const MAX_ROUNDS: usize = 80;

/// Players in the very same place part in directions that are this many radians from one seat to the next.
const GOLDEN_ANGLE: f64 = 2.399_963;

/// How far a push is bent toward the player's own direction, as a share of the gap.
const SIDEWAYS_BIAS: f64 = 0.2;

/// A push aims for this many times the gap, which ends the rounds sooner, and goes this share of the way there.
const OVERSHOOT: f64 = 1.04;
const PUSH_SHARE: f64 = 0.4;

/// The angles, in radians, by which a push against a wall is turned, one after another, so that it
/// slides along it.
const TURNS: [f64; 5] = [0.0, 1.0, -1.0, 1.7, -1.7];

/// A spot needs this many units of floor beyond it.
const WALL_MARGIN: f64 = 0.25;

/// The players that a frame shows.
#[derive(Clone, Copy, Default)]
pub struct Figures {
    pub shown: PlayerSet,
    /// The size of a figure, in points.
    pub size: f32,
    spots: [Point; MAX_SEATS],
}

impl Figures {
    pub fn new(scene: &Scene, view: &View) -> Self {
        let game_state = scene.moment.game_state;
        let size = figure_size(scene.looks.ghost.size, view);
        let mut figures = Self {
            shown: scene.shown(),
            size,
            ..Self::default()
        };
        for player in figures.shown.iter() {
            figures.spots[player.index()] = scene.place(player);
        }
        let gap = MIN_GAP.max((GAP_IN_SIZES * f64::from(size) / view.scale).min(2.0 * MIN_GAP));
        let is_in_the_open = |&player: &PlayerId| !scene.moment.is_hidden(player);
        let living: PlayerSet = (figures.shown & game_state.living())
            .iter()
            .filter(is_in_the_open)
            .collect();
        let ghosts = figures.shown - game_state.living();
        figures.spread(living, PlayerSet::NONE, gap, Some(scene.moment.level));
        figures.spread(ghosts, living, gap, None);
        figures
    }

    /// Where a player who is shown is drawn.
    pub fn spot(&self, player: PlayerId) -> Point {
        self.spots[player.index()]
    }

    /// What a player covers on the screen.
    pub fn rect(&self, scene: &Scene, view: &View, player: PlayerId) -> Rect {
        let ghost = &scene.looks.ghost;
        let mut top = TOP;
        let mut bottom = FEET;
        if !scene.moment.game_state.is_alive(player) {
            top -= (ghost.hover_offset + ghost.hover_amplitude) as f32;
            bottom = HEM + ghost.tail_length as f32;
        }
        top -= HEADROOM;
        let at = view.screen_from_world(self.spot(player));
        Rect::from_min_max(
            at + vec2(PACK.min.x, top) * self.size,
            at + vec2(-PACK.min.x, bottom) * self.size,
        )
    }

    /// The player who is drawn nearest to `at`, within `reach` units.
    #[cfg(feature = "app")]
    pub fn nearest(&self, at: Point, reach: f64) -> Option<PlayerId> {
        let near = self
            .shown
            .iter()
            .filter(|&player| self.spot(player).within(reach, at));
        near.min_by(|&a, &b| {
            self.spot(a)
                .distance(at)
                .total_cmp(&self.spot(b).distance(at))
        })
    }

    /// Moves the spots of `movers` apart, and away from those of `fixed`. With a level, they stay on its floor.
    fn spread(&mut self, movers: PlayerSet, fixed: PlayerSet, gap: f64, level: Option<&Level>) {
        for _ in 0..MAX_ROUNDS {
            let mut is_settled = true;
            for player in movers.iter() {
                let own = self.spot(player);
                let mut push = Point::ZERO;
                for other in movers
                    .iter()
                    .chain(fixed.iter())
                    .filter(|&other| other != player)
                {
                    let away = own - self.spot(other);
                    if away.length() < gap {
                        // Two players on one spot have no direction between them, so each leans its
                        // own fixed way.
                        let aside = Point::from_angle(f64::from(player.0) * GOLDEN_ANGLE)
                            * SIDEWAYS_BIAS
                            * gap;
                        push = push
                            + (away + aside).unit()
                                * (OVERSHOOT * gap - away.length())
                                * PUSH_SHARE;
                    }
                }
                if push == Point::ZERO {
                    continue;
                }
                is_settled = false;
                // A figure must not be pushed through a wall, or it would seem to be in another
                // room.
                let mut ways = TURNS.into_iter().map(|turn| own + push.rotated(turn));
                let is_open = |to: &Point| {
                    let clear = *to + (*to - own).unit() * WALL_MARGIN;
                    level.is_none_or(|level| level.walk.sees(own, clear, &DoorSet::NONE))
                };
                self.spots[player.index()] = ways.find(is_open).unwrap_or(own);
            }
            if is_settled {
                return;
            }
        }
    }
}

/// A size in units as one in points: true to life, unless that is too small to make out.
pub fn figure_size(size: f64, view: &View) -> f32 {
    (size * view.scale).max(MIN_SIZE + MIN_GROWTH * (size - 0.3).max(0.0)) as f32
}
