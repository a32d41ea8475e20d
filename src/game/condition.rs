//! Things to stop at, or to search games for.

use serde::{Deserialize, Serialize};

use super::History;
use super::stored_seat::{optional_seat, seat};
use crate::sim::{Event, EventKind, PlayerId, PlayerSet, Role, Roster, Tick};

/// A kind of event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventCategory {
    Kill,
    /// A kill that a crewmate saw.
    WitnessedKill,
    Report,
    Emergency,
    Statement,
    Vote,
    Ejection,
    Sabotage,
    Repair,
    Lock,
    Vent,
    Task,
    End,
}

impl EventCategory {
    pub const ALL: [Self; 13] = {
        use EventCategory::*;
        [
            Kill,
            WitnessedKill,
            Report,
            Emergency,
            Statement,
            Vote,
            Ejection,
            Sabotage,
            Repair,
            Lock,
            Vent,
            Task,
            End,
        ]
    };

    pub fn title(self) -> &'static str {
        match self {
            Self::Kill => "A kill",
            Self::WitnessedKill => "A witnessed kill",
            Self::Report => "A report",
            Self::Emergency => "An emergency meeting",
            Self::Statement => "A statement",
            Self::Vote => "A vote",
            Self::Ejection => "An ejection",
            Self::Sabotage => "A sabotage",
            Self::Repair => "A repair",
            Self::Lock => "Locked doors",
            Self::Vent => "Use of a vent",
            Self::Task => "A stage of a task",
            Self::End => "The end",
        }
    }

    fn includes(self, kind: &EventKind, impostors: PlayerSet) -> bool {
        match (self, kind) {
            (Self::WitnessedKill, EventKind::Kill { witnesses, .. }) => {
                !(*witnesses - impostors).is_empty()
            }
            (Self::Kill, EventKind::Kill { .. })
            | (Self::Report, EventKind::Report { .. })
            | (Self::Emergency, EventKind::Emergency { .. })
            | (Self::Statement, EventKind::Statement { .. })
            | (Self::Vote, EventKind::Vote { .. })
            | (
                Self::Ejection,
                EventKind::Verdict {
                    ejected: Some(_), ..
                },
            )
            | (Self::Sabotage, EventKind::Sabotage { .. })
            | (Self::Repair, EventKind::Repair { .. })
            | (Self::Lock, EventKind::Lock { .. })
            | (Self::Vent, EventKind::VentEnter { .. } | EventKind::VentExit { .. })
            | (Self::Task, EventKind::Task { .. })
            | (Self::End, EventKind::End { .. }) => true,
            _ => false,
        }
    }
}

/// Something that can come true in a game, for a breakpoint or a search. In its fields, `None`
/// stands for anyone, or anywhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// The player acts or is acted on. An event with no place of its own is where its player is.
    Event {
        kind: EventCategory,
        #[serde(with = "optional_seat")]
        player: Option<PlayerId>,
        room: Option<String>,
    },
    /// One living player comes into another's view.
    Sees {
        #[serde(with = "seat")]
        observer: PlayerId,
        #[serde(with = "seat")]
        other: PlayerId,
    },
    /// A suspicion rises to the threshold. With no observer, that of any living crewmate.
    Suspicion {
        #[serde(with = "optional_seat")]
        observer: Option<PlayerId>,
        #[serde(with = "optional_seat")]
        target: Option<PlayerId>,
        threshold: f64,
    },
    InnocentEjected,
}

impl Default for Condition {
    fn default() -> Self {
        Self::Event {
            kind: EventCategory::Kill,
            player: None,
            room: None,
        }
    }
}

/// The ticks after `after` at which a value changes so that `rises` holds of the old and the new one.
fn rising_edges<T>(
    changes: &[(Tick, T)],
    after: Tick,
    rises: impl Fn(&T, &T) -> bool,
) -> impl Iterator<Item = Tick> {
    let from = changes
        .partition_point(|(tick, _)| *tick <= after)
        .saturating_sub(1);
    changes[from..]
        .windows(2)
        .filter(move |pair| rises(&pair[0].1, &pair[1].1))
        .map(|pair| pair[1].0)
}

