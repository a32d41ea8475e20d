//! Checks a claim against what the listener saw itself, and against what else has been said.

use std::f64::consts::FRAC_PI_4;

use super::notes::MeetingNotes;
use crate::agent::CommonKnowledge;
use crate::agent::observing::memory::{Mark, Memory, in_plain_view, is_too_far};
use crate::agent::persona::Persona;
use crate::agent::weights::belief::{CREW_TELLS_UNTRUTH, CREW_WAS_OVERLOOKED};
use crate::geom::{DoorSet, Point};
use crate::map::{Level, Station};
use crate::sim::{Charge, Claim, PlayerId, Tick, any_camera_sees};

/// How far off a claimed place may be, in units, as when someone names only a room.
const PLACE_TOLERANCE: f64 = 4.0;

/// Seconds within which a player who was really there would have been seen.
const GLIMPSE: f64 = 1.0;

/// A player, a place and a time that a claim puts together.
#[derive(Clone, Copy)]
pub(in crate::agent) struct ClaimedPlace {
    pub player: PlayerId,
    pub tick: Tick,
    pub at: Point,
}

impl ClaimedPlace {
    /// Where a claim puts the player whom it is about, if it names a place for that player.
    pub fn of(speaker: PlayerId, claim: Claim) -> Option<Self> {
        match claim {
            Claim::WasAt { at, tick } => Some(Self {
                player: speaker,
                tick,
                at,
            }),
            Claim::Saw { player, at, tick }
            | Claim::VouchesTask { player, at, tick }
            | Claim::Accuses {
                player,
                charge: Charge::Kill | Charge::Vent | Charge::Speed,
                at,
                tick,
            } => Some(Self { player, tick, at }),
            Claim::VouchesAlibi { .. } | Claim::Accuses { .. } => None,
        }
    }

    pub fn mark(self) -> Mark {
        Mark {
            tick: self.tick,
            at: self.at,
            unbroken: false,
        }
    }
}

/// Whether a camera shows `place`, or somewhere within a kill's reach of it.
fn is_on_camera(common: &CommonKnowledge, place: Point) -> bool {
    let is_seen = |at| any_camera_sees(common.level, at, &DoorSet::NONE);
    let beside = |eighth: u8| {
        place + Point::from_angle(f64::from(eighth) * FRAC_PI_4) * common.rules.kill.range
    };
    is_seen(place) || (0..8).map(beside).any(is_seen)
}

/// Where the stages of the map's visual tasks are done.
pub(in crate::agent) fn visual_consoles(level: &Level) -> impl Iterator<Item = Station> + Clone {
    let visual = level
        .play_area
        .tasks
        .iter()
        .filter(|task| level.map.tasks[task.id.index()].visual);
    visual
        .flat_map(|task| task.stages.iter().flatten())
        .filter_map(|&console| level.play_area.console(console))
}

/// Checks claims against an agent's memory and its notes on the meeting. It changes neither.
pub(in crate::agent) struct FactChecker<'a> {
    pub persona: &'a Persona,
    pub memory: &'a Memory,
    pub meeting: &'a MeetingNotes,
}

