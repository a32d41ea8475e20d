//! Makes each sound from a few sines and some noise.

use std::f32::consts::TAU;

use super::effects::SoundEffect;

pub const SAMPLE_RATE: u32 = 44_100;

/// The samples of a sound: one channel, within -1 and 1, starting and ending in silence.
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
            if t < start {
                0.0
            } else {
                (-(t - start) * rate).exp() * ((t - start) * 300.0).min(1.0)
            }
        };
        let bell = |pitch: f32, start: f32| sweep(pitch, pitch) * decay(9.0, start);
        let wave = match effect {
            SoundEffect::Kill => {
                0.6 * hiss * decay(22.0, 0.0) + 0.9 * sweep(170.0, 30.0) * decay(7.0, 0.04)
            }
            SoundEffect::Report => {
                0.3 * (2.5 * (sweep(466.0, 466.0) + sweep(659.0, 659.0))).tanh()
                    * (decay(6.0, 0.0) + decay(3.5, 0.28))
            }
            SoundEffect::Klaxon => {
                0.3 * (3.0 * sweep(310.0, 520.0)).tanh() * (t / seconds * TAU / 2.0).sin()
            }
            SoundEffect::Door => {
                (2.5 * rumble + 0.6 * sweep(80.0, 45.0)) * decay(13.0, 0.0)
                    + 0.12 * bell(613.0, 0.0)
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
