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
    /// Every known mistake, each as the functions that predict its answers: one for each common way
    /// of writing it. No answer has ruled one out yet.
    pub fn all() -> Self {
        const NO_FLOOR: i64 = i64::MIN;
        const NO_TIE_BREAK: i64 = 0;
        let mut all = Self(Vec::new());
        all.add_both_ways(&GREEDY, |dungeon| GREEDY.answer(dungeon));
        all.add_both_ways(&BEST_SUM, |dungeon| BEST_SUM.answer(dungeon));
        all.add_both_ways(&BEST_SUM, |dungeon| {
            forward_answer(dungeon, |it| (-it.sum, NO_TIE_BREAK))
        });
        all.add_both_ways(&BEST_SUM, |dungeon| forward_answer(dungeon, |it| (-it.sum, it.need)));
        all.add_both_ways(&FORWARD, |dungeon| FORWARD.answer(dungeon));
        all.add_both_ways(&FORWARD, |dungeon| {
            forward_answer(dungeon, |it| (it.need, NO_TIE_BREAK))
        });
        for error in [Miscalculation::Added, Miscalculation::TookLarger] {
            let cell = move |formula| error.value_in(formula).unwrap_or(formula.value());
            all.add(Mistake::InEveryRoom(error), move |dungeon| backward_answer(dungeon, cell));
        }
        for (error, floor) in
            [(Miscalculation::ForgotClamp, NO_FLOOR), (Miscalculation::ClampedToZero, 0)]
        {
            // The princess's room and the answer are often clamped rightly all the same.
            for (princess_floor, answer_floor) in [(floor, floor), (floor, 1), (1, floor), (1, 1)] {
                let cell = move |formula: Formula| {
                    let is_princess = formula.way().is_none();
                    formula.unclamped().max(if is_princess { princess_floor } else { floor })
                };
                all.add(Mistake::InEveryRoom(error), move |it| {
                    Some(backward_answer(it, cell)?.max(answer_floor))
                });
            }
        }
        for answer_floor in [NO_FLOOR, 1] {
            all.add(Mistake::BestTotal, move |it| {
                Some(backward_answer(it, Formula::unclamped)?.max(answer_floor))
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
        for answer_floor in [0, 1] {
            all.add(Mistake::OffByOne, move |it| Some((least_health(it) - 1).max(answer_floor)));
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

    /// Drops the variants that would not have answered `got` (`None` for no number) on `dungeon`.
    /// If `got` is wrong, it counts as evidence for those that are left.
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
    pub fn matching_mistakes(&self) -> Vec<Mistake> {
        let proven = self.0.iter().filter(|variant| variant.evidence >= LEAST_EVIDENCE);
        let mut mistakes: Vec<_> = proven.map(|variant| variant.mistake).collect();
        mistakes.dedup();
        mistakes
    }
}

/// What a solution answers that fills its table from the start, and keeps for each room only the
/// way in whose `rank` is lowest. `rank` gives a key and a tie-break; a full tie keeps the way from
/// above.
fn forward_answer(dungeon: &Dungeon, rank: fn(&Tally) -> (i64, i64)) -> Option<i64> {
    let mut kept = Grid::filled(dungeon.size(), Tally::OUTSIDE);
    for pos in dungeon.size().positions() {
        let enter = |tally: Tally| tally.entering(dungeon.room(pos));
        let arrivals = Move::BOTH.into_iter().filter_map(|way| Some(enter(kept[pos.before(way)?])));
        kept[pos] = arrivals.min_by_key(rank).unwrap_or(enter(Tally::OUTSIDE));
    }
    kept.get(dungeon.size().princess()).map(|tally| tally.need)
}

/// What a solution answers that fills its table from the end, and works out each cell by `cell`.
fn backward_answer(dungeon: &Dungeon, cell: impl Fn(Formula) -> i64) -> Option<i64> {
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

    fn matching_mistakes(seed: u64, answer: impl Fn(&Dungeon) -> Option<i64>) -> Vec<Mistake> {
        let mut suspects = Suspects::all();
        for case in cases::all(seed).iter().filter(|case| case.dungeon.size().rooms() <= 100) {
            suspects.observe(&case.dungeon, answer(&case.dungeon).map(i128::from));
        }
        suspects.matching_mistakes()
    }

    #[test]
    fn the_cases_tell_every_variant_from_the_other_mistakes() {
        for (seed, variant) in (0..).zip(Suspects::all().0) {
            let found = matching_mistakes(seed, variant.answer);
            let answer_alike =
                found == [Mistake::InEveryRoom(Miscalculation::ForgotClamp), Mistake::BestTotal];
            assert!(found.contains(&variant.mistake), "variant {seed}");
            assert!(found.len() == 1 || answer_alike, "variant {seed}");
        }
    }

    #[test]
    fn other_answers_are_not_guessed_at() {
        assert_eq!(matching_mistakes(1, |dungeon| Some(least_health(dungeon))), []);
        assert_eq!(matching_mistakes(1, |dungeon| Some(GREEDY.answer(dungeon)?.min(2000))), []);
    }
}
