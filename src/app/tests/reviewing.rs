//! Going back over a game that a person has played.

use super::*;
use crate::paint::Viewpoint;
use crate::sim::{EventKind, Intervention};

impl User {
    fn call_meeting(&mut self) {
        self.execute(Command::Intervene(Intervention::CallMeeting(self.me())));
        self.speed_up();
        self.play_until(|user| user.sees("Your turn to speak"));
    }
}

#[test]
fn a_game_that_is_played_after_a_comparison_is_live_and_waits_for_its_player() {
    let mut user = User::paused("rewind");
    user.go_to(Tick(100));
    user.go_to(Tick(50));
    user.fill("vision.crew_radius value", "8");
    user.press(Key::C);
    user.play_a_little();
    let stopped = user.my_place();
    user.press(Key::P);
    user.wait(10);
    assert!(user.session().is_live() && user.my_place() == stopped && user.titles().len() == 3);

    // Also in a comparison that is opened while playing.
    let first = user.session().all_branches()[0].id;
    user.execute(Command::TimeTravel(
        crate::app::command::TimeTravel::Compare(Some(first)),
    ));
    user.call_meeting();
    user.wait(10);
    assert!(user.session().is_live() && user.session().is_waiting_for_keyboard());
}

#[test]
fn a_rule_that_is_changed_in_a_played_past_hands_the_seat_to_its_agent_and_says_so() {
    let mut user = User::paused("rewind");
    user.play_a_little();
    let me = user.me();
    user.go_to(Tick(8));
    user.fill("vision.crew_radius value", "8");
    user.wait(20);
    assert!(user.session().keyboard_player().is_none() && user.reads("your seat from here"));
    assert_eq!(
        user.titles().last().unwrap(),
        "0:00.1: vision.crew_radius = 8"
    );
    user.press(Key::C);
    user.wait_until(|user| user.session().run().unwrap().is_over());
    assert!(user.sees(&format!("{me} is handed back to its agent")));
    assert!(
        user.session()
            .run()
            .unwrap()
            .history()
            .at(Tick::NEVER)
            .decisions(me)
            .len()
            > 3
    );
    let original = &user
        .session()
        .branches()
        .unwrap()
        .compared()
        .unwrap()
        .run()
        .unwrap();
    assert!(original.has_seated_person() && original.history().last() < Tick(60));
}

#[test]
fn a_refused_intervention_in_a_played_past_makes_no_branch() {
    let mut user = User::paused("rewind");
    user.play_a_little();
    user.go_to(Tick(8));
    assert!(
        user.state_mut()
            .session
            .intervene(Intervention::Repair)
            .is_err()
    );
    assert!(user.titles().len() == 1 && user.session().keyboard_player().is_some());
}

#[test]
fn a_click_on_a_player_in_a_finished_game_selects_it_and_forks_nothing() {
    let mut user = User::playing("Play as crew", |_| {});
    user.press(Key::End);
    user.go_to(Tick(5));
    user.click("Spoilers");
    let other = user
        .moment()
        .game_state
        .everyone()
        .without(user.me())
        .iter()
        .next()
        .unwrap();
    user.click_at(user.moment().place(other));
    assert_eq!(
        (user.titles().len(), user.state().options.selected),
        (1, Some(other))
    );
}

#[test]
fn a_double_click_on_any_play_button_only_takes_the_seat() {
    for button in ["Play as crew", "Play as impostor", "Play as a ghost"] {
        let mut user = User::paused("watch");
        let place = user.find(button).center();
        for _ in 0..2 {
            user.click_with(PointerButton::Primary, place);
        }
        assert!(user.state().spoiler_free_player().is_some(), "{button}");
    }
}

#[test]
fn an_ejected_player_is_shown_who_suspected_it_most_before_the_verdict() {
    // An impostor who is seen killing is voted out.
    let mut user = User::playing("Play as impostor", |params| {
        params.game.impostors = 1;
        params.kill.first_cooldown = 0.0;
    });
    let me = user.me();
    for other in user.moment().game_state.everyone().without(me).iter() {
        user.execute(Command::Intervene(Intervention::Move(
            other,
            user.my_place(),
        )));
    }
    user.press(Key::Q);
    user.press(Key::End);
    let is_ejection = |kind: &EventKind| matches!(kind, EventKind::Verdict { ejected, .. } if *ejected == Some(me));
    let verdict = user
        .moment()
        .events()
        .iter()
        .find(|event| is_ejection(&event.kind))
        .unwrap()
        .tick;
    user.click("What did they think of me?");
    let moment = user.moment();
    assert_eq!(moment.tick, verdict.plus(-1));
    let peak = |observer| {
        moment
            .suspicions(observer)
            .iter()
            .map(|(_, belief)| belief.of(me))
            .fold(0.0, f64::max)
    };
    let selected = user.state().options.selected.unwrap();
    assert!(
        moment
            .game_state
            .everyone()
            .without(me)
            .iter()
            .all(|other| peak(other) <= peak(selected))
    );
}

#[test]
fn a_link_shows_spoilers_if_its_sender_did() {
    let mut sender = User::playing("Play as crew", |_| {});
    for viewpoint in [Viewpoint::Player(sender.me()), Viewpoint::Spectator] {
        let mut receiver = User::paused("inspect");
        receiver.paste(&sender.copy_link().unwrap());
        assert_eq!(receiver.state().options.viewpoint, viewpoint);
        sender.click("Spoilers");
    }
}

#[test]
fn a_turn_to_speak_and_spoilers_outlast_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "watch");
    user.click("Play as crew");
    user.call_meeting();
    user.click("Spoilers");
    let turn = user.session().cursor();
    let mut user = user.restart(home.path(), "watch");
    assert!(
        user.sees("Your turn to speak") && user.state().options.viewpoint == Viewpoint::Spectator
    );
    user.press(Key::P);
    user.wait(10);
    assert_eq!(user.session().cursor(), turn);
}

#[test]
fn a_recording_whose_tasks_were_all_done_through_glass_still_shows_its_game() {
    let mut user = User::paused("inspect");
    user.with_file(
        "open a map",
        Path::new("tests/formats/recording-2-behind-glass.glr"),
    );
    assert!(user.session().level().play_area.check_playable().is_err());
    user.press(Key::End);
    assert_eq!(
        user.moment().game_state.ended,
        Some(crate::sim::Cause::Tasks)
    );
}
