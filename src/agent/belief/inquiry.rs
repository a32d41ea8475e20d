//! Who had the chance to commit a murder, and when.

use super::evidence::{Clue, Effect, SLOTS, Timeline, multiply, weighted_mean};
use super::witness::more_telling;
use crate::agent::CommonKnowledge;
use crate::agent::observing::memory::{Mark, Memory, Trail, in_plain_view};
use crate::agent::weights::belief::{
    AT_THE_SCENE, BY_VENT, DIED_BEFORE_SEEN_ALIVE, REPORTER_EDGE, RULED_OUT,
    SPEAKER_OVERLOOKED_BODY, VICTIM_EDGE,
};
use crate::geom::Point;
use crate::sim::{PlayerId, PlayerSet, Tick};

/// [`AT_THE_SCENE`] fades by a factor of e over this many units of walking.
const SCENE_FALLOFF: f64 = 13.0;

/// The mean seconds before a body that gets reported is found.
const TIME_TO_FIND: f64 = 16.0;

/// A body that nobody reported has lain this many times as long.
const UNREPORTED_DELAY: f64 = 3.0;

/// The weight of even the earliest time of death, against 1 for the latest.
const MIN_TIME_WEIGHT: f32 = 0.02;

/// A killer may have fled by a vent within this many units of walking, and going through one takes as long as the second.
const VENT_NEAR_SCENE: f64 = 14.0;
const VENT_DELAY: f64 = 4.0;

/// Weights whose mean is no further from 1 than this tell nothing of the time of death.
const MIN_WEIGHT_SHIFT: f32 = 0.02;

/// Seconds that a crewmate needs to report a body that it has seen.
const TIME_TO_REPORT: f64 = 2.0;

/// Where a vent near the scene leads.
#[derive(Clone, Copy)]
struct VentExit {
    at: Point,
    /// From the scene, in units of walking.
    distance: f64,
}

/// How well one sighting of a player fits its being at the scene, for any time of death.
struct SightingFit {
    seen: Mark,
    /// It scales [`AT_THE_SCENE`].
    edge: f64,
    speed: f64,
    /// Units by which the distances may be off.
    slack: f64,
    /// The distances between the scene and the sighting. `None` if the scene is unknown.
    on_foot: Option<f64>,
    by_vent: f64,
}

impl SightingFit {
    /// The weight of the player's having killed at `death`: above 1 if it was close by, low if it needed a
    /// vent to get to the sighting in time, and next to nothing if it could not have got there at all.
    fn weight(&self, death: Tick) -> f32 {
        let Some(on_foot) = self.on_foot else {
            return 1.0;
        };
        let walked = self.speed * self.seen.tick.since(death).abs();
        if on_foot <= walked + self.slack {
            (1.0 + self.edge * AT_THE_SCENE * libm::exp(-walked.max(on_foot) / SCENE_FALLOFF))
                as f32
        } else if self.by_vent <= walked + self.slack && self.seen.tick > death {
            BY_VENT
        } else {
            RULED_OUT
        }
    }
}

/// One player's notes on a murder that a meeting is about.
#[derive(Clone)]
pub(in crate::agent) struct Inquiry {
    pub victim: PlayerId,
    /// Unknown if the body was neither reported nor seen.
    pub scene: Option<Point>,
    pub reporter: Option<PlayerId>,
    from: Tick,
    until: Tick,
    /// The chance of each time of death, whoever the killer was. It sums to 1.
    time: Timeline,
    /// The same as it was before anyone spoke.
    own_time: Timeline,
    /// The speakers whose word has moved `time`.
    dated_by: PlayerSet,
    exits: Vec<VentExit>,
}

