//! The forward pass of `binary-search`: the most health that he can have left in each room.

use std::cell::OnceCell;

use crate::dungeon::{Dungeon, Grid, Pos, Size};

pub const DEAD: i64 = 0;

/// The side of the squares that a pass is redone in.
const TILE: usize = 32;

pub fn survives(dungeon: &Dungeon, start: i64) -> bool {
    let mut row = above_the_dungeon(dungeon, start);
    dungeon.rows().for_each(|rooms| descend(&mut row, rooms, DEAD));
    row.last() != Some(&DEAD)
}

/// Dead all along, but for the door that he comes in by.
fn above_the_dungeon(dungeon: &Dungeon, start: i64) -> Vec<i64> {
    let mut row = vec![DEAD; dungeon.size().cols];
    row[0] = start;
    row
}

/// Turns the healths in the row above `rooms` into their own. `left` is the one beside the first.
fn descend(row: &mut [i64], rooms: &[i32], mut left: i64) {
    for (health, &room) in row.iter_mut().zip(rooms) {
        let best = left.max(*health);
        left = if best == DEAD { DEAD } else { (best + i64::from(room)).max(DEAD) };
        *health = left;
    }
}

/// Enough of a pass to redo any tile of it alone, so that a frame pays only for those in view.
pub struct Pass {
    /// The row above each row of tiles.
    tops: Vec<Vec<i64>>,
    /// For each row, the health to the left of each tile.
    lefts: Grid<i64>,
    pub highest: i64,
}

impl Pass {
    pub fn new(dungeon: &Dungeon, start: i64) -> Self {
        let mut row = above_the_dungeon(dungeon, start);
        let (mut tops, mut lefts, mut highest) = (Vec::new(), Vec::new(), 1);
        let tiles_across = row.len().div_ceil(TILE);
        for (index, rooms) in dungeon.rows().enumerate() {
            if index % TILE == 0 {
                tops.push(row.clone());
            }
            descend(&mut row, rooms, DEAD);
            lefts.push(DEAD);
            lefts.extend((1..tiles_across).map(|tile| row[tile * TILE - 1]));
            highest = row.iter().copied().fold(highest, i64::max);
        }
        Self { tops, lefts: Grid::new(tiles_across, lefts), highest }
    }

    /// The health left in any room. Each tile is redone when it is first asked about.
    pub fn health_left<'a>(&'a self, dungeon: &'a Dungeon) -> impl Fn(Pos) -> i64 + 'a {
        let size = Size::new(self.tops.len(), self.lefts.size().cols);
        let tiles = vec![OnceCell::new(); size.rooms()];
        move |pos| {
            let tile = Pos::new(pos.row / TILE, pos.col / TILE);
            let healths = tiles[size.index_of(tile)].get_or_init(|| self.redo(dungeon, tile));
            healths[Pos::new(pos.row % TILE, pos.col % TILE)]
        }
    }

    fn redo(&self, dungeon: &Dungeon, tile: Pos) -> Grid<i64> {
        let cols = tile.col * TILE..dungeon.size().cols.min((tile.col + 1) * TILE);
        let (mut row, mut healths) = (self.tops[tile.row][cols.clone()].to_vec(), Vec::new());
        for (index, rooms) in dungeon.rows().enumerate().skip(tile.row * TILE).take(TILE) {
            descend(&mut row, &rooms[cols.clone()], self.lefts[Pos::new(index, tile.col)]);
            healths.extend(&row);
        }
        Grid::new(cols.len(), healths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::Move;
    use crate::generate::Dice;

    #[test]
    fn tiles_agree_with_a_plain_pass() {
        let mut dice = Dice::new(3);
        for size in [Size::new(1, 1), Size::new(32, 64), Size::new(70, 33), Size::new(2, 100)] {
            let dungeon = Dungeon::from_fn(size, |_| dice.within(-9..=6));
            let (pass, mut plain) = (Pass::new(&dungeon, 20), Grid::filled(size, DEAD));
            let health_left = pass.health_left(&dungeon);
            for pos in size.positions() {
                let arrivals = Move::BOTH.into_iter().filter_map(|way| pos.before(way));
                let best = arrivals.map(|from| plain[from]).max().unwrap_or(20);
                plain[pos] = if best > 0 { (best + dungeon.room(pos)).max(0) } else { 0 };
                assert_eq!(health_left(pos), plain[pos], "{pos} of {size}");
            }
        }
    }
}
