//! Numbers every action that anyone could ever take on a map.

use std::collections::BTreeMap;

use super::notes::{Notes, TimedPlace};
use crate::agent::{Answer, Offer, Question, goal_id};
use crate::game::Setup;
use crate::map::{AreaId, ConsoleKind, Level};
use crate::sim::{
    Action, Ballot, Charge, Claim, Goal, PlayerId, PlayerSet, Prompt, SabotageKind, patrol_areas,
};

/// An action other than a goal.
#[derive(Clone, Copy)]
enum MeetingAction {
    Pass,
    Accuse(PlayerId, Charge),
    Vouch(PlayerId),
    Vote(Ballot),
    Saw(PlayerId),
    WasAt(AreaId),
}

/// The numbered actions: first the goals, then what is done in meetings. It depends on the map and
/// on the numbers of players and tasks, and not on the seed.
pub struct ActionTable {
    pub goals: Vec<Goal>,
    goal_numbers: BTreeMap<Goal, usize>,
    in_meetings: Vec<MeetingAction>,
}

impl ActionTable {
    pub fn new(setup: &Setup) -> Self {
        let play_area = &setup.level.play_area;
        let players = PlayerSet::first(setup.params.game.players as usize).iter();
        let tasks = &setup.params.tasks;
        let slots = 0..(tasks.common + tasks.long + tasks.short) as u8;
        let mut goals = vec![Goal::Wait, Goal::CallMeeting, Goal::LeaveVent];
        goals.extend(
            slots
                .clone()
                .map(Goal::Task)
                .chain(slots.map(Goal::FakeTask)),
        );
        for goal in [
            Goal::Report,
            Goal::Follow,
            Goal::KeepAway,
            Goal::Hunt,
            Goal::Kill,
        ] {
            goals.extend(players.clone().map(goal));
        }
        goals.extend(
            SabotageKind::ALL
                .into_iter()
                .flat_map(|kind| kind.panels(&setup.level))
                .map(Goal::Repair),
        );
        goals.extend(
            play_area
                .equipment(ConsoleKind::Security)
                .map(Goal::WatchCameras),
        );
        goals.extend(
            play_area
                .equipment(ConsoleKind::Admin)
                .map(Goal::CheckAdmin),
        );
        let rooms = patrol_areas(&setup.level);
        goals.extend(
            rooms
                .clone()
                .map(Goal::Patrol)
                .chain(rooms.clone().map(Goal::Flee)),
        );
        goals.extend(play_area.vents().map(|(vent, _)| Goal::Vent(vent)));
        goals.extend(SabotageKind::ALL.map(Goal::Sabotage));
        goals.extend(play_area.locks.iter().map(|lock| Goal::Lock(lock.room)));

        let mut in_meetings = vec![MeetingAction::Pass];
        for charge in [Charge::Suspicion, Charge::Kill, Charge::Vent] {
            in_meetings.extend(
                players
                    .clone()
                    .map(|player| MeetingAction::Accuse(player, charge)),
            );
        }
        in_meetings.extend(players.clone().map(MeetingAction::Vouch));
        in_meetings.extend(
            [Ballot::Skip]
                .into_iter()
                .chain(players.clone().map(Ballot::Eject))
                .map(MeetingAction::Vote),
        );
        in_meetings.extend(players.map(MeetingAction::Saw));
        in_meetings.extend(rooms.map(MeetingAction::WasAt));
        Self {
            goal_numbers: goals.iter().copied().zip(0..).collect(),
            goals,
            in_meetings,
        }
    }

    pub fn count(&self) -> usize {
        self.goals.len() + self.in_meetings.len()
    }

    /// The name of each action. Those that the protocol has too are named by its ids.
    pub fn names(&self, level: &Level) -> Vec<String> {
        let in_meetings = self.in_meetings.iter().map(|action| match action {
            MeetingAction::Pass => "pass".to_owned(),
            MeetingAction::Accuse(player, Charge::Kill) => format!("charge_kill:{player}"),
            MeetingAction::Accuse(player, Charge::Vent) => format!("charge_vent:{player}"),
            MeetingAction::Accuse(player, _) => format!("accuse:{player}"),
            MeetingAction::Vouch(player) => format!("vouch:{player}"),
            MeetingAction::Saw(player) => format!("saw:{player}"),
            MeetingAction::WasAt(room) => {
                goal_id(Goal::Patrol(*room), level).replacen("patrol", "was_at", 1)
            }
            MeetingAction::Vote(Ballot::Skip) => "skip".to_owned(),
            MeetingAction::Vote(Ballot::Eject(player)) => format!("eject:{player}"),
        });
        self.goals
            .iter()
            .map(|&goal| goal_id(goal, level))
            .chain(in_meetings)
            .collect()
    }

