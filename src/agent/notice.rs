//! Turns what a player perceives into memories and evidence.

use super::built_in::Hearing;
use super::case::Inquiry;
use super::evidence::Effect;
use super::memory::{Crime, Mark, Memory, in_plain_view, is_too_far};
use super::{Agent, CommonKnowledge, Fact};
use crate::geom::Point;
use crate::map::ConsoleId;
use crate::sim::{Ballot, Charge, Claim, Doing, Observation, PlayerId, PlayerSet, Role, Sighting};

// Likelihoods of soft evidence, against 1 for the likelier role.
const CREW_TOO_FAST: f64 = 0.002;
const CREW_LEAVES_BAR_STILL: f64 = 0.03;
const BAR_MOVES_FOR_IMPOSTOR: f64 = 0.06;
const CREW_PASSES_BODY: f32 = 0.15;
const SCENE_OVERLOOKED: f32 = 0.03;
/// By whether the voter, and then the target, is an impostor.
const VOTE: [[f64; 2]; 2] = [[1.0, 1.25], [1.3, 0.75]];
/// How much likelier the last companion is to have killed right after.
const LAST_COMPANION: f32 = 3.0;

impl Agent {
    pub fn observe(&mut self, now: &CommonKnowledge, observation: &Observation) {
        let tick = now.tick;
        match *observation {
            Observation::RoundBegan { living } => {
                self.memory = Memory::begin_round(tick, living);
                self.hearing = Hearing::default();
                self.news.retain(|claim| matches!(claim, Claim::VouchesTask { .. }));
                self.habits.begin_round(tick);
                self.game_goes_on(now, living);
            }
            Observation::Saw(player, sighting) => self.saw(now, player, sighting),
            Observation::Looked { from, radius } => {
                self.memory.mark(now, self.me, from);
                self.memory.least_radius = self.memory.least_radius.min(radius);
            }
            Observation::SawBody { victim, at, murdered } => {
                self.memory.bodies.push((victim, at, tick));
                if murdered && !self.is_impostor() {
                    self.learn(
                        tick,
                        (tick, Some(at)),
                        Fact::Murdered(victim),
                        vec![Effect::innocent(victim, 0.0)],
                    );
                }
            }
            Observation::SawKill { killer, victim, at } => self.saw_kill(now, killer, victim, at),
            Observation::SawVent { player, at } if !self.is_impostor() => {
                self.news.push(Claim::Accuses { player, charge: Charge::Vent, at, tick });
                self.learn(tick, (tick, Some(at)), Fact::SawVent(player), vec![Effect::guilty(player, 0.0)]);
            }
            Observation::SawVent { .. }
            | Observation::Died { .. }
            | Observation::HeardSpeech(..)
            | Observation::GameOver { .. } => {}
            Observation::TaskBarMoved => self.memory.bar_moved = Some(tick),
            Observation::HeadCount(ref rooms) => self.memory.head_count = Some((tick, rooms.clone())),
            Observation::MeetingBegan { caller, body, living, murdered } => {
                self.memory.living = living;
                for victim in murdered.iter() {
                    self.learn(
                        tick,
                        (tick, None),
                        Fact::Murdered(victim),
                        vec![Effect::innocent(victim, 0.0)],
                    );
                }
                self.game_goes_on(now, living);
                for victim in murdered.iter() {
                    self.inquire(
                        now,
                        victim,
                        body.filter(|(own, _)| *own == victim).map(|(_, at)| (caller, at)),
                    );
                }
            }
            Observation::Heard(speaker, claim) => self.hear(now, speaker, claim),
            Observation::Verdict { ref votes, ejected, role } => self.verdict(now, votes, ejected.zip(role)),
            Observation::Disturbed => self.memory.disturbed = Some(tick),
        }
    }

    fn game_goes_on(&mut self, now: &CommonKnowledge, living: PlayerSet) {
        let effect = Effect::Count { among: living, min: 1, max: (living.len() - 1) / 2, otherwise: 0.0 };
        self.learn(now.tick, (now.tick, None), Fact::GameGoesOn, vec![effect]);
    }

