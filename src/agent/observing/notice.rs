//! Turns what a player perceives into memories and evidence.

use super::memory::{ConsoleUse, Crime, FoundBody, HeadCount, Memory, SeenLock, is_too_far};
use crate::agent::belief::evidence::Effect;
use crate::agent::belief::recollect::Report;
use crate::agent::meeting::notes::MeetingNotes;
use crate::agent::weights::belief::{
    BAR_MOVES_FOR_IMPOSTOR, CREW_LEAVES_BAR_STILL, CREW_TOO_FAST, VOTE,
};
use crate::agent::{Agent, CommonKnowledge, Fact};
use crate::geom::Point;
use crate::map::{ConsoleId, PlayableTask};
use crate::params::CrewMind;
use crate::sim::{
    Ballot, Charge, Claim, Doing, Observation, PlayerId, PlayerSet, Role, Sighting, Subject, Tick,
    Vote,
};

/// Seconds by which work that was watched may fall short of a task's time, and still count as finished.
const FINISH_SLACK: f64 = 0.3;

/// Those seen within these seconds, and these units beyond their sight, may have seen a kill.
const ONLOOKER_SECONDS: f64 = 0.2;
const ONLOOKER_MARGIN: f64 = 1.0;

impl Agent {
    pub fn observe(&mut self, common: &CommonKnowledge, observation: &Observation) {
        let tick = common.tick;
        match *observation {
            Observation::RoundBegan { living } => {
                self.memory = Memory::begin_round(tick, living);
                self.meeting = MeetingNotes::default();
                self.news.clear();
                self.habits.begin_round(tick);
                self.game_goes_on(common, living);
            }
            Observation::Saw(player, sighting) => self.saw(common, player, sighting),
            Observation::Looked { from, radius } => {
                self.memory.mark(common, self.me, from);
                self.memory.least_radius = self.memory.least_radius.min(radius);
                self.memory.widest_crew_radius = self
                    .memory
                    .widest_crew_radius
                    .max(common.rules.vision.crew_radius);
                self.memory.had_visual_tasks |= common.rules.tasks.visual;
            }
            Observation::SawBody {
                victim,
                at,
                murdered,
            } => {
                self.memory.bodies.push(FoundBody {
                    victim,
                    at,
                    first_seen: tick,
                });
                if murdered && !self.is_impostor() {
                    self.learn_now(
                        tick,
                        Some(at),
                        Fact::Murdered(victim),
                        Effect::innocent(victim, 0.0),
                    );
                }
            }
            Observation::SawKill { killer, victim, at } => {
                self.saw_kill(common, killer, victim, at)
            }
            Observation::SawVent { player, at } if !self.is_impostor() => {
                self.news.push(Claim::Accuses {
                    player,
                    charge: Charge::Vent,
                    at,
                    tick,
                });
                self.learn_now(
                    tick,
                    Some(at),
                    Fact::SawVent(player),
                    Effect::guilty(player, 0.0),
                );
            }
            Observation::SawVent { .. }
            | Observation::Died { .. }
            | Observation::GameOver { .. } => {}
            Observation::HeardSpeech(speaker, ref speech) => {
                self.meeting.note_speech(self.me, speaker, speech)
            }
            Observation::SawLockedRoom(room) => self.memory.locks.push(SeenLock { room, tick }),
            Observation::TaskBarMoved => self.memory.bar_moved = Some(tick),
            Observation::HeadCount(ref rooms) => {
                self.memory.head_count = Some(HeadCount {
                    tick,
                    rooms: rooms.clone(),
                })
            }
            Observation::MeetingBegan {
                caller,
                body,
                living,
                murdered,
            } => {
                self.memory.living = living;
                self.meeting = MeetingNotes::open(tick, caller, body);
                for victim in murdered.iter() {
                    self.learn_now(
                        tick,
                        None,
                        Fact::Murdered(victim),
                        Effect::innocent(victim, 0.0),
                    );
                }
                self.game_goes_on(common, living);
                for victim in murdered.iter() {
                    let report = body
                        .filter(|body| body.victim == victim)
                        .map(|body| Report {
                            reporter: caller,
                            at: body.at,
                        });
                    self.inquire(common, victim, report);
                }
            }
            Observation::Heard(speaker, claim) => self.hear(common, speaker, claim),
            Observation::Verdict {
                ref votes,
                ejected,
                role,
                ..
            } => self.verdict(common, votes, ejected.zip(role)),
            Observation::Disturbed => self.memory.disturbed = Some(tick),
        }
    }

    fn game_goes_on(&mut self, common: &CommonKnowledge, living: PlayerSet) {
        let effect = Effect::Count {
            among: living,
            min: 1,
            max: (living.len() - 1) / 2,
            otherwise: 0.0,
        };
        self.learn_now(common.tick, None, Fact::GameGoesOn, effect);
    }

