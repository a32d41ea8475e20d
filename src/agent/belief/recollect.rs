//! What a player's own memories say of a murder, once a meeting begins.

use super::evidence::{Effect, Timeline};
use super::inquiry::Inquiry;
use super::state::BeliefState;
use crate::agent::observing::memory::{Mark, Memory, SeenLock, in_plain_view};
use crate::agent::persona::Persona;
use crate::agent::weights::belief::{
    CREW_PASSES_BODY, KILLER_NO_LONGER_IN_PLAY, LAST_COMPANION, LOCKED_AFTER_KILL, SCENE_OVERLOOKED,
};
use crate::agent::{CommonKnowledge, Fact};
use crate::geom::Point;
use crate::sim::{PlayerId, PlayerSet, Subject, Tick};

/// A lock that hides a body comes within this many seconds of the kill.
const LOCK_SECONDS: f64 = 10.0;

/// The last companion is likelier to have killed within this many seconds.
const LAST_COMPANION_SECONDS: f64 = 12.0;

/// Two players seen within these seconds and units of each other were together.
const TOGETHER_SECONDS: f64 = 2.0;
const TOGETHER_UNITS: f64 = 5.0;

/// For this many seconds after a meeting, everyone is together.
const SCATTER_TIME: f64 = 6.0;

/// A trail is worth an item of evidence if the mean of its weights is further from 1 than this.
const MIN_TRAIL_WEIGHT_SHIFT: f32 = 0.03;

/// So is passing the scene, if the mean of its weights is below this.
const MAX_MEAN_WEIGHT_FOR_PASSING: f32 = 0.95;

/// Who found a body, and where.
#[derive(Clone, Copy)]
pub(in crate::agent) struct Report {
    pub reporter: PlayerId,
    pub at: Point,
}

/// Turns an agent's memories of the round into evidence about a murder.
pub(in crate::agent) struct Recollection<'a> {
    pub persona: &'a Persona,
    pub memory: &'a Memory,
    pub beliefs: &'a mut BeliefState,
}

