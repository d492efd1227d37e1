//! A set is the dungeons of one worksheet. Its code, on every sheet and in the key, shows which
//! papers belong together.

use std::fs;
use std::path::Path;

use crate::dungeon::Dungeon;
use crate::dungeon::read::Choices;
use crate::export::job::ExportJob;
use crate::generate::Recipe;
use crate::origin::Origin;
use crate::system::shell::command_line;
use crate::text::harmless;

/// There are no vowels, so that a code spells no word, and no digits, so that it is not taken for a
/// seed.
const LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
const CODE_LENGTH: usize = 5;

/// The code of the job's set, such as `KQWBZ`. It depends on the rooms alone, so it tells nothing
/// of a seed, and is the same in every release.
pub fn code(job: &ExportJob) -> String {
    // The hash is FNV-1a, since the standard library's may change.
    const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    let mut hash = FNV_START;
    for dungeon in dungeons(job) {
        for byte in dungeon.to_string().bytes() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
    }
    let base = LETTERS.len() as u64;
    let mut code = String::new();
    for _ in 0..CODE_LENGTH {
        code.push(LETTERS[(hash % base) as usize].into());
        hash /= base;
    }
    code
}

pub fn dungeons<'a>(job: &ExportJob<'a>) -> impl Iterator<Item = &'a Dungeon> + use<'a> {
    let first: &Dungeon = &job.app.session.solved.dungeon;
    [first].into_iter().chain(job.more_exercises.iter().map(|loaded| &loaded.dungeon))
}

/// The command that makes the job's set again. Several dungeons from a pipe have none.
pub fn command(job: &ExportJob, extension: &str) -> Option<String> {
    let session = &job.app.session;
    let first: &Dungeon = &session.solved.dungeon;
    let is_unedited = session.origin.remade().is_some_and(|made| made.dungeon == *first);
    let source = match &session.origin {
        Origin::Random(recipe) if is_unedited => {
            let more = job.more_exercises.iter().filter_map(|loaded| match loaded.origin {
                Origin::Random(recipe) => Some(recipe),
                _ => None,
            });
            let recipes: Vec<_> = [*recipe].into_iter().chain(more).collect();
            seed_options(&recipes)
        }
        _ if job.more_exercises.is_empty() => command_line(&[first.to_string()])?,
        Origin::File(path, choices) => {
            let whole_file = Origin::File(path.clone(), Choices { case: None, ..*choices });
            command_line(&whole_file.arguments()?)?
        }
        _ => return None,
    };
    Some(format!("dungeon export --worksheet -o set-{}.{extension} {source}", code(job)))
}

/// The options that give the dungeons of `recipes`, which differ only in their seeds. Every seed
/// is listed, so that the search that chose them is free to change.
pub fn seed_options(recipes: &[Recipe]) -> String {
    let seeds: Vec<_> = recipes.iter().map(|recipe| recipe.seed.to_string()).collect();
    let option = |(name, value)| match name {
        "seed" => format!("--seeds {}", seeds.join(",")),
        _ => format!("--{name} {value}"),
    };
    let options: Vec<_> = recipes[0].option_pairs().into_iter().map(option).collect();
    options.join(" ")
}

/// A set that is on the disk already, and that a new one would replace.
pub struct OldSet {
    /// `None` for a set from a release that printed no codes.
    code: Option<String>,
    /// The command in its key, if that lists seeds.
    command: Option<String>,
}

impl OldSet {
    /// The older set of exercises that writing `job` to the files `sheets` and `key` would replace.
    /// `None` if they hold no set, or the same one.
    pub fn replaced_by(job: &ExportJob, sheets: &Path, key: &Path) -> Option<Self> {
        let text = [sheets, key].map(|path| fs::read_to_string(path).unwrap_or_default()).concat();
        if !text.contains("Exercise 1") && !text.contains("Answer 1") {
            return None;
        }
        let old_code = text.split("Set ").skip(1).find_map(code_at_start).map(String::from);
        if old_code == Some(code(job)) {
            return None;
        }
        let lists_seeds =
            |line: &&str| line.starts_with("dungeon export ") && line.contains("--seeds");
        let command = text.lines().map(str::trim).find(lists_seeds).map(harmless);
        Some(Self { code: old_code, command })
    }

    /// The warning, shown when asking to replace this set, that the new key may not fit its sheets.
    pub fn warning(&self) -> String {
        match &self.code {
            Some(code) => format!(
                "The dungeons will differ: the new key will not fit the sheets of set {code}."
            ),
            None => "The dungeons may differ: the new key may not fit the old sheets.".into(),
        }
    }

    /// Tells the user that this set has been replaced, and how to bring it back if that is known.
    pub fn note(&self) -> String {
        let Some(code) = &self.code else {
            return "An older set was replaced. Its dungeons may differ from the new ones.".into();
        };
        let note = format!("Set {code} was replaced. Its dungeons differ from the new ones.");
        match &self.command {
            Some(command) => format!("{note} This brings it back:\n  {command}"),
            None => note,
        }
    }
}

/// The set's code, such as `KQWBZ`, that `text` starts with, if it does.
fn code_at_start(text: &str) -> Option<&str> {
    text.get(..CODE_LENGTH).filter(|code| code.bytes().all(|letter| LETTERS.contains(&letter)))
}
