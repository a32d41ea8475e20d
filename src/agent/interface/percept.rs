//! One observation, as a [`Mind`](crate::Mind) is told of it.

use serde::Serialize;

use super::ids::console_used;
use crate::agent::{CommonKnowledge, Detail, Perceived, Place};
use crate::sim::Observation;

/// Something that one player saw or heard.
pub struct Percept<'a> {
    pub(crate) common: &'a CommonKnowledge<'a>,
    pub(crate) observation: &'a Observation,
}

impl Percept<'_> {
    /// When it was perceived, at 60 ticks per second.
    pub fn tick(&self) -> u32 {
        self.common.tick.0
    }

    /// In a sentence. Serializing the percept gives it as data, in the form of the agents' protocol.
    pub fn text(&self) -> String {
        self.perceived().text
    }

    /// As typed data.
    pub fn perceived(&self) -> Perceived {
        let level = self.common.level;
        let place = |at| Place::new(level, at);
        let detail = match *self.observation {
            Observation::RoundBegan { living } => Detail::RoundBegan { living },
            Observation::Saw(player, seen) => Detail::Saw {
                player,
                doing: seen.doing.into(),
                console: console_used(level, seen.doing),
                place: place(seen.at),
            },
            Observation::Looked { from, .. } => Detail::WasIn { place: place(from) },
            Observation::SawBody {
                victim,
                at,
                murdered,
            } => Detail::SawBody {
                victim,
                murdered,
                place: place(at),
            },
            Observation::SawKill { killer, victim, at } => Detail::SawKill {
                killer,
                victim,
                place: place(at),
            },
            Observation::SawVent { player, at } => Detail::SawVent {
                player,
                place: place(at),
            },
            Observation::SawLockedRoom(room) => Detail::SawLockedRoom {
                room: level.area_name(room).to_owned(),
            },
            Observation::TaskBarMoved => Detail::TaskBarMoved,
            Observation::HeadCount(ref rooms) => Detail::HeadCount {
                rooms: rooms
                    .iter()
                    .map(|&(room, heads)| (level.area_name(room).to_owned(), heads))
                    .collect(),
            },
            Observation::MeetingBegan {
                caller,
                body,
                living,
                murdered,
            } => Detail::MeetingBegan {
                caller,
                victim: body.map(|body| body.victim),
                place: body.map(|body| place(body.at)),
                living,
                murdered,
            },
            Observation::Heard(speaker, claim) => Detail::Heard { speaker, claim },
            Observation::HeardSpeech(speaker, ref speech) => Detail::HeardSpeech {
                speaker,
                speech: speech.clone(),
            },
            Observation::Verdict {
                ref votes,
                ref counts,
                ejected,
                role,
            } => Detail::Verdict {
                votes: votes.iter().map(|vote| (vote.voter, vote.ballot)).collect(),
                counts: counts.clone(),
                ejected,
                role,
            },
            Observation::Died { ejected } => Detail::Died { ejected },
            Observation::Disturbed => Detail::Edited,
            Observation::GameOver { cause, impostors } => Detail::GameOver {
                winner: cause.winner(),
                cause,
                impostors,
            },
        };
        Perceived::new(self.common.tick, detail, level)
    }
}

impl Serialize for Percept<'_> {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.perceived().serialize(output)
    }
}
