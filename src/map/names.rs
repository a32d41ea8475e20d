//! Items and tasks by the names that the user gave them.

use super::{ConsoleKind, Item, Level, Map, Task};

impl Map {
    /// What the user calls an item: a floor by its name, a console by its task or its kind, and all else by its id.
    pub fn name(&self, item: Item) -> &str {
        if let Item::Console(index) = item
            && let Some(console) = self.consoles.get(index)
        {
            let has_it = |task: &&Task| {
                task.stages
                    .iter()
                    .any(|stage| stage.consoles.contains(&console.id))
            };
            return match self.tasks.iter().find(has_it) {
                Some(task) => &task.name,
                None if console.kind == ConsoleKind::Task => &console.id,
                None => console.kind.name(),
            };
        }
        let name = self.area(item).map(|area| area.name.as_str());
        name.filter(|name| !name.is_empty())
            .unwrap_or(self.id(item))
    }

    /// Names an item for the map's author: "room Storage", "console card-reader (Swipe Card)".
    pub fn title(&self, item: Item) -> String {
        let name = self.name(item);
        match item {
            _ if name == self.id(item) => self.describe(item),
            Item::Console(_) => format!("{} ({name})", self.describe(item)),
            _ if name.to_lowercase().starts_with(item.kind()) => name.to_owned(),
            _ => format!("{} {name}", item.kind()),
        }
    }
}

impl Level {
    /// A task as a sentence: "Fix Wiring: Electrical, then Admin, 8 s".
    pub fn describe_task(&self, task: &Task) -> String {
        let stages = task.stages.iter().map(|stage| {
            let consoles = self
                .map
                .consoles
                .iter()
                .filter(|console| stage.consoles.contains(&console.id));
            let mut places: Vec<&str> = consoles
                .map(|console| self.place_name(console.at))
                .collect();
            places.sort_unstable();
            places.dedup();
            match places.len() {
                0 => "nowhere".to_owned(),
                1 | 2 => places.join(" or "),
                count => format!("one of {count} places"),
            }
        });
        let seconds: f64 = task
            .stages
            .iter()
            .fold(0.0, |sum, stage| sum + stage.seconds);
        format!(
            "{}: {}, {} s",
            task.name,
            stages.collect::<Vec<_>>().join(", then "),
            (seconds * 10.0).round() / 10.0
        )
    }
}
