//! Keeps the state of a game from frame to frame, and records it in a history.

use std::sync::Arc;

use super::ground;
use super::message::{Frame, Id, LineError, PlayerUpdate, Presence, role_named};
use super::notes::Notes;
use super::player_state::{NewValue, PlayerState, cut};
use super::units::Units;
use crate::game::History;
use crate::geom::{DoorSet, Point};
use crate::map::{Level, Rgb};
use crate::params::Params;
use crate::sim::{
    Body, Event, EventKind, GameState, Identity, Life, MAX_SEATS, Meeting, Player, PlayerId,
    PlayerSet, Role, Sabotage, SabotageKind, Tick, Verdict, Vote,
};

/// The longest that a game may last.
const MAX_SECONDS: f64 = 3.0 * 3600.0;
const MAX_EVENTS: usize = 200_000;
/// Longer names are cut.
const MAX_NAME_CHARS: usize = 40;
/// Seconds after its call for which a meeting with no verdict is taken to go on, whoever moves.
const MIN_MEETING_SECONDS: f64 = 3.0;

/// When a frame was.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameTime {
    /// On the game's own clock.
    pub time: f64,
    pub tick: Tick,
}

/// Writes the frames and events of one game into a history.
pub(super) struct Builder {
    pub history: History,
    pub units: Units,
    /// The map and the rules that the next frame is under.
    pub level: Arc<Level>,
    pub rules: Arc<Params>,
    /// Whether `level` is a map, and not just ground that grows with the players.
    pub has_map: bool,
    /// The last frame of each tick that has one.
    pub frames: Vec<FrameTime>,
    first_time: Option<f64>,
    state: GameState,
    players: Vec<PlayerState>,
}

impl Builder {
    pub fn new(level: Arc<Level>, rules: Arc<Params>, units: Units) -> Self {
        Self {
            history: History::new(0, level.clone(), rules.clone()),
            units,
            has_map: level.has_floor(),
            level,
            rules,
            frames: Vec::new(),
            first_time: None,
            state: GameState::default(),
            players: Vec::new(),
        }
    }

    /// The tick of a time on the game's clock. Tick 0 is the first frame.
    pub fn tick_at(&self, time: f64) -> Result<Tick, LineError> {
        let seconds = time - self.first_time.unwrap_or(time);
        if seconds > MAX_SECONDS {
            return Err(LineError::PastLength(time));
        }
        Ok(Tick(0).after(seconds.max(0.0)))
    }

    /// The seat of the player with that id, who gets the next one if it is new.
    pub fn seat_of(&mut self, id: &str) -> Result<PlayerId, LineError> {
        if let Some(player) = self.history.roster.find(id) {
            return Ok(player);
        }
        if self.players.len() == MAX_SEATS {
            return Err(LineError::TooManyPlayers);
        }
        let newcomer = Player {
            role: Role::Crew,
            life: Life::Alive,
            tasks: Arc::default(),
            kill_ready: Tick(0),
            button_presses: 0,
        };
        let player = self.history.add_player(&newcomer);
        self.history.roster.push(Identity {
            id: id.to_owned(),
            name: cut(id, MAX_NAME_CHARS),
            color: None,
            has_role: false,
        });
        self.state.players.push(newcomer);
        self.state.absent = self.state.absent.with(player);
        self.players.push(PlayerState::default());
        for other in &mut self.players {
            if other.sees_strangers.iter().any(|stranger| stranger == id) {
                other.sees = other.sees.with(player);
            }
        }
        Ok(player)
    }

    /// Where a player was last said to be.
    pub fn place_of(&self, player: PlayerId) -> Point {
        self.players[player.index()].at.unwrap_or_default()
    }

