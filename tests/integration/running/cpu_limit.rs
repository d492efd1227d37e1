//! The kernel's limit on processor time, which every program is started under.

use std::num::NonZeroUsize;
use std::thread;

use super::toolchains::check_under;
use crate::check::{Run, check_in, check_with, folder_of};
use crate::marks::RIGHT;

/// The seconds for each core in the report of a program that printed `limit=SECONDS`.
fn limit_per_core(run: &Run) -> usize {
    let after = run.text.rsplit_once("limit=").expect(&run.text).1;
    let seconds: usize =
        after.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap();
    seconds / thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

const PRINTS_LIMIT: &str = "echo limit=$(ulimit -H -t) >&2; exit 1";

#[test]
fn a_command_and_a_compiler_have_a_hard_limit_well_above_their_time() {
    let command = |timeout| check_with(&[timeout, "--", "sh", "-c", PRINTS_LIMIT], |it| it);
    assert_eq!(limit_per_core(&command("--timeout=5")), 30);
    assert_eq!(limit_per_core(&command("--timeout=100")), 410);
    let source = "int calculateMinimumHP(int** g, int m, int* n) { return 1; }";
    assert_eq!(limit_per_core(&check_under(&[("cc", PRINTS_LIMIT)], "a.c", source)), 490);
}

#[test]
#[ignore = "needs Python"]
fn a_slow_right_solution_gets_a_new_process_before_it_nears_the_limit() {
    // Sleeping counts as work. With this timeout, the limit is 14 seconds for each core.
    let slow = "
import time
slept, solve = [], Solution.calculateMinimumHP
def slowly(self, dungeon):
    slept.append(0.04)
    assert sum(slept) < 8
    time.sleep(0.04)
    return solve(self, dungeon)
Solution.calculateMinimumHP = slowly";
    check_in(folder_of(&[("a.py", &format!("{RIGHT}{slow}"))]).path(), "a.py --timeout=1")
        .says(0, &[]);
}

#[test]
#[ignore = "needs Python"]
fn a_solution_has_a_hard_limit_too() {
    let prints = "import resource
def calculateMinimumHP(g): raise Exception('limit' + f'={resource.getrlimit(resource.RLIMIT_CPU)[1]}')";
    let folder = folder_of(&[("a.py", prints)]);
    assert_eq!(limit_per_core(&check_in(&folder, "a.py")), 30);
}
