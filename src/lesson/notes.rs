//! Takes out the speaker's notes that start at a marker.
//!
//! The parser's tree is cut into slides. In each, the first marker starts a note, which runs to the
//! slide's end. A marker opens a paragraph, or a line that Markdown has run into one:
//!
//! | Marker | Example |
//! |---|---|
//! | [`MarkerKind::Divider`] | `???`, `Note:` or `::: notes` on a line of its own |
//! | [`MarkerKind::Label`] | `Note: ask them`, with no markup before it |
//! | | `> **Speaker notes:** ask them` or `### Presenter notes`, with any markup |
//!
//! The page's dungeon and its `>` line still count inside a note, and so does a footnote that the
//! class is referred to. So does its question, unless a divider stands above it with no dungeon
//! between.

use std::collections::HashSet;

use pulldown_cmark::Event;

use super::html_tag::HtmlTag;
use super::node::Node;
use super::options::is_options_line;
use super::question::has_right_answer;
use super::remarks::Remarks;
use super::sections;
use super::verbatim::starts_line;

pub const SPEAKERS_NOTE: &str = "a speaker's note";

#[derive(Clone, Copy)]
struct Marker {
    kind: MarkerKind,
    offset: usize,
    line: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum MarkerKind {
    /// It parts what the class sees from what the speaker does.
    Divider,
    /// It names the words after it.
    Label,
}

/// `nodes`, which are the blocks of `source`, without their speaker's notes.
pub fn remove<'a>(nodes: Vec<Node<'a>>, source: &str, remarks: &mut Remarks) -> Vec<Node<'a>> {
    let nodes = with_rules_under_notes(nodes, source);
    let rules_end_slides = sections::rules_end_slides(&nodes);
    let mut remover = NoteRemover { source, remarks, shown: Vec::new(), footnotes: Vec::new() };
    let mut slide = Vec::new();
    for node in nodes {
        if node.starts_page() || (node.is_rule() && rules_end_slides) {
            remover.add_slide(std::mem::take(&mut slide));
        }
        slide.push(node);
    }
    remover.add_slide(slide);
    remover.finish()
}

/// Whether `text` starts with "speaker notes", "Presenter's note" or the like.
pub fn says_speaker_notes(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_one_of = |word: Option<&str>, wanted: &[&str]| {
        word.is_some_and(|word| wanted.iter().any(|it| it.eq_ignore_ascii_case(word)))
    };
    is_one_of(words.next(), &["speaker", "speakers", "presenter", "presenters"])
        && is_one_of(words.find(|word| !word.eq_ignore_ascii_case("s")), &["note", "notes"])
}

/// Whether `line` is Pandoc's `::: notes` or `::: {.notes}`.
pub fn opens_notes_division(line: &str) -> bool {
    let Some(names) = line.trim_start().strip_prefix(":::") else { return false };
    let names = names.trim_matches(|c: char| !c.is_alphabetic());
    names.eq_ignore_ascii_case("notes") || line.contains(".notes") || says_speaker_notes(names)
}

/// Reads `---` right under a speaker's note as the horizontal rule that its author meant. Markdown
/// would take it for an underline, which makes the note a heading.
fn with_rules_under_notes<'a>(nodes: Vec<Node<'a>>, source: &str) -> Vec<Node<'a>> {
    let mut mended = Vec::new();
    let mut is_in_note = false;
    for node in nodes {
        let has_marker = marker_in(&node, source).is_some();
        let is_rule_under_note = match node.underline(source) {
            Some("---" | "----") => has_marker || is_in_note,
            // A longer underline makes a real heading, but only of a single line.
            Some(_) => has_marker || (is_in_note && node.children.iter().any(Node::is_line_break)),
            None => false,
        };
        if is_rule_under_note {
            mended.extend(node.into_paragraph_and_rule(source));
            is_in_note = false;
        } else {
            is_in_note = has_marker || (is_in_note && !node.starts_page() && !node.is_rule());
            mended.push(node);
        }
    }
    mended
}

/// The first marker in `block` that starts a speaker's note, such as `Note:` or `???`.
fn marker_in(block: &Node, source: &str) -> Option<Marker> {
    if block.is_code_block() {
        return None;
    }
    let mut is_line_start = true;
    for (index, node) in block.children.iter().enumerate() {
        let starting_here = |kind| Marker { kind, offset: node.span.start, line: node.line };
        let marker = if !node.is_inline() {
            marker_in(node, source)
        } else if is_unclosed_note(node) {
            Some(starting_here(MarkerKind::Label))
        } else if is_line_start && !node.is_blank() {
            marker_opening(&block.children[index..], source).map(starting_here)
        } else {
            None
        };
        if marker.is_some() {
            return marker;
        }
        if node.is_line_break() || !node.is_inline() {
            is_line_start = true;
        } else if !node.is_blank() {
            is_line_start = false;
        }
    }
    None
}

/// Whether `node` is a tag that opens a speaker's note, such as `<aside class="notes">`. It was
/// never closed, or it would have been cut out before parsing.
fn is_unclosed_note(node: &Node) -> bool {
    let Event::InlineHtml(html) = &node.event else { return false };
    HtmlTag::at_start_of(html).is_some_and(|tag| tag.is_note())
}

