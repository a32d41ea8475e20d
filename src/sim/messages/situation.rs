//! All that one player knows when it is asked, without having to remember it.

use smallvec::SmallVec;

use crate::geom::{DoorSet, Point};
use crate::map::Level;
use crate::params::Params;
use crate::sim::rules::sight::in_sight;
use crate::sim::state::world_state::WorldState;
use crate::sim::{
    Activity, Assignment, Goal, MAX_PLAYERS, PlayerId, PlayerSet, Role, Sabotage, SeenBody,
    Sighting, Tick, WorkKind,
};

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
    pub button_ready: Tick,
    /// The others, less those known to be dead.
    pub others: PlayerSet,
    pub sees: PlayerSet,
    pub last_seen: &'a [Option<Sighting>; MAX_PLAYERS],
    /// The bodies that this player has come across.
    pub bodies: SmallVec<[SeenBody; 2]>,
    pub sabotage: Option<&'a Sabotage>,
    pub crew_radius: f64,
    /// False while communications are sabotaged, when there is no task list to read.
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

impl Situation<'_> {
    /// Where a goal leads, as far as the player knows.
    pub fn destination(&self, goal: Goal) -> Option<Point> {
        let play_area = &self.level.play_area;
        match goal {
            Goal::Report(victim) => Some(self.bodies.iter().find(|body| body.victim == victim)?.at),
            Goal::CallMeeting => Some(play_area.button?.stand),
            Goal::Follow(player) | Goal::Hunt(player) | Goal::Kill(player) => {
                Some(self.last_seen[player.index()]?.at)
            }
            Goal::Patrol(area) | Goal::Flee(area) => play_area.middle(area),
            Goal::Vent(vent) => Some(play_area.vent(vent)?.stand),
            _ => Some(play_area.console(goal.console(self.tasks)?)?.stand),
        }
    }
}

/// Gathers what the player `me` knows now.
pub(in crate::sim) fn situation(world: &WorldState, me: PlayerId) -> Situation<'_> {
    let game_state = &world.game_state;
    let player = world.game_state.player(me);
    let actor = world.actor(me);
    let bodies = game_state
        .bodies
        .iter()
        .filter(|body| actor.awareness.known_bodies().contains(body.victim));
    let watched = world
        .actors
        .iter()
        .any(|other| other.status.activity.work() == Some(WorkKind::Cameras));
    let mut cameras = world.level.play_area.camera_eyes.iter().flatten();
    Situation {
        tick: world.tick,
        level: &world.level,
        rules: &world.rules,
        me,
        role: player.role,
        team: if player.role == Role::Impostor {
            game_state.impostors()
        } else {
            PlayerSet::NONE
        },
        alive: game_state.is_alive(me),
        at: actor.at,
        activity: actor.status.activity,
        goal: actor.status.goal,
        tasks: &player.tasks,
        kill_ready: player.kill_ready,
        button_ready: game_state.button_ready,
        others: game_state.everyone().without(me) - actor.awareness.known_dead(),
        sees: actor.status.sees,
        last_seen: actor.awareness.sightings(),
        bodies: bodies
            .map(|body| SeenBody {
                victim: body.victim,
                at: body.at,
            })
            .collect(),
        sabotage: game_state.sabotage.as_ref(),
        crew_radius: game_state.crew_radius(&world.rules),
        comms_work: world.comms_work(),
        task_bar: world.shown_task_bar(),
        is_task_bar_live: world.is_task_bar_live(),
        closed_doors: actor.awareness.believed_closed(),
        on_camera: watched && cameras.any(|&eye| in_sight(world, me, eye)),
        cut_off: actor.awareness.cut_off(),
    }
}
