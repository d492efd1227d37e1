//! Strips what wraps the numbers: typography, markup, margins, comments and rules.

use std::borrow::Cow;

use super::ReadError;

/// Markup, and text among rows on lines, are slow to read. This bounds the time that they take.
pub const MAX_TEXT_BYTES: usize = 2 << 20;

/// A title in another encoding is harmless, but this many bytes that are not UTF-8 are no text.
const MAX_UNDECODED: usize = 1 << 14;

/// Undoes what word processors, web pages and CJK keyboards do to numbers and punctuation.
pub fn typography(text: &str) -> Result<Cow<'_, str>, ReadError> {
    // With no early exit this is one vectorized pass, and a plain file needs no other.
    if text.bytes().fold(true, |is_plain, byte| is_plain & (1..0x80).contains(&byte)) {
        return Ok(text.into());
    } else if text.contains('\0') || text.matches('\u{fffd}').nth(MAX_UNDECODED).is_some() {
        let cause = "this is not plain text; save it as CSV or JSON, in UTF-8";
        return Err(ReadError::Refused(cause.into()));
    }
    let mut plain = String::with_capacity(text.len());
    let mut copied = 0;
    // Every character below starts with one of these bytes, and most letters do not.
    let starts =
        text.bytes().enumerate().filter(|(_, byte)| matches!(byte, 0xc2 | 0xe2 | 0xe3 | 0xef));
    for (at, c) in starts.filter_map(|(at, _)| Some((at, text[at..].chars().next()?))) {
        let ascii = match c {
            '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => None,
            '\u{2010}'..='\u{2015}' | '−' | '﹣' => Some('-'),
            '！'..='～' => char::from_u32(u32::from(c) - 0xfee0),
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

/// The marks of HTML tables and LaTeX matrices, and the plain text that each stands for.
const MARKUP: [(&str, &str); 5] = [
    (r"</?table[^<>]*>|\\(?:begin|end)\{\w*(?:matrix|array|tabular)\}(?:\{[lcr| ]+\})?", "\n```\n"),
    (r"\s*<tr\b[^<>]*>\s*<t[dh]\b[^<>]*>\s*|\\\\(?:\[\w+\])?\s*", "\n"),
    (r"&(?:minus|ndash|#8722|#x2212|#45);", "-"),
    (r"&(?:nbsp|#160);|\s*</(?:t[dhr]|thead)>|\\(?:hline|text\w*|math\w*|\w+rule)\s*|[{}$]", ""),
    (r"\s*<t[dh]\b[^<>]*>\s*|&\s*", ";"),
];

/// Each mark is padded to its old length, so that an offset still points into the user's text.
pub fn markup(text: &str) -> Cow<'_, str> {
    if text.len() > MAX_TEXT_BYTES || !["<td", "<TD", "\\begin{"].iter().any(|it| text.contains(it))
    {
        return text.into();
    }
    let marks = regex!(format!("(?i)({})|</?[a-z][^<>]*>", MARKUP.map(|it| it.0).join(")|(")));
    marks.replace_all(text, |found: &regex_lite::Captures| {
        let rule = MARKUP.iter().zip(1..).find(|&(_, group)| found.get(group).is_some());
        let plain = rule.map_or("", |((_, plain), _)| plain);
        " ".repeat(found[0].len() - plain.len()) + plain
    })
}

/// A line, without its margin and its comment.
pub enum Line<'a> {
    Cells(&'a str),
    Comment(&'a str),
    /// It is empty, holds only separators, or is a rule across the page.
    Blank(&'a str),
    /// A rule inside a table, which parts nothing.
    Border,
    Fence,
}

impl<'a> Line<'a> {
    pub fn of(line: &'a str) -> Self {
        if line.len() > MAX_TEXT_BYTES {
            return Self::Cells(line.trim_matches(' '));
        }
        let whole = margin(line);
        // A `#` needs a space after it, because `#N/A` is a broken cell.
        let opens = |&at: &usize| whole == "#" || regex!("^(?:# |##|//)").is_match(&whole[at..]);
        let comment = memchr::memchr2_iter(b'#', b'/', whole.as_bytes()).find(opens);
        let line = whole[..comment.unwrap_or(whole.len())].trim_end_matches(' ');
        let is_empty = line.bytes().all(|byte| b",;|\"\t \x1a".contains(&byte));
        let is_rule =
            || regex!(r"^\s*(?:[-=+:_─-╿]{3,}\s*|[-=+:_─-╿\s]*\|[-=+:_─-╿\s|]*)$").is_match(line);
        match line {
            _ if line.trim_start().starts_with("```") => Self::Fence,
            _ if is_empty && comment.is_some() => Self::Comment(whole),
            _ if !is_empty && !is_rule() => Self::Cells(line),
            _ if !is_empty && (line.contains(['|', '+']) || !line.is_ascii()) => Self::Border,
            _ => Self::Blank(line),
        }
    }

    /// What a comment says. The program around the comments only parts them.
    pub fn in_comment(line: &'a str) -> Self {
        match margin(line) {
            line if line.starts_with(['#', '/']) => {
                Self::of(line.trim_start_matches(['#', '/', '!']).trim_start())
            }
            line if regex!(r"^[^-+\d|]").is_match(line) => Self::Fence,
            line => Self::of(line),
        }
    }
}

/// A line without the marks of a quotation, a list, a console or a block comment at its sides.
fn margin(line: &str) -> &str {
    let margin =
        regex!(r"^(?:[ \t]*(?:>+|/?\*+/?|\.{3,4}:)(?:[ \t]|$))*(?:[>*]+([|+]))?").captures(line);
    let start = margin.map_or(0, |it| it.get(1).map_or(it[0].len(), |border| border.start()));
    line[start..].trim_end_matches("*/").trim_matches(' ')
}

/// A row without brackets of its own. Accountants write -5 as (5), so those need a comma inside.
pub fn brackets(row: &str) -> &str {
    let item = row.strip_prefix("- ").unwrap_or(row).trim_end_matches([',', ';', '\t', ' ']).trim();
    let enclosed = |open, close| item.strip_prefix(open)?.strip_suffix(close);
    let tuple = enclosed('(', ')').filter(|row| row.contains(", ") && !row.contains('('));
    enclosed('[', ']').or(enclosed('{', '}')).or(tuple).unwrap_or(row)
}
