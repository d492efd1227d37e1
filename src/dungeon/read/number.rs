//! What counts as a room's value, and what looks like one.

use crate::dungeon::MAX_VALUE;
use crate::text::{excerpt, grouped};

pub const QUOTES: [char; 3] = ['"', '\'', '`'];

/// Reads one value, such as `-5`, `"+5"`, `5L` or `5.0`, or says why it is not one.
pub fn parse(token: &str) -> Result<i32, String> {
    const MAX_LEN: usize = 256;
    const TYPE_SUFFIXES: [&str; 4] = ["LL", "L", "i32", "i64"];
    if token.len() > MAX_LEN && token.trim().len() > MAX_LEN {
        return Err(format!("\"{}\" is too long to be a room", excerpt(token, 40)));
    }
    let token = token.trim_matches(['"', '\'', '`', ' ']);
    let refuse = |why: &str| Err(format!("\"{}\" {why}", excerpt(token, 40)));
    let number =
        TYPE_SUFFIXES.iter().find_map(|suffix| token.strip_suffix(suffix)).unwrap_or(token);
    let unsigned = number.strip_prefix(['-', '+']).unwrap_or(number);
    if may_be_thousands(unsigned) {
        return refuse("is ambiguous; write whole numbers with no thousands mark or leading zero");
    }
    let mantissa = unsigned.split(['e', 'E']).next().unwrap_or_default();
    let has_exponent = mantissa != unsigned;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let value = match number.parse::<f64>() {
        // A float may also be `inf` or `.5`.
        Ok(value) if is_digits(whole) => value,
        _ => return refuse("is not a whole number"),
    };
    if value.abs() > MAX_VALUE.into() {
        return refuse(&format!("is beyond the limit of ±{}", grouped(MAX_VALUE)));
    }
    // A float would round a tiny fraction away, so without an exponent the digits decide.
    let is_whole =
        if has_exponent { value.fract() == 0.0 } else { fraction.bytes().all(|byte| byte == b'0') };
    if is_whole { Ok(value as i32) } else { refuse("is not a whole number") }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a number ends as `1.200` does, or is the `050` that is left when `1,050` is cut in two.
fn may_be_thousands(unsigned: &str) -> bool {
    let is_group = |part: &str| part.len() == 3 && is_digits(part);
    match unsigned.rsplit_once([',', '.', '\'']) {
        Some((_, last_group)) => is_group(last_group),
        None => is_group(unsigned) && unsigned.starts_with('0'),
    }
}

/// Whether a word is a number, a number with a typo, or what programs print for a missing one.
pub fn resembles(word: &str) -> bool {
    /// `l0`, `1O5`, and with one stray character at the end, `6q`. But `2x` and `1:` are labels.
    const TYPO_AFTER_DIGIT: &str = r"\d[\dlIoO.]*[^x:]?";
    /// `$5`, `~5`. But a letter or `#` makes a name, as in `c1` and `#1`.
    const TYPO_BEFORE_DIGIT: &str = r"[^a-zA-Z#:\x80-\x{10ffff}][lIoO.]*\d";
    const MISSING: &str = "(?i:nan?|null|none|nil|inf)";
    let word = word.trim_matches(QUOTES).trim_start_matches(['-', '+']);
    regex!(format!(r"^(?:[lIoO.]*(?:{TYPO_AFTER_DIGIT}|{TYPO_BEFORE_DIGIT})[\dlIoO.]*|{MISSING})$"))
        .is_match(word)
}

/// For each word of `text`, whether it resembles a number. The marks (K) and (P) are no words.
pub fn which_words_resemble(text: &str) -> impl Iterator<Item = bool> {
    let words = text.split(|c: char| c.is_whitespace() || ",;|[]{}()".contains(c));
    words.filter(|word| !matches!(*word, "" | "K" | "P" | "k" | "p")).map(resembles)
}
