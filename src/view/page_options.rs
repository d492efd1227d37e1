//! A lesson page's `name=value` words, which are read as the command line's options are.

use std::any::TypeId;
use std::error::Error;
use std::sync::LazyLock;

use clap::builder::Resettable;
use clap::{Arg, ArgAction, Args, Command, FromArgMatches};

use super::values::{example_names, read_switch};
use super::{Mix, View};
use crate::dungeon::Size;
use crate::dungeon::examples::Example;
use crate::generate::Difficulty;
use crate::origin::Origin;
use crate::text::excerpt;

#[derive(Args, Default)]
struct PageOptions {
    #[arg(long, value_parser = example_names())]
    example: Option<&'static Example>,
    #[arg(long)]
    random: Option<Size>,
    #[command(flatten)]
    mix: Mix,
    #[command(flatten)]
    view: View,
}

/// On a page a switch can be turned off as well, and each word is judged alone.
static PARSER: LazyLock<Command> = LazyLock::new(|| {
    let page = Command::new("page").no_binary_name(true).disable_help_flag(true);
    PageOptions::augment_args(page).mut_args(|option| match option.get_action() {
        ArgAction::SetTrue => option.action(ArgAction::Set).value_parser(read_switch),
        _ => option.requires(Resettable::Reset),
    })
});

fn option_named(name: &str) -> Option<&'static Arg> {
    PARSER.get_arguments().find(|option| option.get_long() == Some(name))
}

impl View {
    /// The options that a lesson page may give, such as `step` and `theme`.
    pub fn option_names() -> impl Iterator<Item = &'static str> {
        PARSER.get_arguments().filter_map(Arg::get_long)
    }

    /// Whether the page option called `name` is on or off, as `ascii` is, and so needs no value.
    pub fn is_switch(name: &str) -> bool {
        option_named(name).is_some_and(|option| {
            option.get_value_parser().type_id() == TypeId::of::<Option<bool>>()
        })
    }

    /// The view that a lesson page asks for with its `name=value` options, which may come in any
    /// order. `random` with no `seed` takes the seed 0.
    pub fn from_pairs<'a>(
        pairs: impl IntoIterator<Item = (&'a str, Option<&'a str>)>,
    ) -> Result<Self, String> {
        let mut parser = PARSER.clone();
        let mut options = PageOptions::default();
        let mut given = Vec::new();
        for (name, value) in pairs {
            if given.contains(&name) {
                return Err(format!("{name} is given twice"));
            }
            given.push(name);
            options.set(&mut parser, name, value)?;
        }
        let PageOptions { example, random, mix, view } = options;
        let origin = match (example, random) {
            (Some(_), Some(_)) => return Err("give either example or random".into()),
            (_, Some(size)) => Some(Origin::Random(mix.recipe_with_seed(
                mix.seed.unwrap_or(0),
                size,
                Difficulty::default(),
            ))),
            _ if mix != Mix::default() => {
                return Err("this describes a random dungeon, so it needs random=ROWSxCOLS".into());
            }
            _ => example.map(Origin::Example),
        };
        Ok(Self { origin, ..view })
    }
}

impl PageOptions {
    /// Reads one `name=value` word into these options.
    fn set(&mut self, parser: &mut Command, name: &str, value: Option<&str>) -> Result<(), String> {
        let Some(option) = option_named(name) else {
            let known = View::option_names().collect::<Vec<_>>().join(", ");
            return Err(format!("there is no option {}; there are {known}", excerpt(name, 30)));
        };
        let value = value.or(View::is_switch(name).then_some("true"));
        let value = value.ok_or(format!("{name} needs a value, as in {name}=..."))?;
        let matches = parser.try_get_matches_from_mut([format!("--{name}={value}")]);
        matches.and_then(|matches| self.update_from_arg_matches(&matches)).map_err(|error| {
            let choices = option.get_possible_values();
            let names: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
            let one_of = format!("give one of {}", names.join(", "));
            let why = error.source().map_or(one_of, ToString::to_string);
            format!("{name}={}: {why}", excerpt(value, 30))
        })
    }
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
        assert_eq!(line.split_whitespace().count() + 1, View::option_names().count());
        assert!(view("part=clamp").is_ok());
        assert_eq!(view("seed=3 random=2x2"), view("random=2x2 seed=3"));
        let tricky = view("random=3x3 seed=1 max=5 difficulty=tricky").unwrap().arguments();
        assert_eq!(tricky.join(" "), "--random 3x3 --seed 1 --max 5 --difficulty tricky");
        assert_eq!(
            view("example=ties split=off ascii").unwrap().arguments().join(" "),
            "--example ties --ascii"
        );
    }

    #[test]
    fn a_wrong_option_names_its_cause() {
        for (line, cause) in [
            ("aproach=dfs", "there is no option aproach"),
            ("approach=bfs", "approach=bfs: give one of table, "),
            ("step", "step needs a value"),
            ("step=1 step=2", "step is given twice"),
            ("seed=1", "it needs random"),
            ("example=ties random=2x2", "either example or random"),
            ("random=2x2 min=-9999999999", "is not in -1000000000..="),
            ("ascii=1x", "give true or false"),
            ("cell=", "ROW,COL"),
        ] {
            assert!(view(line).unwrap_err().contains(cause), "{line}");
        }
    }
}
