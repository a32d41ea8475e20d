//! Random input, and random damage to recordings. Nothing may panic.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::app::command::{STEERING_KEYS, SeatAction, SeatCommand};
use crate::files::recording::decode;
use crate::files::tests::mutants::random_source;
use crate::files::tests::recordings::{bytes, edited, mutate, repack, unpack};

fn act(user: &mut User, random: &mut Pcg64Mcg) {
    let screen = user.harness.ctx.content_rect();
    let controls: Vec<egui::Rect> = user
        .harness
        .query_all_by(|node| node.label().is_some() && node.bounding_box().is_some())
        .map(|node| node.rect())
        .collect();
    let mut place = || {
        let rect = controls
            .get(random.random_range(0..=controls.len() * 5 / 4))
            .map_or(screen, |&rect| rect);
        screen.clamp(rect.lerp_inside(vec2(random.random(), random.random())))
    };
    let from = place();
    let to = place();
    let button = if random.random_bool(0.9) {
        PointerButton::Primary
    } else {
        PointerButton::Secondary
    };
    let press = |pos, pressed| Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let events = match random.random_range(0..100) {
        0..55 => vec![
            Event::PointerMoved(from),
            press(from, true),
            press(from, false),
        ],
        55..70 => {
            vec![
                Event::PointerMoved(from),
                press(from, true),
                Event::PointerMoved(to),
                press(to, false),
            ]
        }
        70..85 => {
            let shortcuts = shortcuts();
            let keys = shortcuts[random.random_range(0..shortcuts.len())].keys;
            user.harness
                .key_press_modifiers(keys.modifiers, keys.logical_key);
            Vec::new()
        }
        85..91 => {
            let text = ["", "0", "-1", "7", "1e9", "NaN", "inf", "ünï"][random.random_range(0..8)];
            user.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
            user.harness.event(Event::Text(text.to_owned()));
            user.harness.key_press(Key::Enter);
            Vec::new()
        }
        91..93 => vec![Event::Zoom(random.random_range(0.1..8.0))],
        93..98 => {
            return user
                .app_mut()
                .workbench
                .dock
                .reveal(Tab::ALL[random.random_range(0..Tab::ALL.len())]);
        }
        _ => {
            user.harness.set_size(
                [
                    vec2(1280.0, 720.0),
                    vec2(1280.0, 720.0),
                    vec2(640.0, 360.0),
                    vec2(200.0, 900.0),
                    vec2(40.0, 30.0),
                    vec2(1.0, 1.0),
                ][random.random_range(0..6)],
            );
            Vec::new()
        }
    };
    for event in events {
        user.harness.event(event);
    }
    user.wait(1);
    // The monkey must write no file and run no command.
    if matches!(user.dialog(), Some(Dialog::Path(_))) {
        user.app_mut().feedback.close_dialog();
    }
    user.state_mut()
        .session
        .set_agent_commands(Default::default());
    user.app_mut().workbench.panels.forget_commands();
}

#[test]
fn thousands_of_random_clicks_drags_and_keys_never_panic() {
    for (seed, layout) in (0..).zip(crate::files::bundled::LAYOUTS) {
        let mut user = User::paused(layout.name);
        let mut random = random_source(seed);
        let before = user.screenshot();
        for _ in 0..500 {
            act(&mut user, &mut random);
        }
        assert!(user.screenshot() != before);
    }
}

/// `GHOSTLIGHT_MONKEY_STEPS` makes it a soak test.
#[test]
fn random_input_to_a_seat_never_panics() {
    let steps =
        std::env::var("GHOSTLIGHT_MONKEY_STEPS").map_or(400, |steps| steps.parse().unwrap());
    let mut user = User::paused("watch");
    let mut random = random_source(8);
    let keys = [
        STEERING_KEYS.as_flattened(),
        &SeatAction::ALL.map(SeatAction::key),
    ]
    .concat();
    let mut steps_seated = 0_u32;
    for step in 0..steps {
        if step % 100 == 0 && user.state().seat().is_none() {
            let ctx = user.harness.ctx.clone();
            let play =
                SeatCommand::PLAY_AS[random.random_range(0..SeatCommand::PLAY_AS.len())].clone();
            user.app_mut().feedback.close_dialog();
            _ = user.app_mut().execute(&ctx, Command::Seat(play));
        }
        let key = keys[random.random_range(0..keys.len())];
        if random.random_bool(0.5) {
            user.harness.key_down(key)
        } else {
            user.harness.key_up(key)
        }
        user.wait(1);
        if step % 3 == 0 {
            act(&mut user, &mut random);
        }
        steps_seated += u32::from(user.state().seat().is_some());
    }
    assert!(steps_seated > steps / 20, "{steps_seated}");
}

#[test]
fn a_mutated_recording_is_refused_or_draws_in_every_tab() {
    let parts = unpack(&bytes(&edited(1_500)));
    let mut random = random_source(9);
    let mut user = User::paused("inspect");
    let mut opened = 0;
    user.press(Key::V);
    for _ in 0..60 {
        let mut parts = parts.clone();
        let part = ["players", "players", "boards", "events"][random.random_range(0..4)];
        mutate(&mut parts[1]["run"][part], &mut random);
        let Ok(recording) = decode(&repack(&parts)) else {
            continue;
        };
        opened += 1;
        user.state_mut().session.open_recording(recording, None);
        for tab in Tab::ALL {
            user.state_mut()
                .session
                .seek(Tick(random.random_range(0..=1_500)));
            user.state_mut().options.selected = Some(PlayerId(random.random_range(0..8)));
            user.app_mut().workbench.dock.reveal(tab);
            user.wait(1);
        }
    }
    assert!(opened > 10, "{opened}");
}

#[test]
fn the_extremes_of_every_tunable_draw() {
    for extreme in [f64::MIN, f64::MAX] {
        let mut user = User::paused("tune");
        let mut params = crate::params::Params::default();
        for tunable in crate::params::TUNABLES.iter() {
            tunable.set_nearest(&mut params, extreme);
        }
        params.game.time_limit = 200.0;
        user.state_mut()
            .session
            .set_params(params, "extremes", Gesture(u64::MAX));
        user.press(Key::V);
        for key in [Key::PageDown, Key::End] {
            user.press(key);
            assert!(user.screenshot().pixels.iter().any(|pixel| pixel.r() > 200));
        }
    }
}
