//! What the world remembers for one player of what that player has perceived.

use smallvec::SmallVec;

use crate::geom::{DoorId, DoorSet};
use crate::sim::{Goal, MAX_PLAYERS, PlayerId, PlayerSet, Sighting, Tick};

/// A door that a player believes to be closed.
#[derive(Clone, Copy)]
pub(in crate::sim) struct ClosedDoor {
    pub door: DoorId,
    /// When it was first found so.
    pub since: Tick,
}

/// What a look at some doors changed in a player's picture of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum DoorNews {
    None,
    Changed,
    /// A door has opened, so the goals that were cut off are worth another try.
    WayOpened,
}

/// What one player has found out in this round. Its legal goals and its routes go by this, and not
/// by the truth, so that neither gives away anything hidden.
#[derive(Clone, Default)]
pub(in crate::sim) struct Awareness {
    /// By player.
    last_seen: [Option<Sighting>; MAX_PLAYERS],
    known_dead: PlayerSet,
    /// A subset of `known_dead`.
    known_bodies: PlayerSet,
    /// Each door at most once.
    closed_doors: SmallVec<[ClosedDoor; 4]>,
    /// Each goal at most once.
    cut_off: SmallVec<[Goal; 4]>,
}

impl Awareness {
    /// The latest sighting of each player, by seat.
    pub fn sightings(&self) -> &[Option<Sighting>; MAX_PLAYERS] {
        &self.last_seen
    }

    pub fn last_seen(&self, player: PlayerId) -> Option<Sighting> {
        self.last_seen[player.index()]
    }

    pub fn note_sighting(&mut self, player: PlayerId, sighting: Sighting) {
        self.last_seen[player.index()] = Some(sighting);
    }

    /// Drops a sighting that has led nowhere.
    pub fn forget_sighting(&mut self, player: PlayerId) {
        self.last_seen[player.index()] = None;
    }

    pub fn known_dead(&self) -> PlayerSet {
        self.known_dead
    }

    pub fn note_dead(&mut self, players: PlayerSet) {
        self.known_dead = self.known_dead | players;
    }

    /// The victims whose bodies this player has seen, and could report.
    pub fn known_bodies(&self) -> PlayerSet {
        self.known_bodies
    }

    pub fn note_body(&mut self, victim: PlayerId) {
        self.known_bodies = self.known_bodies.with(victim);
        self.known_dead = self.known_dead.with(victim);
    }

    pub fn forget_bodies(&mut self) {
        self.known_bodies = PlayerSet::NONE;
    }

    /// The doors that this player believes to be closed, each with when it was found so.
    pub fn closed_doors(&self) -> &[ClosedDoor] {
        &self.closed_doors
    }

    /// The same doors as a set.
    pub fn believed_closed(&self) -> DoorSet {
        self.closed_doors.iter().map(|known| known.door).collect()
    }

    /// Takes in that some doors are `shut` and others `open`.
    pub fn note_doors(&mut self, tick: Tick, shut: DoorSet, open: DoorSet) -> DoorNews {
        let before = self.believed_closed();
        self.closed_doors.retain(|known| !open.contains(known.door));
        for door in shut.iter().filter(|&door| !before.contains(door)) {
            self.closed_doors.push(ClosedDoor { door, since: tick });
        }
        if self.believed_closed() == before {
            DoorNews::None
        } else if open.is_empty() || self.cut_off.is_empty() {
            DoorNews::Changed
        } else {
            self.cut_off.clear();
            DoorNews::WayOpened
        }
    }

    /// Forgets the closed doors, and with them the goals that they cut off.
    pub fn forget_doors(&mut self) {
        self.closed_doors.clear();
        self.cut_off.clear();
    }

    /// The goals to which the doors that are believed closed leave no way.
    pub fn cut_off(&self) -> &[Goal] {
        &self.cut_off
    }

    /// Notes that closed doors cut off a goal, and says whether that is news.
    pub fn note_cut_off(&mut self, goal: Goal) -> bool {
        let is_news = !self.cut_off.contains(&goal);
        if is_news {
            self.cut_off.push(goal);
        }
        is_news
    }
}
