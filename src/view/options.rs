//! A [`View`] as `name=value` pairs, spelled as the command line's options.

use std::fmt::Display;
use std::str::FromStr;

use super::{LAST_STEP, SLOWEST, View};
use crate::approach::APPROACHES;
use crate::dungeon::MAX_VALUE;
use crate::dungeon::examples::EXAMPLES;
use crate::generate::Recipe;
use crate::named::Named;
use crate::origin::Origin;
use crate::text::excerpt;

/// A name and its value. A switch that is on has no value.
pub type Pair = (&'static str, Option<String>);

const SWITCHES: [&str; 6] = ["ascii", "present", "split", "overview", "no-code", "no-motion"];
const WITH_VALUES: [&str; 11] = [
    "example", "random", "approach", "step", "part", "speed", "mode", "cell", "scroll", "theme",
    "language",
];
/// These describe a random dungeon, and so need `random`.
const OF_A_RECIPE: [&str; 6] = ["seed", "min", "max", "difficulty", "shape", "trap"];

impl View {
    /// The order of the pairs does not matter. `random` with no `seed` takes the seed 0.
    pub fn from_pairs<'a>(
        pairs: impl IntoIterator<Item = (&'a str, Option<&'a str>)>,
    ) -> Result<Self, String> {
        let mut pairs: Vec<_> = pairs.into_iter().collect();
        // A recipe comes before its fields, and its difficulty before the range that it suggests.
        pairs.sort_by_key(|&(name, _)| (OF_A_RECIPE.contains(&name), name != "difficulty"));
        let mut view = Self::default();
        for (index, &(name, value)) in pairs.iter().enumerate() {
            if pairs[..index].iter().any(|earlier| earlier.0 == name) {
                return Err(format!("{name} is given twice"));
            }
            view.set(name, value)?;
        }
        Ok(view)
    }

    fn set(&mut self, name: &str, value: Option<&str>) -> Result<(), String> {
        let known = [&WITH_VALUES[..], &OF_A_RECIPE, &SWITCHES].concat();
        if !known.contains(&name) {
            let name = excerpt(name, 30);
            return Err(format!("there is no option {name}; there are {}", known.join(", ")));
        }
        let value = value.or(SWITCHES.contains(&name).then_some("true"));
        let value = value.ok_or(format!("{name} needs a value, as in {name}=..."))?;
        self.read(name, value).map_err(|why| format!("{name}={}: {why}", excerpt(value, 30)))
    }

    fn read(&mut self, name: &str, text: &str) -> Result<(), String> {
        match name {
            "example" | "random" if self.origin.is_some() => {
                return Err("give either example or random".into());
            }
            "example" => {
                let example = one_of(EXAMPLES.iter().map(|one| (one.name, one)), text)?;
                self.origin = Some(Origin::Example(example));
            }
            "random" => self.origin = Some(Origin::Random(Recipe::new(parsed(text)?, 0))),
            "seed" => self.recipe()?.seed = text.parse().map_err(|_| "give a number from 0")?,
            "min" => self.recipe()?.min = read_room(text)?,
            "max" => self.recipe()?.max = read_room(text)?,
            "difficulty" => {
                let recipe = self.recipe()?;
                *recipe = Recipe::at(named(text)?, recipe.size, recipe.seed);
            }
            "shape" => self.recipe()?.shape = named(text)?,
            "trap" => self.recipe()?.trap = Some(named(text)?),
            "approach" => {
                self.approach = Some(one_of(APPROACHES.iter().map(|&one| (one.name, one)), text)?)
            }
            "step" => self.step = Some(read_step(text)?),
            "part" => self.part = Some(named(text)?),
            "speed" => self.speed = Some(read_speed(text)?),
            "mode" => self.mode = Some(named(text)?),
            "cell" => self.cell = Some(parsed(text)?),
            "scroll" => self.scroll = Some(parsed(text)?),
            "theme" => self.look.theme = Some(named(text)?),
            "language" => self.look.language = Some(named(text)?),
            "ascii" => self.look.ascii = Some(read_switch(text)?),
            "present" => self.look.present = Some(read_switch(text)?),
            "split" => self.look.split = Some(read_switch(text)?),
            "overview" => self.look.overview = Some(read_switch(text)?),
            "no-code" => self.look.no_code = Some(read_switch(text)?),
            "no-motion" => self.look.no_motion = Some(read_switch(text)?),
            _ => return Err("there is no such option".into()),
        }
        Ok(())
    }

    fn recipe(&mut self) -> Result<&mut Recipe, &'static str> {
        match &mut self.origin {
            Some(Origin::Random(recipe)) => Ok(recipe),
            _ => Err("it needs random=ROWSxCOLS"),
        }
    }

    /// All that is given. Of the origins, only an example and a recipe can be told this way.
    pub fn pairs(&self) -> Vec<Pair> {
        let mut pairs = match &self.origin {
            Some(Origin::Example(example)) => vec![("example", Some(example.name.into()))],
            Some(Origin::Random(recipe)) => recipe_pairs(recipe),
            _ => Vec::new(),
        };
        let look = self.look;
        let step = |step: usize| if step == LAST_STEP { "last".into() } else { step.to_string() };
        let values = [
            ("approach", self.approach.map(|approach| approach.name.into())),
            ("step", self.step.map(step)),
            ("part", self.part.map(word)),
            ("speed", self.speed.map(|speed| speed.to_string())),
            ("scroll", self.scroll.map(|pos| pos.typed())),
            ("mode", self.mode.map(word)),
            ("cell", self.cell.map(|pos| pos.typed())),
            ("theme", look.theme.map(word)),
            ("language", look.language.map(word)),
        ];
        pairs.extend(values.into_iter().filter(|pair| pair.1.is_some()));
        let switches =
            [look.ascii, look.present, look.split, look.overview, look.no_code, look.no_motion];
        for (name, switch) in SWITCHES.into_iter().zip(switches) {
            pairs.extend(switch.map(|is_on| (name, (!is_on).then(|| "false".into()))));
        }
        pairs
    }

    /// The same as words for a command line, where a switch is off unless it is named.
    pub fn arguments(&self) -> Vec<String> {
        let mut words = Vec::new();
        for (name, value) in self.pairs() {
            if !(SWITCHES.contains(&name) && value.is_some()) {
                words.push(format!("--{name}"));
                words.extend(value);
            }
        }
        words
    }
}

