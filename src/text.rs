//! Sentences whose parts have a meaning, and the small helpers that word them.

use std::fmt::{self, Display};
use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// What a piece of text stands for. The theme decides how that looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Ink {
    Plain,
    Strong,
    Muted,
    Key,
    Demon,
    Potion,
    Good,
    Bad,
    /// The cell being written.
    Current,
    /// The neighbour that won.
    Winner,
    /// A neighbour that is read, and has not won.
    Loser,
    /// An optimal path.
    Path,
    /// A route that may not be optimal.
    Rival,
    /// A mistake: a wrong turn, or a wrong cell.
    Mistake,
    /// The room of an optimal path that leaves the knight with 1.
    Lowest,
    /// The room where the knight dies.
    Fatal,
    /// A call that solves a room again.
    Repeat,
    /// A cell that an edit changed.
    Changed,
    /// Stressed words in a lesson.
    Emphasis,
    /// Words that a lesson crosses out.
    Struck,
    /// Code within a sentence.
    Code,
    Keyword,
    /// A number or a string in code.
    Literal,
    /// The name of a function in code.
    Function,
}

impl Ink {
    /// `content` as a phrase in this ink.
    pub fn of(self, content: impl Display) -> Phrase {
        Phrase(vec![(self, content.to_string())])
    }

    /// The ink of a room with this value: a demon's, a potion's, or plain.
    pub fn for_room(value: i64) -> Self {
        match value {
            ..0 => Self::Demon,
            0 => Self::Plain,
            1.. => Self::Potion,
        }
    }
}

/// Text in pieces, each with its ink.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase(pub Vec<(Ink, String)>);

impl Phrase {
    pub fn push(&mut self, more: impl Into<Phrase>) {
        self.0.extend(more.into().0);
    }

    /// Each character with its ink.
    pub fn letters(&self) -> impl Iterator<Item = (Ink, char)> {
        self.0.iter().flat_map(|(ink, piece)| piece.chars().map(|letter| (*ink, letter)))
    }

    /// The same words, with `bytes` of them in another ink.
    pub fn with_ink(&self, bytes: Range<usize>, ink: Ink) -> Self {
        let mut letters = Vec::new();
        let mut at = 0;
        for (old_ink, letter) in self.letters() {
            letters.push((if bytes.contains(&at) { ink } else { old_ink }, letter));
            at += letter.len_utf8();
        }
        letters.into_iter().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|(_, content)| content.is_empty())
    }
}

impl FromIterator<(Ink, char)> for Phrase {
    fn from_iter<I: IntoIterator<Item = (Ink, char)>>(letters: I) -> Self {
        let mut pieces: Vec<(Ink, String)> = Vec::new();
        for (ink, letter) in letters {
            match pieces.last_mut() {
                Some((last, piece)) if *last == ink => piece.push(letter),
                _ => pieces.push((ink, letter.into())),
            }
        }
        Self(pieces)
    }
}

impl From<&str> for Phrase {
    fn from(content: &str) -> Self {
        Ink::Plain.of(content)
    }
}

impl From<&Phrase> for Phrase {
    fn from(phrase: &Phrase) -> Self {
        phrase.clone()
    }
}

impl From<String> for Phrase {
    fn from(content: String) -> Self {
        Self(vec![(Ink::Plain, content)])
    }
}

impl Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(_, content)| f.write_str(content))
    }
}

/// Joins strings and inked pieces into one [`Phrase`].
macro_rules! phrase {
    () => { $crate::text::Phrase::default() };
    ($($part:expr),* $(,)?) => {{
        let mut joined = $crate::text::Phrase::default();
        $(joined.push($part);)*
        joined
    }};
}
pub(crate) use phrase;

/// The columns that `text` takes in a terminal.
pub fn width(text: &Phrase) -> usize {
    text.0.iter().map(|(_, piece)| if piece.is_ascii() { piece.len() } else { piece.width() }).sum()
}

/// Breaks `text` into lines of at most `limit` columns. It breaks at spaces, so a number stays
/// whole. Only a word longer than a line is split.
pub fn wrap(text: &Phrase, limit: usize) -> Vec<Phrase> {
    if width(text) <= limit {
        return vec![text.clone()];
    }
    let letters: Vec<_> = text.letters().collect();
    let mut lines = Vec::new();
    let mut rest = letters.as_slice();
    while !rest.is_empty() {
        let (line, after) = rest.split_at(first_line_length(rest, limit));
        lines.push(line.iter().copied().collect());
        let spaces = after.iter().take_while(|&&(_, letter)| letter == ' ').count();
        rest = &after[spaces..];
    }
    lines
}

