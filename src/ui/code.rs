//! Code with its line numbers and values. A line that is too long goes on in the next row.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Widget};

use super::painter::{rows_of, styled};
use super::theme::Theme;
use crate::scene::{Code, CodeLine};
use crate::text::{Ink, Phrase, phrase, width, width_of, wrap};

/// The columns between a line and its value.
const GAP: usize = 2;
/// The columns kept for values beside the longest line, where there is room.
const VALUE_COLUMNS: usize = 12;
/// The further indent of the later rows of a line that is broken.
const HANG: &str = "  ";
const MAX_WIDTH: usize = 110;
/// However narrow the pane is, a line is broken into pieces of at least this many columns.
const LEAST_ROOM: usize = 8;

pub struct CodePane<'a> {
    code: &'a Code,
    theme: Theme,
    /// The width of the function's longest line.
    longest_line: usize,
    /// Whether every indentation can be halved, and still show what belongs to what.
    has_even_indents: bool,
}

fn indent_of(line: &CodeLine) -> usize {
    line.text.letters().position(|(_, letter)| letter != ' ').unwrap_or(0)
}

impl<'a> CodePane<'a> {
    pub fn new(code: &'a Code, theme: Theme) -> Self {
        let longest_line = code.function_lines().iter().map(|line| width(&line.text)).max();
        let has_even_indents =
            code.function_lines().iter().all(|line| indent_of(line).is_multiple_of(2));
        Self { code, theme, longest_line: longest_line.unwrap_or(0), has_even_indents }
    }

    /// The columns kept for a line's number.
    fn number_width(&self) -> usize {
        width_of(self.code.lines.len() as i64).max(2)
    }

    /// The width of the pointer, the line's number and a space.
    fn gutter(&self) -> usize {
        1 + self.number_width() + 1
    }

    /// The pane's width at which no line of the function is broken, and values fit beside them.
    pub fn best_width(&self) -> u16 {
        (self.gutter() + self.longest_line + VALUE_COLUMNS).min(MAX_WIDTH) as u16
    }

    /// The rows that the function takes in a pane of this width.
    pub fn rows(&self, pane_width: u16) -> u16 {
        self.rows_for(self.code.function_lines(), pane_width)
    }

    /// The rows that the longest loop takes in a pane of this width.
    pub fn loop_rows(&self, pane_width: u16) -> u16 {
        let lines = &self.code.lines;
        let rows_around = |index| self.rows_for(&lines[self.loop_around(index)], pane_width);
        (0..lines.len()).map(rows_around).max().unwrap_or(0)
    }

    /// The rows that `lines` take in a pane this wide, without their values, which change each
    /// step.
    fn rows_for(&self, lines: &[CodeLine], pane_width: u16) -> u16 {
        let room = self.room(pane_width);
        let rows_of_line = |line: &CodeLine| match width(&line.text) <= room {
            true => 1,
            false => rows_of(&self.text(line, room)),
        };
        lines.iter().map(rows_of_line).fold(0, u16::saturating_add)
    }

    /// The lines of the outermost loop or inner function that holds the line with this index, going
    /// by the indentation. A line that is in neither stands alone.
    fn loop_around(&self, index: usize) -> Range<usize> {
        let lines = &self.code.lines;
        let body_indent = self.code.function_lines().get(1).map_or(0, indent_of);
        let is_outermost = |&at: &usize| indent_of(&lines[at]) <= body_indent;
        let start = (0..=index).rfind(is_outermost).unwrap_or(index);
        let end = (index + 1..lines.len()).find(is_outermost).unwrap_or(lines.len());
        start..end
    }

    /// The columns that are left for the text of a line.
    fn room(&self, pane_width: u16) -> usize {
        usize::from(pane_width).saturating_sub(self.gutter()).max(LEAST_ROOM)
    }

    /// The rows of a line's text. Where room is short, the indentation is halved before any line is
    /// broken.
    fn text(&self, line: &CodeLine, room: usize) -> Vec<Phrase> {
        let is_halved = self.has_even_indents && self.longest_line + VALUE_COLUMNS > room;
        let spaces = if is_halved { indent_of(line) / 2 } else { indent_of(line) };
        let indent = " ".repeat(spaces.min(room / 2));
        let text: Phrase = line.text.letters().skip(indent_of(line)).collect();
        if indent.len() + width(&text) <= room {
            return vec![phrase![indent, text]];
        }
        let mut rows = Vec::new();
        for piece in wrap(&text, room - indent.len() - HANG.len()) {
            let hang = if rows.is_empty() { "" } else { HANG };
            rows.push(phrase![indent.as_str(), hang, piece]);
        }
        rows
    }

