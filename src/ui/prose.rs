//! Sets a lesson's blocks of text as lines of a given width. No character is ever dropped.

use unicode_width::UnicodeWidthChar;

use super::painter::{width, wrap};
use crate::lesson::{Alignment, Block, MathsRow, Snippet};
use crate::scene::Language;
use crate::text::{Ink, Phrase, phrase};

/// Between a table's columns.
const GAP: usize = 2;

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
            let pieces = code.iter().flat_map(|line| broken(line, limit));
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
        #[allow(unreachable_patterns)]
        _ => Vec::new(),
    }
}

/// The array stands beside its lead if there is room, and else under it.
fn maths_lines(row: &MathsRow, limit: usize) -> Vec<Phrase> {
    let lead = Phrase::from(row.lead.as_str());
    if row.array.is_empty() {
        return wrapped_as_one(&lead, limit);
    }
    let cells = |cells: &Vec<String>| cells.iter().map(|cell| cell.as_str().into()).collect();
    let cells: Vec<_> = row.array.iter().map(cells).collect();
    let brackets = 2 * row.brackets.iter().flatten().count();
    let mut lines = table(&cells, &[], limit.saturating_sub(brackets).max(1));
    if lines.len() == 2 && row.brackets[0] == Some('{') {
        lines.insert(1, Phrase::default());
    }
    let widest = lines.iter().map(width).max().unwrap_or(0);
    let is_beside = width(&lead) + 1 + brackets + widest <= limit;
    let margin = if is_beside && !lead.is_empty() { width(&lead) + 1 } else { 0 };
    let line = |(index, line): (usize, &Phrase)| {
        let [open, close] =
            row.brackets.map(|bracket| bracket.map(|it| bracket_piece(it, index, lines.len())));
        let lead =
            if is_beside && index == (lines.len() - 1) / 2 { lead.clone() } else { phrase![] };
        let open = open.map(|piece| format!("{piece} ")).unwrap_or_default();
        let close = close.map(|piece| format!("{} {piece}", " ".repeat(widest - width(line))));
        phrase![padded(&lead, margin, Alignment::Left), open, line, close.unwrap_or_default()]
    };
    let above =
        if is_beside || lead.is_empty() { Vec::new() } else { wrapped_as_one(&lead, limit) };
    above.into_iter().chain(lines.iter().enumerate().map(line)).collect()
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

/// The widest columns give way, and their cells wrap.
fn table(rows: &[Vec<Phrase>], alignments: &[Alignment], limit: usize) -> Vec<Phrase> {
    const NARROWEST: usize = 8;
    let widest = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(width).max();
    let widths: Vec<_> = (0..).map_while(widest).collect();
    let fits =
        |&cap: &usize| widths.iter().map(|&it| it.min(cap) + GAP).sum::<usize>() <= limit + GAP;
    let cap = (NARROWEST..=limit).rfind(fits).unwrap_or(NARROWEST);
    let mut lines = Vec::new();
    for row in rows {
        let cells: Vec<_> = row.iter().map(|cell| wrapped_as_one(cell, cap)).collect();
        for index in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = Phrase::default();
            for (column, cell) in cells.iter().enumerate() {
                let alignment = alignments.get(column).copied().unwrap_or(Alignment::None);
                line.push(" ".repeat(if column == 0 { 0 } else { GAP }));
                line.push(padded(
                    cell.get(index).unwrap_or(&phrase![]),
                    widths[column].min(cap),
                    alignment,
                ));
            }
            lines.extend(broken(&line, limit));
        }
    }
    lines
}

/// The later lines are indented, so that they are not taken for new rows.
fn wrapped_as_one(text: &Phrase, limit: usize) -> Vec<Phrase> {
    if width(text) <= limit {
        return vec![text.clone()];
    }
    let margins = std::iter::once("").chain(std::iter::repeat("  "));
    let lines = wrap(text, limit.saturating_sub(2).max(1));
    margins.zip(lines).map(|(margin, line)| phrase![margin, line]).collect()
}

fn padded(text: &Phrase, columns: usize, alignment: Alignment) -> Phrase {
    let spare = columns.saturating_sub(width(text));
    let before = match alignment {
        Alignment::None | Alignment::Left => 0,
        Alignment::Center => spare / 2,
        Alignment::Right => spare,
    };
    phrase![" ".repeat(before), text, " ".repeat(spare - before)]
}

/// Breaks at the very edge, for a line whose spaces matter.
fn broken(text: &Phrase, limit: usize) -> Vec<Phrase> {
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