    fn saw(&mut self, common: &CommonKnowledge, player: PlayerId, sighting: Sighting) {
        let Sighting { tick, at, doing } = sighting;
        let unbroken = self.memory.follows_on(common, player);
        let before = self.memory.trail(player).last();
        let used = self.memory.using[player.index()];
        self.memory.mark(common, player, at);
        self.memory.note_use(player, sighting, unbroken);
        if self.is_impostor() {
            return;
        }

        if doing == Doing::VisualTask && self.suspicion().of(player) > 0.0 {
            if self.crew_mind != CrewMind::Random {
                self.news.push(Claim::VouchesTask { player, at, tick });
            }
            self.learn_now(
                tick,
                Some(at),
                Fact::SawVisualTask(player),
                Effect::innocent(player, 0.0),
            );
        }
        if !self.deduces() {
            return;
        }
        if unbroken {
            self.watch_conduct(common, player, sighting);
        }
        if let Some(before) =
            before.filter(|before| !unbroken && self.memory.is_undisturbed(before.tick, tick))
            && is_too_far(common, before.at, at, tick.since(before.tick))
        {
            self.news.push(Claim::Accuses {
                player,
                charge: Charge::Speed,
                at,
                tick,
            });
            self.learn_now(
                tick,
                Some(at),
                Fact::TooFast(player),
                Effect::guilty(player, CREW_TOO_FAST),
            );
        }
        if let Some(used) = used
            && unbroken
            && doing != Doing::Using(used.console)
        {
            self.saw_work_end(common, player, sighting, used);
        }
    }

    /// The bar moves as a crewmate finishes a task, and stays still for a pretence.
    fn saw_work_end(
        &mut self,
        common: &CommonKnowledge,
        player: PlayerId,
        sighting: Sighting,
        work: ConsoleUse,
    ) {
        let Sighting { tick, at, .. } = sighting;
        let Some(seconds) = finishing_time(common, work.console) else {
            return;
        };
        if !common.is_task_bar_live || self.suspicion().of(player) == 0.0 {
            return;
        }
        let just_now = |moved: Tick| tick.0 - moved.0 <= common.rules.agents.glance_interval;
        if self.memory.bar_moved.is_some_and(just_now) {
            let effect = Effect::innocent(player, BAR_MOVES_FOR_IMPOSTOR);
            self.learn_now(tick, Some(at), Fact::BarMoved(player), effect);
        } else if tick.since(work.since) > seconds - FINISH_SLACK {
            let effect = Effect::guilty(player, CREW_LEAVES_BAR_STILL);
            self.learn_now(tick, Some(at), Fact::BarStill(player), effect);
        }
    }

    fn saw_kill(
        &mut self,
        common: &CommonKnowledge,
        killer: PlayerId,
        victim: PlayerId,
        at: Point,
    ) {
        let tick = common.tick;
        let crew = (self.memory.living - self.team).without(victim);
        let onlookers = self.memory.seen_near(
            tick,
            crew,
            ONLOOKER_SECONDS,
            at,
            common.rules.vision.crew_radius + ONLOOKER_MARGIN,
        );
        self.memory.crimes.push(Crime {
            killer,
            victim,
            at,
            tick,
        });
        self.memory.bodies.push(FoundBody {
            victim,
            at,
            first_seen: tick,
        });
        if self.is_impostor() {
            self.memory.exposed_to = self.memory.exposed_to | onlookers;
        } else {
            self.news.insert(
                0,
                Claim::Accuses {
                    player: killer,
                    charge: Charge::Kill,
                    at,
                    tick,
                },
            );
            let effects = vec![Effect::guilty(killer, 0.0), Effect::innocent(victim, 0.0)];
            self.learn(
                tick,
                Subject { tick, at: Some(at) },
                Fact::SawKill { killer, victim },
                effects,
            );
        }
    }

    fn verdict(
        &mut self,
        common: &CommonKnowledge,
        votes: &[Vote],
        revealed: Option<(PlayerId, Role)>,
    ) {
        for &Vote { voter, ballot } in votes {
            if let Ballot::Eject(target) = ballot
                && voter != self.me
            {
                let effect = Effect::Word {
                    speaker: voter,
                    about: target,
                    table: VOTE,
                };
                self.learn_now(common.tick, None, Fact::Voted { voter, target }, effect);
            }
        }
        if let Some((player, role)) = revealed {
            let effect = if role == Role::Crew {
                Effect::innocent
            } else {
                Effect::guilty
            };
            self.learn_now(
                common.tick,
                None,
                Fact::Revealed(player, role),
                effect(player, 0.0),
            );
        }
    }
}

/// How long work at a console takes, if all work there finishes a task and so moves the bar.
pub(in crate::agent) fn finishing_time(
    common: &CommonKnowledge,
    console: ConsoleId,
) -> Option<f64> {
    let mut longest: Option<f64> = None;
    for PlayableTask { id: task, stages } in &common.level.play_area.tasks {
        for (index, _) in stages
            .iter()
            .enumerate()
            .filter(|(_, consoles)| consoles.contains(&console))
        {
            if index + 1 < stages.len() {
                return None;
            }
            let seconds = common.level.map.tasks[task.index()].stages[index].seconds
                * common.rules.tasks.duration_factor;
            longest = Some(longest.map_or(seconds, |other| other.max(seconds)));
        }
    }
    longest
}
