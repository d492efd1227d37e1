//! What every approach provides: its name and listings, its own answer, and its steps.

use std::fmt::{self, Display};
use std::sync::Arc;

use crate::dungeon::{Dungeon, Route};
use crate::scene::{Cost, Language, Listing, Timeline};
use crate::solution::Solved;
use crate::text::{counted, grouped};

#[derive(Debug)]
pub struct Approach {
    pub name: &'static str,
    pub title: &'static str,
    pub method: &'static str,
    /// Why it can give a wrong answer, if it can.
    pub flaw: Option<&'static str>,
    pub time: &'static str,
    pub space: &'static str,
    /// Its code in each language that it has, with Python first.
    pub listings: &'static [Listing],
    /// Works out the approach's own answer, with no help from the others.
    pub run: fn(&Dungeon) -> Result<Outcome, Declined>,
    pub timeline: fn(Arc<Solved>) -> Result<SharedTimeline, Declined>,
}

type SharedTimeline = Arc<dyn Timeline>;

impl Approach {
    /// The listing in `language`, or in Python if there is none in that.
    pub fn listing(&self, language: Language) -> &'static Listing {
        let listings = self.listings;
        listings.iter().find(|listing| listing.language == language).unwrap_or(&listings[0])
    }

    /// The approach's own answer, or `None` if it declines the dungeon.
    pub fn answer(&self, dungeon: &Dungeon) -> Option<i64> {
        (self.run)(dungeon).ok().map(|outcome| outcome.answer)
    }
}

impl PartialEq for Approach {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub struct Outcome {
    pub answer: i64,
    pub cost: Cost,
    /// The route of a flawed approach. The right ones all stand behind an optimal path.
    pub route: Option<Route>,
}

/// An approach will not take on a dungeon this large.
#[derive(Clone, Debug)]
pub struct Declined {
    /// The work that it would take, such as `19 calls`.
    pub work: String,
    pub why: String,
}

impl Declined {
    /// Refuses to step through a huge dungeon, for an approach that must keep a table of its own to
    /// show its steps.
    pub(super) fn if_too_large_to_step(approach: &Approach, dungeon: &Dungeon) -> Result<(), Self> {
        const MAX_STEPPED_ROOMS: usize = 1_000_000;
        let work = counted(dungeon.size().rooms(), "room");
        let name = approach.name;
        let most = grouped(MAX_STEPPED_ROOMS);
        let why = format!(
            "{name} steps through at most {most} rooms, and this dungeon has {work}; \
             `dungeon solve --approach {name}` still gives its answer"
        );
        if dungeon.size().rooms() > MAX_STEPPED_ROOMS { Err(Self { work, why }) } else { Ok(()) }
    }
}

impl Display for Declined {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.why)
    }
}

impl std::error::Error for Declined {}
