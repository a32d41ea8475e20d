//! Tells why each meeting went as it did, from the recorded beliefs. It knows the truth, so it is not for a player's view.

mod death;
mod line;
mod mistake;
mod statements;
mod story;
mod votes;

#[cfg(test)]
mod tests;

pub use death::Death;
pub use line::{Line, Tone};
pub use mistake::Mistake;
use serde::Serialize;
pub use statements::FalseStatement;
pub use story::story;
pub use votes::ExplainedVote;

use super::Moment;
use crate::sim::{Event, EventKind, PlayerId, PlayerSet, Role, Tick};

/// One meeting that reached its verdict. `ghostlight explain --json` prints these fields.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MeetingCard {
    /// Of the verdict.
    pub tick: Tick,
    pub ejected: Option<PlayerId>,
    /// The true role of the ejected player.
    pub role: Option<Role>,
    pub began: Tick,
    /// Who took part.
    pub present: PlayerSet,
    pub opening: Line,
    pub verdict: Line,
    /// Since the meeting before.
    pub deaths: Vec<Death>,
    pub votes: Vec<ExplainedVote>,
    pub false_statements: Vec<FalseStatement>,
    pub mistake: Option<Mistake>,
}

/// The events of one meeting, from its call to its verdict.
#[derive(Clone, Copy)]
pub struct HeldMeeting<'a> {
    /// At the verdict.
    moment: Moment<'a>,
    /// The play that led up to it.
    round: &'a [Event],
    call: &'a Event,
    /// Statements and votes.
    talk: &'a [Event],
    verdict: &'a Event,
}

impl<'a> HeldMeeting<'a> {
    /// Those that have reached their verdict, in order.
    pub fn all(moment: &Moment<'a>) -> Vec<Self> {
        let mut meetings = Vec::new();
        for events in moment.events().split_inclusive(|event| matches!(event.kind, EventKind::Verdict { .. }))
        {
            let Some((verdict, before)) = events.split_last() else { continue };
            if let EventKind::Verdict { .. } = verdict.kind
                && let Some(call) = before.iter().rposition(|event| event.kind.opens_meeting())
            {
                meetings.push(Self {
                    moment: moment.back_at(verdict.tick),
                    round: &before[..call],
                    call: &before[call],
                    talk: &before[call + 1..],
                    verdict,
                });
            }
        }
        meetings
    }

    pub fn began(&self) -> Tick {
        self.call.tick
    }

    /// All of the game up to the verdict.
    pub fn events_so_far(&self) -> &'a [Event] {
        self.moment.events()
    }

    fn ejected(&self) -> Option<PlayerId> {
        self.verdict.kind.target()
    }

    fn role_of(&self, player: PlayerId) -> Role {
        self.moment.game_state.player(player).role
    }

    fn present(&self) -> PlayerSet {
        let living = self.moment.game_state.living();
        self.ejected().map_or(living, |player| living.with(player))
    }

    pub fn card(&self) -> MeetingCard {
        let role = self.ejected().map(|player| self.role_of(player));
        let tone = if role == Some(Role::Crew) { Tone::Wrong } else { Tone::Plain };
        MeetingCard {
            tick: self.verdict.tick,
            ejected: self.ejected(),
            role,
            began: self.began(),
            present: self.present(),
            opening: Line::of_event(&self.moment, self.call),
            verdict: Line { tone, ..Line::of_event(&self.moment, self.verdict) },
            deaths: self.deaths(),
            votes: self.cast_votes().iter().map(|vote| vote.explain()).collect(),
            false_statements: self.false_statements(),
            mistake: self.mistake(),
        }
    }
}
