//! A piece of Markdown that knows where it stands in the file.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Tag};

#[derive(Clone)]
pub struct Node<'a> {
    /// [`Event::Start`] for a node that can have children.
    pub event: Event<'a>,
    pub span: Range<usize>,
    pub line: usize,
    pub children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// A new node of `event` and `children`, with this one's position in the file.
    pub fn recast(&self, event: Event<'a>, children: Vec<Self>) -> Self {
        Self { event, span: self.span.clone(), line: self.line, children }
    }

    /// The kind of Markdown element that it is, such as a list. `None` for a leaf, such as text.
    pub fn tag(&self) -> Option<&Tag<'a>> {
        if let Event::Start(tag) = &self.event { Some(tag) } else { None }
    }

    pub fn heading_level(&self) -> Option<HeadingLevel> {
        if let Tag::Heading { level, .. } = self.tag()? { Some(*level) } else { None }
    }

    /// Whether it is a `#` or `##` heading.
    pub fn starts_page(&self) -> bool {
        self.heading_level().is_some_and(|level| level <= HeadingLevel::H2)
    }

    /// The `---` or `===` that makes a heading of the text above it.
    pub fn underline<'b>(&self, source: &'b str) -> Option<&'b str> {
        self.heading_level()?;
        let (_, last_line) = source[self.span.clone()].trim_end().rsplit_once('\n')?;
        Some(last_line.trim())
    }

    /// An underlined heading, read as a paragraph with a rule under it.
    pub fn into_paragraph_and_rule(mut self, source: &str) -> Vec<Self> {
        let typed = source[self.span.clone()].trim_end();
        let mut rule = self.recast(Event::Rule, Vec::new());
        rule.line += typed.matches('\n').count();
        rule.span.start += typed.rfind('\n').unwrap_or(0);
        self.span.end = rule.span.start;
        self.event = Event::Start(Tag::Paragraph);
        if self.is_blank() { vec![rule] } else { vec![self, rule] }
    }

    /// Removes all that starts at `offset` or later, and whatever that leaves empty.
    pub fn truncate(&mut self, offset: usize) {
        self.span.end = self.span.end.min(offset);
        self.children.retain(|child| child.span.start < offset);
        if let Some(last) = self.children.last_mut().filter(|last| last.span.end > offset) {
            last.truncate(offset);
            if last.tag().is_some() && last.children.is_empty() {
                self.children.pop();
            }
        }
        while self.children.last().is_some_and(Self::is_blank) {
            self.children.pop();
        }
    }

    pub fn is_paragraph(&self) -> bool {
        self.tag() == Some(&Tag::Paragraph)
    }

    pub fn is_code_block(&self) -> bool {
        matches!(self.tag(), Some(Tag::CodeBlock(_) | Tag::HtmlBlock))
    }

    pub fn is_line_break(&self) -> bool {
        matches!(self.event, Event::SoftBreak | Event::HardBreak)
    }

    pub fn is_quote(&self) -> bool {
        matches!(self.tag(), Some(Tag::BlockQuote(_)))
    }

    pub fn is_rule(&self) -> bool {
        self.event == Event::Rule
    }

    /// The word after the backticks that open a block of code, in lower case.
    pub fn fence_label(&self) -> Option<String> {
        let Tag::CodeBlock(CodeBlockKind::Fenced(info)) = self.tag()? else { return None };
        let mut words = info.split([' ', '\t', '{', '}', '.', ',', '[']);
        Some(words.find(|word| !word.is_empty()).unwrap_or_default().to_lowercase())
    }

    pub fn is_dungeon(&self) -> bool {
        self.fence_label().as_deref() == Some("dungeon")
    }

    /// Whether it is part of a line of text.
    pub fn is_inline(&self) -> bool {
        use Tag::{Emphasis, Image, Link, Strikethrough, Strong, Subscript, Superscript};
        self.tag().map_or(!self.is_rule(), |tag| {
            matches!(tag, Emphasis | Strong | Strikethrough | Subscript | Superscript)
                || matches!(tag, Link { .. } | Image { .. })
        })
    }

    /// Whether it shows nothing, as a paragraph of tags alone does.
    pub fn is_blank(&self) -> bool {
        match &self.event {
            Event::Start(Tag::Paragraph) => self.children.iter().all(Self::is_blank),
            Event::Text(text) => text.trim().is_empty(),
            _ => self.is_line_break(),
        }
    }

    /// The label of the footnote that it defines, in lower case.
    pub fn footnote_label(&self) -> Option<String> {
        let Tag::FootnoteDefinition(label) = self.tag()? else { return None };
        Some(label.to_lowercase())
    }

    /// The labels of the footnotes that it refers to, in lower case.
    pub fn footnote_references(&self) -> Vec<String> {
        match &self.event {
            Event::FootnoteReference(label) => vec![label.to_lowercase()],
            _ => self.children.iter().flat_map(Self::footnote_references).collect(),
        }
    }

    /// Its characters, with no markup.
    pub fn literal(&self) -> String {
        match &self.event {
            Event::Text(text) | Event::Code(text) => text.to_string(),
            Event::Html(text) | Event::InlineHtml(text) => text.to_string(),
            Event::SoftBreak => " ".into(),
            _ => self.children.iter().map(Self::literal).collect(),
        }
    }
}
