//! Finds the table in a trace, what its cells mean, and the first that is wrong.
//!
//! The smallest dungeon that breaks a solution says too little about that. So the program is also
//! run on two [`samples`], whose rooms all differ widely.

use std::collections::HashMap;

use super::events::{Trace, is_endless};
use super::filling::{Filling, Placement, Sites, Storage, Write, settling};
use super::meaning::Meaning;
use crate::check::search::mistake::Mistake;
use crate::dungeon::{Dungeon, Move, Pos};
use crate::solution::{Formula, Solved};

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

#[derive(Clone)]
pub struct OwnTable {
    pub provenance: Provenance,
    /// `None` where the values match nothing that we know.
    pub meaning: Option<Meaning>,
    pub writes: Vec<Write>,
    /// The index of the earliest write that leaves its cell wrong for good.
    pub first_wrong: Option<usize>,
    /// Always `None`: a trace names no mistake.
    #[allow(dead_code)]
    pub idea: Option<Mistake>,
}

impl OwnTable {
    pub fn empty(provenance: Provenance) -> Self {
        Self { provenance, meaning: None, writes: Vec::new(), first_wrong: None, idea: None }
    }

    /// With no answer, the program's cells may be half done, and are not judged.
    pub fn traced(trace: &Trace, samples: &[Trace; 2]) -> Option<Self> {
        let sites = Sites::in_samples(samples);
        let solved = samples.each_ref().map(|sample| Solved::new(sample.dungeon.clone()));
        let fillings = |it: &Placement| samples.each_ref().map(|sample| it.filling(sample, &sites));
        let guesses: Vec<_> =
            Placement::all(samples).into_iter().map(|it| (fillings(&it), it)).collect();
        let readings = guesses.iter().flat_map(|guess| Meaning::all().map(move |it| (guess, it)));
        let rated = readings.filter_map(|(guess, meaning)| {
            let tables = [0, 1].map(|it| Reading::new(&solved[it], &guess.0[it], meaning));
            Some((fit(&tables, samples)?, guess, meaning))
        });
        let ((_, placement), meaning) = match first_best(rated, |rated| rated.0) {
            Some((_, guess, meaning)) => (guess, Some(meaning)),
            None => (fullest_grid(&guesses)?, None),
        };
        let own = Solved::new(trace.dungeon.clone());
        let filling = placement.filling(trace, &sites);
        let judged = meaning.filter(|_| trace.answer.is_some());
        let first_wrong = judged.and_then(|it| Reading::new(&own, &filling, it).first_wrong());

        let writes = || samples.iter().flat_map(Trace::writes);
        let unnamed = || writes().filter(|it| it.keys.len() == placement.keys).last();
        let name = placement.table.or_else(|| Some(&unnamed()?.table))?;
        let provenance = Provenance::Traced(name.into());
        let table = Self { provenance, meaning, writes: filling, first_wrong, idea: None };
        (!table.writes.is_empty()).then_some(table)
    }

    /// `answers` are by the room that they start in, in the order of our own table.
    pub fn of_answers(dungeon: &Dungeon, answers: &[(Pos, i64)], why: String) -> Self {
        let right = Solved::new(dungeon.clone()).table;
        let write =
            |&(pos, value)| Write { line: None, pos, keys: (0, None), value, seen: [None; 2] };
        Self {
            meaning: Some(Meaning::USUAL),
            writes: answers.iter().map(write).collect(),
            first_wrong: answers.iter().position(|&(pos, value)| value != right[pos]),
            ..Self::empty(Provenance::Outside(why))
        }
    }

    #[allow(dead_code)]
    pub fn holds_needs(&self) -> bool {
        matches!(self.provenance, Provenance::Traced(_)) && self.meaning.is_some()
    }

    /// Whether its cells are the results of a function, which are returned and not written.
    pub fn is_function(&self) -> bool {
        matches!(&self.provenance, Provenance::Traced(name) if name.ends_with(')'))
    }
}

/// How the samples are filled, if the table is kept in one way.
type Guess<'a> = ([Filling; 2], Placement<'a>);

/// A program's table on one dungeon, read with one meaning.
struct Reading<'a> {
    solved: &'a Solved,
    writes: &'a [Write],
    meaning: Meaning,
    settling: HashMap<Pos, usize>,
}

