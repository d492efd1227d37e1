//! Tinted cells with walls between them, where a mark is a frame in the wall.

use ratatui::style::{Color, Style};

use super::face::{Face, label};
use super::{Detail, Placed, arrows, doors, frames, health, ink_of, share};
use crate::dungeon::{Move, Pos};
use crate::scene::{BoardKind, Content, Mark, Motion};
use crate::text::{Ink, signed};
use crate::ui::art::Figure;
use crate::ui::painter::{Painter, sides};
use crate::ui::palette::Palette;
use crate::ui::pixels::Patch;

pub fn draw(painter: &mut Painter, palette: &Palette, placed: Placed) {
    let walled = Walled { placed, palette, face: Face::of(placed, &painter.theme) };
    walled.masonry(painter);
    for (pos, _) in placed.plan.cells() {
        walled.floor(painter, pos);
    }
    match placed.board.kind {
        BoardKind::Dungeon => {
            frames::in_walls(painter, &walled);
            doors::draw(painter, &walled);
        }
        BoardKind::Table => {
            frames::in_lines(painter, &walled);
            arrows::draw(painter, &walled);
        }
    }
    walled.indices(painter);
    for (pos, _) in placed.plan.cells() {
        walled.contents(painter, pos);
    }
    walled.travelling_number(painter);
    walled.knight(painter);
}

pub struct Walled<'a> {
    pub placed: Placed<'a>,
    pub palette: &'a Palette,
    face: Face,
}

/// How far a cell is in getting its number.
enum Writing {
    Awaited,
    /// The clamp has raised it to this number, and it stands this share of the way up.
    Rising(i64, f64),
    Done,
}

