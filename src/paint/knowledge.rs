//! What may the viewer know? The canvas, the sounds and every panel ask here, so a player's view gives nothing away.
//!
//! The *viewer* is the player through whose eyes the game is shown. The spectator is no player and knows
//! everything. A ghost sees the whole ship, but has no more insight into roles or minds than it had alive.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use super::Viewpoint;
use crate::game::Moment;
use crate::geom::{DoorId, DoorSet, Point, Segment};
use crate::params::BarUpdates;
use crate::sim::{Event, EventKind, Life, PlayerId, PlayerSet, Role, Tick, any_camera_sees};

/// One moment of a game, as far as one viewer knows it.
#[derive(Clone, Copy)]
pub struct ViewerKnowledge<'a> {
    moment: Moment<'a>,
    viewer: Option<PlayerId>,
    /// Whether the spectator wants to be told the roles. It makes no difference to a player.
    reveal_roles: bool,
}

impl<'a> ViewerKnowledge<'a> {
    /// A player who is not in the game stands for the spectator.
    pub fn new(moment: Moment<'a>, viewpoint: Viewpoint, reveal_roles: bool) -> Self {
        let viewer = match viewpoint {
            Viewpoint::Player(player) if moment.game_state.everyone().contains(player) => {
                Some(player)
            }
            _ => None,
        };
        Self {
            moment,
            viewer,
            reveal_roles,
        }
    }

    /// The player whose view this is, or `None` for the spectator.
    pub fn viewer(&self) -> Option<PlayerId> {
        self.viewer
    }

    /// The viewer, if it is alive: only then has its sight any limits.
    pub fn living_viewer(&self) -> Option<PlayerId> {
        self.viewer
            .filter(|&viewer| self.moment.game_state.is_alive(viewer))
    }

