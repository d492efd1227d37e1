//! Reads a run of plainly spelled numbers, such as `-12,5,0,`, which is nearly all of a large file.
//!
//! It only saves time: what it leaves goes to [`super::number::parse`], which it is tested against.

use std::hint::select_unpredictable;
use std::num::NonZeroU64;

use crate::dungeon::MAX_VALUE;

/// The fast way to read a large file's row, such as `-12,5,0,`. Appends up to `most` plain numbers
/// to `values`, for as long as `separator` follows each, and returns the offset where it stopped.
/// It reads 16 bytes at a time, so it leaves the last few to the caller.
// Inlined into its caller, this loop makes `solve` slower.
#[inline(never)]
pub fn read_run(bytes: &[u8], separator: u8, values: &mut Vec<i32>, most: usize) -> usize {
    let mut rest = bytes;
    for _ in 0..most {
        // A second tab is an empty cell, not padding.
        let is_padded = rest.first().is_some_and(|&byte| byte <= b' ') && separator != b'\t';
        let number = if is_padded { rest.trim_ascii_start() } else { rest };
        let Some(window) = number.first_chunk() else { break };
        let Some((value, len)) = short_number(window).or_else(|| long_number(window)) else {
            break;
        };
        if window[len] != separator {
            break;
        }
        values.push(value);
        rest = &number[len + 1..];
    }
    bytes.len() - rest.len()
}

/// The value and length of a leading number that is too long for [`short_number`].
#[cold]
fn long_number(window: &[u8; 16]) -> Option<(i32, usize)> {
    let len = 1 + window[1..].iter().position(|byte| !byte.is_ascii_digit())?;
    let value: i32 = str::from_utf8(&window[..len]).ok()?.parse().ok()?;
    (len >= 8 && (-MAX_VALUE..=MAX_VALUE).contains(&value)).then_some((value, len))
}

/// The value and length of a leading number of up to seven characters. Its eight bytes are worked
/// on as one word, because a branch on each sign and digit would be mispredicted half the time.
#[inline(always)]
fn short_number(window: &[u8; 16]) -> Option<(i32, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    // The XOR turns the characters `0` to `9` into the bytes 0 to 9, and all others into more.
    let word = u64::from_le_bytes(*window.first_chunk()?) ^ (EACH_BYTE * u64::from(b'0'));
    let negative = window[0] == b'-';
    // Adding 0x76 sets the top bit of each byte above 9. The first is left out: it may be the sign.
    let not_digits = (word.wrapping_add(EACH_BYTE * 0x76) | word) & (EACH_BYTE * 0x80) & !0xff;
    let len = NonZeroU64::new(not_digits)?.trailing_zeros() as usize / 8;
    // A leading zero is left to the slow path, which refuses the `050` of `1,050`.
    let first = usize::from(negative);
    let is_zero = || window[first] == b'0' && len == first + 1;
    if !matches!(window[first], b'1'..=b'9') && !is_zero() {
        return None;
    }
    // The sign is blanked, and what follows the number is shifted out.
    let digits = select_unpredictable(negative, word & !0xff, word) << (64 - 8 * len);
    // Each product joins neighbours: digits into pairs, pairs into fours, and fours into the value.
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    let value = (fours.wrapping_mul((10_000 << 32) + 1) >> 32) as i32;
    Some((select_unpredictable(negative, -value, value), len))
}
