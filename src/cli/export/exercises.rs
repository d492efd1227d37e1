//! The dungeons of a worksheet.

use std::collections::HashSet;

use anyhow::{Error, Result, ensure};

use super::options::Export;
use crate::cli::check::with_progress;
use crate::export::worksheet::{self, MAX_EXERCISES};
use crate::generate::{Difficulty, Recipe, Trap};
use crate::origin::Loaded;
use crate::system::monitor::Monitor;
use crate::text::{counted, grouped};

/// The dungeons of a worksheet, at least one: those of the input, or random ones under `--random`.
/// It adds to `notes`, which are to be shown once the files are written.
pub fn chosen_by(export: &Export, notes: &mut Vec<String>) -> Result<Vec<Loaded>> {
    let source = &export.view.source;
    let Some(size) = source.random else {
        ensure!(export.count.is_none(), "--count needs --random ROWSxCOLS");
        return source.load_all(MAX_EXERCISES);
    };
    let count = export.count.unwrap_or(1).max(export.seeds.len());
    ensure!(count <= MAX_EXERCISES, "the limit is {} seeds", grouped(MAX_EXERCISES));
    worksheet::check_length(std::iter::repeat_n(size, count))?;
    // With no seed from the user, we choose a set of equally hard dungeons.
    let we_pick = source.mix.seed.is_none() && export.seeds.is_empty();
    let level = if we_pick { Difficulty::Tricky } else { Difficulty::default() };
    let wants_several = export.count.is_some_and(|count| count > 1);
    let first = source.mix.recipe(size, level)?;
    let recipes = if we_pick {
        with_progress("Choosing dungeons", |monitor| first.matched_set(count, monitor))?
    } else if wants_several {
        with_progress("Choosing dungeons", |monitor| counting_up(first, count, monitor))?
    } else if export.seeds.is_empty() {
        vec![first]
    } else {
        export.seeds.iter().map(|&seed| Recipe { seed, ..first }).collect()
    };
    let found = recipes.len();
    ensure!(
        found == count,
        "found only {found} different dungeons of this size and range, not {count}"
    );
    let load = |&recipe| Loaded::random(recipe).map_err(Error::msg);
    let exercises: Vec<_> = recipes.iter().map(load).collect::<Result<_>>()?;

    let mut note_easy_ones = |trap: Trap, how: &str| {
        let easy = exercises.iter().filter(|loaded| !trap.is_wrong_on(&loaded.dungeon)).count();
        if easy > 0 {
            notes.push(format!(
                "With these options, {} can be solved {how}.",
                counted(easy, "exercise")
            ));
        }
    };
    if we_pick || wants_several {
        note_easy_ones(Trap::NoClamp, "without the clamp");
    }
    if we_pick {
        note_easy_ones(Trap::Forward, "by a forward table");
        notes.push(format!(
            "To make these again: --worksheet {}",
            worksheet::seed_options(&recipes)
        ));
    }
    Ok(exercises)
}

/// Different dungeons from `first`'s seed upwards, the same in every release. Those that do not
/// need the clamp come last, if at all.
fn counting_up(first: Recipe, count: usize, monitor: &Monitor) -> Result<Vec<Recipe>> {
    const TRIES_EACH: u64 = 50;
    let can_need_clamp = first.min < 0 && first.max > 0 && first.size.rooms() > 1;
    let mut chosen = Vec::new();
    let mut spares = Vec::new();
    let mut seen = HashSet::new();
    for offset in 0..TRIES_EACH * count as u64 {
        monitor.report(chosen.len(), count)?;
        let recipe = Recipe { seed: first.seed.wrapping_add(offset), ..first };
        let dungeon = match recipe.generate() {
            Ok(dungeon) => dungeon,
            Err(cause) if offset == 0 => return Err(Error::msg(cause)),
            Err(_) => continue,
        };
        if seen.insert(dungeon.cells().to_vec()) {
            let is_wanted = !can_need_clamp || Trap::NoClamp.is_wrong_on(&dungeon);
            if is_wanted { chosen.push(recipe) } else { spares.push(recipe) }
        }
        if chosen.len() == count {
            break;
        }
    }
    Ok(chosen.into_iter().chain(spares).take(count).collect())
}
