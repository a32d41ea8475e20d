//! Which sounds a stretch of a game makes.

use crate::paint::Scene;
use crate::sim::{EventKind, Tick};

/// Ticks between the klaxon's wails.
const KLAXON_PERIOD: u32 = 72;

/// One of the game's sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SoundEffect {
    Kill,
    Report,
    Klaxon,
    Door,
    Vent,
    Task,
}

/// What the viewer would have heard since the tick `after`, each sound once.
pub fn heard_since(scene: &Scene, after: Tick) -> Vec<SoundEffect> {
    let moment = &scene.moment;
    let events = moment
        .events()
        .iter()
        .rev()
        .take_while(|event| event.tick > after)
        .filter(|event| scene.notices(event));
    let heard = events.filter_map(|event| match event.kind {
        EventKind::Kill { .. } => Some(SoundEffect::Kill),
        EventKind::Report { .. } | EventKind::Emergency { .. } => Some(SoundEffect::Report),
        EventKind::Lock { .. } => Some(SoundEffect::Door),
        EventKind::VentEnter { .. } | EventKind::VentExit { .. } => Some(SoundEffect::Vent),
        EventKind::Task { .. } => Some(SoundEffect::Task),
        _ => None,
    });
    let mut effects: Vec<SoundEffect> = heard.collect();
    if let Some(sabotage) = &moment.game_state.sabotage
        && sabotage.kind.is_critical()
    {
        // The klaxon has no event: it sounds each time that the sabotage's age enters a new period.
        let wail_number = |tick: Tick| {
            tick.0
                .checked_sub(sabotage.since.0)
                .map(|ticks| ticks / KLAXON_PERIOD)
        };
        if wail_number(after) != wail_number(moment.tick) {
            effects.push(SoundEffect::Klaxon);
        }
    }
    effects.sort_unstable();
    effects.dedup();
    effects
}
