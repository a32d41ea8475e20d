//! Writes our own simulation into a history.

use super::{Game, History, MindHistory, Minds, Track};

impl Game {
    /// The history of a game that is at tick 0.
    pub(super) fn start_history(&mut self) -> History {
        let world = &self.world;
        let mut history = History::new(self.seed, world.level.clone(), world.rules.clone());
        for player in &world.game_state.players {
            history.add_player(player);
        }
        self.record_in(&mut history);
        history
    }

    /// Adds the game's tick, which is the one after the history's last, or the last again after an edit.
    pub(super) fn record_in(&mut self, history: &mut History) {
        history.events.extend(self.world.drain_events());
        let world = &self.world;
        let tick = world.tick;
        history.begin_tick(tick, &world.level, &world.rules, &world.game_state);

        let mut minds = history.minds.take().unwrap_or_else(|| Minds {
            outside_seats: Track::new(self.outside_seats),
            players: vec![MindHistory::default(); self.agents.len()],
            is_following_game: false,
        });
        let is_reseated = *minds.outside_seats.at(tick) != self.outside_seats;
        minds
            .outside_seats
            .record(tick, &self.outside_seats, PartialEq::eq);
        for player in world.game_state.everyone().iter() {
            let actor = &world.actors[player.index()];
            history.record_player(player, actor.at, &actor.status, actor.route());

            // Working a suspicion out is slow, so that is done only when it can have changed.
            let agent = &self.agents[player.index()];
            let has_new_belief =
                minds.players[player.index()].record(tick, agent, !minds.is_following_game);
            if self.outside_seats.contains(player) {
                history.record_suspicion(player, self.reported_suspicion(player));
            } else if has_new_belief || is_reseated {
                history.record_suspicion(player, &agent.belief().suspicion());
            }
        }
        for (player, decision) in self.decisions.drain(..) {
            minds.players[player.index()].decisions.push(decision);
        }
        minds.is_following_game = true;
        history.minds = Some(minds);
        self.drop_unread();
    }
}
