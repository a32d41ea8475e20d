//! Reads a game's events. They have the kinds and fields of ours, with ids for players.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use super::builder::Builder;
use super::message::{self, Id, LineError, Place, role_named};
use super::notes::Notes;
use crate::geom::Point;
use crate::sim::{Ballot, Cause, Claim, EventKind, MAX_PLAYERS, PlayerId, PlayerSet, SabotageKind};

/// Longer text is cut.
const MAX_TEXT_CHARS: usize = 2_000;
const MAX_CLAIMS: usize = 256;

/// The fields of one event, each of which is taken out as it is read.
struct Fields<'a> {
    kind: &'a str,
    left: Map<String, Json>,
    builder: &'a mut Builder,
    notes: &'a mut Notes,
}

impl Fields<'_> {
    /// A field that may be left out or `null`.
    fn optional<T: DeserializeOwned>(
        &mut self,
        field: &'static str,
    ) -> Result<Option<T>, LineError> {
        let value = self.left.remove(field).unwrap_or_default();
        serde_json::from_value(value).map_err(|error| LineError::BadField {
            field,
            cause: format!("{:.200}", error.to_string()),
        })
    }

    fn text(&mut self, field: &'static str) -> Result<String, LineError> {
        let text = self
            .optional::<Id>(field)?
            .map(|Id(text)| text)
            .unwrap_or_default();
        Ok(text.chars().take(MAX_TEXT_CHARS).collect())
    }

    fn optional_player(&mut self, field: &'static str) -> Result<Option<PlayerId>, LineError> {
        let id: Option<Id> = self.optional(field)?;
        id.map(|Id(id)| self.builder.seat_of(&id)).transpose()
    }

    fn player(&mut self, field: &'static str) -> Result<PlayerId, LineError> {
        self.optional_player(field)?
            .ok_or_else(|| LineError::MissingField {
                kind: self.kind.to_owned(),
                field,
            })
    }

    fn players(&mut self, field: &'static str) -> Result<Option<PlayerSet>, LineError> {
        let ids: Option<Vec<Id>> = self.optional(field)?;
        ids.map(|ids| ids.iter().map(|Id(id)| self.builder.seat_of(id)).collect())
            .transpose()
    }

    /// The event's `at`, or else the place of that player.
    fn place(&mut self, player: Option<PlayerId>) -> Result<Point, LineError> {
        match self.optional::<Place>("at")? {
            Some(place) => self.builder.units.to_map(place),
            None => Ok(player
                .map(|player| self.builder.place_of(player))
                .unwrap_or_default()),
        }
    }

    /// A field that holds one of our names, such as a system. It stays if it holds another.
    fn one_of_ours<T: DeserializeOwned>(&mut self, field: &str) -> Option<T> {
        let value = T::deserialize(self.left.get(field)?).ok()?;
        self.left.remove(field);
        Some(value)
    }

    /// A claim of the agents' protocol, with an id for its player and the game's units for its place.
    fn claim(&mut self, mut claim: Map<String, Json>) -> Option<Claim> {
        if let Some(player) = claim.get_mut("player") {
            let Id(id) = serde_json::from_value(player.take()).ok()?;
            let seat = self
                .builder
                .history
                .roster
                .find(&id)
                .filter(|seat| seat.index() < MAX_PLAYERS)?;
            *player = seat.name().into();
        }
        if let Some(at) = claim.get_mut("at") {
            let point = self
                .builder
                .units
                .to_map(serde_json::from_value(at.take()).ok()?)
                .ok()?;
            *at = serde_json::json!(point);
        }
        serde_json::from_value(claim.into()).ok()
    }

    /// Those who last saw either of two players.
    fn onlookers(&self, involved: PlayerSet) -> PlayerSet {
        let now = self.builder.history.at(crate::sim::Tick::NEVER);
        let others = (now.game_state.living() - involved).iter();
        others
            .filter(|&other| !(now.status(other).sees & involved).is_empty())
            .collect()
    }

    /// The event as one of ours. `None` if its kind, system or cause is not one that we have.
    fn known_kind(&mut self) -> Result<Option<EventKind>, LineError> {
        Ok(Some(match self.kind {
            "start" => match self.players("impostors")? {
                Some(impostors) => EventKind::Start { impostors },
                None => return Ok(None),
            },
            "task" => {
                let player = self.player("player")?;
                let task = Some(self.text("task")?).filter(|task| !task.is_empty());
                let stages = self.optional("stages")?.unwrap_or(1);
                let stage = self.optional("stage")?.unwrap_or(stages);
                EventKind::Task {
                    player,
                    task: task.as_deref().unwrap_or("a task").into(),
                    stage,
                    stages,
                    at: self.place(Some(player))?,
                }
            }
            "kill" => {
                let (killer, victim) = (self.optional_player("killer")?, self.player("victim")?);
                let involved = killer.into_iter().chain([victim]).collect();
                let witnesses = self
                    .players("witnesses")?
                    .unwrap_or_else(|| self.onlookers(involved));
                EventKind::Kill {
                    killer,
                    victim,
                    at: self.place(Some(victim))?,
                    witnesses,
                }
            }
            "vent_enter" | "vent_exit" => {
                let player = self.player("player")?;
                let (vent, at) = (self.text("vent")?, self.place(Some(player))?);
                if self.kind == "vent_enter" {
                    EventKind::VentEnter { player, vent, at }
                } else {
                    EventKind::VentExit { player, vent, at }
                }
            }
            "sabotage" | "repair" => {
                let Some(system) = self.one_of_ours::<SabotageKind>("system") else {
                    return Ok(None);
                };
                let player = self.optional_player("player")?;
                if self.kind == "sabotage" {
                    EventKind::Sabotage { player, system }
                } else {
                    EventKind::Repair { player, system }
                }
            }
            "lock" => {
                let player = self.optional_player("player")?;
                EventKind::Lock {
                    player,
                    room: self.text("room")?,
                    at: self.place(player)?,
                }
            }
            "report" => {
                let player = self.player("player")?;
                match self.optional_player("victim")? {
                    Some(victim) => EventKind::Report {
                        player,
                        victim,
                        at: self.place(Some(player))?,
                    },
                    None => EventKind::Emergency { player },
                }
            }
            "emergency" => EventKind::Emergency {
                player: self.player("player")?,
            },
            "statement" => {
                let listed: Vec<Map<String, Json>> = self.optional("claims")?.unwrap_or_default();
                let count = listed.len();
                let claims: Vec<Claim> = listed
                    .into_iter()
                    .take(MAX_CLAIMS)
                    .filter_map(|claim| self.claim(claim))
                    .collect();
                if claims.len() < count {
                    self.notes.add_once(format!("a claim is passed over: it cannot be read, is about none of the first {MAX_PLAYERS} players, or is past the {MAX_CLAIMS} of a statement"));
                }
                let speech = if self.left.contains_key("speech") {
                    self.text("speech")?
                } else {
                    self.text("text")?
                };
                EventKind::Statement {
                    player: self.player("player")?,
                    claims,
                    speech,
                }
            }
            "vote" => {
                let target = self.optional::<Id>("target")?.filter(|Id(id)| {
                    id != "skip" || self.builder.history.roster.find(id).is_some()
                });
                let target = target.map(|Id(id)| self.builder.seat_of(&id)).transpose()?;
                EventKind::Vote {
                    player: self.player("player")?,
                    target: target.map_or(Ballot::Skip, Ballot::Eject),
                }
            }
            "verdict" => {
                let role = self.optional::<Json>("role")?.as_ref().and_then(role_named);
                EventKind::Verdict {
                    ejected: self.optional_player("ejected")?,
                    role,
                }
            }
            "edit" => EventKind::Edit {
                what: self.text("what")?,
            },
            "end" => {
                let Some(cause) = self.one_of_ours::<Cause>("cause") else {
                    return Ok(None);
                };
                self.left.remove("winner");
                EventKind::End {
                    winner: cause.winner(),
                    cause,
                }
            }
            _ => return Ok(None),
        }))
    }

    /// Any other event, which is shown with its `text` or else with its fields.
    fn other_kind(&mut self) -> Result<EventKind, LineError> {
        let mut text = self.text("text")?;
        let player = self
            .optional::<Id>("player")?
            .and_then(|Id(id)| self.builder.history.roster.find(&id));
        let name: String = self.kind.chars().take(60).collect();
        if text.is_empty() && !self.left.is_empty() {
            let fields = Json::from(std::mem::take(&mut self.left)).to_string();
            text = format!("{name} {fields:.MAX_TEXT_CHARS$}");
        }
        Ok(EventKind::Other { name, text, player })
    }
}

/// What an event says. Players that it names for the first time get seats.
pub(super) fn read(
    event: message::Event,
    builder: &mut Builder,
    notes: &mut Notes,
) -> Result<EventKind, LineError> {
    let mut fields = Fields {
        kind: &event.kind,
        left: event.fields,
        builder,
        notes,
    };
    // Our own logs have a tick, which the time replaces.
    fields
        .left
        .retain(|field, _| field != "type" && field != "tick");
    let kind = match fields.known_kind()? {
        Some(kind) => kind,
        None => fields.other_kind()?,
    };
    for field in fields.left.keys().filter(|&field| field != "text") {
        fields
            .notes
            .unknown_field(field, &format!("a `{:.60}` event", event.kind));
    }
    Ok(kind)
}
