//! Turns what a player perceives into memories and evidence.

use super::conduct::Conduct;
use super::memory::{ConsoleUse, Continuity, Crime, CrowdKill, Memory, is_too_far};
use crate::agent::belief::evidence::Effect;
use crate::agent::belief::recollect::{Recollection, Report};
use crate::agent::belief::state::BeliefState;
use crate::agent::meeting::notes::MeetingNotes;
use crate::agent::meeting::testimony::{Listener, statement};
use crate::agent::persona::Persona;
use crate::agent::weights::belief::{
    BAR_MOVES_FOR_IMPOSTOR, CREW_LEAVES_BAR_STILL, CREW_TOO_FAST, VOTE,
};
use crate::agent::{CommonKnowledge, Fact};
use crate::geom::Point;
use crate::map::{ConsoleId, PlayableTask};
use crate::sim::{
    Ballot, Charge, Claim, Doing, Observation, PlayerId, PlayerSet, Role, SeenBody, Sighting,
    Subject, Tick, Vote,
};

/// Seconds by which work that was watched may fall short of a task's time, and still count as finished.
const FINISH_SLACK: f64 = 0.3;

/// Those seen within these seconds, and these units beyond their sight, may have seen a kill.
const ONLOOKER_SECONDS: f64 = 0.2;
const ONLOOKER_MARGIN: f64 = 1.0;

/// Sorts an agent's observations into the parts of its mind.
pub(in crate::agent) struct Observer<'a> {
    pub persona: &'a Persona,
    pub memory: &'a mut Memory,
    pub conduct: &'a mut Conduct,
    pub beliefs: &'a mut BeliefState,
    pub meeting: &'a mut MeetingNotes,
}

