//! Lists the files and folders of a class, without those that tools have made.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::attempts::read_if_solution;
use crate::system::files::shown;

/// Folders that tools fill, whose files nobody handed in.
const GENERATED: [&str; 5] = ["__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"];
/// A folder of any name that holds one of these is a tool's too.
const SIGNS_OF_A_TOOL: [&str; 4] = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt"];

pub struct ListedPath {
    pub path: PathBuf,
    /// False also for what is not searched: a link to a folder, or a folder that cannot be read.
    pub is_folder: bool,
}

/// `paths` and all that is below them. A folder comes before its contents, which are in order of
/// name.
pub fn entries(paths: &[PathBuf]) -> Result<Vec<ListedPath>> {
    let mut entries = Vec::new();
    for path in paths {
        let kind = fs::metadata(path).with_context(|| format!("cannot open {}", shown(path)))?;
        if kind.is_dir() {
            let listed = folder_and_contents(path);
            entries.extend(listed.with_context(|| format!("cannot list {}", shown(path)))?);
        } else {
            entries.push(ListedPath { path: path.clone(), is_folder: false });
        }
    }
    Ok(entries)
}

fn folder_and_contents(folder: &Path) -> io::Result<Vec<ListedPath>> {
    let mut children = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    children
        .sort_by_cached_key(|child| (child.file_name().to_ascii_lowercase(), child.file_name()));
    let mut entries = vec![ListedPath { path: folder.into(), is_folder: true }];
    for child in children {
        let path = child.path();
        let name = child.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || GENERATED.contains(&name.as_str()) || is_filled_by_a_tool(&path)
        {
            continue;
        }
        if child.file_type()?.is_dir()
            && let Ok(below) = folder_and_contents(&path)
        {
            entries.extend(below);
        } else {
            entries.push(ListedPath { path, is_folder: false });
        }
    }
    Ok(entries)
}

/// Whether `folder` is only the output of a build tool or the like, and so can be skipped: it has a
/// file that such tools leave, and no solution directly in it. A student who ran `cmake .` has such
/// a file beside the solution, and must not be left out.
fn is_filled_by_a_tool(folder: &Path) -> bool {
    if !SIGNS_OF_A_TOOL.iter().any(|sign| folder.join(sign).exists()) {
        return false;
    }
    let mut children = fs::read_dir(folder).into_iter().flatten().flatten();
    children.all(|child| read_if_solution(&child.path()).is_none())
}
