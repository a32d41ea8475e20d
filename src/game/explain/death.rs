//! Tells of the deaths before a meeting.

use serde::Serialize;

use super::{HeldMeeting, Line};
use crate::sim::{EventKind, PlayerId, PlayerSet};

/// A death, with who did it, where, and who saw it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Death {
    pub victim: PlayerId,
    /// The killer, or `None` for an intervention.
    pub killer: Option<PlayerId>,
    pub room: String,
    pub witnesses: PlayerSet,
    /// The other living players in that room, who did not see it.
    pub in_the_room: PlayerSet,
    #[serde(flatten)]
    pub line: Line,
}

impl HeldMeeting<'_> {
    /// The deaths in the round that led up to the meeting.
    pub(super) fn deaths(&self) -> Vec<Death> {
        let mut deaths = Vec::new();
        for event in self.round {
            let EventKind::Kill {
                killer,
                victim,
                at,
                witnesses,
            } = event.kind
            else {
                continue;
            };
            let then = self.moment.back_at(event.tick);
            let area = then.level.area_at(at);
            // A kill and its report on one tick leave everyone at the table, so the tick before tells.
            let before = then.back_at(event.tick.plus(-1));
            let in_the_room: PlayerSet = (then.game_state.living() - witnesses)
                .iter()
                .filter(|&player| {
                    Some(player) != killer && then.level.area_at(before.place(player)) == area
                })
                .collect();
            let mut line = Line::of_event(&then, event);
            if !in_the_room.is_empty() {
                line.text += &format!(". There too, but saw nothing: {in_the_room}");
            }
            let room = then.level.place_name(at).to_owned();
            deaths.push(Death {
                victim,
                killer,
                room,
                witnesses,
                in_the_room,
                line,
            });
        }
        deaths
    }
}
