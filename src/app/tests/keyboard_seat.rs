//! Playing a seat.

use super::*;
use crate::app::command::{STEERING_KEYS, SeatAction};
use crate::game::Truthfulness;
use crate::paint::Viewpoint;
use crate::params::Params;
use crate::sim::{Activity, EventKind, Intervention, Role};

impl User {
    /// In a game whose impostors leave the ship alone for two minutes.
    pub(super) fn playing(button: &str, change: impl FnOnce(&mut Params)) -> Self {
        let mut user = Self::new("inspect");
        let mut params = Params::default();
        params.sabotage.first_cooldown = 120.0;
        params.ship.lock_time = 1.0;
        change(&mut params);
        user.state_mut()
            .session
            .set_params(params, "test", Gesture(0));
        user.click(button);
        user.wait(30);
        user
    }

    pub(super) fn me(&self) -> PlayerId {
        self.session().keyboard_player().unwrap()
    }

    pub(super) fn my_place(&self) -> Point {
        self.moment().place(self.me())
    }

    fn activity(&self) -> Activity {
        self.moment().status(self.me()).activity
    }

    #[track_caller]
    pub(super) fn play_until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..3_000 {
            if done(self) {
                return;
            }
            self.wait(1);
        }
        panic!(
            "it never came; the last event is {:?}",
            self.moment().events().last()
        );
    }

    fn has_done(&self, wanted: impl Fn(&EventKind) -> bool) -> bool {
        self.moment()
            .events()
            .iter()
            .any(|event| event.kind.actor() == Some(self.me()) && wanted(&event.kind))
    }

    pub(super) fn speed_up(&mut self) {
        self.press(Key::CloseBracket);
        self.press(Key::CloseBracket);
    }

    /// Clicks towards a place, which may be off the screen, until `done`.
    #[track_caller]
    fn click_towards(&mut self, target: impl Fn(&Self) -> Point, done: impl Fn(&Self) -> bool) {
        for _ in 0..300 {
            if done(self) {
                return;
            }
            let level = self.moment().level.clone();
            let path = level.router.path(
                self.my_place(),
                level.settle(target(self), &Default::default()),
                &Default::default(),
            );
            let next = path
                .unwrap()
                .points
                .into_iter()
                .find(|point| point.distance(self.my_place()) > 2.0);
            let way = next.unwrap_or(target(self)) - self.my_place();
            self.click_at(self.my_place() + way * (3.0 / way.length()).min(1.0));
        }
        panic!("it never got there");
    }

    fn pass_until_the_vote(&mut self) {
        loop {
            self.play_until(|user| user.sees("Your turn to"));
            if self.sees("Your turn to vote") {
                return;
            }
            self.click("Pass");
        }
    }
}

#[test]
fn a_crewmate_does_a_task_reports_a_body_speaks_and_votes() {
    let mut user = User::playing("Play as crew", |params| params.kill.first_cooldown = 60.0);
    let me = user.me();
    assert_eq!(user.moment().game_state.player(me).role, Role::Crew);
    assert_eq!(user.state().options.viewpoint, Viewpoint::Player(me));
    user.press(Key::T);
    assert!(user.sees("No body within reach"));

    user.speed_up();
    let task = user.moment().game_state.player(me).tasks[0].name.clone();
    user.click(&format!(": {task}"));
    user.play_until(|user| {
        user.activity() == Activity::Idle && user.moment().controls(me).use_console().is_ok()
    });
    user.harness.key_down(Key::G);
    user.play_until(|user| user.has_done(|kind| matches!(kind, EventKind::Task { .. })));
    user.harness.key_up(Key::G);
    user.wait(1);

    // The scene is set from outside: a body at the player's feet.
    let game_state = user.moment().game_state;
    let victim = (game_state.living() - game_state.impostors())
        .without(me)
        .iter()
        .next()
        .unwrap();
    for intervention in [
        Intervention::Move(victim, user.my_place()),
        Intervention::Kill(victim),
    ] {
        user.execute(Command::Intervene(intervention));
    }
    // At once, or someone else reports it.
    user.harness.key_down(Key::T);
    user.harness.key_up(Key::T);
    user.wait(3);
    assert_eq!(
        user.moment().game_state.meeting.as_ref().unwrap().caller,
        me
    );

    user.play_until(|user| user.sees("Your turn to speak"));
    let tick = user.session().cursor();
    let claim = user.moment().truthful_claims(me)[0];
    user.click(&claim.describe(user.moment().level));
    assert_eq!(user.session().cursor(), tick, "the clock waits");
    user.click("Say it");
    assert!(user.has_done(
        |kind| matches!(kind, EventKind::Statement { claims, .. } if *claims == [claim])
    ));

    user.pass_until_the_vote();
    let suspect = user
        .moment()
        .game_state
        .living()
        .without(me)
        .iter()
        .next()
        .unwrap();
    user.click(&format!("Vote for {suspect}"));
    assert!(
        user.has_done(
            |kind| matches!(kind, EventKind::Vote { .. }) && kind.target() == Some(suspect)
        )
    );
    user.play_until(|user| user.moment().game_state.meeting.is_none());
    assert_eq!(user.session().all_branches().len(), 1);
}

