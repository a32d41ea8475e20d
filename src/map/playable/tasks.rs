//! Adds tasks, with a console for each stage.

use super::spots::Spots;
use crate::map::{Console, ConsoleKind, Level, Map, Task, TaskKind, TaskStage};

/// A map with this many tasks in reach needs no more.
const ENOUGH: usize = 6;

struct StockTask {
    name: &'static str,
    kind: TaskKind,
    visual: bool,
    /// How long each stage takes.
    seconds: &'static [f64],
}

const TASKS: [StockTask; 13] = [
    StockTask {
        name: "Sign In",
        kind: TaskKind::Common,
        visual: false,
        seconds: &[4.5],
    },
    StockTask {
        name: "Check Fuses",
        kind: TaskKind::Common,
        visual: false,
        seconds: &[3.0, 3.0, 3.0],
    },
    StockTask {
        name: "Run Diagnostics",
        kind: TaskKind::Long,
        visual: true,
        seconds: &[10.0],
    },
    StockTask {
        name: "Refill Coolant",
        kind: TaskKind::Long,
        visual: false,
        seconds: &[4.0, 6.0],
    },
    StockTask {
        name: "Haul Supplies",
        kind: TaskKind::Long,
        visual: false,
        seconds: &[3.0, 3.0, 3.0],
    },
    StockTask {
        name: "Purge Pipes",
        kind: TaskKind::Long,
        visual: true,
        seconds: &[4.0, 4.0],
    },
    StockTask {
        name: "Read Gauges",
        kind: TaskKind::Short,
        visual: false,
        seconds: &[4.0],
    },
    StockTask {
        name: "Tighten Bolts",
        kind: TaskKind::Short,
        visual: false,
        seconds: &[6.0],
    },
    StockTask {
        name: "Test Beacon",
        kind: TaskKind::Short,
        visual: true,
        seconds: &[4.0],
    },
    StockTask {
        name: "Sort Samples",
        kind: TaskKind::Short,
        visual: false,
        seconds: &[6.0],
    },
    StockTask {
        name: "Reset Breaker",
        kind: TaskKind::Short,
        visual: false,
        seconds: &[3.0],
    },
    StockTask {
        name: "Water Plants",
        kind: TaskKind::Short,
        visual: false,
        seconds: &[5.0],
    },
    StockTask {
        name: "Copy Logs",
        kind: TaskKind::Short,
        visual: false,
        seconds: &[7.0, 7.0],
    },
];

/// Adds the stock tasks unless the map has enough, and gives how many it added.
pub fn add(map: &mut Map, level: &Level, spots: &mut Spots) -> usize {
    if level.play_area.tasks.len() >= ENOUGH {
        return 0;
    }
    for StockTask {
        name,
        kind,
        visual,
        seconds,
    } in TASKS
    {
        let mut stages = Vec::new();
        let mut last_room = None;
        for &seconds in seconds {
            let spot = spots.take(|spot| spot.room.is_some() && spot.room != last_room);
            last_room = spot.room;
            let id = map.fresh_id(&name.to_lowercase().replace(' ', "-"));
            map.consoles.push(Console {
                id: id.clone(),
                kind: ConsoleKind::Task,
                at: spot.at,
            });
            stages.push(TaskStage {
                seconds,
                consoles: vec![id],
            });
        }
        map.tasks.push(Task {
            name: name.to_owned(),
            kind,
            visual,
            stages,
        });
    }
    TASKS.len()
}
