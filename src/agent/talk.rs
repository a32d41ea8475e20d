//! What a player says: first its news and whereabouts, then whom it saw, then whom it suspects.

use rand::RngExt;

use super::case::Inquiry;
use super::memory::{Crime, Mark};
use super::{Agent, CommonKnowledge};
use crate::params::CrewMind;
use crate::sim::{Charge, Claim, PlayerId, Situation, Tick};

/// The most claims about others' whereabouts in one turn.
const SIGHTINGS_PER_TURN: usize = 4;

/// The suspicion at which a player names a suspect.
const SPEAKS_UP: f64 = 0.55;

/// The chance that an impostor of average loyalty tells each of these lies for a partner in a meeting.
const FALSE_ALIBI: f64 = 0.35;
const FALSE_WITNESS: f64 = 0.08;

/// The suspicion at which an impostor of average loyalty gives a partner up, and above which it no longer lies for it.
const PAST_SAVING: f64 = 0.82;
const PAST_VOUCHING: f64 = 0.6;

// In seconds.
/// Around a kill, in which an impostor would rather not say where it was.
const AWKWARD_TIME: f64 = 6.0;
/// After a round begins, before which a sighting of the victim or a partner is not worth telling.
const VICTIM_SCATTER_TIME: f64 = 5.0;
const PARTNER_SCATTER_TIME: f64 = 4.0;
/// From the truth, within which an impostor looks for a false place on its own way.
const FALSE_PLACE_TIME: f64 = 15.0;
const SHORTEST_ALIBI: f64 = 4.0;
/// Two sightings this close are the same story.
const SAME_SIGHTING: f64 = 5.0;

/// Units from a visual task within which a partner can be said to have done it.
const NEAR_VISUAL_TASK: f64 = 12.0;

/// A claim that bears on a case less than this is not made. An alibi bears this much more than the time that it covers.
const LEAST_BEARING: f32 = 0.12;
const ALIBI_BEARING: f32 = 1.2;

/// Something that could be said.
struct TalkingPoint {
    /// How much it would matter.
    bearing: f32,
    claim: Claim,
}

impl Agent {
    pub fn speak(&mut self, here: &Situation) -> Vec<Claim> {
        let now = CommonKnowledge::within(here);
        let living = self.memory.living;
        let mut claims = std::mem::take(&mut self.news);
        claims.retain(|claim| {
            matches!(claim, Claim::Accuses { player, .. } | Claim::VouchesTask { player, .. } if living.contains(*player))
        });
        if self.is_impostor() {
            claims.extend(self.strike_first(here));
            claims.extend(self.false_witness(&now));
        }
        match self.hearing.turns_taken {
            0 => claims.extend(self.whereabouts(&now)),
            1 => claims.extend(self.sightings(&now)),
            _ => {
                claims.extend(self.sightings(&now));
                claims.extend(self.opinion(here));
            }
        }
        self.hearing.turns_taken += 1;
        let accused =
            |claim: &Claim| if let Claim::Accuses { player, .. } = claim { Some(*player) } else { None };
        claims.dedup_by(|a, b| accused(a).is_some() && accused(a) == accused(b));
        claims
    }

    /// The kill, by this impostor or before its eyes, that a case is about.
    fn secret(&self, inquiry: &Inquiry) -> Option<Crime> {
        self.memory.crimes.iter().find(|crime| self.is_impostor() && crime.victim == inquiry.victim).copied()
    }

    /// Whether telling of that moment would put this impostor close to a kill by its team.
    fn is_awkward(&self, tick: Tick) -> bool {
        self.is_impostor()
            && self.memory.crimes.iter().any(|crime| crime.tick.since(tick).abs() < AWKWARD_TIME)
    }

    /// When the victims were last seen, and where the speaker was at the time.
    fn whereabouts(&mut self, now: &CommonKnowledge) -> Vec<Claim> {
        let mut claims = Vec::new();
        for inquiry in &self.hearing.inquiries {
            let mut alive = self.memory.trail(inquiry.victim).0.iter().rev();
            let seen = alive.find(|mark| !self.is_awkward(mark.tick));
            let seen = seen.filter(|mark| mark.tick.since(self.memory.round_began) > VICTIM_SCATTER_TIME);
            if let Some(mark) = seen {
                claims.push(Claim::Saw { player: inquiry.victim, at: mark.at, tick: mark.tick });
            }
        }
        let Some(inquiry) = self.hearing.inquiries.iter().max_by_key(|inquiry| inquiry.reporter) else {
            return claims;
        };
        let own = self.memory.trail(self.me);
        let passed = own
            .0
            .iter()
            .rev()
            .find(|&&mark| !self.is_impostor() && self.passes_body(now, inquiry, self.me, mark));
        let Some(mut mark) = passed.copied().or_else(|| own.nearest(inquiry.quantile(0.5))) else {
            return claims;
        };
        if self.is_awkward(mark.tick) && inquiry.reporter != Some(self.me) {
            mark.at = self.false_place(now, mark).unwrap_or(mark.at);
        }
        claims.push(Claim::WasAt { at: mark.at, tick: mark.tick });
        claims
    }

