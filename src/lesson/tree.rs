//! Markdown as a tree, built from the parser's events.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::node::Node;
use super::remarks::Remarks;
use super::verbatim::{GUARD, LineEnds};
use super::{html, html_tag};

/// The later passes recurse, and no screen could show more.
const DEEPEST: usize = 16;
const EXTENSIONS: Options = Options::ENABLE_TASKLISTS
    .union(Options::ENABLE_TABLES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);

/// The blocks of `source`, with its HTML turned into Markdown.
pub fn parse<'a>(source: &'a str, remarks: &mut Remarks) -> Vec<Node<'a>> {
    let line_ends = LineEnds::of(source);
    let closed_tags = html_tag::closed_names(source);
    let mut skipped = SkippedWords { source, line_ends: &line_ends, accounted_for: 0 };
    let mut blocks = Vec::new();
    let mut open: Vec<Node> = Vec::new();
    for (event, span) in Parser::new_ext(source, EXTENSIONS).into_offset_iter() {
        skipped.advance_to(&event, &span, remarks);
        let line = line_ends.line_at(span.start);
        let node = Node { event: unguarded(event), span, line, children: Vec::new() };
        let mut finished = match node.event {
            Event::Start(_) if open.len() == DEEPEST => {
                remarks.mistake(line, format!("this is nested more than {DEEPEST} deep"));
                break;
            }
            Event::Start(_) => {
                open.push(node);
                continue;
            }
            Event::End(_) => open.pop().unwrap_or(node),
            _ => node,
        };
        if let Some(end) = missing_end(&finished, source) {
            remarks.mistake(finished.line, format!("this block is not closed with {end}"));
            continue;
        }
        finished.children = html::translate(finished.children, &closed_tags);
        if finished.is_paragraph() && finished.is_blank() {
            continue;
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(finished),
            None => blocks.push(finished),
        }
    }
    skipped.omit_up_to(source.len(), LINK_DEFINITION, remarks);
    blocks
}

/// `event` without the [`GUARD`] characters that earlier passes put in to steer the parser.
fn unguarded(mut event: Event) -> Event {
    if let Event::Text(text)
    | Event::Code(text)
    | Event::Html(text)
    | Event::InlineHtml(text)
    | Event::InlineMath(text)
    | Event::DisplayMath(text) = &mut event
        && text.contains(GUARD)
    {
        *text = text.replace(GUARD, "").into();
    }
    event
}

/// The fence or `</pre>` that should have closed `node`, if it is a block of code that lacks one.
/// Markdown lets such a block swallow all the pages after it.
fn missing_end<'a>(node: &Node, source: &'a str) -> Option<&'a str> {
    let text = source[node.span.clone()].trim();
    match node.tag()? {
        Tag::CodeBlock(CodeBlockKind::Fenced(_)) => {
            let fence = &text[..text.len() - text.trim_start_matches(['`', '~']).len()];
            let is_closed = text.contains('\n') && text.ends_with(fence);
            let holds_another = node.literal().lines().any(|line| line.starts_with(fence));
            (!is_closed || holds_another).then_some(fence)
        }
        Tag::HtmlBlock => (!text.contains("</pre>")).then_some("</pre>"),
        _ => None,
    }
}

const LINK_DEFINITION: &str = "a link's definition";
const EXTRA_CELLS: &str = "cells past a table's last column";

/// Finds the words for which the parser gives no event: `[//]: # (a comment)` and every other
/// definition of a link, and the cells of a row that is longer than its table's header.
struct SkippedWords<'a> {
    source: &'a str,
    line_ends: &'a LineEnds,
    /// The offset up to which all is in an event, is markup, or has been recorded as hidden.
    accounted_for: usize,
}

impl SkippedWords<'_> {
    /// Moves on to the parser's next `event`, and records as hidden any words that the parser
    /// skipped since the last one, such as a link's definition.
    fn advance_to(&mut self, event: &Event, span: &Range<usize>, remarks: &mut Remarks) {
        let typed = &self.source[span.clone()];
        match event {
            // What is left of a link is its address.
            Event::End(TagEnd::Link | TagEnd::Image) => {}
            Event::End(TagEnd::TableRow) => self.omit_up_to(span.end, EXTRA_CELLS, remarks),
            Event::End(_) => self.omit_up_to(span.end, LINK_DEFINITION, remarks),
            _ => self.omit_up_to(span.start, LINK_DEFINITION, remarks),
        }
        let length = match event {
            Event::Start(tag) => opening_length(tag, typed),
            _ => typed.len(),
        };
        self.accounted_for = self.accounted_for.max(span.start + length);
    }

    /// Records as hidden, under `kind`, any words before `end` that the parser gave no event for.
    fn omit_up_to(&mut self, end: usize, kind: &'static str, remarks: &mut Remarks) {
        let gap = self.source.get(self.accounted_for..end).unwrap_or_default().trim_start();
        if gap.contains(char::is_alphanumeric) {
            let line = self.line_ends.line_at(end - gap.len());
            remarks.omit(line, gap, kind);
            if kind == EXTRA_CELLS {
                remarks.warn(line, format!("{EXTRA_CELLS} are not shown; write \\| for a bar"));
            }
        }
    }
}

/// How many bytes at the start of `typed` are markup with letters or digits in it, which must not
/// be reported as skipped words: the `12` of a list item, `[^label`, `> [!TIP`, or a fence with its
/// language.
fn opening_length(tag: &Tag, typed: &str) -> usize {
    let end = match tag {
        Tag::Item => typed.find(['.', ')', '-', '+', '*']),
        Tag::FootnoteDefinition(_) | Tag::BlockQuote(Some(_)) => typed.find(']'),
        Tag::CodeBlock(CodeBlockKind::Fenced(_)) => typed.find('\n'),
        _ => None,
    };
    end.unwrap_or(0)
}
