//! Fits the columns of a table of text into a width, for a lesson's tables and for panels alike.
//! The widest columns give way first, and their cells wrap.

use crate::lesson::Alignment;
use crate::text::{Phrase, phrase, width, wrap};

/// The cells of one row of a table of text.
pub type TextRow = Vec<Phrase>;

pub struct Columns {
    widths: Vec<usize>,
    /// The spaces between two columns.
    pub gap: usize,
}

impl Columns {
    /// Columns in which no cell of `rows` needs to wrap.
    pub fn holding<'a>(rows: impl IntoIterator<Item = &'a TextRow>, gap: usize) -> Self {
        let mut widths = Vec::new();
        for row in rows {
            widths.resize(widths.len().max(row.len()), 0);
            for (widest, cell) in widths.iter_mut().zip(row) {
                *widest = width(cell).max(*widest);
            }
        }
        Self { widths, gap }
    }

    pub fn gap_count(&self) -> usize {
        self.widths.len().saturating_sub(1)
    }

    /// The width of all the columns, with the gaps between them.
    pub fn total(&self) -> usize {
        self.total_with_cap(usize::MAX)
    }

    /// The total width if no column were wider than `cap`.
    fn total_with_cap(&self, cap: usize) -> usize {
        self.widths.iter().map(|&wide| wide.min(cap)).sum::<usize>() + self.gap * self.gap_count()
    }

    /// Narrows the widest columns until the total is within `limit`, or they are `narrowest` wide.
    pub fn narrow(&mut self, limit: usize, narrowest: usize) {
        let fits = |&cap: &usize| self.total_with_cap(cap) <= limit;
        let cap = (narrowest..=limit).rfind(fits).unwrap_or(narrowest);
        let mut spare = limit.saturating_sub(self.total_with_cap(cap));
        // What the cap leaves over goes back to the narrowed columns, one each from the left.
        for wide in self.widths.iter_mut().filter(|wide| **wide > cap) {
            let extra = spare.min(1);
            *wide = cap + extra;
            spare -= extra;
        }
    }

    /// The lines of one row. The later lines of a cell that wraps are indented by `hang`.
    /// A column with no alignment is aligned to the left.
    pub fn lines(&self, row: &TextRow, alignments: &[Alignment], hang: usize) -> Vec<Phrase> {
        let mut lines = vec![Phrase::default()];
        let mut column_start = 0;
        for (column, (cell, &wide)) in row.iter().zip(&self.widths).enumerate() {
            let pieces = wrap_hanging(cell, wide, hang);
            lines.resize(lines.len().max(pieces.len()), Phrase::default());
            for (line, piece) in lines.iter_mut().zip(pieces) {
                let spare = wide.saturating_sub(width(&piece));
                let indent = match alignments.get(column) {
                    Some(Alignment::Right) => spare,
                    Some(Alignment::Center) => spare / 2,
                    _ => 0,
                };
                let spaces = (column_start + indent).saturating_sub(width(line));
                line.push(phrase![" ".repeat(spaces), piece]);
            }
            column_start += wide + self.gap;
        }
        lines
    }
}

/// Wraps `text`, and indents its later lines by `hang`, so that they are not taken for new rows.
pub fn wrap_hanging(text: &Phrase, limit: usize, hang: usize) -> Vec<Phrase> {
    if width(text) <= limit {
        return vec![text.clone()];
    }
    let mut lines = wrap(text, limit.saturating_sub(hang).max(1));
    for line in lines.iter_mut().skip(1) {
        *line = phrase![" ".repeat(hang), &*line];
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_column_wraps_and_the_others_keep_their_alignment() {
        let rows =
            [["n", "what it means"], ["100", "few"]].map(|row| row.map(Phrase::from).to_vec());
        let mut columns = Columns::holding(&rows, 2);
        columns.narrow(14, 1);
        let lines = rows.iter().flat_map(|row| columns.lines(row, &[Alignment::Right], 2));
        let lines: Vec<_> = lines.map(|line| line.to_string()).collect();
        assert_eq!(lines, ["  n  what it", "       means", "100  few"]);
    }
}
