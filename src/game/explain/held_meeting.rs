//! Finds a finished meeting among a game's events.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]
use crate::game::Moment;
use crate::sim::{Event, EventKind, PlayerId, PlayerSet, Role, Tick};

/// The events of one meeting, from its call to its verdict.
#[derive(Clone, Copy)]
pub struct HeldMeeting<'a> {
    /// The game at the verdict.
    pub(super) moment: Moment<'a>,
    /// The play that led up to it.
    pub(super) round: &'a [Event],
    pub(super) call: &'a Event,
    /// Statements and votes.
    pub(super) talk: &'a [Event],
    pub(super) verdict: &'a Event,
}

impl<'a> HeldMeeting<'a> {
    /// The meetings that have reached their verdict, in order.
    pub fn all(moment: &Moment<'a>) -> Vec<Self> {
        let mut meetings = Vec::new();
        for events in moment
            .events()
            .split_inclusive(|event| matches!(event.kind, EventKind::Verdict { .. }))
        {
            let Some((verdict, before)) = events.split_last() else {
                continue;
            };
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

    /// The game's events up to the verdict.
    pub fn events_so_far(&self) -> &'a [Event] {
        self.moment.events()
    }

    pub(super) fn ejected(&self) -> Option<PlayerId> {
        self.verdict.kind.target()
    }

    pub(super) fn role_of(&self, player: PlayerId) -> Role {
        self.moment.game_state.player(player).role
    }

    pub(super) fn present(&self) -> PlayerSet {
        let living = self.moment.game_state.living();
        self.ejected().map_or(living, |player| living.with(player))
    }
}