    pub fn moment(&self) -> Moment<'a> {
        self.moment
    }

    /// The same at the last moment that the viewer may know of. Only the spectator looks ahead.
    pub fn at_horizon(self) -> Self {
        if self.viewer.is_some() {
            self
        } else {
            Self {
                moment: self.moment.history.at(Tick::NEVER),
                ..self
            }
        }
    }

    /// The players whose goals, reasons, beliefs, tasks and vision may be shown.
    pub fn open_minds(&self) -> PlayerSet {
        self.viewer
            .map_or(self.moment.game_state.everyone(), PlayerSet::only)
    }

    /// Whether statements may be marked as lies or mistakes, and evidence as misleading.
    pub fn knows_truth(&self) -> bool {
        self.viewer.is_none() && self.reveal_roles
    }

    /// Impostors know one another, and so everybody's role.
    fn knows_all_roles(&self) -> bool {
        match self.viewer {
            Some(viewer) => self.moment.game_state.player(viewer).role == Role::Impostor,
            None => self.reveal_roles,
        }
    }

    pub fn role(&self, player: PlayerId) -> Option<Role> {
        let is_known = self.knows_all_roles() || self.viewer == Some(player);
        self.moment.role(player).filter(|_| is_known)
    }

    pub fn is_known_impostor(&self, player: PlayerId) -> bool {
        self.role(player) == Some(Role::Impostor)
    }

    /// Whether the ballots of the running meeting are known. Players learn them at the count.
    pub fn knows_ballots(&self) -> bool {
        let meeting = self.moment.game_state.meeting.as_ref();
        self.viewer.is_none() || meeting.is_none_or(|meeting| meeting.verdict.is_some())
    }

    /// Whether the viewer may be told who cast a ballot in the meeting at `tick`.
    pub fn knows_voter(&self, voter: PlayerId, tick: Tick) -> bool {
        self.viewer.is_none_or(|viewer| {
            viewer == voter || !self.moment.back_at(tick).rules.meeting.anonymous_votes
        })
    }

    /// The moment whose share of finished tasks the task bar shows, if it shows any.
    pub fn task_bar(&self) -> Option<Moment<'a>> {
        let moment = self.moment;
        match moment.rules.tasks.bar_updates {
            _ if self.viewer.is_none() || moment.game_state.ended.is_some() => Some(moment),
            BarUpdates::Always => Some(moment),
            BarUpdates::Meetings => {
                let meeting = moment
                    .game_states()
                    .iter()
                    .rev()
                    .find_map(|(_, state)| state.meeting.as_ref());
                Some(moment.back_at(meeting.map_or(Tick(0), |meeting| meeting.since)))
            }
            BarUpdates::Never => None,
        }
    }

    pub fn sees(&self, place: Point) -> bool {
        self.living_viewer()
            .is_none_or(|viewer| self.moment.sees(viewer, place))
    }

    /// Whether the viewer sees a player. That is what the game recorded, and is worked out again only for other rules.
    pub fn sees_player(&self, player: PlayerId) -> bool {
        let Some(viewer) = self.living_viewer() else {
            return true;
        };
        let moment = &self.moment;
        let is_in_view = || {
            !moment.is_hidden(player)
                && if moment.has_other_rules() {
                    moment.sees(viewer, moment.place(player))
                } else {
                    moment.status(viewer).sees.contains(player)
                }
        };
        viewer == player
            || moment.game_state.is_alive(player)
                && (moment.game_state.meeting.is_some() || is_in_view())
    }

    pub fn sees_door(&self, door: Segment) -> bool {
        crate::sim::sees_door(door, |at| self.sees(at))
    }

    /// The doors that are seen to be closed.
    pub fn closed_doors(&self) -> DoorSet {
        let is_seen = |door: &DoorId| {
            self.moment
                .level
                .doors
                .get(door.index())
                .is_some_and(|&line| self.sees_door(line))
        };
        self.moment
            .game_state
            .closed
            .iter()
            .filter(is_seen)
            .collect()
    }

    /// The tick from which the viewer has known that a player is dead. That can be long after the kill.
    pub fn known_dead_since(&self, player: PlayerId) -> Option<Tick> {
        let killed_at = match self.moment.game_state.player(player).life {
            Life::Alive => return None,
            Life::Ejected { tick } => return Some(tick),
            Life::Killed { tick, .. } => tick,
        };
        let Some(viewer) = self.viewer else {
            return Some(killed_at);
        };
        let is_noticed_kill = |event: &Event| {
            matches!(event.kind, EventKind::Kill { victim, .. } if victim == player)
                && self.noticed(event)
        };
        let events = self.moment.back_at(killed_at).events();
        if events
            .iter()
            .rev()
            .take_while(|event| event.tick == killed_at)
            .any(is_noticed_kill)
        {
            return Some(killed_at);
        }
        body_discovery(&self.moment, viewer, player, killed_at)
    }

    /// Whether the viewer, where it is now, can see or hear an event that has just happened.
    pub fn notices(&self, event: &Event) -> bool {
        let Some(viewer) = self.living_viewer() else {
            return true;
        };
        match event.kind {
            EventKind::Task { player, .. } => player == viewer,
            EventKind::Kill {
                killer, witnesses, ..
            } => killer == Some(viewer) || witnesses.contains(viewer),
            EventKind::VentEnter { at, .. } | EventKind::VentExit { at, .. } => self.sees(at),
            EventKind::Lock { .. } => {
                let closed = self.closed_doors();
                let mut locks = self.moment.game_state.locks.iter();
                locks.any(|lock| {
                    lock.since == event.tick && closed.iter().any(|door| lock.doors.contains(door))
                })
            }
            EventKind::Start { .. }
            | EventKind::Sabotage { .. }
            | EventKind::Repair { .. }
            | EventKind::Report { .. }
            | EventKind::Emergency { .. }
            | EventKind::Statement { .. }
            | EventKind::Vote { .. }
            | EventKind::Verdict { .. }
            | EventKind::Edit { .. }
            | EventKind::End { .. } => true,
            EventKind::Other { player, .. } => player == Some(viewer),
        }
    }

    /// Whether the viewer noticed an event when it happened.
    fn noticed(&self, event: &Event) -> bool {
        Self {
            moment: self.moment.back_at(event.tick),
            ..*self
        }
        .notices(event)
    }

    /// Whether an event may be listed. Show it through [`Self::describe`] and [`Self::players_in`],
    /// since an event that is known can still have parts that are not.
    pub fn knows_of(&self, event: &Event) -> bool {
        let Some(viewer) = self.viewer else {
            return true;
        };
        if event.tick > self.moment.tick {
            return false;
        }
        match event.kind {
            // Its words can name anyone's place, death or orders.
            EventKind::Edit { .. } => false,
            EventKind::Vote { player, .. } => {
                let meeting = self.moment.game_state.meeting.as_ref();
                let is_of_earlier_meeting =
                    meeting.is_none_or(|meeting| event.tick < meeting.since);
                self.knows_voter(player, event.tick)
                    && (player == viewer || is_of_earlier_meeting || self.knows_ballots())
            }
            EventKind::Lock { player, .. } if player == Some(viewer) => true,
            _ => self.noticed(event),
        }
    }

    /// Whether an event hides who did it. Nobody is told who sabotaged, repaired or locked.
    fn is_anonymous(&self, event: &Event) -> bool {
        match event.kind {
            EventKind::Sabotage { player, .. }
            | EventKind::Repair { player, .. }
            | EventKind::Lock { player, .. } => self.viewer.is_some() && player != self.viewer,
            _ => false,
        }
    }

    /// Who acted in a known event, and who was acted on.
    pub fn players_in(&self, event: &Event) -> [Option<PlayerId>; 2] {
        if self.is_anonymous(event) {
            [None, None]
        } else {
            [event.kind.actor(), event.kind.target()]
        }
    }

    /// A known event in words.
    pub fn describe(&self, event: &Event) -> String {
        let then = self.moment.history.at(event.tick);
        let is_anonymous = self.is_anonymous(event);
        let is_player = self.viewer.is_some();
        match &event.kind {
            EventKind::Start { .. } if !self.knows_all_roles() => "The game starts".to_owned(),
            EventKind::Sabotage { system, .. } if is_anonymous => {
                format!("Someone sabotages the {}", system.name())
            }
            EventKind::Repair { system, .. } if is_anonymous => {
                format!("Someone repairs the {}", system.name())
            }
            EventKind::Lock { room, .. } if is_anonymous => format!("Someone locks {room}"),
            // The full wording lists the other witnesses.
            EventKind::Kill {
                killer: Some(killer),
                victim,
                at,
                ..
            } if is_player => {
                let [killer, victim] = [killer, victim].map(|&player| then.name(player));
                format!("{killer} kills {victim} in {}", then.level.place_name(*at))
            }
            EventKind::Verdict {
                ejected: Some(player),
                ..
            } if is_player && !then.rules.meeting.reveal_roles => {
                format!("{} is ejected", then.name(*player))
            }
            kind => then.describe(kind),
        }
    }
}

