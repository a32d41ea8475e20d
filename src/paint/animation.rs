//! Easing curves and repeatable noise.

/// A fixed value from 0 to 1 for each pair of numbers, so that what looks random is the same on every replay.
pub fn noise(a: u64, b: u64) -> f64 {
    let mut bits = a.wrapping_mul(0x9E37_79B9_7F4A_7C15)
        ^ b.wrapping_add(1).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    // Mixed with the multipliers of SplitMix64, after which the top 24 bits are the result.
    bits = bits.wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits ^= bits >> 31;
    bits = bits.wrapping_mul(0x94D0_49BB_1331_11EB);
    (bits >> 40) as f64 / f64::from(1 << 24)
}

/// The cubic Bézier from 0 to 1 that starts and ends at rest.
pub fn ease(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// An easing curve from 0 to 1, which starts fast and ends at rest.
pub fn ease_out(t: f64) -> f64 {
    1.0 - (1.0 - t.clamp(0.0, 1.0)).powi(3)
}
