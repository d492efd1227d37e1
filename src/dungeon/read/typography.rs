//! Undoes what word processors, web pages and CJK keyboards do to numbers and punctuation.

use std::borrow::Cow;

use super::ReadError;

/// A title in another encoding is harmless, but this many bytes that are not UTF-8 are no text.
const MAX_UNDECODED: usize = 1 << 14;

/// The text with `−`, `，`, curly quotes and odd spaces in ASCII. A binary file is refused.
pub fn simplify(text: &str) -> Result<Cow<'_, str>, ReadError> {
    // With no early exit this is one vectorized pass, and a plain file needs no other.
    if text.bytes().fold(true, |is_plain, byte| is_plain & (1..0x80).contains(&byte)) {
        return Ok(text.into());
    }
    if text.contains('\0') || text.matches('\u{fffd}').nth(MAX_UNDECODED).is_some() {
        let cause = "this is not plain text; save it as CSV or JSON, in UTF-8";
        return Err(ReadError::Refused(cause.into()));
    }
    let mut plain = String::with_capacity(text.len());
    let mut copied = 0;
    // Every character below starts with one of these bytes, and most letters do not.
    let starts =
        text.bytes().enumerate().filter(|(_, byte)| matches!(byte, 0xc2 | 0xe2 | 0xe3 | 0xef));
    for (at, _) in starts {
        let Some(c) = text[at..].chars().next() else { break };
        let ascii = match c {
            // Invisible marks, such as those for the direction of writing.
            '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => None,
            '\u{2010}'..='\u{2015}' | '−' | '﹣' => Some('-'),
            // The full-width forms are in the same order as ASCII.
            '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')),
            '“' | '”' => Some('"'),
            '‘' | '’' => Some('\''),
            '│' | '┃' | '║' => Some('|'),
            '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
            _ if c.is_whitespace() => Some(' '),
            _ => continue,
        };
        plain.push_str(&text[copied..at]);
        plain.extend(ascii);
        copied = at + c.len_utf8();
    }
    Ok(if copied == 0 { text.into() } else { (plain + &text[copied..]).into() })
}
