//! A board in its place, and what every way of drawing it asks about a cell.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::plan::BoardPlan;
use crate::dungeon::{Move, Pos, Size};
use crate::scene::{Board, BoardCell, BoardKind, Chart, Content, Health, Mark, Motion};
use crate::text::Ink;
use crate::ui::painter::{rect, sides};
use crate::ui::palette::{Palette, along};

/// A board, with all that decides how it is drawn in this frame.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub board: &'a Board<'a>,
    pub size: Size,
    pub plan: &'a BoardPlan,
    /// The scene's chart, if it is of the knight on this board.
    pub health: Option<&'a Chart<'a>>,
    /// How far the step's motion has got, or `None` at rest.
    pub progress: Option<f64>,
    pub is_projected: bool,
}

impl Placed<'_> {
    pub fn cell(&self, pos: Pos) -> BoardCell {
        (self.board.cell)(pos)
    }

    /// The motion that is under way, and how far it has got.
    pub fn motion(&self) -> Option<(Motion, f64)> {
        self.board.motion.zip(self.progress)
    }

    pub fn health(&self) -> Option<Health> {
        let of_chart = |chart: &Chart| Health {
            before: chart.health_after(chart.entered.saturating_sub(1)),
            now: chart.health_after(chart.entered),
            most: chart.peak(),
        };
        self.board.health.or(self.health.map(of_chart))
    }

    /// The ink of the topmost trail through `pos`.
    pub fn trail_at(&self, pos: Pos) -> Option<Ink> {
        self.board.trails.iter().rfind(|trail| trail.contains(pos)).map(|trail| trail.ink)
    }

    /// The ink of the topmost trail that goes `way` from `pos`.
    pub fn trail_going(&self, pos: Pos, way: Move) -> Option<Ink> {
        let mut trails = self.board.trails.iter();
        trails.rfind(|it| it.contains(pos) && it.contains(pos.after(way))).map(|trail| trail.ink)
    }

    /// The mark of the neighbour, if this door joins the cell at hand to one that it reads.
    pub fn reading_through(&self, pos: Pos, way: Move) -> Option<Mark> {
        match [pos, pos.after(way)].map(|end| self.board.mark_at(end)) {
            [Some(Mark::Current), Some(read @ (Mark::Winner | Mark::Loser))]
            | [Some(read @ (Mark::Winner | Mark::Loser)), Some(Mark::Current)] => Some(read),
            _ => None,
        }
    }

    pub fn has_arrow(&self, pos: Pos, way: Move) -> bool {
        let cell = self.cell(pos);
        cell.arrow.is_some_and(|arrow| arrow == way || cell.is_tied)
    }

    /// The highlight of a cell that is too small for a frame.
    pub fn highlight(&self, pos: Pos) -> Option<Ink> {
        let changed = self.cell(pos).changed.then_some(Ink::Changed);
        self.board.mark_at(pos).map(Mark::ink).or(self.trail_at(pos)).or(changed)
    }

    pub fn has_princess(&self, pos: Pos) -> bool {
        self.board.kind == BoardKind::Dungeon && pos == self.size.princess()
    }

    /// The knight and the princess, as far as they are in `pos`.
    pub fn pieces(&self, pos: Pos) -> String {
        let pieces = [(self.board.knight == Some(pos), '♞'), (self.has_princess(pos), '♛')];
        pieces.iter().filter(|piece| piece.0).map(|piece| piece.1).collect()
    }

    /// What lies behind a cell's number when nothing points at it.
    pub fn tint(&self, palette: &Palette, pos: Pos) -> Color {
        let content = self.cell(pos).content;
        let share = share(content, self.board.range);
        match content {
            _ if self.board.border.room_of(pos, self.size).is_none() => palette.raised,
            Content::Room(..0) => along(palette.demon_rooms, share),
            Content::Room(1..) => along(palette.potion_rooms, share),
            Content::Room(0) => palette.raised,
            Content::Dead => palette.demon_rooms[0],
            Content::Blank | Content::Unknown | Content::Forgotten => palette.surface,
            Content::Number(_)
            | Content::Infinite { .. }
            | Content::Times(_)
            | Content::Pair(..) => along(palette.cells, share),
        }
    }

    /// Each row and column number, with the place where it stands.
    pub fn indices(&self) -> Vec<(Rect, usize)> {
        let (mut indices, first) = (Vec::new(), self.plan.window.first);
        for (pos, area) in self.plan.cells() {
            let [x, y, width, height] = sides(area);
            if pos.row == first.row {
                let digits = pos.col.to_string().len();
                let indent = match self.plan.detail.has_walls() {
                    true => (width - digits).div_ceil(2),
                    // The last column is for an arrow.
                    false => width.saturating_sub(digits + 1),
                };
                indices.push((rect(x + indent, y - 1, digits, 1), pos.col));
            }
            if pos.col == first.col {
                let digits = pos.row.to_string().len();
                indices.push((rect(x - 1 - digits, y + height / 2, digits, 1), pos.row));
            }
        }
        indices
    }
}

/// How strong `content` is on a board with this range, from 0 to 1.
pub fn share(content: Content, (low, high): (i64, i64)) -> f64 {
    match content {
        Content::Room(value @ ..0) => value as f64 / low.min(-1) as f64,
        Content::Room(value) => value as f64 / high.max(1) as f64,
        Content::Number(number) | Content::Times(number) | Content::Pair(number, _) => {
            (number as f64 - low as f64).max(0.0) / (high as f64 - low as f64).max(1.0)
        }
        Content::Infinite { is_negative } => f64::from(!is_negative),
        Content::Blank | Content::Unknown | Content::Forgotten | Content::Dead => 0.0,
    }
}

pub fn ink_of(content: Content) -> Ink {
    match content {
        Content::Room(value) => Ink::for_room(value),
        Content::Blank | Content::Forgotten => Ink::Muted,
        Content::Dead => Ink::Demon,
        _ => Ink::Plain,
    }
}

/// Where there are no frames, each mark has brackets of its own.
pub fn brackets(placed: Placed, pos: Pos) -> (char, char) {
    let cell = placed.cell(pos);
    let is_overlaid = placed.board.trails.len() > 1 && placed.trail_at(pos) == Some(Ink::Rival);
    match placed.board.mark_at(pos) {
        Some(Mark::Current) => ('[', ']'),
        Some(Mark::Winner) => ('{', '}'),
        Some(Mark::Loser) => ('(', ')'),
        Some(Mark::Critical) => ('<', '>'),
        None if is_overlaid => ('!', '!'),
        None if cell.changed => ('*', ' '),
        None if cell.is_shaded => ('░', '░'),
        None => (' ', ' '),
    }
}
