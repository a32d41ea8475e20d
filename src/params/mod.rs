//! Every tunable, declared once. Sliders, `--set`, presets and the reference all derive from the table.

mod color;
mod domain;
mod retired;
mod set;
mod suggest;
mod table;
mod tunable;
mod value;

#[cfg(test)]
mod tests;

pub use color::{NotAColor, Rgb};
pub(crate) use domain::{Class, Domain, Raw, RawRange};
pub(crate) use retired::RETIRED;
pub(crate) use suggest::did_you_mean;
pub use table::Params;
#[cfg(feature = "paint")]
pub(crate) use table::VisionParams;
pub(crate) use table::{BarUpdates, CrewMind, ImpostorMind, TUNABLES, Tunable};
#[cfg(feature = "paint")]
pub(crate) use table::{GhostParams, VisionMethod};
pub use value::{ParamError, Value, Values};
