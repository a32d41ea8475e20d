//! Tests of writing and reading links.

use std::sync::Arc;

use super::packed::{pack, unpack};
use super::*;
use crate::files::tests::mutants::{mutant, random_source};
use crate::files::workspace::KeptView;
use crate::game::Run;
use crate::game::tests::setup;
use crate::map::{Level, Map};
use crate::params::Params;
use crate::sim::{Edit, Heading, Intervention, KeyboardInput, PlayerId, Tick};

fn moment_of(link: &Link) -> u32 {
    fingerprint(
        &Run::from_log(&link.setup, &link.log, link.tick)
            .unwrap()
            .history()
            .at(link.tick),
    )
}

fn refusal(text: &str) -> String {
    format!(
        "{:#}",
        Link::parse(text)
            .err()
            .unwrap_or_else(|| panic!("{text} was taken"))
    )
}

/// With an edit of every kind.
fn edited_link() -> Link {
    let mut run = Run::new(&setup("vision-lab", 4, |params| params.ghost.tendrils = 2)).unwrap();
    let mut map = Map::clone(&run.setup().level.map);
    map.walls.pop();
    let mut rules = Params::clone(&run.setup().params);
    rules.game.walk_speed = 3.3;
    let edits = [
        Edit::Level(Arc::new(Level::compile(map).unwrap())),
        Edit::Rules(Arc::new(rules)),
        Edit::Intervene(Intervention::Move(
            PlayerId(2),
            run.setup().level.play_area.hub,
        )),
        Edit::Keyboard(KeyboardInput::TakeOver(PlayerId(1))),
        Edit::Keyboard(KeyboardInput::Steer(Heading { right: 1, down: -1 })),
    ];
    for (edit, step) in edits.into_iter().zip(1..) {
        run.wait_for(Tick(40 * step)).unwrap();
        run.edit(Tick(40 * step), edit, None).unwrap();
    }
    let tick = Tick(400);
    run.wait_for(tick).unwrap();
    let check = Some(fingerprint(&run.history().at(tick)));
    Link {
        setup: run.setup().clone(),
        log: run.input_log(tick),
        tick,
        view: KeptView::default(),
        heat: None,
        check,
    }
}

#[test]
fn a_link_to_an_edited_game_plays_to_the_same_moment() {
    let sent = edited_link();
    let received = Link::parse(&sent.fragment().unwrap()).unwrap();
    assert_eq!(
        (Some(moment_of(&received)), received.check),
        (sent.check, sent.check)
    );
    assert_eq!(received.setup.params, sent.setup.params);
    assert_ne!(
        Some(moment_of(&Link {
            log: Default::default(),
            ..received
        })),
        sent.check
    );
}

#[test]
fn a_link_is_read_as_people_type_it_and_as_mail_breaks_it() {
    for text in [
        "#seed=14&tick=1500&set=vision.crew_radius%3D7&view=blue",
        "seed=14&tick=1500&set=vision.crew_radius=7&view=Blue&",
        " <https://example.org/a/b.html?c=d#seed=14&tick=15\r\n00&set=vision.crew_radius%3d7&view=2>\n",
    ] {
        let link = Link::parse(text).unwrap();
        assert_eq!(
            (
                link.setup.seed,
                link.tick,
                link.setup.params.vision.crew_radius
            ),
            (14, Tick(1500), 7.0)
        );
        assert_eq!(
            (link.view.viewer, link.view.selected),
            (Some(PlayerId(1)), Some(PlayerId(1)))
        );
    }
}

#[test]
fn a_link_names_no_file_and_no_program() {
    assert!(refusal("#map=maps/skeld.ron").contains("only a bundled map"));
    assert!(refusal("#preset=presets/default.ron").contains("only a bundled preset"));
    assert!(refusal("#agent=red%3Dsh").contains("unknown key `agent`"));
}

#[test]
fn a_damaged_or_oversized_link_is_refused_with_its_cause() {
    let bomb = pack(&" ".repeat(5 << 20)).unwrap();
    for (text, cause) in [
        ("https://example.org/", "nothing after a #"),
        ("#v=2&future=1", "a newer release"),
        ("#sed=1", "seed"),
        ("#seed=-1", "not a number that `seed` can be"),
        ("#seed=1&seed=2", "`seed` twice"),
        ("#view=15", "not in a game of 8 players"),
        (
            "#set=game.impostors%3D3&set=game.players%3D4",
            "must be fewer",
        ),
        ("#zoom=NaN", "out of range"),
        ("#x=1", "only one of"),
        (&format!("#map_data={bomb}"), "4 MiB"),
        (
            &format!("#edits={}", "A".repeat(32_000)),
            "32,000 characters",
        ),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn a_link_that_is_cut_off_never_passes_for_another_moment() {
    let sent = edited_link();
    let whole = sent.fragment().unwrap();
    let shortest = whole.find("&seed").unwrap();
    for length in (shortest..150)
        .chain((150..whole.len()).step_by(97))
        .chain([whole.len() - 1])
    {
        if let Ok(link) = Link::parse(&whole[..length]) {
            assert_ne!(Some(moment_of(&link)), link.check, "{}", &whole[..length]);
        }
    }
}

#[test]
fn the_frozen_link_opens_whole() {
    let link = Link::parse(&std::fs::read_to_string("tests/formats/link-1.txt").unwrap()).unwrap();
    assert_eq!(
        (link.setup.seed, link.tick, link.log.inputs.len()),
        (4, Tick(400), 5)
    );
    assert_eq!(
        (
            &*link.setup.level.map.name,
            link.setup.params.ghost.tendrils
        ),
        ("Frozen", 2)
    );
    assert_eq!(
        (link.view.viewer, link.view.selected),
        (Some(PlayerId(1)), Some(PlayerId(2)))
    );
    assert_eq!(
        (link.view.overlays.join(" "), link.heat.as_deref()),
        ("vision paths".to_owned(), Some("traffic"))
    );
    assert_eq!(
        link.view
            .camera
            .map(|camera| (camera.zoom, camera.centre.x)),
        Some((1.5, 10.25))
    );
    assert_eq!(
        Run::from_log(&link.setup, &link.log, link.tick)
            .unwrap()
            .log()
            .len(),
        5
    );
}

#[test]
fn no_mutated_link_panics_or_hangs() {
    let whole = edited_link().fragment().unwrap();
    let (plain, packed) = whole.split_once("&edits=").unwrap();
    let edits: serde_json::Value = serde_json::from_str(&unpack(packed).unwrap()).unwrap();
    let mut random = random_source(3);
    let mut opened = 0;
    for round in 0..90 {
        let mut edits = edits.clone();
        let mut plain = plain.to_owned();
        match ["plain", "inputs", "maps"][round % 3] {
            "plain" => plain = mutant(&plain.replace('&', "\n&").replace('=', "= "), &mut random),
            part => {
                edits[part] =
                    serde_json::from_str(&mutant(&format!("{:#}", edits[part]), &mut random))
                        .unwrap_or_default()
            }
        }
        if let Ok(link) = Link::parse(&format!("{plain}&edits={}", pack(&edits).unwrap())) {
            opened += usize::from(
                Run::from_log(&link.setup, &link.log, link.tick.min(Tick(900))).is_ok(),
            );
        }
    }
    assert!((5..90).contains(&opened), "{opened}");
}