/// One time that a condition came true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    pub tick: Tick,
    /// The player to look at.
    pub player: Option<PlayerId>,
}

impl Condition {
    /// The times that it comes true after one tick and up to another.
    pub fn hits(&self, history: &History, after: Tick, until: Tick) -> Vec<Occurrence> {
        let end = history.at(until);
        let events = history.events_between(after, until).iter();
        let everyone = history.seats();
        let is_alive = |player, tick| history.at(tick).game_state.is_alive(player);
        let hit = |event: &Event| Occurrence {
            tick: event.tick,
            player: event.kind.main_player(),
        };
        match *self {
            Self::Event {
                kind,
                player,
                ref room,
            } => {
                let is_there = |event: &Event, room: &str| {
                    let then = history.at(event.tick);
                    let place = event
                        .kind
                        .place()
                        .or(event.kind.main_player().map(|player| then.place(player)));
                    place.is_some_and(|at| then.level.place_name(at) == room)
                };
                let matches = |event: &&Event| {
                    kind.includes(&event.kind, end.game_state.impostors())
                        && player.is_none_or(|player| event.kind.involves(player))
                        && room.as_ref().is_none_or(|room| is_there(event, room))
                };
                events.filter(matches).map(hit).collect()
            }
            Self::InnocentEjected => events
                .filter(|event| {
                    matches!(
                        event.kind,
                        EventKind::Verdict {
                            role: Some(Role::Crew),
                            ..
                        }
                    )
                })
                .map(hit)
                .collect(),
            Self::Sees { observer, .. } if !everyone.contains(observer) => Vec::new(),
            Self::Sees { observer, other } => {
                let ticks = rising_edges(end.statuses(observer), after, |was, is| {
                    is.sees.contains(other) && !was.sees.contains(other)
                });
                ticks
                    .filter(|&tick| is_alive(observer, tick))
                    .map(|tick| Occurrence {
                        tick,
                        player: Some(observer),
                    })
                    .collect()
            }
            Self::Suspicion {
                observer,
                target,
                threshold,
            } => {
                let observers = everyone.iter().filter(|&player| {
                    observer.map_or(end.game_state.player(player).role == Role::Crew, |own| {
                        own == player
                    })
                });
                let targets = everyone
                    .iter()
                    .filter(|&player| target.is_none_or(|own| own == player));
                let mut hits = Vec::new();
                for player in observers {
                    let ticks = rising_edges(end.suspicions(player), after, |was, is| {
                        targets
                            .clone()
                            .any(|other| was.of(other) < threshold && is.of(other) >= threshold)
                    });
                    hits.extend(ticks.filter(|&tick| is_alive(player, tick)).map(|tick| {
                        Occurrence {
                            tick,
                            player: Some(player),
                        }
                    }));
                }
                hits.sort_unstable();
                hits
            }
        }
    }
}

impl Condition {
    /// The condition in words, with the names that a game gives its players.
    pub fn describe(&self, roster: &Roster) -> String {
        let name = |player: &PlayerId| roster.name(*player);
        match self {
            Self::Event { kind, player, room } => {
                let involving = player
                    .as_ref()
                    .map(|player| format!(" involving {}", name(player)));
                let place = room.as_ref().map(|room| format!(" in {room}"));
                format!(
                    "{}{}{}",
                    kind.title(),
                    involving.unwrap_or_default(),
                    place.unwrap_or_default()
                )
            }
            Self::Sees { observer, other } => {
                format!("{} catches sight of {}", name(observer), name(other))
            }
            Self::Suspicion {
                observer,
                target,
                threshold,
            } => format!(
                "{} suspects {} by {:.0}%",
                observer.as_ref().map_or("A crewmate", name),
                target.as_ref().map_or("anyone", name),
                threshold * 100.0
            ),
            Self::InnocentEjected => "An innocent is ejected".to_owned(),
        }
    }
}
