//! Tests of the balance report.

use std::cell::RefCell;
use std::sync::atomic::AtomicBool;

use super::example::Example;
use super::suggestion::Advice;
use super::watched_game::WatchedGame;
use super::*;
use crate::game::tests::setup;
use crate::game::{Run, Setup};
use crate::geom::pt;
use crate::map::tests::{area, rectangle};
use crate::map::{Level, Map, make_playable};
use crate::params::Params;
use crate::sim::{Cause, EventKind, SabotageKind, Tick, Winner};
use crate::study::Pool;

static NEVER_STOP: AtomicBool = AtomicBool::new(false);

fn report(base: Setup, games: u64, target: f64, threads: usize) -> BalanceReport {
    let report = RefCell::new(BalanceReport::new(base, 5..5 + games, target).unwrap());
    pollster::block_on(BalanceReport::fill(
        || report.borrow_mut(),
        Pool {
            threads,
            stop: &NEVER_STOP,
        },
    ))
    .unwrap();
    report.into_inner()
}

fn played(example: Example, base: &Setup) -> Run {
    let mut run = Run::new(&example.setup(base)).unwrap();
    run.wait_for(Tick::NEVER).unwrap();
    run
}

#[test]
fn the_figures_are_those_of_the_games_and_each_example_shows_its_figure() {
    let base = setup("skeld", 0, |_| {});
    let report = report(base.clone(), 3, 0.5, 2);
    let games: Vec<_> = (5..8)
        .map(|seed| {
            Setup {
                seed,
                ..base.clone()
            }
            .play(|_, _| {})
            .unwrap()
        })
        .collect();
    let baseline = &report.findings.baseline;
    let wins = games
        .iter()
        .filter(|game| game.winner == Winner::Crew)
        .count();
    assert_eq!(baseline.tally.win_rate().unwrap().value, wins as f64 / 3.0);
    let kills: u64 = baseline
        .places
        .values()
        .map(|place| place.kills.count)
        .sum();
    assert_eq!(
        kills,
        games.iter().map(|game| u64::from(game.kills)).sum::<u64>()
    );

    for (cause, count) in Cause::ALL.into_iter().zip(baseline.endings) {
        assert_eq!(
            count.count as usize,
            games.iter().filter(|game| game.cause == cause).count()
        );
        if let Some(example) = count.first {
            assert_eq!(
                played(example, &base)
                    .history()
                    .at(example.tick)
                    .game_state
                    .ended,
                Some(cause)
            );
        }
    }
    let (area, place) = baseline.places_by_kills()[0];
    let example = place.kills.first.unwrap();
    let run = played(example, &base);
    let shown = run.history().at(example.tick.plus(120));
    let is_the_kill = |kind: &EventKind| matches!(kind, EventKind::Kill { at, .. } if base.level.area_at(*at) == Some(area));
    assert!(
        shown
            .recent(0.01)
            .iter()
            .any(|event| is_the_kill(&event.kind))
    );

    let lever = report.levers()[0];
    let example = lever.example().unwrap();
    let winner = |change| {
        Example {
            change: Some(change),
            ..example
        }
        .setup(&base)
        .play(|_, _| {})
        .unwrap()
        .winner
    };
    assert_ne!(winner(lever.low), winner(lever.high));

    // The reactor is at the far west of the ship, and Navigation at the far east.
    let reactor = &report.findings.repairs[0];
    assert_eq!(
        (reactor.kind, base.level.area_name(reactor.from)),
        (SabotageKind::Reactor, "Navigation")
    );
    assert!(reactor.seconds > reactor.path[0].distance(*reactor.path.last().unwrap()) / 4.0);
}

#[test]
fn levers_are_ranked_and_the_advice_moves_the_win_rate_toward_the_target() {
    let base = setup("vision-lab", 0, |rules| rules.game.players = 6);
    let report = report(base.clone(), 24, 0.9, 2);
    let effects: Vec<f64> = report
        .levers()
        .iter()
        .map(|lever| lever.effect().unwrap().value)
        .collect();
    assert!(effects.is_sorted_by(|a, b| a.abs() >= b.abs()));
    let impostors = report
        .levers()
        .into_iter()
        .find(|lever| lever.tunable().key == "game.impostors")
        .unwrap();
    assert!(impostors.effect().unwrap().value < 0.0);
    assert!(
        report
            .levers()
            .iter()
            .all(|lever| !lever.tunable().key.starts_with("agents."))
    );
    let suggestions = report.findings.advice.as_ref().unwrap().suggestions();
    assert!((2..=3).contains(&suggestions.len()));
    assert!(
        suggestions[0].crew_wins.value > report.findings.baseline.tally.win_rate().unwrap().value
    );
    assert!(
        suggestions
            .iter()
            .any(|own| matches!(own.remedy, Remedy::Map(_)))
    );
    for suggestion in suggestions {
        assert!(suggestion.outcome().contains("Without it"));
        assert!(suggestion.remedy.applied(&base.params).check().is_ok());
        assert!(suggestion.outcome().contains("A game lasted"));
        if let Remedy::Rules(changes) = &suggestion.remedy {
            assert!(
                changes.iter().all(|change| change.raw % 0.5 == 0.0),
                "{changes:?}"
            );
        }
    }
}

