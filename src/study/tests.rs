//! Tests of sweeps, searches and their statistics.

use std::sync::atomic::AtomicBool;

use super::*;
use crate::agent::Belief;
use crate::game::tests::setup;
use crate::game::{Condition, Setup, Summary};
use crate::params::{Params, Tunable};
use crate::sim::{PlayerId, PlayerSet, Winner};

static NEVER_STOP: AtomicBool = AtomicBool::new(false);
static POOL: Pool = Pool {
    threads: 2,
    stop: &NEVER_STOP,
};

fn values(text: &str) -> Result<String, String> {
    let axis: SweepAxis = text
        .parse()
        .map_err(|error: super::error::SweepError| error.to_string())?;
    Ok(axis
        .values
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" "))
}

#[test]
fn an_axis_is_a_list_or_a_range_with_both_ends() {
    assert_eq!(
        values("vision.lights_factor=0.1..0.4:0.1").unwrap(),
        "0.1 0.2 0.3 0.4"
    );
    assert_eq!(values("game.players = 6..11:2").unwrap(), "6 8 10");
    assert_eq!(
        values("agents.crew=Bayes, random, BAYES").unwrap(),
        "bayes random"
    );
    for bad in [
        "game.players=3,4",
        "game.players=6..8",
        "game.players=6..8:0",
        "kill.range=1..2:1e-9",
        "nothing=1",
    ] {
        assert!(values(bad).is_err(), "{bad}");
    }
}

#[test]
fn settings_are_every_combination_with_the_last_axis_fastest_less_the_conflicts() {
    let axes = vec![
        "game.players=4,9".parse().unwrap(),
        "game.impostors=1,2".parse().unwrap(),
    ];
    let plan = SweepPlan::new(setup("skeld", 0, |_| {}), axes, 0..5).unwrap();
    let grid = (0..3)
        .map(|setting| plan.setup(setting, 0).params)
        .map(|params| (params.game.players, params.game.impostors));
    assert_eq!(grid.collect::<Vec<_>>(), [(4, 1), (9, 1), (9, 2)]);
    assert_eq!(plan.skipped.len(), 1);
    assert_eq!(plan.games(), 15);
}

#[test]
fn a_uniform_belief_is_calibrated_and_loses_ln_21() {
    let others = PlayerSet::first(7);
    let mut calibration = Calibration::default();
    calibration.add(
        &Belief::uniform(others, 2),
        others,
        PlayerSet::only(PlayerId(1)).with(PlayerId(4)),
    );
    let scores = calibration.scores().unwrap();
    assert!(scores.error < 1e-12);
    assert!((scores.log_loss - 3.0445).abs() < 1e-4);
    assert!((scores.uniform_log_loss - scores.log_loss).abs() < 1e-12);
}

#[test]
fn the_intervals_are_wilsons_and_a_paired_one() {
    let sample = setup("vision-lab", 0, |_| {}).play(|_, _| {}).unwrap();
    let mut report = SweepReport::default();
    for (value, wins) in [(5, 40), (6, 50)] {
        for seed in 0..100 {
            let winner = if seed < wins {
                Winner::Crew
            } else {
                Winner::Impostors
            };
            let game = Summary {
                seed,
                winner,
                ticks: 600 + 120 * (seed as u32 % 2),
                ejected_impostors: u32::from(seed < 40),
                ejected_crew: u32::from(seed >= 40),
                ..sample.clone()
            };
            report.add(&["x"], &[value.into()], &game);
        }
    }
    let text = report.to_string();
    for line in [
        "crew wins  40.0% (30.9 to 49.8)",
        "+10.0 points (+3.4 to +16.2) against x=5",
        "11.0 s (10.8 to 11.2)",
        "1.00 a game, 40.0% (30.9 to 49.8) of them",
    ] {
        assert!(text.contains(line), "{line} is not in {text}");
    }
}

#[test]
fn the_interval_of_a_games_length_is_students() {
    let sample = setup("vision-lab", 0, |_| {}).play(|_, _| {}).unwrap();
    let mut tally = Tally::default();
    for seconds in [90, 100, 110] {
        tally.add(&Summary {
            ticks: 60 * seconds,
            ..sample.clone()
        });
    }
    // t is 4.303 for two degrees of freedom, and the standard error is 10 / √3.
    assert_eq!(
        tally.length().unwrap().text(" s"),
        "100.0 s (75.2 to 124.8)"
    );
}

