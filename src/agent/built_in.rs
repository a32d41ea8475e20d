//! The built-in agent of one player: its state, and the way from a question to an answer.

use std::sync::Arc;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::belief::evidence::Effect;
use super::decision::best_first;
use super::habits::Habits;
use super::meeting::notes::MeetingNotes;
use super::observing::acquaintance::Acquaintance;
use super::observing::memory::Memory;
use super::{
    Belief, Choice, Decision, Evidence, EvidenceKind, Fact, ImpostorStyle, Question, Suspicion,
    Temperament,
};
use crate::geom::Point;
use crate::params::CrewMind;
use crate::sim::{
    Claim, MAX_PLAYERS, PlayerId, PlayerSet, Prompt, Role, Situation, Stream, Subject, Tick,
    random_stream,
};

/// A built-in agent.
///
/// An impostor knows its team, so its belief is of another use: it holds what the crew could
/// believe from public facts and talk alone, which tells it whom to blame.
#[derive(Clone)]
pub struct Agent {
    pub(super) me: PlayerId,
    /// Empty for the crew.
    pub(super) team: PlayerSet,
    pub(super) everyone: PlayerSet,
    /// An impostor always deduces.
    pub(super) crew_mind: CrewMind,
    pub temperament: Temperament,
    pub(super) random: Pcg64Mcg,
    pub(super) habits: Habits,
    pub(super) memory: Memory,
    pub(super) meeting: MeetingNotes,
    /// Things to bring up at the next turn to speak.
    pub(super) news: Vec<Claim>,
    /// Testimony that already counts, so that hearing it again changes nothing.
    pub(super) counted: Vec<(PlayerId, Claim)>,
    /// By player.
    pub(super) acquaintances: [Acquaintance; MAX_PLAYERS],
    /// As of its last choice.
    pub(super) has_tasks_left: bool,
    belief: Belief,
    suspicion: Option<Suspicion>,
    /// It only ever grows.
    pub evidence: Vec<Arc<Evidence>>,
}

impl Agent {
    pub fn new(seed: u64, start: &Situation) -> Self {
        let mut random = random_stream(seed, Stream::Mind(start.me));
        let everyone = PlayerSet::first(start.rules.game.players as usize);
        let crew = start.role == Role::Crew;
        let style = (!crew).then(|| ImpostorStyle::of_game(seed, start.rules));
        Self {
            me: start.me,
            team: start.team,
            everyone,
            crew_mind: if crew {
                start.rules.agents.crew
            } else {
                CrewMind::Bayes
            },
            temperament: Temperament::draw(&mut random, start.rules.agents.temperament, style),
            habits: Habits::new(random.random()),
            random,
            memory: Memory::default(),
            meeting: MeetingNotes::default(),
            news: Vec::new(),
            counted: Vec::new(),
            acquaintances: Default::default(),
            has_tasks_left: true,
            belief: Belief::uniform(
                if crew {
                    everyone.without(start.me)
                } else {
                    everyone
                },
                start.rules.game.impostors as usize,
            ),
            suspicion: None,
            evidence: Vec::new(),
        }
    }

    pub fn belief(&self) -> &Belief {
        &self.belief
    }

    /// Scores the choices of a question for a goal or a vote.
    pub fn decide(&mut self, question: &Question) -> Decision {
        let here = &question.here;
        let candidates = if question.prompt == Prompt::Vote {
            self.score_ballots(here)
        } else {
            self.score_goals(here, &question.legal)
        };
        Decision {
            tick: here.tick,
            prompt: question.prompt,
            ranked: best_first(candidates).into(),
        }
    }

    /// Notes the decision that is carried out. In a replay, that need not be this agent's own.
    pub fn commit(&mut self, here: &Situation, decision: &Decision) {
        self.has_tasks_left = here.tasks.iter().any(|task| !task.is_done());
        if let Choice::Goal(goal) = decision.winner().choice {
            self.habits.take_up(here, goal);
        }
    }

    pub(super) fn is_impostor(&self) -> bool {
        !self.team.is_empty()
    }

    pub(super) fn suspicion(&mut self) -> Suspicion {
        *self
            .suspicion
            .get_or_insert_with(|| self.belief.suspicion())
    }

    /// Whether this mind reasons from more than hard evidence.
    pub(super) fn deduces(&self) -> bool {
        self.crew_mind == CrewMind::Bayes
    }

    /// The newest first.
    pub(super) fn evidence_of_this_meeting(&self) -> impl Iterator<Item = &Arc<Evidence>> {
        self.evidence
            .iter()
            .rev()
            .take_while(|item| item.tick >= self.meeting.since)
    }

    /// Learns a fact that has one effect, about the present tick.
    pub(super) fn learn_now(&mut self, tick: Tick, at: Option<Point>, fact: Fact, effect: Effect) {
        self.learn(tick, Subject { tick, at }, fact, vec![effect]);
    }

    /// Logs an item and takes it in, unless this kind of mind ignores it or it tells nothing.
    pub(super) fn learn(&mut self, tick: Tick, about: Subject, fact: Fact, effects: Vec<Effect>) {
        let wanted = match fact.kind() {
            EvidenceKind::Hard => {
                self.crew_mind != CrewMind::Random
                    && effects.iter().any(|effect| self.belief.is_news(effect))
            }
            _ => self.deduces() && !effects.is_empty(),
        };
        if !wanted {
            return;
        }
        self.log(Evidence {
            tick,
            about: about.tick,
            at: about.at,
            fact,
            effects,
        });
        if self.belief.is_void() {
            // Without the newest item there was a set left, so the search always finds one.
            let at_fault =
                |&index: &usize| !self.belief.replayed(&self.evidence, Some(index)).is_void();
            if let Some(oldest) = (0..self.evidence.len()).find(at_fault) {
                self.log(Evidence {
                    tick,
                    about: tick,
                    at: None,
                    fact: Fact::Dropped(oldest),
                    effects: Vec::new(),
                });
            }
        }
    }

    fn log(&mut self, item: Evidence) {
        self.evidence.push(Arc::new(item));
        self.belief.advance(&self.evidence);
        self.suspicion = None;
    }
}