#[test]
fn timeouts_or_a_handful_of_games_are_never_called_fair() {
    let hurried = report(
        setup("vision-lab", 0, |rules| rules.game.time_limit = 10.0),
        3,
        0.5,
        2,
    );
    assert_eq!(hurried.findings.advice, Some(Advice::TooManyTimeouts));
    assert_eq!(hurried.short_verdict(), "Time decides too many games");
    let few = report(setup("vision-lab", 0, |_| {}), 3, 0.5, 2);
    assert_eq!(few.findings.advice, Some(Advice::TooFewGames));
    assert_eq!(few.short_verdict(), "Too few games to tell");
}

#[test]
fn either_side_is_offered_changes_to_each_bundled_map() {
    for name in ["skeld", "long-haul", "outpost"] {
        let base = setup(name, 0, |_| {});
        let mut baseline = super::baseline::Baseline::new(&base.level);
        for seed in 0..12 {
            baseline.add(
                &base,
                WatchedGame::play(&Setup {
                    seed,
                    ..base.clone()
                })
                .unwrap(),
            );
        }
        for is_for_crew in [false, true] {
            let edits = super::map_edit::MapEdit::candidates(&base.level, &baseline, is_for_crew);
            assert!(
                edits.iter().any(|(_, level)| level.map != base.level.map),
                "{name}"
            );
        }
    }
}

#[test]
fn the_one_setting_that_an_older_workspace_advised_is_still_offered() {
    let stored = r#"{"Set": {"change": {"key": "kill.cooldown", "value": 21.5},
        "crew_wins": {"value": 0.5, "low": 0.4, "high": 0.6}, "games": 600}}"#;
    let advice: Advice = serde_json::from_str(stored).unwrap();
    assert_eq!(
        advice.suggestions()[0]
            .remedy
            .applied(&Params::default())
            .kill
            .cooldown,
        21.5
    );
    assert_eq!(
        serde_json::from_value::<Advice>(serde_json::to_value(&advice).unwrap()).unwrap(),
        advice
    );
}

#[test]
fn a_verdict_names_only_a_side_that_wins_too_often_and_only_ways_in_which_it_does() {
    let base = setup("vision-lab", 0, |_| {});
    let verdict = |endings: &[(Cause, u32)]| {
        let mut report = BalanceReport::new(base.clone(), 0..100, 0.5).unwrap();
        let sample = base.play(|_, _| {}).unwrap();
        for cause in endings
            .iter()
            .flat_map(|&(cause, games)| (0..games).map(move |_| cause))
        {
            let summary = crate::game::Summary {
                cause,
                winner: cause.winner(),
                ..sample.clone()
            };
            let game = WatchedGame {
                summary,
                kills: Vec::new(),
                sabotages: Vec::new(),
                first_visits: [].into(),
            };
            report.findings.baseline.add(&base, game);
        }
        report
            .headlines()
            .into_iter()
            .find_map(|cell| Some(cell.text.strip_prefix("That favours ")?.to_owned()))
    };
    assert_eq!(verdict(&[(Cause::Timeout, 100)]), None);
    assert_eq!(
        verdict(&[
            (Cause::Timeout, 60),
            (Cause::Tasks, 30),
            (Cause::Parity, 10)
        ]),
        None
    );
    assert_eq!(
        verdict(&[(Cause::Parity, 80), (Cause::Timeout, 20)]).unwrap(),
        "the impostors, who mostly win because they match the crew in number"
    );
    assert_eq!(
        verdict(&[(Cause::Tasks, 50), (Cause::Ejection, 50)]).unwrap(),
        "the crew, who win most often because every task is done, or because no impostor is left"
    );
}

#[test]
fn a_report_is_the_same_on_any_number_of_threads() {
    let texts = |threads| {
        let report = report(setup("vision-lab", 0, |_| {}), 2, 0.5, threads);
        let rows = Topic::ALL
            .into_iter()
            .flat_map(|topic| report.table(topic).rows);
        rows.flat_map(|row| row.cells)
            .map(|cell| (cell.text, cell.example))
            .collect::<Vec<_>>()
    };
    assert_eq!(texts(1), texts(3));
}

#[test]
fn a_room_that_lies_over_a_larger_floor_is_visited() {
    let ground = area("ground", rectangle(0.0, 0.0, 40.0, 20.0));
    let west = area("west", rectangle(0.0, 0.0, 12.0, 20.0));
    let map = Map {
        rooms: vec![west],
        corridors: vec![ground],
        button: Some(pt(30.0, 10.0)),
        ..Map::default()
    };
    let level = make_playable(&Level::compile(map).unwrap()).unwrap().level;
    let west = level.area_at(pt(5.0, 10.0)).unwrap();
    let game = WatchedGame::play(&Setup::new(level, Params::default(), 1)).unwrap();
    assert!(game.first_visits[&west].at.x <= 12.0);
}
