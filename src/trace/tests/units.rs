//! A game's own units: guessing them, and keeping them for its tunables.

use std::path::Path;

use super::*;
use crate::game::Bookmark;
use crate::params::{Params, Values};
use crate::sim::Tick;
use crate::trace::{TraceCopy, Units, is_trace};

#[test]
fn wrong_units_are_noticed_and_the_right_ones_are_offered_and_saved() {
    let spread = frames(
        0.0,
        4.0,
        |time| json!([{ "id": "a", "at": [32.0 + 100.0 * time, -160] }, { "id": "b", "at": [640, -300] }]),
    );
    let trace = read(&[vec![hello(json!({}))], spread].concat());
    let right = Units {
        scale: 32.0,
        y_up: true,
    };
    assert!(trace.is_mostly_off_floor());
    assert_eq!(trace.better_units(), Some(right));
    let again = read_again(
        trace,
        View {
            units: Some(right),
            ..View::default()
        },
    );
    assert!(!again.is_mostly_off_floor() && again.findings().is_empty());

    let folder = tempfile::tempdir().unwrap();
    let bookmarks = [Bookmark {
        tick: Tick(5),
        name: "here".to_owned(),
    }];
    for name in ["saved.jsonl.gz", "saved.txt"] {
        let path = folder.path().join(name);
        TraceCopy::new(&again, "Mine", &bookmarks)
            .save(&path)
            .unwrap();
        assert!(is_trace(&path));
        let game = load_games(&path, &View::default()).unwrap().last.remove(0);
        assert_eq!(
            (&*game.name, &*game.bookmarks, game.trace.units()),
            ("Mine", &bookmarks[..], right)
        );
        assert_eq!(
            game.trace.history().players[0].places,
            again.history().players[0].places
        );
    }
    assert!(
        !is_trace(Path::new("tests/formats/recording-2.glr"))
            && !is_trace(Path::new("tests/formats/map-1.json"))
    );
}

#[test]
fn a_direction_of_y_that_fits_is_not_changed_with_the_scale() {
    let hall = json!({ "kind": "map", "version": 1, "name": "Hall", "rooms": [{ "id": "hall", "outline": [[0, -5], [10, -5], [10, 5], [0, 5]] }] });
    for y_up in [false, true] {
        let walk = frames(0.0, 2.0, |_| json!([{ "id": "a", "at": [300, 100] }]));
        let trace = read(&[vec![hello(json!({ "map": hall, "y_up": y_up }))], walk].concat());
        assert_eq!(trace.better_units(), Some(Units { scale: 32.0, y_up }));
    }
}

#[test]
fn tunables_keep_the_games_units_and_only_listed_ones_are_translated() {
    let tunables = json!([
        { "key": "vision.crew_radius", "value": 160 },
        { "key": "ghost.base_alpha", "value": 0.2 },
        { "key": "ghost.tendrils", "value": 3 },
        { "key": "lives", "value": 3, "range": [1, 9], "step": 1 },
        { "key": "weather", "value": "fog", "choices": ["sun", "fog"] },
        { "key": "mystery", "value": 1 },
    ]);
    let trace = read(&[hello(json!({ "scale": 32, "tunables": tunables }))]);
    assert!(notes(&trace)[0].contains("`mystery`"));
    let tuning = trace.tuning();
    assert_eq!(
        Vec::from_iter(tuning.all().iter().map(|tunable| tunable.raw())),
        [5.0, 0.2, 3.0, 3.0, 1.0]
    );
    assert_eq!(tuning.over(&Params::default()).ghost.base_alpha, 0.2);
    let given = [
        ("vision.crew_radius", "6.1"),
        ("ghost.tendrils", "5"),
        ("lives", "4"),
        ("weather", "Sun"),
        ("kill.range", "2"),
    ];
    let sent = tuning.translate(&Values::from(
        given.map(|(key, value)| (key.to_owned(), value.into())),
    ));
    assert_eq!(
        json!(sent).to_string(),
        r#"{"ghost.tendrils":5,"lives":4,"vision.crew_radius":195.2,"weather":"sun"}"#
    );
}
