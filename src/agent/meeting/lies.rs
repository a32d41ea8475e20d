//! What an impostor makes up in a meeting.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::notes::MeetingNotes;
use super::refute::visual_consoles;
use crate::agent::CommonKnowledge;
use crate::agent::belief::inquiry::Inquiry;
use crate::agent::belief::state::BeliefState;
use crate::agent::observing::memory::{Crime, Mark, Memory};
use crate::agent::persona::Persona;
use crate::agent::weights::impostor;
use crate::geom::Point;
use crate::sim::{Charge, Claim, PlayerId, Situation, Tick};

/// Seconds around a kill for which an impostor would rather not say where it was.
const AWKWARD_TIME: f64 = 6.0;
/// Seconds into a round before which a sighting of a partner is not worth telling.
const PARTNER_SCATTER_TIME: f64 = 4.0;
/// A false place is one where the impostor really was, within this many seconds of the true time.
const FALSE_PLACE_TIME: f64 = 15.0;
/// An impostor can pass for an eyewitness if the report came within this many seconds of the kill.
const FRESH_KILL: f64 = 4.0;

/// Units from a visual task within which a partner can be said to have done it.
const NEAR_VISUAL_TASK: f64 = 12.0;

/// A false alibi runs between these quantiles of the time of death.
const FALSE_ALIBI_FROM: f32 = 0.2;
const FALSE_ALIBI_TO: f32 = 0.8;

/// Two sightings within this many seconds are the same story.
pub(super) const SAME_SIGHTING: f64 = 5.0;

/// Makes up claims that the crew cannot refute from what it saw. A crewmate never dares, and finds no
/// moment awkward.
pub(in crate::agent) struct Liar<'a> {
    pub persona: &'a Persona,
    pub memory: &'a Memory,
    pub beliefs: &'a BeliefState,
    pub meeting: &'a MeetingNotes,
}

