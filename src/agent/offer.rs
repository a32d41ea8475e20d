//! One legal choice, as outside agents get it.

use serde::Serialize;

use super::Choice;
use crate::geom::Point;
use crate::map::{AreaId, ConsoleId, Item, Level};
use crate::sim::{Action, Ballot, Claim, Goal, Situation};

/// One legal choice.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Offer {
    pub(super) id: String,
    pub(super) text: String,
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
            Action::Vote(ballot @ Ballot::Skip) => ("skip".to_owned(), describe(Choice::Ballot(*ballot))),
            Action::Vote(ballot @ Ballot::Eject(player)) => {
                (format!("eject:{player}"), describe(Choice::Ballot(*ballot)))
            }
            Action::Say { claims, .. } => match claims[..] {
                [Claim::Accuses { player, .. }] => (format!("accuse:{player}"), format!("Accuse {player}")),
                _ => ("pass".to_owned(), "Accuse nobody".to_owned()),
            },
        };
        let place = if let Action::Pursue(goal) = action { destination(goal, here) } else { None };
        let distance = place.map(|at| (here.level.walking_distance(here.at, at) * 10.0).round() / 10.0);
        Self { id, text, distance, action }
    }

    /// Roughly how far the player would walk, for a goal that leads somewhere.
    pub fn distance(&self) -> Option<f64> {
        self.distance
    }

    /// Its kind, and after a colon what it applies to: `wait`, `task:0`, `eject:Red`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The part of the id before the colon.
    pub fn kind(&self) -> &str {
        self.id.split(':').next().unwrap_or_default()
    }

    /// In plain words.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn as_choice(&self) -> Option<Choice> {
        match self.action {
            Action::Pursue(goal) => Some(Choice::Goal(goal)),
            Action::Vote(ballot) => Some(Choice::Ballot(ballot)),
            Action::Say { .. } => None,
        }
    }
}

/// These ids are part of the agents' protocol.
pub fn goal_id(goal: Goal, level: &Level) -> String {
    let console = |console: ConsoleId| level.map.id(Item::Console(console.index()));
    let area = |area: AreaId| level.map.areas().nth(area.index()).map_or("", |area| &area.id);
    match goal {
        Goal::Wait => "wait".to_owned(),
        Goal::Task(slot) => format!("task:{slot}"),
        Goal::FakeTask(slot) => format!("fake_task:{slot}"),
        Goal::Repair(panel) => format!("repair:{}", console(panel)),
        Goal::Report(victim) => format!("report:{victim}"),
        Goal::CallMeeting => "call_meeting".to_owned(),
        Goal::Follow(player) => format!("follow:{player}"),
        Goal::KeepAway(player) => format!("keep_away:{player}"),
        Goal::WatchCameras(desk) => format!("watch_cameras:{}", console(desk)),
        Goal::CheckAdmin(table) => format!("check_admin:{}", console(table)),
        Goal::Patrol(room) => format!("patrol:{}", area(room)),
        Goal::Hunt(player) => format!("hunt:{player}"),
        Goal::Kill(player) => format!("kill:{player}"),
        Goal::Flee(room) => format!("flee:{}", area(room)),
        Goal::Vent(vent) => format!("vent:{}", level.map.id(Item::Vent(vent.index()))),
        Goal::LeaveVent => "leave_vent".to_owned(),
        Goal::Sabotage(kind) => format!("sabotage:{}", kind.name()),
        Goal::Lock(room) => format!("lock:{}", area(room)),
    }
}

/// Where a goal leads, as far as the player knows.
pub fn destination(goal: Goal, here: &Situation) -> Option<Point> {
    let play_area = &here.level.play_area;
    let station = match goal {
        Goal::Task(slot) | Goal::FakeTask(slot) => {
            play_area.console(here.tasks.get(usize::from(slot))?.next_stage()?.console)
        }
        Goal::Repair(console) | Goal::WatchCameras(console) | Goal::CheckAdmin(console) => {
            play_area.console(console)
        }
        Goal::CallMeeting => play_area.button,
        Goal::Vent(vent) => play_area.vent(vent),
        Goal::Report(victim) => return Some(here.bodies.iter().find(|body| body.victim == victim)?.at),
        Goal::Follow(player) | Goal::Hunt(player) | Goal::Kill(player) => {
            return Some(here.last_seen[player.index()]?.at);
        }
        Goal::Patrol(area) | Goal::Flee(area) => return play_area.middle(area),
        Goal::Wait | Goal::KeepAway(_) | Goal::LeaveVent | Goal::Sabotage(_) | Goal::Lock(_) => None,
    };
    station.map(|station| station.stand)
}
