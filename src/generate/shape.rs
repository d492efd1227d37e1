//! The shapes of random dungeons: where a dungeon is calm and where it is deadly.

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
    /// A random map of this shape, with each room's terrain.
    pub(super) fn terrain(self, size: Size, dice: &mut Dice) -> Grid<Terrain> {
        match self {
            Self::Scatter => Grid::filled(size, Terrain::Wild),
            Self::Caves => caves(size, dice),
            Self::River => river(size, dice),
            Self::Walls => walls(size, dice),
        }
    }
}

/// A random map of calm caves in deadly rock.
/// Random heights on a coarse lattice, blended in between. The low ground is cave.
fn caves(size: Size, dice: &mut Dice) -> Grid<Terrain> {
    // The rooms from one point of the lattice to the next: about ten spans fit the longer side.
    let span = (size.rows.max(size.cols) / 10).max(3);
    let lattice = Size::new(size.rows / span + 2, size.cols / span + 2);
    let heights = Grid::from_fn(lattice, |_| dice.below(100));
    // The height `step` rooms along from one point to the next, times `span`.
    let blend = |from: usize, to: usize, step: usize| from * (span - step) + to * step;
    Grid::from_fn(size, |Pos { row, col }| {
        let (top, left) = (row / span, col / span);
        let across = |lattice_row| {
            let height_at = |lattice_col| heights[Pos::new(lattice_row, lattice_col)];
            blend(height_at(left), height_at(left + 1), col % span)
        };
        let height = blend(across(top), across(top + 1), row % span) / (span * span);
        if height < 50 { Terrain::Calm } else { Terrain::Deadly }
    })
}

/// A random map of a river: a band of mild rooms along a random route, with ordinary rooms on its
/// banks, and the worst demons everywhere else.
fn river(size: Size, dice: &mut Dice) -> Grid<Terrain> {
    let half_width = size.rows.min(size.cols) / 10;
    // The river may bend about ten times.
    let moves_per_heading = size.route_len() / 10 + 1;
    let course = wander(size, Pos::START, moves_per_heading, dice);
    Grid::from_fn(size, |pos| {
        let rows_from_course = course[pos.depth()].row.abs_diff(pos.row);
        if rows_from_course <= half_width {
            Terrain::Calm
        } else if rows_from_course <= 2 * half_width {
            Terrain::Wild
        } else {
            Terrain::Deadly
        }
    })
}

/// A random map of calm land, crossed by deadly walls that each have a door.
/// The walls run across the knight's way, so every route has to cross each of them.
fn walls(size: Size, dice: &mut Dice) -> Grid<Terrain> {
    // The moves from one wall to the next: a route crosses about seven.
    let period = (size.route_len() / 7).max(3);
    let thickness = (period / 4).max(1);
    let half_door = size.rows.min(size.cols) / 25;
    let doors = wander(size, Pos::START, period, dice);
    Grid::from_fn(size, |pos| {
        let in_wall = (pos.depth() + period / 2) % period < thickness;
        let in_door = doors[pos.depth()].row.abs_diff(pos.row) <= half_door;
        if in_wall && !in_door { Terrain::Deadly } else { Terrain::Calm }
    })
}

/// A random route from `from` to the princess. Every `moves_per_heading` moves it decides anew
/// whether to lean down or right.
pub(super) fn wander(size: Size, from: Pos, moves_per_heading: usize, dice: &mut Dice) -> Vec<Pos> {
    /// How many times likelier the move is that the route leans to.
    const LEAN: usize = 5;
    let mut rooms = vec![from];
    let mut pos = from;
    let mut leans_down = false;
    while pos != size.princess() {
        if (rooms.len() - 1).is_multiple_of(moves_per_heading) {
            leans_down = dice.below(2) == 0;
        }
        // Each move is weighted by how many of its kind are left, so the route stays inside.
        let down = (size.rows - 1 - pos.row) * if leans_down { LEAN } else { 1 };
        let right = (size.cols - 1 - pos.col) * if leans_down { 1 } else { LEAN };
        pos = pos.after(if dice.below(down + right) < down { Move::Down } else { Move::Right });
        rooms.push(pos);
    }
    rooms
}