#[test]
fn steering_leaves_a_task_that_was_held_in_the_past() {
    let mut user = User::playing("Play as crew", |params| params.kill.first_cooldown = 60.0);
    let me = user.me();
    user.speed_up();
    user.click(&format!(
        ": {}",
        user.moment().game_state.player(me).tasks[0].name
    ));
    user.harness.key_down(Key::G);
    user.play_until(|user| user.activity().work().is_some());
    let working = user.session().cursor();
    user.harness.key_up(Key::G);
    user.wait(5);
    user.go_to(working);
    user.press(Key::W);
    assert_eq!(user.activity().work(), None);
}

#[test]
fn an_impostor_takes_a_vent_kills_and_lies() {
    let mut user = User::playing("Play as impostor", |params| params.game.impostors = 1);
    let me = user.me();
    user.press(Key::Q);
    assert!(user.sees("Ready in"));
    user.speed_up();
    user.play_until(|user| user.moment().tick > Tick(500));
    user.click_towards(
        |_| crate::geom::pt(42.1, 4.6),
        |user| user.moment().controls(me).vent().is_ok(),
    );
    user.press(Key::Z);
    user.play_until(|user| user.sees("Crawl to Admin"));
    user.click("Crawl to Admin");
    user.play_until(|user| user.moment().controls(me).vent().is_ok());
    user.click("Vent");
    user.play_until(|user| user.activity() == Activity::Idle);
    assert_eq!(user.moment().level.place_name(user.my_place()), "Admin");

    let nearest_victim = |user: &User| {
        let moment = user.moment();
        let places = moment
            .game_state
            .living()
            .without(me)
            .iter()
            .map(|other| moment.place(other));
        places
            .min_by_key(|&at| moment.level.walking_distance(user.my_place(), at) as u32)
            .unwrap()
    };
    while !user.has_done(|kind| matches!(kind, EventKind::Kill { .. })) {
        user.click_towards(nearest_victim, |user| {
            user.moment().controls(me).kill().is_ok()
        });
        user.press(Key::Q);
    }
    user.press(Key::T);
    user.play_until(|user| user.sees("Your turn to speak"));
    user.click("Place in the claim");
    user.click("Reactor");
    user.click("Add claim");
    user.click("Say it");
    let moment = user.moment();
    assert!(user.has_done(|kind| {
        matches!(kind, EventKind::Statement { claims, .. } if moment.truthfulness(me, claims[0]) == Truthfulness::Lie)
    }));
}

#[test]
fn an_impostor_locks_a_room_and_sabotages_from_the_map() {
    let mut user = User::playing("Play as impostor", |params| {
        params.game.impostors = 1;
        params.sabotage.first_cooldown = 1.0;
    });
    user.press(Key::H);
    user.click("Lock Storage");
    assert!(!user.moment().game_state.closed.is_empty());
    user.wait(70);
    user.click("Sabotage the lights");
    assert!(user.moment().game_state.sabotage.is_some() && !user.sees("Sabotage map"));
}

#[test]
fn a_key_moves_the_player_in_the_next_frame_but_not_while_typing_or_without_the_focus() {
    let mut user = User::playing("Play as a ghost", |_| {});
    assert!(!user.moment().game_state.is_alive(user.me()) && !user.sees("Emergency"));
    user.play_until(|user| user.moment().game_state.meeting.is_none());
    let start = user.my_place();
    user.harness.key_down(Key::D);
    user.wait(1);
    assert!(user.my_place().x > start.x && user.my_place().y == start.y);

    user.harness.event(Event::WindowFocused(false));
    user.wait(2);
    assert!(!user.session().time().is_playing());
    let stopped = user.my_place();
    user.harness.event(Event::WindowFocused(true));
    user.press(Key::P);
    user.click("Tune");
    user.click("Search tunables");
    user.harness.key_down(Key::A);
    user.wait(10);
    assert!(user.session().time().is_playing() && user.my_place() == stopped);
}

