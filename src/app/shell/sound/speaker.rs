//! Plays the sounds: on the system's device, through a browser, or not at all in a build without sound.

use super::effects::SoundEffect;
#[cfg(any(feature = "sound", target_arch = "wasm32"))]
use super::synthesis::{SAMPLE_RATE, synthesize};

/// The samples of a sound. The volume is squared, so that its slider is nearer to perceived loudness.
#[cfg(any(feature = "sound", target_arch = "wasm32"))]
fn at_volume(effect: SoundEffect, volume: f32) -> Vec<f32> {
    synthesize(effect)
        .into_iter()
        .map(|sample| sample * volume * volume)
        .collect()
}

#[cfg(feature = "sound")]
type Device = rodio::MixerDeviceSink;
#[cfg(not(feature = "sound"))]
type Device = ();

/// Why no sound can be played.
#[derive(Debug, thiserror::Error)]
pub enum SpeakerError {
    #[error("there is no audio device")]
    NoDevice,
    #[cfg(feature = "sound")]
    #[error("no audio device could be opened ({0})")]
    Open(rodio::DeviceSinkError),
    #[cfg(not(any(feature = "sound", target_arch = "wasm32")))]
    #[error("this build has no sound; build it with `--features sound`")]
    NotBuilt,
}

/// The audio device, or why there is none.
pub struct Speaker(Result<Device, SpeakerError>);

impl Speaker {
    /// A speaker that opens no device, for tests and pictures.
    pub fn mute() -> Self {
        Self(Err(SpeakerError::NoDevice))
    }

    pub fn why_silent(&self) -> Option<&SpeakerError> {
        self.0.as_ref().err()
    }
}

#[cfg(feature = "sound")]
impl Speaker {
    pub fn open() -> Self {
        let mut device = rodio::DeviceSinkBuilder::open_default_sink();
        if let Ok(device) = &mut device {
            device.log_on_drop(false);
        }
        Self(device.map_err(SpeakerError::Open))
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
        Self(Err(SpeakerError::NotBuilt))
    }

    pub fn play(&self, _: SoundEffect, _: f32) {}
}
