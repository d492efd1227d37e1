//! Java's driver finds its way in by reflection, given the names of the class and the method.

use std::path::Path;

use anyhow::Result;

use super::language::{Build, Program, Purpose, SourceLanguage, Toolchain, asset};
use crate::check::run::build_dir::real_path;
use crate::check::run::source::tokens::text_at;
use crate::check::run::source::{Adaptation, ItemKind, Solution};
use crate::check::run::tool::Tool;
use crate::text::harmless;

pub static JAVA: Toolchain = Toolchain {
    title: "Java",
    language: SourceLanguage::Java,
    extensions: "java",
    saved_as: "Solution.java",
    empty: asset!("starters/starter.java"),
    can_trace: true,
    has_second_try: true,
    make,
    explain: |_, _| None,
};

/// The imports that LeetCode writes for you, and those of our driver.
const SUPPLIED: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.io.*; import java.math.*; import dungeondriver.Driver.*; \
    import static dungeondriver.Driver.dungeon_edit; ";
/// Without -UsePerfData, a killed JVM leaves a file in /tmp.
const COMPILING: &str = "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC \
    -J-Duser.language=en -Xmaxerrs 1000 -encoding UTF-8 -nowarn -proc:none -cp . -d . Solution.java Driver.java";
const RUNNING: &str = "-XX:-UsePerfData -XX:+UseSerialGC -Xmx768m -Djava.io.tmpdir=. -cp .";

/// Compiles the Java solution with its driver, and gives the `java` command that runs them.
fn make(build: &Build) -> Result<Program> {
    let Build { solution, dir, .. } = build;
    let mut adaptation = Adaptation::of(solution);
    let entry = adaptation.entry().ok_or_else(|| solution.lacks("calculateMinimumHP(int[][])"))?;
    let mut compiler = Tool::new("javac", COMPILING);
    let mut imports = SUPPLIED.to_owned();
    if let Purpose::Trace { reads } = build.purpose {
        adaptation.add_tracing(reads);
        dir.write("Trace.java", asset!("drivers/Trace.java"))?;
        compiler = compiler.with("Trace.java");
        imports += "import static dungeondriver.Trace.*; ";
    }
    let lacks_class = entry.item.owners.is_empty();
    let package = complete_header(&mut adaptation, imports, lacks_class);
    let end_of_added_class = if lacks_class { "}" } else { "" };
    build.save(&(adaptation.finished() + end_of_added_class))?;
    dir.write("Driver.java", asset!("drivers/Driver.java"))?;

    // The files beside it wait for the second try, or a learner's own Stack.java would hide the
    // library's.
    if build.is_second_try {
        let root = source_root(solution.folder(), &package);
        compiler = compiler.with("-sourcepath").with(root);
        compiler.libraries.push(root.into());
    }
    build.compile_with(&compiler, |messages| with_authors_lines(messages, solution))?;

    let class = if lacks_class { "Solution".into() } else { entry.item.owners.join("$") };
    let class = package.iter().copied().chain([class.as_str()]).collect::<Vec<_>>().join(".");
    // A draft gets 2 MiB: many edits recurse for ever, and the usual stack is slow to fill.
    let small_stack = (build.purpose == Purpose::Draft).then_some("-Ddungeon.stack=2");
    let mut run = Tool::new("java", RUNNING)
        .with_all(small_stack)
        .with("dungeondriver.Driver")
        .with(class)
        .with(entry.item.name.text);
    // The first `java` on the PATH may be too old for what this `javac` writes.
    if let Ok(javac) = which::which("javac")
        && let Ok(javac) = real_path(javac)
    {
        run.programs.insert(0, javac.with_file_name("java"));
    }
    Ok(Program { run: run.with_all(&entry.arguments), notes: adaptation.notes_on(&entry) })
}

/// Makes the top of our copy fit to compile: adds `imports` after the file's own, takes `public`
/// off its classes, and opens `class Solution {` if the method `lacks_class`. Returns the parts of
/// the package's name, such as `["com", "ann"]`.
fn complete_header<'a>(
    adaptation: &mut Adaptation<'a>,
    mut imports: String,
    lacks_class: bool,
) -> Vec<&'a str> {
    let mut package = Vec::new();
    let mut header_end = 0;
    let mut is_in_header = true;
    for item in adaptation.items.iter().filter(|item| item.owners.is_empty()) {
        let tokens = &adaptation.tokens[item.tokens.clone()];
        let span = adaptation.span(item);
        // The JDK lacks JavaFX, and the driver supplies its `Pair`.
        let is_needed = item.name.text == "import" && text_at(tokens, 1) != "javafx";
        match item.name.text {
            "package" if is_in_header => {
                // Every second token of `package com . ann ;` is a part of the name.
                package = tokens.iter().skip(1).step_by(2).map(|token| token.text).collect();
                header_end = span.end;
            }
            "import" if is_in_header && is_needed => header_end = span.end,
            // Those of a second attempt, which was pasted below the first, move up.
            "package" | "import" => {
                if is_needed {
                    imports += &adaptation.source[span.clone()].replace('\n', " ");
                }
                adaptation.edits.remove(span);
            }
            _ => is_in_header = false,
        }
        // A public class would have to be in a file of its own name.
        let public = adaptation.header(item).find(|token| token.text == "public");
        if let Some(public) = public
            && item.kind == ItemKind::Class
        {
            adaptation.edits.remove(public.span());
        }
    }
    adaptation
        .edits
        .insert(header_end, imports + if lacks_class { "class Solution { " } else { "" });
    package
}

/// javac's `messages`, made to quote the author's lines. Below each error javac quotes the line of
/// our edited copy, and then a caret. Where the two lines differ, the author's takes its place, and
/// the caret, which would point astray, is dropped.
fn with_authors_lines(mut messages: Vec<String>, solution: &Solution) -> Vec<String> {
    let own: Vec<_> = solution.text.lines().map(harmless).collect();
    for index in 0..messages.len() {
        let Some([error, quoted, caret]) = messages.get_mut(index..index + 3) else { break };
        let Some(line) = JAVA.line_after(":", error) else { continue };
        if caret.trim() != "^" || own.get(line.wrapping_sub(1)) == Some(quoted) {
            continue;
        }
        // An import that we moved to the top has another line number, so it is found by its text.
        let before_caret = quoted.get(..caret.len()).unwrap_or_default();
        let start = before_caret.rfind(';').map_or(0, |semicolon| semicolon + 1);
        let statement = quoted[start..].split_inclusive(';').next().unwrap_or_default().trim();
        let moved =
            own.iter().position(|it| statement.starts_with("import") && it.contains(statement));
        let own_line = moved.map_or(line, |index| index + 1);
        *error = error.replacen(&format!(":{line}:"), &format!(":{own_line}:"), 1);
        *quoted = own.get(own_line.wrapping_sub(1)).cloned().unwrap_or_default();
        caret.clear();
    }
    messages.retain(|message| !message.is_empty());
    messages
}

/// The root of the source tree that `folder` is in: `src` for `src/com/ann` and the package
/// `com.ann`. It is `folder` itself if the path does not end as the package does.
fn source_root<'a>(folder: &'a Path, package: &[&str]) -> &'a Path {
    let is_laid_out = folder.ends_with(package.join("/"));
    folder.ancestors().nth(package.len()).filter(|_| is_laid_out).unwrap_or(folder)
}
