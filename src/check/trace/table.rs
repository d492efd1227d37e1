//! Finds the table in a trace, what its cells mean, and the first that is wrong.
//!
//! The smallest dungeon that breaks a solution says too little: in `[[0, -1]]`, a 1 can be four
//! different slips. So the program is also run on two [`samples`], whose rooms all differ widely.

use std::collections::{HashMap, HashSet};

use super::cause::{Cause, Examined};
use super::filling::{Filling, Placement, Seen, Sites, Storage, Write};
use super::finding::{Finding, Gap, WrongCell};
use super::meaning::Meaning;
use super::trace::Trace;
use crate::dungeon::{Dungeon, Grid, Move, Pos};
use crate::solution::Solved;

/// From outside, a greedy walk looks like the larger neighbour in some rooms, but not in this many.
const LEAST_SUPPORT_FROM_OUTSIDE: usize = 5;

/// All demons, so that no clamp hides the arithmetic, and all potions, so that every cell clamps.
pub fn samples() -> [Dungeon; 2] {
    let demons = [211, 467, 103, 829, 613, 149, 941, 307, 397, 733, 557, 263].map(|it| -it);
    let potions = [173, 521, 839, 281, 947, 113, 661, 359, 431, 769, 227, 587];
    [Dungeon::new(4, demons.into()), Dungeon::new(3, potions.into())]
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// Its name, which ends in `()` where the cells are a function's results.
    Traced(String),
    /// Each cell is the answer to the dungeon that starts in its room. The text says why.
    Outside(String),
    Unrun,
}

pub struct OwnTable {
    pub provenance: Provenance,
    /// `None` where the values match nothing that we know.
    pub meaning: Option<Meaning>,
    pub writes: Vec<Write>,
    pub finding: Option<Finding>,
}

impl OwnTable {
    /// `got` is the program's answer. With none, its cells may be half done, and are not judged.
    pub fn traced(trace: &Trace, samples: &[Trace; 2], got: Option<i64>) -> Option<Self> {
        let sites = Sites::in_samples(samples);
        let solved = samples.each_ref().map(|sample| Solved::new(sample.dungeon.clone()));
        let fillings = |it: &Placement| samples.each_ref().map(|sample| it.filling(sample, &sites));
        let guesses: Vec<_> =
            Placement::all(samples).into_iter().map(|it| (fillings(&it), it)).collect();
        let readings = guesses.iter().flat_map(|guess| Meaning::all().map(move |it| (guess, it)));
        let rated = readings
            .filter_map(|(guess, it)| Some((fit(&examine(&solved, &guess.0, it))?, guess, it)));
        let (guess, meaning) = match first_best(rated, |rated| rated.0) {
            Some((_, guess, meaning)) => (guess, Some(meaning)),
            None => (fullest_grid(&guesses)?, None),
        };
        let (sampled, placement) = guess;
        let (filling, own) = (placement.filling(trace, &sites), Solved::new(trace.dungeon.clone()));
        let finding = got.and_then(|got| match meaning {
            Some(meaning) => {
                let evidence = Evidence::from(&examine(&solved, sampled, meaning), None);
                judge(&Examined::new(&own, &filling, meaning), &evidence, got)
            }
            None => {
                forward_finding(&solved[0].dungeon, &sampled[0]).filter(|_| got != own.answer())
            }
        });
        let writes = || samples.iter().flat_map(Trace::writes);
        let unnamed = || writes().filter(|it| it.keys.len() == placement.keys).last();
        let name = placement.table.clone().or_else(|| Some(unnamed()?.table.clone()))?;
        let provenance = Provenance::Traced(name);
        let has_something_to_show = !filling.writes.is_empty() || finding.is_some();
        has_something_to_show.then_some(Self {
            provenance,
            meaning,
            writes: filling.writes,
            finding,
        })
    }

