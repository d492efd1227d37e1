//! The form for a random dungeon, and the preview that follows its fields.

use crate::app::cursor::ListCursor;
use crate::app::{Action, Departure, Job, JobResult, Panel, Response, StepDirection, Typed};
use crate::dungeon::{MAX_SIDE, MAX_VALUE, Size};
use crate::generate::{Difficulty, Recipe, Shape, Trap};
use crate::named::Named;
use crate::solution::Solved;
use crate::system::monitor::Monitor;
use crate::text::{Ink, Phrase, grouped};

const VALUES: (i128, i128) = (-MAX_VALUE as i128, MAX_VALUE as i128);
/// The fields that hold a number come first, each with its lowest and highest value.
const NUMBERS: [(&str, (i128, i128)); 5] = [
    ("Rows", (1, MAX_SIDE as i128)),
    ("Columns", (1, MAX_SIDE as i128)),
    ("Lowest value", VALUES),
    ("Highest value", VALUES),
    ("Seed", (0, u64::MAX as i128)),
];
const CHOICES: [&str; 3] = ["Difficulty", "Shape", "Trap"];

// The index of each field in the form.
const ROWS: usize = 0;
const COLUMNS: usize = 1;
const LOWEST: usize = 2;
const HIGHEST: usize = 3;
const SEED: usize = 4;
const DIFFICULTY: usize = 5;
const SHAPE: usize = 6;
const TRAP: usize = 7;

const MAX_ROOMS_TO_PREVIEW: usize = 1_000_000;

pub struct Generator {
    /// Holds the choices. The numbers are text until the form is confirmed.
    recipe: Recipe,
    numbers: [Typed; NUMBERS.len()],
    selected: usize,
    /// Whether a digit goes on with the field's number, or starts a new one.
    is_typing: bool,
    /// Until the user gives a seed, one is sought whose dungeon defeats the flawed approaches.
    searches_for_seed: bool,
    /// The recipe whose preview was last asked for.
    asked: Option<Recipe>,
    /// The last preview to be made. It stays up until the next one is ready.
    last_preview: Option<(Recipe, Result<Box<Solved>, String>)>,
}

impl Generator {
    pub fn new(recipe: Recipe) -> Self {
        let Recipe { size, min, max, seed, .. } = recipe;
        let numbers = [
            Typed::of(size.rows),
            Typed::of(size.cols),
            Typed::of(min),
            Typed::of(max),
            Typed::of(seed),
        ];
        Self {
            recipe,
            numbers,
            selected: 0,
            is_typing: false,
            searches_for_seed: true,
            asked: None,
            last_preview: None,
        }
    }

    /// Moves the selected field on to its next value, or back to the one before.
    fn nudge(&mut self, direction: StepDirection) {
        match self.selected {
            DIFFICULTY => {
                self.set_difficulty(direction.cycle(Difficulty::ALL, self.recipe.difficulty))
            }
            SHAPE => self.recipe.shape = direction.cycle(Shape::ALL, self.recipe.shape),
            TRAP => {
                let traps: Vec<_> = Trap::ALL.iter().copied().map(Some).chain([None]).collect();
                self.recipe.trap = direction.cycle(&traps, self.recipe.trap);
            }
            field => {
                let (_, (low, high)) = NUMBERS[field];
                let value: i128 = self.numbers[field].value().unwrap_or(0);
                let by = if direction == StepDirection::Forward { 1 } else { -1 };
                self.numbers[field] = Typed::of((value + by).clamp(low, high));
            }
        }
    }

    /// Sets the difficulty, and its usual range of values unless the user changed the range.
    fn set_difficulty(&mut self, difficulty: Difficulty) {
        let (old_lowest, old_highest) = self.recipe.difficulty.usual_range();
        let is_left_alone = self.numbers[LOWEST].value() == Some(old_lowest)
            && self.numbers[HIGHEST].value() == Some(old_highest);
        if is_left_alone {
            let (lowest, highest) = difficulty.usual_range();
            self.numbers[LOWEST] = Typed::of(lowest);
            self.numbers[HIGHEST] = Typed::of(highest);
        }
        self.recipe.difficulty = difficulty;
    }

    /// The recipe in the form, or why it is no good: a field is out of range, or its preview
    /// failed.
    fn checked_recipe(&self) -> Result<Recipe, String> {
        let recipe = self.typed_recipe()?;
        match &self.last_preview {
            Some((tried, Err(why))) if *tried == recipe => Err(why.clone()),
            _ => Ok(recipe),
        }
    }

    /// The dungeon to preview, if the fields make one that is small enough.
    pub fn shown(&self) -> Option<&Solved> {
        match &self.last_preview {
            Some((_, Ok(solved))) if self.checked_recipe().is_ok_and(can_preview) => Some(solved),
            _ => None,
        }
    }

    /// The line under the form that says why there is no preview, if there is none.
    fn remarks(&self) -> Vec<Phrase> {
        match (self.checked_recipe(), self.shown()) {
            (Err(why), _) => vec![Ink::Bad.of(why)],
            (Ok(recipe), _) if !can_preview(recipe) => {
                let most = grouped(MAX_ROOMS_TO_PREVIEW);
                vec![Ink::Muted.of(format!("No preview above {most} rooms."))]
            }
            (Ok(_), None) => vec![Ink::Muted.of("Generating...")],
            (Ok(_), Some(_)) => Vec::new(),
        }
    }

