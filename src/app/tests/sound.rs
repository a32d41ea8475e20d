//! What a game sounds like.

use super::*;
use crate::app::shell::sound::synthesis::synthesize;
use crate::app::shell::sound::{SoundEffect, heard_since};

#[test]
fn a_whole_game_makes_its_sounds_and_each_is_well_formed() {
    let mut user = User::paused("inspect");
    user.command("tab intervene");
    user.click("Sabotage reactor");
    user.press(Key::Period);
    assert_eq!(heard_since(&user.state().scene().unwrap(), Tick(0)), []);
    user.go_to(Tick(80));
    assert_eq!(
        heard_since(&user.state().scene().unwrap(), Tick(60)),
        [SoundEffect::Klaxon]
    );
    user.press(Key::End);
    let heard = heard_since(&user.state().scene().unwrap(), Tick(0));
    assert!(
        [SoundEffect::Kill, SoundEffect::Report, SoundEffect::Task]
            .iter()
            .all(|effect| heard.contains(effect)),
        "{heard:?}"
    );
    for effect in [
        SoundEffect::Kill,
        SoundEffect::Report,
        SoundEffect::Klaxon,
        SoundEffect::Door,
        SoundEffect::Vent,
        SoundEffect::Task,
    ] {
        let samples = synthesize(effect);
        let peak = samples
            .iter()
            .fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        assert!(
            (0.15..1.0).contains(&peak)
                && samples[0].abs() + samples[samples.len() - 1].abs() < 0.01,
            "{effect:?}: {peak}"
        );
    }
}
