//! How an array lies over the rooms, and whether it is a table of needs.
//!
//! Every layout is tried with every meaning, on the runs on the two samples. A cell is *explained*
//! if it holds the right value, or a neighbour's value plus or minus its own room. So a table of
//! needs is still recognised when it takes the wrong neighbour, adds the room or forgets the clamp.
//! The rules, in order:
//!
//! 1. **Enough evidence.** A pair counts only if it explains half the cells of one sample. A table
//!    of best totals from the start has no such pair, so none of its cells is judged.
//! 2. **The layout that explains most.** In a table that starts at `dp[1][1]`, only the offset
//!    layout puts each value over the room that went into it.
//! 3. **The meaning that fits best,** by the rules of [`MeaningFit`].
//! 4. **Otherwise a plain grid,** with no meaning: `total[r][c]` is shown as it was written.
//!
//! Among equals, the plainer layout and the more common meaning win.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::array::TracedArray;
use super::events::Trace;
use super::layout::{Access, Cell, Layout};
use super::meaning::Meaning;
use super::samples::Roles;
use crate::dungeon::{Move, Pos, Size};
use crate::solution::{Formula, Solved};

/// How well a meaning fits a table. The fields are rules, and an earlier one outranks a later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MeaningFit {
    /// A table that is right throughout keeps its meaning whatever is returned: `return -dp[0][0]`
    /// with the `+ 1` forgotten.
    is_right_throughout: bool,
    /// On how many samples the answer is what the first cell stands for. With a clamp to 0, the
    /// potions look like a table of need - 1, but `return dp[0][0]` shows that needs were meant.
    answers_matched: usize,
    /// With a forgotten clamp, the potions' cells follow from needs, and not from unclamped needs.
    explained_cells: usize,
    /// With the room added, both signs explain the demons, and only one makes any cell right.
    right_cells: usize,
}

/// How many cells are explained. The demons outrank the potions, where the clamp hides nearly all
/// of the arithmetic.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    OnPotions(usize),
    OnDemons(usize),
}

/// A layout with its best meaning.
struct LayoutFit {
    layout: Layout,
    meaning: Meaning,
    /// The most that any meaning has in this layout.
    evidence: Evidence,
}

/// Works out how `array` lies over the rooms and what its values mean, from the runs on the
/// samples. The layout in which most cells look like needs wins. If none does, the array is taken
/// as a plain grid with no meaning. `None` if it is not even that.
pub fn recognise(
    array: &TracedArray,
    samples: &[Trace; 2],
    roles: &Roles,
) -> Option<(Layout, Option<Meaning>)> {
    let solved = samples.each_ref().map(|sample| Solved::new(sample.dungeon.clone()));
    let mut layout_fits = Vec::new();
    let mut plain_grids = Vec::new();
    for layout in Layout::all(array.key_count) {
        let [demons, potions] = [0, 1].map(|index| SampleTable {
            cells: final_values(
                &layout.accesses(array, &samples[index], roles),
                solved[index].size(),
            ),
            solved: &solved[index],
            answer: samples[index].answer,
        });
        layout_fits.extend(layout_fit(layout, &demons, &potions));
        let cell_count = demons.cells.len() + potions.cells.len();
        if layout.is_plain_grid() && cell_count > 0 {
            plain_grids.push((layout, cell_count));
        }
    }
    // Of equals, `min_by_key` takes the first, which is the plainest. `max_by_key` takes the last.
    if let Some(best) = layout_fits.iter().min_by_key(|fit| Reverse(fit.evidence)) {
        return Some((best.layout, Some(best.meaning)));
    }
    let (fullest, _) = plain_grids.into_iter().min_by_key(|&(_, cells)| Reverse(cells))?;
    Some((fullest, None))
}

/// The meaning that best fits a table read in `layout`, with how strongly its cells suggest that
/// layout. `demons` and `potions` are the table on the two samples. `None` if too few cells look
/// like needs under any meaning.
fn layout_fit(layout: Layout, demons: &SampleTable, potions: &SampleTable) -> Option<LayoutFit> {
    let mut fits = Vec::new();
    let mut evidence = Vec::new();
    for meaning in Meaning::all().filter(|&meaning| !potions.refutes(meaning)) {
        let (on_demons, on_potions) = (demons.tally(meaning), potions.tally(meaning));
        if on_demons.is_enough_evidence() {
            evidence.push(Evidence::OnDemons(on_demons.explained));
        } else if on_potions.is_enough_evidence() {
            evidence.push(Evidence::OnPotions(on_potions.explained));
        } else {
            continue;
        }
        let right_cells = on_demons.right + on_potions.right;
        let fit = MeaningFit {
            is_right_throughout: right_cells == on_demons.cells + on_potions.cells,
            answers_matched: on_demons.answers_matched + on_potions.answers_matched,
            explained_cells: on_demons.explained + on_potions.explained,
            right_cells,
        };
        fits.push((meaning, fit));
    }
    let (meaning, _) = fits.into_iter().min_by_key(|&(_, fit)| Reverse(fit))?;
    Some(LayoutFit { layout, meaning, evidence: evidence.into_iter().max()? })
}