    /// The place on this impostor's own way that is furthest from the truth, yet fits all that the crew saw of it.
    fn false_place(&self, now: &CommonKnowledge, truth: Mark) -> Option<crate::geom::Point> {
        let memory = &self.memory;
        let level = now.level;
        let crew = (memory.living - self.team).iter();
        let met = crew.flat_map(|player| memory.trail(player).around(truth.tick)).flatten();
        let met: Vec<Mark> = met.filter_map(|mark| memory.trail(self.me).nearest(mark.tick)).collect();
        let fits = |at| {
            let reach = |mark: &Mark| now.rules.game.walk_speed * mark.tick.since(truth.tick).abs();
            met.iter().all(|mark| level.walking_distance(mark.at, at) < reach(mark))
        };
        let near_in_time = memory
            .trail(self.me)
            .0
            .iter()
            .filter(|mark| mark.tick.since(truth.tick).abs() < FALSE_PLACE_TIME);
        near_in_time
            .map(|mark| mark.at)
            .filter(|&at| fits(at))
            .max_by_key(|&at| at.distance(truth.at).to_bits())
    }

    /// The sightings and alibis, not yet told, that bear most on the cases.
    fn sightings(&mut self, now: &CommonKnowledge) -> Vec<Claim> {
        let covers = self.hearing.turns_taken == 1
            && self.random.random::<f64>() < FALSE_ALIBI + 0.2 * self.temperament.loyalty;
        let mut found: Vec<TalkingPoint> = Vec::new();
        for player in self.memory.living.without(self.me).iter() {
            let candidates = self
                .hearing
                .inquiries
                .iter()
                .flat_map(|inquiry| self.talking_points(now, inquiry, player, covers));
            let untold = candidates.filter(|point| !self.hearing.heard.contains(&(self.me, point.claim)));
            if let Some(best) = untold.max_by(|a, b| a.bearing.total_cmp(&b.bearing))
                && best.bearing > LEAST_BEARING
            {
                found.push(best);
            }
        }
        found.sort_by(|a, b| b.bearing.total_cmp(&a.bearing));
        found.into_iter().take(SIGHTINGS_PER_TURN).map(|point| point.claim).collect()
    }

    /// What could be said of one player in one case. An impostor that `covers` lies for a partner.
    fn talking_points(
        &self,
        now: &CommonKnowledge,
        inquiry: &Inquiry,
        player: PlayerId,
        covers: bool,
    ) -> Vec<TalkingPoint> {
        let partner = self.team.contains(player);
        let trail = self.memory.trail(player);
        let mut claims = Vec::new();
        if partner
            && covers
            && inquiry.reporter != Some(player)
            && self.secret(inquiry).is_none_or(|c| c.killer == player)
        {
            let claim =
                Claim::VouchesAlibi { player, from: inquiry.quantile(0.2), to: inquiry.quantile(0.8) };
            claims.push(TalkingPoint { bearing: 1.0, claim });
        }
        // Each crewmate that an impostor clears leaves fewer to take the blame.
        let would_clear = !self.is_impostor() || partner;
        for stretch in trail.stretches().filter(|_| would_clear) {
            let from = stretch[0].tick;
            let to = stretch[stretch.len() - 1].tick;
            let covered = inquiry.mean(&inquiry.timeline(|death| f32::from((from..=to).contains(&death))));
            if to.since(from) >= SHORTEST_ALIBI
                && !self.memory.crimes.iter().any(|c| c.killer == player && (from..=to).contains(&c.tick))
            {
                claims.push(TalkingPoint {
                    bearing: covered * ALIBI_BEARING,
                    claim: Claim::VouchesAlibi { player, from, to },
                });
            }
        }
        let likely = [0.25, 0.5, 0.75].map(|chance| trail.nearest(inquiry.quantile(chance)));
        let told_near = |mark: &Mark| {
            self.hearing.heard.iter().any(|&(own, claim)| match claim {
                Claim::Saw { player: p, tick, .. } => {
                    own == self.me && p == player && tick.since(mark.tick).abs() < SAME_SIGHTING
                }
                _ => false,
            })
        };
        for mark in likely.into_iter().flatten().filter(|mark| !told_near(mark)) {
            let mean = inquiry.mean(&inquiry.sighting(now, mark, inquiry.edge_for(player)));
            let suits = if mean < 1.0 { would_clear && !self.is_awkward(mark.tick) } else { !partner };
            if suits {
                let bearing = if mean < 1.0 { 1.0 - mean } else { 1.0 - 1.0 / mean };
                claims.push(TalkingPoint {
                    bearing,
                    claim: Claim::Saw { player, at: mark.at, tick: mark.tick },
                });
            }
        }
        claims
    }

