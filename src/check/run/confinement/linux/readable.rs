//! What a confined program may read: the system, the toolchains, and the solution's imports.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use super::environment::FOLDER_VARIABLES;
use super::{Confinement, Role};

const SYSTEM: [&str; 16] = [
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr",
    "/etc",
    "/opt",
    "/nix/store",
    "/gnu/store",
    "/snap",
    "/proc",
    "/sys",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

/// The programs that we start, and those that they start in turn.
const PROGRAMS: &str = "cc gcc clang c++ g++ clang++ ld java javac node nodejs tsc go rustc";
/// What version managers read in the home folder, to choose a toolchain.
const IN_HOME: [&str; 5] = [".rustup", ".tool-versions", ".asdfrc", ".config/mise", ".config/go"];

static TOOLCHAINS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let mut readable = Vec::new();
    for list in FOLDER_VARIABLES.into_iter().filter_map(env::var_os) {
        let folders = env::split_paths(&list);
        readable.extend(folders.filter(|folder| folder.is_absolute() && !is_personal(folder)));
    }
    for program in PROGRAMS.split(' ').flat_map(which::which_all).flatten() {
        // `~/jdk/bin/javac` is installed in `~/jdk`. A link may need the folders of both its ends.
        let target = fs::canonicalize(&program).unwrap_or_else(|_| program.clone());
        for path in [&program, &target] {
            readable.extend(path.ancestors().nth(2).map(installed_in).unwrap_or_default());
        }
        readable.push(target);
    }
    if let Some(home) = env::home_dir() {
        readable.extend(IN_HOME.map(|name| home.join(name)));
    }
    readable.sort();
    readable.dedup();
    readable
});

/// The files and folders that a program under `confinement` may read, with all that is in them.
pub fn paths_for(confinement: &Confinement) -> Vec<PathBuf> {
    if confinement.role == Role::Finder {
        return vec!["/".into()];
    }
    let mut readable = Vec::from(SYSTEM.map(PathBuf::from));
    readable.extend_from_slice(&TOOLCHAINS);
    readable.extend(confinement.libraries.iter().flat_map(|folder| installed_in(folder)));
    if let Some(folder) = &confinement.solution_folder {
        readable.extend(imports_in(folder));
    }
    readable
}

/// All of `folder`, or of a personal one only the parts in which programs are installed.
fn installed_in(folder: &Path) -> Vec<PathBuf> {
    if is_personal(folder) {
        ["bin", "lib", "lib64", "libexec", "include"].map(|part| folder.join(part)).into()
    } else {
        vec![folder.into()]
    }
}

/// What a solution in `folder` can import: all that is there, or in a personal folder only the
/// code. Node.js also looks for packages in the folders above.
fn imports_in(folder: &Path) -> Vec<PathBuf> {
    let mut readable = if is_personal(folder) { code_in(folder) } else { vec![folder.into()] };
    for above in folder.ancestors() {
        for name in ["node_modules", "package.json"] {
            // A submission can hold a link of this name, to anywhere.
            let target = fs::canonicalize(above.join(name));
            readable.extend(target.ok().filter(|target| target.ends_with(name)));
        }
    }
    readable
}

/// Whether `folder` holds the user's own things as well as programs: `~/.cargo` has a token.
fn is_personal(folder: &Path) -> bool {
    let Ok(folder) = fs::canonicalize(folder) else { return false };
    let home = env::home_dir().and_then(|home| fs::canonicalize(home).ok());
    home.is_some_and(|home| home.starts_with(&folder))
        || Path::new("/tmp").starts_with(&folder)
        || folder.ends_with(".local")
        || folder.ends_with(".cargo")
}

/// The source files in `folder`, and in the folders directly in it.
fn code_in(folder: &Path) -> Vec<PathBuf> {
    const EXTENSIONS: &str = "py c h cc cpp cxx hpp java js mjs cjs ts rs";
    /// This is done for every process, so it must stay quick in a crowded folder.
    const MAX_ENTRIES_BELOW: usize = 2000;
    let mut paths: Vec<_> = visible_entries(folder).collect();
    let below = paths.iter().flat_map(|path| visible_entries(path)).take(MAX_ENTRIES_BELOW);
    paths.extend(below.collect::<Vec<_>>());
    paths.retain(|path| {
        let extension = path.extension().unwrap_or_default();
        EXTENSIONS.split(' ').any(|code| extension == code) && path.is_file()
    });
    paths
}

/// The entries of `folder`, without hidden names and links.
fn visible_entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_visible = |entry: &fs::DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && entry.file_type().is_ok_and(|kind| !kind.is_symlink())
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(is_visible).map(|entry| entry.path())
}
