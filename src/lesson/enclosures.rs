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

/// Text to take out, from the place where a rule matched.
struct Enclosure {
    length: usize,
    kind: &'static str,
    /// It ended a slide in its own program, so a rule takes its place.
    ends_slide: bool,
    warning: Option<String>,
    mistake: Option<String>,
}

impl Enclosure {
    fn new(length: usize, kind: &'static str) -> Self {
        Self { length, kind, ends_slide: false, warning: None, mistake: None }
    }

    fn note(length: usize) -> Self {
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
    for (offset, _) in text.match_indices(['<', ':', '-', '.']) {
        if offset < done || code.contains(offset) || is_escaped(&text, offset) {
            continue;
        }
        let Some(enclosure) = enclosure_at(&text, offset, &code) else { continue };
        let line = line_ends.line_at(offset);
        let removed = &text[offset..offset + enclosure.length];
        remarks.omit(line, removed, enclosure.kind);
        if let Some(warning) = enclosure.warning {
            remarks.warn(line, warning);
        }
        if let Some(cause) = enclosure.mistake {
            remarks.mistake(line, cause);
        }

        kept += text[done..offset].trim_end_matches(GUARD);
        kept += if enclosure.ends_slide { "***" } else { "" };
        kept.extend(removed.matches('\n'));
        done = offset + enclosure.length;
        // The spaces on both sides could add up to an indent, or to a forced break.
        if kept.is_empty() || kept.ends_with([' ', '\n']) {
            done = text.len() - text[done..].trim_start_matches([' ', '\t']).len();
        }
    }
    html::guarded(&(kept + &text[done..]))
}

/// Whether `event`, whose text is `text`, is code. Indented HTML is code to Markdown, but not here:
/// a note in it is still a note to its author.
fn is_code(event: &Event, text: &str) -> bool {
    match event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
            !text.trim_start().starts_with(['<', GUARD])
        }
        _ => matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))),
    }
}

/// The stretch to hide from the class that starts at `offset`, if one does.
fn enclosure_at(text: &str, offset: usize, code: &Verbatim) -> Option<Enclosure> {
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

/// The HTML comment that `rest` starts with, if any, as a stretch to cut out.
fn comment(rest: &str) -> Option<Enclosure> {
    if !rest.starts_with("<!--") {
        return None;
    }
    let ends_slide = rest.starts_with("<!-- end_slide -->");
    Some(Enclosure { ends_slide, ..between(rest, "<!--", "-->", "a comment") })
}

/// The `<style>` or `<script>` element that starts `rest`, which is cut out of the lecture.
fn style_or_script(rest: &str) -> Option<Enclosure> {
    match tag_at(rest).filter(|tag| !tag.is_closing)?.typed_name {
        "style" => Some(between(rest, "<style", "</style>", "a style")),
        "script" => Some(between(rest, "<script", "</script>", "a script")),
        _ => None,
    }
}

/// The enclosure from `start`, which opens `rest`, to the first `end`.
fn between(rest: &str, start: &str, end: &str, kind: &'static str) -> Enclosure {
    let Some(end_offset) = rest.find(end) else {
        let mistake = Some(format!("this {start} is not closed with {end}"));
        return Enclosure { mistake, ..Enclosure::new(rest.len(), kind) };
    };
    let holds_another = rest[1..end_offset].contains(start);
    let warning = holds_another.then(|| format!("this {start} is closed only after the next one"));
    Enclosure { warning, ..Enclosure::new(end_offset + end.len(), kind) }
}

/// The note that an element holds. One that is not closed before the next note stays, and [`notes`]
/// takes it for a marker.
fn note_element(rest: &str, is_code: impl Fn(usize) -> bool) -> Option<Enclosure> {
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
            return Some(Enclosure::note(offset + tag.length));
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

/// The note between `::: notes` and its `:::`. One that is not closed before the next note stays, and
/// [`notes`] takes it for a marker.
fn note_division(rest: &str) -> Option<Enclosure> {
    let mut lines = rest.split_inclusive('\n');
    let mut length = lines.next().filter(|line| notes::opens_division(line))?.len();
    let mut depth = 1;
    for line in lines.take_while(|line| !notes::opens_division(line)) {
        match division_name(line) {
            Some("") => depth -= 1,
            Some(_) => depth += 1,
            None => {}
        }
        if depth == 0 {
            return Some(Enclosure::note(length + line.trim_end().len()));
        }
        length += line.len();
    }
    None
}

/// The other program's slide settings that `rest` starts with, if any, as a stretch to cut out.
fn settings(rest: &str) -> Option<Enclosure> {
    let length = front_matter::settings_length(rest)?;
    let warning = Some(format!("{SETTINGS} are passed over (to show them, add an empty line)"));
    Some(Enclosure { ends_slide: true, warning, ..Enclosure::new(length, SETTINGS) })
}

/// The first line of `rest` as a stretch to cut out, if it is another program's pause or layout
/// marker, such as `. . .` or `::: columns`.
fn layout_line(rest: &str) -> Option<Enclosure> {
    let line = rest.lines().next()?.trim_end();
    let is_pause = ["--", ". . ."].contains(&line);
    // `::: tip Mind the clamp` has words for the class.
    let is_division = division_name(line).is_some_and(|it| !it.contains(' ') || it.contains('='));
    let is_layout = is_pause || (is_division && !notes::opens_division(line));
    is_layout.then(|| Enclosure::new(line.len(), "another program's layout"))
}

/// What follows the colons of Pandoc's `::: columns`, which is nothing on a closing line.
fn division_name(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix(":::")?.trim_matches([':', ' ', '{', '.', '}']))
}
