//! The ways to give a command.

use super::*;
use crate::paint::Overlay;

#[test]
fn no_two_shortcuts_clash_and_every_listed_command_has_a_title() {
    let all = shortcuts();
    for (index, later) in all.iter().enumerate() {
        for earlier in &all[..index] {
            let is_hidden = earlier.keys.logical_key == later.keys.logical_key
                && later
                    .keys
                    .modifiers
                    .matches_logically(earlier.keys.modifiers);
            assert!(!is_hidden, "{:?}", later.command);
        }
    }
    let user = User::paused("inspect");
    let state = user.state();
    for command in CommandGroup::all(state)
        .into_iter()
        .flat_map(|group| group.commands)
    {
        assert_ne!(command.title(state), "", "{command:?}");
    }
}

#[test]
fn no_shortcut_fires_while_typing() {
    let mut user = User::paused("inspect");
    user.click("Search tunables");
    for key in [Key::P, Key::V, Key::Period, Key::Num3, Key::N] {
        user.press(key);
    }
    let state = user.state();
    assert_eq!(
        (
            state.session.cursor(),
            state.session.seed(),
            state.options.selected
        ),
        (Tick(0), 1, Some(PlayerId(0)))
    );
    assert!(!state.options.overlays.has(Overlay::Vision));
    user.fill("Game seed", "18446744073709551615");
    assert_eq!(user.moment().history.seed, u64::MAX);
}

#[test]
fn the_tips_do_what_they_say_and_stay_away_once_hidden() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::with_config(None, UserConfig::at(folder.path()));
    user.click("Move a wall");
    assert!(user.dock().is_visible(Tab::MapEditor));
    user.click("Tune ghosts and vision");
    assert!(user.dock().is_visible(Tab::GhostLab));
    user.click("Go back and change the game");
    assert!(user.dock().is_visible(Tab::Timeline));
    user.click("Hide tips");
    assert!(!User::with_config(None, UserConfig::at(folder.path())).sees("Move a wall"));
}
