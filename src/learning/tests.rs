//! Tests of episodes, their observations and actions, and datasets.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use super::dataset::game_lines;
use super::*;
use crate::agent::{Answer, Mind, Question, Reply};
use crate::game::tests::setup;
use crate::game::{Game, Seat, Setup};
use crate::geom::pt;
use crate::remote::Message;
use crate::sim::{Charge, Claim, Life, PlayerId, Role, Tick};

fn episode(map: &str, seed: u64, seats: &[&str]) -> Episode {
    let seats: Vec<SeatChoice> = seats.iter().map(|seat| seat.parse().unwrap()).collect();
    Episode::new(
        setup(map, seed, |params| params.game.time_limit = 150.0),
        &seats,
    )
    .unwrap()
}

fn leave_to_built_in(episode: &mut Episode) {
    let answer = Answer::built_in(&episode.question().unwrap());
    episode.apply(answer).unwrap();
}

#[test]
fn the_mask_allows_every_choice_and_nothing_illegal() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut kinds_offered = BTreeSet::new();
    for (map, seed) in [("skeld", 1), ("skeld", 2), ("skeld", 3), ("vision-lab", 4)] {
        let mut episode = episode(map, seed, &["crew", "impostors"]);
        let names = episode.action_names();
        let size = episode
            .observation_names()
            .into_iter()
            .collect::<BTreeSet<_>>()
            .len();
        while let Some(player) = episode.game.awaited() {
            let mask = episode.mask(player);
            for offer in episode.question().unwrap().choices() {
                assert_eq!(
                    mask[names.iter().position(|name| name == offer.id()).unwrap()],
                    1
                );
                kinds_offered.insert(offer.kind().to_owned());
            }
            let tried = random.random_range(0..mask.len());
            assert_eq!(
                episode
                    .game
                    .check_answer(&episode.answer_numbered(tried).unwrap())
                    .is_ok(),
                mask[tried] == 1
            );
            let observation = episode.observation(player);
            assert!(
                observation.len() == size
                    && observation.iter().all(|value| (-1.0..=1.0).contains(value))
            );
            if mask[tried] == 1 {
                episode
                    .apply(episode.answer_numbered(tried).unwrap())
                    .unwrap();
            } else {
                leave_to_built_in(&mut episode);
            }
        }
    }
    assert_eq!(kinds_offered.len(), 22, "{kinds_offered:?}");
}

#[test]
fn seats_that_leave_every_turn_to_the_built_in_agent_play_its_game_and_are_counted() {
    let mut episode = episode("skeld", 7, &["crewmate", "impostor"]);
    while !episode.game.is_over() {
        leave_to_built_in(&mut episode);
    }
    let summary = episode.game.summary().unwrap();
    assert_eq!(summary.hash, episode.setup.play(|_, _| {}).unwrap().hash);
    assert_eq!(summary.built_in_turns as usize, episode.log.inputs.len());
    assert!(
        episode
            .to_run()
            .unwrap()
            .replay()
            .unwrap()
            .difference
            .is_none()
    );
    assert_eq!(
        Episode::from_log(episode.setup.clone(), &episode.log)
            .unwrap()
            .game
            .summary(),
        Some(summary.clone())
    );
    let everyone = episode.game.world.game_state.everyone().iter();
    let progress: Vec<_> = everyone.map(|player| episode.progress(player)).collect();
    let ejected = summary.ejected_crew + summary.ejected_impostors;
    assert_eq!(
        progress.iter().map(|own| own.kill).sum::<usize>(),
        summary.kills as usize
    );
    assert_eq!(
        progress.iter().map(|own| own.death).sum::<usize>(),
        (summary.kills + ejected) as usize
    );
    assert_eq!(progress.iter().any(|own| own.ejection > 0), ejected > 0);
    assert!(progress.iter().map(|own| own.task).sum::<usize>() >= summary.tasks_done as usize);
}

