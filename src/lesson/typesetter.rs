//! Turns Markdown's nodes into a page's blocks.

use std::collections::{HashMap, HashSet, VecDeque};

use pulldown_cmark::{Event, LinkType, Tag};
use unicode_width::UnicodeWidthChar;

use super::details::{BlockList, DetailsTag};
use super::html;
use super::maths::{self, Maths};
use super::node::Node;
use super::placeholder::{self, Placeholder};
use super::prose::{Block, RichText, Snippet, Span};
use super::state::LectureState;
use crate::text::{Ink, excerpt, harmless, is_near, lowered, raised};

pub struct Typesetter<'a> {
    source: &'a str,
    pub state: &'a mut LectureState,
    /// The footnotes that have yet to be referred to.
    footnotes: HashMap<String, Node<'a>>,
    footnote_numbers: HashMap<String, usize>,
    /// The footnotes that go under the passage in hand.
    footnotes_due: VecDeque<(usize, Vec<Node<'a>>)>,
}

/// Text as it is being written.
#[derive(Default)]
struct TextBuffer {
    text: RichText,
    /// The line on which a brace was opened, and the text since.
    query: Option<(usize, String)>,
}

impl TextBuffer {
    /// Adds `words` to the text, or to the placeholder's query while a brace is open.
    fn push(&mut self, ink: Ink, words: &str) {
        match &mut self.query {
            Some((_, query)) => *query += words,
            None => self.text.push(ink, words),
        }
    }
}

impl<'a> Typesetter<'a> {
    /// Takes the footnotes out of `nodes`, to set each where it is first referred to.
    pub fn new(nodes: &mut Vec<Node<'a>>, source: &'a str, state: &'a mut LectureState) -> Self {
        let referred_to: HashSet<_> = nodes.iter().flat_map(Node::footnote_references).collect();
        let mut footnotes = HashMap::new();
        for node in std::mem::take(nodes) {
            match node.footnote_label() {
                Some(label) if referred_to.contains(&label) && !footnotes.contains_key(&label) => {
                    footnotes.insert(label, node);
                }
                _ => nodes.push(node),
            }
        }
        Self {
            source,
            state,
            footnotes,
            footnote_numbers: HashMap::new(),
            footnotes_due: VecDeque::new(),
        }
    }

    /// Records as hidden the footnotes that no page leads to, such as two that only refer to each
    /// other.
    pub fn finish(self) {
        for footnote in self.footnotes.into_values() {
            let text = &self.source[footnote.span];
            self.state.remarks.omit(footnote.line, text, "a footnote that no page refers to");
        }
    }

    /// Turns `nodes` into blocks, followed by the footnotes that are due.
    pub fn passage(&mut self, nodes: &[Node]) -> Vec<Block> {
        let mut blocks = self.blocks(nodes);
        blocks.extend(self.footnotes());
        blocks
    }

    /// Takes the footnotes referred to since the last call, and sets them as numbered blocks.
    pub fn footnotes(&mut self) -> Vec<Block> {
        let mut blocks = Vec::new();
        while let Some((number, nodes)) = self.footnotes_due.pop_front() {
            let mark = Ink::Muted.of(raised(&number.to_string()) + " ");
            blocks.extend(Block::led_by(mark, self.blocks(&nodes)));
        }
        blocks
    }

    /// Turns Markdown's `nodes` into the blocks of a page: paragraphs, lists, tables and so on.
    pub fn blocks(&mut self, nodes: &[Node]) -> Vec<Block> {
        let mut blocks = BlockList::default();
        // The items of a tight list hold their text with no paragraph round it.
        for run in nodes.chunk_by(|before, after| before.is_inline() && after.is_inline()) {
            let node = &run[0];
            match node.tag() {
                _ if node.is_inline() => self.add_paragraphs(run, &mut blocks),
                Some(Tag::Paragraph) => self.add_paragraphs(&node.children, &mut blocks),
                Some(Tag::Heading { .. }) => blocks.push(Block::Heading(self.text(&node.children))),
                Some(Tag::BlockQuote(alert)) => {
                    // GitHub's `> [!TIP]` opens with its name.
                    let label = alert.map(|kind| Ink::Key.of(format!("{kind:?}")));
                    let mut inside = Vec::from_iter(label.map(Block::paragraph));
                    inside.extend(self.blocks(&node.children));
                    blocks.push(Block::Quote(inside));
                }
                Some(&Tag::List(first_number)) => {
                    let items = node.children.iter().map(|item| self.blocks(&item.children));
                    blocks.push(Block::List { first_number, items: items.collect() });
                }
                Some(Tag::Table(alignments)) => {
                    let cells = |row: &Node| {
                        row.children.iter().map(|cell| self.text(&cell.children)).collect()
                    };
                    let rows = node.children.iter().map(cells).collect();
                    blocks.push(Block::Table { alignments: alignments.clone(), rows });
                }
                Some(Tag::FootnoteDefinition(_)) => {
                    blocks.current().extend(self.blocks(&node.children))
                }
                Some(_) => self.add_code(node, blocks.current()),
                None => blocks.push(Block::Rule),
            }
        }
        blocks.finish()
    }

