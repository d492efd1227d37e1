//! The form for a random dungeon.

use crate::named::Named;

use super::Dialog;
use crate::app::keys::Context;
use crate::app::{Action, Direction, Intent, Sense, Session, Sheet, Typed};
use crate::dungeon::{MAX_SIDE, MAX_VALUE, Size};
use crate::generate::{Difficulty, Recipe, Shape, Trap};
use crate::origin::Loaded;
use crate::text::Ink;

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

pub struct Generator {
    /// Holds the choices. The numbers are text until the form is confirmed.
    recipe: Recipe,
    numbers: [Typed; NUMBERS.len()],
    selected: usize,
    /// Whether a digit goes on with the field's number, or starts a new one.
    is_typing: bool,
    error: Option<String>,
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
        Self { recipe, numbers, selected: 0, is_typing: false, error: None }
    }

    fn nudge(&mut self, sense: Sense) {
        let recipe = &mut self.recipe;
        match self.selected.checked_sub(NUMBERS.len()) {
            None => {
                let (number, (low, high)) =
                    (&mut self.numbers[self.selected], NUMBERS[self.selected].1);
                let by = if sense == Sense::Forward { 1 } else { -1 };
                *number = Typed::of((number.value().unwrap_or(0_i128) + by).clamp(low, high));
            }
            Some(0) => recipe.difficulty = sense.cycle(Difficulty::ALL, recipe.difficulty),
            Some(1) => recipe.shape = sense.cycle(Shape::ALL, recipe.shape),
            Some(_) => {
                let traps: Vec<_> = Trap::ALL.iter().copied().map(Some).chain([None]).collect();
                recipe.trap = sense.cycle(&traps, recipe.trap);
            }
        }
    }

    fn generate(&self) -> Result<Loaded, String> {
        let number = |index: usize| {
            let (name, (low, high)) = NUMBERS[index];
            let value =
                self.numbers[index].value::<i128>().filter(|value| (low..=high).contains(value));
            value.ok_or(format!("{name} goes from {low} to {high}"))
        };
        let size = Size::new(number(0)? as usize, number(1)? as usize);
        Loaded::random(Recipe {
            size,
            min: number(2)? as i32,
            max: number(3)? as i32,
            seed: number(4)? as u64,
            ..self.recipe
        })
    }
}

impl Dialog for Generator {
    fn context(&self) -> Context {
        Context::Form
    }

    fn sheet(&self) -> Sheet {
        let Recipe { difficulty, shape, trap, .. } = self.recipe;
        let number = |(index, typed): (usize, &Typed)| {
            if index == self.selected { typed.to_string() } else { typed.text().into() }
        };
        let choices = [
            difficulty.name().to_owned(),
            shape.name().to_owned(),
            trap.map_or("none".into(), |value| value.name().to_owned()),
        ];
        let values = self
            .numbers
            .iter()
            .enumerate()
            .map(number)
            .chain(choices.map(|choice| format!("< {choice} >")));
        let names = NUMBERS.iter().map(|field| field.0).chain(CHOICES);
        Sheet {
            rows: names
                .zip(values)
                .map(|(name, value)| vec![name.into(), Ink::Strong.of(value)])
                .collect(),
            selected: Some(self.selected),
            below: vec![match &self.error {
                Some(error) => Ink::Bad.of(error),
                None => Ink::Muted.of("The same settings always give the same dungeon."),
            }],
            ..Sheet::titled("Random dungeon")
        }
    }

    fn handle(&mut self, action: Action, _session: &Session) -> Option<Intent> {
        let was_typing = std::mem::take(&mut self.is_typing);
        match action {
            Action::Move(to) | Action::Wheel(to) => {
                let sense = if to == Direction::Up { Sense::Back } else { Sense::Forward };
                self.selected = sense.around(self.selected, NUMBERS.len() + CHOICES.len());
            }
            Action::Pick(index) if index != self.selected => self.selected = index,
            Action::Pick(_) => self.nudge(Sense::Forward),
            Action::Nudge(sense) => self.nudge(sense),
            Action::Confirm => {
                return self
                    .generate()
                    .map(Intent::load)
                    .map_err(|why| self.error = Some(why))
                    .ok();
            }
            _ => {
                let number = self.numbers.get_mut(self.selected)?;
                let mut typed = if was_typing || action == Action::Erase {
                    number.clone()
                } else {
                    Typed::default()
                };
                self.is_typing = was_typing;
                typed.accept(action).then_some(())?;
                (*number, self.is_typing) = (typed, true);
            }
        }
        self.error = None;
        None
    }
}
