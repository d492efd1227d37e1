//! Markdown as a tree.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::html::{self, Translator};
use super::node::Node;
use super::remarks::Remarks;

/// The rest of the parser recurses, and no screen could show more.
const DEEPEST: usize = 16;
const EXTENSIONS: Options = Options::ENABLE_TASKLISTS
    .union(Options::ENABLE_TABLES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);

/// The blocks of `source`, with its HTML turned into Markdown.
pub fn parse<'a>(source: &'a str, remarks: &mut Remarks) -> Vec<Node<'a>> {
    let line_ends: Vec<_> = source.match_indices('\n').map(|(at, _)| at).collect();
    let translator = Translator::new(source);
    let mut blocks = Vec::new();
    let mut open: Vec<Node> = Vec::new();
    for (event, span) in Parser::new_ext(source, EXTENSIONS).into_offset_iter() {
        let line = 1 + line_ends.partition_point(|&end| end < span.start);
        let node = Node { event: html::unguarded(event), span, line, children: Vec::new() };
        let mut finished = match node.event {
            Event::Start(_) if open.len() == DEEPEST => {
                remarks.slip(line, format!("this is nested more than {DEEPEST} deep"));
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
            remarks.slip(finished.line, format!("this block is not closed with {end}"));
            continue;
        }
        finished.children = translator.translate(finished.children);
        if !(finished.tag().is_some() && finished.is_blank()) {
            open.last_mut().map_or(&mut blocks, |parent| &mut parent.children).push(finished);
        }
    }
    blocks
}

/// Markdown lets a block that is never closed swallow all the pages after it.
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
