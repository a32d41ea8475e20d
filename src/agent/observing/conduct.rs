//! Judges a player by what it does while it is watched.

use crate::agent::belief::evidence::Effect;
use crate::agent::weights::belief::{CREW_DOES_NO_TASK, IMPOSTOR_AT_A_TASK};
use crate::agent::{CommonKnowledge, Fact};
use crate::map::ConsoleKind;
use crate::sim::{Assignment, Doing, MAX_PLAYERS, PlayerId, Sighting, TICKS_PER_SECOND, Tick};

// Seconds of each kind of conduct after which it counts.
const AT_NO_TASK: f64 = 12.0;
const AT_TASKS: f64 = 2.5;

/// For this many seconds of a round, everyone is still on the way to a task.
const SETTING_OUT: f64 = 6.0;

/// A kind of conduct that counts each time that enough of it has been seen, up to a limit.
#[derive(Clone, Copy, Default)]
struct Stopwatch {
    seconds: f64,
    times_counted: u32,
}

/// Conduct that has counted this often tells nothing new.
const MAX_TIMES_COUNTED: u32 = 2;

impl Stopwatch {
    /// Adds watched `seconds`, and says whether the conduct now counts once more.
    fn add(&mut self, seconds: f64, enough: f64) -> bool {
        self.seconds += seconds;
        let counts = self.seconds > enough && self.times_counted < MAX_TIMES_COUNTED;
        if counts {
            *self = Self {
                seconds: 0.0,
                times_counted: self.times_counted + 1,
            };
        }
        counts
    }
}

/// What has been seen of one player's conduct.
#[derive(Clone, Copy, Default)]
struct Acquaintance {
    has_worked: bool,
    /// Only until it has worked.
    at_no_task: Stopwatch,
    at_tasks: Stopwatch,
}

/// What one player has seen of the others' diligence, over the whole game.
#[derive(Clone, Default)]
pub(in crate::agent) struct Conduct {
    /// By player.
    acquaintances: [Acquaintance; MAX_PLAYERS],
    /// Whether the watcher had finished its own tasks at its last choice.
    has_finished_own_tasks: bool,
}

impl Conduct {
    /// Notes how far the watcher is with its own tasks, by which it judges how busy the others should be.
    pub fn note_own_tasks(&mut self, tasks: &[Assignment]) {
        self.has_finished_own_tasks = tasks.iter().all(Assignment::is_done);
    }

    /// Takes in one glance at a player who was in view at the glance before too. Gives an item of
    /// evidence once the player has been watched for long enough at tasks, or at none.
    pub fn watch(
        &mut self,
        common: &CommonKnowledge,
        round_began: Tick,
        player: PlayerId,
        sighting: Sighting,
    ) -> Option<(Fact, Effect)> {
        let Sighting { tick, doing, .. } = sighting;
        let rules = common.rules;
        let glance = f64::from(rules.agents.glance_interval) / TICKS_PER_SECOND;
        let round_age = tick.since(round_began);
        let consoles = &common.level.map.consoles;
        let is_at_task = matches!(doing, Doing::Using(console) if consoles[console.index()].kind == ConsoleKind::Task);
        // Once this player is through with its own tasks, the other may well be too.
        let should_be_busy =
            !self.has_finished_own_tasks && !common.is_sabotaged && round_age > SETTING_OUT;

        let known = &mut self.acquaintances[player.index()];
        known.has_worked |= is_at_task;
        if is_at_task && known.at_tasks.add(glance, AT_TASKS) {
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
        }
    }
}
