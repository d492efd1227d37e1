//! The mistakes that have a name, and telling from its answers whether a solution makes one.

use crate::approach::{Approach, BEST_SUM, FORWARD, GREEDY};
use crate::dungeon::{Dungeon, Grid, Move, Pos, Tally};
use crate::solution::{Formula, Miscalculation, least_health};

/// A few wrong answers could match by chance.
const LEAST_EVIDENCE: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    Flawed(&'static Approach),
    /// Gives the same answers as a table of needs that has no clamp.
    BestTotal,
    /// The right recurrence, filled from the first room to the last.
    WalkedBackwards,
    PotionsIgnored,
    /// One error in the recurrence, made in every room.
    InEveryRoom(Miscalculation),
    OffByOne,
}

impl Mistake {
    pub fn name(self) -> &'static str {
        match self {
            Self::Flawed(approach) => approach.name,
            Self::BestTotal => "best total",
            Self::WalkedBackwards => "filled from the start",
            Self::PotionsIgnored => "potions ignored",
            Self::InEveryRoom(Miscalculation::Added) => "added the room",
            Self::InEveryRoom(Miscalculation::TookLarger) => "larger neighbour",
            Self::InEveryRoom(Miscalculation::ForgotClamp) => "no clamp",
            Self::InEveryRoom(Miscalculation::ClampedToZero) => "clamp to 0",
            Self::InEveryRoom(Miscalculation::LeftRoomOut) => "room left out",
            Self::OffByOne => "off by one",
        }
    }

    /// What its answers are like, and why that is wrong.
    pub fn explanation(self) -> String {
        match self {
            Self::Flawed(Approach { method, flaw, .. }) => {
                format!("That method is \"{method}\". But {}.", flaw.unwrap_or_default())
            }
            Self::BestTotal => "It answers as if only a route's total counted, but he dies at \
                                its lowest point. A table of needs gives these answers when a \
                                need may fall below 1."
                .into(),
            Self::WalkedBackwards => "It answers as if he walked from the princess to the start. \
                                      A room's need depends on the rooms after it, so the table \
                                      has to be filled from the end."
                .into(),
            Self::PotionsIgnored => "It answers as if every potion were 0, but he keeps a \
                                     potion's health for later demons."
                .into(),
            Self::InEveryRoom(error) => format!("It answers as if it {}.", error.phrase()),
            Self::OffByOne => "It answers as if the knight could live with 0 health.".into(),
        }
    }

    /// Whether only another method mends it, so that small edits are not worth trying.
    pub fn is_beyond_editing(self) -> bool {
        matches!(self, Self::Flawed(_) | Self::WalkedBackwards)
    }
}

type Prediction = dyn Fn(&Dungeon) -> Option<i64>;

/// One way of writing a mistake.
struct Variant {
    mistake: Mistake,
    answer: Box<Prediction>,
    /// The wrong answers that it has predicted.
    evidence: usize,
}

/// The variants that agree with every answer so far. Those of one mistake stand together.
pub struct Suspects(Vec<Variant>);

impl Suspects {
    /// Every variant of every known mistake, before any answer has ruled one out.
    pub fn everyone() -> Self {
        let mut all = Self(Vec::new());
        all.add_both_ways(&GREEDY, |dungeon| GREEDY.answer(dungeon));
        all.add_both_ways(&BEST_SUM, |dungeon| BEST_SUM.answer(dungeon));
        all.add_both_ways(&BEST_SUM, |dungeon| forward(dungeon, |it| (-it.sum, 0)));
        all.add_both_ways(&BEST_SUM, |dungeon| forward(dungeon, |it| (-it.sum, it.need)));
        all.add_both_ways(&FORWARD, |dungeon| FORWARD.answer(dungeon));
        all.add_both_ways(&FORWARD, |dungeon| forward(dungeon, |it| (it.need, 0)));
        for error in [Miscalculation::Added, Miscalculation::TookLarger] {
            let cell = move |formula| error.value_in(formula).unwrap_or(formula.value());
            all.add(Mistake::InEveryRoom(error), move |dungeon| backward(dungeon, cell));
        }
        for (error, floor) in
            [(Miscalculation::ForgotClamp, i64::MIN), (Miscalculation::ClampedToZero, 0)]
        {
            // The princess's room and the answer are often clamped rightly all the same.
            for (princess, least) in [(floor, floor), (floor, 1), (1, floor), (1, 1)] {
                let cell = move |formula: Formula| {
                    formula.unclamped().max(if formula.way().is_none() { princess } else { floor })
                };
                all.add(Mistake::InEveryRoom(error), move |it| {
                    Some(backward(it, cell)?.max(least))
                });
            }
        }
        for least in [i64::MIN, 1] {
            all.add(Mistake::BestTotal, move |it| {
                Some(backward(it, Formula::unclamped)?.max(least))
            });
        }
        all.add(Mistake::WalkedBackwards, |dungeon| {
            let size = dungeon.size();
            let reversed = |pos| dungeon[size.pos_from_end(size.index_of(pos))];
            Some(least_health(&Dungeon::from_fn(size, reversed)))
        });
        all.add(Mistake::PotionsIgnored, |dungeon| {
            Some(least_health(&Dungeon::from_fn(dungeon.size(), |pos| dungeon[pos].min(0))))
        });
        for least in [0, 1] {
            all.add(Mistake::OffByOne, move |it| Some((least_health(it) - 1).max(least)));
        }
        all
    }

