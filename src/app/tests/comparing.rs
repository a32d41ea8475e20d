//! The baseline: pinning it, seeing it beside the tuning, and taking values back.

use super::*;
use crate::paint::Viewpoint;
use crate::params::Params;

impl User {
    fn hold(&mut self, key: Key, pressed: bool) {
        self.harness.event(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
        self.wait(3);
    }

    fn baseline(&self) -> &Params {
        self.session().documents().baseline()
    }
}

#[test]
fn the_baseline_is_the_preset_until_one_is_pinned_and_each_difference_can_be_taken_back() {
    let mut user = User::paused("tune");
    assert!(user.sees("No difference") && !user.sees("Divider"));
    user.fill("vision.crew_radius value", "8");
    assert!(user.sees("1 difference") && user.sees("Divider"));
    user.click("Pin the tuning as the baseline");
    assert!(user.sees("No difference") && user.sees("Pinned: Default with 1 changed"));

    user.fill("vision.crew_radius value", "3");
    user.fill("vision.impostor_radius value", "4");
    user.click("2 differences");
    assert!(user.sees("3 units, was 8 units"));
    user.click("Take back vision.crew_radius");
    let vision = &user.session().params().vision;
    assert_eq!((vision.crew_radius, vision.impostor_radius), (8.0, 4.0));
}

#[test]
fn each_side_of_the_divider_has_its_own_radius_and_the_key_swaps_them() {
    let mut user = User::paused("tune");
    let game_state = user.moment().game_state;
    let player = (game_state.living() - game_state.impostors())
        .iter()
        .next()
        .unwrap();
    user.execute(Command::View(Viewpoint::Player(player)));
    user.fill("vision.crew_radius value", "1");
    user.hover(Pos2::ZERO);
    user.wait(90);
    let lit_sides = |user: &User| {
        let picture = user.screenshot();
        [-2.7, 2.7].map(|x| {
            let at = user.on_canvas(user.moment().place(player) + crate::geom::pt(x, 0.3));
            picture[(at.x as usize, at.y as usize)].intensity() > 0.1
        })
    };
    assert_eq!(lit_sides(&user), [true, false]);
    user.hold(Key::H, true);
    assert_eq!(lit_sides(&user), [false, true]);
    user.hold(Key::H, false);
    let divider = user.find("Divider").center();
    user.drag(divider, divider + vec2(200.0, 0.0));
    assert_eq!(lit_sides(&user), [true, true]);
    user.command("side by side");
    assert_eq!(lit_sides(&user), [false, false]);
    user.hold(Key::H, true);
    assert_eq!(lit_sides(&user), [true, true]);
}

#[test]
fn a_picture_in_the_gallery_changes_the_look_or_the_rules_and_never_both() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "tune");
    let chosen = [
        "Rules of Short-sighted crew",
        "Look of Poltergeist",
        "Rules of Default",
        "Look of Default",
    ]
    .map(|picture| {
        user.click("Presets");
        user.click(picture);
        let params = user.session().params();
        (params.vision.crew_radius, params.ghost.tendrils)
    });
    assert_eq!(chosen, [(3.0, 4), (3.0, 6), (5.0, 6), (5.0, 4)]);
}

#[test]
fn a_pinned_baseline_outlives_a_restart_and_is_kept_when_another_replaces_it() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "tune");
    user.fill("vision.crew_radius value", "8");
    user.click("Pin the tuning as the baseline");
    user.click("Reset vision.crew_radius");
    let picture = user.path("knight.png");
    crate::paint::tests::art::knight(1).save(&picture).unwrap();
    user.execute(Command::Open(picture));
    drop(user);
    if let Some(frozen) = std::env::var_os("GHOSTLIGHT_FREEZE_WORKSPACE") {
        let folder = std::fs::read_dir(home.path().join("workspaces"))
            .unwrap()
            .next()
            .unwrap()
            .unwrap();
        super::remembering::copy_folder(&folder.path(), frozen.as_ref());
    }

    let mut user = User::at_home(home.path(), "tune");
    assert!(
        user.baseline().vision.crew_radius == 8.0 && user.sees("Pinned: Default with 1 changed")
    );
    user.command("compare with short-sighted");
    assert_eq!(
        (user.baseline().vision.crew_radius, user.session().params()),
        (3.0, &Params::default())
    );
    user.command("earlier work");
    user.click("Open");
    assert_eq!(user.baseline().vision.crew_radius, 8.0);
}

#[test]
fn a_frozen_workspace_of_version_3_opens_with_its_baseline_and_art() {
    let home = tempfile::tempdir().unwrap();
    super::remembering::copy_folder(
        Path::new("tests/formats/workspace-3"),
        &home.path().join("workspaces/frozen"),
    );
    let user = User::at_home(home.path(), "tune");
    assert_eq!(user.baseline().vision.crew_radius, 8.0);
    assert_eq!(user.state().options.art.as_ref().unwrap().marks().hem, 16.0);
}

#[test]
fn the_list_and_a_meetings_card_make_way_for_a_comparison() {
    let mut user = User::paused("tune");
    user.click("Go to the first ghost");
    user.wait(60);
    // Only the list tags a player with its role.
    let has_list = |user: &User| {
        let canvas = user.canvas().view.unwrap().rect;
        user.harness.output().shapes.iter().any(|clipped| {
            let egui::Shape::Text(text) = &clipped.shape else {
                return false;
            };
            let words = text.galley.text();
            words == "imp" || words.ends_with("impostor") && canvas.contains(text.pos)
        })
    };
    assert!(has_list(&user));
    user.fill("ghost.base_alpha value", "0.9");
    user.hover(Pos2::ZERO);
    user.wait(3);
    assert!(!has_list(&user));

    // A narrower canvas has no room for the card.
    user.harness.set_size(vec2(2400.0, 1000.0));
    user.wait(3);
    user.execute(Command::Seek(Tick::NEVER));
    let meeting = user
        .moment()
        .events()
        .iter()
        .find(|event| event.kind.opens_meeting())
        .unwrap()
        .tick;
    user.go_to(meeting.plus(240));
    assert!(user.moment().game_state.meeting.is_some() && !user.reads("Talk "));
    user.click("Pin the tuning as the baseline");
    user.hover(Pos2::ZERO);
    user.wait(3);
    assert!(user.reads("Talk "));
}
