//! A meeting's card: its whole explanation, put together from the other parts.

use serde::Serialize;

use super::{Death, ExplainedVote, FalseStatement, HeldMeeting, Line, Mistake, Tone};
use crate::sim::{PlayerId, PlayerSet, Role, Tick};

/// The explanation of one meeting that reached its verdict. `ghostlight explain --json` prints
/// these fields.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MeetingCard {
    /// The tick of the verdict.
    pub tick: Tick,
    pub ejected: Option<PlayerId>,
    /// The true role of the ejected player.
    pub role: Option<Role>,
    pub began: Tick,
    /// Who took part.
    pub present: PlayerSet,
    pub opening: Line,
    pub verdict: Line,
    /// The deaths since the meeting before.
    pub deaths: Vec<Death>,
    pub votes: Vec<ExplainedVote>,
    pub false_statements: Vec<FalseStatement>,
    pub mistake: Option<Mistake>,
}

impl HeldMeeting<'_> {
    pub fn card(&self) -> MeetingCard {
        let role = self.ejected().map(|player| self.role_of(player));
        let tone = if role == Some(Role::Crew) {
            Tone::Wrong
        } else {
            Tone::Plain
        };
        let mistake = self.mistake();
        let blame = mistake.as_ref().map(|mistake| mistake.blame);
        MeetingCard {
            tick: self.verdict.tick,
            ejected: self.ejected(),
            role,
            began: self.began(),
            present: self.present(),
            opening: Line::of_event(&self.moment, self.call),
            verdict: Line {
                tone,
                ..Line::of_event(&self.moment, self.verdict)
            },
            deaths: self.deaths(),
            votes: self
                .cast_votes()
                .iter()
                .map(|vote| vote.explain(blame))
                .collect(),
            false_statements: self.false_statements(),
            mistake,
        }
    }
}
