//! Deals roles and tasks from the seed.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::map::{Level, PlayableTask, TaskKind};
use crate::params::Params;
use crate::sim::{AssignedStage, Assignment, Life, Player, PlayerId, PlayerSet, Role, Tick};

/// A use of chance. Each has its own stream of random numbers, so that a change to one shifts no other.
#[derive(Clone, Copy)]
pub enum Stream {
    Table,
    Tasks(PlayerId),
    Mind(PlayerId),
    #[cfg_attr(
        not(feature = "paint"),
        allow(dead_code, reason = "only painting draws from it")
    )]
    Tail(PlayerId),
    ImpostorStyle,
    Opening,
}

/// The random numbers for one use of chance in the game of that `seed`.
pub fn random_stream(seed: u64, stream: Stream) -> Pcg64Mcg {
    let (purpose, PlayerId(player)) = match stream {
        Stream::Table => (0, PlayerId(0)),
        Stream::Tasks(player) => (1, player),
        Stream::Mind(player) => (2, player),
        Stream::Tail(player) => (3, player),
        Stream::ImpostorStyle => (4, PlayerId(0)),
        Stream::Opening => (5, PlayerId(0)),
    };
    let game: u64 = Pcg64Mcg::seed_from_u64(seed).random();
    Pcg64Mcg::seed_from_u64(game.wrapping_add(purpose << 8 | u64::from(player)))
}

/// Deals each player a role and a list of tasks. All get the same common tasks.
pub(in crate::sim) fn deal(level: &Level, rules: &Params, seed: u64) -> Vec<Player> {
    let everyone = PlayerSet::first(rules.game.players as usize);
    let mut table = random_stream(seed, Stream::Table);
    let common = shuffled_tasks(level, TaskKind::Common, &mut table);
    let mut seats: Vec<PlayerId> = everyone.iter().collect();
    seats.shuffle(&mut table);
    let impostors = &seats[..rules.game.impostors as usize];

    let players = everyone.iter().map(|id| {
        let mut random = random_stream(seed, Stream::Tasks(id));
        let piles = [
            (common.clone(), rules.tasks.common),
            (
                shuffled_tasks(level, TaskKind::Long, &mut random),
                rules.tasks.long,
            ),
            (
                shuffled_tasks(level, TaskKind::Short, &mut random),
                rules.tasks.short,
            ),
        ];
        // A map that is short of one kind of task makes up the number from the others.
        let mut hand = Vec::new();
        let mut spare = Vec::new();
        for (pile, wanted) in &piles {
            let (taken, left) = pile.split_at(pile.len().min(*wanted as usize));
            hand.extend(taken);
            spare.extend(left);
        }
        let wanted = piles.iter().map(|(_, wanted)| *wanted as usize).sum();
        let hand = hand.into_iter().chain(spare.into_iter().rev()).take(wanted);
        Player {
            role: if impostors.contains(&id) {
                Role::Impostor
            } else {
                Role::Crew
            },
            life: Life::Alive,
            tasks: Arc::new(hand.map(|task| assign(level, task, &mut random)).collect()),
            kill_ready: Tick(0).after(rules.kill.first_cooldown),
            button_presses: 0,
        }
    });
    players.collect()
}

/// The map's tasks of one kind, shuffled.
fn shuffled_tasks(level: &Level, kind: TaskKind, random: &mut Pcg64Mcg) -> Vec<usize> {
    let tasks = &level.play_area.tasks;
    let mut pile: Vec<usize> = (0..tasks.len())
        .filter(|&i| level.map.tasks[tasks[i].id.index()].kind == kind)
        .collect();
    pile.shuffle(random);
    pile
}

/// Picks a console for each stage of a task, a different one each time where the map allows.
fn assign(level: &Level, task: usize, random: &mut Pcg64Mcg) -> Assignment {
    let PlayableTask {
        id,
        stages: choices,
    } = &level.play_area.tasks[task];
    let task = &level.map.tasks[id.index()];
    let mut stages: Vec<AssignedStage> = Vec::new();
    for (stage, choices) in task.stages.iter().zip(choices) {
        let mut choices = choices.clone();
        choices.shuffle(random);
        let unused = choices
            .iter()
            .find(|&&console| stages.iter().all(|used| used.console != console));
        stages.push(AssignedStage {
            console: *unused.unwrap_or(&choices[0]),
            seconds: stage.seconds,
        });
    }
    Assignment {
        name: task.name.as_str().into(),
        visual: task.visual,
        stages: stages.into(),
        stages_done: 0,
    }
}