/// Changes all that the player cannot know of the others.
fn change_what_is_hidden(game: &mut Game, me: PlayerId) {
    let world = &mut game.world;
    let here = world.situation(me);
    let is_crew = here.role == Role::Crew;
    let unseen = here.others - here.sees;
    let others = here.others;
    for other in others.iter() {
        let state = &mut world.game_state.players[other.index()];
        state.kill_ready = state.kill_ready.plus(999);
        state.button_presses += 1;
    }
    for other in unseen.iter() {
        world.actors[other.index()].at = pt(69.0, 11.5);
        world.actors[other.index()].status.goal = None;
        if world.game_state.meeting.is_none()
            && world.game_state.is_alive(other)
            && other.index() % 2 == 0
        {
            world.game_state.players[other.index()].life = Life::Killed {
                tick: world.tick,
                by: None,
            };
        }
    }
    // Each role keeps its tasks, so that the task bar, which all can see, stays as it is.
    let seat_of = |role| {
        others
            .iter()
            .find(|&other| world.game_state.player(other).role == role)
            .map(PlayerId::index)
    };
    if is_crew
        && let Some(a) = seat_of(Role::Crew)
        && let Some(b) = seat_of(Role::Impostor)
        && let Ok([a, b]) = world.game_state.players.get_disjoint_mut([a, b])
    {
        std::mem::swap(&mut a.role, &mut b.role);
        std::mem::swap(&mut a.tasks, &mut b.tasks);
    }
}

#[test]
fn two_worlds_that_differ_only_in_what_a_player_cannot_know_look_the_same_to_it() {
    let all_that_is_told = |episode: &Episode, player| {
        let question = Message::question(
            episode.question_id(),
            &episode.question().unwrap(),
            None,
            None,
        )
        .line();
        (question, episode.observation(player), episode.mask(player))
    };
    let mut differing = 0;
    for seed in 0..4 {
        let mut episode = episode("skeld", seed, &["crewmate", "impostor"]);
        while let Some(player) = episode.game.awaited() {
            let mut other = episode.clone();
            change_what_is_hidden(&mut other.game, player);
            differing += usize::from(other.game.world.hash() != episode.game.world.hash());
            assert_eq!(
                all_that_is_told(&other, player),
                all_that_is_told(&episode, player)
            );
            leave_to_built_in(&mut episode);
        }
    }
    assert!(differing > 100);
}

#[test]
fn an_outside_seat_is_told_of_every_glance() {
    let mut episode = episode("skeld", 3, &["crew"]);
    let mut glimpses = Vec::new();
    while let Ok(question) = episode.question() {
        glimpses.extend(
            question
                .glances()
                .iter()
                .flat_map(|glance| glance.saw.iter().map(|seen| (glance.tick, seen.clone()))),
        );
        leave_to_built_in(&mut episode);
    }
    let run = episode.to_run().unwrap();
    let is_true = |(tick, seen): &&(Tick, crate::agent::Glimpse)| {
        run.history()
            .at(*tick)
            .place(seen.player)
            .within(0.01, seen.at)
    };
    assert!(glimpses.len() > 1000);
    // On the tick of a meeting, the history has everyone at the table already.
    assert!(glimpses.iter().filter(is_true).count() * 100 >= glimpses.len() * 99);
    assert!(glimpses.iter().any(|(_, seen)| seen.console.is_some()));
}

#[test]
fn an_outside_seat_is_told_of_the_doors_that_it_has_locked() {
    let mut episode = episode("skeld", 3, &["impostor"]);
    let lock = episode
        .action_names()
        .iter()
        .position(|name| name == "lock:cafeteria")
        .unwrap();
    let player = episode.game.awaited().unwrap();
    episode
        .apply(episode.answer_numbered(lock).unwrap())
        .unwrap();
    while !episode
        .question()
        .unwrap()
        .knowledge()
        .closed_doors
        .contains(&"cafeteria-south".to_owned())
    {
        leave_to_built_in(&mut episode);
    }
    let feature = episode
        .observation_names()
        .iter()
        .position(|name| name == "door:cafeteria-south.closed")
        .unwrap();
    assert_eq!(episode.observation(player)[feature], 1.0);
}