impl<'a> Reading<'a> {
    fn new(solved: &'a Solved, writes: &'a [Write], meaning: Meaning) -> Self {
        Self { solved, writes, meaning, settling: settling(writes) }
    }

    fn need_written(&self, index: usize) -> i64 {
        let write = self.writes[index];
        self.meaning.need_in(write.value, self.solved.dungeon.room(write.pos))
    }

    fn first_wrong(&self) -> Option<usize> {
        let due = |index: usize| self.solved.table[self.writes[index].pos];
        self.settling.values().copied().filter(|&it| self.need_written(it) != due(it)).min()
    }

    /// In how many cells `test` holds for the write that gives the last value.
    fn count(&self, test: impl Fn(&Self, usize) -> bool) -> usize {
        self.settling.values().filter(|&&index| test(self, index)).count()
    }

    fn is_exact(&self, index: usize) -> bool {
        let write = self.writes[index];
        write.value == self.meaning.value_for(self.solved.formula(write.pos))
    }

    /// Whether the value is this room's and a neighbour's, combined in some way, right or wrong.
    fn involves_its_room(&self, index: usize) -> bool {
        let write = self.writes[index];
        // The program's own neighbours, so that an earlier mistake is not counted again.
        let [down, right] = Move::BOTH.map(|way| write.pos.after(way)).map(|pos| {
            let ready = self.settling.get(&pos).filter(|&&settled| settled < index);
            ready.map(|&ready| self.need_written(ready)).or(self.solved.table.get(pos))
        });
        let formula = Formula { down, right, ..self.solved.formula(write.pos) };
        let seen = write.seen.into_iter().flatten().map(|seen| self.meaning.need_in(seen, 0));
        let mut nexts = seen.chain(down).chain(right).chain([formula.need_on_leaving()]);
        let need = self.need_written(index);
        let follows = |next: i64| {
            (need - next).abs() == formula.room.abs() || (is_endless(next) && is_endless(need))
        };
        self.meaning.includes_room() && nexts.any(follows)
    }

    /// Whether the program's answer is what its first cell stands for.
    fn leads_to(&self, answer: Option<i64>) -> bool {
        self.settling.get(&Pos::START).is_some_and(|&it| Some(self.need_written(it)) == answer)
    }
}

/// Of equals, the first.
fn first_best<T>(items: impl Iterator<Item = T>, rating: impl Fn(&T) -> usize) -> Option<T> {
    items.min_by_key(|item| std::cmp::Reverse(rating(item)))
}

/// How well a reading suits the samples, if it accounts for at least half of the cells of one.
fn fit(tables: &[Reading; 2], samples: &[Trace; 2]) -> Option<usize> {
    /// With a wrong seed the demons suit one meaning and the potions another, and what is returned
    /// decides. It counts for less than a table that is right in both.
    const FOR_THE_ANSWER: usize = 15;
    let [demons, potions] = tables;
    // A 1 says little: among potions every right cell is 1, and so is every flag and every seed.
    let telling = [
        demons.count(|table, index| {
            let is_large = table.writes[index].value.abs() > 1;
            (is_large && table.is_exact(index)) || table.involves_its_room(index)
        }),
        potions.count(Reading::involves_its_room),
    ];
    let is_convincing = tables.iter().zip(telling).any(|(table, telling)| {
        // One cell is enough for a program that crashes after it.
        let cells = table.settling.len();
        telling > 0 && (telling == cells || 2 * telling >= cells.max(4))
    });
    let points = |table: &Reading| {
        let plausible = table.count(|it, index| it.is_exact(index) || it.involves_its_room(index));
        table.count(Reading::is_exact) + plausible
    };
    let answers = tables.iter().zip(samples).filter(|(table, run)| table.leads_to(run.answer));
    is_convincing.then(|| 3 * points(demons) + points(potions) + FOR_THE_ANSWER * answers.count())
}

/// For values that mean nothing to us: the plain grid with the most cells written.
fn fullest_grid<'a>(guesses: &'a [Guess<'a>]) -> Option<&'a Guess<'a>> {
    let is_plain =
        |it: &Placement| it.storage == Storage::Grid && !it.is_flipped && !it.is_transposed;
    let cells = |fillings: &[Filling; 2]| fillings.iter().map(|it| settling(it).len()).sum();
    let grids = guesses.iter().filter(|guess| is_plain(&guess.1) && cells(&guess.0) > 0);
    first_best(grids, |guess| cells(&guess.0))
}
