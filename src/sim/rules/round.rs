//! How a round of play begins: at the start of the game, and after each meeting.

use crate::sim::rules::perceive::glance;
use crate::sim::state::actor::Actor;
use crate::sim::state::world_state::WorldState;
use crate::sim::{Observation, Occasion};

/// Puts everyone around the button with nothing to do.
pub(in crate::sim) fn gather_at_button(world: &mut WorldState) {
    let level = world.level.clone();
    let living = world.game_state.living();
    let dead = world.game_state.everyone() - living;
    for player in world.game_state.everyone().iter() {
        let seats = world.actors.len();
        let mut actor = Actor::new(level.seat(player.index(), seats));
        actor.face(level.play_area.hub);
        actor.awareness.note_dead(dead);
        *world.actor_mut(player) = actor;
    }
    world.prompts.clear();
}

/// Starts the button's cooldown, and asks everyone for a first goal.
pub(in crate::sim) fn begin_round(world: &mut WorldState) {
    world.game_state.button_ready = world.tick.after(world.rules.meeting.button_cooldown);
    let living = world.game_state.living();
    world
        .outbox
        .tell(living, &Observation::RoundBegan { living });
    world.prompt_all(world.game_state.everyone(), Occasion::RoundStart);
    glance(world);
}