    /// The recipe in the form, or a message about a number that is out of range.
    fn typed_recipe(&self) -> Result<Recipe, String> {
        let number = |index: usize| {
            let (name, (low, high)) = NUMBERS[index];
            let value =
                self.numbers[index].value::<i128>().filter(|value| (low..=high).contains(value));
            value.ok_or(format!("{name} goes from {low} to {high}"))
        };
        let size = Size::new(number(ROWS)? as usize, number(COLUMNS)? as usize);
        Ok(Recipe {
            size,
            min: number(LOWEST)? as i32,
            max: number(HIGHEST)? as i32,
            seed: if self.searches_for_seed { self.recipe.seed } else { number(SEED)? as u64 },
            ..self.recipe
        })
    }

    pub fn panel(&self) -> Panel {
        let Recipe { difficulty, shape, trap, .. } = self.recipe;
        let mut rows = Vec::new();
        for (index, (name, _)) in NUMBERS.into_iter().enumerate() {
            let number = &self.numbers[index];
            let cursor = if index == self.selected { Typed::CURSOR } else { "" };
            rows.push(vec![name.into(), Ink::Strong.of(format!("{}{cursor}", number.text()))]);
        }
        let choices = [
            difficulty.name().to_owned(),
            shape.name().to_owned(),
            trap.map_or("none".into(), |value| value.name().to_owned()),
        ];
        for (name, choice) in CHOICES.into_iter().zip(choices) {
            rows.push(vec![name.into(), Ink::Strong.of(format!("< {choice} >"))]);
        }
        Panel {
            rows,
            selected: Some(self.selected),
            below: self.remarks(),
            ..Panel::titled("Random dungeon")
        }
    }

    /// Moves through the form or changes a field. Enter opens the dungeon, if the form is valid.
    pub fn update(&mut self, action: Action) -> Response {
        let was_typing = self.is_typing;
        self.is_typing = false;
        let seed_before = self.numbers[SEED].clone();
        match action {
            Action::Pick(index) if index == self.selected => self.nudge(StepDirection::Forward),
            Action::Nudge(direction) => self.nudge(direction),
            Action::Confirm => {
                let Ok(recipe) = self.checked_recipe() else { return Response::Handled };
                let depart =
                    if self.searches_for_seed { Departure::Browse } else { Departure::Generate };
                return Response::Depart(depart(recipe));
            }
            Action::Move(_) | Action::Wheel(_) | Action::Pick(_) => {
                let count = NUMBERS.len() + CHOICES.len();
                let mut cursor = ListCursor { index: self.selected, count };
                cursor.follow(action);
                self.selected = cursor.index;
            }
            _ => self.type_into_number(action, was_typing),
        }
        if self.numbers[SEED].text() != seed_before.text() {
            self.searches_for_seed = false;
        }
        Response::Handled
    }

    /// Types or erases in the selected field, if it holds a number. The first digit replaces the
    /// number, and later ones add to it.
    fn type_into_number(&mut self, action: Action, was_typing: bool) {
        let Some(number) = self.numbers.get_mut(self.selected) else { return };
        let keeps_digits = was_typing || action == Action::Erase;
        let mut typed = if keeps_digits { number.clone() } else { Typed::default() };
        let is_accepted = typed.accept(action);
        if is_accepted {
            *number = typed;
        }
        self.is_typing = was_typing || is_accepted;
    }

    /// Takes the preview that was `made` for `recipe`, and shows the seed that was picked for it.
    pub fn previewed(&mut self, recipe: Recipe, made: Result<(u64, Box<Solved>), String>) {
        if self.searches_for_seed
            && let Ok((seed, _)) = &made
        {
            self.numbers[SEED] = Typed::of(seed);
        }
        self.last_preview = Some((recipe, made.map(|(_, solved)| solved)));
    }

    /// A job that makes the preview, if the fields have changed since the last one was asked for.
    pub fn job(&mut self) -> Option<Job> {
        let recipe = self.typed_recipe().ok().filter(|&recipe| can_preview(recipe))?;
        if self.asked == Some(recipe) {
            return None;
        }
        self.asked = Some(recipe);
        let searches_for_seed = self.searches_for_seed;
        let make = move |monitor: &Monitor| {
            monitor.check().map_err(|cancelled| cancelled.to_string())?;
            let recipe = if searches_for_seed { recipe.with_instructive_seed() } else { recipe };
            Ok((recipe.seed, Box::new(Solved::new(recipe.generate()?))))
        };
        let work = move |monitor: &Monitor| JobResult::Previewed(recipe, make(monitor));
        Some(Job::computing("Previewing", Job::UNKNOWN_EFFORT, work).in_background())
    }
}

fn can_preview(recipe: Recipe) -> bool {
    recipe.size.rooms() <= MAX_ROOMS_TO_PREVIEW
}