impl Observer<'_> {
    pub fn observe(&mut self, common: &CommonKnowledge, observation: &Observation) {
        let tick = common.tick;
        match *observation {
            Observation::RoundBegan { living } => {
                *self.memory = Memory::begin_round(tick, living);
                self.meeting.begin_round();
                self.game_goes_on(common, living);
            }
            Observation::Saw(player, sighting) => self.saw(common, player, sighting),
            Observation::Looked { from, radius } => {
                self.memory
                    .note_glance(common, self.persona.me(), from, radius);
            }
            Observation::SawBody {
                victim,
                at,
                murdered,
            } => {
                self.memory.note_body(tick, victim, at);
                if murdered && !self.persona.is_impostor() {
                    self.beliefs.learn_now(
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
            Observation::SawKillInCrowd {
                suspects,
                victim,
                at,
            } => self.saw_kill_in_crowd(
                CrowdKill {
                    suspects,
                    victim,
                    tick,
                },
                at,
            ),
            Observation::SawVent { player, at } if !self.persona.is_impostor() => {
                self.meeting.add_news(Claim::Accuses {
                    player,
                    charge: Charge::Vent,
                    at,
                    tick,
                });
                self.beliefs.learn_now(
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
                self.meeting.note_speech(self.persona.me(), speaker, speech)
            }
            Observation::SawLockedRoom(room) => self.memory.note_lock(tick, room),
            Observation::TaskBarMoved => self.memory.note_task_bar_moved(tick),
            Observation::HeadCount(ref rooms) => self.memory.note_head_count(tick, rooms.clone()),
            Observation::MeetingBegan {
                caller,
                body,
                living,
                murdered,
            } => self.meeting_began(common, caller, body, living, murdered),
            Observation::Heard(speaker, claim) => {
                let mut listener = Listener {
                    persona: self.persona,
                    memory: self.memory,
                    beliefs: self.beliefs,
                    meeting: self.meeting,
                };
                listener.hear(common, speaker, claim);
            }
            Observation::Verdict {
                ref votes,
                ejected,
                role,
                ..
            } => self.verdict(common, votes, ejected.zip(role)),
            Observation::Disturbed => self.memory.note_edit(tick),
        }
    }

    /// Learns who is dead, and opens an inquiry into each murder.
    fn meeting_began(
        &mut self,
        common: &CommonKnowledge,
        caller: PlayerId,
        body: Option<SeenBody>,
        living: PlayerSet,
        murdered: PlayerSet,
    ) {
        self.memory.note_living(living);
        self.meeting.begin_meeting(common.tick, caller, body);
        for victim in murdered.iter() {
            self.beliefs.learn_now(
                common.tick,
                None,
                Fact::Murdered(victim),
                Effect::innocent(victim, 0.0),
            );
        }
        self.game_goes_on(common, living);
        let mut recollection = Recollection {
            persona: self.persona,
            memory: self.memory,
            beliefs: self.beliefs,
        };
        for victim in murdered.iter() {
            let report = body
                .filter(|body| body.victim == victim)
                .map(|body| Report {
                    reporter: caller,
                    at: body.at,
                });
            self.meeting
                .add_inquiry(recollection.inquire(common, victim, report));
        }
    }

    /// Learns from the game not being over: at least one impostor lives, and fewer than the crew.
    fn game_goes_on(&mut self, common: &CommonKnowledge, living: PlayerSet) {
        let effect = Effect::Count {
            among: living,
            min: 1,
            max: (living.len() - 1) / 2,
            otherwise: 0.0,
        };
        self.beliefs
            .learn_now(common.tick, None, Fact::GameGoesOn, effect);
    }

    /// Remembers a sighting. A crewmate also learns from a visual task, idleness, impossible speed or the task bar.
    fn saw(&mut self, common: &CommonKnowledge, player: PlayerId, sighting: Sighting) {
        let Sighting { tick, at, doing } = sighting;
        let Continuity {
            unbroken,
            before,
            used,
        } = self.memory.note_sighting(common, player, sighting);
        if self.persona.is_impostor() {
            return;
        }

        if doing == Doing::VisualTask && self.beliefs.suspicion().of(player) > 0.0 {
            if !self.persona.votes_at_random() {
                self.meeting
                    .add_news(Claim::VouchesTask { player, at, tick });
            }
            self.beliefs.learn_now(
                tick,
                Some(at),
                Fact::SawVisualTask(player),
                Effect::innocent(player, 0.0),
            );
        }
        if !self.persona.deduces() {
            return;
        }
        if unbroken
            && let Some((fact, effect)) =
                self.conduct
                    .watch(common, self.memory.round_began(), player, sighting)
            && self.beliefs.suspicion().of(player) > 0.0
        {
            self.beliefs.learn_now(tick, Some(at), fact, effect);
        }
        if let Some(before) =
            before.filter(|before| !unbroken && self.memory.is_undisturbed(before.tick, tick))
            && is_too_far(common, before.at, at, tick.since(before.tick))
        {
            self.meeting.add_news(Claim::Accuses {
                player,
                charge: Charge::Speed,
                at,
                tick,
            });
            self.beliefs.learn_now(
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

    /// Learns from the task bar as work ends: it moves for a crewmate's task, and stays still for a pretence.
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
        if !common.is_task_bar_live || self.beliefs.suspicion().of(player) == 0.0 {
            return;
        }
        let just_now = |moved: Tick| tick.0 - moved.0 <= common.rules.agents.glance_interval;
        if self.memory.bar_moved().is_some_and(just_now) {
            let effect = Effect::innocent(player, BAR_MOVES_FOR_IMPOSTOR);
            self.beliefs
                .learn_now(tick, Some(at), Fact::BarMoved(player), effect);
        } else if tick.since(work.since) > seconds - FINISH_SLACK {
            let effect = Effect::guilty(player, CREW_LEAVES_BAR_STILL);
            self.beliefs
                .learn_now(tick, Some(at), Fact::BarStill(player), effect);
        }
    }

    /// Remembers a kill. A crewmate now has proof; an impostor notes who else may have seen it.
    fn saw_kill(
        &mut self,
        common: &CommonKnowledge,
        killer: PlayerId,
        victim: PlayerId,
        at: Point,
    ) {
        let tick = common.tick;
        self.memory.note_kill(Crime {
            killer,
            victim,
            at,
            tick,
        });
        if self.persona.is_impostor() {
            let crew = (self.memory.living() - self.persona.team()).without(victim);
            let range = common.rules.vision.crew_radius + ONLOOKER_MARGIN;
            let onlookers = self
                .memory
                .seen_near(tick, crew, ONLOOKER_SECONDS, at, range);
            self.memory.note_exposure(onlookers);
        } else {
            self.meeting.add_urgent_news(Claim::Accuses {
                player: killer,
                charge: Charge::Kill,
                at,
                tick,
            });
            let effects = vec![Effect::guilty(killer, 0.0), Effect::innocent(victim, 0.0)];
            self.beliefs.learn(
                tick,
                Subject { tick, at: Some(at) },
                Fact::SawKill { killer, victim },
                effects,
            );
        }
    }

    /// Learns that one of the crowd is an impostor, and means to tell who stood there.
    fn saw_kill_in_crowd(&mut self, kill: CrowdKill, at: Point) {
        let CrowdKill {
            suspects,
            victim,
            tick,
        } = kill;
        self.memory.note_crowd_kill(kill, at);
        for player in suspects.iter() {
            if let Some(mark) = self.memory.trail(player).last() {
                self.meeting.add_news(Claim::Saw {
                    player,
                    at: mark.at,
                    tick: mark.tick,
                });
            }
        }
        let one_of_them = Effect::Count {
            among: suspects,
            min: 1,
            max: suspects.len(),
            otherwise: 0.0,
        };
        self.beliefs.learn(
            tick,
            Subject { tick, at: Some(at) },
            Fact::SawKillInCrowd { suspects, victim },
            vec![one_of_them, Effect::innocent(victim, 0.0)],
        );
    }

    /// Learns from who voted for whom, and from the ejected player's role if that is `revealed`.
    fn verdict(
        &mut self,
        common: &CommonKnowledge,
        votes: &[Vote],
        revealed: Option<(PlayerId, Role)>,
    ) {
        self.meeting
            .judge_crew(self.memory.living() - self.persona.team());
        for &Vote { voter, ballot } in votes {
            if let Ballot::Eject(target) = ballot
                && voter != self.persona.me()
            {
                let effect = statement(voter, target, VOTE);
                self.beliefs
                    .learn_now(common.tick, None, Fact::Voted { voter, target }, effect);
            }
        }
        if let Some((player, role)) = revealed {
            let effect = if role == Role::Crew {
                Effect::innocent
            } else {
                Effect::guilty
            };
            self.beliefs.learn_now(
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
