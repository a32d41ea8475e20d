//! Judges a player by what it does while it is watched.

use crate::agent::belief::evidence::Effect;
use crate::agent::weights::belief::{CREW_DOES_NO_TASK, IMPOSTOR_AT_A_TASK};
use crate::agent::{Agent, CommonKnowledge, Fact};
use crate::map::ConsoleKind;
use crate::sim::{Doing, PlayerId, Sighting, TICKS_PER_SECOND};

// Seconds of each kind of conduct after which it counts.
const AT_NO_TASK: f64 = 12.0;
const AT_TASKS: f64 = 2.5;

/// For this many seconds of a round, everyone is still on the way to a task.
const SETTING_OUT: f64 = 6.0;

impl Agent {
    /// Takes in one glance at a player who was in view at the glance before too.
    pub(in crate::agent) fn watch_conduct(
        &mut self,
        common: &CommonKnowledge,
        player: PlayerId,
        sighting: Sighting,
    ) {
        let Sighting { tick, at, doing } = sighting;
        let rules = common.rules;
        let glance = f64::from(rules.agents.glance_interval) / TICKS_PER_SECOND;
        let round_age = tick.since(self.memory.round_began);
        let consoles = &common.level.map.consoles;
        let is_at_task = matches!(doing, Doing::Using(console) if consoles[console.index()].kind == ConsoleKind::Task);
        // Once this player is through with its own tasks, the other may well be too.
        let should_be_busy = self.has_tasks_left && !common.is_sabotaged && round_age > SETTING_OUT;

        let known = &mut self.acquaintances[player.index()];
        known.has_worked |= is_at_task;
        let finding = if is_at_task && known.at_tasks.add(glance, AT_TASKS) {
            Some((
                Fact::DidTask(player),
                Effect::innocent(player, IMPOSTOR_AT_A_TASK),
            ))
        } else if !known.has_worked && should_be_busy && known.at_no_task.add(glance, AT_NO_TASK) {
            Some((
                Fact::NoTasks(player),
                Effect::guilty(player, CREW_DOES_NO_TASK),
            ))
        } else {
            None
        };
        if let Some((fact, effect)) = finding
            && self.suspicion().of(player) > 0.0
        {
            self.learn_now(tick, Some(at), fact, effect);
        }
    }
}
