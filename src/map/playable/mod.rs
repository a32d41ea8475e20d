//! "Make playable": finds a map's rooms, and adds what a good game needs and the map lacks.

mod doors;
mod equipment;
mod names;
mod rooms;
mod spots;
mod start;
mod tasks;

#[cfg(test)]
mod tests;

use equipment::counted;
use spots::Spots;

use super::{AreaId, Level, Map, MapError, Unplayable};

/// Why a map cannot be made playable.
#[derive(Debug, thiserror::Error)]
pub enum CannotComplete {
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    #[error(transparent)]
    TooLarge(#[from] MapError),
}

/// A map that has been made playable.
pub struct Completed {
    pub level: Level,
    /// What was added, such as "4 vents". Empty if the map lacked nothing.
    added: Vec<String>,
}

impl Completed {
    /// Says in one line what was added, and warns of a cramped floor.
    pub fn summary(&self) -> String {
        let summary = match &self.added[..] {
            [] => "the map lacks nothing, so nothing was added".to_owned(),
            [only] => format!("added {only}"),
            [first @ .., last] => format!("added {} and {last}", first.join(", ")),
        };
        if let Some(warning) = self.level.shut_in_warning() {
            return format!("{summary}; but {warning}");
        }
        if !self.level.is_small() {
            return summary;
        }
        summary
            + "; the floor is so small that bodies will be found at once, and fewer pixels to a unit would enlarge it"
    }
}

/// Adds the rooms, button, tasks and equipment that a map lacks, and names what has only a number. Only a button
/// that is shut in a small piece of the floor is moved. Where players can walk and see stays the same.
pub fn make_playable(level: &Level) -> Result<Completed, CannotComplete> {
    if level.map.button.is_some() && level.shut_in_share().is_some() {
        let mut completed = make_playable(&Level::compile(Map {
            button: None,
            ..Map::clone(&level.map)
        })?)?;
        completed.added[0] =
            "a button on the largest floor in place of the one that was shut in".to_owned();
        return Ok(completed);
    }
    let mut map = Map::clone(&level.map);
    let mut added = Vec::new();
    let start = start::choose(level).ok_or(Unplayable::NoFloor)?;
    let has_rooms = AreaId::each(&map.rooms)
        .any(|(id, _)| start.reaches(level, &level.floors[id.index()].region));
    let found = if has_rooms {
        Vec::new()
    } else {
        rooms::find(level, &start)
    };
    if map.button.is_none() {
        let drawn = level
            .floors
            .iter()
            .filter(|floor| floor.is_room)
            .map(|floor| &floor.region);
        map.button = Some(start.place_for_button(level, drawn.chain(&found)));
        added.push("a button".to_owned());
    }
    let room_count = rooms::add(&mut map, found);
    added.extend(counted(room_count, "room"));
    added.extend(counted(names::replace_numbers(&mut map), "name"));

    // The rest goes where players can get to from the button.
    let level = Level::compile(map.clone())?;
    let mut spots = Spots::survey(&level);
    equipment::add_stations(&mut map, &level, &mut spots, &mut added);
    added.extend(counted(tasks::add(&mut map, &level, &mut spots), "task"));
    equipment::add_vents(&mut map, &level, &mut spots, &mut added);
    added.extend(counted(
        equipment::add_cameras(&mut map, &level, &mut spots),
        "camera",
    ));
    let had_doors = map.doors.len();
    let level = doors::add(map, &level, &spots)?;
    added.extend(counted(level.map.doors.len() - had_doors, "door"));
    level.play_area.check_playable()?;
    Ok(Completed { level, added })
}