    fn saw(&mut self, now: &CommonKnowledge, player: PlayerId, sighting: Sighting) {
        let Sighting { tick, at, doing } = sighting;
        let unbroken = self.memory.follows_on(now, player);
        let before = self.memory.trail(player).last();
        let used = self.memory.using[player.index()];
        self.memory.mark(now, player, at);
        self.memory.note_use(player, sighting, unbroken);
        if self.is_impostor() {
            return;
        }
        let here = (tick, Some(at));
        if doing == Doing::VisualTask && self.suspicion().of(player) > 0.0 {
            if self.style != crate::params::CrewMind::Random {
                self.news.push(Claim::VouchesTask { player, at, tick });
            }
            self.learn(tick, here, Fact::SawVisualTask(player), vec![Effect::innocent(player, 0.0)]);
        }
        if !self.deduces() {
            return;
        }
        if let Some(before) =
            before.filter(|before| !unbroken && self.memory.is_undisturbed(before.tick, tick))
            && is_too_far(now, before.at, at, tick.since(before.tick))
        {
            self.news.push(Claim::Accuses { player, charge: Charge::Speed, at, tick });
            self.learn(tick, here, Fact::TooFast(player), vec![Effect::guilty(player, CREW_TOO_FAST)]);
        }
        if let Some((console, since)) =
            used.filter(|&(console, _)| unbroken && doing != Doing::Using(console))
            && let Some(seconds) = finishing_time(now, console).filter(|_| now.task_bar_works)
            && self.suspicion().of(player) > 0.0
        {
            let just_now = |moved: crate::sim::Tick| tick.0 - moved.0 <= now.rules.agents.glance_interval;
            if self.memory.bar_moved.is_some_and(just_now) {
                self.learn(
                    tick,
                    here,
                    Fact::BarMoved(player),
                    vec![Effect::innocent(player, BAR_MOVES_FOR_IMPOSTOR)],
                );
            } else if tick.since(since) > seconds - 0.3 {
                self.learn(
                    tick,
                    here,
                    Fact::BarStill(player),
                    vec![Effect::guilty(player, CREW_LEAVES_BAR_STILL)],
                );
            }
        }
    }

    fn saw_kill(&mut self, now: &CommonKnowledge, killer: PlayerId, victim: PlayerId, at: Point) {
        let tick = now.tick;
        let crew = (self.memory.living - self.team).without(victim);
        let onlookers = self.memory.seen_near(tick, crew, 0.2, at, now.rules.vision.crew_radius + 1.0);
        self.memory.crimes.push(Crime { killer, victim, at, tick, onlookers });
        self.memory.bodies.push((victim, at, tick));
        if killer == self.me {
            self.memory.exposed_to = self.memory.exposed_to | onlookers;
        } else if !self.is_impostor() {
            self.news.insert(0, Claim::Accuses { player: killer, charge: Charge::Kill, at, tick });
            let effects = vec![Effect::guilty(killer, 0.0), Effect::innocent(victim, 0.0)];
            self.learn(tick, (tick, Some(at)), Fact::SawKill { killer, victim }, effects);
        }
    }

    fn verdict(
        &mut self,
        now: &CommonKnowledge,
        votes: &[(PlayerId, Ballot)],
        revealed: Option<(PlayerId, Role)>,
    ) {
        let here = (now.tick, None);
        for &(voter, ballot) in votes {
            if let Ballot::Eject(target) = ballot
                && voter != self.me
            {
                let effect = Effect::Pair { a: voter, b: target, table: VOTE };
                self.learn(now.tick, here, Fact::Voted { voter, target }, vec![effect]);
            }
        }
        if let Some((player, role)) = revealed {
            let effect = if role == Role::Crew { Effect::innocent } else { Effect::guilty };
            self.learn(now.tick, here, Fact::Revealed(player, role), vec![effect(player, 0.0)]);
        }
    }

    /// Opens the case of one victim. `report` is who found the body, and where.
    fn inquire(&mut self, now: &CommonKnowledge, victim: PlayerId, report: Option<(PlayerId, Point)>) {
        let memory = &self.memory;
        let kill = &now.rules.kill;
        let found = memory.bodies.iter().find(|body| body.0 == victim && !self.is_impostor()).copied();
        let scene = report.map(|(_, at)| at).or(found.map(|(_, at, _)| at));
        let cooldown = if memory.round_began.0 == 0 { kill.first_cooldown } else { kill.cooldown };
        let earliest = memory.round_began.after(if memory.disturbed.is_none() { cooldown } else { 0.0 });
        let mut inquiry = Inquiry::open(now, victim, scene, report.map(|(caller, _)| caller), earliest);
        if let Some((_, _, seen)) = found {
            inquiry.narrow(inquiry.before(seen));
        }
        let witnessed = !self.is_impostor() && memory.crimes.iter().any(|crime| crime.victim == victim);
        if !witnessed {
            let gone = self.everyone - memory.living;
            let nobody = PlayerSet::NONE;
            let case = Effect::Case { victim, prior: Box::new(inquiry.time) };
            // Whoever else lies dead is crew, or was struck down by an edit after any kill of theirs.
            let absent =
                inquiry.clue(gone, inquiry.timeline(|_| super::case::RULED_OUT / 100.0), nobody, 0.0);
            self.learn(now.tick, (inquiry.quantile(0.5), scene), Fact::Body(victim), vec![case, absent]);
            if !self.is_impostor() {
                self.recall_time(now, &mut inquiry, found.map_or(now.tick, |(_, _, seen)| seen));
                (self.memory.living.without(self.me).iter())
                    .for_each(|player| self.recall_player(now, &inquiry, player));
            }
        }
        self.hearing.inquiries.push(inquiry);
    }

