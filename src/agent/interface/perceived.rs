//! An observation as outside agents get it. The names of these variants and fields are public.

use serde::Serialize;

use super::encoding::{console_used, rounded_point};
use crate::geom::Point;
use crate::map::Level;
use crate::sim::{
    Ballot, Cause, Claim, Doing, Observation, PlayerId, PlayerSet, Role, Tick, Winner,
};

/// Something that one player saw or heard, as data. It serializes to the form of the agents' protocol.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Perceived {
    /// When it was perceived.
    pub tick: Tick,
    /// What it was.
    #[serde(flatten)]
    pub detail: Detail,
    /// The same in a sentence.
    pub text: String,
}

/// A point on the map, and what is there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// To a hundredth of a unit.
    pub at: Point,
    /// The name of the room or corridor.
    pub room: String,
}

/// What an onlooker can tell that a player is doing. A faked task looks like any other work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Behavior {
    Standing,
    Walking,
    UsingConsole,
    VisualTask,
}

impl From<Doing> for Behavior {
    fn from(doing: Doing) -> Self {
        match doing {
            Doing::Standing => Self::Standing,
            Doing::Walking => Self::Walking,
            Doing::Using(_) => Self::UsingConsole,
            Doing::VisualTask => Self::VisualTask,
        }
    }
}

/// The kinds of thing that a player can perceive. `docs/agents-protocol.md` describes each.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the protocol's manual describes them")]
pub enum Detail {
    #[non_exhaustive]
    RoundBegan {
        living: PlayerSet,
    },
    #[non_exhaustive]
    WasIn {
        #[serde(flatten)]
        place: Place,
    },
    #[non_exhaustive]
    Saw {
        player: PlayerId,
        doing: Behavior,
        #[serde(skip_serializing_if = "Option::is_none")]
        console: Option<String>,
        #[serde(flatten)]
        place: Place,
    },
    #[non_exhaustive]
    LostSight {
        player: PlayerId,
    },
    #[non_exhaustive]
    SawBody {
        victim: PlayerId,
        murdered: bool,
        #[serde(flatten)]
        place: Place,
    },
    #[non_exhaustive]
    SawKill {
        killer: PlayerId,
        victim: PlayerId,
        #[serde(flatten)]
        place: Place,
    },
    #[non_exhaustive]
    SawKillInCrowd {
        suspects: PlayerSet,
        victim: PlayerId,
        #[serde(flatten)]
        place: Place,
    },
    #[non_exhaustive]
    SawVent {
        player: PlayerId,
        #[serde(flatten)]
        place: Place,
    },
    #[non_exhaustive]
    SawLockedRoom {
        room: String,
    },
    TaskBarMoved,
    #[non_exhaustive]
    HeadCount {
        rooms: Vec<(String, u32)>,
    },
    #[non_exhaustive]
    MeetingBegan {
        caller: PlayerId,
        victim: Option<PlayerId>,
        #[serde(flatten)]
        place: Option<Place>,
        living: PlayerSet,
        murdered: PlayerSet,
    },
    #[non_exhaustive]
    Heard {
        speaker: PlayerId,
        claim: Claim,
    },
    #[non_exhaustive]
    HeardSpeech {
        speaker: PlayerId,
        speech: String,
    },
    #[non_exhaustive]
    Verdict {
        votes: Vec<(PlayerId, Ballot)>,
        counts: Vec<(Ballot, u32)>,
        ejected: Option<PlayerId>,
        role: Option<Role>,
    },
    #[non_exhaustive]
    Died {
        ejected: bool,
    },
    Edited,
    #[non_exhaustive]
    GameOver {
        winner: Winner,
        cause: Cause,
        impostors: PlayerSet,
    },
}

impl Place {
    pub(crate) fn new(level: &Level, at: Point) -> Self {
        Self {
            at: rounded_point(at),
            room: level.place_name(at).to_owned(),
        }
    }
}

