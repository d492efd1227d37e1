//! Landlock's part: which files a program can open, and whom it can signal.

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};

use super::{Confinement, readable};

/// An older kernel enforces the part of this version that it knows.
const NEWEST: ABI = ABI::V10;

/// Whether the kernel enforces Landlock, found by trying, which restricts the calling thread.
pub fn has_landlock() -> bool {
    let restrict =
        || Ruleset::default().handle_access(AccessFs::WriteFile)?.create()?.restrict_self();
    restrict().is_ok_and(|status| status.ruleset == RulesetStatus::FullyEnforced)
}

/// Limits this thread, and all that it starts, to the files that `confinement` allows.
pub fn restrict_thread(confinement: &Confinement) -> Result<()> {
    let read = AccessFs::from_read(NEWEST);
    // We write to the folder too, so a link there would lead us outside, and a pipe would hang us.
    let make_special_files =
        AccessFs::MakeSym | AccessFs::MakeFifo | AccessFs::MakeBlock | AccessFs::MakeChar;
    let read_and_write = AccessFs::from_all(NEWEST) & !make_special_files;
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable::paths_for(confinement), read))?
        .add_rules(path_beneath_rules(&confinement.solution_folder, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(&confinement.writable, read_and_write))?
        .add_rules(path_beneath_rules(["/dev/null"], read_and_write))?
        .restrict_self()?;
    Ok(())
}