impl Liar<'_> {
    /// Draws whether to risk a lie: true with that `chance`, or a greater one if loyal. Never for the crew.
    pub fn dares(&self, chance: f64, random: &mut Pcg64Mcg) -> bool {
        self.persona.is_impostor()
            && random.random::<f64>()
                < chance * (1.0 + impostor::LIES_LOYALTY * self.persona.temperament().loyalty)
    }

    /// The kill, by this impostor or before its eyes, that a case is about.
    fn known_kill(&self, inquiry: &Inquiry) -> Option<Crime> {
        self.memory
            .crimes()
            .iter()
            .find(|crime| self.persona.is_impostor() && crime.victim == inquiry.victim)
            .copied()
    }

    /// Whether telling of that moment would put this impostor close to a kill by its team.
    pub fn is_awkward(&self, tick: Tick) -> bool {
        self.persona.is_impostor()
            && self
                .memory
                .crimes()
                .iter()
                .any(|crime| crime.tick.since(tick).abs() < AWKWARD_TIME)
    }

    /// The place on this impostor's own way that is furthest from the truth, yet fits all that the crew saw of it.
    pub fn false_place(&self, common: &CommonKnowledge, truth: Mark) -> Option<Point> {
        let memory = self.memory;
        let level = common.level;
        let crew = (memory.living() - self.persona.team()).iter();
        let met = crew
            .flat_map(|player| memory.trail(player).around(truth.tick))
            .flatten();
        // Whoever it saw also saw it, so the lie must be within a walk of each such meeting.
        let met: Vec<Mark> = met
            .filter_map(|mark| memory.trail(self.persona.me()).nearest(mark.tick))
            .collect();
        let fits = |at| {
            let reach =
                |mark: &Mark| common.rules.game.walk_speed * mark.tick.since(truth.tick).abs();
            met.iter()
                .all(|mark| level.walking_distance(mark.at, at) < reach(mark))
        };
        let near_in_time = memory
            .trail(self.persona.me())
            .marks()
            .iter()
            .filter(|mark| mark.tick.since(truth.tick).abs() < FALSE_PLACE_TIME);
        near_in_time
            .map(|mark| mark.at)
            .filter(|&at| fits(at))
            .max_by(|a, b| a.distance(truth.at).total_cmp(&b.distance(truth.at)))
    }

    /// Turns a charge back on whoever brought it, so that it is one word against another.
    pub fn counter_charge(&self, here: &Situation) -> Option<Claim> {
        let crew = self.memory.living() - self.persona.team();
        let player = crew.iter().find(|&own| {
            self.meeting.has_charged(own, self.persona.me())
                && !self.meeting.has_charged(self.persona.me(), own)
        })?;
        let answered = self
            .meeting
            .claims_of(player)
            .find(|claim| claim.accused() == Some(self.persona.me()));
        Some(match answered {
            Some(Claim::Accuses {
                charge: Charge::Kill,
                at,
                tick,
                ..
            }) => Claim::Accuses {
                player,
                charge: Charge::Kill,
                at,
                tick,
            },
            Some(Claim::Accuses { at, tick, .. }) => Claim::Accuses {
                player,
                charge: Charge::Lie,
                at,
                tick,
            },
            _ => Claim::Accuses {
                player,
                charge: Charge::Lie,
                at: here.at,
                tick: here.tick,
            },
        })
    }

    /// Accuses a crewmate on no grounds, if this crew does not check stories.
    pub fn lead_the_mob(&self, here: &Situation) -> Option<Claim> {
        let player = self
            .meeting
            .mob_victim(self.memory.living() - self.persona.team())?;
        Some(Claim::Accuses {
            player,
            charge: Charge::Suspicion,
            at: here.at,
            tick: here.tick,
        })
    }

    /// Claims to have seen a partner at a visual task, near where the two really met.
    pub fn false_witness(&self, common: &CommonKnowledge, random: &mut Pcg64Mcg) -> Option<Claim> {
        if self.meeting.turns_taken() > 0
            || !common.rules.tasks.visual
            || !self.dares(self.persona.style_weights().false_task, random)
        {
            return None;
        }
        let level = common.level;
        let suspicion = self.beliefs.suspicion();
        let consoles = visual_consoles(level);
        let player = (self.memory.living() & self.persona.team())
            .without(self.persona.me())
            .iter()
            .find(|&partner| suspicion.of(partner) < impostor::PAST_VOUCHING)?;
        let marks = self
            .memory
            .trail(player)
            .marks()
            .iter()
            .filter(|mark| mark.tick.since(self.memory.round_began()) > PARTNER_SCATTER_TIME);
        let pairs = marks.flat_map(|mark| consoles.clone().map(move |console| (mark, console)));
        let near = pairs.filter(|(mark, console)| mark.at.distance(console.at) < NEAR_VISUAL_TASK);
        let (mark, console) =
            near.min_by_key(|(mark, console)| mark.at.distance(console.at).to_bits())?;
        Some(Claim::VouchesTask {
            player,
            at: console.stand,
            tick: mark.tick,
        })
    }

    /// Blames the crewmate who could best have been at this impostor's own kill, or joins a partner's charge.
    pub fn frame(&self, common: &CommonKnowledge, random: &mut Pcg64Mcg) -> Option<Claim> {
        let frames = self.persona.style_weights().frames
            * if self.persona.is_near_victory(self.memory.living()) {
                1.0
            } else {
                impostor::EARLY_LIES
            };
        if self.meeting.turns_taken() > 0 || !self.dares(frames, random) {
            return None;
        }
        let crew = self.memory.living() - self.persona.team();
        let partners = (self.memory.living() & self.persona.team()).without(self.persona.me());
        let Some(crime) = self
            .meeting
            .inquiries()
            .iter()
            .find_map(|inquiry| self.known_kill(inquiry))
        else {
            let player = crew.iter().find(|&player| {
                partners
                    .iter()
                    .any(|own| self.meeting.has_charged(own, player))
            })?;
            let own = self.memory.trail(player).last()?;
            return Some(Claim::Accuses {
                player,
                charge: Charge::Lie,
                at: own.at,
                tick: own.tick,
            });
        };
        let Crime { at, tick, .. } = crime;
        let could_be_there = |&player: &PlayerId| {
            let mut seen = self.memory.trail(player).around(tick).into_iter().flatten();
            seen.all(|mark| {
                common.level.walking_distance(mark.at, at)
                    < common.rules.game.walk_speed * mark.tick.since(tick).abs()
            })
        };
        let scapegoats = crew.iter().filter(could_be_there).collect();
        let player = self
            .beliefs
            .suspicion()
            .top(scapegoats)
            .filter(|&player| !self.meeting.has_charged(self.persona.me(), player))?;
        (self.meeting.since().since(tick) < FRESH_KILL).then_some(Claim::Accuses {
            player,
            charge: Charge::Kill,
            at,
            tick,
        })
    }

    /// An alibi for a `partner` that covers the likely times of death, if no crewmate could refute it.
    pub fn false_alibi(
        &self,
        common: &CommonKnowledge,
        inquiry: &Inquiry,
        partner: PlayerId,
    ) -> Option<Claim> {
        let is_safe = self.could_have_watched(common, inquiry, partner)
            && inquiry.reporter != Some(partner)
            && self
                .known_kill(inquiry)
                .is_none_or(|crime| crime.killer == partner);
        is_safe.then(|| Claim::VouchesAlibi {
            player: partner,
            from: inquiry.quantile(FALSE_ALIBI_FROM),
            to: inquiry.quantile(FALSE_ALIBI_TO),
        })
    }

    /// Whether no crewmate met this impostor without its partner at the time of a false alibi.
    fn could_have_watched(
        &self,
        common: &CommonKnowledge,
        inquiry: &Inquiry,
        partner: PlayerId,
    ) -> bool {
        let time = inquiry.quantile(FALSE_ALIBI_FROM)..=inquiry.quantile(FALSE_ALIBI_TO);
        let crew = (self.memory.living() - self.persona.team()).iter();
        let mut meetings = crew
            .flat_map(|player| self.memory.trail(player).marks())
            .filter(|mark| time.contains(&mark.tick));
        meetings.all(|met| {
            let seen = self.memory.trail(partner).nearest(met.tick);
            seen.is_some_and(|seen| {
                seen.tick.since(met.tick).abs() < SAME_SIGHTING
                    && seen.at.within(common.rules.vision.impostor_radius, met.at)
            })
        })
    }
}
