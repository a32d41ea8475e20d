//! The lines that an agent reads. The names of these variants and fields are public.

use std::collections::BTreeMap;

use serde::Serialize;

use super::account::account;
use crate::agent::{Answer, Offer, Perceived, Place, Question, goal_id};
use crate::params::{Class, Params, TUNABLES, Value};
use crate::sim::{Action, Claim, PlayerId, PlayerSet, Prompt, Role, SabotageKind, Situation, Tick};

/// It goes up only for a change that could break an agent. New fields, kinds and choices do not count.
const PROTOCOL: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message<'a> {
    /// It leaves out the seed, from which the roles could be worked out.
    Start {
        protocol: u32,
        player: PlayerId,
        role: Role,
        partners: PlayerSet,
        players: PlayerSet,
        map: &'a str,
        #[serde(flatten)]
        terms: &'a Terms,
    },
    Question(Box<Asked<'a>>),
    Past(Box<Asked<'a>>),
    End {
        protocol: u32,
        tick: Tick,
        perceived: &'a [Perceived],
    },
}

/// What the user may change in the middle of a game.
#[derive(Serialize)]
pub struct Terms {
    #[serde(skip)]
    params: Params,
    rooms: Vec<String>,
    rules: BTreeMap<&'static str, Value>,
}

impl Terms {
    pub fn of(here: &Situation) -> Self {
        let rules = TUNABLES.iter().filter(|tunable| tunable.class != Class::Look);
        Self {
            params: here.rules.clone(),
            rooms: here.level.floors.iter().map(|floor| floor.name.to_string()).collect(),
            rules: rules.map(|tunable| (tunable.key, tunable.get(here.rules))).collect(),
        }
    }

    pub fn hold(&self, here: &Situation) -> bool {
        self.params == *here.rules
            && self.rooms.iter().map(String::as_str).eq(here.level.floors.iter().map(|floor| &*floor.name))
    }
}

#[derive(Serialize)]
pub struct Asked<'a> {
    protocol: u32,
    id: u64,
    tick: Tick,
    ask: &'static str,
    reason: &'static str,
    perceived: &'a [Perceived],
    state: State<'a>,
    account: String,
    choices: Vec<Offer>,
    #[serde(flatten)]
    changed: Option<&'a Terms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Given<'a>>,
}

#[derive(Serialize)]
struct Given<'a> {
    choice: &'a str,
    reasoning: &'a str,
    speech: &'a str,
    claims: &'a [Claim],
}

#[derive(Serialize)]
pub struct State<'a> {
    pub player: PlayerId,
    pub role: Role,
    pub partners: PlayerSet,
    pub alive: bool,
    #[serde(flatten)]
    pub place: Place,
    pub in_vent: bool,
    goal: Option<String>,
    /// Empty while communications are down.
    pub tasks: Vec<Task<'a>>,
    pub task_bar: Option<f64>,
    /// In seconds.
    pub kill_cooldown: Option<f64>,
    pub others: PlayerSet,
    pub in_view: PlayerSet,
    last_seen: Vec<Seen>,
    pub bodies: Vec<Seen>,
    pub sabotage: Option<Alarm>,
    on_camera: bool,
}

#[derive(Serialize)]
pub struct Task<'a> {
    pub name: &'a str,
    pub stages_done: usize,
    pub stages: usize,
    /// `None` once it is done.
    pub next: Option<Place>,
    /// Roughly, in units of walking.
    distance: Option<f64>,
}

#[derive(Serialize)]
pub struct Seen {
    pub player: PlayerId,
    #[serde(skip_serializing_if = "Option::is_none")]
    tick: Option<Tick>,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Serialize)]
pub struct Alarm {
    pub system: SabotageKind,
    pub seconds_left: Option<f64>,
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

impl<'a> State<'a> {
    fn new(here: &Situation<'a>) -> Self {
        let place = |at| Place::new(here.level, at);
        let tasks = here.tasks.iter().filter(|_| here.task_bar.is_some()).map(|task| {
            let next = task
                .next_stage()
                .and_then(|(console, _)| here.level.play_area.console(console))
                .map(|station| station.stand);
            let distance = next.map(|to| tenths(here.level.walking_distance(here.at, to)));
            Task {
                name: &task.name,
                stages_done: task.stages_done,
                stages: task.stages.len(),
                next: next.map(place),
                distance,
            }
        });
        let seen = |player: PlayerId| {
            here.last_seen[player.index()].map(|seen| Seen {
                player,
                tick: Some(seen.tick),
                place: place(seen.at),
            })
        };
        Self {
            player: here.me,
            role: here.role,
            partners: here.team.without(here.me),
            alive: here.alive,
            place: place(here.at),
            in_vent: here.activity.is_hidden(),
            goal: here.goal.map(|goal| goal_id(goal, here.level)),
            tasks: tasks.collect(),
            task_bar: here.task_bar,
            kill_cooldown: (here.role == Role::Impostor && here.alive)
                .then(|| tenths(here.kill_ready.since(here.tick).max(0.0))),
            others: here.others,
            in_view: here.sees,
            last_seen: here.others.iter().filter_map(seen).collect(),
            bodies: here
                .bodies
                .iter()
                .map(|&(player, at)| Seen { player, tick: None, place: place(at) })
                .collect(),
            sabotage: here.sabotage.map(|own| Alarm {
                system: own.kind,
                seconds_left: own.kind.is_critical().then(|| tenths(own.deadline.since(here.tick))),
            }),
            on_camera: here.on_camera,
        }
    }
}

impl<'a> Message<'a> {
    pub fn start(here: &Situation<'a>, terms: &'a Terms) -> Self {
        Self::Start {
            protocol: PROTOCOL,
            player: here.me,
            role: here.role,
            partners: here.team.without(here.me),
            players: PlayerSet::first(here.rules.game.players as usize),
            map: &here.level.map.name,
            terms,
        }
    }

    /// With an `answer`, it is one from the past.
    pub fn question(
        id: u64,
        question: &Question<'a>,
        perceived: &'a [Perceived],
        changed: Option<&'a Terms>,
        answer: Option<&'a Answer>,
    ) -> Self {
        let (ask, reason) = match question.prompt {
            Prompt::Choose(cue) => ("goal", cue.text()),
            Prompt::Speak => ("speak", "it is your turn to speak"),
            Prompt::Vote => ("vote", "it is your turn to vote"),
        };
        let given = answer.map(|answer| {
            let (speech, claims) = if let Action::Say { speech, claims } = &answer.action {
                (&**speech, &claims[..])
            } else {
                ("", &[][..])
            };
            Given { choice: answer.choice(), reasoning: &answer.reasoning, speech, claims }
        });
        let (tick, state) = (question.here.tick, State::new(question.here));
        let account = account(question, &state, perceived);
        let asked = Box::new(Asked {
            protocol: PROTOCOL,
            id,
            tick,
            ask,
            reason,
            perceived,
            state,
            account,
            choices: question.choices(),
            changed,
            answer: given,
        });
        if answer.is_some() { Self::Past(asked) } else { Self::Question(asked) }
    }

    pub fn end(tick: Tick, perceived: &'a [Perceived]) -> Self {
        Self::End { protocol: PROTOCOL, tick, perceived }
    }

    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("our own types always serialize")
    }
}
