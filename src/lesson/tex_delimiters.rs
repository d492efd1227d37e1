//! Rewrites LaTeX's ways to mark a formula as the dollars that Markdown's parser knows.
//!
//! | Typed | Becomes | Unless |
//! |---|---|---|
//! | `\( a \leq b \)` | `$…$` | it is an escaped bracket, as in `f\(x\)` or `\(see below\)` |
//! | `\[ h \geq 1 \]` | `$$…$$` | it is an escaped bracket, as in `dp\[r\]` or `see \[1\]` |
//! | `\begin{equation}…\end{equation}` | `$$…$$` | |
//!
//! The lines of a formula are guarded too, so that one which starts with `-` is no list.

use pulldown_cmark::{Event, Options, Tag};

use super::remarks::Remarks;
use super::verbatim::{GUARD, LineEnds, Verbatim, starts_line};

/// The end of a formula is looked for this many bytes ahead, which is more than one may have.
const SEARCH_BYTES: usize = 8000;

struct TypedFormula<'a> {
    tex: &'a str,
    /// In bytes, with its delimiters.
    length: usize,
    dollars: &'static str,
}

/// `text` with `\(…\)`, `\[…\]` and `\begin…\end` rewritten between dollars, the only form of a
/// formula that Markdown's parser knows. Every line keeps its number.
pub fn with_dollars(text: String, remarks: &mut Remarks) -> String {
    if !["\\(", "\\[", "\\begin{", "$$"].iter().any(|opening| text.contains(opening)) {
        return text;
    }
    let verbatim = Verbatim::find(&text, Options::ENABLE_MATH, |event, _| match event {
        Event::Start(tag) => matches!(tag, Tag::CodeBlock(_) | Tag::HtmlBlock),
        _ => matches!(event, Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_)),
    });
    let line_ends = LineEnds::of(&text);
    let mut rewritten = String::new();
    let mut copied = 0;
    let mut searched = 0;
    for (offset, _) in text.match_indices(['\\', '$']) {
        if offset < searched || verbatim.contains(offset) {
            continue;
        }
        let rest = &text[offset..];
        let line = line_ends.line_at(offset);
        let Some(formula) = formula_at(&text, offset) else {
            if ["\\begin{", "\\[\n", "\\[ ", "\\( "].iter().any(|it| rest.starts_with(it)) {
                remarks.warn(line, "a formula is shown as text: its paragraph does not close it");
            }
            // The second of two backslashes opens nothing.
            searched = offset + if rest.starts_with("\\\\") { 2 } else { 1 };
            continue;
        };
        rewritten += &text[copied..offset];
        let mut fence = formula.dollars;
        if !has_paired_braces(formula.tex) {
            remarks.warn(line, "a formula is shown as its TeX: its braces do not pair up");
            fence = "`";
        }
        let tex = guarded_lines(formula.tex, is_in_quotation(&text, line_ends.line_start(offset)));
        // The guards keep a space or a digit beside a dollar from making it a price.
        rewritten += &format!("{GUARD}{fence}{GUARD}{tex}{GUARD}{fence}{GUARD}");
        copied = offset + formula.length;
        searched = copied;
    }
    rewritten + &text[copied..]
}

/// The TeX formula that starts at `offset`, if one does. Markdown also writes a plain bracket as
/// `\(` or `\[`, as in `dp\[r\]`, so those count only if what they hold looks like maths.
fn formula_at(text: &str, offset: usize) -> Option<TypedFormula<'_>> {
    let rest = &text[offset..];
    let follows_name = text[..offset].ends_with(|c: char| c.is_ascii_alphanumeric() || c == ']');
    if rest.starts_with("\\(") {
        let formula = delimited(rest, "\\(", "\\)", "$")?;
        let is_argument = follows_name && !formula.tex.contains(['^', '_']);
        let is_escaped_bracket = is_argument || reads_as_prose(formula.tex);
        (has_command(formula.tex) || !is_escaped_bracket).then_some(formula)
    } else if rest.starts_with("\\[") {
        let formula = delimited(rest, "\\[", "\\]", "$$")?;
        let tex = formula.tex;
        let is_padded = tex.starts_with(char::is_whitespace) && !tex.trim().is_empty();
        let has_sign = !follows_name && tex.contains(['^', '=', '{']);
        let after = rest[formula.length..].trim_start_matches(' ');
        let fills_line = starts_line(text, offset) && (after.is_empty() || after.starts_with('\n'));
        let stands_alone = fills_line && !reads_as_prose(tex);
        (has_command(tex) || is_padded || has_sign || stands_alone).then_some(formula)
    } else if let Some(after) = rest.strip_prefix("\\begin{") {
        let name = after.split(|c: char| !c.is_ascii_alphabetic() && c != '*').next()?;
        let [begin, end] = ["begin", "end"].map(|command| format!("\\{command}{{{name}}}"));
        let inside = delimited(rest, &begin, &end, "$$")?;
        Some(TypedFormula { tex: &rest[..inside.length], ..inside })
    } else if starts_line(text, offset) {
        delimited(rest, "$$", "$$", "$$")
    } else {
        None
    }
}

/// The formula that `rest` starts with, from `opening` to `closing`, if that comes within its
/// paragraph. `dollars` is the `$` or `$$` that is to replace them.
fn delimited<'a>(
    rest: &'a str,
    opening: &str,
    closing: &str,
    dollars: &'static str,
) -> Option<TypedFormula<'a>> {
    let after = rest.strip_prefix(opening)?;
    let searched = &after.as_bytes()[..after.len().min(SEARCH_BYTES)];
    let tex = &after[..memchr::memmem::find(searched, closing.as_bytes())?];
    let leaves_paragraph = tex.contains("\n\n") || tex.contains("\n#");
    // `\\[2pt]` is a line break, and opens nothing.
    let holds_another = tex.split("\\\\").any(|piece| piece.contains(opening));
    let length = opening.len() + tex.len() + closing.len();
    (!leaves_paragraph && !holds_another).then_some(TypedFormula { tex, length, dollars })
}

/// Whether `tex` has a command such as `\leq`.
fn has_command(tex: &str) -> bool {
    tex.split('\\').skip(1).any(|after| after.starts_with(char::is_alphabetic))
}

/// Whether `tex` has two words in a row, as `see below` does and a formula does not.
fn reads_as_prose(tex: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    let words: Vec<_> = tex.split_whitespace().collect();
    words.windows(2).any(|pair| pair.iter().all(is_word))
}

/// Whether the braces pair up. The parser takes no formula in which they do not.
fn has_paired_braces(tex: &str) -> bool {
    let bare = tex.replace("\\\\", "").replace("\\{", "").replace("\\}", "");
    bare.matches('{').count() == bare.matches('}').count()
}

fn is_in_quotation(text: &str, line_start: usize) -> bool {
    text[line_start..].trim_start().starts_with('>')
}

/// `tex` with a [`GUARD`] at the start of each line but the first, after any quotation's `>`, so
/// that the parser takes no line of the formula for a list or a heading.
fn guarded_lines(tex: &str, is_quoted: bool) -> String {
    let mut lines = tex.split('\n');
    let mut guarded = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let words = line.trim_start_matches(|c| c == ' ' || (is_quoted && c == '>'));
        guarded += &format!("\n{}{GUARD}{words}", &line[..line.len() - words.len()]);
    }
    guarded
}
