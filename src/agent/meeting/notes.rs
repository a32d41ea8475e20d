//! One meeting, as one player follows it.

use crate::agent::belief::inquiry::Inquiry;
use crate::sim::{Claim, PlayerId, PlayerSet, SeenBody, Tick};

#[derive(Clone, Default)]
pub(in crate::agent) struct MeetingNotes {
    pub since: Tick,
    pub caller: PlayerId,
    pub body: Option<SeenBody>,
    pub inquiries: Vec<Inquiry>,
    pub heard: Vec<(PlayerId, Claim)>,
    /// All that has been said in words, a turn each.
    pub speeches: Vec<String>,
    pub turns_taken: u32,
    /// Those to whom a question has been put.
    pub questioned: PlayerSet,
    /// Who is waiting for this player's answer.
    pub asked_by: Option<PlayerId>,
    pub has_defended: bool,
    /// The speakers whom this player has caught in a lie.
    pub caught: PlayerSet,
}

impl MeetingNotes {
    pub fn open(since: Tick, caller: PlayerId, body: Option<SeenBody>) -> Self {
        Self {
            since,
            caller,
            body,
            ..Self::default()
        }
    }

    /// A question is put to whoever it names, also by an outside agent.
    pub fn note_speech(&mut self, me: PlayerId, speaker: PlayerId, speech: &str) {
        for question in speech
            .split_inclusive(['.', '!', '?'])
            .filter(|sentence| sentence.ends_with('?'))
        {
            let words = question.split(|letter: char| !letter.is_alphabetic());
            let named: PlayerSet = words.filter_map(PlayerId::parse).collect();
            self.questioned = self.questioned | named;
            if named.contains(me) && speaker != me {
                self.asked_by = Some(speaker);
            }
        }
        self.speeches.push(speech.to_owned());
    }

    /// That of the reported body or, if there is none, the last.
    pub fn main_inquiry(&self) -> Option<&Inquiry> {
        self.inquiries.iter().max_by_key(|inquiry| inquiry.reporter)
    }

    pub fn claims_of(&self, speaker: PlayerId) -> impl DoubleEndedIterator<Item = Claim> {
        self.heard
            .iter()
            .filter(move |(own, _)| *own == speaker)
            .map(|(_, claim)| *claim)
    }

    /// Those who have accused a player of anything, in the order in which they did.
    pub fn accusers_of(&self, accused: PlayerId) -> impl Iterator<Item = PlayerId> {
        self.heard
            .iter()
            .filter(move |(_, claim)| claim.accused() == Some(accused))
            .map(|(speaker, _)| *speaker)
    }
}
