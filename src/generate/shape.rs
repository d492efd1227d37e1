//! The lie of the land: where a dungeon is calm and where it is deadly.

use super::dice::Dice;
use crate::dungeon::{Grid, Move, Pos, Size};
use crate::named::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Terrain {
    /// Anything in the range.
    Wild,
    /// Small demons and small potions.
    Calm,
    /// Only the worst demons.
    Deadly,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Shape {
    #[default]
    #[strum(message = "Demons and potions anywhere")]
    Scatter,
    #[strum(message = "Calm caves in deadly rock")]
    Caves,
    #[strum(message = "One calm, winding band")]
    River,
    #[strum(message = "Deadly walls, each with a door")]
    Walls,
}

impl Shape {
    pub(super) fn lay(self, size: Size, dice: &mut Dice) -> Grid<Terrain> {
        match self {
            Self::Scatter => Grid::filled(size, Terrain::Wild),
            Self::Caves => caves(size, dice),
            Self::River => river(size, dice),
            Self::Walls => walls(size, dice),
        }
    }
}

/// Random heights on a coarse lattice, blended in between. The low ground is cave.
fn caves(size: Size, dice: &mut Dice) -> Grid<Terrain> {
    let span = (size.rows.max(size.cols) / 10).max(3);
    let lattice = Size::new(size.rows / span + 2, size.cols / span + 2);
    let heights = Grid::from_fn(lattice, |_| dice.below(100));
    Grid::from_fn(size, |Pos { row, col }| {
        let blend =
            |from: usize, to: usize, at: usize| from * (span - at % span) + to * (at % span);
        let along = |row| {
            blend(heights[Pos::new(row, col / span)], heights[Pos::new(row, col / span + 1)], col)
        };
        let height = blend(along(row / span), along(row / span + 1), row) / (span * span);
        if height < 50 { Terrain::Calm } else { Terrain::Deadly }
    })
}

fn river(size: Size, dice: &mut Dice) -> Grid<Terrain> {
    let bank = size.rows.min(size.cols) / 10;
    let course = wander(size, Pos::START, size.route_len() / 10 + 1, dice);
    Grid::from_fn(size, |pos| match course[pos.depth()].row.abs_diff(pos.row) {
        away if away <= bank => Terrain::Calm,
        away if away <= 2 * bank => Terrain::Wild,
        _ => Terrain::Deadly,
    })
}

/// The walls run across the knight's way, so every route has to cross each of them.
fn walls(size: Size, dice: &mut Dice) -> Grid<Terrain> {
    let period = (size.route_len() / 7).max(3);
    let thickness = (period / 4).max(1);
    let door = size.rows.min(size.cols) / 25;
    let doors = wander(size, Pos::START, period, dice);
    Grid::from_fn(size, |pos| {
        let in_wall = (pos.depth() + period / 2) % period < thickness;
        let in_door = doors[pos.depth()].row.abs_diff(pos.row) <= door;
        if in_wall && !in_door { Terrain::Deadly } else { Terrain::Calm }
    })
}

/// A random route from `from` to the princess, which picks a new heading every `stretch` moves.
pub(super) fn wander(size: Size, from: Pos, stretch: usize, dice: &mut Dice) -> Vec<Pos> {
    let mut rooms = vec![from];
    let mut pos = from;
    let mut pull = [1, 1];
    while pos != size.princess() {
        if (rooms.len() - 1).is_multiple_of(stretch) {
            pull = [[5, 1], [1, 5]][dice.below(2)];
        }
        let down = pull[0] * (size.rows - 1 - pos.row);
        let right = pull[1] * (size.cols - 1 - pos.col);
        pos = pos.after(if dice.below(down + right) < down { Move::Down } else { Move::Right });
        rooms.push(pos);
    }
    rooms
}