impl Perceived {
    /// Translates an observation that was made at `tick`.
    pub(in crate::agent) fn of(tick: Tick, observation: &Observation, level: &Level) -> Self {
        let place = |at| Place::new(level, at);
        let detail = match *observation {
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
            Observation::SawKillInCrowd {
                suspects,
                victim,
                at,
            } => Detail::SawKillInCrowd {
                suspects,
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
        Self::new(tick, detail, level)
    }

    /// Puts a `detail` into words.
    pub(crate) fn new(tick: Tick, detail: Detail, level: &Level) -> Self {
        let text = match &detail {
            Detail::RoundBegan { living } => format!("Play begins at the button. Alive: {living}."),
            Detail::WasIn { place } => format!("You are in {}.", place.room),
            Detail::Saw {
                player,
                doing,
                place,
                ..
            } => {
                let doing = match doing {
                    Behavior::Standing => "standing",
                    Behavior::Walking => "walking",
                    Behavior::UsingConsole => "at a console",
                    Behavior::VisualTask => "doing a visual task, as only crew can,",
                };
                format!("You see {player} {doing} in {}.", place.room)
            }
            Detail::LostSight { player } => format!("You lose sight of {player}."),
            Detail::SawBody { victim, place, .. } => {
                format!("You see {victim}'s body in {}.", place.room)
            }
            Detail::SawKill {
                killer,
                victim,
                place,
            } => {
                format!(
                    "{killer} kills {victim} in {}, before your eyes.",
                    place.room
                )
            }
            Detail::SawKillInCrowd {
                suspects,
                victim,
                place,
            } => format!(
                "{victim} is killed in a crowd in {}. It was one of these: {suspects}.",
                place.room
            ),
            Detail::SawVent { player, place } => {
                format!("You see {player} use a vent in {}.", place.room)
            }
            Detail::SawLockedRoom { room } => format!("You see that {room} is locked."),
            Detail::TaskBarMoved => "The task bar moves.".to_owned(),
            Detail::HeadCount { rooms } => {
                let counts: Vec<String> = rooms
                    .iter()
                    .map(|(room, heads)| format!("{room} {heads}"))
                    .collect();
                format!("The admin table shows: {}.", counts.join(", "))
            }
            Detail::MeetingBegan {
                caller,
                victim,
                place,
                living,
                murdered,
            } => match victim.zip(place.as_ref()) {
                Some((victim, place)) => format!(
                    "{caller} reports {victim}'s body in {}. Killed: {murdered}. Alive: {living}.",
                    place.room
                ),
                None => format!("{caller} calls a meeting. Killed: {murdered}. Alive: {living}."),
            },
            Detail::Heard { speaker, claim } => {
                format!("{speaker} says: {}", claim.describe(level))
            }
            Detail::HeardSpeech { speaker, speech } => format!("{speaker} says: {speech:?}"),
            Detail::Verdict {
                votes,
                counts,
                ejected,
                role,
            } => {
                let vote = |&(voter, ballot): &(PlayerId, Ballot)| match ballot {
                    Ballot::Skip => format!("{voter} skips"),
                    Ballot::Eject(target) => format!("{voter} for {target}"),
                };
                let count = |&(ballot, count): &(Ballot, u32)| match ballot {
                    Ballot::Skip => format!("{count} to skip"),
                    Ballot::Eject(target) => format!("{count} for {target}"),
                };
                let parts: Vec<String> = if votes.is_empty() {
                    counts.iter().map(count).collect()
                } else {
                    votes.iter().map(vote).collect()
                };
                let role = match role {
                    Some(Role::Crew) => ", and was crew",
                    Some(Role::Impostor) => ", and was an impostor",
                    None => "",
                };
                format!(
                    "Votes: {}. {} is ejected{role}.",
                    parts.join(", "),
                    ejected.map_or("Nobody", PlayerId::name)
                )
            }
            Detail::Died { ejected: true } => "You are ejected, and are now a ghost.".to_owned(),
            Detail::Died { ejected: false } => "You are killed, and are now a ghost.".to_owned(),
            Detail::Edited => "The game was edited, so anyone may now be anywhere.".to_owned(),
            Detail::GameOver {
                cause, impostors, ..
            } => {
                format!("{}. The impostors were {impostors}.", cause.describe())
            }
        };
        Self { tick, detail, text }
    }
}
