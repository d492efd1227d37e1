//! C++ is run as LeetCode runs it: the newest standard, every header, and the sanitizers.

use std::sync::OnceLock;

use anyhow::Result;

use super::language::{Build, Program, Purpose, SourceLanguage, Toolchain, asset, remembered};
use super::sanitizers::{self, CompilerFacts};
use crate::check::run::build_dir::BuildDir;
use crate::check::run::source::{Adaptation, Method, Solution};
use crate::check::run::tool::Tool;

pub static CPP: Toolchain = Toolchain {
    title: "C++",
    language: SourceLanguage::Cpp,
    extensions: "cpp cc cxx hpp h",
    saved_as: "solution.cpp",
    empty: asset!("starters/starter.cpp"),
    can_trace: true,
    has_second_try: true,
    make,
    explain: sanitizers::explain,
};

const COMPILERS: &str = "c++ g++ clang++";
/// The standards to try, newest first, under the names that a compiler knows longest.
const STANDARDS: &[&str] = &["-std=c++2c", "-std=c++2b", "-std=c++2a", "-std=c++17"];
/// libstdc++ and libc++ each have their own way to make an index out of range a crash. Of libc++'s
/// modes, only this one says what went wrong.
const ARGUMENTS: &str = "-Werror=return-type -D_GLIBCXX_ASSERTIONS \
    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG -I headers";
/// Nearly every solution needs no more than these, which take half the time of them all.
const COMMON_HEADERS: &str = "algorithm array bitset cassert cfloat climits cmath cstdint cstdio \
    cstdlib cstring functional iomanip iostream limits list map memory numeric queue set stack \
    string unordered_map unordered_set vector";
/// The headers that the second try adds. The first is GNU's whole library, which others lack.
const OTHER_HEADERS: &str = "bits/stdc++.h any atomic bit cctype charconv chrono cinttypes compare \
    complex concepts ctime deque exception expected format forward_list fstream iterator mdspan \
    mutex numbers optional print random ranges regex span sstream stdexcept string_view thread \
    tuple type_traits utility valarray variant";

/// Compiles the C++ solution with its driver, and with tracing if the build is for that.
fn make(build: &Build) -> Result<Program> {
    static FACTS: CompilerFacts = CompilerFacts::new();
    static STANDARD: OnceLock<&str> = OnceLock::new();
    let Build { solution, dir, .. } = build;
    let headers = own_headers(solution);
    let headers: Vec<_> = headers.iter().map(Adaptation::of).collect();
    let mut adaptation = Adaptation::of(solution);
    let has_c_signature = |entry: &Method| entry.arguments == ["grid", "rows", "widths"];
    let entry = adaptation.entry().or_else(|| headers.iter().find_map(Adaptation::entry));
    let entry = entry
        .filter(|entry| !has_c_signature(entry))
        .ok_or_else(|| solution.lacks("calculateMinimumHP(vector<vector<int>>&)"))?;
    let is_class = |name: &str| headers.iter().chain([&adaptation]).any(|it| it.has_class(name));
    let mut driver =
        asset!("drivers/driver.cpp").replace("DUNGEON_CALL", &call_expression(&entry, is_class));
    let is_in_the_file_itself = adaptation.entry().is_some();
    if let Some(class) = entry.item.qualifier.filter(|class| !is_class(class))
        && is_in_the_file_itself
    {
        declare_missing_class(&mut adaptation, class, &entry);
    }
    if let Purpose::Trace { reads } = build.purpose {
        adaptation.add_tracing(reads);
        dir.write("trace.hpp", asset!("drivers/trace.hpp"))?;
        driver.insert_str(0, "#include \"trace.hpp\"\n");
    }
    write_bits_stdcpp_header(build)?;
    build.save(&adaptation.finished())?;
    dir.write("driver.cpp", &driver)?;
    let standard = remembered(&STANDARD, || newest_standard(dir))?;
    let compiler = Tool::new(COMPILERS, ARGUMENTS).with(standard);
    let mut program = sanitizers::compile(build, compiler, "driver.cpp", &FACTS)?;
    program.notes.extend(adaptation.notes_on(&entry));
    Ok(program)
}

/// The headers that the solution includes in quotes, where its class may be.
fn own_headers(solution: &Solution) -> Vec<Solution> {
    let includes = solution.text.lines().filter(|line| line.trim_start().starts_with('#'));
    let names = includes.filter_map(|line| line.split('"').nth(1));
    let paths = names.filter(|name| name.contains(".h")).map(|name| solution.folder().join(name));
    paths.filter(|path| path.is_file()).filter_map(|path| Solution::read(&path).ok()).collect()
}

/// Writes our own `<bits/stdc++.h>`, which the driver and many solutions include. GNU's brings in
/// the whole standard library, which is slow, and other libraries have none. Ours includes the
/// common headers, and the rest only on the second try, after the file has failed to compile.
fn write_bits_stdcpp_header(build: &Build) -> Result<()> {
    // Each is skipped where the library lacks it. `_next` looks past our own folder of headers.
    let include_if_present =
        |name| format!("#if __has_include_next(<{name}>)\n#include_next <{name}>\n#endif\n");
    let others = if build.is_second_try { OTHER_HEADERS } else { "" };
    let names = COMMON_HEADERS.split_whitespace().chain(others.split_whitespace());
    build.dir.write("headers/bits/stdc++.h", &names.map(include_if_present).collect::<String>())
}

/// The first of [`STANDARDS`] that the compiler takes.
fn newest_standard(dir: &BuildDir) -> Result<&'static str> {
    // clang 14 miscompiles C++23's `if consteval`, on which GNU's checks of an index rest.
    let probe = "#if __clang_major__ == 14 && __cplusplus > 202002\n#error\n#endif\n";
    dir.write("standard.cpp", probe)?;
    for standard in STANDARDS {
        let preprocessor = Tool::new(COMPILERS, "-E standard.cpp").with(standard);
        if dir.run_compiler(&preprocessor, CPP.title)?.is_success {
            return Ok(standard);
        }
    }
    Ok(STANDARDS[STANDARDS.len() - 1])
}

/// Declares `class` for a file that has only `int Solution::method(...) {...}`. InterviewBit's
/// solutions are written so, since that site declares the class for them.
fn declare_missing_class(adaptation: &mut Adaptation, class: &str, Method { item, .. }: &Method) {
    let signature = adaptation.header(item).map(|token| token.text).collect::<Vec<_>>().join(" ");
    let signature = signature.replacen(&format!("{class} ::"), "", 1);
    let start = adaptation.span(item).start;
    adaptation.edits.insert(start, format!("struct {class} {{ {signature}; }}; "));
}

/// The C++ expression with which the driver calls `entry`: `::minPoints(grid)` for a free function,
/// or `std::make_unique<::Solution>()->minPoints(grid)` for a method.
fn call_expression(entry: &Method, is_class: impl Fn(&str) -> bool) -> String {
    let item = &entry.item;
    let scopes: Vec<_> = item.owners.iter().copied().chain(item.qualifier).collect();
    let is_method = item.qualifier.is_some() || scopes.last().is_some_and(|it| is_class(it));
    let scope: String = scopes.iter().map(|scope| format!("::{scope}")).collect();
    let owner = if is_method { format!("std::make_unique<{scope}>()->") } else { scope + "::" };
    owner + &entry.call()
}