    /// The action mask: 1 for each action that answers the question, and 0 for the others.
    pub fn mask(&self, question: &Question) -> Vec<u8> {
        let mut mask = vec![0; self.goals.len()];
        for number in question
            .legal
            .iter()
            .filter_map(|goal| self.goal_numbers.get(goal))
        {
            mask[*number] = 1;
        }
        mask.extend(
            self.in_meetings
                .iter()
                .map(|&action| u8::from(action.answers(question))),
        );
        mask
    }

    /// The answer that an action's number stands for, which need not be legal. `None` if there is
    /// no such number.
    pub fn answer(&self, number: usize, question: &Question, notes: &Notes) -> Option<Answer> {
        let here = &question.here;
        let offered = |action| Answer::new(&Offer::new(action, here));
        let Some(after_goals) = number.checked_sub(self.goals.len()) else {
            return Some(offered(Action::Pursue(self.goals[number])));
        };
        let here_and_now = TimedPlace {
            at: here.at,
            tick: here.tick,
        };
        // A claim is about the moment that the player really saw. One that is made up is about the last sighting.
        let moment_of = |player: PlayerId, witnessed: Option<TimedPlace>| {
            witnessed
                .or(notes.of(player).last_seen)
                .unwrap_or(here_and_now)
        };
        Some(match *self.in_meetings.get(after_goals)? {
            MeetingAction::Vote(ballot) => offered(Action::Vote(ballot)),
            MeetingAction::Pass => offered(Action::claiming(Vec::new())),
            MeetingAction::Accuse(player, charge) => {
                let TimedPlace { at, tick } = match charge {
                    Charge::Kill => moment_of(player, notes.of(player).kill),
                    Charge::Vent => moment_of(player, notes.of(player).vent),
                    _ => here_and_now,
                };
                offered(Action::claiming(vec![Claim::Accuses {
                    player,
                    charge,
                    at,
                    tick,
                }]))
            }
            MeetingAction::Saw(player) => {
                let TimedPlace { at, tick } = moment_of(player, None);
                offered(Action::claiming(vec![Claim::Saw { player, at, tick }]))
            }
            MeetingAction::WasAt(room) => {
                // A visit that is made up is to the room's middle, at the time of the last true one.
                let latest = notes.visits.values().map(|visit| visit.tick).max();
                let made_up = TimedPlace {
                    at: here.level.play_area.middle(room)?,
                    tick: latest.unwrap_or(here.tick),
                };
                let TimedPlace { at, tick } = *notes
                    .visits
                    .get(here.level.area_name(room))
                    .unwrap_or(&made_up);
                offered(Action::claiming(vec![Claim::WasAt { at, tick }]))
            }
            MeetingAction::Vouch(player) => {
                let TimedPlace { at, tick } = moment_of(player, notes.of(player).visual_task);
                offered(Action::claiming(vec![Claim::VouchesTask {
                    player,
                    at,
                    tick,
                }]))
            }
        })
    }
}

impl MeetingAction {
    fn answers(self, question: &Question) -> bool {
        let (prompt, player) = match self {
            Self::Pass | Self::WasAt(_) => (Prompt::Speak, None),
            // The victim, too, may have been seen.
            Self::Saw(player) => {
                return question.prompt == Prompt::Speak && player != question.here.me;
            }
            Self::Accuse(player, _) | Self::Vouch(player) => (Prompt::Speak, Some(player)),
            Self::Vote(Ballot::Skip) => (Prompt::Vote, None),
            Self::Vote(Ballot::Eject(player)) => (Prompt::Vote, Some(player)),
        };
        question.prompt == prompt
            && player.is_none_or(|player| question.here.others.contains(player))
    }
}
