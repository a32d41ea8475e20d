//! The inspectors lead with the answer, and the controls say what they do.

use super::*;
use crate::game::explain::{HeldMeeting, VoteCount, WatchedKill};
use crate::geom::pt;
use crate::sim::{Claim, EventKind, Intervention};

#[test]
fn a_meeting_leads_with_its_count_and_each_vote_goes_to_the_bar_past_the_threshold() {
    let (mut user, _) = User::after_a_meeting();
    user.command("tab meeting");
    let moment = user.moment();
    let votes = moment.game_state.meeting.as_ref().unwrap().votes.clone();
    assert!(user.sees(&format!(": {}", VoteCount::new(votes.iter().copied()))));
    assert!(
        votes
            .iter()
            .all(|vote| user.sees(&format!("Chart of {}: ", vote.voter)))
    );
    assert!(user.sees("The crew's suspicion across the talk"));
    let card = HeldMeeting::all(&moment)[0].card();
    for vote in &card.votes {
        assert!(
            user.reads(&format!("{:.0}%", vote.threshold.unwrap() * 100.0)),
            "{vote:?}"
        );
        assert!(
            vote.evidence
                .is_sorted_by(|a, b| a.to - a.from >= b.to - b.from)
        );
        assert!(
            vote.evidence
                .iter()
                .all(|item| !item.line.text.contains("so was crew"))
        );
    }
}

#[test]
fn a_kill_lists_everyone_with_what_kept_them_from_seeing_it() {
    let mut user = User::paused("inspect");
    user.harness.set_size(vec2(1920.0, 1600.0));
    let event = user.first_event(|kind| matches!(kind, EventKind::Kill { .. }));
    user.go_to(event.tick.plus(30));
    user.click(&format!("The kill of {}", event.kind.target().unwrap()));
    assert!(user.session().cursor() == event.tick && user.dock().is_visible(Tab::Sight));
    let moment = user.moment();
    let kill = WatchedKill::of(&moment, &event).unwrap();
    assert_eq!(kill.players.len(), 6);
    for miss in &kill.players {
        assert!(user.sees(&miss.words));
        let is_hindered = miss.blocked_at.is_some() || miss.past_radius.is_some();
        assert_eq!(is_hindered, !moment.sees(miss.player, kill.place));
        if let Some(seconds) = miss.missed_by {
            assert!(
                moment
                    .history
                    .at(event.tick.plus((seconds * 60.0).round() as i64))
                    .sees(miss.player, kill.place)
            );
        }
    }
    assert!(
        kill.players
            .iter()
            .any(|miss| miss.words.contains("behind the"))
    );
    user.press(Key::E);
    assert!(
        !user.sees(&kill.players[5].words),
        "a player's view tells nothing of the others"
    );
}

#[test]
fn a_click_on_evidence_leaves_the_later_items_in_the_list() {
    let (mut user, observer) = User::after_a_meeting();
    let moment = user.moment();
    let target = moment
        .game_state
        .living()
        .without(observer)
        .iter()
        .next()
        .unwrap();
    let [first, .., last] = moment.evidence(observer) else {
        panic!("too little evidence")
    };
    let [first, count] = [
        first.describe(moment.level),
        format!(
            "Why {observer} gives {target} {:.0}%",
            moment.suspicion(observer).of(target) * 100.0
        ),
    ];
    let last_tick = last.tick;
    let items: Vec<String> = moment
        .evidence(observer)
        .iter()
        .map(|item| item.describe(moment.level))
        .collect();
    user.command("tab suspicion");
    user.click(&format!("{observer} suspects {target}:"));
    user.scroll_and_click("Items that moved it under half a point");
    let listed = |user: &User| items.iter().filter(|item| user.sees(item)).count();
    let before = listed(&user);
    user.scroll_and_click(&first);
    assert!(user.session().cursor() < last_tick);
    assert!(user.sees(&count));
    assert!(before > 1 && listed(&user) == before);
}

#[test]
fn a_star_says_what_it_means_under_the_pointer() {
    let mut user = User::paused("inspect");
    let scanner = user
        .map()
        .consoles
        .iter()
        .find(|console| console.id == "scanner")
        .unwrap()
        .at;
    user.hover(user.on_canvas(scanner + pt(0.42, -0.42)));
    user.wait(60);
    assert!(user.reads("A visual task"));
}

