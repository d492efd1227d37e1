//! A [`View`] is its own list of options. What is not given keeps its default, or stays as it is.

use super::values::{approach_names, one_of, read_speed, read_step};
use super::{LAST_STEP, Look, ModeName};
use crate::approach::Approach;
use crate::dungeon::Pos;
use crate::named::Named;
use crate::origin::Origin;
use crate::scene::Part;

/// A name and its value. A switch that is on has no value.
pub type OptionPair = (&'static str, Option<String>);

const OFF: &str = "false";

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "View")]
pub struct View {
    /// Where the dungeon comes from.
    #[arg(skip)]
    pub origin: Option<Origin>,
    /// How to attack the problem [default: table]
    #[arg(long, value_name = "NAME", value_parser = approach_names())]
    pub approach: Option<&'static Approach>,
    /// The step to show: a number, or last
    #[arg(long, value_name = "N", value_parser = read_step)]
    pub step: Option<usize>,
    /// The part of that step; implies --split
    #[arg(long, requires = "step", value_parser = one_of::<Part>())]
    pub part: Option<Part>,
    /// Steps a second when playing, from 0.5
    #[arg(long, value_name = "N", value_parser = read_speed)]
    pub speed: Option<f64>,
    /// What to do with the dungeon [default: watch]
    #[arg(long, value_parser = one_of::<ModeName>())]
    pub mode: Option<ModeName>,
    /// The cell to inspect or edit
    #[arg(long, value_name = "ROW,COL")]
    pub cell: Option<Pos>,
    /// The top left cell in view, in a dungeon that scrolls
    #[arg(long, value_name = "ROW,COL")]
    pub scroll: Option<Pos>,
    #[command(flatten)]
    pub look: Look,
}

impl View {
    /// This view as the names and values of the options that would show it again. A switch that is
    /// on has no value. The dungeon is included only if it is an example or a random one.
    pub fn pairs(&self) -> Vec<OptionPair> {
        let mut pairs = match &self.origin {
            Some(Origin::Example(example)) => vec![("example", Some(example.name.into()))],
            Some(Origin::Random(recipe)) => {
                recipe.option_pairs().into_iter().map(|(name, value)| (name, Some(value))).collect()
            }
            _ => Vec::new(),
        };
        let look = self.look;
        let step = |step: usize| if step == LAST_STEP { "last".into() } else { step.to_string() };
        let values = [
            ("approach", self.approach.map(|approach| approach.name.into())),
            ("step", self.step.map(step)),
            ("part", self.part.map(name_of)),
            ("speed", self.speed.map(|speed| speed.to_string())),
            ("scroll", self.scroll.map(|pos| pos.typed())),
            ("mode", self.mode.map(name_of)),
            ("cell", self.cell.map(|pos| pos.typed())),
            ("theme", look.theme.map(name_of)),
            ("language", look.language.map(name_of)),
        ];
        pairs.extend(values.into_iter().filter(|pair| pair.1.is_some()));
        let switches = [
            ("ascii", look.ascii),
            ("present", look.present),
            ("split", look.split),
            ("overview", look.overview),
            ("no-code", look.no_code),
            ("no-motion", look.no_motion),
        ];
        for (name, switch) in switches {
            match switch {
                Some(true) => pairs.push((name, None)),
                Some(false) => pairs.push((name, Some(OFF.into()))),
                None => {}
            }
        }
        pairs
    }

    /// This view as the words of a command line. A switch that is off is left out, since a command
    /// line cannot say that.
    pub fn arguments(&self) -> Vec<String> {
        let mut words = Vec::new();
        for (name, value) in self.pairs() {
            if value.as_deref() != Some(OFF) {
                words.push(format!("--{name}"));
                words.extend(value);
            }
        }
        words
    }
}

fn name_of(value: impl Named) -> String {
    value.name().into()
}
