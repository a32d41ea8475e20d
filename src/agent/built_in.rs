//! The built-in agent of one player. It owns the parts of a mind, and lends them to each job.

use std::sync::Arc;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::belief::state::BeliefState;
use super::decision::best_first;
use super::goals::{GoalScorer, score_goals};
use super::habits::Habits;
use super::meeting::claims::Speaker;
use super::meeting::notes::MeetingNotes;
use super::meeting::testimony::note_silences;
use super::meeting::vote::score_ballots;
use super::meeting::words::Wording;
use super::observing::conduct::Conduct;
use super::observing::memory::Memory;
use super::observing::notice::Observer;
use super::persona::Persona;
use super::{Belief, Choice, CommonKnowledge, Decision, Evidence, Question, Temperament};
use crate::sim::{Action, Observation, Prompt, Situation, Stream, random_stream};

/// A built-in agent. The game has it [`observe`](Self::observe) all that its player perceives, and
/// asks it to [`decide`](Self::decide) on goals and votes and to [`speak`](Self::speak) in meetings.
#[derive(Clone)]
pub struct Agent {
    persona: Persona,
    /// What it has seen in this round.
    memory: Memory,
    /// How it has seen the others behave, over the whole game.
    conduct: Conduct,
    beliefs: BeliefState,
    meeting: MeetingNotes,
    habits: Habits,
    random: Pcg64Mcg,
}

impl Agent {
    /// The agent of the player whose situation at tick 0 is `start`, in the game of that `seed`.
    pub fn new(seed: u64, start: &Situation) -> Self {
        let mut random = random_stream(seed, Stream::Mind(start.me));
        let persona = Persona::new(seed, start, &mut random);
        Self {
            memory: Memory::default(),
            conduct: Conduct::default(),
            beliefs: BeliefState::new(&persona, start.rules.game.impostors as usize),
            meeting: MeetingNotes::default(),
            habits: Habits::new(random.random()),
            persona,
            random,
        }
    }

    /// Whom it suspects or, for an impostor, whom it thinks that the crew suspects.
    pub fn belief(&self) -> &Belief {
        self.beliefs.belief()
    }

    /// All that its belief rests on, oldest first. The list only ever grows.
    pub fn evidence(&self) -> &[Arc<Evidence>] {
        self.beliefs.evidence()
    }

    pub fn temperament(&self) -> Temperament {
        self.persona.temperament()
    }

    /// Takes in one thing that its player perceived.
    pub fn observe(&mut self, common: &CommonKnowledge, observation: &Observation) {
        if let Observation::RoundBegan { .. } = observation {
            self.habits.begin_round(common.tick);
        }
        let mut observer = Observer {
            persona: &self.persona,
            memory: &mut self.memory,
            conduct: &mut self.conduct,
            beliefs: &mut self.beliefs,
            meeting: &mut self.meeting,
        };
        observer.observe(common, observation);
    }

    /// Scores the choices of a question for a goal or a vote.
    pub fn decide(&mut self, question: &Question) -> Decision {
        let here = &question.here;
        let Self {
            persona,
            memory,
            beliefs,
            meeting,
            ..
        } = self;
        let candidates = if question.prompt == Prompt::Vote {
            // The talk is over, so it is now known who said nothing.
            let others = memory.living().without(persona.me());
            note_silences(here.tick, others, meeting, beliefs);
            score_ballots(
                here.rules,
                persona,
                memory.living(),
                meeting,
                &beliefs.suspicion(),
                &mut self.random,
            )
        } else {
            let scorer = GoalScorer {
                here,
                memory,
                habits: &self.habits,
                temperament: persona.temperament(),
                style: persona.style_weights(),
                opening: persona.opening(),
                crew_ways: meeting.crew_ways(),
                suspicion: beliefs.suspicion(),
                has_proof: !persona.votes_at_random() && meeting.has_accusation_to_make(),
            };
            score_goals(&scorer, persona.is_impostor(), &question.legal)
        };
        Decision {
            tick: here.tick,
            prompt: question.prompt,
            ranked: best_first(&candidates),
        }
    }

    /// Notes the decision that is carried out. In a replay, that need not be this agent's own.
    pub fn commit(&mut self, here: &Situation, decision: &Decision) {
        self.conduct.note_own_tasks(here.tasks);
        if let Choice::Goal(goal) = decision.winner().choice {
            self.habits.take_up(here, goal);
        }
    }

    /// Takes a turn to speak in a meeting: chooses its claims, and then the words to go with them.
    pub fn speak(&mut self, here: &Situation) -> Action {
        let Self {
            persona,
            memory,
            beliefs,
            meeting,
            ..
        } = self;
        let news = meeting.take_news();
        let mut claims = Speaker {
            persona,
            memory,
            beliefs,
            meeting,
        }
        .choose_claims(here, news, &mut self.random);
        let speech = Wording {
            persona,
            memory,
            beliefs,
            meeting,
        }
        .put_into_words(here, &mut claims);
        meeting.end_turn();
        Action::Say { claims, speech }
    }
}