impl Recollection<'_> {
    /// Opens the case of one victim, and logs all that this player's own round says of it.
    pub fn inquire(
        &mut self,
        common: &CommonKnowledge,
        victim: PlayerId,
        report: Option<Report>,
    ) -> Inquiry {
        let memory = self.memory;
        let kill = &common.rules.kill;
        // An impostor's belief models the crew's, so what it alone has seen stays out of it.
        let found = memory
            .bodies()
            .iter()
            .find(|body| body.victim == victim && !self.persona.is_impostor())
            .copied();
        let scene = report.map(|report| report.at).or(found.map(|body| body.at));
        let cooldown = if memory.round_began().0 == 0 {
            kill.first_cooldown
        } else {
            kill.cooldown
        };
        // Nobody can kill before the cooldown is over, unless an edit has changed the rules since.
        let earliest = memory.round_began().after(if memory.disturbed().is_none() {
            cooldown
        } else {
            0.0
        });
        let mut inquiry = Inquiry::open(
            common,
            victim,
            scene,
            report.map(|report| report.reporter),
            earliest,
        );
        if let Some(body) = found {
            inquiry.narrow(inquiry.before(body.first_seen));
        }
        let witnessed = !self.persona.is_impostor() && memory.saw_death_of(victim);
        // A kill that was seen is hard evidence already, and leaves nothing to work out.
        if !witnessed {
            let case = Effect::Case {
                victim,
                prior: Box::new(inquiry.time()),
            };
            // Whoever else lies dead is crew, or was struck down by an edit after any kill of theirs.
            let gone = self.persona.everyone() - memory.living();
            let absent = inquiry.clue(gone, inquiry.timeline(|_| KILLER_NO_LONGER_IN_PLAY));
            let death = Subject {
                tick: inquiry.median_time(),
                at: scene,
            };
            self.beliefs
                .learn(common.tick, death, Fact::Body(victim), vec![case, absent]);
            if !self.persona.is_impostor() {
                self.recall_time(
                    common,
                    &mut inquiry,
                    found.map_or(common.tick, |body| body.first_seen),
                );
                for player in self.memory.living().without(self.persona.me()).iter() {
                    self.recall_alibi(common, &inquiry, player);
                    self.recall_last_companion(common, &inquiry, player);
                    self.recall_passing(common, &inquiry, player);
                }
            }
        }
        inquiry.close_own_account();
        inquiry
    }

    /// Logs an item of evidence about the time and place of `mark`.
    fn learn_from_mark(
        &mut self,
        common: &CommonKnowledge,
        mark: Mark,
        fact: Fact,
        effect: Effect,
    ) {
        self.beliefs.learn(
            common.tick,
            Subject {
                tick: mark.tick,
                at: Some(mark.at),
            },
            fact,
            vec![effect],
        );
    }

    /// Logs what this player's round says of the time of death. It `found` the body at that tick.
    fn recall_time(&mut self, common: &CommonKnowledge, inquiry: &mut Inquiry, found: Tick) {
        let victim = inquiry.victim;
        if let Some(seen) = self.memory.trail(victim).last() {
            let weights = inquiry.victim_seen(
                common,
                seen,
                self.memory.is_undisturbed(seen.tick, common.tick),
            );
            self.narrow_time(common, inquiry, seen, Fact::VictimAlive(victim), weights);
        }
        let Some(scene) = inquiry.scene else { return };
        let is_scene = |lock: &&SeenLock| common.level.area_at(scene) == Some(lock.room);
        if let Some(&SeenLock { tick, .. }) = self.memory.locks().iter().rfind(is_scene) {
            let is_just_before = |death| (0.0..LOCK_SECONDS).contains(&tick.since(death));
            let weights = inquiry.timeline(|death| {
                if is_just_before(death) {
                    LOCKED_AFTER_KILL
                } else {
                    1.0
                }
            });
            let mark = Mark {
                tick,
                at: scene,
                unbroken: false,
            };
            self.narrow_time(common, inquiry, mark, Fact::SceneLocked(victim), weights);
        }
        let saw_it_empty = |mark: &&Mark| {
            mark.tick < found && in_plain_view(common, mark.at, scene, self.memory.min_radius())
        };
        if let Some(&mark) = self
            .memory
            .trail(self.persona.me())
            .marks()
            .iter()
            .rfind(saw_it_empty)
        {
            let weights = inquiry.after(mark.tick, SCENE_OVERLOOKED);
            self.narrow_time(common, inquiry, mark, Fact::SceneEmpty(victim), weights);
        }
    }

    /// Takes in `weights` for the time of death and logs them, if they tell anything.
    fn narrow_time(
        &mut self,
        common: &CommonKnowledge,
        inquiry: &mut Inquiry,
        mark: Mark,
        fact: Fact,
        weights: Timeline,
    ) {
        if inquiry.is_telling(&weights) {
            let weights = inquiry.narrow(weights);
            self.learn_from_mark(
                common,
                mark,
                fact,
                inquiry.clue(self.persona.everyone(), weights),
            );
        }
    }

    /// Logs it if the player was seen too far from the scene, or close to it.
    fn recall_alibi(&mut self, common: &CommonKnowledge, inquiry: &Inquiry, player: PlayerId) {
        let victim = inquiry.victim;
        let trail = self.memory.trail(player);
        let weights = inquiry.trail(
            common,
            trail,
            inquiry.edge_for(player),
            self.memory.disturbed(),
        );
        let mean = inquiry.mean(&weights);
        if (mean - 1.0).abs() > MIN_TRAIL_WEIGHT_SHIFT
            && let Some(mark) = trail.nearest(inquiry.median_time())
        {
            let fact = if mean < 1.0 {
                Fact::Alibi { player, victim }
            } else {
                Fact::NearScene { player, victim }
            };
            self.learn_from_mark(
                common,
                mark,
                fact,
                inquiry.clue(PlayerSet::only(player), weights),
            );
        }
    }

    /// With no scene to go by, logs it if the player was with the victim when that was last seen.
    fn recall_last_companion(
        &mut self,
        common: &CommonKnowledge,
        inquiry: &Inquiry,
        player: PlayerId,
    ) {
        let victim = inquiry.victim;
        if inquiry.scene.is_none()
            && let Some(last) = self.memory.trail(victim).last()
            && let Some(mark) = self.memory.trail(player).nearest(last.tick)
            && mark.tick.since(last.tick).abs() < TOGETHER_SECONDS
            && mark.at.within(TOGETHER_UNITS, last.at)
            && last.tick.since(self.memory.round_began()) > SCATTER_TIME
        {
            let weights = inquiry.timeline(|death| {
                if death.since(last.tick) < LAST_COMPANION_SECONDS {
                    LAST_COMPANION
                } else {
                    1.0
                }
            });
            let effect = inquiry.clue(PlayerSet::only(player), weights);
            self.learn_from_mark(
                common,
                mark,
                Fact::LastWithVictim { player, victim },
                effect,
            );
        }
    }

    /// Logs it if the player walked past the scene and reported nothing.
    fn recall_passing(&mut self, common: &CommonKnowledge, inquiry: &Inquiry, player: PlayerId) {
        let mut marks = self.memory.trail(player).marks().iter();
        let Some(&mark) =
            marks.rfind(|&&mark| inquiry.passes_body(common, self.memory, player, mark))
        else {
            return;
        };
        let weights = inquiry.after(mark.tick, CREW_PASSES_BODY);
        if inquiry.mean(&weights) < MAX_MEAN_WEIGHT_FOR_PASSING {
            let effect = inquiry.clue_if_innocent(player, self.persona.everyone(), weights);
            self.learn_from_mark(
                common,
                mark,
                Fact::PassedBody {
                    player,
                    victim: inquiry.victim,
                },
                effect,
            );
        }
    }
}
