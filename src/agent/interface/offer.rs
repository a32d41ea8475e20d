//! One legal choice, as outside agents get it.

use serde::Serialize;

use super::encoding::{goal_id, rough_distance};
use crate::agent::Choice;
use crate::sim::{Action, Ballot, Claim, Situation};

/// One legal choice.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Offer {
    pub(in crate::agent) id: String,
    pub(in crate::agent) text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<f64>,
    #[serde(skip)]
    pub(crate) action: Action,
}

impl Offer {
    pub(crate) fn new(action: Action, here: &Situation) -> Self {
        let describe = |choice: Choice| choice.describe(here.level, here.tasks);
        let (id, text) = match &action {
            Action::Pursue(goal) => (goal_id(*goal, here.level), describe(Choice::Goal(*goal))),
            Action::Vote(ballot @ Ballot::Skip) => {
                ("skip".to_owned(), describe(Choice::Ballot(*ballot)))
            }
            Action::Vote(ballot @ Ballot::Eject(player)) => {
                (format!("eject:{player}"), describe(Choice::Ballot(*ballot)))
            }
            Action::Say { claims, .. } => match claims[..] {
                [Claim::Accuses { player, .. }] => {
                    (format!("accuse:{player}"), format!("Accuse {player}"))
                }
                _ => ("pass".to_owned(), "Accuse nobody".to_owned()),
            },
        };
        let place = if let Action::Pursue(goal) = action {
            here.destination(goal)
        } else {
            None
        };
        let distance = place.map(|at| rough_distance(here, at));
        Self {
            id,
            text,
            distance,
            action,
        }
    }

    /// Roughly how far the player would walk, for a goal that leads somewhere.
    pub fn distance(&self) -> Option<f64> {
        self.distance
    }

    /// The choice's id: its kind and, after a colon, what it applies to, as in `wait`, `task:0` or `eject:Red`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The part of the id before the colon.
    pub fn kind(&self) -> &str {
        self.id.split(':').next().unwrap_or_default()
    }

    /// The choice in plain words.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The goal or ballot that it stands for. `None` for a turn to speak.
    pub(in crate::agent) fn as_choice(&self) -> Option<Choice> {
        match self.action {
            Action::Pursue(goal) => Some(Choice::Goal(goal)),
            Action::Vote(ballot) => Some(Choice::Ballot(ballot)),
            Action::Say { .. } => None,
        }
    }
}
