//! What a player remembers of each other player, so that a policy with no memory of its own can deduce.

use std::collections::BTreeMap;

use crate::agent::{Behavior, Detail, Perceived};
use crate::geom::Point;
use crate::sim::{Ballot, Charge, Claim, MAX_PLAYERS, PlayerId, PlayerSet, Role, Tick};

/// A place at a time.
#[derive(Clone, Copy)]
pub struct TimedPlace {
    pub at: Point,
    pub tick: Tick,
}

/// What one player remembers of one other.
#[derive(Clone, Copy, Default)]
pub struct PlayerNotes {
    /// Where and when the player was last seen to do each of these, or last seen at all.
    pub kill: Option<TimedPlace>,
    pub vent: Option<TimedPlace>,
    pub visual_task: Option<TimedPlace>,
    pub last_seen: Option<TimedPlace>,
    /// Whether it called the meeting that is on, or else the last. The next five fields are of
    /// that meeting too.
    pub called_meeting: bool,
    pub accusers: PlayerSet,
    /// Those of the accusers who say that they saw a kill or a vent.
    pub eyewitnesses: PlayerSet,
    pub vouchers: PlayerSet,
    /// Where it last said that it was, and where another last said that it was seen.
    pub said_at: Option<TimedPlace>,
    pub said_seen_at: Option<TimedPlace>,
    /// The votes that it got in the last verdict.
    pub votes: u32,
    pub voted_for: Option<PlayerId>,
    pub revealed_role: Option<Role>,
}

/// All that one player remembers of the others.
#[derive(Clone, Default)]
pub struct Notes {
    players: [PlayerNotes; MAX_PLAYERS],
    pub meetings: u32,
    /// Where the body of the last meeting lay.
    pub scene: Option<Point>,
    /// When and where this player last came into each room or corridor in this round, by its name.
    pub visits: BTreeMap<String, TimedPlace>,
    /// What the admin table last showed, by room name.
    pub head_counts: Vec<(String, u32)>,
}

impl Notes {
    pub fn of(&self, player: PlayerId) -> &PlayerNotes {
        &self.players[player.index()]
    }

    fn of_mut(&mut self, player: PlayerId) -> &mut PlayerNotes {
        &mut self.players[player.index()]
    }

    /// Updates the notes with one thing that was perceived.
    pub fn take_in(&mut self, Perceived { tick, detail, .. }: &Perceived) {
        match detail {
            Detail::Saw {
                player,
                doing,
                place,
                ..
            } => {
                self.of_mut(*player).last_seen = Some(TimedPlace {
                    at: place.at,
                    tick: *tick,
                });
                if *doing == Behavior::VisualTask {
                    self.of_mut(*player).visual_task = Some(TimedPlace {
                        at: place.at,
                        tick: *tick,
                    });
                }
            }
            Detail::SawKill { killer, place, .. } => {
                self.of_mut(*killer).kill = Some(TimedPlace {
                    at: place.at,
                    tick: *tick,
                })
            }
            Detail::SawVent { player, place } => {
                self.of_mut(*player).vent = Some(TimedPlace {
                    at: place.at,
                    tick: *tick,
                })
            }
            Detail::HeadCount { rooms } => self.head_counts.clone_from(rooms),
            Detail::RoundBegan { .. } => self.visits.clear(),
            Detail::WasIn { place } => {
                self.visits.insert(
                    place.room.clone(),
                    TimedPlace {
                        at: place.at,
                        tick: *tick,
                    },
                );
            }
            Detail::MeetingBegan { caller, place, .. } => {
                self.scene = place.as_ref().map(|place| place.at);
                self.meetings += 1;
                self.head_counts.clear();
                for notes in &mut self.players {
                    notes.called_meeting = false;
                    notes.accusers = PlayerSet::NONE;
                    notes.eyewitnesses = PlayerSet::NONE;
                    notes.vouchers = PlayerSet::NONE;
                    notes.said_at = None;
                    notes.said_seen_at = None;
                }
                self.of_mut(*caller).called_meeting = true;
            }
            Detail::Heard { speaker, claim } => self.hear(*speaker, *claim),
            Detail::Verdict {
                votes,
                counts,
                ejected,
                role,
            } => {
                for (player, notes) in PlayerSet::first(MAX_PLAYERS).iter().zip(&mut self.players) {
                    let count = counts
                        .iter()
                        .find(|(ballot, _)| *ballot == Ballot::Eject(player));
                    notes.votes = count.map_or(0, |(_, count)| *count);
                    notes.voted_for = match votes.iter().find(|(voter, _)| *voter == player) {
                        Some((_, Ballot::Eject(target))) => Some(*target),
                        _ => None,
                    };
                }
                if let Some(player) = ejected {
                    self.of_mut(*player).revealed_role = *role;
                }
            }
            _ => {}
        }
    }

    fn hear(&mut self, speaker: PlayerId, claim: Claim) {
        match claim {
            Claim::Accuses { player, charge, .. } => {
                let notes = self.of_mut(player);
                notes.accusers = notes.accusers.with(speaker);
                if matches!(charge, Charge::Kill | Charge::Vent) {
                    notes.eyewitnesses = notes.eyewitnesses.with(speaker);
                }
            }
            Claim::VouchesAlibi { player, .. } | Claim::VouchesTask { player, .. } => {
                let notes = self.of_mut(player);
                notes.vouchers = notes.vouchers.with(speaker);
            }
            Claim::WasAt { at, tick } => {
                self.of_mut(speaker).said_at = Some(TimedPlace { at, tick })
            }
            Claim::Saw { player, at, tick } => {
                self.of_mut(player).said_seen_at = Some(TimedPlace { at, tick })
            }
        }
    }
}
