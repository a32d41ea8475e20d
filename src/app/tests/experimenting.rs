//! The Experiments tab.

use super::*;
use crate::sim::{EventKind, Role};

impl User {
    /// Sets the number of games, starts the experiment and waits for its end.
    pub(super) fn experiment(&mut self, verb: &str, games: &str) {
        self.fill("Games", games);
        self.click(verb);
        self.wait_until(|user| !user.sees("Cancel"));
    }
}

#[test]
fn a_sweep_is_plotted_exported_and_clicked_through_to_the_very_same_game() {
    let mut user = User::paused("study");
    user.click("Sweep");
    user.fill("Tunable values", "2");
    user.click("Vary a second tunable");
    user.fill("Second tunable values", "2");
    user.experiment("Run the sweep", "3");
    user.click("vision.crew_radius=7.5 kill.cooldown=9:");
    user.click("Export CSV");
    user.enter(user.path("sweep.csv").to_str().unwrap());
    let table = std::fs::read_to_string(user.path("sweep.csv")).unwrap();
    let row: Vec<&str> = table
        .lines()
        .find(|line| line.starts_with("7.5,9,2,"))
        .unwrap()
        .split(',')
        .collect();
    assert_eq!(table.lines().count(), 13);
    let header = table.lines().next().unwrap();
    let cell = |name| row[header.split(',').position(|own| own == name).unwrap()];
    user.click(&format!(
        "2 {} {}",
        cell("cause"),
        Tick(cell("ticks").parse().unwrap())
    ));
    user.press(Key::End);
    assert_eq!(user.summary().hash, cell("hash"));
}

#[test]
fn a_sweep_can_be_cancelled() {
    let mut user = User::paused("study");
    user.click("Sweep");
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
    assert!(moment.recent(0.01).iter().any(|event| matches!(event.kind, EventKind::Verdict { role: Some(Role::Crew), ejected } if ejected == user.state().options.selected)));
}

#[test]
fn a_solved_value_can_be_used() {
    let mut user = User::paused("study");
    user.click("Solve");
    user.experiment("Find the value", "2");
    user.click("Use this value");
    assert!(
        user.sees(&format!(
            "kill.cooldown = {}",
            user.session().params().kill.cooldown
        )) && user.sees("On 6 fresh seeds")
    );

    user.fill("vision.crew_radius value", "9");
    assert!(
        user.sees("stale: Crew radius") && !user.sees("the target") && !user.sees("Use this value")
    );
    user.chord(Modifiers::COMMAND, Key::Z);
    assert!(user.sees("Use this value"));
    let map = Map {
        vents: Vec::new(),
        ..user.map().clone()
    };
    user.execute(Command::SetMap {
        map: map.into(),
        label: "delete".to_owned(),
    });
    user.wait(2);
    assert!(
        user.sees("The map has changed")
            && !user.sees("the target")
            && !user.sees("Use this value")
    );
}

#[test]
fn a_balance_report_opens_its_games_goes_stale_and_is_saved_with_names_as_text() {
    let mut user = User::paused("study");
    let mut map = crate::map::Map::clone(user.session().map());
    map.name = "<script>alert(1)</script>".to_owned();
    user.state_mut()
        .session
        .set_map(map, "rename", crate::game::Gesture(u64::MAX))
        .unwrap();
    user.experiment("Is it fair?", "3");
    assert!(user.sees("of 3 games") && !user.sees("stale"));
    user.hover(Pos2::ZERO);
    user.wait(600);
    crate::paint::tests::assert_snapshot("study", &user.screenshot());

    user.click("A game lasts");
    assert!(user.moment().game_state.ended.is_some() && user.session().seed() < 3);
    user.fill("vision.crew_radius value", "9");
    assert!(user.sees("stale: Crew radius"));
    user.click("Back to its rules");
    user.click("Discard");
    assert!(!user.sees("stale") && user.session().params().vision.crew_radius == 5.0);

    user.click("Save as a page");
    user.enter(user.path("report.html").to_str().unwrap());
    let page = std::fs::read_to_string(user.path("report.html")).unwrap();
    assert!(
        page.contains("&lt;script&gt;alert(1)")
            && !page.contains("<script")
            && page.contains("of 3 games")
    );
}

#[test]
fn a_balance_report_shows_figures_while_it_runs_and_can_be_cancelled() {
    let mut user = User::paused("inspect");
    user.command("is it fair");
    user.wait_until(|user| user.sees("The crew wins"));
    user.click("Cancel");
    user.wait_until(|user| user.sees("cancelled before its end"));
    assert!(user.sees("Save as a page"));
}

#[test]
fn another_target_keeps_the_games_and_sets_the_old_advice_aside() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "study");
    user.command("map vision lab");
    user.experiment("Is it fair?", "3");
    assert!(user.sees("win rate from 50%"));
    user.fill("Target win rate", "55");
    user.command("is it fair");
    assert!(
        user.sees("on up to 3 seeds"),
        "the levers are there at once"
    );
    user.wait_until(|user| user.sees("win rate from 55%"));
    let earlier = &user.app().keeper.earlier_work()[0].workspace;
    assert_eq!(earlier.set_aside_as.as_deref(), Some("The balance report"));
}

#[test]
fn the_suggested_setting_is_applied_with_one_click() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "study");
    user.command("map vision lab");
    user.fill("Target win rate", "95");
    user.experiment("Is it fair?", "16");
    let cures = [
        "Apply Kill",
        "Apply Crew",
        "Apply Impostor",
        "Apply Long",
        "Apply Short",
        "Apply Common",
        "Apply Visual",
    ];
    user.scroll_and_click(cures.into_iter().find(|name| user.sees(name)).unwrap());
    assert!(user.sees("stale") && *user.session().params() != crate::params::Params::default());
    assert!(!user.sees("The report before") && !user.sees("Apply "));
    let advised = user.session().params().clone();
    user.scroll_and_click("A game lasts");
    assert!(*user.session().params() == advised && *user.moment().rules != advised);
    user.command("is it fair");
    assert!(user.sees("The report before this one: The crew wins"));
    assert_eq!(
        user.app().keeper.earlier_work()[0]
            .workspace
            .set_aside_as
            .as_deref(),
        Some("The balance report")
    );
}

#[test]
fn a_suggested_change_to_the_map_is_one_undo_step() {
    let mut user = User::paused("study");
    user.command("map vision lab");
    user.fill("Target win rate", "5");
    user.experiment("Is it fair?", "16");
    let before = user.map().clone();
    let button = ["Apply Put up", "Apply Add a vent", "Apply Move"]
        .into_iter()
        .find(|name| user.sees(name));
    user.scroll_and_click(button.unwrap());
    assert!(*user.map() != before && user.sees("The map has changed"));
    user.execute(Command::Undo(None));
    assert!(*user.map() == before);
}

#[test]
fn the_readout_compares_the_sliders_with_the_baseline() {
    let mut user = User::paused("tune");
    user.click("Crew win rate");
    user.wait_until(|user| user.sees("games") && user.sees("those of the baseline"));
    user.fill("vision.crew_radius value", "9");
    user.wait_until(|user| user.sees(") on the baseline"));
    let mut map = crate::map::Map::clone(user.session().map());
    map.vents.clear();
    user.state_mut()
        .session
        .set_map(map, "delete", crate::game::Gesture(u64::MAX))
        .unwrap();
    user.wait_until(|user| user.sees(") on the baseline and the saved map"));
    user.command("reset all");
    user.click("Discard");
    user.wait_until(|user| user.sees(") on the saved map"));
    user.click("Crew win rate");
    assert!(!user.sees(") on the"));
}
