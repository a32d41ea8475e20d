//! Sabotages and locks.

use super::FEW_CREW;
use crate::agent::Consideration::{
    Cover, Delay, Diversion, Habit, Impatience, Silence, Style, Victory,
};
use crate::agent::Scored;
use crate::agent::goals::scorer::GoalScorer;
use crate::agent::habits::Preference;
use crate::agent::weights::impostor;
use crate::geom::Point;
use crate::map::AreaId;
use crate::sim::{Goal, SabotageKind};

/// With this many seconds of its kill cooldown left, an impostor cuts the lights or shuts its prey in.
const CUT_LIGHTS_AHEAD: f64 = 2.0;

/// A crew that wastes the button is kept from it by a sabotage, this many seconds before it is ready.
const BLOCK_BUTTON_AHEAD: f64 = 4.0;

/// Seconds between two sabotages by one impostor, however short the cooldown. A crew that stands at the
/// panels repairs at once, so the two sides would otherwise take turns on every tick.
const SABOTAGE_INTERVAL: f64 = 5.0;

/// For this many seconds after sabotage first becomes possible, only the opening's is used.
const OPENING_SECONDS: f64 = 25.0;

/// Units outside a room from which it can be locked.
const CLEAR_OF_A_ROOM: f64 = 1.0;

/// Units between a body and a crisis that are worth a point.
const DIVERSION_UNITS_PER_POINT: f64 = 30.0;

impl GoalScorer<'_> {
    /// Scores a sabotage: lights to kill in, comms to delay the tasks, a crisis to draw the crew away.
    pub(super) fn score_sabotage(&self, kind: SabotageKind, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        if self
            .habits
            .since(here.tick, |goal| matches!(goal, Goal::Sabotage(_)))
            < SABOTAGE_INTERVAL
        {
            return None;
        }
        let is_first = self.is_opening()
            && self
                .habits
                .since(here.tick, |goal| matches!(goal, Goal::Sabotage(_)))
                .is_infinite()
            && here.tick.seconds() < here.rules.sabotage.first_cooldown + OPENING_SECONDS;
        if is_first {
            let is_due = kind != SabotageKind::Lights || self.cooldown() < CUT_LIGHTS_AHEAD;
            scored.add(Style, impostor::OPENING_SABOTAGE);
            return (self.opening.sabotage == Some(kind) && is_due).then_some(());
        }
        if self.crew_ways.wastes_the_button {
            if here.button_ready.since(here.tick) > BLOCK_BUTTON_AHEAD {
                return None;
            }
            scored.add_if(
                !kind.is_critical(),
                Delay,
                impostor::SABOTAGE_BLOCKS_THE_BUTTON,
            );
        }
        let delay = impostor::SABOTAGE_AT_FULL_TASK_BAR * here.task_bar.unwrap_or(0.0);
        scored
            .add(
                Habit,
                impostor::SABOTAGE_LIKING
                    * self.habits.liking(Preference::Sabotage(kind, here.tick)),
            )
            .add(
                Style,
                if kind == SabotageKind::Lights {
                    self.style.lights
                } else {
                    self.style.sabotage
                },
            );
        match kind {
            SabotageKind::Lights => {
                let blinded = self.crew_in_view().len().min(FEW_CREW) as f64;
                let is_crisis =
                    |goal| matches!(goal, Goal::Sabotage(kind) if SabotageKind::is_critical(kind));
                let has_tried_a_crisis =
                    self.habits.since(here.tick, is_crisis) < self.since(Goal::Sabotage(kind));
                let cover =
                    impostor::LIGHTS_READY_TO_KILL + impostor::LIGHTS_PER_CREWMATE * blinded;
                scored
                    .add_if(self.cooldown() < CUT_LIGHTS_AHEAD, Cover, cover)
                    .add_if(
                        self.is_facing_a_huddle() && has_tried_a_crisis,
                        Impatience,
                        impostor::LIGHTS_ON_A_HUDDLE,
                    )
            }
            SabotageKind::Comms => scored.add(Delay, delay),
            SabotageKind::Reactor | SabotageKind::Oxygen => {
                let panels = kind.panels(here.level);
                let walk_to_a_panel = |from: Point| {
                    let places = panels.iter().filter_map(|&panel| self.console(panel));
                    places
                        .map(|at| here.level.walking_distance(from, at))
                        .fold(f64::INFINITY, f64::min)
                };
                let from_body = here
                    .bodies
                    .iter()
                    .map(|body| walk_to_a_panel(body.at))
                    .reduce(f64::min);
                let diversion = from_body.unwrap_or(0.0) / DIVERSION_UNITS_PER_POINT;
                let is_huddle = self.is_facing_a_huddle();
                let is_exposed = !(self.memory.exposed_to() & self.crew()).is_empty();
                scored
                    .add(Diversion, diversion.min(impostor::CRITICAL_FAR_FROM_A_BODY))
                    .add(Delay, delay)
                    .add(
                        Impatience,
                        impostor::CRITICAL_AT_FULL_IMPATIENCE * self.impatience(),
                    )
                    .add_if(is_huddle, Diversion, impostor::CRITICAL_SPLITS_A_HUDDLE)
                    .add_if(
                        self.crew().len() <= FEW_CREW,
                        Victory,
                        impostor::CRITICAL_WITH_FEW_LEFT,
                    )
                    .add_if(is_exposed, Silence, impostor::CRITICAL_WHEN_EXPOSED)
            }
        };
        Some(())
    }

    /// Scores locking a room, to hide a fresh body in it or to be alone there with a crewmate.
    pub(super) fn score_lock(&self, room: AreaId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let floor = &here.level.floors[room.index()];
        let is_outside = !floor.bounds.grown(CLEAR_OF_A_ROOM).contains(here.at);
        let hides_body =
            here.bodies.iter().any(|body| floor.contains(body.at)) && self.fresh_kill().is_some();
        // Alone with its prey, a saboteur shuts the others out.
        let prey = self
            .crew_in_view()
            .iter()
            .filter_map(|player| here.last_seen[player.index()]);
        let traps_prey = floor.contains(here.at)
            && self.cooldown() < CUT_LIGHTS_AHEAD
            && prey.map(|seen| floor.contains(seen.at)).eq([true]);
        if !(is_outside && hides_body || traps_prey && self.style.lock > 0.0) {
            return None;
        }
        scored
            .add(Diversion, impostor::LOCK)
            .add(Style, self.style.lock);
        Some(())
    }
}