fn lines_of<'a>(lines: &'a [Value], kind: &'a str) -> impl Iterator<Item = &'a Value> {
    lines.iter().filter(move |line| line["type"] == kind)
}

#[test]
fn a_dataset_holds_the_usual_game_in_which_only_impostors_lie() {
    let mut lies = 0;
    for seed in 0..6 {
        let setup = setup("skeld", seed, |params| {
            params.ship.vent_time = 0.5 + seed as f64 / 2.0
        });
        let lines = game_lines(&setup, false).unwrap();
        assert_eq!(lines[0]["hash"], setup.play(|_, _| {}).unwrap().hash);
        assert_eq!(
            [&lines[0]["built_in_turns"], &lines[0]["outside_turns"]],
            [0, 0]
        );
        for decision in lines_of(&lines, "decision").filter(|line| line["ask"] != "speak") {
            assert!(
                decision["choices"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|offer| offer["id"] == decision["choice"])
            );
        }
        for lie in lines_of(&lines, "statement").filter(|line| line["knew_better"] == true) {
            assert_eq!(
                (&lie["role"], &lie["truth"]),
                (&json!("impostor"), &json!("false")),
                "{lie}"
            );
            lies += 1;
        }
    }
    assert!(lies > 0);
}

#[test]
fn glances_are_in_a_dataset_only_on_request_and_change_nothing_else() {
    let setup = setup("skeld", 1, |params| params.game.time_limit = 10.0);
    let mut lines = game_lines(&setup, true).unwrap();
    assert!(lines_of(&lines, "decision").any(|line| line["glances"][0]["radius"].is_number()));
    for line in &mut lines {
        line.as_object_mut().unwrap().shift_remove("glances");
    }
    assert_eq!(lines, game_lines(&setup, false).unwrap());
}

#[test]
fn each_claim_of_an_outside_crewmate_is_marked_by_what_happened() {
    struct Storyteller(Option<crate::geom::Point>);
    impl Mind for Storyteller {
        fn answer(&mut self, question: &Question<'_>) -> Reply {
            let at = *self.0.get_or_insert(question.here.at);
            let other = question.knowledge().others.iter().next();
            let Some(player) = other.filter(|_| question.ask() == crate::Ask::Speak) else {
                return Reply::Ready(Answer::built_in(question));
            };
            let tick = Tick(0);
            let claims = [
                Claim::WasAt { at, tick },
                Claim::WasAt {
                    at: at + pt(20.0, 0.0),
                    tick,
                },
                Claim::Accuses {
                    player,
                    charge: Charge::Vent,
                    at,
                    tick,
                },
                Claim::Accuses {
                    player,
                    charge: Charge::Speed,
                    at,
                    tick,
                },
            ];
            Reply::Ready(
                claims
                    .into_iter()
                    .fold(Answer::new(&question.choices()[0]), Answer::claiming),
            )
        }
    }
    let mut setup: Setup = setup("skeld", 2, |_| {});
    setup
        .lineup
        .add(Seat::Side(Role::Crew), || Storyteller(None));
    let lines = game_lines(&setup, false).unwrap();
    let marks = lines_of(&lines, "statement")
        .filter(|line| line["role"] == "crew")
        .take(4);
    assert_eq!(
        marks
            .map(|line| json!([line["truth"], line["knew_better"]]))
            .collect::<Value>(),
        json!([
            ["true", false],
            ["false", true],
            ["false", true],
            ["unverifiable", false]
        ])
    );
    assert!(lines[0]["built_in_turns"].as_u64() > Some(0));
}
