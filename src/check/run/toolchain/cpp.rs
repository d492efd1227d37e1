//! C++ is run as LeetCode runs it: the newest standard, every header, and the sanitizers.

use anyhow::Result;

use super::{Built, Crash, Recording, Toolchain, asset};
use crate::check::run::build_dir::{BuildDir, Finished, Tool};
use crate::check::run::output::Output;
use crate::check::run::source::{Adaptation, ItemKind, Method, Solution};

pub static CPP: Toolchain = Toolchain {
    title: "C++",
    extensions: &["cpp", "cc", "cxx"],
    saved_as: "solution.cpp",
    comment: "//",
    empty: asset!("starters/starter.cpp"),
    can_trace: true,
    build,
    explain,
};

const COMPILERS: &str = "c++ g++ clang++";
/// Newest first, under the names that a compiler knows longest.
const STANDARDS: &[&str] = &["-std=c++2c", "-std=c++2b", "-std=c++2a", "-std=c++17"];
/// Each of the two libraries has its own way to make an index out of range a crash.
const ARGUMENTS: &str = "-O1 -g1 -pthread -Werror=return-type -D_GLIBCXX_ASSERTIONS \
    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST -I headers driver.cpp -o solution.exe";
const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
/// A frame is a file and a line, with none of the library's template text.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:\
    quarantine_size_mb=16:print_legend=0:print_stacktrace=1:stack_trace_format='at %s:%l'";
/// Nearly every solution needs no more than these, which take half the time of them all.
const COMMON_HEADERS: &str = "algorithm array bitset cassert cfloat climits cmath cstdint cstdio \
    cstdlib cstring functional iomanip iostream limits list map memory numeric queue set stack \
    string unordered_map unordered_set vector";
/// The first is GNU's name for the whole library. The rest are for the other libraries.
const OTHER_HEADERS: &str = "bits/stdc++.h any atomic bit cctype charconv chrono cinttypes compare \
    complex concepts ctime deque exception expected format forward_list fstream iterator mdspan \
    mutex numbers optional print random ranges regex span sstream stdexcept string_view thread \
    tuple type_traits utility valarray variant";

fn build(solution: &Solution, build_dir: &BuildDir, recording: Recording) -> Result<Built> {
    let mut adaptation = Adaptation::of(solution);
    let entry = adaptation.entry().ok_or_else(|| solution.lacks("calculateMinimumHP"))?;
    let mut notes: Vec<_> = adaptation.note_on(&entry).into_iter().collect();
    declare_missing_class(&mut adaptation, &entry);
    let mut driver =
        asset!("drivers/driver.cpp").replace("DUNGEON_CALL", &call(&adaptation, &entry));
    if recording != Recording::Nothing {
        adaptation.record(recording == Recording::WritesAndReads);
        build_dir.write("trace.hpp", asset!("drivers/trace.hpp"))?;
        driver.insert_str(0, "#include \"trace.hpp\"\n");
    }
    write_headers(build_dir, &[COMMON_HEADERS])?;
    build_dir.write(CPP.saved_as, &adaptation.finished())?;
    build_dir.write("driver.cpp", &driver)?;

    let compiler = Tool::new(COMPILERS, ARGUMENTS).with(newest_standard(build_dir)?);
    let compiler = compiler.with("-iquote").with(solution.folder());
    let run = ["ASAN_OPTIONS", "UBSAN_OPTIONS"]
        .into_iter()
        .fold(build_dir.compiled(), |run, name| run.setting(name, SANITIZER_OPTIONS));
    let compile = |compiler: &Tool| -> Result<Finished> {
        let compiled = build_dir.run(compiler, CPP.title)?;
        if !compiled.stderr.start().contains(" error: ") || compiled.is_success {
            return Ok(compiled);
        }
        write_headers(build_dir, &[COMMON_HEADERS, OTHER_HEADERS])?;
        build_dir.run(compiler, CPP.title)
    };
    let mut compiled = compile(&compiler.clone().with_all(SANITIZERS))?;
    let are_sanitizers_broken = if compiled.is_success {
        !build_dir.run(&run.clone().setting("DUNGEON_ONLY_START", "1"), CPP.title)?.is_success
    } else {
        let errors = compiled.stderr.start();
        ["asan", "ubsan", "-fsanitize"].iter().any(|word| errors.contains(word))
    };
    if are_sanitizers_broken {
        compiled = compile(&compiler)?;
        notes.push("The sanitizers do not work here, so an overflow can go unnoticed.".into());
    }
    CPP.ensure_compiled(&compiled, solution, build_dir)?;
    Ok(Built { run, notes })
}

