//! Checks an edit and applies it to the present tick.

use std::sync::Arc;

use crate::params::{Class, Params};
use crate::sim::edits::map_edit::change_level;
use crate::sim::goals::legal::orderable_goals;
use crate::sim::goals::pursue::adopt_goal;
use crate::sim::keyboard::actions::take_keyboard_input;
use crate::sim::rules::doors::lock_room;
use crate::sim::rules::kill::kill;
use crate::sim::rules::meeting::begin_meeting;
use crate::sim::rules::perceive::glance;
use crate::sim::rules::sabotage::{end_sabotage, start_sabotage};
use crate::sim::rules::vent::expel_from_vent;
use crate::sim::state::world_state::WorldState;
use crate::sim::{Edit, EditError, EventKind, Intervention, Observation, Occasion};

/// The rules by which agents work out who could have been where. A change to one voids that reasoning.
const TIMING_RULES: [&str; 6] = [
    "game.walk_speed",
    "kill.range",
    "kill.cooldown",
    "tasks.duration_factor",
    "ship.vent_time",
    "agents.glance_interval",
];

/// Applies an edit to the present tick. A refused one changes nothing.
pub(in crate::sim) fn apply_edit(world: &mut WorldState, edit: &Edit) -> Result<(), EditError> {
    match edit {
        Edit::Rules(rules) => {
            let has_sight_changed = change_rules(world, rules);
            if !has_sight_changed {
                return Ok(());
            }
        }
        Edit::Level(level) if level.map == world.level.map => {
            world.level = level.clone();
            world.lines = Default::default();
            return Ok(());
        }
        Edit::Level(level) => {
            level.play_area.check_playable()?;
            announce_edit(world, "the map changed".to_owned());
            change_level(world, level.clone());
        }
        Edit::Intervene(intervention) => {
            check_intervention(world, *intervention)?;
            intervene(world, *intervention);
        }
        // It is play like any other, so nobody glances out of turn or doubts what they saw.
        Edit::Keyboard(input) => return take_keyboard_input(world, input),
    }
    // Everyone looks around at once, so that a paused game shows what the edit has revealed.
    if world.game_state.meeting.is_none() && world.game_state.ended.is_none() {
        glance(world);
    }
    Ok(())
}

/// Swaps in new rules, and says whether sight has changed. Players are told only of a change that
/// voids their reasoning, so that any other leaves the game as it was until that rule is used.
fn change_rules(world: &mut WorldState, rules: &Arc<Params>) -> bool {
    let old = std::mem::replace(&mut world.rules, rules.clone());
    let changed: Vec<_> = rules
        .differences(&old)
        .filter(|tunable| tunable.class == Class::Rule)
        .collect();
    if !changed.is_empty() {
        let what: Vec<String> = changed
            .iter()
            .map(|tunable| format!("{} = {}", tunable.key, tunable.get(rules)))
            .collect();
        world.emit(EventKind::Edit {
            what: what.join(", "),
        });
    }
    if changed
        .iter()
        .any(|tunable| TIMING_RULES.contains(&tunable.key))
    {
        world
            .outbox
            .tell(world.game_state.everyone(), &Observation::Disturbed);
    }
    changed
        .iter()
        .any(|tunable| tunable.key.starts_with("vision."))
}

/// Records an edit, and tells every player that anyone may now be anywhere.
fn announce_edit(world: &mut WorldState, what: String) {
    world.emit(EventKind::Edit { what });
    world
        .outbox
        .tell(world.game_state.everyone(), &Observation::Disturbed);
}

/// Checks that an intervention is possible now.
fn check_intervention(world: &WorldState, intervention: Intervention) -> Result<(), EditError> {
    use Intervention::{CallMeeting, Kill, Lock, Move, Order, Repair, Sabotage};
    let game_state = &world.game_state;
    if game_state.ended.is_some() {
        return Err(EditError::GameOver);
    }
    if game_state.meeting.is_some() {
        return Err(EditError::InMeeting);
    }
    match intervention {
        Move(player, _) | Kill(player) | CallMeeting(player) | Order(player, _)
            if !game_state.everyone().contains(player) =>
        {
            Err(EditError::NoSuchPlayer)
        }
        Kill(player) | CallMeeting(player) if !game_state.is_alive(player) => {
            Err(EditError::Dead(player))
        }
        Sabotage(_) if game_state.sabotage.is_some() => Err(EditError::AlreadySabotaged),
        Sabotage(kind) if kind.panels(&world.level).is_empty() => Err(EditError::NoEquipment),
        Repair if game_state.sabotage.is_none() => Err(EditError::NothingToRepair),
        Lock(room) if world.level.play_area.doors_of(room).is_none() => Err(EditError::NoEquipment),
        Order(player, goal) if !orderable_goals(world, player).contains(&goal) => {
            Err(EditError::Illegal(player))
        }
        _ => Ok(()),
    }
}

/// Carries out an intervention that has been checked.
fn intervene(world: &mut WorldState, intervention: Intervention) {
    match intervention {
        Intervention::Move(player, to) => {
            announce_edit(
                world,
                format!("{player} is moved to {}", world.level.place_name(to)),
            );
            expel_from_vent(world, player, &world.level.map.clone());
            let to = if world.game_state.is_alive(player) {
                world.level.settle(to, &world.game_state.closed)
            } else {
                to
            };
            let actor = world.actor_mut(player);
            actor.at = to;
            actor.reset();
            world.prompt_for_goal(player, Occasion::Edited);
        }
        Intervention::Kill(player) => {
            announce_edit(world, format!("{player} is struck down"));
            kill(world, None, player);
        }
        Intervention::Sabotage(kind) => {
            announce_edit(
                world,
                format!("a sabotage of the {} is started", kind.name()),
            );
            start_sabotage(world, None, kind);
        }
        Intervention::Repair => {
            announce_edit(world, "the sabotage is fixed".to_owned());
            end_sabotage(world, None);
        }
        Intervention::Lock(room) => {
            announce_edit(world, format!("{} is locked", world.level.area_name(room)));
            lock_room(world, None, room);
        }
        Intervention::CallMeeting(player) => {
            announce_edit(world, format!("a meeting is called for {player}"));
            begin_meeting(world, player, None);
        }
        Intervention::Order(player, goal) => {
            let what = goal.describe(&world.level, &world.game_state.player(player).tasks);
            announce_edit(world, format!("{player} is ordered: {what}"));
            world.actor_mut(player).set_under_orders(false);
            adopt_goal(world, player, goal);
            if !goal.is_instant() {
                world.actor_mut(player).set_under_orders(true);
                world.prompts.withdraw(player);
            }
        }
    }
}
