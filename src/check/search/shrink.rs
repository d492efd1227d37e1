//! Cuts a failing dungeon down to one that can be worked by hand.

use std::collections::HashSet;
use std::iter::successors;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::cases::{LEETCODE_MAX_SIDE, LEETCODE_MAX_VALUE};
use super::routes::corridor_of;
use crate::dungeon::{Dungeon, Pos, Size};
use crate::generate::Dice;
use crate::solution::Solved;

/// The most rooms that are comfortable to work by hand.
const MAX_ROOMS_BY_HAND: usize = 12;
const RANDOM_TRIES: usize = 3000;

/// Makes a dungeon with fewer rows from `count` rows at `first`.
type Cut = fn(&Dungeon, usize, usize) -> Dungeon;

/// The simplest dungeon found within `budget` that still `fails`.
pub fn shrink(
    dungeon: Dungeon,
    seed: u64,
    budget: Duration,
    fails: impl FnMut(&Dungeon) -> Result<bool>,
) -> Result<Dungeon> {
    let deadline = Instant::now() + budget;
    let mut shrinker = Shrinker { best: dungeon, fails, deadline, tried: HashSet::new() };
    shrinker.cut_rooms()?;
    shrinker.try_other_shapes(&mut Dice::new(seed))?;
    loop {
        let before = complexity(&shrinker.best);
        shrinker.cut_rooms()?;
        shrinker.lower_together()?;
        shrinker.lower_each()?;
        if complexity(&shrinker.best) == before {
            return Ok(shrinker.best);
        }
    }
}

/// What shrinking lowers at every step, so that it ends: the number of rooms, and then the sum of
/// their distances from 0.
fn complexity(dungeon: &Dungeon) -> (usize, i64) {
    (dungeon.size().rooms(), dungeon.cells().iter().map(|&room| i64::from(room).abs()).sum())
}

struct Shrinker<F> {
    best: Dungeon,
    fails: F,
    deadline: Instant,
    /// The small dungeons already run, by width and rooms.
    tried: HashSet<(usize, Vec<i32>)>,
}

impl<F: FnMut(&Dungeon) -> Result<bool>> Shrinker<F> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Adopts `candidate` if it is simpler and still fails, and returns whether it was adopted.
    fn offer(&mut self, candidate: Dungeon) -> Result<bool> {
        if !self.has_time() || complexity(&candidate) >= complexity(&self.best) {
            return Ok(false);
        }
        let size = candidate.size();
        if size.rooms() <= MAX_ROOMS_BY_HAND {
            let is_new = self.tried.insert((size.cols, candidate.cells().into()));
            if !is_new {
                return Ok(false);
            }
        }
        let still_fails = (self.fails)(&candidate)?;
        if still_fails {
            self.best = candidate;
        }
        Ok(still_fails)
    }

    /// Removes and merges rows and columns for as long as the dungeon still fails.
    fn cut_rooms(&mut self) -> Result<()> {
        loop {
            let before = self.best.size();
            for cut in [without_rows, with_rows_merged] {
                self.cut_rows(cut, Dungeon::clone)?;
                self.cut_rows(cut, Dungeon::transposed)?;
            }
            if self.best.size() == before {
                return Ok(());
            }
        }
    }

    /// Applies `cut` to runs of rows, the longest first, and keeps each result that still fails.
    /// `turn` is applied before and after: `Dungeon::transposed` to cut columns, or else
    /// `Dungeon::clone`.
    fn cut_rows(&mut self, cut: Cut, turn: fn(&Dungeon) -> Dungeon) -> Result<()> {
        let mut turned = turn(&self.best);
        for count in halves(turned.size().rows / 2) {
            let mut first = 0;
            while self.has_time() && count < turned.size().rows && first < turned.size().rows {
                let shorter = cut(&turned, first.min(turned.size().rows - count), count);
                let was_adopted = self.offer(turn(&shorter))?;
                if was_adopted {
                    turned = shorter;
                } else {
                    first += count;
                }
            }
        }
        Ok(())
    }

    /// Looks for a smaller failing dungeon that cutting rows and columns cannot reach, as when a
    /// fault needs several rooms to line up. It tries the optimal path as a corridor, and then
    /// small random dungeons.
    fn try_other_shapes(&mut self, dice: &mut Dice) -> Result<()> {
        let stuck = Solved::new(self.best.clone());
        let (dungeon, size) = (&stuck.dungeon, stuck.size());
        let path = &stuck.path.rooms()[..size.route_len().min(LEETCODE_MAX_SIDE)];
        if self.offer(corridor_of(dungeon, path))? {
            self.cut_rooms()?;
        }
        // Half of the time that is left is saved for lowering the rooms' values.
        let now = Instant::now();
        let give_up = now + self.deadline.saturating_duration_since(now) / 2;
        for attempt in 0..RANDOM_TRIES {
            if self.best.size().rooms() <= MAX_ROOMS_BY_HAND || Instant::now() >= give_up {
                break;
            }
            let shapes = [(3, 4), (4, 3), (2, 6), (6, 2), (3, 3)];
            let (rows, cols) = shapes[dice.below(shapes.len())];
            let corner = size.pos_at(dice.below(size.rooms()));
            self.offer(Dungeon::from_fn(Size::new(rows, cols), |pos| match attempt % 3 {
                // By turns: a window on the dungeon, rooms picked from all over it, and new values.
                0 => dungeon[size.nearest(Pos::new(corner.row + pos.row, corner.col + pos.col))],
                1 => dungeon[size.pos_at(dice.below(size.rooms()))],
                _ => dice.within(-9..=9),
            }))?;
        }
        Ok(())
    }

    /// Moves all rooms towards 0 at once, which keeps a fault that rests on how rooms compare.
    fn lower_together(&mut self) -> Result<()> {
        let ways_to_lower: [fn(i32) -> i32; 4] =
            [|room| room / 10, |room| room / 2, |room| room * 3 / 4, |room| room - room.signum()];
        for lower in ways_to_lower {
            loop {
                let lowered = Dungeon::from_fn(self.best.size(), |pos| lower(self.best[pos]));
                let was_adopted = self.offer(lowered)?;
                if !was_adopted {
                    break;
                }
            }
        }
        // Then only the rooms far from 0, all by one amount, which keeps their differences.
        let largest = self.best.cells().iter().map(|room| room.unsigned_abs()).max().unwrap_or(0);
        for step in halves(largest as usize).map(|step| step as i32) {
            let lower =
                |room: i32| if room.abs() > step { room - room.signum() * step } else { room };
            self.offer(Dungeon::from_fn(self.best.size(), |pos| lower(self.best[pos])))?;
        }
        Ok(())
    }

    /// Sets runs of rooms to 0, and then moves each room towards 0.
    fn lower_each(&mut self) -> Result<()> {
        let size = self.best.size();
        for count in halves(size.rooms() / 2) {
            for first in (0..size.rooms()).step_by(count) {
                if !self.has_time() {
                    return Ok(());
                }
                let mut rooms = self.best.cells().to_vec();
                rooms[first..size.rooms().min(first + count)].fill(0);
                self.offer(Dungeon::new(size.cols, rooms))?;
            }
        }
        for pos in size.positions() {
            for step in halves(self.best[pos].unsigned_abs() as usize) {
                if !self.has_time() {
                    return Ok(());
                }
                let mut lower = self.best.clone();
                lower[pos] -= lower[pos].signum() * step as i32;
                self.offer(lower)?;
            }
        }
        Ok(())
    }
}

