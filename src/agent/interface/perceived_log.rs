//! What a player has perceived since its last question: the news, and every glance. The names of
//! the fields of [`Glance`] and [`Glimpse`] are public.

use serde::Serialize;

use super::encoding::{console_used, rounded_point};
use crate::agent::{Behavior, CommonKnowledge, Detail, Perceived};
use crate::geom::Point;
use crate::map::{AreaId, Level};
use crate::sim::{MAX_PLAYERS, Observation, PlayerId, PlayerSet, Tick};

/// As much of a sighting as is worth telling again when it changes.
#[derive(Clone, Copy, PartialEq)]
struct Appearance {
    area: Option<AreaId>,
    behavior: Behavior,
}

/// The area that each player is in, found once for all who see it in one round of glances.
#[derive(Default)]
pub struct AreaCache([Option<PlaceInArea>; MAX_PLAYERS]);

#[derive(Clone, Copy)]
struct PlaceInArea {
    at: Point,
    area: Option<AreaId>,
}

impl AreaCache {
    fn of(&mut self, player: PlayerId, at: Point, level: &Level) -> Option<AreaId> {
        let known = &mut self.0[player.index()];
        known.take_if(|known| known.at != at);
        known
            .get_or_insert_with(|| PlaceInArea {
                at,
                area: level.area_at(at),
            })
            .area
    }
}

/// What one outside seat has perceived since it last answered.
#[derive(Clone, Default)]
pub struct PerceivedLog {
    entries: Vec<Perceived>,
    glances: Vec<Glance>,
    own_area: Option<AreaId>,
    /// By player, for those in view.
    in_view: [Option<Appearance>; MAX_PLAYERS],
    /// Those seen in the glance that is under way.
    glimpses: Vec<Glimpse>,
    is_game_over: bool,
}

impl PerceivedLog {
    /// Adds an observation by `me`, whose log it is. A sighting is news only if the player has come into
    /// view, changed room or changed what it does; every one is kept among the glances.
    pub fn note(
        &mut self,
        me: PlayerId,
        common: &CommonKnowledge,
        observation: &Observation,
        areas: &mut AreaCache,
    ) {
        if self.is_game_over {
            return;
        }
        let level = common.level;
        let is_news = match *observation {
            Observation::Saw(player, seen) => {
                let appearance = Appearance {
                    area: areas.of(player, seen.at, level),
                    behavior: seen.doing.into(),
                };
                self.glimpses.push(Glimpse {
                    player,
                    at: rounded_point(seen.at),
                    doing: appearance.behavior,
                    console: console_used(level, seen.doing),
                });
                self.in_view[player.index()].replace(appearance) != Some(appearance)
            }
            Observation::Looked { from, radius } => {
                let saw = std::mem::take(&mut self.glimpses);
                let in_view: PlayerSet = saw.iter().map(|glimpse| glimpse.player).collect();
                self.glances.push(Glance {
                    tick: common.tick,
                    at: rounded_point(from),
                    radius,
                    saw,
                });
                for player in (PlayerSet::first(MAX_PLAYERS) - in_view).iter() {
                    if self.in_view[player.index()].take().is_some() {
                        self.entries.push(Perceived::new(
                            common.tick,
                            Detail::LostSight { player },
                            level,
                        ));
                    }
                }
                let area = areas.of(me, from, level);
                std::mem::replace(&mut self.own_area, area) != area
            }
            Observation::RoundBegan { .. } => {
                self.own_area = None;
                self.in_view = Default::default();
                true
            }
            Observation::GameOver { .. } => {
                self.is_game_over = true;
                true
            }
            _ => true,
        };
        if is_news {
            self.entries
                .push(Perceived::of(common.tick, observation, level));
        }
    }

    pub fn entries(&self) -> &[Perceived] {
        &self.entries
    }

    pub fn glances(&self) -> &[Glance] {
        &self.glances
    }

    /// Empties the log once its question is answered. Who is in view is remembered.
    pub fn clear(&mut self) {
        self.glances.clear();
        self.entries.clear();
    }
}

/// One look around, whether or not it showed anything new. Alibis are made of these.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Glance {
    /// When it was.
    pub tick: Tick,
    /// Where the player stood, to a hundredth of a unit.
    pub at: Point,
    /// How far it could see.
    pub radius: f64,
    /// Whom it saw.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub saw: Vec<Glimpse>,
}

/// A player who was in view at a [`Glance`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Glimpse {
    /// Who it was.
    pub player: PlayerId,
    /// Where, to a hundredth of a unit.
    pub at: Point,
    /// What it was doing.
    pub doing: Behavior,
    /// The id of the console that it was using.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub console: Option<String>,
}