/// How many of `letters` go on a line of `limit` columns. At least one does.
fn first_line_length(letters: &[(Ink, char)], limit: usize) -> usize {
    let mut columns = 0;
    let mut last_break = None;
    for (index, &(_, letter)) in letters.iter().enumerate() {
        if index > 0 && can_break(letters[index - 1].1, letter) {
            last_break = Some(index);
        }
        columns += letter.width().unwrap_or(0);
        if columns > limit {
            return last_break.unwrap_or(index.max(1));
        }
    }
    letters.len()
}

/// Whether a line may break between two characters: before a space, or within Chinese or Japanese
/// text, though not before its punctuation.
fn can_break(before: char, after: char) -> bool {
    let is_wide = |c: char| c.width() == Some(2);
    after == ' ' || (is_wide(before) && is_wide(after) && after.is_alphabetic())
}

/// Spells out the characters that would steer a terminal or reorder a line.
pub fn harmless(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        let steers = matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match c {
            '\t' => safe.push(' '),
            '\u{fffe}' | '\u{ffff}' => safe.extend(c.escape_default()),
            _ if c.is_control() || steers => safe.extend(c.escape_default()),
            _ => safe.push(c),
        }
    }
    safe
}

/// [`harmless`], and cut to at most `limit` characters of the original.
pub fn excerpt(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => harmless(&text[..end]) + "...",
        None => harmless(text),
    }
}

/// Whether two words differ by at most their case and one typing error.
pub fn is_near(word: &str, other: &str) -> bool {
    let [word, other] = [word, other].map(|it| it.to_lowercase().chars().collect::<Vec<_>>());
    let same = word.iter().zip(&other).take_while(|(a, b)| a == b).count();
    match (&word[same..], &other[same..]) {
        // Two letters are swapped.
        ([a, b, rest @ ..], [c, d, others @ ..]) if a == d && b == c && rest == others => true,
        // One letter is left out.
        ([_, rest @ ..], others) | (others, [_, rest @ ..]) if rest == others => true,
        // One letter is another, or none differs.
        (word, other) => word.get(1..) == other.get(1..),
    }
}

/// An exponent: `²`, `^k` or `^(m+n)`. Raised letters are too small to read on a projector.
pub fn raised(text: &str) -> String {
    match in_small_digits(text, "⁰¹²³⁴⁵⁶⁷⁸⁹") {
        Some(digits) => digits,
        None if ["st", "nd", "rd", "th", "′"].contains(&text) => text.into(),
        None if text.chars().count() == 1 => format!("^{text}"),
        None => format!("^({text})"),
    }
}

/// A subscript: `₂`, or `[r,c]` as a program would have it.
pub fn lowered(text: &str) -> String {
    in_small_digits(text, "₀₁₂₃₄₅₆₇₈₉").unwrap_or_else(|| format!("[{text}]"))
}

/// `text` with each digit taken from the ten `digits`, or `None` if it has anything but digits.
fn in_small_digits(text: &str, digits: &str) -> Option<String> {
    text.chars().map(|c| digits.chars().nth(c.to_digit(10)? as usize)).collect()
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    let mut group_start = digits.len();
    while group_start > 3 {
        group_start -= 3;
        digits.insert(group_start, ',');
    }
    digits
}

/// A count of a billion or more in few words, given its logarithm to base 10: `about 95 trillion`,
/// or `over 10^119`.
pub fn huge_count(log10: f64) -> String {
    for (exponent, name) in [(9.0, "billion"), (12.0, "trillion")] {
        let multiple = 10_f64.powf(log10 - exponent).round();
        if multiple < 1000.0 {
            return format!("about {multiple} {name}");
        }
    }
    format!("over 10^{}", log10.floor())
}

/// A number with its noun: `1 room`, `2 rooms`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A room's value as it is drawn: `+3`, `0`, `-5`.
pub fn signed(value: i64) -> String {
    if value > 0 { format!("+{value}") } else { value.to_string() }
}

/// A number as it stands after an operator: `3`, `(-5)`.
pub fn operand(value: i64) -> String {
    if value < 0 { format!("({value})") } else { value.to_string() }
}

/// How many characters a number takes, its minus sign included.
pub fn width_of(number: i64) -> usize {
    number.to_string().len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(harmless("a\x1b[2J\n\u{202e}é"), "a\\u{1b}[2J\\n\\u{202e}é");
    }

    #[test]
    fn counts_are_grouped_and_agree_with_their_noun() {
        assert_eq!(counted(1, "room"), "1 room");
        assert_eq!(counted(0, "room"), "0 rooms");
        assert_eq!(counted(1_234_567, "call"), "1,234,567 calls");
    }

    #[test]
    fn huge_counts_are_in_words() {
        let counts = [1.2e9, 999.7e9, 9.5e13, 4e15].map(|count: f64| huge_count(count.log10()));
        assert_eq!(
            counts,
            ["about 1 billion", "about 1 trillion", "about 95 trillion", "over 10^15"]
        );
    }
}
