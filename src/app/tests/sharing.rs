//! Links to a moment.

use egui::{Event, OutputCommand};

use super::*;

use crate::files::link::fingerprint;
use crate::paint::Viewpoint;
use crate::sim::Intervention;

impl User {
    pub(super) fn copy_link(&mut self) -> Option<String> {
        self.execute(Command::CopyLink);
        self.wait(1);
        self.harness
            .output()
            .platform_output
            .commands
            .iter()
            .find_map(|command| match command {
                OutputCommand::CopyText(text) => Some(text.clone()),
                _ => None,
            })
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.harness.event(Event::Paste(text.to_owned()));
        self.wait(30);
    }
}

#[test]
fn a_pasted_link_shows_the_senders_moment_and_keeps_the_receivers_game() {
    let mut sender = User::paused("inspect");
    sender.go_to(Tick(200));
    sender.execute(Command::Intervene(Intervention::Kill(PlayerId(4))));
    sender.go_to(Tick(500));
    sender.press(Key::Num2);
    sender.press(Key::E);
    sender.press(Key::V);
    let link = sender.copy_link().unwrap();
    assert!(link.starts_with("http://localhost:8000/#v=1&"), "{link}");

    let folder = tempfile::tempdir().unwrap();
    let mut receiver = User::with_config(Some("inspect"), UserConfig::at(folder.path()));
    receiver.execute(Command::Intervene(Intervention::Kill(PlayerId(1))));
    receiver.paste(&link);
    assert_eq!(
        fingerprint(&receiver.moment()),
        fingerprint(&sender.moment())
    );
    assert!(
        !receiver.session().time().is_playing()
            && receiver.painted_text("not the moment").is_none()
    );
    let options = &receiver.state().options;
    assert_eq!(
        (options.viewpoint, options.overlays),
        (
            Viewpoint::Player(PlayerId(1)),
            sender.state().options.overlays
        )
    );
    receiver.command("earlier work");
    assert!(receiver.sees("a game that you played"));
}

#[test]
fn a_damaged_link_changes_nothing_and_one_to_another_game_says_so() {
    let mut user = User::paused("inspect");
    user.paste("https://example.org/#seed=5&overlay=nothing");
    assert!(user.painted_text("`nothing`").is_some() && user.session().seed() == 1);
    user.paste("#check=0&seed=5&tick=30");
    assert!(user.painted_text("not the moment").is_some() && user.session().seed() == 5);
}

#[test]
fn a_moment_that_is_too_large_for_a_link_is_offered_as_a_file() {
    let mut user = User::paused("inspect");
    let mut map = user.map().clone();
    map.name = (0..20_000_u64)
        .map(|index| char::from(b'a' + (index.pow(3) % 65_521 % 26) as u8))
        .collect();
    map.tasks[0].name = (0..40_000_u64)
        .map(|index| char::from(b'A' + (index.pow(3) % 65_519 % 26) as u8))
        .collect();
    user.execute(Command::SetMap {
        map: map.into(),
        label: "rename".to_owned(),
    });
    assert_eq!(user.copy_link(), None);
    user.wait(2);
    assert!(user.sees("limit of 32,000 characters") && user.sees("Save the recording"));
}
