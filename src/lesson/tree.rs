//! Markdown as a tree whose nodes know where they stand in the file.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag};

use crate::dungeon::read::Fault;

/// The rest of the parser recurses, and no screen could show more.
const DEEPEST: usize = 16;

pub struct Node<'a> {
    /// [`Event::Start`] for a node that can have children.
    pub event: Event<'a>,
    pub span: Range<usize>,
    pub children: Vec<Node<'a>>,
}

/// The blocks of `source`, without its comments and front matter.
pub fn parse(source: &str) -> Result<Vec<Node<'_>>, Fault> {
    let options = Options::ENABLE_TASKLISTS
        | Options::ENABLE_TABLES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut blocks, mut open) = (Vec::new(), Vec::<Node>::new());
    for (event, span) in Parser::new_ext(source, options).into_offset_iter() {
        let node = Node { event, span, children: Vec::new() };
        let finished = match node.event {
            Event::Start(_) if open.len() == DEEPEST => {
                return Err(node.fault(format!("this is nested more than {DEEPEST} deep")));
            }
            Event::Start(_) => {
                open.push(node);
                continue;
            }
            Event::End(_) => open.pop().unwrap_or(node),
            _ => node,
        };
        finished.require_end(source)?;
        if !finished.is_note(source) {
            open.last_mut().map_or(&mut blocks, |parent| &mut parent.children).push(finished);
        }
    }
    Ok(blocks)
}

impl<'a> Node<'a> {
    pub fn tag(&self) -> Option<&Tag<'a>> {
        if let Event::Start(tag) = &self.event { Some(tag) } else { None }
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::at(self.span.start, cause)
    }

    pub fn heading_level(&self) -> Option<HeadingLevel> {
        if let Tag::Heading { level, .. } = self.tag()? { Some(*level) } else { None }
    }

    pub fn is_quote(&self) -> bool {
        matches!(self.tag(), Some(Tag::BlockQuote(_)))
    }

    /// The word after the backticks that open a block of code, in lower case.
    pub fn fence_label(&self) -> Option<String> {
        let Tag::CodeBlock(CodeBlockKind::Fenced(info)) = self.tag()? else { return None };
        Some(info.split_whitespace().next().unwrap_or_default().to_lowercase())
    }

    /// Whether it is part of a line of text.
    pub fn is_inline(&self) -> bool {
        match &self.event {
            Event::Start(tag) => {
                matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. })
            }
            event => *event != Event::Rule,
        }
    }

    /// What a block of code or of HTML holds.
    pub fn literal(&self) -> String {
        let piece = |child: &Self| match &child.event {
            Event::Text(text) | Event::Html(text) => text.to_string(),
            _ => String::new(),
        };
        self.children.iter().map(piece).collect()
    }

    fn is_note(&self, source: &str) -> bool {
        match self.event {
            Event::Start(Tag::MetadataBlock(_)) => true,
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                let html = source[self.span.clone()].trim();
                html.starts_with("<!--") && html.ends_with("-->")
            }
            _ => false,
        }
    }

    /// Markdown lets a block that is never closed swallow all the pages after it.
    fn require_end(&self, source: &str) -> Result<(), Fault> {
        let text = source[self.span.clone()].trim();
        match self.tag() {
            Some(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                let fence = &text[..text.len() - text.trim_start_matches(['`', '~']).len()];
                let is_closed = text.contains('\n') && text.ends_with(fence);
                let holds_another = self.literal().lines().any(|line| line.starts_with(fence));
                if !is_closed || holds_another {
                    return Err(self.fault(format!("this block is not closed with {fence}")));
                }
            }
            Some(Tag::HtmlBlock) if text.starts_with("<!--") && !text.contains("-->") => {
                return Err(self.fault("this comment is not closed with -->"));
            }
            _ => {}
        }
        Ok(())
    }
}
