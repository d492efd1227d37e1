//! The named dungeons.

use super::{Dungeon, read};

#[derive(Debug, PartialEq, Eq)]
pub struct Example {
    pub name: &'static str,
    pub teaches: &'static str,
    json: &'static str,
}

macro_rules! example {
    ($name:literal, $teaches:literal) => {
        Example {
            name: $name,
            teaches: $teaches,
            json: include_str!(concat!("../../assets/examples/", $name, ".json")),
        }
    };
}

pub static EXAMPLES: &[Example] = &[
    example!("classic", "LeetCode's own: the richest route is not the safest"),
    example!("forward-trap", "A table filled from the start gets this wrong"),
    example!("greedy-trap", "The better next room leads to a demon"),
    example!("best-sum-trap", "The highest total lies behind the worst demon"),
    example!("late-potion", "A later potion cannot undo an earlier death"),
    example!("one-room", "Health is never 0, even in front of a potion"),
    example!("ties", "Many paths are optimal, and every tie goes down"),
    example!("detour", "A small loss now buys a potion for a demon later"),
    example!("maze", "One corridor winds between the demons"),
    example!("cavern", "Too large for one screen: see it in the overview"),
    example!("no-clamp-trap", "Without max(1, ...) he dies before the potion"),
];

pub fn classic() -> &'static Example {
    &EXAMPLES[0]
}

pub fn named(name: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.name == name)
}

impl Example {
    pub fn dungeon(&self) -> Dungeon {
        let reading = read::from_text(self.json, read::Choices::default());
        reading.expect("a test reads every example").dungeon
    }
}
