//! What an impostor makes up in a meeting.

use rand::RngExt;

use super::refute::visual_consoles;
use crate::agent::belief::inquiry::Inquiry;
use crate::agent::observing::memory::{Crime, Mark};
use crate::agent::weights::{StyleWeights, impostor, style};
use crate::agent::{Agent, CommonKnowledge, ImpostorStyle};
use crate::geom::Point;
use crate::sim::{Charge, Claim, PlayerId, Situation, Tick};

// In seconds.
/// Around a kill, in which an impostor would rather not say where it was.
const AWKWARD_TIME: f64 = 6.0;
/// After a round begins, before which a sighting of a partner is not worth telling.
const PARTNER_SCATTER_TIME: f64 = 4.0;
/// From the truth, within which an impostor looks for a false place on its own way.
const FALSE_PLACE_TIME: f64 = 15.0;
/// From a kill to its report, within which an impostor can pass for an eyewitness.
const FRESH_KILL: f64 = 4.0;

/// Units from a visual task within which a partner can be said to have done it.
const NEAR_VISUAL_TASK: f64 = 12.0;

impl Agent {
    pub(in crate::agent) fn style_weights(&self) -> &'static StyleWeights {
        self.temperament
            .style
            .map_or(&style::PLAIN, ImpostorStyle::weights)
    }

    /// Whether one wrong ejection, or one round, could win it.
    pub(in crate::agent) fn is_near_victory(&self) -> bool {
        let living = self.memory.living;
        (living - self.team).len() <= (living & self.team).len() + 1
    }

    /// For an impostor, true with that chance, which is greater for a loyal one.
    pub(in crate::agent) fn dares(&mut self, chance: f64) -> bool {
        self.is_impostor()
            && self.random.random::<f64>()
                < chance * (1.0 + impostor::LIES_LOYALTY * self.temperament.loyalty)
    }

    /// The kill, by this impostor or before its eyes, that a case is about.
    pub(in crate::agent) fn known_kill(&self, inquiry: &Inquiry) -> Option<Crime> {
        self.memory
            .crimes
            .iter()
            .find(|crime| self.is_impostor() && crime.victim == inquiry.victim)
            .copied()
    }

    /// Whether telling of that moment would put this impostor close to a kill by its team.
    pub(in crate::agent) fn is_awkward(&self, tick: Tick) -> bool {
        self.is_impostor()
            && self
                .memory
                .crimes
                .iter()
                .any(|crime| crime.tick.since(tick).abs() < AWKWARD_TIME)
    }

    /// The place on this impostor's own way that is furthest from the truth, yet fits all that the crew saw of it.
    pub(in crate::agent) fn false_place(
        &self,
        common: &CommonKnowledge,
        truth: Mark,
    ) -> Option<Point> {
        let memory = &self.memory;
        let level = common.level;
        let crew = (memory.living - self.team).iter();
        let met = crew
            .flat_map(|player| memory.trail(player).around(truth.tick))
            .flatten();
        let met: Vec<Mark> = met
            .filter_map(|mark| memory.trail(self.me).nearest(mark.tick))
            .collect();
        let fits = |at| {
            let reach =
                |mark: &Mark| common.rules.game.walk_speed * mark.tick.since(truth.tick).abs();
            met.iter()
                .all(|mark| level.walking_distance(mark.at, at) < reach(mark))
        };
        let near_in_time = memory
            .trail(self.me)
            .0
            .iter()
            .filter(|mark| mark.tick.since(truth.tick).abs() < FALSE_PLACE_TIME);
        near_in_time
            .map(|mark| mark.at)
            .filter(|&at| fits(at))
            .max_by(|a, b| a.distance(truth.at).total_cmp(&b.distance(truth.at)))
    }

    /// An impostor turns a charge back on whoever brought it, so that it is one word against another.
    pub(in crate::agent) fn counter_charge(&self, here: &Situation) -> Option<Claim> {
        let crew = self.memory.living - self.team;
        let player = crew
            .iter()
            .find(|&own| self.has_charged(own, self.me) && !self.has_charged(self.me, own))?;
        let answered = self
            .meeting
            .claims_of(player)
            .find(|claim| claim.accused() == Some(self.me));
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

    /// A loyal impostor says that it saw its partner at a visual task, where the two really met.
    pub(in crate::agent) fn false_witness(&mut self, common: &CommonKnowledge) -> Option<Claim> {
        if self.meeting.turns_taken > 0
            || !common.rules.tasks.visual
            || !self.dares(self.style_weights().false_task)
        {
            return None;
        }
        let level = common.level;
        let suspicion = self.suspicion();
        let consoles = visual_consoles(level);
        let player = (self.memory.living & self.team)
            .without(self.me)
            .iter()
            .find(|&partner| suspicion.of(partner) < impostor::PAST_VOUCHING)?;
        let marks = self
            .memory
            .trail(player)
            .0
            .iter()
            .filter(|mark| mark.tick.since(self.memory.round_began) > PARTNER_SCATTER_TIME);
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
    pub(in crate::agent) fn frame(&mut self, common: &CommonKnowledge) -> Option<Claim> {
        let frames = self.style_weights().frames
            * if self.is_near_victory() {
                1.0
            } else {
                impostor::EARLY_LIES
            };
        if self.meeting.turns_taken > 0 || !self.dares(frames) {
            return None;
        }
        let crew = self.memory.living - self.team;
        let partners = (self.memory.living & self.team).without(self.me);
        let Some(crime) = self
            .meeting
            .inquiries
            .iter()
            .find_map(|inquiry| self.known_kill(inquiry))
        else {
            let player = crew
                .iter()
                .find(|&player| partners.iter().any(|own| self.has_charged(own, player)))?;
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
            .suspicion()
            .top(scapegoats)
            .filter(|&player| !self.has_charged(self.me, player))?;
        (self.meeting.since.since(tick) < FRESH_KILL).then_some(Claim::Accuses {
            player,
            charge: Charge::Kill,
            at,
            tick,
        })
    }
}
