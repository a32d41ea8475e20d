//! The Experiments tab.

use super::*;
use crate::sim::{EventKind, Role};

impl User {
    /// Sets the number of games, starts the experiment and waits for its end.
    fn experiment(&mut self, verb: &str, games: &str) {
        self.fill("Games", games);
        self.click(verb);
        self.wait_until(|user| !user.sees("Cancel"));
    }
}

#[test]
fn a_sweep_is_plotted_exported_and_clicked_through_to_the_very_same_game() {
    let mut user = User::paused("study");
    user.fill("Tunable values", "2");
    user.click("Vary a second tunable");
    user.fill("Second tunable values", "2");
    user.experiment("Run the sweep", "3");
    user.click("vision.crew_radius=7.5 kill.cooldown=9:");
    user.click("Export CSV");
    user.enter(user.path("sweep.csv").to_str().unwrap());
    let table = std::fs::read_to_string(user.path("sweep.csv")).unwrap();
    let row: Vec<&str> =
        table.lines().find(|line| line.starts_with("7.5,9,2,")).unwrap().split(',').collect();
    assert_eq!(table.lines().count(), 13);
    user.click(&format!("2 {} {}", row[5], Tick(row[3].parse().unwrap())));
    user.press(Key::End);
    assert_eq!(user.session().run().unwrap().game().unwrap().summary().unwrap().hash, row[12]);
}

#[test]
fn a_sweep_can_be_cancelled() {
    let mut user = User::paused("study");
    user.fill("Games", "20000");
    user.click("Run the sweep");
    user.click("Cancel");
    user.wait_until(|user| user.sees("Run the sweep"));
    assert!(user.sees("Export CSV"));
}

#[test]
fn a_found_game_opens_at_its_tick() {
    let mut user = User::paused("study");
    user.click("Find a game");
    user.experiment("Search", "14");
    let first = user
        .harness
        .query_all_by_label_contains("Seed ")
        .find(|node| node.rect().top() > 100.0)
        .unwrap()
        .rect();
    user.click_with(PointerButton::Primary, first.center());
    let moment = user.moment();
    assert!(moment.recent(0.01).iter().any(|event| matches!(event.kind, EventKind::Verdict { role: Some(Role::Crew), ejected } if ejected == user.app().state.options.selected)));
}

#[test]
fn a_solved_value_can_be_used_and_kills_are_mapped() {
    let mut user = User::paused("study");
    user.click("Solve");
    user.experiment("Find the value", "2");
    user.click("Use this value");
    assert!(
        user.sees(&format!("kill.cooldown = {}", user.session().params().kill.cooldown))
            && user.sees("On 6 fresh seeds")
    );
    user.command("reset all");
    user.click("Floor maps");
    user.experiment("Map them", "30");
    user.hover(Pos2::ZERO);
    user.wait(600);
    crate::paint::tests::assert_snapshot("study", &user.screenshot());
}

#[test]
fn the_readout_compares_the_sliders_with_the_saved_preset() {
    let mut user = User::paused("tune");
    user.click("Crew win rate");
    user.wait_until(|user| user.sees("games") && user.sees("those of the saved preset"));
    user.fill("vision.crew_radius value", "9");
    user.wait_until(|user| user.sees(") on the saved preset"));
    let mut map = crate::map::Map::clone(user.session().map());
    map.vents.clear();
    user.app_mut().state.session.set_map(map, "delete", crate::game::Gesture(u64::MAX)).unwrap();
    user.wait_until(|user| user.sees(") on the saved preset and map"));
    user.command("reset all");
    user.wait_until(|user| user.sees(") on the saved map"));
    user.click("Crew win rate");
    assert!(!user.sees("saved preset"));
}