    /// Each list holds answers by the room that they start in, in the order of our own table.
    pub fn from_outside(
        dungeon: &Dungeon,
        answers: &[(Pos, i64)],
        sampled: [&[(Pos, i64)]; 2],
        why: String,
    ) -> Self {
        let filling = |answers: &[(Pos, i64)]| {
            let write =
                |&(pos, value)| Write { line: None, pos, keys: (0, None), value, seen: [None; 2] };
            Filling { writes: answers.iter().map(write).collect(), ..Filling::default() }
        };
        let (meaning, solved) = (Meaning::USUAL, samples().map(Solved::new));
        let sampled = sampled.map(filling);
        let evidence =
            Evidence::from(&examine(&solved, &sampled, meaning), Some(LEAST_SUPPORT_FROM_OUTSIDE));
        let (own, filling) = (Solved::new(dungeon.clone()), filling(answers));
        let finding =
            first_wrong(&Examined::new(&own, &filling, meaning), &evidence).map(Finding::Cell);
        let provenance = Provenance::Outside(why);
        Self { provenance, meaning: Some(meaning), writes: filling.writes, finding }
    }
}

fn examine<'a>(
    solved: &'a [Solved; 2],
    fillings: &'a [Filling; 2],
    meaning: Meaning,
) -> [Examined<'a>; 2] {
    [0, 1].map(|index| Examined::new(&solved[index], &fillings[index], meaning))
}

/// Of equals, the first.
fn first_best<T>(items: impl Iterator<Item = T>, rating: impl Fn(&T) -> usize) -> Option<T> {
    items.min_by_key(|item| std::cmp::Reverse(rating(item)))
}

/// How well a reading suits the samples, if it accounts for at least half of the cells of one.
fn fit([demons, potions]: &[Examined; 2]) -> Option<usize> {
    let count = |table: &Examined, holds: &dyn Fn(usize) -> bool| {
        table.settled().into_iter().filter(|&index| holds(index)).count()
    };
    let points = |table: &Examined| {
        let is_plausible = |index| table.is_exact(index) || table.involves_its_room(index);
        count(table, &|index| table.is_exact(index)) + count(table, &is_plausible)
    };
    // A 1 says little: among potions every right cell is 1, and so is every flag and every seed.
    let telling = [
        count(demons, &|index| {
            let is_large = demons.filling.writes[index].value.abs() > 1;
            (is_large && demons.is_exact(index)) || demons.involves_its_room(index)
        }),
        count(potions, &|index| potions.involves_its_room(index)),
    ];
    let is_convincing = |(table, telling): (&Examined, usize)| {
        // One cell is enough for a program that crashes after it.
        let cells = table.settled().len();
        telling > 0 && (telling == cells || 2 * telling >= cells.max(4))
    };
    let is_convincing = [demons, potions].into_iter().zip(telling).any(is_convincing);
    is_convincing.then(|| 3 * points(demons) + points(potions) + usize::from(demons.is_seeded()))
}

/// For values that mean nothing to us: the plain grid with the most cells written.
fn fullest_grid(guesses: &[([Filling; 2], Placement)]) -> Option<&([Filling; 2], Placement)> {
    let is_plain =
        |it: &Placement| it.storage == Storage::Grid && !it.is_flipped && !it.is_transposed;
    let cells = |fillings: &[Filling; 2]| fillings.iter().map(|it| it.settling().len()).sum();
    let grids = guesses.iter().filter(|guess| is_plain(&guess.1) && cells(&guess.0) > 0);
    first_best(grids, |guess| cells(&guess.0))
}

/// The causes that the samples bear out.
struct Evidence {
    /// For each name, the cells that it explains.
    support: HashMap<&'static str, usize>,
    least_support: usize,
    /// The slips that a line would have shown in some cell, and did not.
    avoided: HashSet<(Option<usize>, &'static str)>,
    /// Whether a cause may be named that the samples never met with.
    is_open: bool,
    /// A whole line that the program leaves out of a sample.
    gap: Gap,
}

impl Evidence {
    fn from(samples: &[Examined; 2], least_support: Option<usize>) -> Self {
        let (mut support, mut avoided) = (HashMap::new(), HashSet::new());
        let mut is_open = least_support.is_none();
        for sample in samples {
            for index in sample.settled() {
                if sample.follows_the_rule(index) {
                    let line = sample.filling.writes[index].line;
                    avoided.extend(sample.possible_slips(index).map(|slip| (line, slip.name())));
                    continue;
                }
                is_open = false;
                for cause in sample.causes(index) {
                    *support.entry(cause.name()).or_default() += 1;
                }
            }
        }
        let gap = [Gap::FirstColumn, Gap::FirstRow]
            .into_iter()
            .find(|&gap| is_left_out(gap, &samples[0]));
        Self {
            support,
            least_support: least_support.unwrap_or(1),
            avoided,
            is_open,
            gap: gap.unwrap_or(Gap::Cell),
        }
    }

