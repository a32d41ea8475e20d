//! The panels that explain a game, and interventions.

use super::*;
use crate::geom::pt;
use crate::sim::{EventKind, SabotageKind};

impl User {
    /// At the first verdict of the game, with the living crewmate in the lowest seat.
    pub(super) fn after_a_meeting() -> (Self, PlayerId) {
        let mut user = Self::paused("inspect");
        user.harness.set_size(vec2(1920.0, 1600.0));
        user.press(Key::End);
        let verdict = user
            .moment()
            .events()
            .iter()
            .find(|event| matches!(event.kind, EventKind::Verdict { .. }))
            .unwrap()
            .tick;
        user.go_to(verdict);
        let game_state = user.moment().game_state;
        let crewmate = (game_state.living() - game_state.impostors())
            .iter()
            .next()
            .unwrap();
        (user, crewmate)
    }
}

#[test]
fn the_agent_panel_shows_the_scores_that_made_the_choice() {
    let mut user = User::paused("inspect");
    user.go_to(Tick(200));
    user.click("Select Green");
    let moment = user.moment();
    let green = PlayerId(2);
    let decision = moment.decisions(green).last().unwrap();
    let tasks = &moment.game_state.player(green).tasks;
    assert_eq!(
        Some(decision.winner().choice),
        moment.status(green).goal.map(crate::agent::Choice::Goal)
    );
    for scored in &decision.ranked[..3] {
        assert!(user.sees(&format!(
            "{} scores {:.2}",
            scored.choice.describe(moment.level, tasks),
            scored.score()
        )));
    }
}

#[test]
fn a_cell_lists_its_evidence_and_an_item_jumps_there_and_back() {
    let (mut user, observer) = User::after_a_meeting();
    let verdict = user.session().cursor();
    let moment = user.moment();
    let target = moment
        .suspicion(observer)
        .top(moment.game_state.living())
        .unwrap();
    let chance = moment.suspicion(observer).of(target);
    let item = moment
        .evidence(observer)
        .iter()
        .find(|item| matches!(item.fact, crate::agent::Fact::Body(_)))
        .unwrap()
        .clone();
    let words = item.describe(moment.level);
    user.command("tab suspicion");
    user.click(&format!("{observer} suspects {target}:"));
    assert!(user.sees(&format!(
        "Why {observer} gives {target} {:.0}%, from 29%",
        chance * 100.0
    )));
    user.click("Items that moved it under half a point");
    user.click(&words);
    assert_eq!(user.session().cursor(), item.about);
    user.press(Key::B);
    assert_eq!(user.session().cursor(), verdict);
}

#[test]
fn the_plot_of_suspicion_has_thin_lines() {
    let (mut user, observer) = User::after_a_meeting();
    user.state_mut().options.selected = Some(observer);
    user.command("tab suspicion");
    let canvas = user.canvas().view.unwrap().rect;
    let in_panels = user
        .harness
        .output()
        .shapes
        .iter()
        .filter(|own| own.clip_rect.left() > canvas.right());
    let lines = in_panels.filter_map(|clipped| match &clipped.shape {
        egui::Shape::Path(line) if !line.closed => Some(line.clone()),
        _ => None,
    });
    let lines: Vec<_> = lines.collect();
    assert!(lines.len() >= 7);
    for line in lines {
        let bounds = line.visual_bounding_rect().expand(4.0);
        let mut mesh = egui::Mesh::default();
        egui::epaint::Tessellator::new(1.0, Default::default(), [1, 1], Vec::new())
            .tessellate_path(&line, &mut mesh);
        let is_near = |pos| line.points.iter().any(|point| point.distance(pos) < 8.0);
        assert!(
            mesh.vertices
                .iter()
                .all(|vertex| bounds.contains(vertex.pos) && is_near(vertex.pos))
        );
    }
}

#[test]
fn the_meeting_card_explains_each_vote_and_a_line_goes_to_its_tick() {
    let (mut user, _) = User::after_a_meeting();
    user.command("tab meeting");
    let card = crate::game::explain::HeldMeeting::all(&user.moment())
        .last()
        .unwrap()
        .card();
    user.scroll_and_click("The evidence behind each vote");
    assert!(card.votes.iter().all(|vote| user.sees(&vote.line.text)));
    assert!(user.sees("I was in"));
    let line = format!("{}  {}", card.opening.tick, card.opening.text);
    user.harness.get_by_label(&line).scroll_to_me();
    user.wait(40);
    let place = user.find(&line);
    user.click(&line);
    assert_eq!(user.find(&line), place);
    assert_eq!(user.session().cursor(), card.opening.tick);
    assert!(
        user.sees(&card.votes[0].line.text),
        "the card stays after the jump"
    );
}

