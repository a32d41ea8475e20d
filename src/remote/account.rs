//! A question as a short text, fit for a prompt.

use super::message::State;
use crate::agent::{Detail, Perceived, Question};
use crate::sim::{Prompt, Role};

/// Comings and goings past this many are left out, the oldest first. The data has them all.
const MOST_MOVEMENTS: usize = 12;

pub fn account(question: &Question, state: &State, perceived: &[Perceived]) -> String {
    let (here, State { player, partners, .. }) = (question.here, state);
    let mut lines = vec![match state.role {
        Role::Crew => format!("You are {player}, a crewmate."),
        Role::Impostor if partners.is_empty() => format!("You are {player}, the only impostor."),
        Role::Impostor => format!("You are {player}, an impostor with {partners}."),
    }];

    let is_movement = |item: &&Perceived| match item.detail {
        Detail::Saw { doing, .. } => doing != "visual_task",
        Detail::LostSight { .. } | Detail::WasIn { .. } | Detail::TaskBarMoved => true,
        _ => false,
    };
    let mut surplus = perceived.iter().filter(is_movement).count().saturating_sub(MOST_MOVEMENTS);
    for item in perceived {
        if surplus > 0 && is_movement(&item) {
            surplus -= 1;
        } else {
            lines.push(format!("{} {}", item.tick, item.text));
        }
    }

    let Prompt::Choose(cue) = question.prompt else {
        let turn = if question.prompt == Prompt::Vote { "vote" } else { "speak" };
        lines.push(format!("You are in a meeting with {}. It is your turn to {turn}.", state.others));
        return lines.join("\n");
    };
    let manner = if !state.alive {
        "a ghost "
    } else if state.in_vent {
        "inside a vent "
    } else {
        ""
    };
    lines.push(format!(
        "It is {}. You are {manner}in {}, and see {}.",
        here.tick,
        state.place.room(),
        state.in_view
    ));
    lines.extend(
        state.bodies.iter().map(|body| format!("{}'s body lies in {}.", body.player, body.place.room())),
    );
    lines.extend(state.sabotage.iter().map(|alarm| {
        let left = alarm.seconds_left.map_or(String::new(), |seconds| {
            format!("; the crew loses in {seconds:.0} s unless it is repaired")
        });
        format!("Sabotage of the {}{left}.", alarm.system.name())
    }));
    let tasks: Vec<String> = state
        .tasks
        .iter()
        .filter_map(|task| Some(format!("{} in {}", task.name, task.next.as_ref()?.room())))
        .collect();
    let verb = if state.role == Role::Crew { "left" } else { "to fake" };
    lines.extend((!tasks.is_empty()).then(|| format!("Tasks {verb}: {}.", tasks.join(", "))));
    lines.extend(state.task_bar.map(|share| format!("The task bar is at {:.0}%.", share * 100.0)));
    lines.extend(state.kill_cooldown.map(|wait| {
        if wait > 0.0 { format!("You can kill in {:.0} s.", wait.ceil()) } else { "You can kill.".to_owned() }
    }));
    lines.extend(
        here.goal.map(|goal| format!("Your goal so far: {}.", goal.describe(here.level, here.tasks))),
    );
    lines.push(format!("Choose a goal. The occasion: {}.", cue.text()));
    lines.join("\n")
}
