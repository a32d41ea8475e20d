//! Adds tasks, with a console for each stage.

use super::spots::Spots;
use crate::map::{Console, ConsoleKind, Level, Map, Task, TaskKind, TaskStage};

/// A map with this many tasks in reach needs no more.
const ENOUGH: usize = 6;

/// A name, a kind, whether onlookers can tell it is done, and the seconds of each stage.
const TASKS: [(&str, TaskKind, bool, &[f64]); 13] = [
    ("Sign In", TaskKind::Common, false, &[4.5]),
    ("Check Fuses", TaskKind::Common, false, &[3.0, 3.0, 3.0]),
    ("Run Diagnostics", TaskKind::Long, true, &[10.0]),
    ("Refill Coolant", TaskKind::Long, false, &[4.0, 6.0]),
    ("Haul Supplies", TaskKind::Long, false, &[3.0, 3.0, 3.0]),
    ("Purge Pipes", TaskKind::Long, true, &[4.0, 4.0]),
    ("Read Gauges", TaskKind::Short, false, &[4.0]),
    ("Tighten Bolts", TaskKind::Short, false, &[6.0]),
    ("Test Beacon", TaskKind::Short, true, &[4.0]),
    ("Sort Samples", TaskKind::Short, false, &[6.0]),
    ("Reset Breaker", TaskKind::Short, false, &[3.0]),
    ("Water Plants", TaskKind::Short, false, &[5.0]),
    ("Copy Logs", TaskKind::Short, false, &[7.0, 7.0]),
];

/// Gives how many.
pub fn add(map: &mut Map, level: &Level, spots: &mut Spots) -> usize {
    if level.play_area.tasks.len() >= ENOUGH {
        return 0;
    }
    for (name, kind, visual, times) in TASKS {
        let mut stages = Vec::new();
        let mut last_room = None;
        for &seconds in times {
            let spot = spots.take(|spot| spot.room.is_some() && spot.room != last_room);
            last_room = spot.room;
            let id = map.fresh_id(&name.to_lowercase().replace(' ', "-"));
            map.consoles.push(Console { id: id.clone(), kind: ConsoleKind::Task, at: spot.at });
            stages.push(TaskStage { seconds, consoles: vec![id] });
        }
        map.tasks.push(Task { name: name.to_owned(), kind, visual, stages });
    }
    TASKS.len()
}