    /// Adds a block of code, which joins the one before if it is the same in another language.
    fn add_code(&mut self, node: &Node, blocks: &mut Vec<Block>) {
        let label = node.fence_label().unwrap_or_default();
        let code = match node.tag() {
            Some(Tag::HtmlBlock) => html::preformatted(&node.literal()),
            _ => node.literal(),
        };
        match (label.as_str(), Snippet::new(&label, &code), blocks.last_mut()) {
            ("dungeon", ..) => {
                let cause =
                    "a dungeon belongs under a page's heading, outside any list or quotation";
                self.state.remarks.mistake(node.line, cause);
            }
            ("math", ..) => blocks.push(self.formula(&code, node)),
            (_, snippet, Some(Block::Code(others))) if snippet.is_alternative_to(others) => {
                others.push(snippet)
            }
            (_, snippet, _) => blocks.push(Block::Code(vec![snippet])),
        }
    }

    /// Adds the inline `nodes` to `blocks` as paragraphs, split at forced line breaks, displayed
    /// formulas and `<details>` tags.
    fn add_paragraphs(&mut self, nodes: &[Node], blocks: &mut BlockList) {
        for node in nodes {
            let (before, rest) = self.source.split_at(node.span.start);
            if rest.starts_with("##") && (before.is_empty() || before.ends_with('\n')) {
                self.state.remarks.mistake(node.line, "a heading needs a space after its ##");
            }
        }
        let stands_apart = |node: &Node| {
            matches!(node.event, Event::HardBreak | Event::DisplayMath(_) | Event::Html(_))
        };
        for run in nodes.chunk_by(|before, after| !stands_apart(before) && !stands_apart(after)) {
            if let Some(tag) = DetailsTag::in_event(&run[0].event) {
                blocks.apply(tag);
            } else if let Event::DisplayMath(tex) = &run[0].event {
                blocks.push(self.formula(tex, &run[0]));
            } else {
                let text = self.text(run);
                if !text.is_empty() {
                    blocks.push(Block::Paragraph(text));
                }
            }
        }
    }

    /// A formula as a block of its own, or its TeX as code if it cannot be read.
    fn formula(&mut self, tex: &str, node: &Node) -> Block {
        let is_block = true;
        match self.maths(tex, is_block, node) {
            Some(maths) => Block::Maths(maths),
            None => Block::Code(vec![Snippet::new("", tex.trim())]),
        }
    }

    /// Typesets `tex` with its placeholders computed. `None`, with a warning, if it cannot be read.
    fn maths(&mut self, tex: &str, is_block: bool, node: &Node) -> Option<Maths> {
        let computed = self.tex_with_values(tex, node.line);
        let remarks = &mut self.state.remarks;
        match Maths::read(&computed, is_block) {
            Ok(maths) => {
                for (text, line) in tex.lines().zip(node.line..) {
                    if let Some(comment) = maths::comment_in(text) {
                        remarks.omit(line, comment, "a comment in a formula");
                        remarks.warn(line, "in a formula, % hides the rest of the line; write \\%");
                    }
                }
                Some(maths)
            }
            Err(cause) => {
                remarks.warn(node.line, format!("a formula is shown as its TeX: {cause}"));
                None
            }
        }
    }

