//! What an outside agent answers: its choice, and any reasons for it.

use crate::agent::decision::best_first;
use crate::agent::{Consideration, Offer, Question, Scored, Suspicion};
use crate::sim::{Action, Claim, PlayerId};

/// The most characters that are kept of reasoning, and of speech.
const MAX_REASONING_CHARS: usize = 4_000;
const MAX_SPEECH_CHARS: usize = 500;

/// A choice, with whatever the mind wants to show of how it came to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub(crate) action: Action,
    /// Empty for a turn to speak; otherwise the choice that was made comes first.
    pub(crate) ranked: Vec<Scored>,
    /// The id of the offer that was taken.
    pub(crate) choice: String,
    pub(crate) reasoning: String,
    pub(crate) suspicion: Option<Box<Suspicion>>,
    pub(crate) exchange: Option<Box<Exchange>>,
}

/// The lines that went to and came from an agent's process.
#[derive(Clone, Debug, PartialEq)]
pub struct Exchange {
    pub request: String,
    pub response: String,
    pub seconds: f64,
}

impl Exchange {
    pub fn bytes(&self) -> usize {
        self.request.len() + self.response.len()
    }
}

impl Answer {
    /// Takes one of a question's [`choices`](crate::agent::Question::choices).
    pub fn new(offer: &Offer) -> Self {
        let ranked = offer.as_choice().map(Scored::new).into_iter().collect();
        Self {
            action: offer.action.clone(),
            ranked,
            choice: offer.id().to_owned(),
            reasoning: String::new(),
            suspicion: None,
            exchange: None,
        }
    }

    /// The [choice](Self::choice) of an answer that leaves the turn to the built-in agent.
    pub const BUILT_IN: &str = "built_in";

    /// Leaves this turn to the built-in agent, which has followed the game. Of what is added, only the
    /// reasoning counts. [`Summary::built_in_turns`](crate::Summary::built_in_turns) says how often this was done.
    pub fn built_in(question: &Question<'_>) -> Self {
        let idle = Offer::new(question.actions().swap_remove(0), &question.here);
        Self {
            choice: Self::BUILT_IN.to_owned(),
            ..Self::new(&idle)
        }
    }

    /// Whether these methods could have built it. One that was read from a link need not be.
    #[cfg(any(feature = "app", feature = "python"))]
    pub(crate) fn could_be_given(&self) -> bool {
        let mut chances = self.suspicion.iter().flat_map(|suspicion| suspicion.0);
        let is_ranked_first = |scored: &Scored| scored.choice.action() == self.action;
        self.clone().saying(self.speech()).speech() == self.speech()
            && self.reasoning.chars().count() <= MAX_REASONING_CHARS
            && chances.all(|chance| (0.0..=1.0).contains(&chance))
            && self
                .ranked
                .first()
                .map_or(matches!(self.action, Action::Say { .. }), is_ranked_first)
    }

    /// The [id](Offer::id) of the choice.
    pub fn choice(&self) -> &str {
        &self.choice
    }

    /// What was given to [`because`](Self::because).
    pub fn reasoning(&self) -> &str {
        &self.reasoning
    }

    /// What is said aloud. Empty unless it is a turn to speak.
    pub fn speech(&self) -> &str {
        if let Action::Say { speech, .. } = &self.action {
            speech
        } else {
            ""
        }
    }

    /// What is claimed. Empty unless it is a turn to speak.
    pub fn claims(&self) -> &[Claim] {
        if let Action::Say { claims, .. } = &self.action {
            claims
        } else {
            &[]
        }
    }

    /// Adds a claim, which built-in agents weigh. It counts only on a turn to speak, which takes up to 16.
    #[must_use]
    pub fn claiming(mut self, claim: Claim) -> Self {
        if let Action::Say { claims, .. } = &mut self.action {
            claims.push(claim);
        }
        self
    }

    /// Adds the reasoning, of which 4,000 characters are kept. No other player learns of it.
    #[must_use]
    pub fn because(mut self, reasoning: &str) -> Self {
        self.reasoning = reasoning.trim().chars().take(MAX_REASONING_CHARS).collect();
        self
    }

    /// Adds what the player says aloud, of which 500 characters are kept. It counts only on a turn to speak.
    #[must_use]
    pub fn saying(mut self, words: &str) -> Self {
        if let Action::Say { speech, .. } = &mut self.action {
            let words: String = words.chars().take(MAX_SPEECH_CHARS).collect();
            // On one line, so that it cannot pass for another line of a listener's account.
            *speech = words
                .split(|c: char| c.is_whitespace() || c.is_control())
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join(" ");
        }
        self
    }

    /// Adds the score of a goal or a vote, taken or not. One that is not finite is left out.
    #[must_use]
    pub fn scoring(mut self, offer: &Offer, score: f64) -> Self {
        let Some(choice) = offer
            .as_choice()
            .filter(|_| (score as f32).is_finite() && !self.ranked.is_empty())
        else {
            return self;
        };
        let mut scored = Scored::new(choice);
        scored.add(Consideration::Reported, score);
        match self.ranked.iter_mut().find(|own| own.choice == choice) {
            Some(own) => *own = scored,
            None => self.ranked.push(scored),
        }
        let rivals: Vec<Scored> = best_first(&self.ranked.split_off(1));
        self.ranked.extend(rivals);
        self
    }

    /// Adds the chance, from 0 to 1, that a player is an impostor. An unknown name is left out.
    #[must_use]
    pub fn suspecting(mut self, player: &str, chance: f64) -> Self {
        if let Some(player) = PlayerId::parse(player).filter(|_| !chance.is_nan()) {
            self.suspicion
                .get_or_insert_default()
                .set(player, chance.clamp(0.0, 1.0));
        }
        self
    }
}