    /// Takes in what a `hello` or a frame says of some players. If a place is refused, nothing has changed.
    pub fn update_players(
        &mut self,
        updates: Vec<PlayerUpdate>,
        notes: &mut Notes,
    ) -> Result<Vec<NewValue>, LineError> {
        for update in &updates {
            let path = update.path.iter().flatten().flatten();
            for &place in update.at.iter().chain(path) {
                self.units.to_map(place)?;
            }
        }
        // All are seated first, since one may see another who comes later in the list.
        let seats: Vec<PlayerId> = updates
            .iter()
            .map(|update| self.seat_of(&update.id.0))
            .collect::<Result<_, _>>()?;
        let mut values = Vec::new();
        for (player, mut update) in seats.into_iter().zip(updates) {
            let named = update.values.take().into_iter().flatten();
            values.extend(named.filter_map(|(name, value)| {
                Some(NewValue {
                    player,
                    name,
                    value: value? as f32,
                })
            }));
            notes.unknown_fields(&update.unknown, "a player");
            self.update_identity(player, &update, notes);
            let (roster, closed) = (&self.history.roster, self.state.closed);
            self.players[player.index()].update(update, roster, self.units, closed, notes)?;
        }
        Ok(values)
    }

    fn update_identity(&mut self, player: PlayerId, update: &PlayerUpdate, notes: &mut Notes) {
        match update
            .role
            .as_ref()
            .map(|role| role_named(role).ok_or(role))
        {
            Some(Ok(role)) => self.set_role(player, role),
            Some(Err(role)) => notes.add_once(format!(
                "the role {:.60} is neither \"crew\" nor \"impostor\"",
                role.to_string()
            )),
            None => {}
        }
        let Some(identity) = self.history.roster.get_mut(player) else {
            return;
        };
        if let Some(name) = update.name.as_ref().filter(|name| !name.trim().is_empty()) {
            identity.name = cut(name, MAX_NAME_CHARS).replace(char::is_control, " ");
        }
        if let Some(color) = &update.color {
            match color
                .as_str()
                .and_then(|text| Rgb::try_from(text.to_owned()).ok())
            {
                Some(color) => identity.color = Some(color),
                None => notes.add_once(format!(
                    "{:.60} is not a colour: write it like \"#84D2F6\"",
                    color.to_string()
                )),
            }
        }
    }

    fn set_role(&mut self, player: PlayerId, role: Role) {
        self.state.players[player.index()].role = role;
        let Some(identity) = self.history.roster.get_mut(player) else {
            return;
        };
        // A role that is told late was the player's all along.
        if !std::mem::replace(&mut identity.has_role, true) {
            self.history
                .game_states
                .change_all(|state| state.players[player.index()].role = role);
        }
    }

    /// Takes in a frame and records it. One that is refused records nothing.
    pub fn add_frame(&mut self, mut frame: Frame, notes: &mut Notes) -> Result<(), LineError> {
        let time = frame.time;
        if let Some(last) = self
            .frames
            .last()
            .map(|last| last.time)
            .filter(|&last| time < last)
        {
            return Err(LineError::TimeGoesBack { time, last });
        }
        // The events before a refused frame may have got further than this one.
        let tick = self.tick_at(time)?.max(self.history.last());
        let bodies = frame.bodies.take().map(|bodies| {
            let place = |body: super::message::BodyUpdate| {
                notes.unknown_fields(&body.unknown, "a body");
                Ok((body.id, self.units.to_map(body.at)?))
            };
            bodies
                .into_iter()
                .map(place)
                .collect::<Result<Vec<_>, LineError>>()
        });
        let bodies = bodies.transpose()?;
        let values = self.update_players(std::mem::take(&mut frame.players), notes)?;
        notes.unknown_fields(&frame.unknown, "a frame");
        if let Some(bodies) = bodies {
            self.update_bodies(bodies, tick)?;
        }
        self.update_ship(&frame, tick, notes);

        self.first_time.get_or_insert(time);
        self.frames.pop_if(|last| last.tick == tick);
        self.frames.push(FrameTime { time, tick });
        self.end_meeting_if_left(tick);
        self.record_frame(tick);
        if let Some(share) = frame.task_bar {
            self.history
                .task_shares
                .record(tick, &Some(share.clamp(0.0, 1.0)), PartialEq::eq);
        }
        for value in values {
            value.record(&mut self.history, notes);
        }
        Ok(())
    }