#[test]
fn playing_takes_the_whole_window_and_gives_it_back() {
    let mut user = User::paused("tune");
    let layout = user.dock().layout();
    let width = |user: &User| user.canvas().view.unwrap().rect.width();
    let before = width(&user);
    user.click("Play as crew");
    assert!(width(&user) > 1250.0);
    user.hover(Pos2::ZERO);
    user.click("Hand back");
    assert_eq!((width(&user), user.dock().layout()), (before, layout));
    user.press(Key::End);
    user.wait(90);
    user.click("What did they think of me?");
    assert!(user.dock().is_visible(Tab::Suspicion));
}

#[test]
fn a_ghost_plays_again_as_a_ghost() {
    let mut user = User::paused("watch");
    user.click("Play as a ghost");
    user.press(Key::End);
    user.wait(90);
    user.click("Play again");
    assert!(
        !user
            .moment()
            .game_state
            .is_alive(user.session().keyboard_player().unwrap())
    );
}

#[test]
fn everyone_can_say_where_they_were_when_the_victim_died() {
    let mut user = User::paused("inspect");
    let kill = user
        .first_event(|kind| matches!(kind, EventKind::Kill { .. }))
        .tick;
    let called = user.first_event(EventKind::opens_meeting).tick;
    let meeting = user.moment().back_at(called);
    for player in meeting.game_state.living().iter() {
        let area = meeting.level.area_at(meeting.back_at(kill).place(player));
        let is_there = |claim: &Claim| matches!(claim, Claim::WasAt { at, .. } if meeting.level.area_at(*at) == area);
        assert!(
            meeting.truthful_claims(player).iter().any(is_there),
            "{player}"
        );
    }
}

#[test]
fn a_claim_that_is_added_twice_is_listed_once() {
    let mut user = User::playing("Play as crew", |_| {});
    user.execute(Command::Intervene(Intervention::CallMeeting(user.me())));
    user.wait(3);
    let claims = |user: &User| user.harness.query_all_by_label_contains("I was in").count();
    user.click("Add claim");
    let once = claims(&user);
    user.click("Add claim");
    assert_eq!(claims(&user), once);
}

#[test]
fn a_name_is_selected_may_hold_a_version_and_may_not_be_empty() {
    let mut user = User::paused("tune");
    user.with_file("save preset as", &user.path("ghost v1.5"));
    assert!(user.path("ghost v1.5.ron").is_file());
    user.command("save preset as");
    user.harness.event(Event::Text("typed".to_owned()));
    user.wait(2);
    user.press(Key::Enter);
    assert!(
        user.path("typed.ron").is_file(),
        "typing replaces the name alone"
    );
    user.command("save preset as");
    user.enter(" ");
    assert!(user.dialog().is_some() && user.reads("Type a name first"));
}

#[test]
fn a_click_that_a_slider_cannot_follow_says_what_is_in_the_way() {
    let mut user = User::paused("tune");
    let slider = user.find("vision.fade_start");
    user.click_with(PointerButton::Primary, slider.lerp_inside(vec2(0.99, 0.5)));
    assert!(user.reads("goes no further while “Fade bends at”"));
}

#[test]
fn branches_of_one_seed_get_different_titles() {
    let mut user = User::paused("rewind");
    user.execute(Command::Intervene(Intervention::Kill(PlayerId(3))));
    user.execute(Command::Restart);
    user.wait(3);
    assert!(user.sees("Switch to Seed 1 (2)"));
}

#[test]
fn a_file_that_is_no_map_is_called_what_it_is() {
    let mut user = User::paused("inspect");
    for (name, text, words) in [
        ("set.tsx", "<tileset/>", "a Tiled tileset"),
        ("set.json", r#"{"type": "tileset"}"#, "a Tiled tileset"),
        ("notes.txt", "Buy milk", "a text file"),
    ] {
        std::fs::write(user.path(name), text).unwrap();
        let ctx = user.harness.ctx.clone();
        let command = Command::Open(user.path(name));
        let error = user
            .app_mut()
            .execute(&ctx, command)
            .unwrap_err()
            .to_string();
        assert!(error.contains(words), "{error}");
    }
}