impl FactChecker<'_> {
    /// Whether everyone at the meeting can tell that the claim is false.
    pub fn is_plain_lie(&self, common: &CommonKnowledge, speaker: PlayerId, claim: Claim) -> bool {
        let is_impossible = match claim {
            Claim::VouchesTask { at, tick, .. } => self.rules_out_visual_task(
                common,
                Mark {
                    tick,
                    at,
                    unbroken: false,
                },
            ),
            Claim::Accuses {
                charge: Charge::Kill,
                ..
            } => self.meeting.inquiries().is_empty() && self.is_checkable(claim),
            _ => false,
        };
        is_impossible
            || self
                .meeting
                .claims_of(speaker)
                .any(|said| self.clash(common, speaker, said, claim))
    }

    /// Checks a claim against this crewmate's memory. If it is false, gives the likelihood that a crewmate would still make it.
    pub fn refute(&self, common: &CommonKnowledge, speaker: PlayerId, claim: Claim) -> Option<f64> {
        if self.persona.is_impostor() {
            return None;
        }
        match claim {
            Claim::Accuses {
                player,
                charge: Charge::Kill | Charge::Vent | Charge::Speed,
                ..
            } if player == self.persona.me() => Some(CREW_TELLS_UNTRUTH),
            Claim::VouchesAlibi { player, from, to }
                if player == self.persona.me() && self.lost_sight_of(common, speaker, from, to) =>
            {
                Some(CREW_TELLS_UNTRUTH)
            }
            Claim::VouchesAlibi { player, from, to } => {
                let mut seen = self
                    .memory
                    .trail(player)
                    .marks()
                    .iter()
                    .filter(|mark| (from..=to).contains(&mark.tick));
                seen.any(|&mark| self.saw_out_of_sight(common, speaker, mark))
                    .then_some(CREW_TELLS_UNTRUTH)
            }
            // Seeing the accused far from there would support these charges, so only the speaker's place is checked.
            Claim::Accuses {
                charge: Charge::Vent | Charge::Speed,
                ..
            } => {
                let place = ClaimedPlace::of(speaker, claim)?.mark();
                self.saw_out_of_sight(common, speaker, place)
                    .then_some(CREW_TELLS_UNTRUTH)
            }
            _ => self.refute_placement(common, speaker, claim),
        }
    }

    /// Whether, at some time in that span, this crewmate did not see the speaker. A crewmate who saw it would
    /// have been seen in turn, unless it watched on a camera.
    fn lost_sight_of(
        &self,
        common: &CommonKnowledge,
        speaker: PlayerId,
        from: Tick,
        to: Tick,
    ) -> bool {
        let memory = self.memory;
        let mut own = memory
            .trail(self.persona.me())
            .marks()
            .iter()
            .filter(|mark| (from..=to).contains(&mark.tick));
        own.any(|mark| {
            let seen = memory.trail(speaker).nearest(mark.tick);
            seen.is_none_or(|seen| seen.tick.since(mark.tick).abs() > GLIMPSE)
                && memory.is_undisturbed(mark.tick, mark.tick)
                && !is_on_camera(common, mark.at)
        })
    }

    /// Whether someone at `eye` at one time could not have got to within sight of `place` by the other.
    fn is_out_of_sight(&self, common: &CommonKnowledge, eye: Mark, place: Mark) -> bool {
        let radius = self
            .memory
            .max_crew_radius()
            .max(common.rules.vision.crew_radius);
        let walk = common.rules.game.walk_speed * eye.tick.since(place.tick).abs();
        !eye.at.within(
            radius + walk + PLACE_TOLERANCE.max(common.rules.kill.range),
            place.at,
        ) && !is_on_camera(common, place.at)
    }

    /// Whether nobody can have done a visual task there and then.
    fn rules_out_visual_task(&self, common: &CommonKnowledge, place: Mark) -> bool {
        if !(common.rules.tasks.visual || self.memory.had_visual_tasks()) {
            return true;
        }
        let reach = common.rules.tasks.reach + PLACE_TOLERANCE;
        let is_no_such_place =
            visual_consoles(common.level).all(|console| !console.at.within(reach, place.at));
        let walked = common.rules.game.walk_speed * place.tick.since(self.memory.round_began());
        let is_too_soon = !place.at.within(walked + reach, common.level.play_area.hub);
        self.memory.disturbed().is_none() && walked >= 0.0 && (is_no_such_place || is_too_soon)
    }

    /// The player whom the claim is about, if this crewmate saw them too far from there. Then the speaker
    /// lies, or that player took a vent.
    pub fn saw_elsewhere(
        &self,
        common: &CommonKnowledge,
        speaker: PlayerId,
        claim: Claim,
    ) -> Option<PlayerId> {
        let placement = ClaimedPlace::of(speaker, claim).filter(|_| !self.persona.is_impostor())?;
        let mut seen = self
            .memory
            .trail(placement.player)
            .around(placement.tick)
            .into_iter()
            .flatten();
        seen.any(|mark| self.cannot_both_be(common, mark, placement.mark()))
            .then_some(placement.player)
    }

    /// Whether the claim is about this round, and no edit has voided the reasoning about it.
    fn is_checkable(&self, claim: Claim) -> bool {
        claim.about().tick >= self.memory.round_began() && self.memory.disturbed().is_none()
    }

    /// Refutes a claim that someone was at a place: they were seen elsewhere, the speaker was too far off
    /// to know, or this crewmate had the place in view and did not see them.
    fn refute_placement(
        &self,
        common: &CommonKnowledge,
        speaker: PlayerId,
        claim: Claim,
    ) -> Option<f64> {
        let memory = self.memory;
        let placement =
            ClaimedPlace::of(speaker, claim).filter(|own| own.tick >= memory.round_began())?;
        let ClaimedPlace { player, tick, at } = placement;
        let is_elsewhere = (player == speaker || player == self.persona.me())
            && self.saw_elsewhere(common, speaker, claim).is_some();
        if is_elsewhere
            || player != speaker && self.saw_out_of_sight(common, speaker, placement.mark())
        {
            return Some(CREW_TELLS_UNTRUTH);
        }
        let is_watched = |mark: Option<Mark>| {
            mark.is_some_and(|own| in_plain_view(common, own.at, at, memory.min_radius()))
        };
        let is_missed = memory
            .trail(player)
            .nearest(tick)
            .is_none_or(|mark| mark.tick.since(tick).abs() > GLIMPSE);
        let is_overlooked = is_missed
            && memory.is_undisturbed(tick, tick)
            && memory
                .trail(self.persona.me())
                .around(tick)
                .into_iter()
                .all(is_watched);
        is_overlooked.then_some(CREW_WAS_OVERLOOKED)
    }

    /// Whether one player cannot have walked from the one to the other.
    fn cannot_both_be(&self, common: &CommonKnowledge, a: Mark, b: Mark) -> bool {
        a.tick.min(b.tick) >= self.memory.round_began()
            && self.memory.is_undisturbed(a.tick, b.tick)
            && !a.at.within(PLACE_TOLERANCE, b.at)
            && is_too_far(common, a.at, b.at, a.tick.since(b.tick))
    }

    /// Whether this player saw the speaker too far away to have seen a place.
    fn saw_out_of_sight(&self, common: &CommonKnowledge, speaker: PlayerId, place: Mark) -> bool {
        let mut seen = self
            .memory
            .trail(speaker)
            .around(place.tick)
            .into_iter()
            .flatten();
        seen.any(|eye| {
            self.memory.is_undisturbed(eye.tick, place.tick)
                && self.is_out_of_sight(common, eye, place)
        })
    }

    /// Whether the speaker would have had to be in two places to know both claims.
    pub fn clash(&self, common: &CommonKnowledge, speaker: PlayerId, a: Claim, b: Claim) -> bool {
        let placement =
            |claim| ClaimedPlace::of(speaker, claim).filter(|_| self.is_checkable(claim));
        let Some((a, b)) = placement(a).zip(placement(b)) else {
            return false;
        };
        match (a.player == speaker, b.player == speaker) {
            (true, true) => self.cannot_both_be(common, a.mark(), b.mark()),
            (true, false) => self.is_out_of_sight(common, a.mark(), b.mark()),
            (false, true) => self.is_out_of_sight(common, b.mark(), a.mark()),
            // It may have stood halfway between the two.
            (false, false) => {
                let halfway = Mark {
                    at: a.at.lerp(b.at, 0.5),
                    ..a.mark()
                };
                self.is_out_of_sight(common, halfway, b.mark())
                    && self.is_out_of_sight(
                        common,
                        Mark {
                            tick: b.tick,
                            ..halfway
                        },
                        a.mark(),
                    )
            }
        }
    }

    /// The first other speaker who put the same player somewhere out of reach.
    pub fn first_contradicting_speaker(
        &self,
        common: &CommonKnowledge,
        speaker: PlayerId,
        claim: Claim,
    ) -> Option<PlayerId> {
        let new = ClaimedPlace::of(speaker, claim)?;
        let clashes = |&&(other, said): &&(PlayerId, Claim)| {
            other != speaker
                && (other != self.persona.me() || self.persona.is_impostor())
                && ClaimedPlace::of(other, said).is_some_and(|old| {
                    old.player == new.player
                        && (new.player == speaker || new.player == other)
                        && self.cannot_both_be(common, old.mark(), new.mark())
                })
        };
        Some(self.meeting.heard().iter().find(clashes)?.0)
    }
}
