//! Keeps the values that a study tries short enough to read and to type.

#[cfg(feature = "app")]
pub const THREE_DECIMALS: f64 = 1e3;
#[cfg(feature = "app")]
pub const FOUR_DECIMALS: f64 = 1e4;
pub const NINE_DECIMALS: f64 = 1e9;

/// The nearest whole multiple of `1 / steps_per_unit`.
pub fn round_to(value: f64, steps_per_unit: f64) -> f64 {
    (value * steps_per_unit).round() / steps_per_unit
}
