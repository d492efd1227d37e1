//! The two fixed dungeons that show how a program keeps its table, and what its writes are for.

use std::collections::{HashMap, HashSet};

use super::events::{Site, Trace, TraceEvent};
use crate::dungeon::Dungeon;

/// Two dungeons on which a program is traced, to learn how it keeps its table.
///
/// All demons, so that no clamp hides the arithmetic, and all potions, so that every cell clamps.
/// The rooms differ widely, so that a value tells which of them went into it.
pub fn samples() -> [Dungeon; 2] {
    let demons = [211, 467, 103, 829, 613, 149, 941, 307, 397, 733, 557, 263].map(|it| -it);
    let potions = [173, 521, 839, 281, 947, 113, 661, 359, 431, 769, 227, 587];
    [Dungeon::new(4, demons.into()), Dungeon::new(3, potions.into())]
}

/// What a line that writes to a table is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteRole {
    /// It sets many cells to one value, as `memo[r][c] = -1` does in a loop.
    Clears,
    /// It sets a cell or two to one value, as `dp[n - 1] = 1` does before the loops.
    Seeds,
    /// It works out a new cell.
    Computes,
    /// It changes the cell that was just written, as `if dp[c] < 1: dp[c] = 1` does.
    Amends,
}

/// The role of each site that wrote to a table on the samples.
pub struct Roles(HashMap<Site, SiteRole>);

impl Roles {
    /// Works out what each place in the source that writes to a table is for, from the program's
    /// runs on the two samples. One that only ever rewrites the cell just written gets no entry.
    pub fn on_samples(samples: &[Trace; 2]) -> Self {
        let mut roles = constant_sites(samples);
        let constant: HashSet<Site> = roles.keys().cloned().collect();
        for sample in samples {
            let mut previous_keys = HashMap::new();
            for write in sample.writes().filter(|write| !constant.contains(&write.site)) {
                let previous = previous_keys.insert(&write.site.name, &write.keys);
                let is_another_cell = previous != Some(&write.keys);
                if is_another_cell {
                    roles.insert(write.site.clone(), SiteRole::Computes);
                }
            }
        }
        Self(roles)
    }

    /// What the site of `write` is for. One with no recorded role is taken to amend a cell.
    pub fn of(&self, write: &TraceEvent) -> SiteRole {
        self.0.get(&write.site).copied().unwrap_or(SiteRole::Amends)
    }
}

/// The places in the source that only set a table up, each as one that clears it or seeds it. They
/// write one and the same value on both samples, and never straight after a read.
fn constant_sites(samples: &[Trace; 2]) -> HashMap<Site, SiteRole> {
    /// The cells below and to the right of the princess.
    const MAX_SEEDS: usize = 2;
    // A write after a read is computed even if it never varies: `max(down, right)` can be infinite
    // every time.
    let pairs = samples.iter().flat_map(|sample| sample.events.windows(2));
    let follows_a_read: HashSet<_> =
        pairs.filter(|pair| !pair[0].is_write).map(|pair| &pair[1].site).collect();

    let [on_demons, on_potions] = samples.each_ref().map(values_by_site);
    let mut constant = HashMap::new();
    for (site, values) in on_demons {
        let Some(other_values) = on_potions.get(site) else { continue };
        let is_constant = values.iter().chain(other_values).all(|&value| value == values[0]);
        if is_constant && !follows_a_read.contains(site) {
            let role = if values.len() > MAX_SEEDS { SiteRole::Clears } else { SiteRole::Seeds };
            constant.insert(site.clone(), role);
        }
    }
    constant
}

/// The values that each site wrote.
fn values_by_site(trace: &Trace) -> HashMap<&Site, Vec<i64>> {
    let mut values = HashMap::<_, Vec<_>>::new();
    for write in trace.writes() {
        values.entry(&write.site).or_default().push(write.value);
    }
    values
}
