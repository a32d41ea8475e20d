use smallvec::SmallVec;

use super::{
    Activity, Assignment, Goal, MAX_PLAYERS, PlayerId, PlayerSet, Role, Sabotage, SabotageKind, SeenBody,
    Sighting, Tick, VentPhase, WorkKind, World,
};
use crate::geom::{DoorSet, Point};
use crate::map::{ConsoleKind, Level};
use crate::params::Params;

/// What one player knows right now without having to remember it. It holds nothing that is hidden from them.
pub struct Situation<'a> {
    pub tick: Tick,
    pub level: &'a Level,
    pub rules: &'a Params,
    pub me: PlayerId,
    pub role: Role,
    /// All impostors, if this player is one; otherwise nobody.
    pub team: PlayerSet,
    pub alive: bool,
    pub at: Point,
    pub activity: Activity,
    pub goal: Option<Goal>,
    pub tasks: &'a [Assignment],
    pub kill_ready: Tick,
    /// The others, less those known to be dead.
    pub others: PlayerSet,
    pub sees: PlayerSet,
    pub last_seen: &'a [Option<Sighting>; MAX_PLAYERS],
    /// The bodies that this player has come across.
    pub bodies: SmallVec<[SeenBody; 2]>,
    pub sabotage: Option<&'a Sabotage>,
    pub crew_radius: f64,
    /// Without them, there is no task list.
    pub comms_work: bool,
    /// The share of the tasks that is shown as done.
    pub task_bar: Option<f64>,
    pub is_task_bar_live: bool,
    /// The doors that this player believes to be closed.
    pub closed_doors: DoorSet,
    /// A camera near enough to be seen is blinking fast: someone is at the desk.
    pub on_camera: bool,
    /// Goals that doors believed to be closed cut off.
    pub cut_off: &'a [Goal],
}

impl World {
    pub fn situation(&self, me: PlayerId) -> Situation<'_> {
        let game_state = &self.game_state;
        let player = self.game_state.player(me);
        let actor = &self.actors[me.index()];
        let bodies = game_state.bodies.iter().filter(|body| actor.known_bodies.contains(body.victim));
        let watched = self.actors.iter().any(|other| other.status.activity.work() == Some(WorkKind::Cameras));
        let mut cameras = self.level.play_area.camera_eyes.iter().flatten();
        Situation {
            tick: self.tick,
            level: &self.level,
            rules: &self.rules,
            me,
            role: player.role,
            team: if player.role == Role::Impostor { game_state.impostors() } else { PlayerSet::NONE },
            alive: game_state.is_alive(me),
            at: actor.at,
            activity: actor.status.activity,
            goal: actor.status.goal,
            tasks: &player.tasks,
            kill_ready: player.kill_ready,
            others: game_state.everyone().without(me) - actor.known_dead,
            sees: actor.status.sees,
            last_seen: &actor.last_seen,
            bodies: bodies.map(|body| SeenBody { victim: body.victim, at: body.at }).collect(),
            sabotage: game_state.sabotage.as_ref(),
            crew_radius: game_state.crew_radius(&self.rules),
            comms_work: self.comms_work(),
            task_bar: self.shown_task_bar(),
            is_task_bar_live: self.is_task_bar_live(),
            closed_doors: actor.believed_closed(),
            on_camera: watched && cameras.any(|&eye| self.in_sight(me, eye)),
            cut_off: &actor.cut_off,
        }
    }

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
        if let Activity::Venting { phase: VentPhase::Inside, vent, .. } = actor.status.activity {
            goals.push(Goal::LeaveVent);
            goals.extend(play_area.vent_links(vent).iter().map(|&next| Goal::Vent(next)));
            return goals;
        }

        let alive = self.game_state.is_alive(me);
        for (slot, _) in
            (0..).zip(player.tasks.iter()).filter(|(_, task)| !task.is_done() && (alive || !impostor))
        {
            let goal = if impostor { Goal::FakeTask(slot) } else { Goal::Task(slot) };
            // With no task list to read, a player can only finish what they had set out to do.
            if self.comms_work() || actor.status.goal == Some(goal) {
                goals.push(goal);
            }
        }
        let any_rooms =
            play_area.middles.first().is_some_and(|first| self.level.floors[first.area.index()].is_room);
        let rooms = play_area.middles.iter().map(|middle| middle.area);
        let rooms = rooms.filter(|area| self.level.floors[area.index()].is_room == any_rooms);
        goals.extend(rooms.clone().map(Goal::Patrol));
        if !alive {
            return goals;
        }

        goals.extend(actor.known_bodies.iter().map(Goal::Report));
        goals.extend(
            self.game_state.sabotage.iter().flat_map(|s| &s.panels).map(|&panel| Goal::Repair(panel)),
        );
        let may_press =
            player.button_presses < self.rules.meeting.button_uses && self.game_state.sabotage.is_none();
        if may_press && play_area.button.is_some() {
            goals.push(Goal::CallMeeting);
        }
        if self.comms_work() {
            if !self.level.map.cameras.is_empty() {
                goals.extend(play_area.equipment(ConsoleKind::Security).map(Goal::WatchCameras));
            }
            goals.extend(play_area.equipment(ConsoleKind::Admin).map(Goal::CheckAdmin));
        }
        let known = self.game_state.everyone().without(me) - actor.known_dead;
        for other in known.iter().filter(|other| actor.last_seen[other.index()].is_some()) {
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
        let kinds = SabotageKind::ALL.into_iter().filter(|&kind| reach.check_sabotage(kind).is_ok());
        goals.extend(kinds.map(Goal::Sabotage));
        let rooms = self.level.play_area.locks.iter().map(|lock| lock.room);
        goals.extend(rooms.filter(|&room| reach.check_lock(room).is_ok()).map(Goal::Lock));
    }
}
