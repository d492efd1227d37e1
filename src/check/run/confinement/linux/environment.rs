//! The environment variables that a toolchain needs. The others may hold passwords and tokens.

use std::env;
use std::process::Command;

/// These list the folders of programs, libraries and headers, which can therefore be read.
pub const FOLDER_VARIABLES: [&str; 16] = [
    "PATH",
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "COMPILER_PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "PYTHONHOME",
    "PYTHONPATH",
    "NODE_PATH",
    "JAVA_HOME",
    "GOROOT",
    "RUSTUP_HOME",
    "VOLTA_HOME",
    "ASDF_DATA_DIR",
    "MISE_DATA_DIR",
];

/// A `*` stands for any letters.
const SETTINGS: &str = "HOME USER LANG LC_* XDG_* PYTHON* NODE_OPTIONS JAVA_TOOL_OPTIONS \
    JDK_JAVA_OPTIONS GOCACHE GOPATH GOFLAGS RUSTUP_TOOLCHAIN GCC_EXEC_PREFIX NIX_CC* NIX_BINTOOLS* \
    NIX_CFLAGS* NIX_LDFLAGS* *_VERSION";

/// Leaves `command` only the variables that toolchains need, as others may hold secrets.
pub fn hide_environment(command: &mut Command) {
    let needed = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_needed));
    command.env_clear().envs(needed);
}

/// Whether toolchains need the environment variable `name`.
fn is_needed(name: &str) -> bool {
    FOLDER_VARIABLES.contains(&name)
        || SETTINGS.split(' ').any(|pattern| matches_pattern(name, pattern))
}

fn matches_pattern(name: &str, pattern: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => name == pattern,
    }
}
