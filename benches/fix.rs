//! `cargo bench --bench fix` times the search for the line to edit, on bugs planted in each language.
//! The search runs from the first line of the report to its end. It needs every toolchain.

#[path = "../tests/integration/check/planting.rs"]
mod planting;

use std::io::Read;
use std::process::Stdio;
use std::time::Instant;

use planting::Planted;

const BUGS_PER_LANGUAGE: usize = 11;

fn main() {
    println!("| Language | Bugs | Line named | Median search | Longest |\n|---|---|---|---|---|");
    for extension in ["py", "js", "ts", "cpp", "java", "go", "rs"] {
        let bugs = planting::bugs(extension, 1);
        let mut runs: Vec<_> = bugs.iter().filter_map(timed).take(BUGS_PER_LANGUAGE).collect();
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let named = runs.iter().filter(|run| run.names_the_line).count();
        if let Some(longest) = runs.last() {
            let median = runs[runs.len() / 2].seconds;
            let times = format!("{median:.1} s | {:.1} s", longest.seconds);
            println!("| `.{extension}` | {} | {named} | {times} |", runs.len());
        }
    }
}

struct Run {
    seconds: f64,
    names_the_line: bool,
}

/// `None` for a change that is harmless, or does not compile.
fn timed(bug: &Planted) -> Option<Run> {
    let folder = tempfile::tempdir().unwrap();
    let mut command = planting::check_command(folder.path(), &bug.name, &bug.wrong);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let _ = child.stdout.as_mut().unwrap().read_exact(&mut [0]);
    let start = Instant::now();
    let output = child.wait_with_output().unwrap();
    let naming = format!("The line to edit is {}:", bug.line);
    (output.status.code() == Some(1)).then(|| Run {
        seconds: start.elapsed().as_secs_f64(),
        names_the_line: String::from_utf8_lossy(&output.stdout).contains(&naming),
    })
}
