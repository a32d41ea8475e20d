//! Climbing into vents, crawling between them and climbing out.

use crate::map::{Map, VentId};
use crate::sim::{
    Activity, EventKind, Goal, Observation, Occasion, PlayerId, PlayerSet, VentPhase, World,
};

/// Seconds to crawl from one vent to a linked one.
const CRAWL_SECONDS: f64 = 0.5;

impl World {
    /// Puts a player who is in a vent of `map` on the floor at once, because of an edit. Nobody
    /// witnesses it, since an edit may make anyone appear anywhere.
    pub(in crate::sim) fn expel_from_vent(&mut self, player: PlayerId, map: &Map) {
        let actor = self.actor(player);
        let Activity::Venting { phase, vent, .. } = actor.status.activity else {
            return;
        };
        actor.status.activity = Activity::Idle;
        // A player who is climbing out has had its exit already.
        if phase != VentPhase::Leaving {
            let vent = &map.vents[vent.index()];
            self.emit(EventKind::VentExit {
                player,
                vent: vent.id.clone(),
                at: vent.at,
            });
        }
    }

    /// Keeps a player in the vent that had the same id on the `old` map, wherever that is now.
    /// Says false if it is gone, and the player is out.
    pub(in crate::sim) fn follow_vent(&mut self, player: PlayerId, old: &Map) -> bool {
        let level = self.level.clone();
        let actor = self.actor(player);
        let Activity::Venting { vent, .. } = &mut actor.status.activity else {
            return true;
        };
        let was = &old.vents[vent.index()];
        let found = level
            .play_area
            .vents()
            .find(|(id, _)| level.map.vents[id.index()].id == was.id);
        let Some((id, station)) = found else {
            self.expel_from_vent(player, old);
            return false;
        };
        *vent = id;
        if level.map.vents[id.index()].at != was.at {
            actor.at = station.stand;
        }
        true
    }

    pub(in crate::sim) fn enter_vent(&mut self, player: PlayerId, vent: VentId) {
        self.climb(player, vent, VentPhase::Entering);
    }

    fn climb(&mut self, player: PlayerId, vent: VentId, phase: VentPhase) {
        let since = self.tick;
        let until = self.tick.after(self.rules.ship.vent_time);
        let actor = self.actor(player);
        actor.stop();
        actor.status.activity = Activity::Venting {
            phase,
            vent,
            since,
            until,
        };
        actor.status.decontaminating = None;
        actor.vent_witnesses = PlayerSet::NONE;
        self.withdraw_prompt(player);
        let place = &self.level.map.vents[vent.index()];
        let vent = place.id.clone();
        let at = place.at;
        self.emit(match phase {
            VentPhase::Leaving => EventKind::VentExit { player, vent, at },
            _ => EventKind::VentEnter { player, vent, at },
        });
        self.witness_climb(player);
    }

    fn witness_climb(&mut self, player: PlayerId) {
        let onlookers = self.onlookers(player);
        let actor = self.actor(player);
        let new = onlookers - actor.vent_witnesses;
        let at = actor.at;
        actor.vent_witnesses = actor.vent_witnesses | new;
        self.tell(new, &Observation::SawVent { player, at });
        self.prompt_all(new, Occasion::SawCrime);
    }

    pub(in crate::sim) fn step_vent(&mut self, player: PlayerId) {
        let tick = self.tick;
        let actor = &self.actors[player.index()];
        let Activity::Venting {
            phase, vent, until, ..
        } = actor.status.activity
        else {
            return;
        };
        let goal = actor.status.goal;
        let patience = actor.patience;
        let kill_ready = &mut self.game_state.players[player.index()].kill_ready;
        if *kill_ready >= tick {
            *kill_ready = kill_ready.plus(1);
        }
        let inside = |vent, until| Activity::Venting {
            phase: VentPhase::Inside,
            vent,
            since: tick,
            until,
        };
        match (phase, goal) {
            (VentPhase::Inside, _) if tick < until => {}
            (_, _) if tick < until => self.witness_climb(player),
            (VentPhase::Entering | VentPhase::Leaving, _) => {
                self.actor(player).status.activity = if phase == VentPhase::Entering {
                    inside(vent, tick)
                } else {
                    Activity::Idle
                };
                self.finish(player);
            }
            (VentPhase::Inside, Some(Goal::LeaveVent)) => {
                self.climb(player, vent, VentPhase::Leaving)
            }
            (VentPhase::Inside, Some(Goal::Vent(next))) if next != vent => {
                let Some(station) = self.level.play_area.vent(next) else {
                    return self.finish(player);
                };
                self.actor(player).at = self.level.settle(station.stand, &self.game_state.closed);
                self.actor(player).status.activity = inside(next, tick.after(CRAWL_SECONDS));
            }
            (VentPhase::Inside, Some(Goal::Wait)) if tick < patience => {}
            (VentPhase::Inside, _) => self.finish(player),
        }
    }
}
