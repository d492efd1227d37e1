//! `<details>`: a summary that is shown at once, and a body that waits for the next click.

use std::borrow::Cow;

use pulldown_cmark::Event;

use super::html_tag::HtmlTag;
use super::prose::{Block, RichText};
use crate::text::Ink;

/// They nest no deeper than this, since all that sets blocks recurses.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub summary: RichText,
    pub body: Vec<Block>,
    pub is_open: bool,
}

/// A tag that shapes a `<details>`. Its paragraphs may lie between one such tag and the next, so
/// the tags stay in the tree, as [`Event::Html`], until the blocks are set.
#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::IntoStaticStr)]
pub(super) enum DetailsTag {
    StartClosed,
    StartOpen,
    EndOfSummary,
    End,
}

impl DetailsTag {
    pub fn of(tag: &HtmlTag) -> Option<Self> {
        match (tag.name.as_str(), tag.is_closing) {
            ("details", false) if tag.attribute("open").is_some() => Some(Self::StartOpen),
            ("details", false) => Some(Self::StartClosed),
            ("summary", true) => Some(Self::EndOfSummary),
            ("details", true) => Some(Self::End),
            _ => None,
        }
    }

    /// This tag as an event that can stay in the tree, for [`Self::in_event`] to read back.
    pub fn event(self) -> Event<'static> {
        Event::Html(<&str>::from(self).into())
    }

    /// The tag that [`Self::event`] stored in `event`, if it is one of those.
    pub fn in_event(event: &Event) -> Option<Self> {
        if let Event::Html(name) = event { name.parse().ok() } else { None }
    }
}

/// A list of blocks as it is being set. A new block goes into the innermost unfinished `<details>`.
#[derive(Default)]
pub(super) struct BlockList {
    finished: Vec<Block>,
    unfinished: Vec<Details>,
}

impl BlockList {
    /// The list that new blocks go into: the innermost unfinished `<details>`, or else the top one.
    pub fn current(&mut self) -> &mut Vec<Block> {
        match self.unfinished.last_mut() {
            Some(details) => &mut details.body,
            None => &mut self.finished,
        }
    }

    pub fn push(&mut self, block: Block) {
        self.current().push(block);
    }

    /// Starts a `<details>`, ends its summary or ends it, as `tag` says.
    pub fn apply(&mut self, tag: DetailsTag) {
        match tag {
            DetailsTag::StartClosed | DetailsTag::StartOpen => {
                if self.unfinished.len() == MAX_DEPTH {
                    self.end_details();
                }
                let is_open = tag == DetailsTag::StartOpen;
                self.unfinished.push(Details { is_open, ..Details::default() });
            }
            DetailsTag::EndOfSummary => self.end_summary(),
            DetailsTag::End => self.end_details(),
        }
    }

    /// Returns all the blocks. A `<details>` that is never closed ends with the list.
    pub fn finish(mut self) -> Vec<Block> {
        while !self.unfinished.is_empty() {
            self.end_details();
        }
        self.finished
    }

    /// At `</summary>`, moves the text gathered in the innermost `<details>` into its summary.
    fn end_summary(&mut self) {
        let Some(details) = self.unfinished.last_mut().filter(|it| it.summary.is_empty()) else {
            return;
        };
        for block in std::mem::take(&mut details.body) {
            match block {
                Block::Paragraph(text) | Block::Heading(text) => details.summary.append(text),
                other => details.body.push(other),
            }
        }
    }

    /// Ends the innermost `<details>`, and adds it as a block. With no body, only its summary is
    /// added.
    fn end_details(&mut self) {
        let Some(mut details) = self.unfinished.pop() else { return };
        match (details.summary.is_empty(), details.body.is_empty()) {
            (true, true) => {}
            (false, true) => self.push(Block::Paragraph(details.summary)),
            (has_no_summary, false) => {
                if has_no_summary {
                    details.summary = Ink::Strong.of("Details").into();
                }
                self.push(Block::Details(details));
            }
        }
    }
}

/// How many clicks it takes to open all the `<details>` in `blocks`.
pub(super) fn count_closed(blocks: &[Block]) -> usize {
    let in_block = |block: &Block| match block {
        Block::Details(details) => usize::from(!details.is_open) + count_closed(&details.body),
        Block::Quote(inner) => count_closed(inner),
        Block::List { items, .. } => items.iter().map(|item| count_closed(item)).sum(),
        _ => 0,
    };
    blocks.iter().map(in_block).sum()
}

/// `blocks` after some clicks, each of which opens the next `<details>`. The clicks that are used
/// are taken from `clicks`.
pub fn with_details_open<'a>(blocks: &'a [Block], clicks: &mut usize) -> Cow<'a, [Block]> {
    let mut blocks = Cow::Borrowed(blocks);
    if *clicks > 0 {
        open_details_count(blocks.to_mut(), clicks);
    }
    blocks
}

/// Opens the closed `<details>` in `blocks` in order, for one of `clicks` each, until none is left.
fn open_details_count(blocks: &mut [Block], clicks: &mut usize) {
    for block in blocks {
        match block {
            Block::Details(details) => {
                if !details.is_open && *clicks > 0 {
                    details.is_open = true;
                    *clicks -= 1;
                }
                open_details_count(&mut details.body, clicks);
            }
            Block::Quote(inner) => open_details_count(inner, clicks),
            Block::List { items, .. } => {
                items.iter_mut().for_each(|it| open_details_count(it, clicks))
            }
            _ => {}
        }
    }
}