/// The value that a cell keeps in the end.
pub struct FinalValue {
    pub value: i64,
    /// The time of the write from which on it holds that value.
    pub time: usize,
    /// What the table held below and to the right just then, where that was seen.
    neighbours: [Option<i64>; 2],
}

/// The value that each room's cell ends up with, and when it got it. A cell that was never written
/// is left out.
pub fn final_values(accesses: &[Access], size: Size) -> HashMap<Pos, FinalValue> {
    let mut finals = HashMap::<Pos, FinalValue>::new();
    let mut last_seen = HashMap::new();
    for &Access { time, cell, value, is_write } in accesses {
        if is_write
            && let Some(room) = cell.room(size)
            && finals.get(&room).is_none_or(|earlier| earlier.value != value)
        {
            let neighbours =
                Move::BOTH.map(|way| last_seen.get(&Cell::of(room.after(way))).copied());
            finals.insert(room, FinalValue { value, time, neighbours });
        }
        last_seen.insert(cell, value);
    }
    finals
}

/// A program's table on one sample, in one layout.
struct SampleTable<'a> {
    cells: HashMap<Pos, FinalValue>,
    solved: &'a Solved,
    answer: Option<i64>,
}

/// What one meaning makes of a [`SampleTable`].
#[derive(Default)]
struct CellCounts {
    cells: usize,
    right: usize,
    explained: usize,
    /// 1 if the answer is what the first cell stands for, or else 0.
    answers_matched: usize,
}

impl CellCounts {
    /// Whether a meaning explains enough cells for the table to be taken as one of needs.
    fn is_enough_evidence(&self) -> bool {
        // One cell is enough only if it is all there is, as in a program that crashes after it.
        let is_all = self.explained > 0 && self.explained == self.cells;
        let is_half = self.explained >= 2 && 2 * self.explained >= self.cells;
        is_all || is_half
    }
}

impl SampleTable<'_> {
    /// Whether any cell of this table rules `meaning` out.
    fn refutes(&self, meaning: Meaning) -> bool {
        let dungeon = &self.solved.dungeon;
        self.cells.iter().any(|(&room, cell)| meaning.is_refuted_by(cell.value, dungeon.room(room)))
    }

    /// Counts how well `meaning` fits this table. A cell is *right* if it holds our value, and
    /// *explained* if it looks like a need: it is right, or is a neighbour's need plus or minus its
    /// room.
    fn tally(&self, meaning: Meaning) -> CellCounts {
        let mut tally = CellCounts { cells: self.cells.len(), ..CellCounts::default() };
        for (&room, cell) in &self.cells {
            let formula = self.solved.formula(room);
            let is_right = cell.value == meaning.value_for(formula);
            if is_right {
                tally.right += 1;
            }
            // A right 1 explains nothing: every flag and seed is 1, and so is every potion's need.
            if (is_right && cell.value.abs() > 1) || follows_a_neighbour(cell, formula, meaning) {
                tally.explained += 1;
            }
            let need = meaning.need_in(cell.value, formula.room);
            if room == Pos::START && self.answer == Some(need) {
                tally.answers_matched = 1;
            }
        }
        tally
    }
}

/// Whether `cell` is a neighbour's need plus or minus the room. The program's own neighbours count
/// before ours, so that one wrong cell does not leave all the later ones unexplained.
fn follows_a_neighbour(cell: &FinalValue, ours: Formula, meaning: Meaning) -> bool {
    let [their_down, their_right] =
        cell.neighbours.map(|value| value.map(|value| meaning.need_in_neighbour(value)));
    let is_princess = ours.way().is_none();
    let after_princess = is_princess.then_some(1);
    let next_needs = [their_down.or(ours.down), their_right.or(ours.right), after_princess];
    next_needs.into_iter().flatten().any(|next| meaning.follows_from(cell.value, next, ours.room))
}
