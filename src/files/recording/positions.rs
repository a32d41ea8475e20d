//! Packs a coordinate of a player's positions as the second differences of the values' bits. That
//! loses nothing, and is all but zero at a steady pace.

pub fn pack(values: impl Iterator<Item = f64>) -> Vec<i64> {
    let mut packed = Vec::new();
    let mut last_bits = 0_i64;
    let mut last_step = 0_i64;
    for value in values {
        let bits = value.to_bits() as i64;
        let step = bits.wrapping_sub(last_bits);
        packed.push(step.wrapping_sub(last_step));
        last_bits = bits;
        last_step = step;
    }
    packed
}

pub fn unpack(packed: &[i64]) -> impl Iterator<Item = f64> {
    let mut bits = 0_i64;
    let mut step = 0_i64;
    packed.iter().map(move |&change| {
        step = step.wrapping_add(change);
        bits = bits.wrapping_add(step);
        f64::from_bits(bits as u64)
    })
}
