//! Sounds, synthesized from a few sines and some noise.

use std::f32::consts::TAU;

use crate::paint::Scene;
use crate::sim::{EventKind, Tick};

const SAMPLE_RATE: u32 = 44_100;

/// Ticks between the klaxon's wails.
const KLAXON_PERIOD: u32 = 72;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SoundEffect {
    Kill,
    Report,
    Klaxon,
    Door,
    Vent,
    Task,
}

/// What the viewer would have heard since the tick `after`, each sound once.
pub fn heard_since(scene: &Scene, after: Tick) -> Vec<SoundEffect> {
    let moment = &scene.moment;
    let events = moment
        .events()
        .iter()
        .rev()
        .take_while(|event| event.tick > after)
        .filter(|event| scene.notices(event));
    let heard = events.filter_map(|event| match event.kind {
        EventKind::Kill { .. } => Some(SoundEffect::Kill),
        EventKind::Report { .. } | EventKind::Emergency { .. } => Some(SoundEffect::Report),
        EventKind::Lock { .. } => Some(SoundEffect::Door),
        EventKind::VentEnter { .. } | EventKind::VentExit { .. } => Some(SoundEffect::Vent),
        EventKind::Task { .. } => Some(SoundEffect::Task),
        _ => None,
    });
    let mut effects: Vec<SoundEffect> = heard.collect();
    if let Some(sabotage) = &moment.game_state.sabotage
        && sabotage.kind.is_critical()
    {
        let wail_number =
            |tick: Tick| tick.0.checked_sub(sabotage.since.0).map(|ticks| ticks / KLAXON_PERIOD);
        if wail_number(after) != wail_number(moment.tick) {
            effects.push(SoundEffect::Klaxon);
        }
    }
    effects.sort_unstable();
    effects.dedup();
    effects
}

/// One channel, within -1 and 1, starting and ending in silence.
#[cfg_attr(
    not(any(feature = "sound", target_arch = "wasm32", test)),
    expect(dead_code, reason = "a silent build has nowhere to play it")
)]
pub fn synthesize(effect: SoundEffect) -> Vec<f32> {
    let seconds = match effect {
        SoundEffect::Kill | SoundEffect::Task => 0.5,
        SoundEffect::Report | SoundEffect::Klaxon => 0.9,
        SoundEffect::Door | SoundEffect::Vent => 0.35,
    };
    // The hiss comes from a linear congruential generator, and the rumble is the hiss with its high notes filtered out.
    let mut state = 0x2545_F491_u32;
    let mut rumble = 0.0;
    let samples = (0..(seconds * SAMPLE_RATE as f32) as u32).map(|sample| {
        let t = sample as f32 / SAMPLE_RATE as f32;
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let hiss = (state >> 8) as f32 / (1 << 23) as f32 - 1.0;
        rumble += (hiss - rumble) * 0.06;
        // A tone that glides between two pitches, in hertz.
        let sweep = |from: f32, to: f32| (TAU * t * (from + (to - from) * t / seconds / 2.0)).sin();
        // A loudness that rises sharply at `start` seconds, and then dies away.
        let decay = |rate: f32, start: f32| {
            if t < start { 0.0 } else { (-(t - start) * rate).exp() * ((t - start) * 300.0).min(1.0) }
        };
        let bell = |pitch: f32, start: f32| sweep(pitch, pitch) * decay(9.0, start);
        let wave = match effect {
            SoundEffect::Kill => 0.6 * hiss * decay(22.0, 0.0) + 0.9 * sweep(170.0, 30.0) * decay(7.0, 0.04),
            SoundEffect::Report => {
                0.3 * (2.5 * (sweep(466.0, 466.0) + sweep(659.0, 659.0))).tanh()
                    * (decay(6.0, 0.0) + decay(3.5, 0.28))
            }
            SoundEffect::Klaxon => 0.3 * (3.0 * sweep(310.0, 520.0)).tanh() * (t / seconds * TAU / 2.0).sin(),
            SoundEffect::Door => {
                (2.5 * rumble + 0.6 * sweep(80.0, 45.0)) * decay(13.0, 0.0) + 0.12 * bell(613.0, 0.0)
            }
            SoundEffect::Vent => {
                0.25 * hiss * decay(9.0, 0.0) + 0.22 * (bell(347.0, 0.0) + bell(521.0, 0.11))
            }
            SoundEffect::Task => 0.22 * (bell(784.0, 0.0) + bell(1175.0, 0.1)),
        };
        wave.tanh() * ((seconds - t) * 40.0).min(1.0)
    });
    samples.collect()
}

#[cfg(any(feature = "sound", target_arch = "wasm32"))]
fn at_volume(effect: SoundEffect, volume: f32) -> Vec<f32> {
    synthesize(effect).into_iter().map(|sample| sample * volume * volume).collect()
}

#[cfg(feature = "sound")]
type Device = rodio::MixerDeviceSink;
#[cfg(not(feature = "sound"))]
type Device = ();

/// The device, or why there is none.
pub struct Speaker(Result<Device, String>);

impl Speaker {
    pub fn mute() -> Self {
        Self(Err("there is no audio device".to_owned()))
    }

    pub fn why_silent(&self) -> Option<String> {
        self.0.as_ref().err().cloned()
    }
}

#[cfg(feature = "sound")]
impl Speaker {
    pub fn open() -> Self {
        let mut device = rodio::DeviceSinkBuilder::open_default_sink();
        if let Ok(device) = &mut device {
            device.log_on_drop(false);
        }
        Self(device.map_err(|error| format!("no audio device could be opened ({error})")))
    }

    pub fn play(&self, effect: SoundEffect, volume: f32) {
        if volume > 0.0
            && let Ok(device) = &self.0
            && let Some(rate) = std::num::NonZero::new(SAMPLE_RATE)
        {
            device.mixer().add(rodio::buffer::SamplesBuffer::new(
                std::num::NonZero::<u16>::MIN,
                rate,
                at_volume(effect, volume),
            ));
        }
    }
}

#[cfg(target_arch = "wasm32")]
impl Speaker {
    pub fn open() -> Self {
        Self(Ok(()))
    }

    pub fn play(&self, effect: SoundEffect, volume: f32) {
        if volume > 0.0 {
            crate::host::page::play_sound(&at_volume(effect, volume), SAMPLE_RATE);
        }
    }
}

#[cfg(not(any(feature = "sound", target_arch = "wasm32")))]
impl Speaker {
    pub fn open() -> Self {
        Self(Err("this build has no sound; build it with `--features sound`".to_owned()))
    }

    pub fn play(&self, _: SoundEffect, _: f32) {}
}