    fn sift(&self, mut causes: Vec<Cause>, line: Option<usize>) -> Vec<Cause> {
        let support = |cause: &Cause| self.support.get(cause.name()).copied().unwrap_or(0);
        let best = causes.iter().map(support).max().unwrap_or(0);
        // An overflow that the trace shows has happened, whatever else would give the same 1.
        if let Some(&overflow) = causes.iter().find(|cause| matches!(cause, Cause::Overflow(_))) {
            return vec![overflow];
        }
        if !self.is_open {
            causes.retain(|cause| support(cause) >= best.max(self.least_support));
        }
        let is_possible = |cause: &Cause| !self.avoided.contains(&(line, cause.name()));
        if line.is_some() && causes.iter().any(is_possible) {
            causes.retain(is_possible);
        }
        causes
    }
}

fn judge(table: &Examined, evidence: &Evidence, got: i64) -> Option<Finding> {
    if let Some(cell) = first_wrong(table, evidence) {
        return Some(Finding::Cell(cell));
    }
    if got == table.solved.answer() {
        return None;
    }
    if table.is_written(Pos::START) {
        return Some(Finding::WrongReturn);
    }
    let seen = table.filling.start?;
    let need = table.need_in(seen.value, Pos::START);
    let was_returned = [seen.value, need, need.max(1)].contains(&got);
    was_returned.then(|| {
        Finding::Cell(unwritten(table, evidence, Pos::START, seen, table.filling.writes.len()))
    })
}

fn first_wrong(table: &Examined, evidence: &Evidence) -> Option<WrongCell> {
    let index = table.settled().into_iter().find(|&index| !table.is_right(index))?;
    let Write { line, pos, value, .. } = table.filling.writes[index];
    let causes = evidence.sift(table.causes(index), line);
    if let [Cause::NeverWritten(neighbour, seen)] = causes[..] {
        return Some(unwritten(table, evidence, neighbour, seen, index));
    }
    let expected = table.meaning.value_for(table.solved.formula(pos));
    Some(WrongCell { line, pos, expected, got: value, writes_before: index, causes, gap: None })
}

/// The wrong cell is the one that was read, and its line the one that read it.
fn unwritten(
    table: &Examined,
    evidence: &Evidence,
    pos: Pos,
    seen: Seen,
    writes_before: usize,
) -> WrongCell {
    let causes = vec![Cause::NeverWritten(pos, seen)];
    let is_whole = is_in(evidence.gap, pos) && is_left_out(evidence.gap, table);
    let gap = Some(if is_whole { evidence.gap } else { Gap::Cell });
    let expected = table.meaning.value_for(table.solved.formula(pos));
    WrongCell { line: Some(seen.line), pos, expected, got: seen.value, writes_before, causes, gap }
}

fn is_in(gap: Gap, pos: Pos) -> bool {
    (gap == Gap::FirstRow && pos.row == 0) || (gap == Gap::FirstColumn && pos.col == 0)
}

fn is_left_out(gap: Gap, table: &Examined) -> bool {
    table.filling.writes.iter().all(|write| !is_in(gap, write.pos))
}

/// Recognises a table that is filled once, from the start on.
fn forward_finding(demons: &Dungeon, filling: &Filling) -> Option<Finding> {
    let (size, settling) = (demons.size(), filling.settling());
    let mut totals = Grid::filled(size, 0);
    for pos in size.positions() {
        let before = Move::BOTH.into_iter().filter_map(|way| Some(totals[pos.before(way)?])).max();
        totals[pos] = before.unwrap_or(0) + demons.room(pos);
    }
    let value = |pos| settling.get(&pos).map(|&index| filling.writes[index].value);
    // In place, the start's cell needs no write.
    if size.positions().skip(1).all(|pos| value(pos) == Some(totals[pos])) {
        return Some(Finding::BestTotals);
    }
    let is_one_pass = filling.writes.len() <= 3 * size.rooms();
    let is_forward = settling.get(&Pos::new(0, 1))? < settling.get(&Pos::new(1, 1))?
        && settling.get(&Pos::new(1, 1))? < settling.get(&size.princess())?;
    (is_one_pass && is_forward).then_some(Finding::Forward)
}
