//! The ids by which outside agents know goals and equipment. They are part of the agents' protocol.

use crate::map::{AreaId, ConsoleId, Item, Level, VentId};
use crate::sim::{Doing, Goal};

pub(in crate::agent) fn console_id(level: &Level, console: ConsoleId) -> &str {
    level.map.id(Item::Console(console.index()))
}

pub(in crate::agent) fn console_used(level: &Level, doing: Doing) -> Option<String> {
    if let Doing::Using(console) = doing {
        Some(console_id(level, console).to_owned())
    } else {
        None
    }
}

pub(in crate::agent) fn vent_id(level: &Level, vent: VentId) -> &str {
    level.map.id(Item::Vent(vent.index()))
}

pub fn goal_id(goal: Goal, level: &Level) -> String {
    let console = |console| console_id(level, console);
    let area = |area: AreaId| {
        level
            .map
            .areas()
            .nth(area.index())
            .map_or("", |area| &area.id)
    };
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
        Goal::Vent(vent) => format!("vent:{}", vent_id(level, vent)),
        Goal::LeaveVent => "leave_vent".to_owned(),
        Goal::Sabotage(kind) => format!("sabotage:{}", kind.name()),
        Goal::Lock(room) => format!("lock:{}", area(room)),
    }
}
