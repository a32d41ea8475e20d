//! Each rule in a small scenario, with no minds: the test gives every order.

mod edits;
mod equipment;
mod keyboard;
mod kills;
mod lobby;
mod meetings;
mod tasks;

use std::sync::{Arc, LazyLock};

use super::rules::doors::lock_room;
use super::rules::kill::can_kill;
use super::rules::kill::kill;
use super::rules::meeting::begin_meeting;
use super::rules::perceive::glance;
use super::rules::sabotage::end_sabotage;
use super::rules::sabotage::start_sabotage;
use super::state::world_state::WorldState;
use super::*;
use crate::geom::{Point, pt};
use crate::map::{AreaId, ConsoleId, Level, VentId};
use crate::params::Params;

pub static SKELD: LazyLock<Arc<Level>> =
    LazyLock::new(|| Arc::new(crate::map::tests::bundled("skeld")));

/// Red and Blue are the impostors of every scenario.
pub const RED: PlayerId = PlayerId(0);
pub const BLUE: PlayerId = PlayerId(1);
pub const GREEN: PlayerId = PlayerId(2);
pub const PINK: PlayerId = PlayerId(3);
pub const ORANGE: PlayerId = PlayerId(4);

/// Open floor in the Cafeteria.
pub const FLOOR: Point = pt(34.0, 9.0);

/// The Skeld with everyone out of the way in Navigation, and every cooldown over.
pub fn world(change: impl FnOnce(&mut Params)) -> World {
    let mut rules = Params::default();
    change(&mut rules);
    let mut world = World::new(SKELD.clone(), Arc::new(rules), 1).unwrap();
    for player in world.game_state.everyone().iter() {
        let state = &mut world.game_state.players[player.index()];
        state.role = if player <= BLUE {
            Role::Impostor
        } else {
            Role::Crew
        };
        state.kill_ready = Tick(0);
        world.actors[player.index()].at = pt(69.0, 11.5);
    }
    world.game_state.sabotage_ready = Tick(0);
    world.game_state.button_ready = Tick(0);
    glance(&mut world);
    world.clear_observations();
    world
}

pub fn usual() -> World {
    world(|_| {})
}

/// A test may set up any state, which nothing else outside the rules can.
impl std::ops::DerefMut for World {
    fn deref_mut(&mut self) -> &mut WorldState {
        &mut self.0
    }
}

impl World {
    pub fn put(&mut self, placings: &[(PlayerId, Point)]) {
        for &(player, at) in placings.iter() {
            self.actor_mut(player).at = at;
        }
        glance(self);
    }

    #[track_caller]
    pub fn order(&mut self, player: PlayerId, goal: Goal) {
        assert!(
            self.legal_goals(player).contains(&goal),
            "{player} may not {goal:?}"
        );
        self.act(player, Action::Pursue(goal));
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..Tick(0).after(seconds).0 {
            self.step();
        }
    }

    /// The seconds that it took.
    #[track_caller]
    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) -> f64 {
        let start = self.tick;
        while !done(self) {
            assert!(
                self.tick.since(start) < 150.0 && self.game_state.ended.is_none(),
                "it never happened"
            );
            self.step();
        }
        self.tick.since(start)
    }

    fn at(&self, player: PlayerId) -> Point {
        self.actors[player.index()].at
    }

    fn activity(&self, player: PlayerId) -> Activity {
        self.actors[player.index()].status.activity
    }

    fn may(&self, player: PlayerId, wanted: impl Fn(Goal) -> bool) -> bool {
        self.legal_goals(player).into_iter().any(wanted)
    }

    fn perceived(&self, player: PlayerId, wanted: impl Fn(&Observation) -> bool) -> bool {
        self.observations()
            .iter()
            .any(|(own, observation)| *own == player && wanted(observation))
    }

    /// Replaces a player's tasks with one whose stages take a second each.
    pub fn assign(&mut self, player: PlayerId, visual: bool, consoles: &[&str]) {
        let stages = consoles
            .iter()
            .map(|id| AssignedStage {
                console: console(id),
                seconds: 1.0,
            })
            .collect();
        self.game_state.players[player.index()].tasks = vec![Assignment {
            name: "Test".into(),
            visual,
            stages,
            stages_done: 0,
        }]
        .into();
    }
}

pub fn console(id: &str) -> ConsoleId {
    ConsoleId::each(&SKELD.map.consoles)
        .find(|(_, console)| console.id == id)
        .unwrap()
        .0
}

pub fn beside(id: &str) -> Point {
    SKELD.play_area.console(console(id)).unwrap().stand
}

pub fn room(id: &str) -> AreaId {
    AreaId::each(SKELD.map.areas())
        .find(|(_, area)| area.id == id)
        .unwrap()
        .0
}

fn vent(id: &str) -> VentId {
    VentId::each(&SKELD.map.vents)
        .find(|(_, vent)| vent.id == id)
        .unwrap()
        .0
}