#[test]
fn the_log_is_searched_and_a_row_goes_there() {
    let mut user = User::paused("inspect");
    user.command("tab events");
    user.press(Key::End);
    let kill = user
        .moment()
        .events()
        .iter()
        .find(|event| matches!(event.kind, EventKind::Kill { .. }))
        .unwrap()
        .clone();
    let killer = kill.kind.actor().unwrap();
    let victim = kill.kind.target().unwrap();
    user.fill(
        "Search events",
        &format!("KILLS {killer} {victim} in seen by"),
    );
    user.wait(30);
    user.click(&format!("{killer} kills {victim}"));
    assert_eq!(
        (user.session().cursor(), user.state().options.selected),
        (kill.tick, Some(killer))
    );
    user.click("List kills");
    assert!(user.sees("No event matches"));
}

#[test]
fn interventions_change_the_game_and_sight_names_what_is_at_fault() {
    let mut user = User::paused("inspect");
    user.harness.set_size(vec2(1920.0, 1080.0));
    user.command("tab intervene");
    user.command("tab sight");
    for (player, at) in [("Blue", pt(34.0, 19.0)), ("Red", pt(34.0, 11.0))] {
        user.click(&format!("Select {player}"));
        user.click(&format!("Move {player}"));
        user.click_at(at);
    }
    user.click("Look for Blue");
    assert!(
        user.sees("Blue is 8.00 units away")
            && user.sees("A radius of 8")
            && !user.sees("is in the way")
    );
    user.click("Lock doors");
    user.click("Cafeteria");
    assert!(user.sees("The door cafeteria-south is in the way, 2.25 units from Red"));
    user.click("Sabotage lights");
    assert!(user.moment().game_state.is_sabotaged(SabotageKind::Lights));
    user.click("Fix the sabotage");
    user.click("Order a goal");
    user.click("Wait");
    assert_eq!(
        user.moment().status(PlayerId(0)).goal,
        Some(crate::sim::Goal::Wait)
    );
    user.click("Call a meeting");
    assert!(
        user.moment().game_state.meeting.is_some() && user.moment().game_state.sabotage.is_none()
    );
}

#[test]
fn the_report_button_orders_a_report() {
    let mut user = User::paused("inspect");
    user.harness.set_size(vec2(1920.0, 1080.0));
    user.command("tab intervene");
    let impostor = user.moment().game_state.impostors().iter().next().unwrap();
    user.click(&format!("Select {impostor}"));
    user.click(&format!("Move {impostor}"));
    user.click_at(pt(69.0, 11.5));
    let victim = (user.moment().game_state.living() - user.moment().game_state.impostors())
        .iter()
        .next()
        .unwrap();
    user.click(&format!("Select {victim}"));
    user.click(&format!("Move {victim}"));
    user.click_at(pt(68.0, 11.5));
    user.click(&format!("Kill {victim}"));
    user.go_to(Tick(20));
    user.click(&format!("Report {victim}'s body"));
    user.press(Key::Period);
    assert_eq!(
        user.moment()
            .game_state
            .meeting
            .as_ref()
            .map(|meeting| meeting.caller),
        Some(impostor)
    );
}

#[test]
fn the_path_probe_takes_two_clicks_and_a_radius() {
    let mut user = User::paused("inspect");
    user.command("tab paths");
    user.click("Probe");
    user.click_at(pt(30.0, 4.0));
    user.click_at(pt(34.0, 22.0));
    assert!(user.sees("units long") && !user.sees("0 corners expanded"));
    let slider = user
        .harness
        .query_all_by_role_and_label(egui::Role::Slider, "Radius")
        .next()
        .unwrap()
        .rect();
    user.drag(slider.center(), slider.lerp_inside(vec2(0.45, 0.5)));
    assert!(user.sees("No path: every way is too narrow"));
}

#[test]
fn the_log_scrolls_to_the_tick_on_screen() {
    let mut user = User::paused("inspect");
    user.command("tab events");
    user.press(Key::End);
    let end = user
        .moment()
        .events()
        .last()
        .unwrap()
        .kind
        .describe(user.moment().level, user.moment().roster());
    assert!(user.sees(&end) && !user.sees("The game starts"));
    user.press(Key::Home);
    assert!(!user.sees(&end) && user.sees("The game starts"));
}
