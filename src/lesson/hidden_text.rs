//! Cuts out the text that has a start and an end of its own, and that the class must not see.
//!
//! Such text may hold empty lines, lists and headings, so the parser would not keep it in one piece.
//! It is therefore cut from the source. The parser's events say where the code is, and nothing is
//! cut there. The rules:
//!
//! | Rule | Example |
//! |---|---|
//! | [`comment`] | `<!-- ask them -->` |
//! | [`style_or_script`] | `<style scoped>…</style>` |
//! | [`note_element`] | `<aside data-markdown class="notes">…</aside>` |
//! | [`note_division`] | `::: notes`, up to the next `:::` |
//! | [`settings`] | `layout: center`, with `---` right above and below |
//! | [`layout_line`] | `--`, `. . .`, `::: columns` |

use pulldown_cmark::{CodeBlockKind, Event, Options, Tag};

use super::html_tag::{HtmlTag, without_tags};
use super::remarks::Remarks;
use super::verbatim::{GUARD, LineEnds, Verbatim, is_escaped, starts_line};
use super::{front_matter, html, notes};

const SETTINGS: &str = "another program's settings";
const MARKDOWN_RULE: &str = "***";

/// Text that the class must not see, from the place where a rule matched.
struct HiddenText {
    /// In bytes.
    length: usize,
    /// What the text was taken for, such as "a comment".
    kind: &'static str,
    /// It ended a slide in its own program, so a rule takes its place.
    ends_slide: bool,
    warning: Option<String>,
    mistake: Option<String>,
}

impl HiddenText {
    fn new(length: usize, kind: &'static str) -> Self {
        Self { length, kind, ends_slide: false, warning: None, mistake: None }
    }

    fn speakers_note(length: usize) -> Self {
        let warning = Some("the class does not see this speaker's note".into());
        Self { warning, ..Self::new(length, notes::SPEAKERS_NOTE) }
    }
}

/// `text` without the comments, scripts, enclosed speaker's notes and other programs' markup that
/// the class must not see, which go into `remarks`. Every line keeps its number.
pub fn remove(text: &str, remarks: &mut Remarks) -> String {
    let text = html::guarded(text);
    let code = Verbatim::find(&text, Options::empty(), is_code);
    let line_ends = LineEnds::of(&text);
    let mut kept = String::new();
    let mut done = 0;
    let possible_starts = ['<', ':', '-', '.'];
    for (offset, _) in text.match_indices(possible_starts) {
        if offset < done || code.contains(offset) || is_escaped(&text, offset) {
            continue;
        }
        let Some(hidden) = hidden_text_at(&text, offset, &code) else { continue };
        let line = line_ends.line_at(offset);
        let removed = &text[offset..offset + hidden.length];
        remarks.omit(line, removed, hidden.kind);
        if let Some(warning) = hidden.warning {
            remarks.warn(line, warning);
        }
        if let Some(cause) = hidden.mistake {
            remarks.mistake(line, cause);
        }

        kept += text[done..offset].trim_end_matches(GUARD);
        if hidden.ends_slide {
            kept += MARKDOWN_RULE;
        }
        kept.extend(removed.matches('\n'));
        done = offset + hidden.length;
        // The spaces on both sides could add up to an indent, or to a forced break.
        if kept.is_empty() || kept.ends_with([' ', '\n']) {
            done = text.len() - text[done..].trim_start_matches([' ', '\t']).len();
        }
    }
    html::guarded(&(kept + &text[done..]))
}

/// Whether `event`, whose text is `text`, is code, inside which nothing is hidden. Indented HTML is
/// code to Markdown, but not here: its author still means a speaker's note in it to be hidden.
fn is_code(event: &Event, text: &str) -> bool {
    match event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
            !text.trim_start().starts_with(['<', GUARD])
        }
        _ => matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))),
    }
}

/// The text to hide from the class that starts at `offset`, if any does.
fn hidden_text_at(text: &str, offset: usize, code: &Verbatim) -> Option<HiddenText> {
    let rest = &text[offset..];
    if rest.starts_with('<') {
        let is_code = |within_rest: usize| code.contains(offset + within_rest);
        comment(rest).or_else(|| style_or_script(rest)).or_else(|| note_element(rest, is_code))
    } else if starts_line(text, offset) {
        note_division(rest).or_else(|| settings(rest)).or_else(|| layout_line(rest))
    } else {
        None
    }
}

/// The HTML comment that `rest` starts with, if any.
fn comment(rest: &str) -> Option<HiddenText> {
    if !rest.starts_with("<!--") {
        return None;
    }
    let ends_slide = rest.starts_with("<!-- end_slide -->");
    Some(HiddenText { ends_slide, ..between(rest, "<!--", "-->", "a comment") })
}

