//! The four sabotages that need a repair.

use crate::map::ConsoleId;
use crate::sim::{
    Activity, Cause, EventKind, Goal, Occasion, PlayerId, Sabotage, SabotageKind, Tick, WorkKind,
    World,
};

impl World {
    pub(in crate::sim) fn start_sabotage(&mut self, player: Option<PlayerId>, kind: SabotageKind) {
        let deadline = match kind {
            SabotageKind::Reactor => self.tick.after(self.rules.sabotage.reactor_time),
            SabotageKind::Oxygen => self.tick.after(self.rules.sabotage.oxygen_time),
            SabotageKind::Lights | SabotageKind::Comms => Tick::NEVER,
        };
        self.game_state.sabotage = Some(Sabotage {
            kind,
            since: self.tick,
            deadline,
            panels: kind.panels(&self.level),
        });
        self.emit(EventKind::Sabotage {
            player,
            system: kind,
        });
        if kind == SabotageKind::Comms {
            self.interrupt(|goal| matches!(goal, Goal::WatchCameras(_) | Goal::CheckAdmin(_)));
        }
        // The saboteur has only just chosen, and would otherwise be asked twice in one tick.
        let everyone = self.game_state.everyone();
        let others = player.map_or(everyone, |player| everyone.without(player));
        self.prompt_all(others, Occasion::Alarm);
    }

    pub(in crate::sim) fn step_sabotage(&mut self) {
        let Some(Sabotage {
            kind,
            deadline,
            panels,
            ..
        }) = &self.game_state.sabotage
        else {
            return;
        };
        let holder = |panel: ConsoleId| {
            self.game_state.everyone().iter().find(|player| {
                let activity = self.actors[player.index()].status.activity;
                matches!(activity, Activity::Working { work: WorkKind::Repair, console, .. } if console == panel)
            })
        };
        if *kind == SabotageKind::Reactor && panels.iter().all(|&panel| holder(panel).is_some()) {
            self.end_sabotage(holder(panels[0]));
        } else if self.tick >= *deadline {
            self.end(if *kind == SabotageKind::Reactor {
                Cause::Reactor
            } else {
                Cause::Oxygen
            });
        }
    }

    /// Finishes the work on one panel.
    pub(in crate::sim) fn repair(&mut self, player: PlayerId, panel: ConsoleId) {
        let Some(sabotage) = &mut self.game_state.sabotage else {
            return;
        };
        sabotage.panels.retain(|own| *own != panel);
        if sabotage.panels.is_empty() {
            self.end_sabotage(Some(player));
        } else {
            self.interrupt(|goal| goal == Goal::Repair(panel));
            self.prompt_all(self.game_state.living(), Occasion::Alarm);
        }
    }

    pub(in crate::sim) fn end_sabotage(&mut self, player: Option<PlayerId>) {
        if let Some(kind) = self.clear_sabotage() {
            self.emit(EventKind::Repair {
                player,
                system: kind,
            });
        }
    }

    pub(in crate::sim) fn clear_sabotage(&mut self) -> Option<SabotageKind> {
        let kind = self.game_state.sabotage.take()?.kind;
        self.game_state.sabotage_ready = self.tick.after(self.rules.sabotage.cooldown).plus(1);
        self.interrupt(|goal| matches!(goal, Goal::Repair(_)));
        self.prompt_all(self.game_state.everyone(), Occasion::Alarm);
        Some(kind)
    }

    fn interrupt(&mut self, pointless: impl Fn(Goal) -> bool) {
        for actor in &mut self.actors {
            if actor.status.goal.is_some_and(&pointless) {
                actor.stop();
            }
        }
    }
}
