//! What counts as a room's value, for both readers.

use crate::dungeon::MAX_VALUE;
use crate::text::{excerpt, grouped};

/// Reads one value, or says why it is not one.
pub fn parse(token: &str) -> Result<i32, String> {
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
pub fn resembles(word: &str) -> bool {
    let word = word.trim_matches(['"', '\'', '`']).trim_start_matches(['-', '+']);
    let mut others = word.chars().filter(|c| !c.is_ascii_digit() && !"lIoO.".contains(*c));
    let labels = |c: char| c.is_alphabetic() || c == '#';
    word.contains(|c: char| c.is_ascii_digit())
        && others.next().is_none_or(|c| c != ':' && c != 'x' && !(labels(c) && word.starts_with(c)))
        && others.next().is_none()
}

/// The fast path, where nearly all of a large file goes. From `at`, it reads plain numbers for as
/// long as `separator` follows each, and gives the offset of the first thing that it left.
pub fn read_run(
    bytes: &[u8],
    mut at: usize,
    separator: u8,
    values: &mut Vec<i32>,
    most: usize,
) -> usize {
    for _ in 0..most {
        let rest = bytes[at..].trim_ascii_start();
        let Some(window) = rest.first_chunk() else { break };
        let Some((value, len)) = short(window).or_else(|| long(window)) else { break };
        // A second tab is an empty cell, not padding.
        if window[len] != separator || (separator == b'\t' && rest.len() < bytes.len() - at) {
            break;
        }
        values.push(value);
        at = bytes.len() - rest.len() + len + 1;
    }
    at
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
    let len = not_digits.trailing_zeros() as usize / 8;
    let digits = word >> (8 * usize::from(negative));
    let count = len - usize::from(negative);
    let first = digits as u8;
    if (len == 8) | (count == 0) | (first > 9) | ((first == 0) & (count > 1)) {
        return None;
    }
    let digits = digits << (64 - 8 * count);
    let pairs = (digits.wrapping_mul(10) + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let value = (fours.wrapping_mul(10_000) + (fours >> 32)) as i32;
    Some((if negative { -value } else { value }, len))
}
