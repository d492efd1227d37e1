//! Sets a lesson's blocks of text as lines of a given width. No character is ever dropped.

use unicode_width::UnicodeWidthChar;

use super::columns::{Columns, TextRow, wrap_hanging};
use crate::lesson::{Alignment, Block, MathsRow, Snippet};
use crate::scene::Language;
use crate::text::{Ink, Phrase, phrase, width, wrap};

const COLUMN_GAP: usize = 2;
/// A table's cells are not wrapped into columns narrower than this.
const NARROWEST_COLUMN: usize = 8;
/// The indent of the later lines of a cell or a formula that wraps.
const HANG: usize = 2;

/// The lines of `blocks`, with an empty line between one block and the next.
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
pub fn inked(text: impl Into<Phrase>, ink: Ink) -> Phrase {
    let piece = |(own, piece)| (if own == Ink::Plain { ink } else { own }, piece);
    Phrase(text.into().0.into_iter().map(piece).collect())
}

fn block_lines(block: &Block, limit: usize, language: Language) -> Vec<Phrase> {
    let within = |margin: usize| limit.saturating_sub(margin).max(1);
    match block {
        Block::Paragraph(text) => wrap(&text.into(), limit),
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
            let pieces = code.iter().flat_map(|line| wrap_anywhere(line, limit));
            pieces.map(|piece| phrase![margin, piece]).collect()
        }
        Block::Table { alignments, rows } => {
            let ink = |index| if index == 0 { Ink::Strong } else { Ink::Plain };
            let rows = (0..)
                .zip(rows)
                .map(|(index, row)| row.iter().map(|cell| inked(cell, ink(index))).collect());
            table(&rows.collect::<Vec<_>>(), alignments, limit)
        }
        Block::Maths(maths) => {
            let rows = maths.rows.iter().flat_map(|row| maths_lines(row, within(2)));
            rows.map(|line| phrase!["  ", line]).collect()
        }
        Block::Rule => vec![Ink::Muted.of("─".repeat(limit))],
        Block::Details(details) => {
            let marker = Ink::Key.of(if details.is_open { "▼ " } else { "► " });
            let mut shown = wrap(&(&details.summary).into(), within(2));
            if details.is_open {
                shown.extend(lines(&details.body, within(2), language));
            }
            hanging(marker, shown)
        }
    }
}

/// The lines of a row of display maths. An array stands beside the text that leads to it if there
/// is room, and else under it.
fn maths_lines(row: &MathsRow, limit: usize) -> Vec<Phrase> {
    let lead = Phrase::from(row.lead.as_str());
    if row.array.is_empty() {
        return wrap_hanging(&lead, limit, HANG);
    }
    let array = bracketed_array(row, limit);
    if lead.is_empty() {
        return array;
    }
    let array_width = array.iter().map(width).max().unwrap_or(0);
    if width(&lead) + 1 + array_width > limit {
        return [wrap_hanging(&lead, limit, HANG), array].concat();
    }
    let middle = (array.len() - 1) / 2;
    let margin = Phrase::from(" ".repeat(width(&lead)));
    let beside_lead =
        |(index, line)| phrase![if index == middle { &lead } else { &margin }, " ", line];
    array.into_iter().enumerate().map(beside_lead).collect()
}

/// The lines of a matrix or of a list of cases, between its brackets.
fn bracketed_array(row: &MathsRow, limit: usize) -> Vec<Phrase> {
    let [open, close] = row.brackets;
    let phrases = |cells: &Vec<String>| cells.iter().map(|cell| cell.as_str().into()).collect();
    let cells: Vec<TextRow> = row.array.iter().map(phrases).collect();
    let brackets_width = 2 * row.brackets.iter().flatten().count();
    let mut lines = table(&cells, &[], limit.saturating_sub(brackets_width).max(1));
    // A brace needs a middle row for its point.
    if lines.len() == 2 && open == Some('{') {
        lines.insert(1, Phrase::default());
    }
    let widest = lines.iter().map(width).max().unwrap_or(0);
    let height = lines.len();
    for (index, line) in lines.iter_mut().enumerate() {
        if let Some(close) = close {
            let padding = " ".repeat(widest - width(line));
            line.push(format!("{padding} {}", bracket_piece(close, index, height)));
        }
        if let Some(open) = open {
            *line = phrase![format!("{} ", bracket_piece(open, index, height)), &*line];
        }
    }
    lines
}

/// What a bracket that is `rows` high has in the row with this index.
fn bracket_piece(bracket: char, index: usize, rows: usize) -> char {
    match bracket {
        _ if rows == 1 => bracket,
        '{' if index == 0 => '⎧',
        '{' if index + 1 == rows => '⎩',
        '{' if index == (rows - 1) / 2 => '⎨',
        '{' => '⎪',
        '(' | ')' | '[' | ']' => '│',
        _ => bracket,
    }
}

/// The lines of a table. If its columns cannot all stand side by side, each row is set as a
/// paragraph, with bars between its cells.
fn table(rows: &[TextRow], alignments: &[Alignment], limit: usize) -> Vec<Phrase> {
    let mut columns = Columns::holding(rows, COLUMN_GAP);
    columns.narrow(limit, NARROWEST_COLUMN);
    if columns.total() <= limit {
        return rows.iter().flat_map(|row| columns.lines(row, alignments, HANG)).collect();
    }
    let mut lines = Vec::new();
    for row in rows {
        let mut paragraph = Phrase::default();
        for (column, cell) in row.iter().enumerate() {
            if column > 0 {
                paragraph.push(Ink::Muted.of(" │ "));
            }
            paragraph.push(cell);
        }
        lines.extend(wrap_hanging(&paragraph, limit, HANG));
    }
    lines
}

/// Breaks `text` at the very edge and not between words, for a line of code, whose spaces matter.
fn wrap_anywhere(text: &Phrase, limit: usize) -> Vec<Phrase> {
    let mut lines = Vec::new();
    let mut line = Vec::new();
    let mut used = 0;
    for (ink, c) in text.letters() {
        let columns = c.width().unwrap_or(0);
        if used + columns > limit && used > 0 {
            lines.push(line.drain(..).collect());
            used = 0;
        }
        used += columns;
        line.push((ink, c));
    }
    lines.push(line.into_iter().collect());
    lines
}
