//! What a report takes from one game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::{PlayError, Setup, Summary};
use crate::geom::Point;
use crate::map::AreaId;
use crate::sim::{Event, EventKind, PlayerId, SabotageKind, Tick, World};

/// Where the living are is noted this often. At the usual speed that is every unit of a walk.
const TICKS_BETWEEN_LOOKS: u32 = 15;

/// The result, kills, sabotages and visits of one game.
pub(super) struct WatchedGame {
    pub summary: Summary,
    pub kills: Vec<KillSite>,
    pub sabotages: Vec<SeenSabotage>,
    /// When and where a living player was first in each area.
    pub first_visits: BTreeMap<AreaId, Visit>,
}

/// When and where a player was in an area.
pub(super) struct Visit {
    pub tick: Tick,
    pub at: Point,
}

/// One kill: where it was, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KillSite {
    pub(super) victim: PlayerId,
    pub(super) tick: Tick,
    pub at: Point,
    /// Whether a crewmate saw it.
    pub witnessed: bool,
    /// Seconds until this body was reported, if it was.
    pub found_after: Option<f64>,
}

/// One sabotage, and how long it lasted.
pub(super) struct SeenSabotage {
    pub kind: SabotageKind,
    pub since: Tick,
    /// Seconds until a player fixed it, if one did.
    pub fixed_after: Option<f64>,
}

impl WatchedGame {
    pub fn play(setup: &Setup) -> Result<Self, PlayError> {
        let mut kills = Vec::new();
        let mut sabotages = Vec::new();
        let mut first_visits = BTreeMap::new();
        let summary = setup.play_watching(|game| {
            let world = &game.world;
            for event in world.events() {
                note_kill(&mut kills, world, event);
                note_sabotage(&mut sabotages, event);
            }
            if !world.tick.0.is_multiple_of(TICKS_BETWEEN_LOOKS)
                || world.game_state.meeting.is_some()
            {
                return;
            }
            for player in world.game_state.living().iter() {
                let at = world.actors[player.index()].at;
                if let Some(area) = world.level.area_at(at) {
                    first_visits.entry(area).or_insert(Visit {
                        tick: world.tick,
                        at,
                    });
                }
            }
        })?;
        Ok(Self {
            summary,
            kills,
            sabotages,
            first_visits,
        })
    }
}

fn note_kill(kills: &mut Vec<KillSite>, world: &World, event: &Event) {
    match event.kind {
        EventKind::Kill {
            victim,
            at,
            witnesses,
            ..
        } => {
            let witnessed = !(witnesses - world.game_state.impostors()).is_empty();
            kills.push(KillSite {
                victim,
                tick: event.tick,
                at,
                witnessed,
                found_after: None,
            });
        }
        EventKind::Report { victim, .. } => {
            for kill in kills.iter_mut().filter(|kill| kill.victim == victim) {
                kill.found_after = Some(event.tick.since(kill.tick));
            }
        }
        _ => {}
    }
}

fn note_sabotage(sabotages: &mut Vec<SeenSabotage>, event: &Event) {
    match (&event.kind, sabotages.last_mut()) {
        (&EventKind::Sabotage { system, .. }, _) => {
            sabotages.push(SeenSabotage {
                kind: system,
                since: event.tick,
                fixed_after: None,
            });
        }
        (
            EventKind::Repair {
                player: Some(_), ..
            },
            Some(last),
        ) => {
            last.fixed_after = Some(event.tick.since(last.since));
        }
        _ => {}
    }
}
