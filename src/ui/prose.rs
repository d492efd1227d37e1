//! Sets a lesson's blocks of text as lines of a given width. No character is ever dropped.

use unicode_width::UnicodeWidthChar;

use super::painter::{width, wrap};
use crate::lesson::{Block, Snippet};
use crate::scene::Language;
use crate::text::{Ink, Phrase, phrase};

/// With an empty line between one block and the next.
pub fn lines(blocks: &[Block], limit: usize, language: Language) -> Vec<Phrase> {
    let set: Vec<_> = blocks.iter().map(|block| block_lines(block, limit, language)).collect();
    set.join(&Phrase::default())
}

/// `lines` with `marker` before the first, and as much space before each of the others.
pub fn hanging(marker: Phrase, lines: Vec<Phrase>) -> Vec<Phrase> {
    let indent = Phrase::from(" ".repeat(width(&marker)));
    let margins = std::iter::once(marker).chain(std::iter::repeat(indent));
    margins.zip(lines).map(|(margin, line)| phrase![margin, line]).collect()
}

/// `text` with its plain parts in `ink`.
pub fn inked(text: &Phrase, ink: Ink) -> Phrase {
    let piece =
        |(own, piece): &(Ink, String)| (if *own == Ink::Plain { ink } else { *own }, piece.clone());
    Phrase(text.0.iter().map(piece).collect())
}

fn block_lines(block: &Block, limit: usize, language: Language) -> Vec<Phrase> {
    let within = |margin: usize| limit.saturating_sub(margin).max(1);
    match block {
        Block::Paragraph(text) => wrap(text, limit),
        Block::Heading(text) => wrap(&inked(text, Ink::Key), limit),
        Block::List { first_number, items } => {
            let item = |(index, blocks): (u64, &Vec<Block>)| {
                let marker =
                    first_number.map_or("• ".into(), |first| format!("{}. ", first + index));
                let marker = Ink::Key.of(marker);
                let room = within(width(&marker));
                let lines = blocks.iter().flat_map(|block| block_lines(block, room, language));
                hanging(marker, lines.collect())
            };
            (0..).zip(items).flat_map(item).collect()
        }
        Block::Quote(blocks) => {
            let quoted = |line| phrase![Ink::Muted.of("│ "), line];
            lines(blocks, within(2), language).into_iter().map(quoted).collect()
        }
        Block::Code(snippets) => {
            let code = &Snippet::choose(snippets, language).lines;
            let has_room = code.iter().all(|line| width(line) + 2 <= limit);
            let margin = if has_room { "  " } else { "" };
            let pieces = code.iter().flat_map(|line| broken(line, limit));
            pieces.map(|piece| phrase![margin, piece]).collect()
        }
        Block::Table(rows) => table(rows).iter().flat_map(|line| broken(line, limit)).collect(),
        Block::Rule => vec![Ink::Muted.of("─".repeat(limit))],
    }
}

fn table(rows: &[Vec<Phrase>]) -> Vec<Phrase> {
    let widest = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(width).max();
    let widths: Vec<_> = (0..).map_while(widest).collect();
    let line = |(index, row): (usize, &Vec<Phrase>)| {
        let mut line = Phrase::default();
        let mut gap = 0;
        for (cell, column_width) in row.iter().zip(&widths) {
            line.push(" ".repeat(gap));
            line.push(if index == 0 { inked(cell, Ink::Strong) } else { cell.clone() });
            gap = column_width - width(cell) + 2;
        }
        line
    };
    rows.iter().enumerate().map(line).collect()
}

/// Breaks at the very edge, for a line whose spaces matter.
fn broken(text: &Phrase, limit: usize) -> Vec<Phrase> {
    let (mut lines, mut line, mut used) = (Vec::new(), Phrase::default(), 0);
    for (ink, piece) in &text.0 {
        let mut run = String::new();
        for c in piece.chars() {
            let columns = c.width().unwrap_or(0);
            if used + columns > limit && used > 0 {
                line.push(ink.of(std::mem::take(&mut run)));
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            run.push(c);
            used += columns;
        }
        line.push(ink.of(run));
    }
    lines.push(line);
    lines
}