    /// An impostor blames whoever saw it or has charged it, so that it is one word against another.
    fn strike_first(&mut self, here: &Situation) -> Option<Claim> {
        let crew = self.memory.living - self.team;
        let open = |player: &PlayerId| !self.has_charged(self.me, *player);
        let accuser = crew.iter().find(|&player| self.has_charged(player, self.me));
        let cases = self.hearing.inquiries.iter().filter_map(|inquiry| self.secret(inquiry));
        let crime = cases.filter(|crime| crime.killer == self.me).max_by_key(|crime| crime.onlookers.len());
        let witness = crime.and_then(|crime| (crime.onlookers & crew).iter().next());
        let player = accuser.or(witness).filter(open)?;
        Some(match crime {
            Some(Crime { at, tick, .. }) if witness == Some(player) => {
                Claim::Accuses { player, charge: Charge::Kill, at, tick }
            }
            _ => Claim::Accuses { player, charge: Charge::Lie, at: here.at, tick: here.tick },
        })
    }

    /// A loyal impostor says that it saw its partner at a visual task, where the two really met.
    fn false_witness(&mut self, now: &CommonKnowledge) -> Option<Claim> {
        if self.hearing.turns_taken > 0
            || self.random.random::<f64>() > FALSE_WITNESS + 0.1 * self.temperament.loyalty
        {
            return None;
        }
        let level = now.level;
        let suspicion = self.suspicion();
        let visual = level.play_area.tasks.iter().filter(|task| level.map.tasks[task.id.index()].visual);
        let consoles = visual
            .flat_map(|task| task.stages.iter().flatten())
            .filter_map(|&console| level.play_area.console(console));
        let player = (self.memory.living & self.team)
            .without(self.me)
            .iter()
            .find(|&partner| suspicion.of(partner) < PAST_VOUCHING)?;
        let marks = self
            .memory
            .trail(player)
            .0
            .iter()
            .filter(|mark| mark.tick.since(self.memory.round_began) > PARTNER_SCATTER_TIME);
        let pairs = marks.flat_map(|mark| consoles.clone().map(move |console| (mark, console)));
        let near = pairs.filter(|(mark, console)| mark.at.distance(console.at) < NEAR_VISUAL_TASK);
        let (mark, console) = near.min_by_key(|(mark, console)| mark.at.distance(console.at).to_bits())?;
        Some(Claim::VouchesTask { player, at: console.stand, tick: mark.tick })
    }

    fn opinion(&mut self, here: &Situation) -> Option<Claim> {
        let suspicion = self.suspicion();
        let others = self.memory.living.without(self.me);
        let player = if self.is_impostor() {
            let doomed = suspicion.top(others).filter(|&top| self.would_sacrifice(suspicion.of(top)));
            doomed.or(suspicion.top(others - self.team).filter(|&top| suspicion.of(top) > SPEAKS_UP - 0.2))
        } else {
            suspicion
                .top(others)
                .filter(|&top| suspicion.of(top) > SPEAKS_UP && self.style != CrewMind::Random)
        }?;
        Some(Claim::Accuses { player, charge: Charge::Suspicion, at: here.at, tick: here.tick })
    }

    /// Whether a partner under this much suspicion is past saving.
    pub(super) fn would_sacrifice(&self, suspicion: f64) -> bool {
        suspicion > self.sacrifice_threshold()
    }

    pub(super) fn sacrifice_threshold(&self) -> f64 {
        PAST_SAVING + 0.1 * self.temperament.loyalty
    }
}
