//! Reading the value of an option.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::LAST_STEP;
use crate::approach::{self, APPROACHES, Approach};
use crate::dungeon::MAX_VALUE;
use crate::dungeon::examples::{self, EXAMPLES, Example};
use crate::named::Named;

/// The lowest speed of playing, in steps a second.
pub const SLOWEST: f64 = 0.5;

/// Parses an option whose values have names, and lists those in the help.
pub fn one_of<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let described = |&value: &T| {
        let help = value.description();
        PossibleValue::new(value.name())
            .aliases(value.get_serializations())
            .help((!help.is_empty()).then_some(help))
    };
    let names = PossibleValuesParser::new(T::ALL.iter().map(described));
    names.try_map(|name| T::named(&name).ok_or("no such value"))
}

/// Parses an option that names an approach, and lists the approaches in the help.
pub fn approach_names() -> impl TypedValueParser<Value = &'static Approach> {
    let described = |approach: &&Approach| {
        let label = if approach.flaw.is_some() { " (flawed)" } else { "" };
        PossibleValue::new(approach.name).help(format!("{}{label}", approach.method))
    };
    let names = PossibleValuesParser::new(APPROACHES.iter().map(described));
    names.try_map(|name| approach::named(&name).ok_or("no such approach"))
}

/// Parses an option that names an example dungeon, and lists the examples in the help.
pub fn example_names() -> impl TypedValueParser<Value = &'static Example> {
    let names =
        EXAMPLES.iter().map(|example| PossibleValue::new(example.name).help(example.teaches));
    PossibleValuesParser::new(names).try_map(|name| examples::named(&name).ok_or("no such example"))
}

/// Parses an option that gives a room's value, within the range that a room can hold.
pub fn room_values() -> impl TypedValueParser<Value = i32> {
    clap::value_parser!(i32).range(-i64::from(MAX_VALUE)..=MAX_VALUE.into())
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

/// Parses the value of a switch on a lesson page, as in `split=off`. It is always `Some`, since
/// `None` stands for a switch that is not given.
pub fn read_switch(text: &str) -> Result<Option<bool>, &'static str> {
    match text {
        "true" | "yes" | "on" => Ok(Some(true)),
        "false" | "no" | "off" => Ok(Some(false)),
        _ => Err("give true or false, or the name alone"),
    }
}