impl Inquiry {
    /// Opens an inquiry into a death between `from` and now. Before any clue, a later death is likelier:
    /// the time until a body is found is taken to be exponential.
    pub fn open(
        common: &CommonKnowledge,
        victim: PlayerId,
        scene: Option<Point>,
        reporter: Option<PlayerId>,
        from: Tick,
    ) -> Self {
        let level = common.level;
        let play_area = &common.level.play_area;
        let mut exits = Vec::new();
        if let Some(scene) = scene {
            for (vent, station) in play_area.vents() {
                if level.is_within_walk(scene, station.stand, VENT_NEAR_SCENE) {
                    let walk = level.walking_distance(scene, station.stand);
                    let linked = play_area
                        .vent_links(vent)
                        .iter()
                        .filter_map(|&next| play_area.vent(next));
                    exits.extend(linked.map(|exit| VentExit {
                        at: exit.stand,
                        distance: walk + VENT_DELAY,
                    }));
                }
            }
        }
        let until = common.tick;
        let mut inquiry = Self {
            victim,
            scene,
            reporter,
            from: from.min(until),
            until,
            time: [1.0; SLOTS],
            own_time: [1.0; SLOTS],
            dated_by: PlayerSet::NONE,
            exits,
        };
        let mean = if reporter.is_some() {
            TIME_TO_FIND
        } else {
            TIME_TO_FIND * UNREPORTED_DELAY
        };
        inquiry.narrow(
            inquiry.timeline(|tick| libm::exp(tick.since(until) / mean) as f32 + MIN_TIME_WEIGHT),
        );
        inquiry
    }

    /// The chance of each time of death, whoever the killer was.
    pub fn time(&self) -> Timeline {
        self.time
    }

    /// Fixes the times of death that this player's own memories give, before anyone speaks.
    pub fn close_own_account(&mut self) {
        self.own_time = self.time;
    }

    /// Takes in a speaker's word on the time of death. Only the first from each speaker counts.
    pub fn hear_time(&mut self, speaker: PlayerId, weights: Timeline) {
        if !self.dated_by.contains(speaker) {
            self.dated_by = self.dated_by.with(speaker);
            self.narrow(weights.map(|weight| weight.max(SPEAKER_OVERLOOKED_BODY)));
        }
    }

    /// Whether a crewmate at `mark` would have seen the body and reported it before the meeting.
    pub fn passes_body(
        &self,
        common: &CommonKnowledge,
        memory: &Memory,
        player: PlayerId,
        mark: Mark,
    ) -> bool {
        let radius = memory.min_radius().min(common.rules.vision.crew_radius);
        self.reporter != Some(player)
            && self.until.since(mark.tick) > TIME_TO_REPORT
            && self
                .scene
                .is_some_and(|scene| in_plain_view(common, mark.at, scene, radius))
    }

    fn slot_seconds(&self) -> f64 {
        self.until.since(self.from) / SLOTS as f64
    }

    /// The tick in the middle of a slot.
    fn middle(&self, slot: usize) -> Tick {
        self.from.after(self.slot_seconds() * (slot as f64 + 0.5))
    }

    /// A weight for each slot, from a function of the time of death.
    pub fn timeline(&self, mut weight: impl FnMut(Tick) -> f32) -> Timeline {
        std::array::from_fn(|slot| weight(self.middle(slot)))
    }

    /// The mean of `weights` over the likely times of death.
    pub fn mean(&self, weights: &Timeline) -> f32 {
        weighted_mean(weights, &self.time)
    }

    /// The mean of `weights` over the times that were likely before anyone spoke.
    pub fn own_mean(&self, weights: &Timeline) -> f32 {
        weighted_mean(weights, &self.own_time)
    }

    /// Whether the weights tell enough to be worth an item of evidence.
    pub fn is_telling(&self, weights: &Timeline) -> bool {
        (self.mean(weights) - 1.0).abs() > MIN_WEIGHT_SHIFT
    }

    /// Takes in news of the time of death. Gives the weights back with a mean of 1, so that they
    /// say nothing about whoever brought the news.
    pub fn narrow(&mut self, weights: Timeline) -> Timeline {
        let mean = self.mean(&weights);
        let weights = weights.map(|weight| weight / mean);
        multiply(&mut self.time, &weights);
        weights
    }

    pub fn median_time(&self) -> Tick {
        self.quantile(0.5)
    }

    /// The time by which the victim was dead with the given chance.
    pub fn quantile(&self, chance: f32) -> Tick {
        let mut sum = 0.0;
        let reached = self.time.iter().position(|slot| {
            sum += slot;
            sum >= chance
        });
        self.middle(reached.unwrap_or(SLOTS - 1))
    }

    /// Weights for a death after `tick`. `otherwise` is the weight of its being earlier after all.
    pub fn after(&self, tick: Tick, otherwise: f32) -> Timeline {
        self.timeline(|death| {
            if tick.since(death) > self.slot_seconds() / 2.0 {
                otherwise
            } else {
                1.0
            }
        })
    }