impl Walled<'_> {
    /// The pixels of a cell, inside its frame.
    pub fn patch(&self, pos: Pos) -> Option<Patch> {
        Some(self.placed.plan.inside(self.placed.plan.cell(pos)?))
    }

    /// The wall that one who goes `way` from `pos` comes through.
    pub fn wall(&self, pos: Pos, way: Move) -> Option<Patch> {
        let (near, far) = (self.patch(pos)?, self.patch(pos.after(way))?);
        Some(match way {
            Move::Down => Patch { y: near.bottom(), height: far.y - near.bottom(), ..near },
            Move::Right => Patch { x: near.right(), width: far.x - near.right(), ..near },
        })
    }

    fn has_masonry(&self) -> bool {
        self.placed.board.kind == BoardKind::Dungeon && self.placed.plan.detail > Detail::Slim
    }

    fn masonry(&self, painter: &mut Painter) {
        if !self.has_masonry() {
            return;
        }
        let walls = Patch::from(self.placed.plan.outline);
        painter.fill(walls, self.palette.wall);
        // The joints of each course are shifted against the last. The floors then cover most of them.
        for course in 0..walls.height / 2 {
            for across in (course % 2 * 3..walls.width).step_by(6) {
                let joint =
                    Patch { x: walls.x + across, y: walls.y + 2 * course, width: 1, height: 2 };
                painter.fill(joint, self.palette.mortar);
            }
        }
    }

    /// The highlight that fills a cell, and not only frames it.
    fn filling(&self, pos: Pos) -> Option<Ink> {
        let is_table = self.placed.board.kind == BoardKind::Table;
        match self.placed.board.mark_at(pos) {
            Some(mark @ (Mark::Current | Mark::Critical)) if is_table => Some(mark.ink()),
            Some(mark) if self.placed.plan.detail == Detail::Slim && mark != Mark::Loser => {
                Some(mark.ink())
            }
            None if self.placed.cell(pos).changed => Some(Ink::Changed),
            _ => None,
        }
    }

    pub fn floor_colour(&self, pos: Pos) -> Color {
        let (cell, board) = (self.placed.cell(pos), self.placed.board);
        match self.filling(pos).and_then(|ink| self.palette.light_of(ink)) {
            Some(light) => light.fill,
            None if board.kind == BoardKind::Dungeon => {
                self.placed.tint(self.palette, cell.content)
            }
            None if board.mark_at(pos) == Some(Mark::Winner) => self.palette.winner_shade,
            None if board.mark_at(pos).is_some() => self.palette.surface,
            None if self.placed.trail_at(pos) == Some(Ink::Rival) => self.palette.rival_shade,
            None if cell.is_shaded || self.placed.trail_at(pos).is_some() => self.palette.shade,
            None => self.placed.tint(self.palette, cell.content),
        }
    }

    fn floor(&self, painter: &mut Painter, pos: Pos) {
        let Some(patch) = self.patch(pos) else { return };
        if self.placed.cell(pos).is_shaded && self.placed.board.kind == BoardKind::Dungeon {
            painter.frame(patch.grown(1), self.palette.shaded_wall);
        }
        painter.fill(patch, self.floor_colour(pos));
    }

    /// A number that a frame runs through becomes a tab on that frame.
    fn indices(&self, painter: &mut Painter) {
        let first = self.placed.plan.window.first;
        for (area, index) in self.placed.indices() {
            let is_in_frame =
                area.y < self.placed.plan.first.y && self.placed.board.kind == BoardKind::Dungeon;
            let below = Pos::new(first.row, index);
            let frame =
                self.placed.board.mark_at(below).map(Mark::ink).or(self.placed.trail_at(below));
            let light = frame.filter(|_| is_in_frame).and_then(|ink| self.palette.light_of(ink));
            let behind = if self.has_masonry() { self.palette.wall } else { self.palette.page };
            let style = match light {
                Some(light) => Style::new().fg(self.palette.on_fill_of(Ink::Plain)).bg(light.fill),
                None => Style::new().fg(self.palette.muted).bg(behind),
            };
            let [x, y, ..] = sides(area);
            painter.write(x, y, &index.to_string(), style);
        }
    }

    fn number_style(&self, pos: Pos, ink: Ink) -> Style {
        let mark =
            self.placed.board.mark_at(pos).filter(|_| self.placed.board.kind == BoardKind::Table);
        let colour = match self.filling(pos) {
            Some(_) => self.palette.on_fill_of(ink),
            None => self.palette.line_of(mark.map_or(ink, Mark::ink)),
        };
        let style = Style::new().fg(colour).bg(self.floor_colour(pos));
        let is_plain =
            self.placed.plan.detail == Detail::Slim && self.placed.highlight(pos).is_none();
        if is_plain || mark == Some(Mark::Loser) { style } else { style.bold() }
    }

    fn contents(&self, painter: &mut Painter, pos: Pos) {
        let Some(patch) = self.patch(pos) else { return };
        let content = self.placed.cell(pos).content;
        let style = self.number_style(pos, ink_of(content));
        let (place, pieces) = self.figures(painter, pos, patch);
        match (content, self.writing(pos)) {
            (Content::Blank, _) | (_, Writing::Awaited) => {}
            (_, Writing::Rising(number, share)) => {
                let sunk = Patch { y: place.y + place.height / 4, ..place };
                let style = self.number_style(pos, Ink::Demon);
                self.face.write(
                    painter,
                    sunk.towards(place, share),
                    "",
                    &number.to_string(),
                    style,
                );
            }
            (Content::Pair(need, sum), _) if place.height >= 6 => {
                let [x, y, width, _] = sides(place.middle_row());
                let lines = [format!("need {need}"), format!("sum {}", signed(sum))];
                let longest = lines.iter().map(String::len).max().unwrap_or(0);
                match width.checked_sub(longest) {
                    Some(spare) => (y..)
                        .zip(&lines)
                        .for_each(|(y, line)| painter.write(x + spare / 2, y, line, style)),
                    None => self.face.write(painter, place, "", &content.to_string(), style),
                }
            }
            _ if self.has_plaque(pos) => {
                let (label, fill) =
                    (label(&pieces, &content.to_string(), place.width), self.palette.critical.fill);
                painter.fill(self.face.plaque(place, &label), fill);
                let style = style.fg(self.palette.on_fill_of(ink_of(content))).bg(fill);
                self.face.write(painter, place, &pieces, &content.to_string(), style);
            }
            _ => self.face.write(painter, place, &pieces, &content.to_string(), style),
        }
    }

    /// The decisive room's number is lit, which sets its frame apart from a trail's.
    fn has_plaque(&self, pos: Pos) -> bool {
        self.placed.board.mark_at(pos) == Some(Mark::Critical) && self.filling(pos).is_none()
    }

    /// Draws whoever lives in the room. Gives the place for its number, and the pieces that must
    /// stand beside that for want of a picture.
    fn figures(&self, painter: &mut Painter, pos: Pos, room: Patch) -> (Patch, String) {
        let is_walking = matches!(self.placed.motion(), Some((Motion::Walk { .. }, _)));
        let has_knight = self.placed.board.knight == Some(pos) && !is_walking;
        let Some(place) = self.face.figure_place(room) else {
            let pieces = self.placed.pieces(pos);
            return (room, if is_walking { pieces.replace('♞', "") } else { pieces });
        };
        let (content, beside) = (self.placed.cell(pos).content, self.face.number_place(room));
        let strength = share(content, self.placed.board.range);
        let figure = match content {
            _ if self.placed.has_princess(pos) => Some(Figure::Princess),
            _ if has_knight => None,
            Content::Room(0) => None,
            Content::Room(..0) => Some(Figure::Demon(strength)),
            Content::Room(1..) => Some(Figure::Potion(strength)),
            _ => None,
        };
        let Some(sprite) = figure.and_then(|figure| figure.sprite(room.height)) else {
            return (beside, String::new());
        };
        if !has_knight {
            sprite.draw(painter, self.palette, place);
            return (beside, String::new());
        }
        // The princess steps aside for him, if the number leaves her the room.
        let number = content.to_string().len();
        match beside.width.checked_sub(sprite.width()).filter(|&rest| rest >= number) {
            Some(width) => {
                sprite.draw(
                    painter,
                    self.palette,
                    Patch { x: beside.x, width: sprite.width(), ..place },
                );
                (Patch { x: beside.x + sprite.width(), width, ..beside }, String::new())
            }
            None => (beside, "♛".into()),
        }
    }

    /// A number first travels, and is then lifted. Where both happen, each has half of the time.
    fn writing(&self, pos: Pos) -> Writing {
        let Some((Motion::Write { cell, from, lifted }, progress)) = self.placed.motion() else {
            return Writing::Done;
        };
        let arrival = arrival(from, lifted);
        match lifted {
            _ if cell != pos => Writing::Done,
            _ if progress < arrival => Writing::Awaited,
            Some(low) => {
                let share = (progress - arrival) / (1.0 - arrival);
                Writing::Rising(low + ((1 - low) as f64 * share * share) as i64, share)
            }
            None => Writing::Done,
        }
    }

    fn travelling_number(&self, painter: &mut Painter) -> Option<()> {
        let (Motion::Write { cell, from, lifted }, progress) = self.placed.motion()? else {
            return None;
        };
        let share = Some(progress / arrival(from, lifted)).filter(|&share| share < 1.0)?;
        let number = self.placed.cell(from?).content.to_string();
        let [start, end] =
            [from?, cell].map(|pos| Some(self.face.plaque(self.patch(pos)?, &number)));
        let mut token = start?.towards(end?, eased(share));
        if token.height == 2 {
            token = token.middle_row().into();
        }
        let fill = self.palette.winner.fill;
        painter.fill(token, fill);
        let style = Style::new().fg(self.palette.on_fill_of(Ink::Plain)).bg(fill).bold();
        self.face.write(painter, token, "", &number, style);
        Some(())
    }

    fn knight(&self, painter: &mut Painter) -> Option<()> {
        let goal = self.patch(self.placed.board.knight?)?;
        let walk = match self.placed.motion() {
            Some((Motion::Walk { from }, progress)) => {
                self.patch(from).map(|start| (start, progress))
            }
            _ => None,
        };
        let room = walk.map_or(goal, |(start, progress)| start.towards(goal, eased(progress)));
        match self.face.figure_place(room).zip(Figure::Knight.sprite(room.height)) {
            Some((place, sprite)) => sprite.draw(painter, self.palette, place),
            None if walk.is_some() => {
                let [x, y, ..] = sides(room.middle_row());
                painter.glyph(x + 1, y, '♞', painter.theme.style(Ink::Current));
            }
            None => {}
        }
        health::carry(painter, self.placed, room);
        Some(())
    }
}

/// The share of the motion that has passed when the winner's number arrives.
fn arrival(from: Option<Pos>, lifted: Option<i64>) -> f64 {
    match (from, lifted) {
        (None, _) => 0.0,
        (Some(_), Some(_)) => 0.45,
        (Some(_), None) => 1.0,
    }
}

/// Slow at both ends.
fn eased(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}
