//! The figures of the rules as they are.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::example::Example;
use super::figures::{Count, Durations};
use super::watched_game::{KillSite, Visit, WatchedGame};
use crate::agent::ImpostorStyle;
use crate::game::Setup;
use crate::map::{AreaId, Level};
use crate::sim::{Cause, SabotageKind, Tick, Winner};
use crate::study::{Estimate, Tally};

/// An example opens this many ticks before what it shows, so that it can be watched.
const LEAD_IN: i64 = 120;

/// An area in play that fewer than this share of the games enter is as good as empty.
const RARELY: f64 = 0.05;

/// The figures of the games that were played under the unchanged rules.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Baseline {
    pub tally: Tally,
    /// How many games ended each way, in the order of [`Cause::ALL`].
    pub endings: [Count; Cause::ALL.len()],
    /// The figures of each impostor style, in the order of [`ImpostorStyle::ALL`].
    pub styles: [StyleFigures; ImpostorStyle::ALL.len()],
    pub lengths: Durations,
    /// Every area that players can get to.
    pub places: BTreeMap<AreaId, PlaceFigures>,
    pub kills: Vec<KillSite>,
    /// The figures of each sabotage, in the order of [`SabotageKind::ALL`].
    pub sabotages: [SabotageFigures; SabotageKind::ALL.len()],
}

/// How the crew fared against one style of impostor.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct StyleFigures {
    pub games: Count,
    pub crew_wins: Count,
}

/// What happened in one room or corridor.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct PlaceFigures {
    /// The games in which a living player was there.
    pub visits: Count,
    pub kills: Count,
    /// The kills that no crewmate saw.
    pub unseen: Count,
    /// The time from a kill to the report of that body.
    pub until_found: Durations,
}

/// How one kind of sabotage went.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct SabotageFigures {
    pub started: Count,
    pub until_fixed: Durations,
    /// The games that it ended.
    pub losses: Count,
}

impl Baseline {
    pub(super) fn new(level: &Level) -> Self {
        let places = level
            .play_area
            .middles
            .iter()
            .map(|middle| (middle.area, PlaceFigures::default()));
        Self {
            places: places.collect(),
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, base: &Setup, game: WatchedGame) {
        let WatchedGame {
            summary,
            kills,
            sabotages,
            first_visits,
        } = game;
        let before = |tick: Tick, at| Example::new(summary.seed, tick.plus(-LEAD_IN), at);
        let ending = Example::new(summary.seed, Tick(summary.ticks), None);
        self.tally.add(&summary);
        self.endings[summary.cause as usize].add(ending);
        self.lengths.add(Tick(summary.ticks).seconds(), ending);
        let style = &mut self.styles[ImpostorStyle::of_game(summary.seed, &base.params) as usize];
        style.games.add(Example::new(summary.seed, Tick(0), None));
        if summary.winner == Winner::Crew {
            style.crew_wins.add(ending);
        }
        for (area, Visit { tick, at }) in first_visits {
            self.places
                .entry(area)
                .or_default()
                .visits
                .add(Example::new(summary.seed, tick, Some(at)));
        }
        for kill in &kills {
            let Some(area) = base.level.nearest_area(kill.at) else {
                continue;
            };
            let place = self.places.entry(area).or_default();
            let example = before(kill.tick, Some(kill.at));
            place.kills.add(example);
            if !kill.witnessed {
                place.unseen.add(example);
            }
            if let Some(seconds) = kill.found_after {
                place.until_found.add(seconds, example);
            }
        }
        self.kills.extend(kills);
        for sabotage in &sabotages {
            let figures = &mut self.sabotages[sabotage.kind as usize];
            figures.started.add(before(sabotage.since, None));
            if let Some(seconds) = sabotage.fixed_after {
                figures
                    .until_fixed
                    .add(seconds, before(sabotage.since, None));
            }
        }
        if let (Cause::Reactor | Cause::Oxygen, Some(last)) = (summary.cause, sabotages.last()) {
            self.sabotages[last.kind as usize]
                .losses
                .add(before(last.since, None));
        }
    }

    pub fn wins_of(&self, winner: Winner) -> u64 {
        let causes = Cause::ALL
            .into_iter()
            .filter(|cause| cause.winner() == winner);
        causes.map(|cause| self.endings[cause as usize].count).sum()
    }

    /// The share of all games that these are.
    pub fn share(&self, games: Count) -> Option<Estimate> {
        Estimate::of_trials(games.count, self.tally.games)
    }

    pub fn is_rarely_visited(&self, place: &PlaceFigures) -> bool {
        (place.visits.count as f64) < RARELY * self.tally.games as f64
    }

    /// The places, with the most kills first.
    pub fn places_by_kills(&self) -> Vec<(AreaId, &PlaceFigures)> {
        let mut places: Vec<_> = self
            .places
            .iter()
            .map(|(&area, place)| (area, place))
            .collect();
        places.sort_by_key(|(_, place)| std::cmp::Reverse(place.kills.count));
        places
    }
}
