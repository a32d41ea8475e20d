//! What a trace has said of one player so far. What a frame leaves out keeps its last value.

use std::sync::Arc;

use super::message::{Id, LineError, PlayerUpdate, Presence};
use super::notes::Notes;
use super::tuning::MAX_LENGTH;
use super::units::Units;
use crate::agent::Suspicion;
use crate::game::{History, PlayerReport, Series};
use crate::geom::{DoorSet, Point, pt};
use crate::sim::{Activity, ActorStatus, Life, MAX_SEATS, PlayerId, PlayerSet, Roster, Route};

/// The most named `values` of one player.
const MAX_SERIES: usize = 32;

/// Longer thoughts are cut.
const MAX_THOUGHT_CHARS: usize = 2_000;

/// The first `chars` characters of a text.
pub(super) fn cut(text: &str, chars: usize) -> String {
    text.chars().take(chars).collect()
}

/// All that has been said of one player.
#[derive(Default)]
pub(super) struct PlayerState {
    pub at: Option<Point>,
    /// Where it was in the frame before.
    pub was_at: Option<Point>,
    pub is_walking: bool,
    faces_left: bool,
    pub presence: Presence,
    pub sees: PlayerSet,
    /// Ids in its `sees` that no player has had yet.
    pub sees_strangers: Vec<String>,
    pub report: PlayerReport,
    pub route: Option<Arc<Route>>,
    pub suspicion: Suspicion,
    /// How an event says that it died. It is a ghost only once a frame says so.
    pub death: Option<Life>,
}

impl PlayerState {
    /// Takes in what a message says of the player. A new path is noted as planned around the `closed` doors.
    pub fn update(
        &mut self,
        update: PlayerUpdate,
        roster: &Roster,
        units: Units,
        closed: DoorSet,
        notes: &mut Notes,
    ) -> Result<(), LineError> {
        self.at = update
            .at
            .map(|place| units.to_map(place))
            .transpose()?
            .or(self.at);
        self.presence = update.state.unwrap_or(self.presence);
        self.report.has_state |= update.state.is_some();
        self.report.is_hidden = self.presence == Presence::Hidden;
        if let Some(radius) = update.radius {
            self.report.vision_radius = Some((radius / units.scale).clamp(0.0, MAX_LENGTH));
        }
        if let Some(thought) = update.thought {
            self.report.thought = thought
                .filter(|text| !text.is_empty())
                .map(|text| cut(&text, MAX_THOUGHT_CHARS).into());
        }
        if let Some(ids) = update.sees {
            self.report.has_sightings = true;
            self.sees = PlayerSet::NONE;
            self.sees_strangers.clear();
            for Id(id) in ids {
                match roster.find(&id) {
                    Some(other) => self.sees = self.sees.with(other),
                    None if self.sees_strangers.len() < MAX_SEATS => {
                        notes.add_once(format!("`sees` names `{id:.60}`, who is no player so far"));
                        self.sees_strangers.push(id);
                    }
                    None => {}
                }
            }
        }
        if let Some(path) = update.path {
            let path: Vec<Point> = path
                .into_iter()
                .flatten()
                .map(|place| units.to_map(place))
                .collect::<Result<_, _>>()?;
            // Games send one path again and again, or what is left of it. Either is the same route.
            if path.is_empty() {
                self.route = None;
            } else if self
                .route
                .as_ref()
                .is_none_or(|route| !route.points.ends_with(&path))
            {
                let start = self.at.filter(|_| path.len() == 1);
                let points = start.into_iter().chain(path).collect();
                self.route = Some(Arc::new(Route {
                    points,
                    avoiding: closed,
                }));
            }
        }
        for (id, chance) in update.suspicions.into_iter().flatten() {
            let (Some(other), Some(chance)) = (roster.find(&id), chance) else {
                continue;
            };
            if !(0.0..=1.0).contains(&chance) {
                notes.add_once(
                    "`suspicions` go from 0 to 1; others count as the nearer of those".to_owned(),
                );
            }
            self.suspicion.0[other.index()] = chance.clamp(0.0, 1.0);
        }
        Ok(())
    }

    /// Works out from the move since the last frame whether it walks, and which way it faces.
    pub fn note_step(&mut self) {
        let step = self
            .at
            .zip(self.was_at)
            .map_or(Point::ZERO, |(at, was_at)| at - was_at);
        self.is_walking = step != Point::ZERO;
        if step.x != 0.0 {
            self.faces_left = step.x < 0.0;
        }
        self.was_at = self.at;
    }

    /// Its status for the history, given whom it `sees`.
    pub fn status(&self, sees: PlayerSet) -> ActorStatus {
        ActorStatus {
            activity: if self.is_walking {
                Activity::Walking
            } else {
                Activity::Idle
            },
            facing: pt(if self.faces_left { -1.0 } else { 1.0 }, 0.0),
            sees,
            ..ActorStatus::STANDING
        }
    }
}

/// One of a player's `values`, to be recorded with its frame.
pub(super) struct NewValue {
    pub player: PlayerId,
    pub name: String,
    pub value: f32,
}

impl NewValue {
    /// Records it on the history's last tick, if it is a change.
    pub fn record(self, history: &mut History, notes: &mut Notes) {
        let Self {
            player,
            name,
            value,
        } = self;
        let tick = history.last();
        let all = &mut history.players[player.index()].values;
        let index = all
            .iter()
            .position(|series| series.name == name)
            .unwrap_or(all.len());
        if index == MAX_SERIES {
            return notes.add_once(format!(
                "a player's `values` past the limit of {MAX_SERIES} names are passed over"
            ));
        }
        if index == all.len() {
            all.push(Series {
                name,
                changes: Vec::new(),
            });
        }
        let changes = &mut all[index].changes;
        changes.pop_if(|(last, _)| *last == tick);
        if value.is_finite() && changes.last().is_none_or(|&(_, last)| last != value) {
            changes.push((tick, value));
        }
    }
}
