//! How values are written for outside agents: goals and equipment as the ids of the agents'
//! protocol, and numbers rounded to keep lines short.

use crate::geom::Point;
use crate::map::{AreaId, ConsoleId, Item, Level, VentId};
use crate::sim::{Doing, Goal, Situation};

pub(in crate::agent) fn console_id(level: &Level, console: ConsoleId) -> &str {
    level.map.id(Item::Console(console.index()))
}

/// The id of the console that someone is seen to use, if any.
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

/// A goal's id: its kind and, after a colon, what it applies to.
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

pub(in crate::agent) fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub(in crate::agent) fn rounded_point(at: Point) -> Point {
    at.rounded(100.0)
}

/// The walking distance from the player to `to`, to a tenth of a unit.
pub(in crate::agent) fn rough_distance(here: &Situation, to: Point) -> f64 {
    tenths(here.level.walking_distance(here.at, to))
}