/// The recipe has the last word on which of its fields are worth telling.
fn recipe_pairs(recipe: &Recipe) -> Vec<Pair> {
    let words = recipe.options();
    let value_of = |name: &str| {
        let pair = words.chunks_exact(2).find(|pair| pair[0].strip_prefix("--") == Some(name))?;
        Some(pair[1].clone())
    };
    let pairs = ["random"].into_iter().chain(OF_A_RECIPE).map(|name| (name, value_of(name)));
    pairs.filter(|pair| pair.1.is_some()).collect()
}

fn word(value: impl Named) -> String {
    value.name().into()
}

fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|why: T::Err| why.to_string())
}

fn named<T: Named>(text: &str) -> Result<T, String> {
    T::named(text).map_or_else(|| one_of(T::ALL.iter().map(|&one| (one.name(), one)), text), Ok)
}

fn one_of<T>(
    choices: impl Iterator<Item = (&'static str, T)> + Clone,
    text: &str,
) -> Result<T, String> {
    let names: Vec<_> = choices.clone().map(|choice| choice.0).collect();
    let chosen = { choices }.find(|choice| choice.0 == text);
    chosen.map(|choice| choice.1).ok_or(format!("give one of {}", names.join(", ")))
}

fn read_switch(text: &str) -> Result<bool, &'static str> {
    match text {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => Err("give true or false, or the name alone"),
    }
}

fn read_room(text: &str) -> Result<i32, String> {
    let room = text.parse().ok().filter(|room| (-MAX_VALUE..=MAX_VALUE).contains(room));
    room.ok_or(format!("give a number from -{MAX_VALUE} to {MAX_VALUE}"))
}

pub fn read_step(text: &str) -> Result<usize, &'static str> {
    match text {
        "last" | "end" => Ok(LAST_STEP),
        _ => text.parse().map_err(|_| "give a number from 0, or last"),
    }
}

pub fn read_speed(text: &str) -> Result<f64, String> {
    const FASTEST: f64 = 1e9;
    let speed = text.parse().ok().filter(|speed| (SLOWEST..=FASTEST).contains(speed));
    speed.ok_or(format!("give a number from {SLOWEST} to {FASTEST}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn view(line: &str) -> Result<View, String> {
        let pair = |word| str::split_once(word, '=').map_or((word, None), |(a, b)| (a, Some(b)));
        View::from_pairs(line.split_whitespace().map(pair))
    }

    #[test]
    fn every_option_is_read_and_written_back() {
        let line = "random=4x5 seed=3 min=-9 max=4 difficulty=hard shape=river trap=greedy \
                    approach=memo step=last part=subtract speed=2.5 scroll=1,2 mode=edit cell=3,4 \
                    theme=light language=rust ascii present split=false overview no-code no-motion";
        let written = view(line).unwrap().pairs().into_iter().map(|(name, value)| match value {
            Some(value) => format!("{name}={value}"),
            None => name.into(),
        });
        assert_eq!(written.collect::<Vec<_>>().join(" "), line);
        assert_eq!(view("seed=3 random=2x2"), view("random=2x2 seed=3"));
        let tricky = view("random=3x3 seed=1 max=5 difficulty=tricky").unwrap().arguments();
        assert_eq!(tricky.join(" "), "--random 3x3 --seed 1 --max 5 --difficulty tricky");
        assert_eq!(
            view("example=ties split=off ascii").unwrap().arguments().join(" "),
            "--example ties --ascii"
        );
    }

    #[test]
    fn a_slip_names_its_cause() {
        for (line, cause) in [
            ("aproach=dfs", "there is no option aproach"),
            ("approach=bfs", "approach=bfs: give one of table, "),
            ("step", "step needs a value"),
            ("step=1 step=2", "step is given twice"),
            ("seed=1", "it needs random"),
            ("example=ties random=2x2", "either example or random"),
            ("random=2x2 min=-9999999999", "give a number from"),
        ] {
            assert!(view(line).unwrap_err().contains(cause), "{line}");
        }
    }
}