    /// `tex` with each placeholder replaced by its value. A command's argument, as in
    /// `\text{answer}`, is not taken for a placeholder.
    fn tex_with_values(&mut self, tex: &str, line: usize) -> String {
        let mut pieces = tex.split('{');
        let mut computed = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let is_argument =
                computed.ends_with(|c: char| c.is_alphabetic() || "\\_^}".contains(c));
            computed += &match piece.split_once('}') {
                Some((query, rest)) if !is_argument && Placeholder::read(query).is_ok() => {
                    format!("\\text{{{}}}{rest}", self.state.value_of(query, line))
                }
                _ => format!("{{{piece}"),
            };
        }
        computed
    }

    /// The inline `nodes` as styled text, with placeholders computed and no spaces at either end.
    pub fn text(&mut self, nodes: &[Node]) -> RichText {
        self.inked(nodes, Ink::Plain).trimmed()
    }

    /// The text of `nodes` with no inks.
    pub fn plain(&mut self, nodes: &[Node]) -> String {
        self.text(nodes).to_string()
    }

    /// The text of `nodes`, in `ink` where they have no markup of their own.
    fn inked(&mut self, nodes: &[Node], ink: Ink) -> RichText {
        let mut draft = TextBuffer::default();
        self.write(nodes, ink, &mut draft);
        if let Some((line, _)) = draft.query {
            self.state.remarks.mistake(line, "this { is not closed; write \\{ for a brace");
        }
        draft.text
    }

    /// Adds the inline `nodes` to `draft`, in `ink` where they have no markup of their own.
    fn write(&mut self, nodes: &[Node], ink: Ink, draft: &mut TextBuffer) {
        // Struck words must not come to look like true ones.
        let within = |inner| if ink == Ink::Struck { ink } else { inner };
        for node in nodes {
            let typed = &self.source[node.span.clone()];
            let next = self.source[node.span.end..].chars().next().unwrap_or_default();
            let inside = &node.children;
            match &node.event {
                Event::Text(words) => self.write_words(words, node, ink, draft),
                Event::Code(code) => draft.push(within(Ink::Code), code),
                Event::InlineHtml(words) => draft.push(ink, &words.replace('\n', " ")),
                Event::SoftBreak if self.is_within_wide_script(node) => {}
                Event::SoftBreak | Event::HardBreak => draft.push(ink, " "),
                Event::TaskListMarker(true) => draft.push(ink, "[x] "),
                Event::TaskListMarker(false) => draft.push(ink, "[ ] "),
                Event::FootnoteReference(label) => draft.push(ink, &self.footnote_mark(label)),
                // Dollars that are no formula, as in `$5-$10` and `$HOME/$USER`.
                Event::InlineMath(_) if next.is_ascii_digit() || next.is_ascii_uppercase() => {
                    self.write_words(&typed.replace('\n', " "), node, ink, draft)
                }
                Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                    let as_typed = format!("${}$", tex.replace('\n', " "));
                    let is_block = false;
                    match self.maths(tex, is_block, node) {
                        Some(maths) => draft.text.0.push(Span::Maths(ink, maths)),
                        None => draft.push(within(Ink::Code), &as_typed),
                    }
                }
                // Stars that are no emphasis, as in `m*n steps and m*n cells`.
                Event::Start(tag @ (Tag::Emphasis | Tag::Strong)) if self.is_times_sign(node) => {
                    let stars = if *tag == Tag::Strong { "**" } else { "*" };
                    draft.push(ink, stars);
                    self.write(inside, ink, draft);
                    draft.push(ink, stars);
                }
                Event::Start(Tag::Emphasis) => self.write(inside, within(Ink::Emphasis), draft),
                Event::Start(Tag::Strong) => self.write(inside, within(Ink::Strong), draft),
                // Tildes that strike nothing out, as in `5~6 or 7~8`.
                Event::Start(Tag::Strikethrough)
                    if typed.starts_with('~') && !typed.starts_with("~~") =>
                {
                    draft.push(ink, "~");
                    self.write(inside, ink, draft);
                    draft.push(ink, "~");
                }
                Event::Start(Tag::Strikethrough) => self.write(inside, Ink::Struck, draft),
                Event::Start(Tag::Subscript) => draft.push(ink, &lowered(&self.plain(inside))),
                Event::Start(Tag::Superscript) => draft.push(ink, &raised(&self.plain(inside))),
                Event::Start(Tag::Link { dest_url, link_type, title, .. }) => {
                    self.omit_title(title, node);
                    let scheme = if *link_type == LinkType::Email { "mailto:" } else { "" };
                    let address = harmless(&format!("{scheme}{dest_url}"));
                    draft.text.0.push(Span::Link { label: self.inked(inside, ink), address });
                }
                Event::Start(Tag::Image { dest_url, title, .. }) => {
                    self.omit_title(title, node);
                    self.write_image(dest_url, node, draft)
                }
                _ => {}
            }
        }
    }

    /// Whether the star that opens `node` means multiplication and not emphasis, since it directly
    /// follows a number, a name or a bracket.
    fn is_times_sign(&self, node: &Node) -> bool {
        let (before, typed) = self.source.split_at(node.span.start);
        let ends_a_factor = |letter: char| letter.is_ascii_alphanumeric() || ")]".contains(letter);
        typed.starts_with('*') && before.ends_with(ends_a_factor)
    }

    /// Records a link's or an image's `title`, if it has one, as text that the class does not see.
    fn omit_title(&mut self, title: &str, node: &Node) {
        if !title.is_empty() {
            self.state.remarks.omit(node.line, title, "the title of a link or an image");
        }
    }

    /// Writes an image's alt text and address in its place, and warns that it is not shown. A
    /// slide's background is only recorded as hidden.
    fn write_image(&mut self, address: &str, node: &Node, draft: &mut TextBuffer) {
        let name = excerpt(address, 80);
        self.state.remarks.warn(node.line, format!("the image {name} is not shown"));
        let words = self.plain(&node.children);
        // Marp's word for a background.
        if words.split(' ').next() == Some("bg") {
            self.state.remarks.omit(node.line, &self.source[node.span.clone()], "a background");
        } else {
            let words = if words.is_empty() { "Image" } else { &words };
            draft.push(Ink::Muted, &format!("{words} ({name})"));
        }
    }

    /// The raised number that refers to a footnote. The first reference also queues that footnote,
    /// to be set under the passage.
    fn footnote_mark(&mut self, label: &str) -> String {
        let next = self.footnote_numbers.len() + 1;
        let number = *self.footnote_numbers.entry(label.to_lowercase()).or_insert(next);
        if let Some(footnote) = self.footnotes.remove(&label.to_lowercase()) {
            self.footnotes_due.push_back((number, footnote.children));
        }
        // Without brackets, the number would read as a power.
        format!("⁽{}⁾", raised(&number.to_string()))
    }

    /// Whether `line_break` lies between two wide characters, as of Chinese or Japanese, where it
    /// stands for no space.
    fn is_within_wide_script(&self, line_break: &Node) -> bool {
        let before = self.source[..line_break.span.start].chars().next_back();
        let after = self.source[line_break.span.end..].trim_start().chars().next();
        let is_hangul = |c: char| ('가'..='힣').contains(&c);
        [before, after].iter().all(|c| c.is_some_and(|c| c.width() == Some(2) && !is_hangul(c)))
    }

    /// Writes `words` with the value of each `{query}` in its place.
    fn write_words(&mut self, words: &str, node: &Node, ink: Ink, draft: &mut TextBuffer) {
        if !words.contains(['{', '}']) {
            return draft.push(ink, words);
        }
        for (offset, c) in words.char_indices() {
            // The parser starts a new piece of text at an escaped character.
            let is_escaped = offset == 0 && self.source[..node.span.start].ends_with('\\');
            if c == '}'
                && let Some((line, query)) = draft.query.take()
            {
                draft.push(ink, &self.state.value_of(&query, line));
            } else if c == '{'
                && !is_escaped
                && draft.query.is_none()
                && self.opens_placeholder(&words[offset + 1..], node)
            {
                draft.query = Some((node.line, String::new()));
            } else {
                draft.push(ink, c.encode_utf8(&mut [0; 4]));
            }
        }
    }

    /// Whether the brace before `rest`, in `node`, opens a placeholder such as `{dp 1,1}`. A word
    /// that is nearly a placeholder's gets a warning.
    fn opens_placeholder(&mut self, rest: &str, node: &Node) -> bool {
        let rest = rest.trim_start();
        let after = rest.trim_start_matches(char::is_alphabetic);
        let word = &rest[..rest.len() - after.len()];
        let after = if after.is_empty() { &self.source[node.span.end..] } else { after };
        if !after.starts_with(|c: char| c.is_whitespace() || c == '}') {
            return false;
        }
        let is_ours = placeholder::WORDS.contains(&word);
        // Most short words are one letter away from `dp`.
        let may_be_misspelt = !is_ours && word.len() > 3;
        if may_be_misspelt
            && let Some(ours) = placeholder::WORDS.iter().find(|ours| is_near(word, ours))
        {
            let warning = format!("{{{word}}} is shown as it stands; our word is {ours}");
            self.state.remarks.warn(node.line, warning);
        }
        is_ours
    }
}
