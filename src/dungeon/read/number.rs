//! What counts as a room's value, for both readers.

use std::hint::select_unpredictable;
use std::num::NonZeroU64;

use crate::dungeon::MAX_VALUE;
use crate::text::{excerpt, grouped};

/// Reads one value, or says why it is not one.
pub fn parse(token: &str) -> Result<i32, String> {
    const MAX_LEN: usize = 256;
    if token.len() > MAX_LEN && token.trim().len() > MAX_LEN {
        return Err(format!("\"{}\" is too long to be a room", excerpt(token, 40)));
    }
    let token = token.trim_matches(['"', '\'', '`', ' ']);
    let refuse = |why: &str| Err(format!("\"{}\" {why}", excerpt(token, 40)));
    let typed = ["LL", "L", "i32", "i64"].iter().find_map(|suffix| token.strip_suffix(suffix));
    let number = typed.unwrap_or(token);
    let unsigned = number.strip_prefix(['-', '+']).unwrap_or(number);
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_group = |part: &str| part.len() == 3 && is_digits(part);

    // "1,000" is split at its comma before it gets here, which leaves "000".
    let lone_group = is_group(unsigned) && unsigned.starts_with('0');
    let last_group = unsigned.rsplit_once([',', '.', '\'']).is_some_and(|(_, end)| is_group(end));
    if lone_group || last_group {
        return refuse("is ambiguous; write whole numbers with no thousands mark or leading zero");
    }
    let mantissa = unsigned.split(['e', 'E']).next().unwrap_or_default();
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // A float would round a tiny fraction away, so without an exponent the digits decide.
    let exact = mantissa != unsigned || fraction.bytes().all(|byte| byte == b'0');
    match number.parse::<f64>() {
        Ok(value) if is_digits(whole) && value.abs() > MAX_VALUE.into() => {
            refuse(&format!("is beyond the limit of ±{}", grouped(MAX_VALUE)))
        }
        Ok(value) if is_digits(whole) && exact && value.fract() == 0.0 => Ok(value as i32),
        _ => refuse("is not a whole number"),
    }
}

/// Whether a word is a number or a slip of the finger away from one, such as `3o` or `l0`.
/// What programs print for a missing number counts too.
pub fn resembles(word: &str) -> bool {
    const SLIP: &str =
        r"[lIoO.]*(?:\d[\dlIoO.]*[^x:]?|[^a-zA-Z#:\x80-\x{10ffff}][lIoO.]*\d)[\dlIoO.]*";
    let word = word.trim_matches(['"', '\'', '`']).trim_start_matches(['-', '+']);
    regex!(format!("^(?:{SLIP}|(?i:nan?|null|none|nil|inf))$")).is_match(word)
}

/// The fast path, where nearly all of a large file goes. It reads plain numbers for as long as
/// `separator` follows each, and gives the offset of the first thing that it left.
pub fn read_run(bytes: &[u8], separator: u8, values: &mut Vec<i32>, most: usize) -> usize {
    let mut rest = bytes;
    for _ in 0..most {
        // A second tab is an empty cell, not padding.
        let is_padded = rest.first().is_some_and(|&byte| byte <= b' ') && separator != b'\t';
        let number = if is_padded { rest.trim_ascii_start() } else { rest };
        let Some(window) = number.first_chunk() else { break };
        let Some((value, len)) = short(window).or_else(|| long(window)) else { break };
        if window[len] != separator {
            break;
        }
        values.push(value);
        rest = &number[len + 1..];
    }
    bytes.len() - rest.len()
}

/// The value and length of a leading number that is too long for `short`.
#[cold]
fn long(window: &[u8; 16]) -> Option<(i32, usize)> {
    let len = 1 + window[1..].iter().position(|byte| !byte.is_ascii_digit())?;
    let value: i32 = str::from_utf8(&window[..len]).ok()?.parse().ok()?;
    (len >= 8 && (-MAX_VALUE..=MAX_VALUE).contains(&value)).then_some((value, len))
}

/// The value and length of a leading number of up to seven characters. Its eight bytes are worked
/// on as one word, because a branch on each sign and digit would be mispredicted half the time.
#[inline(always)]
fn short(window: &[u8; 16]) -> Option<(i32, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let word = u64::from_le_bytes(*window.first_chunk()?) ^ (EACH_BYTE * u64::from(b'0'));
    let negative = window[0] == b'-';
    // The top bit of each byte that is above 9, the first byte left out: it may be the sign.
    let not_digits = (word.wrapping_add(EACH_BYTE * 0x76) | word) & (EACH_BYTE * 0x80) & !0xff;
    let len = NonZeroU64::new(not_digits)?.trailing_zeros() as usize / 8;
    let first = usize::from(negative);
    let is_zero = || window[first] == b'0' && len == first + 1;
    if !matches!(window[first], b'1'..=b'9') && !is_zero() {
        return None;
    }
    let digits = select_unpredictable(negative, word & !0xff, word) << (64 - 8 * len);
    // Each product joins neighbours: digits into pairs, pairs into fours, and fours into the value.
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    let value = (fours.wrapping_mul((10_000 << 32) + 1) >> 32) as i32;
    Some((select_unpredictable(negative, -value, value), len))
}
