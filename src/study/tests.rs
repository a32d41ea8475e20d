use super::*;
use crate::agent::Belief;
use crate::params::Params;
use crate::sim::{PlayerId, PlayerSet};

fn values(text: &str) -> Result<String, String> {
    let axis: Axis = text.parse()?;
    Ok(axis.values.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
}

#[test]
fn an_axis_is_a_list_or_a_range_with_both_ends() {
    assert_eq!(values("vision.lights_factor=0.1..0.4:0.1").unwrap(), "0.1 0.2 0.3 0.4");
    assert_eq!(values("game.players = 6..11:2").unwrap(), "6 8 10");
    assert_eq!(values("agents.crew=Bayes, random").unwrap(), "bayes random");
    for bad in
        ["game.players=3,4", "game.players=6..8", "game.players=6..8:0", "kill.range=1..2:1e-9", "nothing=1"]
    {
        assert!(values(bad).is_err(), "{bad}");
    }
}

#[test]
fn settings_are_every_combination_with_the_last_axis_fastest() {
    let axes = ["game.players=4,9".parse().unwrap(), "game.impostors=1,2".parse().unwrap()];
    let base = Params::default();
    let grid = settings(&base, &axes)
        .unwrap()
        .map(|s| (s.params.game.players, s.params.game.impostors, s.params.check().is_ok()));
    assert_eq!(grid.collect::<Vec<_>>(), [(4, 1, true), (4, 2, false), (9, 1, true), (9, 2, true)]);
}

#[test]
fn a_uniform_belief_is_calibrated_and_loses_ln_21() {
    let (mut forecasts, others) = (Forecasts::default(), PlayerSet::first(7));
    forecasts.add(&Belief::uniform(others, 2), others, PlayerSet::only(PlayerId(1)).with(PlayerId(4)));
    let [error, loss, uniform] = forecasts.scores().unwrap();
    assert!(error < 1e-12 && (loss - 3.0445).abs() < 1e-4 && (uniform - loss).abs() < 1e-12);
}

#[test]
fn the_interval_is_wilsons() {
    let (low, high) = Tally { games: 100, crew_wins: 40, ..Tally::default() }.crew_interval();
    assert!((low - 0.3094).abs() < 1e-4 && (high - 0.4980).abs() < 1e-4);
}
