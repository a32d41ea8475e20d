//! The timeline, breakpoints, branches, recordings and films.

use super::*;
use crate::sim::EventKind;

impl User {
    /// Drags the crew's radius up at tick 900 of a finished game.
    fn forked() -> Self {
        let mut user = User::paused("rewind");
        user.press(Key::End);
        user.go_to(Tick(900));
        let slider = user.find("vision.crew_radius");
        user.drag(
            slider.lerp_inside(vec2(0.25, 0.5)),
            slider.lerp_inside(vec2(0.4, 0.5)),
        );
        user
    }
}

#[test]
fn the_timeline_scrubs_zooms_and_goes_from_event_to_event() {
    let mut user = User::paused("rewind");
    user.press(Key::K);
    let first = user.session().cursor();
    assert_eq!(
        user.moment()
            .events()
            .iter()
            .filter(|event| !matches!(event.kind, EventKind::Task { .. }))
            .nth(1)
            .unwrap()
            .tick,
        first
    );
    user.click("Next event");
    user.click("Previous event");
    assert_eq!(user.session().cursor(), first);

    user.press(Key::End);
    let last = f64::from(user.session().cursor().0);
    let lanes = user.find("Lanes");
    let at = |share: f32| {
        egui::pos2(
            egui::lerp(lanes.left() + 66.0..=lanes.right() - 6.0, share),
            lanes.top() + 4.0,
        )
    };
    user.drag(at(0.1), at(0.5));
    assert!((f64::from(user.session().cursor().0) / last - 0.5).abs() < 0.01);
    user.click("Zoom the timeline in");
    user.click_with(PointerButton::Primary, at(0.9));
    assert!((f64::from(user.session().cursor().0) / last - 0.7).abs() < 0.01);
}

#[test]
fn it_plays_backwards_and_loops_a_range() {
    let mut user = User::paused("rewind");
    user.go_to(Tick(200));
    user.press(Key::O);
    user.press(Key::R);
    let start = user.session().cursor().0;
    user.wait(60);
    assert!((start - user.session().cursor().0).abs_diff(60) <= 1);
    user.go_to(Tick(180));
    for key in [Key::I, Key::L, Key::P] {
        user.press(key);
    }
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..70 {
        user.wait(1);
        seen.insert(user.session().cursor().0);
    }
    assert!(seen.iter().copied().eq(180..=200), "{seen:?}");
}

#[test]
fn run_until_stops_on_the_tick_of_each_kill() {
    let mut user = User::paused("rewind");
    user.command("tab breakpoints");
    user.click("Add breakpoint");
    for kills in 1..=2 {
        user.click("Run until");
        user.wait_until(|user| !user.session().time().is_playing());
        let moment = user.moment();
        let ticks: Vec<Tick> = moment
            .events()
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Kill { .. }))
            .map(|event| event.tick)
            .collect();
        assert_eq!((ticks.len(), ticks.last()), (kills, Some(&moment.tick)));
    }
}

#[test]
fn one_drag_in_the_past_makes_one_branch_that_can_be_compared_named_and_deleted() {
    let mut user = User::forked();
    assert!(
        user.titles().len() == 2 && user.titles()[1].starts_with("0:15.0: vision.crew_radius = "),
        "{:?}",
        user.titles()
    );
    user.click("Compare with Seed 1");
    user.wait_until(|user| user.session().run().unwrap().is_over());
    assert!(user.sees("vision.crew_radius") && user.sees("This: The") && user.sees("Other: The"));
    user.click("First different decision");
    let own = user.moment();
    let other = user
        .session()
        .branches()
        .unwrap()
        .compared()
        .unwrap()
        .run()
        .unwrap()
        .history();
    assert_eq!(
        Some(own.tick),
        own.history
            .first_divergence(other)
            .map(|divergence| divergence.tick)
    );
    user.go_to(own.tick.plus(120));
    user.hover(Pos2::ZERO);
    user.wait(500);
    crate::paint::tests::assert_snapshot("rewind", &user.screenshot());

    user.fill("Branch name", "wide eyes");
    user.click("Switch to Seed 1");
    assert!(
        user.session().params().vision.crew_radius > 5.0
            && user.moment().rules.vision.crew_radius == 5.0
    );
    user.fill("vision.fade_start value", "0.5");
    assert_eq!(user.titles(), ["Seed 1", "wide eyes"]);
    user.command("new map");
    assert!(user.sees("Save the game “wide eyes”"));
    user.click("Cancel");
    user.click("Delete wide eyes");
    assert_eq!(user.titles().len(), 2);
    user.click("Discard");
    assert_eq!(user.titles(), ["Seed 1"]);
}

