//! Rounding to Microsoft's single precision, within an `f64`.

use std::hint::cold_path;

use super::{NumberError, NumberResult};

/// The low bits of an `f64`, for which a single has no room.
const SPARE_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
pub const SPARE: u64 = (1 << SPARE_BITS) - 1;
pub const SMALLEST: u64 = power_of_two(-128).to_bits();
pub const TOO_LARGE: u64 = power_of_two(127).to_bits();

pub const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// Gives the bits of an `f64`.
#[inline(always)]
pub fn nearest(value: f64) -> NumberResult<u64> {
    let bits = value.to_bits();
    let rounded = bits.wrapping_add(SPARE / 2 + (bits >> SPARE_BITS & 1)) & !SPARE;
    let size = rounded << 1;
    if size >= TOO_LARGE << 1 {
        cold_path();
        return Err(NumberError::Overflow);
    }
    Ok(if size < SMALLEST << 1 { 0 } else { rounded })
}
