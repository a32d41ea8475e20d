//! Which goals a player may take up.

use crate::map::{AreaId, ConsoleKind, Level};
use crate::sim::{Activity, Goal, PlayerId, Role, SabotageKind, VentPhase, World};

/// Where players can patrol or flee to: the rooms or, on a map that has none, the corridors.
pub fn patrol_areas(level: &Level) -> impl Iterator<Item = AreaId> + Clone {
    let is_room = |area: AreaId| level.floors[area.index()].is_room;
    let areas = level.play_area.middles.iter().map(|middle| middle.area);
    let has_rooms = areas.clone().any(is_room);
    areas.filter(move |&area| is_room(area) == has_rooms)
}

impl World {
    /// Every goal that the player may take up now. It depends only on what they know.
    pub fn legal_goals(&self, me: PlayerId) -> Vec<Goal> {
        let mut goals = Vec::with_capacity(64);
        goals.push(Goal::Wait);
        let player = self.game_state.player(me);
        let actor = &self.actors[me.index()];
        let play_area = &self.level.play_area;
        let impostor = player.role == Role::Impostor;
        if impostor {
            self.add_sabotage_goals(&mut goals);
        }
        if let Activity::Venting {
            phase: VentPhase::Inside,
            vent,
            ..
        } = actor.status.activity
        {
            goals.push(Goal::LeaveVent);
            goals.extend(
                play_area
                    .vent_links(vent)
                    .iter()
                    .map(|&next| Goal::Vent(next)),
            );
            return goals;
        }

        let alive = self.game_state.is_alive(me);
        for (slot, task) in (0..).zip(player.tasks.iter()) {
            if task.is_done() || (impostor && !alive) {
                continue;
            }
            let goal = if impostor {
                Goal::FakeTask(slot)
            } else {
                Goal::Task(slot)
            };
            // With no task list to read, a player can only finish what they had set out to do.
            if self.comms_work() || actor.status.goal == Some(goal) {
                goals.push(goal);
            }
        }
        let rooms = patrol_areas(&self.level);
        goals.extend(rooms.clone().map(Goal::Patrol));
        if !alive {
            return goals;
        }

        goals.extend(actor.known_bodies.iter().map(Goal::Report));
        if let Some(sabotage) = &self.game_state.sabotage {
            goals.extend(sabotage.panels.iter().copied().map(Goal::Repair));
        }
        let may_press = player.button_presses < self.rules.meeting.button_uses
            && self.game_state.sabotage.is_none();
        if may_press && play_area.button.is_some() {
            goals.push(Goal::CallMeeting);
        }
        if self.comms_work() {
            if !self.level.map.cameras.is_empty() {
                goals.extend(
                    play_area
                        .equipment(ConsoleKind::Security)
                        .map(Goal::WatchCameras),
                );
            }
            goals.extend(
                play_area
                    .equipment(ConsoleKind::Admin)
                    .map(Goal::CheckAdmin),
            );
        }
        let known = self.game_state.everyone().without(me) - actor.known_dead;
        for other in known
            .iter()
            .filter(|other| actor.last_seen[other.index()].is_some())
        {
            let in_view = actor.status.sees.contains(other);
            for goal in [Goal::Follow(other), Goal::KeepAway(other)] {
                if in_view || actor.status.goal == Some(goal) {
                    goals.push(goal);
                }
            }
            if impostor && self.game_state.player(other).role == Role::Crew {
                goals.push(Goal::Hunt(other));
                if in_view && self.tick >= player.kill_ready {
                    goals.push(Goal::Kill(other));
                }
            }
        }
        if impostor {
            goals.extend(rooms.map(Goal::Flee));
            goals.extend(play_area.vents().map(|(vent, _)| Goal::Vent(vent)));
        }
        goals
    }

    fn add_sabotage_goals(&self, goals: &mut Vec<Goal>) {
        let reach = self.reach();
        let kinds = SabotageKind::ALL
            .into_iter()
            .filter(|&kind| reach.check_sabotage(kind).is_ok());
        goals.extend(kinds.map(Goal::Sabotage));
        let rooms = self.level.play_area.locks.iter().map(|lock| lock.room);
        goals.extend(
            rooms
                .filter(|&room| reach.check_lock(room).is_ok())
                .map(Goal::Lock),
        );
    }
}
