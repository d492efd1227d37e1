//! One board in numbers: its title, row and column numbers, rules and cells.

use ratatui::layout::Rect;

use super::geometry::{Geometry, HEADINGS, Look};
use super::painter::{Painter, rect, row, sides, wrap};
use crate::app::Action;
use crate::dungeon::{Move, Pos, Size};
use crate::scene::{Board, Content, Mark};
use crate::text::{Ink, Phrase};

pub fn draw(
    painter: &mut Painter,
    geometry: &Geometry,
    side: usize,
    board: &Board,
    title: &Phrase,
    size: Size,
) {
    let Geometry { look, window, gutter, cell_height, .. } = *geometry;
    let (rule, cell_width) = (look.rule(), geometry.cell_widths[side]);
    let (across, down) = (cell_width + rule, cell_height + rule);
    let (width, height) = (across * window.size.cols + rule, down * window.size.rows + rule);
    let [x, y, pane_width, pane_height] = sides(geometry.panes[side]);
    let left = x + (pane_width + gutter - width) / 2;
    let top = y + (pane_height + HEADINGS - height) / 2;

    painter.centred(rect(x, top - HEADINGS, pane_width, 1), &wrap(title, pane_width)[0]);
    for col in 0..window.size.cols {
        let (area, label) =
            (rect(left + rule + col * across, top - 1, cell_width, 1), window.first.col + col);
        match look {
            Look::Compact => {
                let after_digits = if board.knight.is_some() { 1 } else { 2 };
                painter.right_aligned(
                    Rect { width: area.width - after_digits, ..area },
                    &Ink::Muted.of(label),
                );
            }
            _ => painter.centred(area, &Ink::Muted.of(label)),
        }
    }
    for line in 0..window.size.rows {
        let area =
            rect(left - gutter, top + rule + line * down + (cell_height - 1) / 2, gutter - 1, 1);
        painter.right_aligned(area, &Ink::Muted.of(window.first.row + line));
    }
    if look != Look::Compact {
        rules(painter, rect(left, top, width, height), across, down);
    }
    for offset in window.size.positions() {
        let pos = Pos::new(window.first.row + offset.row, window.first.col + offset.col);
        let (x, y) = (left + rule + offset.col * across, top + rule + offset.row * down);
        let area = rect(x, y, cell_width, cell_height);
        cell(painter, area, look, board, pos, size.princess());
        painter.on_click(rect(x, y, across, down), Action::Point(pos));
        // Doors in the rules make a trail read as one corridor.
        if let Some(trail) = board.trails.last().filter(|trail| rule > 0 && trail.contains(pos)) {
            let doors =
                [rect(x, y + cell_height, cell_width, 1), rect(x + cell_width, y, 1, cell_height)];
            for (_, door) in
                Move::BOTH.into_iter().zip(doors).filter(|&(way, _)| trail.contains(pos.after(way)))
            {
                painter.clear(door);
                painter.tint(door, trail.ink);
            }
        }
    }
}

fn rules(painter: &mut Painter, area: Rect, across: usize, down: usize) {
    const JOINTS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
    let ([left, top, width, height], style) = (sides(area), painter.theme.style(Ink::Muted));
    let place = |at: usize, length: usize| usize::from(at > 0) + usize::from(at + 1 == length);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let glyph = match (x % across, y % down) {
            (0, 0) => JOINTS[place(y, height)][place(x, width)],
            (0, _) => '│',
            (_, 0) => '─',
            _ => continue,
        };
        painter.glyph(left + x, top + y, glyph, style);
    }
}

/// Each mark has brackets of its own, so that none is told by colour alone.
fn brackets(mark: Mark) -> (char, char) {
    match mark {
        Mark::Current => ('[', ']'),
        Mark::Winner => ('{', '}'),
        Mark::Loser => ('(', ')'),
        Mark::Critical => ('!', '!'),
    }
}

fn cell(painter: &mut Painter, area: Rect, look: Look, board: &Board, pos: Pos, princess: Pos) {
    let (cell, mark) = ((board.cell)(pos), board.mark_at(pos));
    let trail = board.trails.last().filter(|trail| trail.contains(pos)).map(|trail| trail.ink);
    let chip = mark.map(Mark::ink).or(trail).or(cell.changed.then_some(Ink::Changed));
    let ink = chip.unwrap_or(match cell.content {
        Content::Room(value) => Ink::for_room(value),
        Content::Blank | Content::Forgotten => Ink::Muted,
        Content::Dead => Ink::Demon,
        _ => Ink::Plain,
    });
    let (open, close) = mark.map_or((if cell.changed { '*' } else { ' ' }, ' '), brackets);
    let pieces =
        [(board.knight == Some(pos), '♞'), (board.knight.is_some() && pos == princess, '♛')];
    let pieces: String = pieces.iter().filter(|piece| piece.0).map(|piece| piece.1).collect();
    let (number, arrow) = (
        cell.content.to_string(),
        cell.arrow.map(|way| way.arrow().to_string()).unwrap_or_default(),
    );
    let [x, y, width, height] = sides(area);
    painter.tint(area, chip.unwrap_or(Ink::Plain));

    let fits = |text: &String| text.chars().count() + 2 <= width;
    let spaced = |parts: [&str; 3]| {
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    };
    let tight = format!(
        "{}{number}{arrow}",
        pieces.chars().take(width.saturating_sub(2 + number.len())).collect::<String>()
    );
    let (line, label) = match look {
        Look::Large(scale) => {
            let margin = (height - scale.rows() - 1) / 2;
            match scale.draw(
                painter,
                rect(x, y + margin, width, scale.rows()),
                &number,
                painter.theme.style(ink),
            ) {
                true => (margin + scale.rows(), format!("{:^1$}", pieces + &arrow, width - 2)),
                false => (height / 2, number),
            }
        }
        Look::Ruled => {
            (height / 2, Some(spaced([&pieces, &number, &arrow])).filter(fits).unwrap_or(tight))
        }
        // Numbers line up by their last digit, whether or not an arrow follows.
        Look::Compact => {
            (0, if board.knight.is_none() && arrow.is_empty() { tight + " " } else { tight })
        }
    };
    let own_ink = |c| if chip.is_none() && "♞♛".contains(c) { Ink::Key } else { ink };
    let label =
        Phrase(format!("{open}{label}{close}").chars().map(|c| (own_ink(c), c.into())).collect());
    match look {
        Look::Compact => painter.right_aligned(area, &label),
        _ => painter.centred(row(area, line), &label),
    }
}