    fn update_bodies(&mut self, listed: Vec<(Id, Point)>, tick: Tick) -> Result<(), LineError> {
        let mut bodies: Vec<Body> = Vec::new();
        for (Id(id), at) in listed {
            let victim = self.seat_of(&id)?;
            let known = self.state.bodies.iter().find(|body| body.victim == victim);
            bodies.retain(|body| body.victim != victim);
            bodies.push(Body {
                victim,
                at,
                since: known.map_or(tick, |body| body.since),
            });
        }
        self.state.bodies = bodies;
        Ok(())
    }

    /// Takes in a frame's doors and sabotage.
    fn update_ship(&mut self, frame: &Frame, tick: Tick, notes: &mut Notes) {
        if let Some(ids) = frame.closed.as_ref().filter(|_| self.has_map) {
            let mut doors_named = |Id(id): &Id| {
                self.level
                    .doors_named(std::iter::once(&**id))
                    .unwrap_or_else(|unknown| {
                        notes.add_once(format!("{:.200}", unknown.to_string()));
                        DoorSet::NONE
                    })
            };
            self.state.closed = ids.iter().flat_map(|id| doors_named(id).iter()).collect();
        }
        let Some(system) = &frame.sabotage else {
            return;
        };
        let kind = system.as_ref().and_then(|name| {
            let kind = SabotageKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
            if kind.is_none() {
                notes.add_once(format!("the sabotage `{name:.60}` is not reactor, oxygen, lights or comms; it is not drawn"));
            }
            kind
        });
        if kind != self.state.sabotage.as_ref().map(|sabotage| sabotage.kind) {
            self.state.sabotage = kind.map(|kind| Sabotage {
                kind,
                since: tick,
                deadline: Tick::NEVER,
                panels: kind.panels(&self.level),
            });
        }
    }

    /// Changes the map from the next frame on. Doors that were closed stay so by their ids.
    pub fn set_level(&mut self, level: Arc<Level>) {
        let ids = self
            .state
            .closed
            .iter()
            .map(|door| &*self.level.map.doors[door.index()].id);
        let kept = ids.filter_map(|id| level.doors_named(std::iter::once(id)).ok());
        self.state.closed = kept.flat_map(|doors| doors.iter()).collect();
        if let Some(sabotage) = &mut self.state.sabotage {
            sabotage.panels = sabotage.kind.panels(&level);
        }
        self.has_map = level.has_floor();
        self.level = level;
    }

    /// No message ends a meeting. It is over once a living player moves after the verdict, or walks on without one.
    fn end_meeting_if_left(&mut self, tick: Tick) {
        let Some(meeting) = &self.state.meeting else {
            return;
        };
        let has_left = |player: PlayerId| {
            let own = &self.players[player.index()];
            let is_free = match meeting.verdict {
                Some(verdict) => verdict.ejected != Some(player) && tick > verdict.tick,
                None => own.is_walking && tick.since(meeting.since) > MIN_MEETING_SECONDS,
            };
            is_free && own.presence == Presence::Alive && own.at != own.was_at
        };
        if self.state.everyone().iter().any(has_left) {
            self.state.meeting = None;
        }
    }

    fn record_frame(&mut self, tick: Tick) {
        self.state.absent = PlayerSet::NONE;
        for (player, own) in self.history.seats().iter().zip(&mut self.players) {
            if own.at.is_none() || own.presence == Presence::Gone {
                self.state.absent = self.state.absent.with(player);
            }
            let life = &mut self.state.players[player.index()].life;
            match (own.presence, *life) {
                (Presence::Ghost, Life::Alive) => {
                    *life = own.death.take().unwrap_or(Life::Killed { tick, by: None })
                }
                (Presence::Alive, Life::Killed { .. } | Life::Ejected { .. }) => {
                    *life = Life::Alive
                }
                _ => {}
            }
            own.note_step();
        }
        if !self.has_map
            && let Some(ground) =
                ground::grown_for(&self.level, self.players.iter().filter_map(|own| own.at))
        {
            self.history.levels = crate::game::Track::new(ground.clone());
            self.level = ground;
        }
        self.history
            .begin_tick(tick, &self.level, &self.rules, &self.state);
        for (player, own) in self.history.seats().iter().zip(&self.players) {
            let sees = self.sightings_of(player) & self.state.everyone().without(player);
            let status = own.status(sees);
            self.history
                .record_player(player, own.at.unwrap_or_default(), &status, &own.route);
            self.history.record_suspicion(player, &own.suspicion);
            self.history.players[player.index()]
                .reports
                .record(tick, &own.report, PartialEq::eq);
        }
    }

