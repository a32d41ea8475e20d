//! Checks and carries out a person's input. The keyboard takes the place of that player's agent.

use crate::sim::goals::pursue::adopt_goal;
use crate::sim::goals::work::begin_work;
use crate::sim::keyboard::seat::KeyboardSeat;
use crate::sim::rules::kill::kill;
use crate::sim::rules::meeting::{begin_meeting, cast_vote, make_statement, press_button};
use crate::sim::rules::perceive::show_head_count;
use crate::sim::rules::vent::enter_vent;
use crate::sim::state::world_state::WorldState;
use crate::sim::{
    Activity, Controls, EditError, EventKind, Goal, Heading, KeyboardInput, Occasion, PlayerId,
    Tick, WorkKind,
};

/// Whether the next step would use up the person's turn to speak, or let the vote go on without them.
#[cfg(feature = "paint")]
pub(in crate::sim) fn awaits_keyboard(world: &WorldState) -> bool {
    let (Some(seat), Some(meeting)) = (&world.keyboard, &world.game_state.meeting) else {
        return false;
    };
    let next = world.tick.plus(1);
    let is_due = match meeting.turns.last() {
        Some(turn) => turn.speaker == seat.player() && turn.tick <= next,
        None => meeting.voting_from <= next && may_vote(world, seat.player()),
    };
    is_due && !seat.has_pending() && world.game_state.ended.is_none()
}

/// Checks an input and applies or queues it. The caller has checked any claims and ballot in it.
pub(in crate::sim) fn take_keyboard_input(
    world: &mut WorldState,
    input: &KeyboardInput,
) -> Result<(), EditError> {
    if world.game_state.ended.is_some() {
        return Err(EditError::GameOver);
    }
    if let KeyboardInput::TakeOver(player) = *input {
        return take_over(world, player);
    }
    let mut seat = world.keyboard.clone().ok_or(EditError::NoKeyboardSeat)?;
    let player = seat.player();
    let is_in_meeting = world.game_state.meeting.is_some();
    match *input {
        KeyboardInput::TakeOver(_) | KeyboardInput::HandBack => {
            hand_back(world);
            return Ok(());
        }
        KeyboardInput::Steer(heading) => {
            seat.steer(heading);
            // Moving closes the cameras or the admin table, but does not break off work whose key is held.
            let is_holding = world
                .actor(player)
                .status
                .activity
                .work()
                .is_some_and(WorkKind::is_held);
            if heading != Heading::NONE && !is_holding {
                interrupt_keyboard_player(world, player);
            }
        }
        KeyboardInput::WalkTo(_) if is_in_meeting => return Err(EditError::InMeeting),
        KeyboardInput::WalkTo(to) => {
            seat.walk_to(to);
            interrupt_keyboard_player(world, player);
        }
        KeyboardInput::Act(goal) if !controls(world, player).allow(goal) => {
            return Err(EditError::Illegal(player));
        }
        KeyboardInput::Say(_) if !may_speak(world, player) => {
            return Err(EditError::Illegal(player));
        }
        KeyboardInput::Vote(_) if !may_vote(world, player) => {
            return Err(EditError::Illegal(player));
        }
        KeyboardInput::Act(_)
        | KeyboardInput::Release
        | KeyboardInput::Say(_)
        | KeyboardInput::Vote(_) => {
            seat.queue(input.clone());
        }
    }
    world.keyboard = Some(seat);
    Ok(())
}

/// Gives a player to the keyboard, and hands any other back.
fn take_over(world: &mut WorldState, player: PlayerId) -> Result<(), EditError> {
    if !world.game_state.everyone().contains(player) {
        return Err(EditError::NoSuchPlayer);
    }
    hand_back(world);
    world.emit(EventKind::Edit {
        what: format!("{player} is played from the keyboard"),
    });
    world.keyboard = Some(KeyboardSeat::new(player));
    world.actor_mut(player).stop();
    // An outside seat may have a question open.
    world.prompts.withdraw(player);
    Ok(())
}

/// Gives the keyboard's player back to its agent.
fn hand_back(world: &mut WorldState) {
    let Some(player) = world.keyboard.take().map(|seat| seat.player()) else {
        return;
    };
    world.emit(EventKind::Edit {
        what: format!("{player} is handed back to its agent"),
    });
    world.actor_mut(player).stop();
    world.prompt_for_goal(player, Occasion::Edited);
}

/// Stops the player's work or walk. A crawl between vents goes on.
fn interrupt_keyboard_player(world: &mut WorldState, player: PlayerId) {
    if !world.actor(player).status.activity.is_venting() {
        world.actor_mut(player).stop();
    }
}

fn controls(world: &WorldState, player: PlayerId) -> Controls<'_> {
    Controls {
        reach: world.reach(),
        player,
        activity: world.actor(player).status.activity,
        places: world.actors.iter().map(|actor| actor.at).collect(),
    }
}

fn may_speak(world: &WorldState, player: PlayerId) -> bool {
    let meeting = world.game_state.meeting.as_ref();
    world.game_state.is_alive(player) && meeting.is_some_and(|meeting| meeting.verdict.is_none())
}

fn may_vote(world: &WorldState, player: PlayerId) -> bool {
    let meeting = world.game_state.meeting.as_ref();
    may_speak(world, player)
        && meeting.is_some_and(|meeting| meeting.is_open_to_vote(player, world.tick))
}

/// Carries out the queued inputs. This comes before anyone moves, so that what was within reach on
/// screen still is.
pub(in crate::sim) fn carry_out_pending_inputs(world: &mut WorldState) {
    let Some(seat) = &mut world.keyboard else {
        return;
    };
    let player = seat.player();
    if world.game_state.meeting.is_some() {
        seat.cancel_walk();
    }
    for input in seat.take_pending() {
        match input {
            KeyboardInput::Act(goal) if controls(world, player).allow(goal) => {
                act_at_once(world, player, goal)
            }
            KeyboardInput::Release => interrupt_keyboard_player(world, player),
            KeyboardInput::Say(claims) => make_statement(world, player, claims, String::new()),
            KeyboardInput::Vote(ballot) if may_vote(world, player) => {
                cast_vote(world, player, ballot)
            }
            _ => {}
        }
    }
}

/// Carries out a goal that is within reach, with no walk to it.
fn act_at_once(world: &mut WorldState, player: PlayerId, goal: Goal) {
    if !goal.is_instant()
        && let Some(seat) = &mut world.keyboard
    {
        seat.cancel_walk();
    }
    let is_in_vent = world.actor(player).status.activity.is_hidden();
    match goal {
        Goal::Report(victim) => begin_meeting(world, player, world.game_state.body_of(victim)),
        Goal::CallMeeting => press_button(world, player),
        Goal::Kill(victim) => kill(world, Some(player), victim),
        Goal::Vent(vent) if !is_in_vent => enter_vent(world, player, vent),
        _ => match goal.console(&world.game_state.player(player).tasks) {
            Some(console) => {
                let face = world.level.map.consoles[console.index()].at;
                world.actor_mut(player).status.goal = Some(goal);
                world.actor_mut(player).face(face);
                begin_work(world, player, goal, console);
                stay_at_screen(world, player);
            }
            None => adopt_goal(world, player, goal),
        },
    }
}

/// Makes a look at the cameras or the admin table last until the person leaves.
fn stay_at_screen(world: &mut WorldState, player: PlayerId) {
    let Activity::Working { work, until, .. } = &mut world.actor_mut(player).status.activity else {
        return;
    };
    if work.is_held() {
        return;
    }
    *until = Tick::NEVER;
    if *work == WorkKind::Admin {
        show_head_count(world, player);
    }
}
