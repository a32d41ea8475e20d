//! Every tunable, declared once. Sliders, `--set`, presets and the reference all derive from the table.

mod domain;
mod retired;
mod set;
mod suggest;
mod table;
mod tunable;
mod value;

#[cfg(test)]
mod tests;

pub(crate) use domain::{Class, Domain, RawRange};
pub(crate) use retired::RETIRED;
pub(crate) use suggest::did_you_mean;
pub use table::Params;
pub(crate) use table::{
    BarUpdates, CrewMind, GhostParams, ImpostorMind, TUNABLES, Tunable, VisionMethod, VisionParams,
};
pub use value::{ParamError, Value};
