//! Copy and paste: a part of a map as a map of its own, and one map added to another.

use std::collections::{BTreeMap, BTreeSet};

use super::{Item, Map, Task};

impl Map {
    /// A map of these items alone, with the tasks and links that they have among themselves.
    pub fn excerpt(&self, items: &[Item]) -> Self {
        let kept: BTreeSet<Item> = items.iter().copied().collect();
        let mut excerpt = self.clone();
        excerpt.remove_all(
            &self
                .items()
                .filter(|item| !kept.contains(item))
                .collect::<Vec<_>>(),
        );
        // Stages that end up empty stay, so that the others keep their positions.
        excerpt.tasks.clone_from(&self.tasks);
        for stage in excerpt.tasks.iter_mut().flat_map(|task| &mut task.stages) {
            stage
                .consoles
                .retain(|id| excerpt.consoles.iter().any(|console| console.id == *id));
        }
        excerpt
            .tasks
            .retain(|task| task.stages.iter().any(|stage| !stage.consoles.is_empty()));
        excerpt
    }

    /// Gives `other`'s items new ids, and its rooms new names, where they would clash with this map's.
    fn rename_clashes(&self, other: &mut Self) {
        let mut taken: BTreeSet<String> = [self, &*other]
            .iter()
            .flat_map(|map| map.items().map(|item| map.id(item).to_owned()))
            .collect();
        let own: BTreeSet<(&str, &str)> = self
            .items()
            .map(|item| (item.kind(), self.id(item)))
            .collect();
        // The number to try next after each stem, which is a name without its own number.
        let mut next: BTreeMap<String, u32> = BTreeMap::new();
        for item in other.items().filter(|&item| item != Item::Button) {
            if own.contains(&(item.kind(), other.id(item))) {
                let stem = other
                    .id(item)
                    .trim_end_matches(|c: char| c.is_ascii_digit())
                    .trim_end_matches('-')
                    .to_owned();
                let number = next.entry(stem.clone()).or_insert(1);
                while !taken.insert(format!("{stem}-{number}")) {
                    *number += 1;
                }
                other.rename(item, &format!("{stem}-{number}"));
            }
        }
        let mut names: BTreeSet<String> = self.rooms.iter().map(|room| room.name.clone()).collect();
        for room in other.rooms.iter_mut().filter(|room| !room.name.is_empty()) {
            let stem = room
                .name
                .trim_end_matches(|c: char| c.is_ascii_digit())
                .trim_end()
                .to_owned();
            let number = next.entry(stem.clone()).or_insert(1);
            while !names.insert(room.name.clone()) {
                *number += 1;
                room.name = format!("{stem} {number}");
            }
        }
    }

    /// Adds all of another map, with new ids and room names where they would clash. Gives the added items.
    pub fn merge(&mut self, mut other: Self) -> Vec<Item> {
        self.rename_clashes(&mut other);
        let before: BTreeSet<Item> = self.items().collect();
        self.rooms.extend(other.rooms);
        self.corridors.extend(other.corridors);
        self.walls.extend(other.walls);
        self.doors.extend(other.doors);
        self.consoles.extend(other.consoles);
        self.vents.extend(other.vents);
        self.cameras.extend(other.cameras);
        self.decontamination.extend(other.decontamination);
        self.button = self.button.or(other.button);
        for task in other.tasks {
            self.merge_task(task);
        }
        self.items().filter(|item| !before.contains(item)).collect()
    }

    /// Adds a task's consoles to the task of that name, stage by stage.
    fn merge_task(&mut self, task: Task) {
        let index = match self.tasks.iter().position(|own| own.name == task.name) {
            Some(index) => index,
            None => {
                self.tasks.push(Task {
                    stages: Vec::new(),
                    ..task.clone()
                });
                self.tasks.len() - 1
            }
        };
        let stages = &mut self.tasks[index].stages;
        let count = task.stages.len();
        for (position, stage) in task.stages.into_iter().enumerate() {
            if stage.consoles.is_empty() {
                continue;
            }
            // A task with fewer stages has lost this one, as by a cut.
            if stages.len() < count {
                stages.insert(position.min(stages.len()), stage);
            } else {
                stages[position].consoles.extend(stage.consoles);
            }
        }
    }
}
