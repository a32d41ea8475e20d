//! What a mind is asked, and the choices that it has.

use std::time::Duration;

use serde::Serialize;

use super::Choice;
use crate::geom::Point;
use crate::map::{AreaId, ConsoleId, Item, Level};
use crate::sim::{Action, Ballot, Charge, Claim, Goal, PlayerId, Prompt, Role, Situation};

/// A decision that one player has to make: a goal, what to say, or a vote. It holds nothing that
/// is hidden from that player.
pub struct Question<'a> {
    pub(crate) prompt: Prompt,
    pub(crate) here: &'a Situation<'a>,
    /// Empty unless a goal is asked for.
    pub(crate) legal: &'a [Goal],
    pub(crate) patience: Duration,
}

/// One legal choice.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Offer {
    id: String,
    text: String,
    #[serde(skip)]
    pub(super) action: Action,
}

impl Offer {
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

impl Question<'_> {
    /// The game's time, at 60 ticks per second.
    pub fn tick(&self) -> u32 {
        self.here.tick.0
    }

    /// The name of the player who is asked.
    pub fn player(&self) -> &'static str {
        self.here.me.name()
    }

    /// Whether that player is an impostor.
    pub fn is_impostor(&self) -> bool {
        self.here.role == Role::Impostor
    }

    /// Where that player is.
    pub fn position(&self) -> Point {
        self.here.at
    }

    /// The players in view, and where each is.
    pub fn in_view(&self) -> impl Iterator<Item = (&'static str, Point)> {
        self.here
            .sees
            .iter()
            .filter_map(|player| Some((player.name(), self.here.last_seen[player.index()]?.at)))
    }

    /// An impostor's partners. Empty for the crew.
    pub fn partners(&self) -> impl Iterator<Item = &'static str> {
        self.here.team.without(self.here.me).iter().map(PlayerId::name)
    }

    /// How long the caller can wait. A mind that needs longer may reply [`Pending`](super::Reply::Pending).
    pub fn patience(&self) -> Duration {
        self.patience
    }

    /// Never empty. The first is always to do nothing: `wait`, `pass` or `skip`.
    pub fn choices(&self) -> Vec<Offer> {
        let here = self.here;
        let offer = |id: String, choice: Choice| Offer {
            id,
            text: choice.describe(here.level, here.tasks),
            action: choice.action(),
        };
        let say = |id: String, text: String, claims| Offer {
            id,
            text,
            action: Action::Say { claims, speech: String::new() },
        };
        match self.prompt {
            Prompt::Choose(_) => {
                self.legal.iter().map(|&goal| offer(goal_id(goal, here.level), Choice::Goal(goal))).collect()
            }
            Prompt::Vote => {
                let eject = |player| offer(format!("eject:{player}"), Choice::Ballot(Ballot::Eject(player)));
                [offer("skip".to_owned(), Choice::Ballot(Ballot::Skip))]
                    .into_iter()
                    .chain(here.others.iter().map(eject))
                    .collect()
            }
            Prompt::Speak => {
                let accuse = |player: PlayerId| {
                    let claim =
                        Claim::Accuses { player, charge: Charge::Suspicion, at: here.at, tick: here.tick };
                    say(format!("accuse:{player}"), format!("Accuse {player}"), vec![claim])
                };
                [say("pass".to_owned(), "Accuse nobody".to_owned(), Vec::new())]
                    .into_iter()
                    .chain(here.others.iter().map(accuse))
                    .collect()
            }
        }
    }

    /// Why an action is no answer to this question, if it is not.
    pub(crate) fn objection(&self, action: &Action) -> Option<&'static str> {
        let (here, illegal) = (self.here, "that is not one of the question's choices");
        match (self.prompt, action) {
            (Prompt::Choose(_), Action::Pursue(goal)) => (!self.legal.contains(goal)).then_some(illegal),
            (Prompt::Vote, Action::Vote(Ballot::Skip)) => None,
            (Prompt::Vote, &Action::Vote(Ballot::Eject(player))) => {
                (!here.others.contains(player)).then_some(illegal)
            }
            (Prompt::Speak, Action::Say { claims, .. }) if claims.len() > MAX_CLAIMS => {
                Some("a turn is past the limit of 16 claims")
            }
            (Prompt::Speak, Action::Say { claims, .. }) => claims.iter().find_map(|&claim| match claim {
                _ if claim.about().0 > here.tick => Some("a claim is about the future"),
                Claim::VouchesAlibi { from, to, .. } if to < from || to > here.tick => {
                    Some("an alibi must run forward, and end by now")
                }
                Claim::VouchesAlibi { player, .. }
                | Claim::VouchesTask { player, .. }
                | Claim::Accuses { player, .. }
                    if !here.others.contains(player) =>
                {
                    Some("only another living player can be accused or vouched for")
                }
                _ => None,
            }),
            _ => Some(illegal),
        }
    }
}

const MAX_CLAIMS: usize = 16;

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