#[test]
fn a_recording_opens_in_a_fresh_window_and_draws_the_same() {
    let mut user = User::forked();
    user.go_to(Tick(2_000));
    user.press(Key::M);
    user.fill("Bookmark at 0:33.3", "here");
    let path = user.path("game.glr");
    user.with_file("save recording", &path);
    assert!(
        user.session()
            .all_branches()
            .iter()
            .all(|branch| !branch.is_unsaved())
    );

    let mut other = User::paused("rewind");
    other.with_file("open a map", &path);
    other.click("0:33.3");
    assert!(
        other.session().run().unwrap().game().is_none()
            && other.session().params() == user.session().params()
    );
    let [ours, theirs] = [&mut user, &mut other].map(|user| {
        user.command("layout watch");
        user.hover(Pos2::ZERO);
        user.state_mut().session.time_mut().forget_jump();
        user.wait(600);
        // A glyph's place in the atlas can round its shade, so both windows start a new one.
        let mut fonts = user.harness.ctx.fonts(|fonts| fonts.definitions().clone());
        fonts
            .families
            .insert(egui::FontFamily::Name("unused".into()), Vec::new());
        user.harness.ctx.set_fonts(fonts);
        user.wait(3);
        user.screenshot().pixels[1280 * 70..].to_vec()
    });
    assert_eq!(ours.iter().zip(&theirs).filter(|(a, b)| a != b).count(), 0);
}

#[test]
fn a_range_exports_as_a_gif_and_the_logs_as_tables() {
    let mut user = User::paused("rewind");
    user.go_to(Tick(12));
    user.command("export a film");
    user.fill("Width", "160");
    user.fill("Height", "90");
    user.click("Export");
    user.enter(user.path("film").to_str().unwrap());
    user.wait_until(|user| user.sees("Saved 5 frames"));
    user.click("Close");
    let frames = gif::Decoder::new(std::fs::File::open(user.path("film.gif")).unwrap())
        .unwrap()
        .into_iter();
    assert_eq!(
        frames
            .map(|frame| frame.map(|frame| (frame.width, frame.delay)).unwrap())
            .collect::<Vec<_>>(),
        [(160, 5); 5]
    );
    for (words, name, start) in [
        (
            "export events",
            "e.csv",
            "tick,kind,player,target,x,y,room,text\n0,start,",
        ),
        (
            "export suspicion",
            "s.jsonl",
            r#"{"tick":0,"observer":"Red","target":"Blue","suspicion":0."#,
        ),
    ] {
        user.with_file(words, &user.path(name));
        assert!(
            std::fs::read_to_string(user.path(name))
                .unwrap()
                .starts_with(start)
        );
    }
}

#[test]
fn a_bookmark_named_just_before_a_switch_stays_in_its_own_branch() {
    let mut user = User::forked();
    user.press(Key::M);
    user.click("Bookmark at 0:15.0");
    user.harness.event(Event::Text("!".to_owned()));
    user.click("Switch to Seed 1");
    let all = user.session().branches().unwrap().all();
    assert!(all[0].bookmarks.is_empty() && all[1].bookmarks.len() == 1);
}

#[test]
fn an_edit_before_a_change_of_rule_takes_that_change_along() {
    use crate::sim::{Intervention, SabotageKind};
    let edits: [fn(&mut User); 3] = [
        |user| user.fill("vision.impostor_radius value", "8"),
        |user| {
            let sabotage = Intervention::Sabotage(SabotageKind::Lights);
            user.state_mut().session.intervene(sabotage).unwrap();
        },
        |user| {
            let map = Map {
                vents: Vec::new(),
                ..user.map().clone()
            };
            user.state_mut()
                .session
                .set_map(map, "delete", crate::game::Gesture(u64::MAX))
                .unwrap();
        },
    ];
    let rewound = || {
        let mut user = User::paused("tune");
        user.go_to(Tick(200));
        user.fill("vision.crew_radius value", "18");
        user.go_to(Tick(100));
        user
    };
    for edit in edits {
        let mut user = rewound();
        user.fill("ghost.size value", "1.2");
        assert!(user.sees("1 marked value differs") && user.titles().len() == 1);
        edit(&mut user);
        assert_eq!(
            [user.moment().rules, user.session().params()].map(|own| own.vision.crew_radius),
            [18.0; 2]
        );
        assert_eq!(user.titles().len(), 2);
    }
    let mut user = rewound();
    user.fill("vision.crew_radius value", "5");
    user.go_to(Tick(300));
    assert_eq!(
        (user.moment().rules.vision.crew_radius, user.titles().len()),
        (5.0, 2)
    );
}

#[test]
fn png_frames_are_written_in_spite_of_a_click_beside_the_dialog() {
    let mut user = User::paused("rewind");
    user.go_to(Tick(12));
    user.command("export a film");
    user.fill("Width", "160");
    user.fill("Height", "90");
    user.click("PNG frames");
    user.click("Export");
    user.enter(user.path("shot.png").to_str().unwrap());
    user.click_with(PointerButton::Primary, egui::pos2(30.0, 400.0));
    user.wait_until(|user| user.sees("Saved 5 frames"));
    assert_eq!(
        image::image_dimensions(user.path("shot-0003.png")).unwrap(),
        (160, 90)
    );
}
