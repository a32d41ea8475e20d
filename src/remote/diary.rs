//! What a player has perceived since its last question, without the glances that showed nothing new.

use crate::agent::{Detail, Perceived, Percept};
use crate::map::AreaId;
use crate::sim::{MAX_PLAYERS, Observation, PlayerSet};

#[derive(Default)]
pub struct Diary {
    entries: Vec<Perceived>,
    area: Option<AreaId>,
    /// For each player in view: where, and doing what.
    known: [Option<(Option<AreaId>, &'static str)>; MAX_PLAYERS],
    /// Those seen in the glance that is under way.
    glimpsed: PlayerSet,
}

impl Diary {
    /// Says whether the game is over.
    pub fn note(&mut self, percept: &Percept) -> bool {
        let (now, level) = (percept.now, percept.now.level);
        let is_news = match *percept.observation {
            Observation::Saw(player, seen) => {
                let state = Some((level.area_at(seen.at), seen.doing.name()));
                self.glimpsed = self.glimpsed.with(player);
                std::mem::replace(&mut self.known[player.index()], state) != state
            }
            Observation::Looked { from, .. } => {
                for player in (PlayerSet::first(MAX_PLAYERS) - std::mem::take(&mut self.glimpsed)).iter() {
                    if self.known[player.index()].take().is_some() {
                        self.entries.push(Perceived::new(now.tick, Detail::LostSight { player }, level));
                    }
                }
                let area = level.area_at(from);
                std::mem::replace(&mut self.area, area) != area
            }
            Observation::RoundBegan { .. } => {
                (self.area, self.known) = Default::default();
                true
            }
            _ => true,
        };
        self.entries.extend(is_news.then(|| percept.perceived()));
        matches!(percept.observation, Observation::GameOver { .. })
    }

    pub fn take(&mut self) -> Vec<Perceived> {
        std::mem::take(&mut self.entries)
    }
}
