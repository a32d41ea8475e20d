//! What a player has perceived since its last question: the news, and every glance.

use super::ids::console_used;
use super::rounding::hundredths;
use crate::agent::{Behavior, Detail, Glance, Glimpse, Perceived, Percept};
use crate::geom::Point;
use crate::map::{AreaId, Level};
use crate::sim::{MAX_PLAYERS, Observation, PlayerId, PlayerSet};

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
    /// `me` is the player whose log it is.
    pub fn note(&mut self, me: PlayerId, percept: &Percept, areas: &mut AreaCache) {
        if self.is_game_over {
            return;
        }
        let level = percept.common.level;
        let is_news = match *percept.observation {
            Observation::Saw(player, seen) => {
                let appearance = Appearance {
                    area: areas.of(player, seen.at, level),
                    behavior: seen.doing.into(),
                };
                self.glimpses.push(Glimpse {
                    player,
                    at: hundredths(seen.at),
                    doing: appearance.behavior,
                    console: console_used(level, seen.doing),
                });
                self.in_view[player.index()].replace(appearance) != Some(appearance)
            }
            Observation::Looked { from, radius } => {
                let saw = std::mem::take(&mut self.glimpses);
                let in_view: PlayerSet = saw.iter().map(|glimpse| glimpse.player).collect();
                self.glances.push(Glance {
                    tick: percept.common.tick,
                    at: hundredths(from),
                    radius,
                    saw,
                });
                for player in (PlayerSet::first(MAX_PLAYERS) - in_view).iter() {
                    if self.in_view[player.index()].take().is_some() {
                        self.entries.push(Perceived::new(
                            percept.common.tick,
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
            self.entries.push(percept.perceived());
        }
    }

    pub fn entries(&self) -> &[Perceived] {
        &self.entries
    }

    pub fn glances(&self) -> &[Glance] {
        &self.glances
    }

    pub fn clear(&mut self) {
        self.glances.clear();
        self.entries.clear();
    }
}