    /// Whom a player sees: by the game's word, or by exact sight if it has given none.
    fn sightings_of(&self, player: PlayerId) -> PlayerSet {
        let own = &self.players[player.index()];
        if own.report.has_sightings {
            return own.sees;
        }
        if !self.state.is_alive(player) {
            return self.state.living();
        }
        let eye = self.place_of(player);
        let radius = own
            .report
            .vision_radius
            .unwrap_or_else(|| self.state.vision_radius(player, &self.rules));
        let is_in_sight = |&other: &PlayerId| {
            let at = self.place_of(other);
            at.within(radius, eye)
                && !self.players[other.index()].report.is_hidden
                && self.level.sight.sees(eye, at, &self.state.closed)
        };
        self.state
            .living()
            .without(player)
            .iter()
            .filter(is_in_sight)
            .collect()
    }

    /// Records an event among the others, and lets it open or decide a meeting.
    pub fn add_event(&mut self, event: Event) -> Result<(), LineError> {
        if self.history.events.len() == MAX_EVENTS {
            return Err(LineError::PastLimit("200,000 events"));
        }
        let now = event.tick.max(self.history.last());
        let mut call = |caller: PlayerId, body: Option<Body>| {
            self.state.meetings += 1;
            self.state.meeting = Some(Meeting {
                caller,
                body,
                since: event.tick,
                voting_from: Tick::NEVER,
                voting_until: Tick::NEVER,
                turns: Vec::new(),
                votes: Vec::new(),
                verdict: None,
            });
        };
        match event.kind {
            EventKind::Report { player, victim, at } => call(
                player,
                Some(Body {
                    victim,
                    at,
                    since: event.tick,
                }),
            ),
            EventKind::Emergency { player } => call(player, None),
            EventKind::Start { impostors } => {
                for player in self.history.seats().iter() {
                    self.set_role(
                        player,
                        if impostors.contains(player) {
                            Role::Impostor
                        } else {
                            Role::Crew
                        },
                    );
                }
            }
            EventKind::Kill { killer, victim, .. } => self.note_death(
                victim,
                Life::Killed {
                    tick: event.tick,
                    by: killer,
                },
            ),
            EventKind::Vote { player, target } => {
                if let Some(meeting) = &mut self.state.meeting {
                    meeting.votes.retain(|vote| vote.voter != player);
                    meeting.votes.push(Vote {
                        voter: player,
                        ballot: target,
                    });
                }
            }
            EventKind::Verdict { ejected, role } => {
                if let Some(meeting) = &mut self.state.meeting {
                    meeting.verdict = Some(Verdict {
                        tick: event.tick,
                        ejected,
                    });
                }
                if let Some(player) = ejected {
                    self.note_death(player, Life::Ejected { tick: event.tick });
                    role.into_iter()
                        .for_each(|role| self.set_role(player, role));
                }
            }
            _ => {}
        }
        let events = &mut self.history.events;
        events.insert(
            events.partition_point(|other| other.tick <= event.tick),
            event,
        );
        self.history
            .begin_tick(now, &self.level, &self.rules, &self.state);
        Ok(())
    }

    fn note_death(&mut self, player: PlayerId, death: Life) {
        self.players[player.index()].report.has_state = false;
        match &mut self.state.players[player.index()].life {
            Life::Alive => self.players[player.index()].death = Some(death),
            ghost => *ghost = death,
        }
    }

    /// Shows the result on the last tick, if the game told one. Games go on sending frames after their end.
    pub fn finish(&mut self) {
        self.state.ended = self
            .history
            .events
            .iter()
            .rev()
            .find_map(|event| match event.kind {
                EventKind::End { cause, .. } => Some(cause),
                _ => None,
            });
        self.history
            .begin_tick(self.history.last(), &self.level, &self.rules, &self.state);
    }
}
