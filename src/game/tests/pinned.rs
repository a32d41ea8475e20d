//! Games whose every event, position, choice and belief is pinned in `tests/pinned-games.txt`.
//!
//! A change that is meant to alter games rewrites that file: `UPDATE_SNAPSHOTS=1 cargo test pinned`.

use std::hash::Hasher;
use std::path::Path;

use fnv::FnvHasher;

use super::*;
use crate::sim::tests::{BLUE, PINK, room};

const PINS: &str = "tests/pinned-games.txt";

/// Takes a legal choice that depends only on the tick and the number of choices.
struct Arbitrary;

impl Mind for Arbitrary {
    fn answer(&mut self, question: &Question<'_>) -> Reply {
        let choices = question.choices();
        let choice = &choices[(question.tick() as usize * 31 + 7) % 101 % choices.len()];
        let answer = Answer::new(choice).because("why not").saying("hm");
        Reply::Ready(answer.suspecting("red", 0.25).scoring(&choices[0], 1.5))
    }
}

/// Of all that a history shows, in words that do not depend on the names of types.
fn fingerprint(history: &History) -> u64 {
    let mut hasher = FnvHasher::default();
    let end = history.at(Tick::NEVER);
    for event in end.events() {
        hasher.write(&event.tick.0.to_le_bytes());
        hasher.write(history.at(event.tick).describe(&event.kind).as_bytes());
    }
    for player in end.game_state.everyone().iter() {
        for at in end.places(player) {
            hasher.write(&at.x.to_le_bytes());
            hasher.write(&at.y.to_le_bytes());
        }
        for decision in end.decisions(player) {
            hasher.write(&decision.tick.0.to_le_bytes());
            for scored in decision.ranked.iter() {
                hasher.write(&scored.score().to_le_bytes());
            }
        }
        for item in end.evidence(player) {
            hasher.write(item.describe(end.level).as_bytes());
        }
        for other in end.game_state.everyone().iter() {
            hasher.write(&end.suspicion(player).of(other).to_le_bytes());
        }
    }
    hasher.finish()
}

fn lobby(map: &str, seed: u64, settings: &[(&str, &str)]) -> Setup {
    let mut params = Params::default();
    for &(key, value) in settings {
        params.set(key, value).unwrap();
    }
    Setup::new(
        crate::files::load_map(Path::new(map)).unwrap(),
        params,
        seed,
    )
}

/// Plays to each tick in turn, and makes its edit there. One for an earlier tick forks the run.
fn edited(setup: &Setup, edits: Vec<(u32, Edit)>) -> Run {
    let mut run = Run::new(setup).unwrap();
    for (tick, edit) in edits {
        run.wait_for(Tick(tick)).unwrap();
        run.edit(Tick(tick), edit, None).unwrap();
    }
    run
}

fn seated(seed: u64, seats: &[&str]) -> Setup {
    let mut setup = lobby("skeld", seed, &[("game.time_limit", "90")]);
    for seat in seats {
        setup.lineup.seat(seat, || Arbitrary).unwrap();
    }
    setup
}

fn rule_edit(key: &str, value: &str) -> Edit {
    Edit::Rules(lobby("skeld", 0, &[(key, value)]).params)
}

fn map_edit(change: impl FnOnce(&mut crate::map::Map)) -> Edit {
    let mut map = (*SKELD.map).clone();
    change(&mut map);
    Edit::Level(Arc::new(Level::compile(map).unwrap()))
}

fn plain_games() -> Vec<(String, Run)> {
    let lobbies: [(&str, &[(&str, &str)]); 6] = [
        ("usual", &[]),
        ("small", &[("game.players", "5"), ("game.impostors", "1")]),
        ("full", &[("game.players", "15"), ("game.impostors", "3")]),
        (
            "witness",
            &[
                ("agents.crew", "witness"),
                ("meeting.reveal_roles", "false"),
            ],
        ),
        (
            "random",
            &[("agents.crew", "random"), ("agents.glance_interval", "11")],
        ),
        (
            "hasty",
            &[
                ("kill.cooldown", "8"),
                ("sabotage.cooldown", "6"),
                ("meeting.button_uses", "3"),
            ],
        ),
    ];
    let mut games = Vec::new();
    for map in ["skeld", "vision-lab"] {
        for (name, settings) in lobbies {
            let seeds = if name == "usual" { 1..6 } else { 1..3 };
            for seed in seeds {
                games.push((
                    format!("{map}-{name}-{seed}"),
                    edited(&lobby(map, seed, settings), Vec::new()),
                ));
            }
        }
    }
    games.push((
        "small-map".to_owned(),
        edited(&lobby("tests/formats/map-1.ron", 1, &[]), Vec::new()),
    ));
    games
}

fn changed_games() -> Vec<(String, Run)> {
    let skeld = |seed| lobby("skeld", seed, &[]);
    let wall = || map_edit(|map| map.walls.push(line("new", pt(30.0, -6.0), pt(31.0, 6.0))));
    let fewer = map_edit(|map| map.remove_all(&[Item::Console(3), Item::Door(0), Item::Vent(13)]));
    let interventions = [
        (60, Intervention::Move(GREEN, pt(0.0, 0.0))),
        (90, Intervention::Order(PINK, Goal::Patrol(room("medbay")))),
        (120, Intervention::Sabotage(SabotageKind::Reactor)),
        (200, Intervention::Repair),
        (240, Intervention::Lock(room("cafeteria"))),
        (300, Intervention::Kill(GREEN)),
        (500, Intervention::CallMeeting(BLUE)),
    ];
    let interventions =
        interventions.map(|(tick, intervention)| (tick, Edit::Intervene(intervention)));
    let mut dismissed = edited(&seated(4, &["green", "impostors"]), Vec::new());
    dismissed.wait_for(Tick(900)).unwrap();
    dismissed.dismiss(GREEN).unwrap();
    let games = [
        (
            "rules",
            edited(
                &skeld(1),
                vec![(0, radius(3.0)), (700, rule_edit("game.walk_speed", "5.5"))],
            ),
        ),
        ("maps", edited(&skeld(2), vec![(90, wall()), (400, fewer)])),
        ("interventions", edited(&skeld(3), interventions.into())),
        (
            "forks",
            edited(
                &skeld(4),
                vec![(4_000, radius(9.0)), (3_700, wall()), (800, radius(7.0))],
            ),
        ),
        ("outside-crew", edited(&seated(1, &["crew"]), Vec::new())),
        (
            "outside-impostors",
            edited(&seated(2, &["impostors"]), Vec::new()),
        ),
        (
            "outside-fork",
            edited(
                &seated(3, &["red", "blue"]),
                vec![(1_500, wall()), (600, wall())],
            ),
        ),
        ("outside-dismissed", dismissed),
    ];
    games.map(|(name, run)| (name.to_owned(), run)).into()
}

#[test]
fn every_pinned_game_is_played_as_it_was_pinned() {
    let mut played = String::new();
    for (name, mut run) in plain_games().into_iter().chain(changed_games()) {
        run.wait_for(Tick::NEVER).unwrap();
        let summary = run.game().unwrap().summary().unwrap();
        played += &format!(
            "{name} {} {} {:016x}\n",
            summary.ticks,
            summary.hash,
            fingerprint(run.history())
        );
    }
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(PINS, &played).unwrap();
    }
    let pinned = std::fs::read_to_string(PINS).unwrap();
    assert_eq!(
        played.lines().collect::<Vec<_>>(),
        pinned.lines().collect::<Vec<_>>()
    );
}
