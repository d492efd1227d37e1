//! C and C++ are compiled with the sanitizers that work here, and their reports are put plainly.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;

use super::language::{Build, Crash, Program, Purpose, Toolchain, remembered};
use crate::check::run::cpu_limit::CpuLimit;
use crate::check::run::output::Output;
use crate::check::run::stopwatch::Ending;
use crate::check::run::tool::Tool;

/// An empty program that takes longer is hanging, as AddressSanitizer does on some macOS.
const PROBE_TIMEOUT: Duration = Duration::from_secs(3);
const BOTH_SANITIZERS: &str = "-fsanitize=address,undefined";
const CHOICES: [&str; 2] = [BOTH_SANITIZERS, "-fsanitize=undefined"];
/// These make a compiler list every error, on one line each. Neither takes the other's flags.
const LIST_ERRORS_IN_GCC: &str = "-fno-diagnostics-show-caret";
const LIST_ERRORS_IN_CLANG: &str = "-fno-caret-diagnostics -ferror-limit=0";
/// The sanitizers' options. They print a frame as a file and a line, with none of the library's
/// template text.
const OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:\
    dump_registers=0:quarantine_size_mb=16:print_legend=0:print_stacktrace=1:allow_addr2line=1:\
    stack_trace_format='at %s:%l'";

/// What has been found out about the compiler of one language. Each fact is sought only once.
pub struct CompilerFacts {
    /// The first of [`CHOICES`] that works, if any does.
    sanitizer_flag: OnceLock<Option<&'static str>>,
    is_clang: OnceLock<bool>,
}

impl CompilerFacts {
    pub const fn new() -> Self {
        Self { sanitizer_flag: OnceLock::new(), is_clang: OnceLock::new() }
    }
}

/// Compiles the C or C++ file `driver`, which includes the solution, with the sanitizers that work
/// here. `compiler` has the flags of the language, and `facts` caches what is found out about it.
pub fn compile(
    build: &Build,
    mut compiler: Tool,
    driver: &str,
    facts: &CompilerFacts,
) -> Result<Program> {
    let sanitizer_flag =
        remembered(&facts.sanitizer_flag, || working_sanitizers(build, &compiler))?;
    if build.purpose == Purpose::Draft {
        let is_clang = remembered(&facts.is_clang, || is_clang(build, &compiler))?;
        // These few checks compile in a fraction of the time of them all.
        let fewer_checks = |flag: &str| flag.replace("undefined", "signed-integer-overflow,bounds");
        compiler = compiler
            .with_words("-O0 -g0 -w")
            .with_words(if is_clang { LIST_ERRORS_IN_CLANG } else { LIST_ERRORS_IN_GCC })
            .with_all(sanitizer_flag.map(fewer_checks));
    } else {
        compiler = compiler.with_words("-O1 -g1").with_all(sanitizer_flag);
    }
    if sanitizer_flag.is_some() {
        compiler = compiler.with("-fno-sanitize-recover=all");
    }
    compiler = compiler.with("-iquote").with(build.solution.folder());
    build.compile(&compiler.with(driver).with_words("-pthread -lm -o solution.exe"))?;
    let note = match sanitizer_flag {
        Some(BOTH_SANITIZERS) => None,
        Some(_) => Some("AddressSanitizer does not work here, so a bad index can go unnoticed."),
        None => Some("The sanitizers do not work here, so an overflow can go unnoticed."),
    };
    Ok(Program { run: executable(build), notes: note.into_iter().map(String::from).collect() })
}

/// The compiled program, with the sanitizers' options set in its environment.
fn executable(build: &Build) -> Tool {
    let reports_lines = build.purpose != Purpose::Draft;
    let options = format!("{OPTIONS}:symbolize={}", u8::from(reports_lines));
    let program = build.dir.compiled();
    program.with_variable("ASAN_OPTIONS", &options).with_variable("UBSAN_OPTIONS", options)
}

/// Whether `compiler` is clang, by its `--version`, since on a Mac even `gcc` is clang.
fn is_clang(build: &Build, compiler: &Tool) -> Result<bool> {
    let version =
        build.dir.run_compiler(&compiler.clone().with("--version"), build.toolchain.title)?;
    Ok(version.stdout.raw_start().contains("clang"))
}

