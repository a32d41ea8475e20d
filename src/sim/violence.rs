//! Kills and vents: the two things that give an impostor away on the spot.

use super::{
    Activity, Body, EventKind, Goal, Life, Observation, Occasion, PlayerId, PlayerSet, VentPhase, World,
};
use crate::map::VentId;

/// Seconds to crawl from one vent to a linked one.
const CRAWL: f64 = 0.5;

impl World {
    pub(super) fn can_kill(&self, killer: PlayerId, victim: PlayerId) -> bool {
        let [from, to] = [killer, victim].map(|player| self.actors[player.index()].at);
        let (level, closed) = (&self.level, &self.game_state.closed);
        self.game_state.is_alive(victim)
            && self.tick >= self.game_state.player(killer).kill_ready
            && from.within(self.rules.kill.range, to)
            && level.sight.sees(from, to, closed)
    }

    /// With no killer it is an intervention, and nobody sees it happen.
    pub(super) fn kill(&mut self, killer: Option<PlayerId>, victim: PlayerId) {
        let at = self.actor(victim).at;
        self.game_state.players[victim.index()].life = Life::Killed { tick: self.tick, by: killer };
        self.game_state.bodies.push(Body { victim, at, since: self.tick });
        self.become_ghost(victim);
        self.cue(victim, Occasion::Died);

        let witnesses = killer.map_or(PlayerSet::NONE, |killer| self.onlookers(killer));
        if let Some(killer) = killer {
            self.game_state.players[killer.index()].kill_ready = self.tick.after(self.rules.kill.cooldown);
            self.actor(killer).face(at);
            self.finish(killer);
            self.tell(witnesses.with(killer), &Observation::SawKill { killer, victim, at });
            witnesses.with(killer).iter().for_each(|witness| self.learn_of_body(witness, victim));
            self.cue_all(witnesses, Occasion::SawCrime);
        }
        self.emit(EventKind::Kill { killer, victim, at, witnesses });
        self.judge();
    }

    pub(super) fn become_ghost(&mut self, player: PlayerId) {
        let actor = self.actor(player);
        actor.status.activity = Activity::Idle;
        actor.stop();
        (actor.status.decontaminating, actor.known_bodies) = (None, PlayerSet::NONE);
        actor.known_closed.clear();
        actor.cut_off.clear();
    }

    pub(super) fn enter_vent(&mut self, player: PlayerId, vent: VentId) {
        self.climb(player, vent, VentPhase::Entering);
    }

    fn climb(&mut self, player: PlayerId, vent: VentId, phase: VentPhase) {
        let (since, until) = (self.tick, self.tick.after(self.rules.ship.vent_time));
        let actor = self.actor(player);
        actor.stop();
        actor.status.activity = Activity::Venting { phase, vent, since, until };
        (actor.status.decontaminating, actor.vent_witnesses, actor.prompt) = (None, PlayerSet::NONE, None);
        self.prompted = self.prompted.without(player);
        let place = &self.level.map.vents[vent.index()];
        let (vent, at) = (place.id.clone(), place.at);
        self.emit(match phase {
            VentPhase::Leaving => EventKind::VentExit { player, vent, at },
            _ => EventKind::VentEnter { player, vent, at },
        });
        self.witness_climb(player);
    }

    fn witness_climb(&mut self, player: PlayerId) {
        let onlookers = self.onlookers(player);
        let actor = self.actor(player);
        let (new, at) = (onlookers - actor.vent_witnesses, actor.at);
        actor.vent_witnesses = actor.vent_witnesses | new;
        self.tell(new, &Observation::SawVent { player, at });
        self.cue_all(new, Occasion::SawCrime);
    }

    pub(super) fn step_vent(&mut self, player: PlayerId) {
        let (tick, actor) = (self.tick, &self.actors[player.index()]);
        let Activity::Venting { phase, vent, until, .. } = actor.status.activity else { return };
        let (goal, patience) = (actor.status.goal, actor.patience);
        let kill_ready = &mut self.game_state.players[player.index()].kill_ready;
        if *kill_ready >= tick {
            *kill_ready = kill_ready.plus(1);
        }
        let inside = |vent, until| Activity::Venting { phase: VentPhase::Inside, vent, since: tick, until };
        match (phase, goal) {
            (VentPhase::Inside, _) if tick < until => {}
            (_, _) if tick < until => self.witness_climb(player),
            (VentPhase::Entering | VentPhase::Leaving, _) => {
                self.actor(player).status.activity =
                    if phase == VentPhase::Entering { inside(vent, tick) } else { Activity::Idle };
                self.finish(player);
            }
            (VentPhase::Inside, Some(Goal::LeaveVent)) => self.climb(player, vent, VentPhase::Leaving),
            (VentPhase::Inside, Some(Goal::Vent(next))) if next != vent => {
                let Some(station) = self.level.play_area.vent(next) else { return self.finish(player) };
                self.actor(player).at = self.level.settle(station.stand, &self.game_state.closed);
                self.actor(player).status.activity = inside(next, tick.after(CRAWL));
            }
            (VentPhase::Inside, Some(Goal::Wait)) if tick < patience => {}
            (VentPhase::Inside, _) => self.finish(player),
        }
    }
}