/// The kind of marker with which a line starts a speaker's note, if it does. `inline` is the text
/// from that line on.
fn marker_opening(inline: &[Node], source: &str) -> Option<MarkerKind> {
    let line = inline.iter().take_while(|node| !node.is_line_break());
    let offset = inline[0].span.start;
    if starts_line(source, offset) {
        let typed = source[offset..].lines().next()?.trim_end();
        let is_note = |word: &str| ["note", "notes"].contains(&word.to_lowercase().as_str());
        match typed.split_once(':') {
            _ if typed == "???" || opens_notes_division(typed) => return Some(MarkerKind::Divider),
            Some((word, "")) if is_note(word) => return Some(MarkerKind::Divider),
            Some((word, _)) if is_note(word) => return Some(MarkerKind::Label),
            _ => {}
        }
    }
    says_speaker_notes(&line.map(Node::literal).collect::<String>()).then_some(MarkerKind::Label)
}

struct NoteRemover<'a, 'b> {
    source: &'b str,
    remarks: &'b mut Remarks,
    shown: Vec<Node<'a>>,
    /// The footnotes that stand in notes. Only the whole file tells which of them are shown.
    footnotes: Vec<Node<'a>>,
}

impl<'a> NoteRemover<'a, '_> {
    /// Keeps what the class sees of `slide`, and records the rest as hidden.
    fn add_slide(&mut self, slide: Vec<Node<'a>>) {
        let markers: Vec<_> = slide.iter().map(|node| marker_in(node, self.source)).collect();
        let Some(start) = markers.iter().position(Option::is_some) else {
            return self.shown.extend(slide);
        };
        let question = self.question_after_note(&slide, &markers, start);
        let options_line = slide.iter().position(|node| is_options_line(node, self.source));
        for (index, node) in slide.into_iter().enumerate() {
            let sets_up_page = node.is_dungeon() || options_line == Some(index);
            if index <= start || question.contains(&index) || sets_up_page {
                self.show_up_to_marker(node, markers[index]);
            } else if node.footnote_label().is_some() && markers[index].is_none() {
                self.footnotes.push(node);
            } else {
                self.hide(&node);
            }
        }
    }

    /// The indexes in `slide` of a question's prompt and its list of answers, if the class is to
    /// see them although a speaker's note starts before them, at the index `start`. Otherwise
    /// empty. A question under a divider such as `???` is part of the note, unless a dungeon comes
    /// between.
    fn question_after_note(
        &self,
        slide: &[Node],
        markers: &[Option<Marker>],
        start: usize,
    ) -> Vec<usize> {
        if slide[..=start].iter().any(has_right_answer) {
            return Vec::new();
        }
        let mut prompt = None;
        let mut is_under_divider = false;
        for (index, node) in slide.iter().enumerate() {
            // With no empty line above it, a list is part of the note's own paragraph.
            let is_part_of_marker =
                index > 0 && markers[index - 1].is_some() && !self.follows_empty_line(node);
            if has_right_answer(node) && !is_under_divider && !is_part_of_marker {
                return prompt.map_or(Vec::new(), |prompt| vec![prompt, index]);
            }
            let marker = markers[index];
            let opens_with_marker = marker.is_some_and(|it| it.line == node.line);
            if !opens_with_marker && !is_under_divider && !node.is_dungeon() {
                prompt = node.is_paragraph().then_some(index);
            }
            if node.is_dungeon() {
                is_under_divider = false;
            } else if marker.is_some_and(|it| it.kind == MarkerKind::Divider) {
                is_under_divider = true;
            }
        }
        Vec::new()
    }

    fn follows_empty_line(&self, node: &Node) -> bool {
        self.source[..node.span.start].lines().next_back().is_some_and(|it| it.trim().is_empty())
    }

    /// Keeps `node`, without the note that `marker` starts in it.
    fn show_up_to_marker(&mut self, mut node: Node<'a>, marker: Option<Marker>) {
        let Some(marker) = marker else { return self.shown.push(node) };
        let line_start = self.source[..marker.offset].rfind('\n').map_or(0, |end| end + 1);
        let is_indented = self.source[line_start..].starts_with([' ', '\t']);
        if has_right_answer(&node) && is_indented {
            // A note under one answer leaves the other answers.
            for answer in &mut node.children {
                if let Some(marker) = marker_in(answer, self.source) {
                    self.cut(answer, marker);
                }
            }
        } else {
            self.cut(&mut node, marker);
        }
        if !node.children.is_empty() {
            self.shown.push(node);
        }
    }

    /// Hides all of `node` from `marker` on.
    fn cut(&mut self, node: &mut Node, marker: Marker) {
        let note = &self.source[marker.offset..node.span.end];
        self.remarks.omit(marker.line, note, SPEAKERS_NOTE);
        let warning =
            "the class does not see this speaker's note, which runs to the end of its page";
        let is_plain_note = note.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("note"));
        let remedy = if is_plain_note { " (to show it, write **Note:**)" } else { "" };
        self.remarks.warn(marker.line, format!("{warning}{remedy}"));
        node.truncate(marker.offset);
    }

    /// Records all of `node` as part of a speaker's note, and warns if that hides a question.
    fn hide(&mut self, node: &Node) {
        self.remarks.omit(node.line, &self.source[node.span.clone()], SPEAKERS_NOTE);
        if has_right_answer(node) {
            let warning = "this list is in a speaker's note. To ask it, put the note after it";
            self.remarks.warn(node.line, warning);
        }
    }

    /// The blocks that the class sees, with the footnotes that those refer to. Other footnotes that
    /// stood in notes are recorded as hidden.
    fn finish(mut self) -> Vec<Node<'a>> {
        let referred_to: HashSet<_> =
            self.shown.iter().flat_map(Node::footnote_references).collect();
        for footnote in std::mem::take(&mut self.footnotes) {
            if footnote.footnote_label().is_some_and(|label| referred_to.contains(&label)) {
                self.shown.push(footnote);
            } else {
                self.hide(&footnote);
            }
        }
        self.shown
    }
}