#[test]
fn the_letter_of_a_shortcut_does_not_steer_when_its_modifier_is_let_go_first() {
    let mut user = User::playing("Play as crew", |_| {});
    let start = user.my_place();
    user.harness.key_down_modifiers(Modifiers::COMMAND, Key::A);
    user.harness
        .key_up_modifiers(Modifiers::NONE, Key::ControlLeft);
    user.wait(10);
    assert_eq!(user.my_place(), start);
}

#[test]
fn a_slider_acts_while_the_player_walks_on() {
    let mut user = User::playing("Play as crew", |_| {});
    user.click("Tune");
    let slider = user.find("vision.crew_radius");
    user.hover(slider.center());
    user.button(slider.center(), PointerButton::Primary, true);
    user.hover(slider.center() + vec2(8.0, 0.0));
    let radius = user.moment().rules.vision.crew_radius;
    let start = user.my_place();
    user.harness.key_down(Key::ArrowLeft);
    user.wait(10);
    assert!(radius != 5.0 && user.moment().rules.vision.crew_radius == radius);
    assert!(user.my_place() != start);
}

#[test]
fn the_view_stays_the_players_own_until_spoilers_are_on_and_the_end_opens_suspicion() {
    let mut user = User::playing("Play as crew", |_| {});
    let me = user.me();
    for key in [Key::E, Key::Num0, Key::Num1, Key::Num2] {
        user.press(key);
        assert_eq!(user.state().options.viewpoint, Viewpoint::Player(me));
    }
    user.click("Spoilers");
    assert_eq!(user.state().options.viewpoint, Viewpoint::Spectator);
    user.click("Spoilers");
    user.press(Key::End);
    user.click("What did they think of me?");
    assert!(user.sees(&format!("What the others thought of {me}")));
}

#[test]
fn the_past_plays_as_it_was_until_a_key_makes_a_branch_and_a_seat_can_be_handed_back() {
    let mut user = User::new("inspect");
    user.click_with(
        PointerButton::Secondary,
        user.find("Green in the player list").center(),
    );
    user.click("Take over Green");
    user.harness.key_down(Key::S);
    user.wait(40);
    user.harness.key_up(Key::S);
    user.wait(2);
    let end = user.my_place();
    let last = user.session().cursor();
    user.go_to(last.plus(-20));
    user.press(Key::P);
    user.play_until(|user| user.session().cursor() >= last);
    assert_eq!(
        (user.my_place(), user.session().all_branches().len()),
        (end, 1)
    );

    user.go_to(last.plus(-20));
    user.press(Key::W);
    assert_eq!(user.session().all_branches().len(), 2);
    let me = user.me();
    let decisions = user.moment().decisions(me).len();
    user.click("Hand back");
    assert!(
        user.session().keyboard_player().is_none() && user.moment().decisions(me).len() > decisions
    );
}

#[test]
fn no_key_of_the_game_is_one_of_the_tools_and_the_help_lists_them() {
    let keys = STEERING_KEYS
        .into_iter()
        .flatten()
        .chain(SeatAction::ALL.map(SeatAction::key));
    for key in keys {
        let clashes =
            |own: &egui::KeyboardShortcut| own.logical_key == key && own.modifiers.is_none();
        assert!(
            !shortcuts().iter().any(|shortcut| clashes(&shortcut.keys)),
            "{key:?}"
        );
    }
    let mut user = User::new("inspect");
    user.press(Key::F1);
    assert!(
        user.sees("WASD")
            && SeatAction::ALL
                .iter()
                .all(|action| user.sees(action.help()))
    );
}

#[test]
fn a_ghost_can_drift_about_before_any_meeting() {
    let mut user = User::paused("watch");
    for _ in 0..3 {
        user.command("play as a ghost");
        let start = user.session().cursor();
        user.go_to(start.after(9.0));
        assert!(
            user.moment()
                .game_states()
                .iter()
                .all(|(tick, state)| *tick < start || state.meeting.is_none())
        );
    }
}

#[test]
fn a_heat_maps_legend_is_clear_of_the_buttons() {
    let mut user = User::playing("Play as crew", |_| {});
    user.command("heat map exposure");
    assert!(
        user.painted_text("Exposure, least to most")
            .unwrap()
            .bottom()
            < user.find("Report").top() - 40.0
    );
}