/// `from`, half of that, and so on down to 1.
fn halves(from: usize) -> impl Iterator<Item = usize> {
    successors(Some(from), |count| Some(count / 2)).take_while(|&count| count > 0)
}

fn without_rows(dungeon: &Dungeon, first: usize, count: usize) -> Dungeon {
    let (cols, mut rooms) = (dungeon.size().cols, dungeon.cells().to_vec());
    rooms.drain(first * cols..(first + count) * cols);
    Dungeon::new(cols, rooms)
}

/// The dungeon with `count` rows at `first` removed, and their values added to the row that takes
/// their place, so that a route keeps about its total.
fn with_rows_merged(dungeon: &Dungeon, first: usize, count: usize) -> Dungeon {
    let mut merged = without_rows(dungeon, first, count);
    let into = first.min(merged.size().rows - 1);
    for col in 0..dungeon.size().cols {
        let gone: i32 = (first..first + count).map(|row| dungeon[Pos::new(row, col)]).sum();
        let room = &mut merged[Pos::new(into, col)];
        *room = (*room + gone).clamp(-LEETCODE_MAX_VALUE, LEETCODE_MAX_VALUE);
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Recipe, Trap};
    use crate::named::Named;
    use crate::solution::least_health;

    const AMPLE: Duration = Duration::from_secs(3600);

    #[test]
    fn large_traps_shrink_to_a_few_small_rooms() {
        for (&trap, seed) in Trap::ALL.iter().cycle().zip(0..30) {
            let plain = Recipe::new(Size::new(20, 25), seed);
            let large = Recipe { trap: Some(trap), min: -1000, max: 1000, ..plain }.generate();
            let small = shrink(large.unwrap(), seed, AMPLE, |it| Ok(trap.is_wrong_on(it))).unwrap();
            assert!(trap.is_wrong_on(&small));
            assert!(small.size().rooms() <= MAX_ROOMS_BY_HAND, "{trap:?} {small}");
            assert!(small.cells().iter().all(|room| room.abs() < 100), "{trap:?} {small}");
        }
    }

    #[test]
    fn many_small_demons_merge_into_a_few_large_ones() {
        let large = Dungeon::filled(Size::new(60, 60), -20);
        let small = shrink(large, 1, AMPLE, |it| Ok(least_health(it) > 2000)).unwrap();
        assert_eq!(least_health(&small), 2001);
        assert!(small.size().rooms() <= 3, "{small}");
    }

    #[test]
    fn nothing_is_tried_once_the_budget_is_spent() {
        let large = Dungeon::filled(Size::new(9, 9), -5);
        assert_eq!(shrink(large.clone(), 1, Duration::ZERO, |_| Ok(true)).unwrap(), large);
    }
}