/// The first tick up to `now` at which a player who missed a kill found out: by seeing the body with its own
/// eyes or on a camera, at a meeting, or by becoming a ghost.
fn body_discovery(
    now: &Moment,
    viewer: PlayerId,
    victim: PlayerId,
    killed_at: Tick,
) -> Option<Tick> {
    let mut from = killed_at;
    // A stretch at a time, since looking up every tick of a long game would slow the frame.
    while from <= now.tick {
        let then = now.back_at(from);
        let body = then
            .game_state
            .bodies
            .iter()
            .find(|body| body.victim == victim);
        // Only a meeting takes bodies away, and it shows who is missing.
        let Some(body) = body.filter(|_| then.game_state.is_alive(viewer)) else {
            return Some(from);
        };
        let is_on_camera = any_camera_sees(then.level, body.at, &then.game_state.closed);

        let until = next_change(now, from);
        let places = now.places(viewer);
        let mut last_eye = None;
        for tick in (from.0..until.0).map(Tick) {
            let eye = places[tick.0 as usize];
            let has_moved = last_eye.replace(eye) != Some(eye);
            if has_moved && then.would_see(viewer, eye, body.at)
                || is_on_camera && now.back_at(tick).watches_cameras(viewer)
            {
                return Some(tick);
            }
        }
        from = until;
    }
    None
}

/// The first tick after `from` at which the doors, lights, bodies, rules or map may differ; at most the one after `now`.
fn next_change(now: &Moment, from: Tick) -> Tick {
    let game_states = now.game_states();
    let next_state = game_states.get(game_states.partition_point(|(tick, _)| *tick <= from));
    let limit = next_state.map_or(now.tick.plus(1), |(tick, _)| *tick);
    let events = now.history.events_between(from, limit);
    let edit = events
        .iter()
        .find(|event| matches!(event.kind, EventKind::Edit { .. }));
    edit.map_or(limit, |event| event.tick)
}
