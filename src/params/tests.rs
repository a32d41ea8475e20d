//! Tests of the table of tunables, and of reading and setting them.

use super::*;

#[test]
fn every_default_is_in_range_and_has_help() {
    let defaults = Params::default();
    for tunable in TUNABLES {
        let mut params = Params::default();
        assert_eq!(tunable.set(&mut params, &tunable.get(&defaults)), Ok(()));
        assert_eq!(params, defaults);
        assert!(tunable.help().ends_with('.'), "{}", tunable.key);
    }
}

#[test]
fn values_are_read_as_users_type_them() {
    let mut params = Params::default();
    params.set("vision.crew_radius", 6).unwrap();
    params.set("game.players", " 10.0").unwrap();
    params.set("agents.crew", "Witness").unwrap();
    params.set("meeting.reveal_roles", "FALSE").unwrap();
    assert_eq!(params.vision.crew_radius, 6.0);
    assert_eq!(params.game.players, 10);
    assert_eq!(params.agents.crew, CrewMind::Witness);
    assert!(!params.meeting.reveal_roles);
}

#[test]
fn bad_values_name_the_range_and_change_nothing() {
    let mut params = Params::default();
    for bad in ["NaN", "inf", "31", "-1", "5,5", "wide"] {
        let message = params
            .set("vision.crew_radius", bad)
            .unwrap_err()
            .to_string();
        assert!(message.contains("0.5 to 30"), "{message}");
    }
    assert!(
        params
            .set("ghost.tendrils", 2.5)
            .unwrap_err()
            .to_string()
            .contains("whole number")
    );
    assert_eq!(params, Params::default());
}

#[test]
fn an_unknown_key_names_the_nearest() {
    for typed in ["vision.crew_raduis", "crew_radius"] {
        let message = Params::default().set(typed, 1).unwrap_err().to_string();
        assert!(message.contains("`vision.crew_radius`"), "{message}");
    }
}

#[test]
fn a_slider_cannot_reach_a_conflict() {
    let mut params = Params::default();
    for tunable in TUNABLES {
        for raw in [f64::MAX, f64::MIN] {
            tunable.set_nearest(&mut params, raw);
            assert_eq!(params.check(), Ok(()), "{}", tunable.key);
        }
    }
    params.set("game.players", 4).unwrap();
    params.set("game.impostors", 2).unwrap();
    assert!(matches!(params.check(), Err(ParamError::Conflict(_))));
}

#[test]
fn no_two_tunables_share_a_label() {
    let labels: std::collections::BTreeSet<_> = TUNABLES.iter().map(|own| own.label).collect();
    assert_eq!(labels.len(), TUNABLES.len());
}

#[test]
fn a_colour_is_read_as_it_is_typed() {
    let mut params = Params::default();
    for typed in ["#88ccff", " 88CCFF", "#8cf"] {
        params.set("ghost.tint", typed).unwrap();
        assert_eq!(params.get("ghost.tint"), Ok("#88CCFF".into()));
    }
    let refusal = params.set("ghost.tint", "blue").unwrap_err();
    assert!(refusal.to_string().contains("a colour like #84D2F6"));
}
