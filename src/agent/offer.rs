//! One legal choice, as outside agents get it.

use serde::Serialize;

use super::Choice;
use crate::map::{AreaId, ConsoleId, Item, Level};
use crate::sim::{Action, Goal};

/// One legal choice.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Offer {
    pub(super) id: String,
    pub(super) text: String,
    #[serde(skip)]
    pub(super) action: Action,
}

impl Offer {
    /// Its kind, and after a colon what it applies to: `wait`, `task:0`, `eject:Red`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The part of the id before the colon.
    pub fn kind(&self) -> &str {
        self.id.split(':').next().unwrap_or_default()
    }

    /// In plain words.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn as_choice(&self) -> Option<Choice> {
        match self.action {
            Action::Pursue(goal) => Some(Choice::Goal(goal)),
            Action::Vote(ballot) => Some(Choice::Ballot(ballot)),
            Action::Say { .. } => None,
        }
    }
}

/// These ids are part of the agents' protocol.
pub fn goal_id(goal: Goal, level: &Level) -> String {
    let console = |console: ConsoleId| level.map.id(Item::Console(console.index()));
    let area = |area: AreaId| level.map.areas().nth(area.index()).map_or("", |area| &area.id);
    match goal {
        Goal::Wait => "wait".to_owned(),
        Goal::Task(slot) => format!("task:{slot}"),
        Goal::FakeTask(slot) => format!("fake_task:{slot}"),
        Goal::Repair(panel) => format!("repair:{}", console(panel)),
        Goal::Report(victim) => format!("report:{victim}"),
        Goal::CallMeeting => "call_meeting".to_owned(),
        Goal::Follow(player) => format!("follow:{player}"),
        Goal::KeepAway(player) => format!("keep_away:{player}"),
        Goal::WatchCameras(desk) => format!("watch_cameras:{}", console(desk)),
        Goal::CheckAdmin(table) => format!("check_admin:{}", console(table)),
        Goal::Patrol(room) => format!("patrol:{}", area(room)),
        Goal::Hunt(player) => format!("hunt:{player}"),
        Goal::Kill(player) => format!("kill:{player}"),
        Goal::Flee(room) => format!("flee:{}", area(room)),
        Goal::Vent(vent) => format!("vent:{}", level.map.id(Item::Vent(vent.index()))),
        Goal::LeaveVent => "leave_vent".to_owned(),
        Goal::Sabotage(kind) => format!("sabotage:{}", kind.name()),
        Goal::Lock(room) => format!("lock:{}", area(room)),
    }
}
