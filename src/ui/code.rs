//! Code with its line numbers and values. A line that is too long goes on in the next row.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Widget};

use super::painter::{rows_of, styled, width, wrap};
use super::theme::Theme;
use crate::scene::{Code, CodeLine};
use crate::text::{Ink, Phrase, phrase, width_of};

/// Between a line and its value.
const GAP: usize = 2;
/// Kept for values beside the longest line, where there is room.
const VALUES: usize = 12;
const MAX_WIDTH: usize = 110;

pub struct CodePane<'a> {
    code: &'a Code,
    theme: Theme,
    /// The width of the function's longest line.
    longest: usize,
    /// Whether every indentation can be halved, and still show what belongs to what.
    has_even_indents: bool,
}

fn indent_of(line: &CodeLine) -> usize {
    line.text.letters().position(|(_, letter)| letter != ' ').unwrap_or(0)
}

impl<'a> CodePane<'a> {
    pub fn new(code: &'a Code, theme: Theme) -> Self {
        let longest = code.function_lines().iter().map(|line| width(&line.text)).max();
        let has_even_indents =
            code.function_lines().iter().all(|line| indent_of(line).is_multiple_of(2));
        Self { code, theme, longest: longest.unwrap_or(0), has_even_indents }
    }

    /// The pointer, the line's number and a space.
    fn gutter(&self) -> usize {
        width_of(self.code.lines.len() as i64).max(2) + 2
    }

    pub fn best_width(&self) -> u16 {
        (self.gutter() + self.longest + VALUES).min(MAX_WIDTH) as u16
    }

    /// The rows that the function takes. Values do not count, since they change with the step.
    pub fn rows(&self, whole: u16) -> u16 {
        let room = self.room(whole);
        let rows_for = |line: &CodeLine| match self.longest <= room || width(&line.text) <= room {
            true => 1,
            false => rows_of(&self.text(line, room)),
        };
        self.code.function_lines().iter().map(rows_for).fold(0, u16::saturating_add)
    }

    fn room(&self, whole: u16) -> usize {
        usize::from(whole).saturating_sub(self.gutter()).max(8)
    }

    /// Where room is short, the indentation is halved before any line is broken.
    fn text(&self, line: &CodeLine, room: usize) -> Vec<Phrase> {
        let is_halved = self.has_even_indents && self.longest + VALUES > room;
        let indent = " ".repeat((indent_of(line) / if is_halved { 2 } else { 1 }).min(room / 2));
        let text: Phrase = line.text.letters().skip(indent_of(line)).collect();
        if indent.len() + width(&text) <= room {
            return vec![phrase![indent, text]];
        }
        let pieces = wrap(&text, room - indent.len() - GAP).into_iter().enumerate();
        let hang = |index| if index == 0 { "" } else { "  " };
        pieces.map(|(index, piece)| phrase![indent.as_str(), hang(index), piece]).collect()
    }

    /// The value stands at the right. It loses its name before it takes a row of its own.
    fn text_and_value(&self, line: &CodeLine, room: usize) -> Vec<Phrase> {
        let mut rows = self.text(line, room);
        if line.values.is_empty() {
            return rows;
        }
        let unnamed: Phrase = line.values.letters().skip_while(|it| it.0 == Ink::Muted).collect();
        let last = rows.pop().unwrap_or_default();
        let edge = room.min(self.longest + VALUES);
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

    /// From where the user has scrolled to, or else round the current lines: first as much of the
    /// function as fits, and then what surrounds it.
    pub fn lines_in_view(&self, area: Rect) -> Range<usize> {
        let Code { lines, function, scrolled_to, .. } = self.code;
        let Some(last) = lines.len().checked_sub(1) else { return 0..0 };
        let current = lines.iter().position(|line| line.is_current);
        let seed = scrolled_to.or(current).unwrap_or(function.start).min(last);
        let rows = |index: usize| self.text_and_value(&lines[index], self.room(area.width)).len();
        let mut spare = usize::from(area.height).saturating_sub(rows(seed));
        let mut takes = |index| spare.checked_sub(rows(index)).map(|left| spare = left).is_some();
        let mut view = seed..seed + 1;
        for bounds in [scrolled_to.map_or(function.clone(), |_| seed..lines.len()), 0..lines.len()]
        {
            let mut before = 0..0;
            while view != before {
                before = view.clone();
                view.end += usize::from(view.end < bounds.end.min(lines.len()) && takes(view.end));
                view.start -= usize::from(view.start > bounds.start && takes(view.start - 1));
            }
            if scrolled_to.is_some() && view.end <= last {
                break;
            }
        }
        view
    }
}

impl Widget for &CodePane<'_> {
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
            let mut number = (index + 1).to_string();
            for text in self.text_and_value(line, self.room(area.width)) {
                let label = format!("{:>1$} ", std::mem::take(&mut number), self.gutter() - 2);
                rows.push((phrase![pointer.clone(), ink.of(label), text], line.is_current));
            }
        }

        let area = area.centered_vertically(Length(rows_of(&rows)));
        let title = Ink::Muted.of(format!("{} ", self.code.title));
        let has_room = |text: &Phrase| width(text) + GAP + width(&title) <= area.width.into();
        let titled = rows.iter().rposition(|(text, _)| has_room(text));
        for (index, (row, (text, is_current))) in area.rows().zip(&rows).enumerate() {
            let behind = if *is_current { theme.raised() } else { theme.surface() };
            Block::new().style(behind).render(row, buffer);
            styled(text, theme).render(row, buffer);
            if titled == Some(index) {
                styled(&title, theme).right_aligned().render(row, buffer);
            }
        }
    }
}