    /// What this player's own round says of the time of death.
    fn recall_time(&mut self, now: &CommonKnowledge, inquiry: &mut Inquiry, found: crate::sim::Tick) {
        let victim = inquiry.victim;
        let alive = self.memory.trail(victim).last().map(|seen| {
            (
                seen,
                Fact::VictimAlive(victim),
                inquiry.victim_seen(now, seen, self.memory.is_undisturbed(seen.tick, now.tick)),
            )
        });
        let radius = self.memory.least_radius;
        let passed = inquiry.scene.and_then(|scene| {
            let mut marks = self.memory.trail(self.me).0.iter().rev();
            marks.find(|mark| mark.tick < found && in_plain_view(now, mark.at, scene, radius)).copied()
        });
        let empty =
            passed.map(|mark| (mark, Fact::SceneEmpty(victim), inquiry.after(mark.tick, SCENE_OVERLOOKED)));
        for (mark, fact, weights) in alive.into_iter().chain(empty) {
            if (inquiry.mean(&weights) - 1.0).abs() > 0.02 {
                let weights = inquiry.narrow(weights);
                let effect = inquiry.clue(self.everyone, weights, PlayerSet::NONE, 0.0);
                self.learn(now.tick, (mark.tick, Some(mark.at)), fact, vec![effect]);
            }
        }
    }

    /// What this player's own round says of one suspect.
    fn recall_player(&mut self, now: &CommonKnowledge, inquiry: &Inquiry, player: PlayerId) {
        let victim = inquiry.victim;
        let trail = self.memory.trail(player);
        let only = PlayerSet::only(player);
        let mut found: Vec<(Mark, Fact, Effect)> = Vec::new();
        let weights = inquiry.trail(now, trail, inquiry.edge_for(player), self.memory.disturbed);
        let mean = inquiry.mean(&weights);
        if let Some(mark) = trail.nearest(inquiry.quantile(0.5)).filter(|_| (mean - 1.0).abs() > 0.03) {
            let fact =
                if mean < 1.0 { Fact::Alibi { player, victim } } else { Fact::NearScene { player, victim } };
            found.push((mark, fact, inquiry.clue(only, weights, PlayerSet::NONE, 0.0)));
        }
        if let Some(last) = self.memory.trail(victim).last().filter(|_| inquiry.scene.is_none())
            && let Some(mark) = trail.nearest(last.tick)
            && mark.tick.since(last.tick).abs() < 2.0
            && mark.at.within(5.0, last.at)
            && last.tick.since(self.memory.round_began) > 6.0
        {
            let weights =
                inquiry.timeline(|death| if death.since(last.tick) < 12.0 { LAST_COMPANION } else { 1.0 });
            found.push((
                mark,
                Fact::LastWithVictim { player, victim },
                inquiry.clue(only, weights, PlayerSet::NONE, 0.0),
            ));
        }
        if let Some(&mark) = trail.0.iter().rev().find(|&&mark| self.passes_body(now, inquiry, player, mark))
        {
            let weights = inquiry.after(mark.tick, CREW_PASSES_BODY);
            if inquiry.mean(&weights) < 0.95 {
                found.push((
                    mark,
                    Fact::PassedBody { player, victim },
                    inquiry.clue(self.everyone, weights, only, 1.0),
                ));
            }
        }
        for (mark, fact, effect) in found {
            self.learn(now.tick, (mark.tick, Some(mark.at)), fact, vec![effect]);
        }
    }

    /// Whether a crewmate at `mark` would have seen the body and reported it before the meeting.
    pub(super) fn passes_body(
        &self,
        now: &CommonKnowledge,
        inquiry: &Inquiry,
        player: PlayerId,
        mark: Mark,
    ) -> bool {
        let radius = self.memory.least_radius.min(now.rules.vision.crew_radius);
        inquiry.reporter != Some(player)
            && inquiry.until.since(mark.tick) > 2.0
            && inquiry.scene.is_some_and(|scene| in_plain_view(now, mark.at, scene, radius))
    }
}

/// How long work at a console takes, if all work there finishes a task and so moves the bar.
pub(super) fn finishing_time(now: &CommonKnowledge, console: ConsoleId) -> Option<f64> {
    let mut longest: Option<f64> = None;
    for crate::map::PlayableTask { id: task, stages } in &now.level.play_area.tasks {
        for (index, _) in stages.iter().enumerate().filter(|(_, consoles)| consoles.contains(&console)) {
            if index + 1 < stages.len() {
                return None;
            }
            let seconds =
                now.level.map.tasks[task.index()].stages[index].seconds * now.rules.tasks.duration_factor;
            longest = Some(longest.map_or(seconds, |other| other.max(seconds)));
        }
    }
    longest
}
