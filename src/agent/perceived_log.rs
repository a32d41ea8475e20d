//! What a player has perceived since its last question, without the glances that showed nothing new.

use super::{Behavior, Detail, Perceived, Percept};
use crate::map::AreaId;
use crate::sim::{MAX_PLAYERS, Observation, PlayerSet};

/// As much of a sighting as is worth telling again when it changes.
#[derive(Clone, Copy, PartialEq)]
struct Appearance {
    area: Option<AreaId>,
    behavior: Behavior,
}

#[derive(Clone, Default)]
pub struct PerceivedLog {
    entries: Vec<Perceived>,
    own_area: Option<AreaId>,
    /// By player, for those in view.
    in_view: [Option<Appearance>; MAX_PLAYERS],
    /// Those seen in the glance that is under way.
    glimpsed: PlayerSet,
    is_game_over: bool,
}

impl PerceivedLog {
    pub fn note(&mut self, percept: &Percept) {
        if self.is_game_over {
            return;
        }
        let level = percept.now.level;
        let is_news = match *percept.observation {
            Observation::Saw(player, seen) => {
                let appearance = Appearance { area: level.area_at(seen.at), behavior: seen.doing.into() };
                self.glimpsed = self.glimpsed.with(player);
                self.in_view[player.index()].replace(appearance) != Some(appearance)
            }
            Observation::Looked { from, .. } => {
                for player in (PlayerSet::first(MAX_PLAYERS) - std::mem::take(&mut self.glimpsed)).iter() {
                    if self.in_view[player.index()].take().is_some() {
                        self.entries.push(Perceived::new(
                            percept.now.tick,
                            Detail::LostSight { player },
                            level,
                        ));
                    }
                }
                let area = level.area_at(from);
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

    pub fn clear(&mut self) {
        self.entries.clear();
    }
}