/// The `<style>` or `<script>` element that `rest` starts with, if any.
fn style_or_script(rest: &str) -> Option<HiddenText> {
    match tag_at(rest).filter(|tag| !tag.is_closing)?.typed_name {
        "style" => Some(between(rest, "<style", "</style>", "a style")),
        "script" => Some(between(rest, "<script", "</script>", "a script")),
        _ => None,
    }
}

/// The text to hide from `start`, which opens `rest`, to the first `end`. With no `end`, it is all
/// of `rest`, and a mistake.
fn between(rest: &str, start: &str, end: &str, kind: &'static str) -> HiddenText {
    let Some(end_offset) = rest.find(end) else {
        let mistake = Some(format!("this {start} is not closed with {end}"));
        return HiddenText { mistake, ..HiddenText::new(rest.len(), kind) };
    };
    let holds_another = rest[1..end_offset].contains(start);
    let warning = holds_another.then(|| format!("this {start} is closed only after the next one"));
    HiddenText { warning, ..HiddenText::new(end_offset + end.len(), kind) }
}

/// The speaker's note that `rest` starts with, if it is an element such as `<aside class="notes">`.
/// `None` too if that is not closed before the next note: [`notes`] then hides the rest of its
/// slide. `is_code` tells whether an offset in `rest` is inside code.
fn note_element(rest: &str, is_code: impl Fn(usize) -> bool) -> Option<HiddenText> {
    let opening = tag_at(rest).filter(|tag| opens_note(tag, rest))?;
    let mut depth = 1;
    for (offset, _) in rest.match_indices('<').skip(1) {
        let Some(tag) = tag_at(&rest[offset..]).filter(|_| !is_code(offset)) else { continue };
        if opens_note(&tag, &rest[offset..]) {
            return None;
        }
        if tag.name == opening.name {
            depth += if tag.is_closing { -1 } else { 1 };
        }
        if depth == 0 {
            return Some(HiddenText::speakers_note(offset + tag.length));
        }
    }
    None
}

/// Whether `tag`, which starts `rest`, has the class of a note, or is the `<details>` of
/// `<summary>Speaker notes</summary>`.
fn opens_note(tag: &HtmlTag, rest: &str) -> bool {
    const SUMMARY_LETTERS: usize = 120;
    if tag.name == "details" && !tag.is_closing {
        let after: String = rest[tag.length..].chars().take(SUMMARY_LETTERS).collect();
        if notes::says_speaker_notes(&without_tags(&after)) {
            return true;
        }
    }
    tag.is_note()
}

/// The tag that `rest` starts with. The search for its end stops at the next `<`, so that no text is
/// searched twice.
fn tag_at(rest: &str) -> Option<HtmlTag<'_>> {
    let end = rest[1..].find('<').map_or(rest.len(), |offset| offset + 1);
    HtmlTag::at_start_of(&rest[..end])
}

/// The speaker's note that `rest` starts with, from `::: notes` to its `:::`. `None` too if that is
/// not closed before the next note: [`notes`] then hides the rest of its slide.
fn note_division(rest: &str) -> Option<HiddenText> {
    let mut lines = rest.split_inclusive('\n');
    let mut length = lines.next().filter(|line| notes::opens_notes_division(line))?.len();
    let mut depth = 1;
    for line in lines.take_while(|line| !notes::opens_notes_division(line)) {
        match division_name(line) {
            Some("") => depth -= 1,
            Some(_) => depth += 1,
            None => {}
        }
        if depth == 0 {
            return Some(HiddenText::speakers_note(length + line.trim_end().len()));
        }
        length += line.len();
    }
    None
}

/// The settings for another program's slide that `rest` starts with, if any.
fn settings(rest: &str) -> Option<HiddenText> {
    let length = front_matter::settings_length(rest)?;
    let warning = Some(format!("{SETTINGS} are passed over (to show them, add an empty line)"));
    Some(HiddenText { ends_slide: true, warning, ..HiddenText::new(length, SETTINGS) })
}

/// The first line of `rest`, if it is another program's pause or layout marker, such as `. . .` or
/// `::: columns`.
fn layout_line(rest: &str) -> Option<HiddenText> {
    let line = rest.lines().next()?.trim_end();
    let is_pause = ["--", ". . ."].contains(&line);
    // `::: tip Mind the clamp` has words for the class.
    let is_division = division_name(line).is_some_and(|it| !it.contains(' ') || it.contains('='));
    let is_layout = is_pause || (is_division && !notes::opens_notes_division(line));
    is_layout.then(|| HiddenText::new(line.len(), "another program's layout"))
}

/// What follows the colons of Pandoc's `::: columns`, which is nothing on a closing line.
fn division_name(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix(":::")?.trim_matches([':', ' ', '{', '.', '}']))
}