    fn add(&mut self, mistake: Mistake, answer: impl Fn(&Dungeon) -> Option<i64> + 'static) {
        self.0.push(Variant { mistake, answer: Box::new(answer), evidence: 0 });
    }

    /// Adds `answer` as a suspect twice: as it is, and transposed, which breaks ties the other way.
    fn add_both_ways(&mut self, approach: &'static Approach, answer: fn(&Dungeon) -> Option<i64>) {
        self.add(Mistake::Flawed(approach), answer);
        self.add(Mistake::Flawed(approach), move |dungeon| answer(&dungeon.transposed()));
    }

    /// Clears the suspects that would not have answered `got`, which is `None` for no number.
    pub fn observe(&mut self, dungeon: &Dungeon, got: Option<i128>) {
        self.0.retain(|variant| (variant.answer)(dungeon).map(i128::from) == got);
        if !self.is_empty() && got != Some(least_health(dungeon).into()) {
            self.0.iter_mut().for_each(|variant| variant.evidence += 1);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The mistakes that explain every answer, if there is enough to go on.
    pub fn culprits(&self) -> Vec<Mistake> {
        let proven = self.0.iter().filter(|variant| variant.evidence >= LEAST_EVIDENCE);
        let mut culprits: Vec<_> = proven.map(|variant| variant.mistake).collect();
        culprits.dedup();
        culprits
    }
}

/// The answer of a table from the start that keeps, in each room, the arrival of lowest `rank`.
/// On a tie it keeps the one from above.
fn forward(dungeon: &Dungeon, rank: fn(&Tally) -> (i64, i64)) -> Option<i64> {
    let mut kept = Grid::filled(dungeon.size(), Tally::OUTSIDE);
    for pos in dungeon.size().positions() {
        let enter = |tally: Tally| tally.entering(dungeon.room(pos));
        let arrivals = Move::BOTH.into_iter().filter_map(|way| Some(enter(kept[pos.before(way)?])));
        kept[pos] = arrivals.min_by_key(rank).unwrap_or(enter(Tally::OUTSIDE));
    }
    kept.get(dungeon.size().princess()).map(|tally| tally.need)
}

/// The answer of a table from the end that has `cell` for its recurrence.
fn backward(dungeon: &Dungeon, cell: impl Fn(Formula) -> i64) -> Option<i64> {
    let mut table = Grid::filled(dungeon.size(), 0);
    for pos in dungeon.size().positions().rev() {
        table[pos] = cell(Formula::at(dungeon, &table, pos));
    }
    table.get(Pos::START)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::search::cases;

    fn culprits(seed: u64, answer: impl Fn(&Dungeon) -> Option<i64>) -> Vec<Mistake> {
        let mut suspects = Suspects::everyone();
        for case in cases::all(seed).iter().filter(|case| case.dungeon.size().rooms() <= 100) {
            suspects.observe(&case.dungeon, answer(&case.dungeon).map(i128::from));
        }
        suspects.culprits()
    }

    #[test]
    fn the_cases_tell_every_variant_from_the_other_mistakes() {
        for (seed, variant) in (0..).zip(Suspects::everyone().0) {
            let found = culprits(seed, variant.answer);
            let answer_alike =
                found == [Mistake::InEveryRoom(Miscalculation::ForgotClamp), Mistake::BestTotal];
            assert!(found.contains(&variant.mistake), "variant {seed}");
            assert!(found.len() == 1 || answer_alike, "variant {seed}");
        }
    }

    #[test]
    fn other_answers_are_not_guessed_at() {
        assert_eq!(culprits(1, |dungeon| Some(least_health(dungeon))), []);
        assert_eq!(culprits(1, |dungeon| Some(GREEDY.answer(dungeon)?.min(2000))), []);
    }
}
