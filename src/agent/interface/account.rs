//! A question as a short text, fit for a prompt.

use crate::agent::{Behavior, Detail, Knowledge, Perceived};
use crate::sim::{Prompt, Role, Situation};

/// Comings and goings past this many are left out, the oldest first. The data has them all.
const MAX_MOVEMENTS: usize = 12;

/// Writes who the player is, what it has perceived since its last question, and what it is asked.
pub(in crate::agent) fn account(
    prompt: Prompt,
    here: &Situation,
    perceived: &[Perceived],
) -> String {
    let known = Knowledge::new(here);
    let Knowledge {
        player,
        partners,
        others,
        ..
    } = &known;
    let mut lines = vec![match known.role {
        Role::Crew => format!("You are {player}, a crewmate."),
        Role::Impostor if partners.is_empty() => format!("You are {player}, the only impostor."),
        Role::Impostor => format!("You are {player}, an impostor with {partners}."),
    }];

    let mut surplus = perceived
        .iter()
        .filter(|item| is_movement(item))
        .count()
        .saturating_sub(MAX_MOVEMENTS);
    for item in perceived {
        if surplus > 0 && is_movement(item) {
            surplus -= 1;
        } else {
            lines.push(format!("{} {}", item.tick, item.text));
        }
    }

    match prompt {
        Prompt::Speak => lines.push(format!(
            "You are in a meeting with {others}. It is your turn to speak."
        )),
        Prompt::Vote => lines.push(format!(
            "You are in a meeting with {others}. It is your turn to vote."
        )),
        Prompt::Choose(occasion) => {
            describe_surroundings(&known, here, &mut lines);
            lines.push(format!("Choose a goal. The occasion: {}.", occasion.text()));
        }
    }
    lines.join("\n")
}

/// Whether the item only tells of comings and goings, and so may be left out.
fn is_movement(item: &Perceived) -> bool {
    match item.detail {
        Detail::Saw { doing, .. } => doing != Behavior::VisualTask,
        Detail::LostSight { .. } | Detail::WasIn { .. } | Detail::TaskBarMoved => true,
        _ => false,
    }
}

/// Adds the lines that a choice of goal needs: place, bodies, sabotage, tasks and cooldown.
fn describe_surroundings(known: &Knowledge, here: &Situation, lines: &mut Vec<String>) {
    let manner = if !known.alive {
        "a ghost "
    } else if known.in_vent {
        "inside a vent "
    } else {
        ""
    };
    lines.push(format!(
        "It is {}. You are {manner}in {}, and see {}.",
        here.tick, known.place.room, known.in_view
    ));
    for body in &known.bodies {
        lines.push(format!(
            "{}'s body lies in {}.",
            body.player, body.place.room
        ));
    }
    if let Some(alarm) = &known.sabotage {
        let system = alarm.system.name();
        lines.push(match alarm.seconds_left {
            Some(seconds) => {
                format!("Sabotage of the {system}; the crew loses in {seconds:.0} s unless it is repaired.")
            }
            None => format!("Sabotage of the {system}."),
        });
    }
    let tasks: Vec<String> = known
        .tasks
        .iter()
        .filter_map(|task| Some(format!("{} in {}", task.name, task.next.as_ref()?.room)))
        .collect();
    if !tasks.is_empty() {
        let verb = if known.role == Role::Crew {
            "left"
        } else {
            "to fake"
        };
        lines.push(format!("Tasks {verb}: {}.", tasks.join(", ")));
    }
    if let Some(share) = known.task_bar {
        lines.push(format!("The task bar is at {:.0}%.", share * 100.0));
    }
    match known.kill_cooldown {
        Some(wait) if wait > 0.0 => lines.push(format!("You can kill in {:.0} s.", wait.ceil())),
        Some(_) => lines.push("You can kill.".to_owned()),
        None => {}
    }
    if let Some(goal) = here.goal {
        lines.push(format!(
            "Your goal so far: {}.",
            goal.describe(here.level, here.tasks)
        ));
    }
}
