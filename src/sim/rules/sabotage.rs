//! Starting, repairing and losing to a sabotage. The kinds are in `state/sabotage_kind.rs`.

use crate::map::ConsoleId;
use crate::sim::rules::victory::end_game;
use crate::sim::state::world_state::WorldState;
use crate::sim::{
    Activity, EventKind, Goal, Occasion, PlayerId, Sabotage, SabotageKind, Tick, WorkKind,
};

/// Breaks a system and raises the alarm. With no `player`, it is an intervention.
pub(in crate::sim) fn start_sabotage(
    world: &mut WorldState,
    player: Option<PlayerId>,
    kind: SabotageKind,
) {
    debug_assert!(
        world.game_state.sabotage.is_none(),
        "one sabotage runs at a time"
    );
    let deadline = match kind {
        SabotageKind::Reactor => world.tick.after(world.rules.sabotage.reactor_time),
        SabotageKind::Oxygen => world.tick.after(world.rules.sabotage.oxygen_time),
        SabotageKind::Lights | SabotageKind::Comms => Tick::NEVER,
    };
    world.game_state.sabotage = Some(Sabotage {
        kind,
        since: world.tick,
        deadline,
        panels: kind.panels(&world.level),
    });
    world.emit(EventKind::Sabotage {
        player,
        system: kind,
    });
    if kind == SabotageKind::Comms {
        interrupt_goals(world, |goal| {
            matches!(goal, Goal::WatchCameras(_) | Goal::CheckAdmin(_))
        });
    }
    // The saboteur has only just chosen, and would otherwise be asked twice in one tick.
    let everyone = world.game_state.everyone();
    let others = player.map_or(everyone, |player| everyone.without(player));
    world.prompt_all(others, Occasion::Alarm);
}

/// Repairs the reactor once all its panels are held, or ends the game at a sabotage's deadline.
pub(in crate::sim) fn step_sabotage(world: &mut WorldState) {
    let Some(Sabotage {
        kind,
        deadline,
        panels,
        ..
    }) = &world.game_state.sabotage
    else {
        return;
    };
    let holder = |panel: ConsoleId| {
        world.game_state.everyone().iter().find(|&player| {
            let activity = world.actor(player).status.activity;
            matches!(activity, Activity::Working { work: WorkKind::Repair, console, .. } if console == panel)
        })
    };
    if *kind == SabotageKind::Reactor && panels.iter().all(|&panel| holder(panel).is_some()) {
        end_sabotage(world, holder(panels[0]));
    } else if world.tick >= *deadline
        && let Some(cause) = kind.ending()
    {
        end_game(world, cause);
    }
}

/// Finishes the work on one panel.
pub(in crate::sim) fn repair_panel(world: &mut WorldState, player: PlayerId, panel: ConsoleId) {
    let Some(sabotage) = &mut world.game_state.sabotage else {
        return;
    };
    sabotage.panels.retain(|own| *own != panel);
    if sabotage.panels.is_empty() {
        end_sabotage(world, Some(player));
    } else {
        interrupt_goals(world, |goal| goal == Goal::Repair(panel));
        world.prompt_all(world.game_state.living(), Occasion::Alarm);
    }
}

/// Ends the sabotage as repaired. With no `player`, it is an intervention.
pub(in crate::sim) fn end_sabotage(world: &mut WorldState, player: Option<PlayerId>) {
    if let Some(kind) = clear_sabotage(world) {
        world.emit(EventKind::Repair {
            player,
            system: kind,
        });
    }
}

/// Ends the sabotage without a repair event, starts the cooldown and says which it was.
pub(in crate::sim) fn clear_sabotage(world: &mut WorldState) -> Option<SabotageKind> {
    let kind = world.game_state.sabotage.take()?.kind;
    world.game_state.sabotage_ready = world.tick.after(world.rules.sabotage.cooldown).plus(1);
    interrupt_goals(world, |goal| matches!(goal, Goal::Repair(_)));
    world.prompt_all(world.game_state.everyone(), Occasion::Alarm);
    Some(kind)
}

/// Stops every player whose goal has become `pointless`.
fn interrupt_goals(world: &mut WorldState, pointless: impl Fn(Goal) -> bool) {
    for actor in &mut world.actors {
        if actor.status.goal.is_some_and(&pointless) {
            actor.stop();
        }
    }
}
