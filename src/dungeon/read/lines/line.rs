//! What one line holds, once its margin and its comment are taken off.

use crate::dungeon::read::MAX_TEXT_BYTES;

pub enum Line<'a> {
    /// A row or a title: `-8, 5, 0`, `Example 1`.
    Cells(&'a str),
    /// Nothing but a comment: `# the second floor`.
    Comment(&'a str),
    /// Nothing, only separators as in `,,,`, or a rule across the page as in `---`.
    Blank(&'a str),
    /// A rule inside a table, which divides nothing: `|---|---|`, `+--+--+`, `├──┼──┤`.
    Border,
    /// The edge of a block of code, which divides grids as text does.
    Fence,
}

impl<'a> Line<'a> {
    /// Tells what kind of line this is, once its margin and any comment are taken off.
    pub fn of(line: &'a str) -> Self {
        if line.len() > MAX_TEXT_BYTES {
            return Self::Cells(line.trim_matches(' '));
        }
        let line = without_margin(line);
        let comment_start = comment_start(line);
        let content = line[..comment_start.unwrap_or(line.len())].trim_end_matches(' ');
        if content.trim_start().starts_with("```") {
            Self::Fence
        } else if has_only_separators(content) {
            if comment_start.is_some() { Self::Comment(line) } else { Self::Blank(content) }
        } else if !is_rule(content) {
            Self::Cells(content)
        } else if content.contains(['|', '+']) || !content.is_ascii() {
            Self::Border
        } else {
            Self::Blank(content)
        }
    }

    /// What a line holds when the rows are in a program's comments: `// -8 5 0` is then a row, and
    /// the code between comments only divides them.
    pub fn inside_comments(line: &'a str) -> Self {
        let line = without_margin(line);
        if line.starts_with(['#', '/']) {
            Self::of(line.trim_start_matches(['#', '/', '!']).trim_start())
        } else if regex!(r"^[^-+\d|]").is_match(line) {
            Self::Fence
        } else {
            Self::of(line)
        }
    }
}

/// A line without the marks of a quotation, a list, a console or a block comment at its sides.
fn without_margin(line: &str) -> &str {
    /// `> -8 5`, `>-8 5`.
    const QUOTATION: &str = r">+[ \t]?";
    /// `* -8 5`, `/* -8 5`, `...: -8 5`. These need their space: `**-8**` is a bold room.
    const STAR_OR_CONSOLE: &str = r"(?:/?\*+/?|\.{3,4}:)(?:[ \t]|$)";
    let margin = regex!(format!(r"^(?:[ \t]*(?:{QUOTATION}|{STAR_OR_CONSOLE}))*"));
    let mut line = &line[margin.find(line).map_or(0, |margin| margin.end())..];
    // A star may touch a table's border: `*| -8 | 5 |`.
    let after_stars = line.trim_start_matches('*');
    if after_stars.starts_with(['|', '+']) {
        line = after_stars;
    }
    line.trim_end_matches("*/").trim_matches(' ')
}

/// Where `# `, `##` or `//` starts. A `#` needs its space, because `#N/A` is a broken cell.
fn comment_start(line: &str) -> Option<usize> {
    let opens_a_comment =
        |&at: &usize| line == "#" || ["# ", "##", "//"].iter().any(|it| line[at..].starts_with(it));
    memchr::memchr2_iter(b'#', b'/', line.as_bytes()).find(opens_a_comment)
}

/// Whether the line has no content, as a spreadsheet's empty row `,,,` has none.
fn has_only_separators(line: &str) -> bool {
    // DOS ends a file with the byte 0x1a.
    line.bytes().all(|byte| b",;|\"\t \x1a".contains(&byte))
}

/// Whether the line is a horizontal rule or a table's border, such as `-----` or `|---|---|`: three
/// strokes or more, or strokes and a `|`.
fn is_rule(line: &str) -> bool {
    const STROKES: &str = "-=+:_─-╿";
    regex!(format!(r"^\s*(?:[{STROKES}]{{3,}}\s*|[{STROKES}\s]*\|[{STROKES}\s|]*)$")).is_match(line)
}

/// A row without its own brackets, if it is like `[1, 2],`, `{1, 2}`, `(1, 2)` or `- [1, 2]`.
pub fn without_brackets(row: &str) -> &str {
    let item = row.strip_prefix("- ").unwrap_or(row).trim_end_matches([',', ';', '\t', ' ']).trim();
    let between = |open, close| item.strip_prefix(open)?.strip_suffix(close);
    // Accountants write -5 as (5), so parentheses count only with a comma inside.
    let tuple = between('(', ')').filter(|inside| inside.contains(", ") && !inside.contains('('));
    between('[', ']').or(between('{', '}')).or(tuple).unwrap_or(row)
}

/// Whether a row has brackets of its own, as `[1, 2],` has.
pub fn is_in_brackets(row: &str) -> bool {
    without_brackets(row).len() < row.len()
}
