//! The dungeons of a worksheet.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::options::Export;
use crate::cli::output::note;
use crate::export::worksheet::{self, MAX_EXERCISES};
use crate::generate::{Difficulty, Recipe, Trap};
use crate::origin::{Loaded, Origin};
use crate::system::progress_bar::Progress;
use crate::text::{counted, grouped};

/// At least one. `notes` are for when they have been written.
pub fn of(export: &Export, notes: &mut Vec<String>) -> Result<Vec<Loaded>> {
    let source = &export.view.source;
    let Some(size) = source.random else {
        ensure!(export.count.is_none(), "--count needs --random ROWSxCOLS");
        return source.load_all(MAX_EXERCISES);
    };
    let count = export.count.unwrap_or(1).max(export.seeds.len());
    ensure!(count <= MAX_EXERCISES, "the limit is {} seeds", grouped(MAX_EXERCISES));
    worksheet::check_length(std::iter::repeat_n(size, count))?;
    let we_pick = source.mix.seed.is_none() && export.seeds.is_empty();
    let level = if we_pick { Difficulty::Tricky } else { Difficulty::default() };
    let first = source.mix.recipe(size, level)?;
    if !export.seeds.is_empty() {
        let load = |&seed| Loaded::random(Recipe { seed, ..first }).map_err(anyhow::Error::msg);
        return export.seeds.iter().map(load).collect();
    }
    let exercises = from_seeds(first, count, we_pick || count > 1)?;
    if let (true, Origin::Random(recipe)) = (we_pick, &exercises[0].origin) {
        let (seed, options) = (recipe.seed, recipe.options().join(" "));
        notes.push(format!(
            "seed {seed}; to make these again: --worksheet {options} --count {count}"
        ));
    }
    Ok(exercises)
}

/// Different dungeons, from the seeds that start at `first`'s.
fn from_seeds(first: Recipe, count: usize, should_need_clamp: bool) -> Result<Vec<Loaded>> {
    const TRIES_EACH: u64 = 50;
    let can_need_clamp = first.min < 0 && first.max > 0 && first.size.rooms() > 1;
    let is_telling = |loaded: &Loaded| Trap::NoClamp.springs_on(&loaded.dungeon);
    let (mut chosen, mut spares, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    let mut bar = Progress::on_stderr();
    for offset in 0..TRIES_EACH * count as u64 {
        bar.show("Choosing dungeons", chosen.len(), count);
        let loaded = match Loaded::random(Recipe { seed: first.seed.wrapping_add(offset), ..first })
        {
            Ok(loaded) => loaded,
            Err(cause) if offset == 0 => anyhow::bail!(cause),
            Err(_) => continue,
        };
        if !seen.insert(loaded.dungeon.cells().to_vec()) {
            continue;
        }
        if !(should_need_clamp && can_need_clamp) || is_telling(&loaded) {
            chosen.push(loaded);
        } else if spares.len() < count {
            spares.push(loaded);
        }
        if chosen.len() == count {
            break;
        }
    }
    drop(bar);
    chosen.extend(spares);
    chosen.truncate(count);
    let found = chosen.len();
    ensure!(
        found == count,
        "found only {found} different dungeons of this size and range, not {count}"
    );
    let plain = chosen.iter().filter(|loaded| !is_telling(loaded)).count();
    if should_need_clamp && plain > 0 {
        let plain = counted(plain, "exercise");
        note(format!("With these options, {plain} can be solved without the clamp."));
    }
    Ok(chosen)
}