#[test]
fn the_paired_interval_covers_the_truth_with_few_games_and_with_few_that_differ() {
    use rand::{RngExt, SeedableRng};
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    for games in [5, 10, 30, 200] {
        for (gains, loses) in [
            (0.0, 0.0),
            (0.01, 0.0),
            (0.05, 0.0),
            (0.02, 0.03),
            (0.2, 0.05),
            (0.3, 0.3),
        ] {
            let mut covered = 0;
            for _ in 0..2_000 {
                let mut gain = PairedGain::default();
                for _ in 0..games {
                    let draw: f64 = random.random();
                    gain.add(draw < gains, draw >= 1.0 - loses);
                }
                let Estimate { low, high, .. } = gain.estimate().unwrap();
                covered += u32::from(low < gains - loses && gains - loses < high);
            }
            // Counts are whole, so no interval covers exactly 95% everywhere.
            assert!(
                covered >= 1_850,
                "{games} games, {gains} gained, {loses} lost: {covered} of 2000"
            );
        }
    }
}

#[test]
fn an_outside_crew_is_scored_on_the_suspicions_that_it_reports() {
    use crate::agent::{Answer, Mind, Question, Reply};

    struct Undecided(f64);

    impl Mind for Undecided {
        fn answer(&mut self, question: &Question<'_>) -> Reply {
            let choices = question.choices();
            let choice = choices
                .iter()
                .find(|offer| offer.kind() == "call_meeting")
                .unwrap_or(&choices[0]);
            let suspect =
                |answer: Answer, player: PlayerId| answer.suspecting(player.name(), self.0);
            Reply::Ready(question.players().iter().fold(Answer::new(choice), suspect))
        }
    }
    let scores = |chance: f64| {
        let mut setup = setup("skeld", 1, |rules| {
            rules.kill.first_cooldown = 120.0;
            rules.sabotage.first_cooldown = 120.0;
            rules.game.time_limit = 40.0;
        });
        setup
            .lineup
            .seat("crew", move || Undecided(chance))
            .unwrap();
        play_scored(&setup).unwrap().1.scores()
    };
    let even = scores(0.5).unwrap();
    assert!(
        (even.error - (0.5 - 2.0 / 7.0)).abs() < 1e-9
            && (even.log_loss - even.uniform_log_loss).abs() < 1e-9
    );
    assert!(
        scores(0.0).is_none(),
        "a crew that reports nothing has no figures"
    );
}

#[test]
fn results_come_in_order_and_an_error_ends_the_work() {
    let mut taken = Vec::new();
    let outcome = Pool { threads: 5, ..POOL }.run_on_threads(
        u64::MAX,
        |index| (0..index % 7 * 999).fold(index, |same, _| std::hint::black_box(same)),
        |_, result| {
            taken.push(result);
            if result < 499 { Ok(()) } else { Err("enough") }
        },
    );
    assert_eq!(outcome, Err("enough"));
    assert_eq!(taken, (0..500).collect::<Vec<_>>());
}

#[test]
fn solving_finds_the_value_and_confirms_it_on_other_seeds_or_says_that_there_is_none() {
    let base = setup("vision-lab", 0, |rules| rules.game.players = 6);
    let solve = |from, to| {
        let tunable = Tunable::find("kill.first_cooldown").unwrap();
        let target = SolveTarget {
            tunable,
            from,
            to,
            win_rate: 0.6,
            games: 30,
            first_seed: 0,
        };
        let mut steps = Vec::new();
        pollster::block_on(target.solve(&base, POOL, |step| steps.push(step)));
        steps.retain(|step| *step != SolveStep::Game);
        steps
    };
    let steps = solve(0.0, 120.0);
    let Some(SolveStep::Confirmed { value, tally }) = steps
        .last()
        .filter(|_| !steps.contains(&SolveStep::OutOfReach))
    else {
        panic!("{steps:?}")
    };
    let mut fresh = Tally::default();
    let mut params = Params::clone(&base.params);
    params.kill.first_cooldown = *value;
    for seed in 30..120 {
        fresh.add(
            &Setup::new(base.level.clone(), params.clone(), seed)
                .play(|_, _| {})
                .unwrap(),
        );
    }
    assert!(
        *tally == fresh && (fresh.win_rate().unwrap().value - 0.6).abs() < 0.2,
        "{value}: {fresh:?}"
    );
    assert!(solve(119.0, 120.0).contains(&SolveStep::OutOfReach));
}

#[test]
fn searches_agree_with_the_games_summaries() {
    for seed in 0..10 {
        let setup = setup("skeld", seed, |_| {});
        let game = setup.play(|_, _| {}).unwrap();
        assert_eq!(
            first_hit(&setup, &Condition::InnocentEjected).is_some(),
            game.ejected_crew > 0
        );
    }
}