    /// The rows of a line of code with its value at the right, such as `best = 1`. If that is too
    /// long it becomes `→ 1`, and failing that it takes a row of its own.
    fn text_and_value(&self, line: &CodeLine, room: usize) -> Vec<Phrase> {
        let mut rows = self.text(line, room);
        if line.values.is_empty() {
            return rows;
        }
        let unnamed: Phrase = line.values.letters().skip_while(|it| it.0 == Ink::Muted).collect();
        let last = rows.pop().unwrap_or_default();
        let edge = room.min(self.longest_line + VALUE_COLUMNS);
        let beside = |text: &Phrase, value: Phrase| {
            let space = edge.saturating_sub(width(text) + width(&value) + 1).max(GAP);
            phrase![text.clone(), " ".repeat(space), value]
        };
        let forms = [line.values.clone(), phrase![Ink::Muted.of("→ "), unnamed]];
        match forms.map(|value| beside(&last, value)).into_iter().find(|it| width(it) <= room) {
            Some(both) => rows.push(both),
            None => rows.extend([last, beside(&phrase![], line.values.clone())]),
        }
        rows
    }

    /// The lines that `area` shows. They start where the user has scrolled to. Otherwise they grow
    /// from the current line: first to its loop, then to its function, and then to the whole file.
    pub fn lines_in_view(&self, area: Rect) -> Range<usize> {
        let Code { lines, function, scrolled_to, .. } = self.code;
        let Some(last) = lines.len().checked_sub(1) else { return 0..0 };
        let current = lines.iter().position(|line| line.is_current);
        let first = scrolled_to.or(current).unwrap_or(function.start).min(last);
        let mut view = first..first + 1;
        if scrolled_to.is_some() {
            view = self.grown(view, first..lines.len(), area);
            if view.end < lines.len() {
                return view;
            }
        } else {
            let running_loop = self.loop_around(first);
            let in_function =
                running_loop.start.max(function.start)..running_loop.end.min(function.end);
            view = self.grown(view, in_function, area);
            view = self.grown(view, function.clone(), area);
        }
        self.grown(view, 0..lines.len(), area)
    }

    /// Adds lines to `view`, below and above in turn, while they are within `bounds` and fit
    /// `area`.
    fn grown(&self, mut view: Range<usize>, bounds: Range<usize>, area: Rect) -> Range<usize> {
        let lines = &self.code.lines;
        let rows = |index: usize| self.text_and_value(&lines[index], self.room(area.width)).len();
        let mut spare = usize::from(area.height).saturating_sub(view.clone().map(rows).sum());
        loop {
            let before = view.clone();
            if view.end < bounds.end.min(lines.len()) && rows(view.end) <= spare {
                spare -= rows(view.end);
                view.end += 1;
            }
            if view.start > bounds.start && rows(view.start - 1) <= spare {
                view.start -= 1;
                spare -= rows(view.start);
            }
            if view == before {
                return view;
            }
        }
    }
}

impl Widget for &CodePane<'_> {
    /// Draws the lines in view with their numbers and values. The first column points at the
    /// current line, or shows that more lines lie above or below.
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let view = self.lines_in_view(area);
        let lines = &self.code.lines;
        let theme = &self.theme;
        let mut rows = Vec::new();
        for index in view.clone() {
            let line = &lines[index];
            let pointer = match line.is_current {
                true if theme.for_pictures().is_some() => Ink::Current.of(' '),
                true => Ink::Strong.of('>'),
                false if index == view.start && index > 0 => Ink::Key.of('↑'),
                false if index + 1 == view.end && view.end < lines.len() => Ink::Key.of('↓'),
                false => " ".into(),
            };
            let ink = if line.is_current { Ink::Strong } else { Ink::Muted };
            let texts = self.text_and_value(line, self.room(area.width));
            for (row, text) in texts.into_iter().enumerate() {
                let number = if row == 0 { (index + 1).to_string() } else { String::new() };
                let label = format!("{number:>digits$} ", digits = self.number_width());
                rows.push((phrase![pointer.clone(), ink.of(label), text], line.is_current));
            }
        }

        let area = area.centered_vertically(Length(rows_of(&rows)));
        let title = Ink::Muted.of(format!("{} ", self.code.title));
        let has_room = |text: &Phrase| width(text) + GAP + width(&title) <= area.width.into();
        // The title goes at the right of the lowest row that has room for it.
        let title_row = rows.iter().rposition(|(text, _)| has_room(text));
        for (index, (row, (text, is_current))) in area.rows().zip(&rows).enumerate() {
            let behind = if *is_current { theme.raised() } else { theme.surface() };
            Block::new().style(behind).render(row, buffer);
            styled(text, theme).render(row, buffer);
            if title_row == Some(index) {
                styled(&title, theme).right_aligned().render(row, buffer);
            }
        }
    }
}
