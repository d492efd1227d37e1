//! Takes out what the class must not see: comments, speaker's notes, and words meant for other
//! slide programs. It works on the text, since Markdown would run a note into the list or heading
//! beside it. Every line keeps its number.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::html::{GUARD, guarded};
use super::remarks::Remarks;

/// What starts and what ends a stretch that is not shown.
const ENCLOSURES: [(&str, &str); 6] = [
    ("<!--", "-->"),
    ("<style", "</style>"),
    ("<script", "</script>"),
    ("<aside class=\"notes\"", "</aside>"),
    ("<aside class='notes'", "</aside>"),
    ("<div class=\"notes\"", "</div>"),
];
/// remark and Slidev set these at the top of a slide.
const SLIDE_SETTINGS: [&str; 7] =
    ["class:", "name:", "layout:", "template:", "count:", "transition:", "background-image:"];
const PAUSES: [&str; 2] = ["--", ". . ."];
const END_OF_SLIDE: &str = "<!-- end_slide -->";

pub fn public_text(text: &str, remarks: &mut Remarks) -> String {
    let text = guarded(text);
    let mut editor = Editor::new(&text);
    let mut starts_line = true;
    while let Some(c) = editor.rest().chars().next() {
        let may_cut = (c == '<' || (starts_line && !c.is_whitespace()))
            && !editor.public.ends_with('\\')
            && !editor.is_code(editor.at);
        if may_cut && (editor.cut_enclosure(remarks) || (starts_line && editor.cut_lines(remarks)))
        {
            continue;
        }
        starts_line = c == '\n' || (starts_line && c.is_whitespace());
        editor.public.push(c);
        editor.at += c.len_utf8();
        editor.line += usize::from(c == '\n');
    }
    guarded(&editor.public)
}

struct Editor<'a> {
    text: &'a str,
    code: Vec<Range<usize>>,
    /// Whether rules divide its slides, as they do for the programs that have `Note:`.
    is_deck: bool,
    at: usize,
    line: usize,
    public: String,
}

impl<'a> Editor<'a> {
    fn new(text: &'a str) -> Self {
        let code = Parser::new(text).into_offset_iter().filter_map(|(event, span)| {
            matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))).then_some(span)
        });
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let is_deck = !lines.iter().any(|line| line.starts_with("## "))
            || lines.windows(2).any(|pair| is_rule(pair[0]) && pair[1].starts_with('#'));
        Self { text, code: code.collect(), is_deck, at: 0, line: 1, public: String::new() }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn is_code(&self, at: usize) -> bool {
        let index = self.code.partition_point(|span| span.end <= at);
        self.code.get(index).is_some_and(|span| span.contains(&at))
    }

    fn replace(&mut self, length: usize, with: &str) {
        let line_breaks = self.rest()[..length].matches('\n').count();
        self.public += with;
        self.public += &"\n".repeat(line_breaks - with.matches('\n').count());
        self.at += length;
        self.line += line_breaks;
        // The spaces on both sides could add up to an indent, or to a forced break.
        if self.public.is_empty() || self.public.ends_with([' ', '\n']) {
            self.at = self.text.len() - self.rest().trim_start_matches([' ', '\t']).len();
        }
    }

    fn cut_enclosure(&mut self, remarks: &mut Remarks) -> bool {
        let rest = self.rest();
        // `<styles>` is not `<style`.
        let opens = |start: &str| {
            let goes_on = |after: &str| after.starts_with(char::is_alphabetic);
            rest.strip_prefix(start).is_some_and(|after| start == "<!--" || !goes_on(after))
        };
        let Some(&(start, end)) = ENCLOSURES.iter().find(|(start, _)| opens(start)) else {
            return false;
        };
        let Some(length) = rest.find(end).map(|at| at + end.len()) else {
            remarks.slip(self.line, format!("this {start} is not closed with {}", end.trim()));
            self.replace(rest.len(), "");
            return true;
        };
        if rest[1..length].contains(start) {
            remarks.note(self.line, format!("this {start} is closed only after the next one"));
        }
        self.replace(length, if rest.starts_with(END_OF_SLIDE) { "***" } else { "" });
        true
    }

    fn cut_lines(&mut self, remarks: &mut Remarks) -> bool {
        let rest = self.rest();
        let line = rest.lines().next().unwrap_or_default().trim_end();
        let label = line.split_once(':').filter(|(word, _)| {
            word.eq_ignore_ascii_case("note") || word.eq_ignore_ascii_case("notes")
        });
        let opens_slide = || self.public.trim_end().lines().next_back().is_none_or(is_rule);
        let division =
            line.strip_prefix(":::").map(|it| it.trim_matches([':', ' ', '{', '.', '}']));
        if line == "???" || division == Some("notes") || label.is_some() {
            let is_bare = label.is_none_or(|(_, words)| words.is_empty());
            let mut length = self.note_length(!is_bare && !self.is_deck);
            if !is_bare && rest[..length].contains("[x]") {
                length = self.note_length(true);
            }
            if label.is_some() {
                let note =
                    "the class does not see this speaker's note (to show it, write **Note:**)";
                remarks.note(self.line, note);
            }
            self.replace(length, "");
        } else if PAUSES.contains(&line)
            || (SLIDE_SETTINGS.iter().any(|name| line.starts_with(name)) && opens_slide())
            || division.is_some_and(|name| !name.contains(' ') || name.contains('='))
        {
            self.replace(line.len(), "");
        } else if let Some((formula, _)) =
            rest.strip_prefix("$$").and_then(|it| it.split_once("$$"))
            && !["\n\n", "\n#", "<!--"].iter().any(|it| formula.contains(it))
        {
            // A formula's line that starts with `-` or `=` is no list or heading.
            let formula = format!("$${formula}$$");
            self.replace(formula.len(), &formula.replace('\n', &format!("\n{GUARD}")));
        } else {
            return false;
        }
        true
    }

    /// A note runs up to the next page or dungeon.
    fn note_length(&self, is_one_paragraph: bool) -> usize {
        let mut lines = self.rest().split_inclusive('\n').peekable();
        let mut length = lines.next().map_or(0, str::len);
        while let Some(line) = lines.next() {
            let words = line.trim();
            let underline = lines.peek().map_or("", |next| next.trim());
            let starts_page =
                ["# ", "## ", ":::", END_OF_SLIDE].iter().any(|it| words.starts_with(it))
                    || is_rule(words)
                    || (!words.is_empty()
                        && ["===", "-----"].iter().any(|it| underline.starts_with(it)));
            let starts_dungeon = words.starts_with(['`', '~'])
                && words.trim_start_matches(['`', '~', ' ']).eq_ignore_ascii_case("dungeon");
            let ends_note = starts_page || (is_one_paragraph && words.is_empty());
            if starts_dungeon || (ends_note && !self.is_code(self.at + length + line.len() - 1)) {
                break;
            }
            length += line.len();
        }
        self.rest()[..length].trim_end().len()
    }
}

fn is_rule(line: &str) -> bool {
    let marks = line.trim();
    marks.len() >= 3 && ['-', '*', '_'].iter().any(|&mark| marks.chars().all(|c| c == mark))
}
