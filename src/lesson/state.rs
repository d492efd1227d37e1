//! What is carried from page to page as a lecture is read: its dungeon, its budget and its remarks.

use std::sync::Arc;

use super::placeholder::Placeholder;
use super::remarks::Remarks;
use crate::dungeon::{Size, examples};
use crate::generate::{Difficulty, Recipe};
use crate::origin::{Loaded, Origin};
use crate::solution::Solved;
use crate::text::grouped;

/// A lecture's budget. It is nearly three of the largest dungeon.
const MAX_ROOMS: usize = 50_000_000;

/// A dungeon, which serves one page and all after it that name none.
#[derive(Clone)]
pub struct PageDungeon {
    pub solved: Arc<Solved>,
    pub origin: Origin,
    /// What the reader skipped or interpreted.
    pub notes: Vec<String>,
}

/// A lecture is read twice: first to count its rooms, and then to make them.
#[derive(PartialEq)]
pub enum ReadingPass {
    /// Nothing is generated or solved.
    Counting,
    Making,
}

pub struct LectureState {
    pub remarks: Remarks,
    /// `None` while counting, and after a mistake in it. What depends on it is then left unchecked,
    /// so that one mistake is told once.
    pub dungeon: Option<PageDungeon>,
    /// The size of that dungeon, which is known while counting too.
    pub size: Size,
    /// How many values in braces could not be computed.
    pub unknown_values: usize,
    pass: ReadingPass,
    rooms_spent: usize,
}

impl LectureState {
    /// The state before the first page, whose dungeon is the classic.
    pub fn new(remarks: Remarks, pass: ReadingPass) -> Self {
        let classic = Loaded::example(examples::classic());
        let size = classic.dungeon.size();
        let mut state =
            Self { remarks, dungeon: None, size, unknown_values: 0, pass, rooms_spent: 0 };
        state.change_to(classic, 1);
        state
    }

    /// Makes this the dungeon of the page in hand, and of those after it.
    pub fn change_to(&mut self, Loaded { dungeon, origin, notes }: Loaded, line: usize) {
        self.size = dungeon.size();
        self.spend(self.size.rooms(), line);
        if self.pass == ReadingPass::Making {
            let solved = Arc::new(Solved::new(dungeon));
            self.dungeon = Some(PageDungeon { solved, origin, notes });
        }
    }

    /// Changes to the random dungeon of `recipe`, and charges the lecture's budget of rooms for it.
    /// The counting pass only charges.
    pub fn generate(&mut self, recipe: Recipe, line: usize) {
        self.size = recipe.size;
        self.dungeon = None;
        if recipe.difficulty == Difficulty::Tricky || recipe.trap.is_some() {
            // Such a dungeon is searched for among many.
            const MOST_TRIES: usize = 1000;
            self.spend(recipe.rooms_to_roll().min(recipe.size.rooms() * MOST_TRIES), line);
        }
        if self.pass == ReadingPass::Counting {
            self.spend(recipe.size.rooms(), line);
        } else if let Some(loaded) = self.remarks.unless_mistake(line, Loaded::random(recipe)) {
            self.change_to(loaded, line);
        }
    }

    /// The value of the placeholder `query`, such as `dp 1,1`, which stood between braces. If it
    /// has none, it is given back in its braces.
    pub fn value_of(&mut self, query: &str, line: usize) -> String {
        match self.compute(query, line) {
            Some(value) => value,
            None => {
                self.unknown_values += 1;
                format!("{{{query}}}")
            }
        }
    }

    /// Evaluates the placeholder `query` on the page's dungeon, and charges the budget for it.
    /// `None` if there is no dungeon, or after recording a mistake.
    fn compute(&mut self, query: &str, line: usize) -> Option<String> {
        let placeholder = self.remarks.unless_mistake(line, Placeholder::read(query))?;
        self.spend(placeholder.rooms(self.size), line);
        let value = placeholder.value(&self.dungeon.as_ref()?.solved);
        self.remarks.unless_mistake(line, value)
    }

    /// Takes `rooms` from the lecture's budget, which bounds the work of reading it. The line that
    /// overspends it is a mistake.
    pub fn spend(&mut self, rooms: usize, line: usize) {
        let was_overspent = self.is_overspent();
        self.rooms_spent = self.rooms_spent.saturating_add(rooms);
        if self.is_overspent() && !was_overspent {
            let cause = format!(
                "here the lecture passes its limit of {} rooms, which counts every dungeon and \
                 every approach that is run on one",
                grouped(MAX_ROOMS)
            );
            self.remarks.mistake(line, cause);
        }
    }

    pub fn is_overspent(&self) -> bool {
        self.rooms_spent > MAX_ROOMS
    }
}
