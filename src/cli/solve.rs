//! `dungeon solve`

use std::io::Write;

use anyhow::Result;
use serde::ser::{SerializeMap, Serializer};

use super::output::{note, print};
use super::source::Source;
use crate::approach::Approach;
use crate::solution::{Solved, paths};
use crate::view::approach_names;

#[derive(clap::Args)]
pub struct Solve {
    /// Print this approach's own answer [default: table]
    #[arg(long, value_name = "NAME", value_parser = approach_names())]
    approach: Option<&'static Approach>,
    /// Print rooms, min_health, table, path, health and optimal_paths as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let dungeon = self.source.load()?.dungeon;
        let least = crate::solution::least_health(&dungeon);
        let outcome = self.approach.map(|approach| (approach.run)(&dungeon)).transpose()?;
        let answer = outcome.as_ref().map_or(least, |outcome| outcome.answer);
        if let Some(Approach { name, flaw: Some(flaw), .. }) = self.approach {
            let here = if answer == least {
                "it was lucky".into()
            } else {
                format!("the right answer is {least}")
            };
            note(format!("warning: {name} is flawed: {flaw}. Here {here}."));
        }
        if !self.json {
            return print(|out| writeln!(out, "{answer}"));
        }
        let solved = Solved::new(dungeon);
        // A string, because the count outgrows the numbers that most readers of JSON can hold.
        let optimal_paths = paths::count(&solved).map(|count| count.to_string());
        let route = outcome.and_then(|outcome| outcome.route).unwrap_or(solved.path);
        let path: Vec<_> = route.rooms().iter().map(|pos| [pos.row, pos.col]).collect();
        // It is streamed: as a `json!` value, the largest dungeon would take a gigabyte.
        print(|out| {
            let mut json = serde_json::Serializer::new(&mut *out);
            let mut object = json.serialize_map(None)?;
            object.serialize_entry("rooms", &Vec::from_iter(solved.dungeon.rows()))?;
            object.serialize_entry("min_health", &answer)?;
            object.serialize_entry("table", &Vec::from_iter(solved.table.rows()))?;
            object.serialize_entry("path", &path)?;
            object.serialize_entry("health", &Vec::from_iter(route.health(answer)))?;
            object.serialize_entry("optimal_paths", &optimal_paths)?;
            object.end()?;
            writeln!(out)
        })
    }
}
