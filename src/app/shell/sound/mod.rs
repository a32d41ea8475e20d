//! Sound, all of which is synthesized.

mod effects;
mod speaker;
#[cfg(any(feature = "sound", target_arch = "wasm32", test))]
pub mod synthesis;

#[cfg(test)]
pub use effects::SoundEffect;
pub use effects::heard_since;
pub use speaker::Speaker;
