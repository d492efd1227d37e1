//! A buffer that is safe to write to anywhere, and that notes what a click would mean.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Constraint::Max;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::theme::Theme;
use crate::app::{Action, Window};
use crate::text::{Ink, Phrase, width};

/// The greatest width of a column of text, with its margins. Longer lines are hard to read.
pub const WIDEST_TEXT: u16 = 98;

/// What a frame put where.
#[derive(Default)]
pub struct Drawn {
    zones: Vec<(Rect, Action)>,
    /// The rooms that were in view.
    pub window: Option<Window>,
    /// The column at which the body can be cut in two without cutting a board.
    pub seam: Option<u16>,
    /// How far the last panel, or else the code, was scrolled.
    pub scrolled: usize,
    /// How many screenfuls the text of a lesson's page took.
    pub screenfuls: usize,
    /// How many boards had their numbers drawn in large numerals.
    pub boards_in_large_numerals: usize,
    /// The lines that were too long for their places.
    #[cfg(test)]
    pub cut: Vec<String>,
    /// How the boards looked.
    #[cfg(test)]
    pub(super) fit: Option<super::boards::Fit>,
}

impl Drawn {
    /// What a click in this column and row means.
    pub fn action_at(&self, x: u16, y: u16) -> Option<Action> {
        let topmost = self.zones.iter().rfind(|(zone, _)| zone.contains(Position { x, y }));
        topmost.map(|&(_, action)| action)
    }
}

pub struct Painter<'a> {
    buffer: &'a mut Buffer,
    pub theme: Theme,
    /// Whether anyone can press a key, or this is a picture.
    pub is_live: bool,
    pub drawn: Drawn,
}

/// A `Rect` from `usize` coordinates, each capped at `u16::MAX`.
pub fn rect(x: usize, y: usize, width: usize, height: usize) -> Rect {
    let [x, y, width, height] =
        [x, y, width, height].map(|number| u16::try_from(number).unwrap_or(u16::MAX));
    Rect::new(x, y, width, height)
}

/// The left, top, width and height of `area`, each as a `usize`.
pub fn sides(area: Rect) -> [usize; 4] {
    [area.x, area.y, area.width, area.height].map(usize::from)
}

/// One row of `area`, which is empty if `area` has no such row.
pub fn row(area: Rect, index: usize) -> Rect {
    let [x, y, width, _] = sides(area);
    rect(x, y + index, width, 1).intersection(area)
}

/// `area` without a column at each side.
pub fn indented(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// The column in the middle of `area` that text is set in.
pub fn text_column(area: Rect) -> Rect {
    indented(area.centered_horizontally(Max(WIDEST_TEXT)))
}

/// The width of the [`text_column`] in a pane of this width.
pub fn text_width(pane_width: u16) -> usize {
    pane_width.min(WIDEST_TEXT).saturating_sub(2).max(1).into()
}

/// The number of `lines`, as a height on screen.
pub fn rows_of<T>(lines: &[T]) -> u16 {
    u16::try_from(lines.len()).unwrap_or(u16::MAX)
}

pub fn styled<'a>(text: &'a Phrase, theme: &Theme) -> Line<'a> {
    text.0.iter().map(|(ink, piece)| Span::styled(piece, theme.style(*ink))).collect()
}

/// The first of `wordings` that is at most `room` wide, or else nothing.
pub fn first_that_fits<T: Into<Phrase>>(
    wordings: impl IntoIterator<Item = T>,
    room: usize,
) -> Phrase {
    wordings.into_iter().map(Into::into).find(|text| width(text) <= room).unwrap_or_default()
}

impl<'a> Painter<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme, is_live: bool) -> Self {
        buffer.set_style(buffer.area, theme.page());
        Self { buffer, theme, is_live, drawn: Drawn::default() }
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Records that a click in `zone` means `action`, over any zone recorded before.
    pub fn on_click(&mut self, zone: Rect, action: Action) {
        self.drawn.zones.push((zone, action));
    }

    /// Makes all that was drawn so far deaf to clicks, as it is under a dialog.
    pub fn forget_clicks(&mut self) {
        self.drawn.zones.clear();
    }

    pub fn cell(&mut self, x: usize, y: usize) -> Option<&mut Cell> {
        self.buffer.cell_mut((u16::try_from(x).ok()?, u16::try_from(y).ok()?))
    }

    pub fn glyph(&mut self, x: usize, y: usize, glyph: char, style: Style) {
        if let Some(cell) = self.cell(x, y) {
            cell.set_char(glyph).set_style(style);
        }
    }

    /// Writes `label` from column `x` of row `y`. It is only for our own labels, in which every
    /// character is one column wide.
    pub fn write(&mut self, x: usize, y: usize, label: &str, style: Style) {
        for (offset, glyph) in label.chars().enumerate() {
            self.glyph(x + offset, y, glyph, style);
        }
    }

    /// Gives `area` the style of `ink`, and keeps its text.
    pub fn restyle(&mut self, area: Rect, ink: Ink) {
        self.buffer.set_style(area, self.theme.style(ink));
    }

    pub fn clear(&mut self, area: Rect) {
        self.blank(area, self.theme.page());
    }

    /// Fills `area` with spaces in `style`.
    pub fn blank(&mut self, area: Rect, style: Style) {
        let mut blank = Cell::EMPTY;
        blank.set_style(style);
        for position in area.intersection(self.buffer.area).positions() {
            self.buffer[position] = blank.clone();
        }
    }

    /// Writes `text` in the first row of `area`, and returns the part of that row which follows it.
    pub fn line(&mut self, area: Rect, text: &Phrase) -> Rect {
        let area = row(area.intersection(self.buffer.area), 0);
        #[cfg(test)]
        if area.height > 0 && width(&text.to_string().trim_end().into()) > area.width.into() {
            self.drawn.cut.push(text.to_string());
        }
        self.render(styled(text, &self.theme), area);
        let used = width(text).min(area.width.into()) as u16;
        Rect { x: area.x + used, width: area.width - used, ..area }
    }

    pub fn centred(&mut self, area: Rect, text: &Phrase) {
        let spare = usize::from(area.width).saturating_sub(width(text));
        self.indented_line(area, spare.div_ceil(2), text);
    }

    pub fn right_aligned(&mut self, area: Rect, text: &Phrase) {
        self.indented_line(area, usize::from(area.width).saturating_sub(width(text)), text);
    }

    /// Writes `text` in the first row of `area`, indented `by` columns.
    fn indented_line(&mut self, area: Rect, by: usize, text: &Phrase) {
        self.line(Rect { x: area.x + by as u16, width: area.width - by as u16, ..area }, text);
    }

    pub fn centred_lines(&mut self, area: Rect, lines: &[Phrase]) {
        area.rows().zip(lines).for_each(|(row, line)| self.centred(row, line));
    }

    pub fn lines(&mut self, area: Rect, lines: &[Phrase]) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }
}
