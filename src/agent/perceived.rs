//! An observation as outside agents get it. The names of these variants and fields are public.

use serde::Serialize;

use super::Percept;
use crate::geom::Point;
use crate::sim::{Ballot, Cause, Claim, Doing, Observation, PlayerId, PlayerSet, Role, Tick, Winner};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Perceived {
    pub tick: Tick,
    #[serde(flatten)]
    pub detail: Detail,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Place {
    at: Point,
    room: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Detail {
    RoundBegan {
        living: PlayerSet,
    },
    WasIn {
        #[serde(flatten)]
        place: Place,
    },
    Saw {
        player: PlayerId,
        doing: &'static str,
        #[serde(flatten)]
        place: Place,
    },
    LostSight {
        player: PlayerId,
    },
    SawBody {
        victim: PlayerId,
        #[serde(flatten)]
        place: Place,
    },
    SawKill {
        killer: PlayerId,
        victim: PlayerId,
        #[serde(flatten)]
        place: Place,
    },
    SawVent {
        player: PlayerId,
        #[serde(flatten)]
        place: Place,
    },
    TaskBarMoved,
    HeadCount {
        rooms: Vec<(String, u32)>,
    },
    MeetingBegan {
        caller: PlayerId,
        victim: Option<PlayerId>,
        #[serde(flatten)]
        place: Option<Place>,
        living: PlayerSet,
        murdered: PlayerSet,
    },
    Heard {
        speaker: PlayerId,
        claim: Claim,
    },
    HeardSpeech {
        speaker: PlayerId,
        speech: String,
    },
    Verdict {
        votes: Vec<(PlayerId, Ballot)>,
        ejected: Option<PlayerId>,
        role: Option<Role>,
    },
    Edited,
    GameOver {
        winner: Winner,
        cause: Cause,
        impostors: PlayerSet,
    },
}

impl Place {
    pub fn new(level: &crate::map::Level, at: Point) -> Self {
        Self { at: at.rounded(100.0), room: level.place_name(at).to_owned() }
    }

    pub fn room(&self) -> &str {
        &self.room
    }
}

impl Doing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Standing => "standing",
            Self::Walking => "walking",
            Self::Using(_) => "using_console",
            Self::VisualTask => "visual_task",
        }
    }
}

impl Perceived {
    pub fn new(tick: Tick, detail: Detail, level: &crate::map::Level) -> Self {
        let text = match &detail {
            Detail::RoundBegan { living } => format!("Play begins at the button. Alive: {living}."),
            Detail::WasIn { place } => format!("You are in {}.", place.room),
            Detail::Saw { player, doing, place } => {
                let doing = match *doing {
                    "using_console" => "at a console",
                    "visual_task" => "doing a visual task, as only crew can,",
                    plain => plain,
                };
                format!("You see {player} {doing} in {}.", place.room)
            }
            Detail::LostSight { player } => format!("You lose sight of {player}."),
            Detail::SawBody { victim, place } => format!("You see {victim}'s body in {}.", place.room),
            Detail::SawKill { killer, victim, place } => {
                format!("{killer} kills {victim} in {}, before your eyes.", place.room)
            }
            Detail::SawVent { player, place } => format!("You see {player} use a vent in {}.", place.room),
            Detail::TaskBarMoved => "The task bar moves.".to_owned(),
            Detail::HeadCount { rooms } => {
                format!(
                    "The admin table shows: {}.",
                    rooms
                        .iter()
                        .map(|(room, heads)| format!("{room} {heads}"))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
            Detail::MeetingBegan { caller, victim, place, living, murdered } => {
                match victim.zip(place.as_ref()) {
                    Some((victim, place)) => format!(
                        "{caller} reports {victim}'s body in {}. Killed: {murdered}. Alive: {living}.",
                        place.room
                    ),
                    None => format!("{caller} calls a meeting. Killed: {murdered}. Alive: {living}."),
                }
            }
            Detail::Heard { speaker, claim } => format!("{speaker} says: {}", claim.describe(level)),
            Detail::HeardSpeech { speaker, speech } => format!("{speaker} says: {speech:?}"),
            Detail::Verdict { votes, ejected, role } => {
                let vote = |&(voter, ballot): &(PlayerId, Ballot)| match ballot {
                    Ballot::Skip => format!("{voter} skips"),
                    Ballot::Eject(target) => format!("{voter} for {target}"),
                };
                let role = role.map_or("", |role| {
                    if role == Role::Crew { ", and was crew" } else { ", and was an impostor" }
                });
                format!(
                    "Votes: {}. {} is ejected{role}.",
                    votes.iter().map(vote).collect::<Vec<_>>().join(", "),
                    ejected.map_or("Nobody", PlayerId::name)
                )
            }
            Detail::Edited => "The game was edited, so anyone may now be anywhere.".to_owned(),
            Detail::GameOver { cause, impostors, .. } => {
                format!("{}. The impostors were {impostors}.", cause.describe())
            }
        };
        Self { tick, detail, text }
    }
}

impl Percept<'_> {
    /// When it was perceived, at 60 ticks per second.
    pub fn tick(&self) -> u32 {
        self.now.tick.0
    }

    /// In a sentence. Serializing the percept gives it as data, in the form of the agents' protocol.
    pub fn text(&self) -> String {
        self.perceived().text
    }

    pub(crate) fn perceived(&self) -> Perceived {
        let level = self.now.level;
        let place = |at| Place::new(level, at);
        let detail = match *self.observation {
            Observation::RoundBegan { living } => Detail::RoundBegan { living },
            Observation::Saw(player, seen) => {
                Detail::Saw { player, doing: seen.doing.name(), place: place(seen.at) }
            }
            Observation::Looked { from, .. } => Detail::WasIn { place: place(from) },
            Observation::SawBody { victim, at, .. } => Detail::SawBody { victim, place: place(at) },
            Observation::SawKill { killer, victim, at } => {
                Detail::SawKill { killer, victim, place: place(at) }
            }
            Observation::SawVent { player, at } => Detail::SawVent { player, place: place(at) },
            Observation::TaskBarMoved => Detail::TaskBarMoved,
            Observation::HeadCount(ref rooms) => Detail::HeadCount {
                rooms: rooms.iter().map(|&(room, heads)| (level.area_name(room).to_owned(), heads)).collect(),
            },
            Observation::MeetingBegan { caller, body, living, murdered } => Detail::MeetingBegan {
                caller,
                victim: body.map(|body| body.0),
                place: body.map(|body| place(body.1)),
                living,
                murdered,
            },
            Observation::Heard(speaker, claim) => Detail::Heard { speaker, claim },
            Observation::HeardSpeech(speaker, ref speech) => {
                Detail::HeardSpeech { speaker, speech: speech.clone() }
            }
            Observation::Verdict { ref votes, ejected, role } => {
                Detail::Verdict { votes: votes.clone(), ejected, role }
            }
            Observation::Disturbed => Detail::Edited,
            Observation::GameOver { cause, impostors } => {
                Detail::GameOver { winner: cause.winner(), cause, impostors }
            }
        };
        Perceived::new(self.now.tick, detail, level)
    }
}

impl Serialize for Percept<'_> {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.perceived().serialize(output)
    }
}