    /// Weights for a death before `tick`.
    pub fn before(&self, tick: Tick) -> Timeline {
        self.timeline(|death| {
            if death.since(tick) > self.slot_seconds() / 2.0 {
                RULED_OUT
            } else {
                1.0
            }
        })
    }

    /// Weights for a victim who was alive at `seen`. If an edit has not voided distances (`may_reason`),
    /// it also died no sooner than the walk to the scene allows.
    pub fn victim_seen(&self, common: &CommonKnowledge, seen: Mark, may_reason: bool) -> Timeline {
        let alive = self.after(seen.tick, DIED_BEFORE_SEEN_ALIVE);
        let walk = self.sighting(common, seen, VICTIM_EDGE);
        std::array::from_fn(|slot| {
            if alive[slot] < 1.0 || !may_reason {
                alive[slot]
            } else {
                walk[slot]
            }
        })
    }

    /// How well being at the scene at each time fits one sighting. `edge` scales [`AT_THE_SCENE`].
    pub fn sighting(&self, common: &CommonKnowledge, seen: Mark, edge: f64) -> Timeline {
        let fit = self.fit(common, seen, edge);
        self.timeline(|death| fit.weight(death))
    }

    /// Looks up the distances between the scene and one sighting.
    fn fit(&self, common: &CommonKnowledge, seen: Mark, edge: f64) -> SightingFit {
        let level = common.level;
        let speed = common.rules.game.walk_speed;
        // The table of distances is rough, a kill reaches some way, and a slot spans some time.
        let slack = level.distance_table().margin()
            + common.rules.kill.range
            + speed * self.slot_seconds() / 2.0;
        let on_foot = self
            .scene
            .map(|scene| level.walking_distance(scene, seen.at));
        let by_vent = self
            .exits
            .iter()
            .map(|exit| exit.distance + level.walking_distance(exit.at, seen.at));
        let by_vent = by_vent.fold(f64::INFINITY, f64::min);
        SightingFit {
            seen,
            edge,
            speed,
            slack,
            on_foot,
            by_vent,
        }
    }

    /// How well a whole trail fits. Only the sightings next before and after each time matter,
    /// and nobody kills unseen while in view.
    pub fn trail(
        &self,
        common: &CommonKnowledge,
        trail: &Trail,
        edge: f64,
        disturbed: Option<Tick>,
    ) -> Timeline {
        // Many times of death lie between the same two sightings, whose distances are looked up once.
        let mut fits: [Option<SightingFit>; 2] = [None, None];
        self.timeline(|death| {
            let marks = trail.around(death);
            if let [Some(_), Some(after)] = marks
                && after.unbroken
            {
                return RULED_OUT;
            }
            let mut weight = 1.0;
            for (mark, cached) in marks.into_iter().zip(&mut fits) {
                let Some(mark) = mark else { continue };
                if disturbed.is_some_and(|edit| mark.tick.min(death) <= edit) {
                    continue;
                }
                cached.take_if(|fit| fit.seen.tick != mark.tick || fit.seen.at != mark.at);
                let fit = cached.get_or_insert_with(|| self.fit(common, mark, edge));
                weight = more_telling(weight, fit.weight(death));
            }
            weight
        })
    }

    /// How much being seen near the scene counts against a player. For the reporter it is no news.
    pub fn edge_for(&self, player: PlayerId) -> f64 {
        if self.reporter == Some(player) {
            REPORTER_EDGE
        } else {
            1.0
        }
    }

    /// The effect that weighs each time of death, if one of `killers` did it.
    pub fn clue(&self, killers: PlayerSet, weights: Timeline) -> Effect {
        Effect::Clue(Box::new(Clue {
            victim: self.victim,
            killers,
            weights,
            unless: PlayerSet::NONE,
            doubt: 0.0,
        }))
    }

    /// A clue that tells nothing if `player` is an impostor.
    pub fn clue_if_innocent(
        &self,
        player: PlayerId,
        killers: PlayerSet,
        weights: Timeline,
    ) -> Effect {
        let unless = PlayerSet::only(player);
        Effect::Clue(Box::new(Clue {
            victim: self.victim,
            killers,
            weights,
            unless,
            doubt: 1.0,
        }))
    }
}