/// The first `-fsanitize` flag of [`CHOICES`] that works on this machine, which is found by
/// compiling and running an empty program.
fn working_sanitizers(build: &Build, compiler: &Tool) -> Result<Option<&'static str>> {
    let source = build.toolchain.saved_as.replace("solution", "probe");
    build.dir.write(&source, "int main(void) { return 0; }\n")?;
    let program = executable(build);
    let limit = CpuLimit::above(PROBE_TIMEOUT);
    for flag in CHOICES {
        let compiler = compiler.clone().with_all([flag, &source, "-o", "solution.exe"]);
        if build.dir.run_compiler(&compiler, build.toolchain.title)?.is_success
            && let Some(mut process) =
                build.dir.start_solution(&program, &program.programs[0], limit)?
            && matches!(process.finish(PROBE_TIMEOUT)?, Ending::Exited(status) if status.success())
        {
            return Ok(Some(flag));
        }
    }
    Ok(None)
}

/// Words in a report, the name of the mistake that they show, and what it does.
const CRASHES: &[(&str, &str, &str)] = &[
    ("stack-overflow", "endless recursion", "the calls go deeper than the stack allows"),
    ("division by zero", "division by zero", "a number is divided by zero"),
    ("use-after", "use after free", "memory is used after it was given up"),
    ("null pointer", "out of bounds", "it uses an empty vector or a null pointer"),
    ("out of bounds", "out of bounds", OUT_OF_RANGE),
    ("buffer-overflow", "out of bounds", OUT_OF_RANGE),
    ("buffer-underflow", "out of bounds", OUT_OF_RANGE),
    ("insufficient space", "out of bounds", OUT_OF_RANGE),
    ("offset", "out of bounds", OUT_OF_RANGE),
    ("size()' failed", "out of bounds", OUT_OF_RANGE),
    ("out_of_range", "out of bounds", OUT_OF_RANGE),
    ("empty()' failed", "out of bounds", "it takes an element from an empty container"),
    ("called on an empty", "out of bounds", "it takes an element from an empty container"),
];
const OUT_OF_RANGE: &str = "an index is out of range";

/// The first report of a sanitizer or of the standard library in `errors`, as one sentence.
pub fn explain(toolchain: &Toolchain, errors: &Output) -> Option<Crash> {
    const REPORTS: [&str; 6] = [
        "runtime error: ",
        "Assertion '",
        " assertion ",
        "Sanitizer: ",
        "terminate called",
        "libc++abi",
    ];
    let lines = errors.all_lines();
    let is_report = |line: &String| REPORTS.iter().any(|words| line.contains(words));
    let (before, report) = lines.split_at(lines.iter().position(is_report)?);
    // `fopen` gives a null pointer when it is refused, so the line before may have the real cause.
    let is_banner = |line: &&String| line.contains("DEADLYSIGNAL") || line.starts_with("=====");
    if let Some(line_before) = before.iter().rfind(|line| !is_banner(line))
        && let Some(refusal) = Crash::of_refusal(std::slice::from_ref(line_before))
    {
        return Some(refusal);
    }
    let (name, cause) = match overflow(&report[0]) {
        Some(name_and_cause) => name_and_cause,
        None => {
            let &(_, name, cause) = CRASHES.iter().find(|(words, ..)| report[0].contains(words))?;
            (name, cause.into())
        }
    };
    let place = toolchain.line_in_backtrace(report).map(|line| format!(" at line {line}"));
    let (initial, rest) = name.split_at(1);
    let sentence =
        format!("{}{rest}{}: {cause}.", initial.to_uppercase(), place.unwrap_or_default());
    Some(Crash { name, sentence, is_refusal: false })
}

/// The name and the cause of the mistake, if `report` is such as
/// `signed integer overflow: 2147483647 + 1 cannot be represented in type 'int'`.
fn overflow(report: &str) -> Option<(&'static str, String)> {
    let (before, after) = report.split_once(" cannot be represented in type '")?;
    let sum = before.rsplit_once(": ")?.1;
    Some(("signed overflow", format!("{sum} does not fit in type {}", after.split('\'').next()?)))
}
