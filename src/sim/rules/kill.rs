//! Kills, and what death does to a player.

use crate::sim::{
    Activity, Body, EventKind, Life, Observation, Occasion, PlayerId, PlayerSet, World,
};

impl World {
    pub(in crate::sim) fn can_kill(&self, killer: PlayerId, victim: PlayerId) -> bool {
        let from = self.actors[killer.index()].at;
        let to = self.actors[victim.index()].at;
        self.game_state.is_alive(victim)
            && self.tick >= self.game_state.player(killer).kill_ready
            && self.reach().can_kill(from, to)
    }

    /// With no killer it is an intervention, and nobody sees it happen.
    pub(in crate::sim) fn kill(&mut self, killer: Option<PlayerId>, victim: PlayerId) {
        let at = self.actor(victim).at;
        self.game_state.players[victim.index()].life = Life::Killed {
            tick: self.tick,
            by: killer,
        };
        self.game_state.bodies.push(Body {
            victim,
            at,
            since: self.tick,
        });
        self.become_ghost(victim);
        self.prompt_for_goal(victim, Occasion::Died);

        let witnesses = killer.map_or(PlayerSet::NONE, |killer| self.onlookers(killer));
        if let Some(killer) = killer {
            self.game_state.players[killer.index()].kill_ready =
                self.tick.after(self.rules.kill.cooldown);
            self.actor(killer).face(at);
            self.finish(killer);
            self.tell(
                witnesses.with(killer),
                &Observation::SawKill { killer, victim, at },
            );
            for witness in witnesses.with(killer).iter() {
                self.learn_of_body(witness, victim);
            }
            self.prompt_all(witnesses, Occasion::SawCrime);
        }
        self.emit(EventKind::Kill {
            killer,
            victim,
            at,
            witnesses,
        });
        self.end_if_won();
    }

    pub(in crate::sim) fn become_ghost(&mut self, player: PlayerId) {
        self.expel_from_vent(player, &self.level.map.clone());
        let ejected = matches!(self.game_state.player(player).life, Life::Ejected { .. });
        self.observations
            .push((player, Observation::Died { ejected }));
        let actor = self.actor(player);
        actor.status.activity = Activity::Idle;
        actor.stop();
        actor.status.decontaminating = None;
        actor.known_bodies = PlayerSet::NONE;
        actor.known_closed.clear();
        actor.cut_off.clear();
    }
}
