//! Turns HTML tables and LaTeX matrices into plain lines, with a semicolon between cells.

use std::borrow::Cow;

use regex_lite::Captures;

use crate::dungeon::read::MAX_TEXT_BYTES;

/// `<table>`, `\end{bmatrix}`, `\begin{tabular}{|r|r|}`.
const TABLE_EDGE: &str =
    r"</?table[^<>]*>|\\(?:begin|end)\{\w*(?:matrix|array|tabular)\}(?:\{[lcr| ]+\})?";
/// `<tr><td>`, `\\`, `\\[2pt]`.
const NEW_ROW: &str = r"\s*<tr\b[^<>]*>\s*<t[dh]\b[^<>]*>\s*|\\\\(?:\[\w+\])?\s*";
const MINUS: &str = r"&(?:minus|ndash|#8722|#x2212|#45);";
/// `&nbsp;`, `</td>`, `\hline`, `\textbf`, `$`.
const DECORATION: &str =
    r"&(?:nbsp|#160);|\s*</(?:t[dhr]|thead)>|\\(?:hline|text\w*|math\w*|\w+rule)\s*|[{}$]";
/// `<td>`, `&`.
const NEW_CELL: &str = r"\s*<t[dh]\b[^<>]*>\s*|&\s*";
const OTHER_TAG: &str = r"</?[a-z][^<>]*>";

/// Each pattern, in the order that they are tried, and the plain text that it stands for.
const RULES: [(&str, &str); 6] = [
    (TABLE_EDGE, "\n```\n"),
    (NEW_ROW, "\n"),
    (MINUS, "-"),
    (DECORATION, ""),
    (NEW_CELL, ";"),
    (OTHER_TAG, ""),
];

/// Turns HTML tables and LaTeX matrices into plain lines, with a semicolon between cells.
/// Each replacement is padded to the length of its markup, so an offset means the same in both.
pub fn to_plain_lines(text: &str) -> Cow<'_, str> {
    let has_markup = || ["<td", "<TD", "\\begin{"].iter().any(|sign| text.contains(sign));
    if text.len() > MAX_TEXT_BYTES || !has_markup() {
        return text.into();
    }
    // Each rule is one group of the expression.
    let any_rule = regex!(format!("(?i)({})", RULES.map(|(pattern, _)| pattern).join(")|(")));
    any_rule.replace_all(text, |groups: &Captures| {
        let rule = groups.iter().skip(1).position(|group| group.is_some());
        let plain = rule.map_or("", |rule| RULES[rule].1);
        " ".repeat(groups[0].len() - plain.len()) + plain
    })
}
