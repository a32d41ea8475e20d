//! The words that go before a player's claims: the report, questions, answers, challenges and defences.
//!
//! They carry no evidence, so an impostor's are the same as a crewmate's.

use crate::agent::{Agent, Fact};
use crate::sim::{Charge, Claim, PlayerId, Situation};

/// A meeting has at most this many questions that are put to one player, and each needs this much suspicion.
const MAX_QUESTIONS: usize = 3;
const WORTH_A_QUESTION: f64 = 0.33;

impl Agent {
    /// Takes from `claims` an opinion that has been heard already, and agrees with it instead.
    pub(in crate::agent) fn put_into_words(
        &mut self,
        here: &Situation,
        claims: &mut Vec<Claim>,
    ) -> String {
        let mut sentences = self.opening(here);
        sentences.extend(self.answer(claims));
        sentences.extend(self.defence());
        sentences.extend(self.challenge(claims));
        sentences.extend(self.agreement(claims));
        if self.meeting.turns_taken == 1 && sentences.is_empty() {
            sentences.extend(self.question(here));
        }
        sentences.retain(|sentence| self.is_unsaid(sentence));
        sentences.join(" ")
    }

    fn is_unsaid(&self, sentence: &str) -> bool {
        !self
            .meeting
            .speeches
            .iter()
            .any(|speech| speech.contains(sentence))
    }

    fn first_unsaid<const N: usize>(&self, wordings: [String; N]) -> Option<String> {
        wordings
            .into_iter()
            .cycle()
            .skip(self.me.index())
            .take(N)
            .find(|sentence| self.is_unsaid(sentence))
    }

    fn opening(&self, here: &Situation) -> Vec<String> {
        let meeting = &self.meeting;
        if meeting.caller != self.me || meeting.turns_taken > 0 {
            return Vec::new();
        }
        let report = match meeting.body {
            Some(body) => format!(
                "I found {}'s body in {}.",
                body.victim,
                here.level.place_name(body.at)
            ),
            None => "I pressed the button, so hear me out.".to_owned(),
        };
        let question = match meeting.main_inquiry() {
            Some(inquiry) => format!("Where was everyone at about {}?", inquiry.median_time()),
            None => "Where has everyone been?".to_owned(),
        };
        vec![report, question]
    }

    fn answer(&mut self, claims: &[Claim]) -> Option<String> {
        let asker = self.meeting.asked_by.take()?;
        if claims
            .iter()
            .any(|claim| matches!(claim, Claim::WasAt { .. }))
        {
            self.first_unsaid([
                format!("Since you ask, {asker}."),
                format!("I can answer that, {asker}."),
            ])
        } else {
            Some(format!("I went no further, {asker}."))
        }
    }

    fn defence(&mut self) -> Option<String> {
        let accuser = self
            .meeting
            .accusers_of(self.me)
            .next()
            .filter(|_| !self.meeting.has_defended)?;
        self.meeting.has_defended = true;
        let speaks_for_me = |&&(speaker, claim): &&(PlayerId, Claim)| {
            speaker != accuser
                && matches!(claim, Claim::VouchesAlibi { player, .. } | Claim::VouchesTask { player, .. } if player == self.me)
        };
        match self.meeting.heard.iter().find(speaks_for_me) {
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
        self.evidence_of_this_meeting()
            .find_map(|item| match item.fact {
                Fact::Lied(liar, _) if liar != self.me && !self.has_charged(self.me, liar) => {
                    Some(format!("That does not fit what we have heard, {liar}."))
                }
                Fact::Conflicts(a, _, b) if a != self.me && b != self.me => Some(format!(
                    "{} and {} cannot both be right.",
                    a.min(b),
                    a.max(b)
                )),
                _ => None,
            })
    }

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
            .heard
            .iter()
            .find(|(_, claim)| is_same(*claim))?;
        claims.pop();
        self.first_unsaid([
            format!("I agree with {first} about {player}."),
            format!("{player} looks bad to me too."),
        ])
    }

    fn question(&mut self, here: &Situation) -> Option<String> {
        let suspicion = self.suspicion();
        let meeting = &self.meeting;
        let unasked = self.memory.living.without(self.me) - meeting.questioned - self.team;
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
        (meeting.questioned.len() < MAX_QUESTIONS).then(|| match place {
            Some(place) => format!("{suspect}, where did you go after {place}?"),
            None => format!("{suspect}, why have you not said where you were?"),
        })
    }
}
