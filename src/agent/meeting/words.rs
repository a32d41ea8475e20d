//! The words that go before a player's claims: the report, questions, answers, challenges and defences.
//!
//! They carry no evidence, so an impostor's are the same as a crewmate's.

use super::notes::MeetingNotes;
use crate::agent::Fact;
use crate::agent::belief::state::BeliefState;
use crate::agent::observing::memory::Memory;
use crate::agent::persona::Persona;
use crate::sim::{Charge, Claim, PlayerId, SeenBody, Situation, rough_time};

/// A meeting has at most this many questions that are put to one player, and each needs this much suspicion.
const MAX_QUESTIONS: usize = 3;
const WORTH_A_QUESTION: f64 = 0.33;

/// A discussion of fewer seconds leaves no time for anything but claims.
const TIME_FOR_WORDS: f64 = 5.0;

/// Writes the sentences of an agent's turn to speak.
pub(in crate::agent) struct Wording<'a> {
    pub persona: &'a Persona,
    pub memory: &'a Memory,
    pub beliefs: &'a BeliefState,
    pub meeting: &'a mut MeetingNotes,
}

impl Wording<'_> {
    /// The sentences that go with `claims`. An opinion that has been heard already is taken from `claims`,
    /// and agreed with instead.
    pub fn put_into_words(&mut self, here: &Situation, claims: &mut Vec<Claim>) -> String {
        if here.rules.meeting.discussion < TIME_FOR_WORDS {
            return String::new();
        }
        let mut sentences = self.opening(here, claims);
        sentences.extend(self.answer(claims));
        sentences.extend(self.defence());
        sentences.extend(self.challenge(claims));
        sentences.extend(self.agreement(claims));
        if self.meeting.turns_taken() == 1 && sentences.is_empty() {
            sentences.extend(self.question(here));
        }
        sentences.retain(|sentence| self.meeting.is_unsaid(sentence));
        sentences.join(" ")
    }

    /// One of the `wordings` that nobody has used. Each seat starts at its own, so that players sound different.
    fn first_unsaid<const N: usize>(&self, wordings: [String; N]) -> Option<String> {
        wordings
            .into_iter()
            .cycle()
            .skip(self.persona.me().index())
            .take(N)
            .find(|sentence| self.meeting.is_unsaid(sentence))
    }

    /// The caller's first words: why it called the meeting and, unless it has a charge to bring, a question to all.
    fn opening(&self, here: &Situation, claims: &[Claim]) -> Vec<String> {
        let meeting = &self.meeting;
        if meeting.caller() != self.persona.me() || meeting.turns_taken() > 0 {
            return Vec::new();
        }
        let report = match meeting.body() {
            Some(SeenBody { victim, at }) => {
                let place = here.level.place_name(at);
                self.first_unsaid([
                    format!("I found {victim}'s body in {place}."),
                    format!("{victim} is dead, in {place}."),
                    format!("There is a body in {place}. It is {victim}."),
                    format!("Someone got {victim} in {place}."),
                ])
            }
            None => self.first_unsaid([
                "I pressed the button, so hear me out.".to_owned(),
                "That was me on the button.".to_owned(),
            ]),
        };
        let question = match meeting.main_inquiry() {
            Some(inquiry) => format!(
                "Where was everyone {}?",
                rough_time(inquiry.median_time(), here.tick)
            ),
            None => "Where has everyone been?".to_owned(),
        };
        let is_witness = claims.iter().any(|claim| claim.accused().is_some())
            || meeting.body().is_some_and(|body| {
                !self.persona.is_impostor() && self.memory.saw_death_of(body.victim)
            });
        report
            .into_iter()
            .chain((!is_witness).then_some(question))
            .collect()
    }

    /// Acknowledges a question that was put to this player.
    fn answer(&mut self, claims: &[Claim]) -> Option<String> {
        let asker = self.meeting.take_asker()?;
        if claims
            .iter()
            .any(|claim| matches!(claim, Claim::WasAt { .. }))
        {
            self.first_unsaid([
                format!("Since you ask, {asker}."),
                format!("I can answer that, {asker}."),
                format!("Fair question, {asker}."),
                format!("Sure, {asker}."),
            ])
        } else {
            Some(format!("I went no further, {asker}."))
        }
    }

    /// Denies the first accusation against this player, citing whoever has vouched for it.
    fn defence(&mut self) -> Option<String> {
        let accuser = self.meeting.take_accuser(self.persona.me())?;
        let speaks_for_me = |&&(speaker, claim): &&(PlayerId, Claim)| {
            speaker != accuser
                && matches!(claim, Claim::VouchesAlibi { player, .. } | Claim::VouchesTask { player, .. } if player == self.persona.me())
        };
        match self.meeting.heard().iter().find(speaks_for_me) {
            Some((friend, _)) => Some(format!(
                "It was not me, {accuser}, and {friend} can tell you so."
            )),
            None => self.first_unsaid([
                format!("You have the wrong one, {accuser}."),
                format!("I was only doing my tasks, {accuser}."),
                format!("I had nothing to do with it, {accuser}."),
            ]),
        }
    }

    /// Calls out a lie or a contradiction.
    fn challenge(&self, claims: &[Claim]) -> Option<String> {
        let liar = claims.iter().find_map(|claim| match *claim {
            Claim::Accuses {
                player,
                charge: Charge::Lie,
                ..
            } => Some(player),
            _ => None,
        });
        if let Some(liar) = liar {
            return self.first_unsaid([
                format!("That cannot be right, {liar}."),
                format!("Your story does not add up, {liar}."),
                format!("I know better, {liar}."),
            ]);
        }
        self.beliefs
            .evidence_since(self.meeting.since())
            .find_map(|item| match item.fact {
                Fact::Lied(liar, _)
                    if liar != self.persona.me()
                        && !self.meeting.has_charged(self.persona.me(), liar) =>
                {
                    Some(format!("That does not fit what we have heard, {liar}."))
                }
                Fact::Conflicts(a, _, b) if a != self.persona.me() && b != self.persona.me() => {
                    Some(format!(
                        "{} and {} cannot both be right.",
                        a.min(b),
                        a.max(b)
                    ))
                }
                _ => None,
            })
    }

    /// Replaces the last claim with an agreement, if it is an opinion that someone has given already.
    fn agreement(&self, claims: &mut Vec<Claim>) -> Option<String> {
        let Some(&Claim::Accuses {
            player,
            charge: Charge::Suspicion,
            ..
        }) = claims.last()
        else {
            return None;
        };
        let is_same = |claim| matches!(claim, Claim::Accuses { player: own, charge: Charge::Suspicion, .. } if own == player);
        let (first, _) = self
            .meeting
            .heard()
            .iter()
            .find(|(_, claim)| is_same(*claim))?;
        claims.pop();
        self.first_unsaid([
            format!("I agree with {first} about {player}."),
            format!("{player} looks bad to me too."),
            format!("Same here: {player}."),
            format!("I am with {first}. It is {player}."),
        ])
    }

    /// Questions the most suspected player who has not been questioned yet.
    fn question(&self, here: &Situation) -> Option<String> {
        let suspicion = self.beliefs.suspicion();
        let meeting = &self.meeting;
        let unasked = self.memory.living().without(self.persona.me())
            - meeting.questioned()
            - self.persona.team();
        let suspect = suspicion
            .top(unasked)
            .filter(|&player| suspicion.of(player) > WORTH_A_QUESTION)?;
        let place = meeting
            .claims_of(suspect)
            .rev()
            .find_map(|claim| match claim {
                Claim::WasAt { at, .. } => Some(here.level.place_name(at)),
                _ => None,
            });
        if meeting.questioned().len() >= MAX_QUESTIONS {
            return None;
        }
        match place {
            Some(place) => self.first_unsaid([
                format!("{suspect}, where did you go after {place}?"),
                format!("And after {place}, {suspect}?"),
                format!("Tell us, {suspect}, where did you go from {place}?"),
                format!("Where next, {suspect}, when you left {place}?"),
            ]),
            None => Some(format!("{suspect}, why have you not said where you were?")),
        }
    }
}