/// Ours stands in for `<bits/stdc++.h>`, which the driver and many solutions include.
fn write_headers(build_dir: &BuildDir, lists: &[&str]) -> Result<()> {
    let include =
        |name| format!("#if __has_include_next(<{name}>)\n#include_next <{name}>\n#endif\n");
    let names = lists.iter().flat_map(|list| list.split_whitespace());
    build_dir.write("headers/bits/stdc++.h", &names.map(include).collect::<String>())
}

fn newest_standard(build_dir: &BuildDir) -> Result<&'static str> {
    for standard in STANDARDS {
        if build_dir.run(&Tool::new(COMPILERS, "-E -x c++ -").with(standard), CPP.title)?.is_success
        {
            return Ok(standard);
        }
    }
    Ok(STANDARDS[STANDARDS.len() - 1])
}

fn is_class(adaptation: &Adaptation, name: &str) -> bool {
    adaptation.items.iter().any(|item| item.kind == ItemKind::Class && item.name.text == name)
}

/// InterviewBit has `int Solution::method(...)`, and keeps the class out of sight.
fn declare_missing_class(adaptation: &mut Adaptation, entry: &Method) {
    let item = &entry.item;
    let Some(class) = item.qualifier.filter(|class| !is_class(adaptation, class)) else { return };
    let header =
        adaptation.tokens[item.tokens.clone()].iter().take_while(|token| token.text != "{");
    let signature = header.map(|token| token.text).collect::<Vec<_>>().join(" ");
    let signature = signature.replacen(&format!("{class} ::"), "", 1);
    adaptation
        .edits
        .insert(adaptation.span(item).start, format!("struct {class} {{ {signature}; }}; "));
}

fn call(adaptation: &Adaptation, Method { item, arguments }: &Method) -> String {
    let scopes: Vec<_> = item.owners.iter().copied().chain(item.qualifier).collect();
    let is_method =
        item.qualifier.is_some() || scopes.last().is_some_and(|it| is_class(adaptation, it));
    let scope: String = scopes.iter().map(|scope| format!("::{scope}")).collect();
    let owner = if is_method { format!("std::make_unique<{scope}>()->") } else { scope + "::" };
    format!("{owner}{}({})", item.name.text, arguments.join(", "))
}

/// The words of a sanitizer or a library, the name of the mistake, and what it does.
const CRASHES: &[(&str, &str, &str)] = &[
    ("stack-overflow", "endless recursion", "the calls go deeper than the stack allows"),
    ("division by zero", "division by zero", "a number is divided by zero"),
    ("use-after", "use after free", "memory is used after it was given up"),
    ("null pointer", "out of bounds", "it uses an empty vector or a null pointer"),
    ("out of bounds for type", "out of bounds", OUT_OF_RANGE),
    ("buffer-overflow", "out of bounds", OUT_OF_RANGE),
    ("buffer-underflow", "out of bounds", OUT_OF_RANGE),
    ("insufficient space", "out of bounds", OUT_OF_RANGE),
    ("offset", "out of bounds", OUT_OF_RANGE),
    ("size()' failed", "out of bounds", OUT_OF_RANGE),
    ("out_of_range", "out of bounds", OUT_OF_RANGE),
    ("empty()' failed", "out of bounds", "it takes an element from an empty container"),
];
const OUT_OF_RANGE: &str = "an index is out of range";

fn explain(errors: &Output) -> Option<Crash> {
    let lines = errors.all_lines();
    let is_report = |line: &String| {
        ["runtime error: ", "Assertion '", "Sanitizer: ", "terminate called"]
            .iter()
            .any(|it| line.contains(it))
    };
    let report = &lines[lines.iter().position(is_report)?..];
    let (name, what) =
        overflow(&report[0]).map(|what| ("signed overflow", what)).or_else(|| {
            let (_, name, what) = CRASHES.iter().find(|crash| report[0].contains(crash.0))?;
            Some((*name, what.to_string()))
        })?;
    let place = CPP.line_in(report).map(|line| format!(" at line {line}"));
    let (initial, rest) = name.split_at(1);
    let sentence =
        format!("{}{rest}{}: {what}.", initial.to_uppercase(), place.unwrap_or_default());
    Some(Crash { name, sentence })
}

/// From `signed integer overflow: 2147483647 + 1 cannot be represented in type 'int'`.
fn overflow(report: &str) -> Option<String> {
    let (before, after) = report.split_once(" cannot be represented in type '")?;
    let (sum, kind) = (before.rsplit_once(": ")?.1, after.split('\'').next()?);
    Some(format!("{sum} does not fit in type {kind}"))
}
