//! The queue of players whose minds have something to decide.

use crate::sim::{MAX_PLAYERS, PlayerId, PlayerSet, Prompt};

/// At most one waiting [`Prompt`] for each player. They are served in order of seat.
#[derive(Clone, Default)]
pub(in crate::sim) struct Prompts {
    by_player: [Option<Prompt>; MAX_PLAYERS],
    /// Exactly those who have one, so that the usual tick with none costs one comparison.
    waiting: PlayerSet,
}

impl Prompts {
    /// Queues a prompt. A player who has one waiting keeps that, and so is told its first occasion.
    pub fn push(&mut self, player: PlayerId, prompt: Prompt) {
        self.by_player[player.index()].get_or_insert(prompt);
        self.waiting = self.waiting.with(player);
    }

    /// The prompt that is to be answered next.
    pub fn first(&self) -> Option<(PlayerId, Prompt)> {
        let player = self.waiting.iter().next()?;
        let prompt = self.by_player[player.index()];
        debug_assert!(prompt.is_some(), "a waiting player has a prompt");
        Some((player, prompt?))
    }

    pub fn withdraw(&mut self, player: PlayerId) {
        self.by_player[player.index()] = None;
        self.waiting = self.waiting.without(player);
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}
