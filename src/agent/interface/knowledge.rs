//! A situation as outside agents get it. The names of these fields are public.

use serde::Serialize;

use super::encoding::{console_id, console_used, goal_id, rough_distance, tenths, vent_id};
use crate::agent::{Behavior, Place};
use crate::map::Item;
use crate::sim::{Activity, Assignment, PlayerId, PlayerSet, Role, SabotageKind, Situation, Tick};

/// What one player knows now. It serializes to the `state` of the agents' protocol.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Knowledge {
    /// Whose knowledge it is.
    pub player: PlayerId,
    /// That player's role.
    pub role: Role,
    /// An impostor's partners. Empty for the crew.
    pub partners: PlayerSet,
    /// False for a ghost.
    pub alive: bool,
    /// Where the player is.
    #[serde(flatten)]
    pub place: Place,
    /// Whether it is hidden inside a vent.
    pub in_vent: bool,
    /// The [id](crate::agent::Offer::id) of the current goal.
    pub goal: Option<String>,
    /// Empty while communications are down. An impostor's are there to be faked.
    pub tasks: Vec<TaskProgress>,
    /// The share of the crew's tasks that is shown as done; `None` while communications are down, or if the rules hide it.
    pub task_bar: Option<f64>,
    /// Seconds until a living impostor can kill.
    pub kill_cooldown: Option<f64>,
    /// The other players, less those known to be dead.
    pub others: PlayerSet,
    /// Those in view.
    pub in_view: PlayerSet,
    /// Where each of the others was last seen in this round.
    pub last_seen: Vec<Seen>,
    /// The bodies that the player has come across.
    pub bodies: Vec<Seen>,
    /// The sabotage that is running.
    pub sabotage: Option<Alarm>,
    /// A camera in view shows that someone is watching.
    pub on_camera: bool,
    /// The id of the console that the player is using.
    pub console: Option<String>,
    /// The id of the vent that it is climbing into, is in, or is leaving.
    pub vent: Option<String>,
    /// Whether it is on its way somewhere.
    pub walking: bool,
    /// How far the crew sees now, which is less while the lights are out.
    pub crew_radius: f64,
    /// Whether the task bar moves as each task is finished.
    pub task_bar_live: bool,
    /// The ids of the doors that it believes to be closed.
    pub closed_doors: Vec<String>,
    /// The ids of the goals that those doors have kept it from.
    pub cut_off: Vec<String>,
}

/// One task on a player's list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TaskProgress {
    /// As the map names it.
    pub name: String,
    /// How many of its stages are done.
    pub stages_done: usize,
    /// How many it has.
    pub stages: usize,
    /// Where the next stage is; `None` once the task is done.
    pub next: Option<Place>,
    /// Roughly how far that is, in units of walking.
    pub distance: Option<f64>,
    /// Whether onlookers can tell that it is really done.
    pub visual: bool,
    /// The id of the next stage's console.
    pub console: Option<String>,
    /// How long the next stage takes.
    pub seconds: Option<f64>,
}

/// Where a player or a body was seen.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Seen {
    /// Who it was.
    pub player: PlayerId,
    /// When; `None` for a body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tick: Option<Tick>,
    /// Where.
    #[serde(flatten)]
    pub place: Place,
    /// What the player was doing; `None` for a body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doing: Option<Behavior>,
    /// The id of the console that it was using.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub console: Option<String>,
}

/// What every player knows of a sabotage.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Alarm {
    /// What is broken.
    pub system: SabotageKind,
    /// Until the crew loses, if it can lose by this.
    pub seconds_left: Option<f64>,
    /// When it began.
    pub since: Tick,
    /// The ids of the panels that still need someone.
    pub panels: Vec<String>,
}

impl TaskProgress {
    fn new(task: &Assignment, here: &Situation) -> Self {
        let console = task
            .next_stage()
            .and_then(|stage| here.level.play_area.console(stage.console));
        let next = console.map(|station| station.stand);
        Self {
            name: task.name.to_string(),
            stages_done: task.stages_done,
            stages: task.stages.len(),
            next: next.map(|at| Place::new(here.level, at)),
            distance: next.map(|at| rough_distance(here, at)),
            visual: task.visual && here.rules.tasks.visual,
            console: task
                .next_stage()
                .map(|stage| console_id(here.level, stage.console).to_owned()),
            seconds: task
                .next_stage()
                .map(|stage| stage.seconds * here.rules.tasks.duration_factor),
        }
    }
}

impl Knowledge {
    pub(in crate::agent) fn new(here: &Situation) -> Self {
        let place = |at| Place::new(here.level, at);
        let readable_tasks = if here.comms_work { here.tasks } else { &[] };
        let last_seen = |player: PlayerId| {
            let sighting = here.last_seen[player.index()]?;
            Some(Seen {
                player,
                tick: Some(sighting.tick),
                place: place(sighting.at),
                doing: Some(sighting.doing.into()),
                console: console_used(here.level, sighting.doing),
            })
        };
        let can_kill = here.role == Role::Impostor && here.alive;
        Self {
            player: here.me,
            role: here.role,
            partners: here.team.without(here.me),
            alive: here.alive,
            place: place(here.at),
            in_vent: here.activity.is_hidden(),
            goal: here.goal.map(|goal| goal_id(goal, here.level)),
            tasks: readable_tasks
                .iter()
                .map(|task| TaskProgress::new(task, here))
                .collect(),
            task_bar: here.task_bar,
            kill_cooldown: can_kill.then(|| tenths(here.kill_ready.since(here.tick).max(0.0))),
            others: here.others,
            in_view: here.sees,
            last_seen: here.others.iter().filter_map(last_seen).collect(),
            bodies: here
                .bodies
                .iter()
                .map(|body| Seen {
                    player: body.victim,
                    tick: None,
                    place: place(body.at),
                    doing: None,
                    console: None,
                })
                .collect(),
            sabotage: here.sabotage.map(|sabotage| Alarm {
                system: sabotage.kind,
                seconds_left: sabotage
                    .kind
                    .is_critical()
                    .then(|| tenths(sabotage.deadline.since(here.tick))),
                since: sabotage.since,
                panels: sabotage
                    .panels
                    .iter()
                    .map(|&panel| console_id(here.level, panel).to_owned())
                    .collect(),
            }),
            on_camera: here.on_camera,
            console: match here.activity {
                Activity::Working { console, .. } => {
                    Some(console_id(here.level, console).to_owned())
                }
                _ => None,
            },
            vent: match here.activity {
                Activity::Venting { vent, .. } => Some(vent_id(here.level, vent).to_owned()),
                _ => None,
            },
            walking: here.activity == Activity::Walking,
            crew_radius: here.crew_radius,
            task_bar_live: here.is_task_bar_live,
            closed_doors: here
                .closed_doors
                .iter()
                .map(|door| here.level.map.id(Item::Door(door.index())).to_owned())
                .collect(),
            cut_off: here
                .cut_off
                .iter()
                .map(|&goal| goal_id(goal, here.level))
                .collect(),
        }
    }
}
