//! Java's driver finds its way in by reflection, given the names of the class and the method.

use std::path::Path;

use anyhow::Result;

use super::{Built, Recording, Toolchain, asset};
use crate::check::run::build_dir::{BuildDir, Tool};
use crate::check::run::source::{Adaptation, ItemKind, Solution};

pub static JAVA: Toolchain = Toolchain {
    title: "Java",
    extensions: &["java"],
    saved_as: "Solution.java",
    comment: "//",
    empty: asset!("starters/starter.java"),
    can_trace: true,
    build,
    explain: |_| None,
};

const SUPPLIED: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.io.*; import java.math.*; import dungeondriver.Driver.*; ";
/// Without -UsePerfData, a killed JVM leaves a file in /tmp.
const COMPILING: &str = "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC \
    -encoding UTF-8 -nowarn -proc:none -cp . -d . Solution.java Driver.java";
const RUNNING: &str =
    "-XX:-UsePerfData -XX:+UseSerialGC -Xmx768m -Djava.io.tmpdir=. -cp . dungeondriver.Driver";

fn build(solution: &Solution, build_dir: &BuildDir, recording: Recording) -> Result<Built> {
    let mut adaptation = Adaptation::of(solution);
    let entry = adaptation.entry().ok_or_else(|| solution.lacks("calculateMinimumHP(int[][])"))?;
    let mut compiler = Tool::new("javac", COMPILING);
    let mut imports = SUPPLIED.to_owned();
    if recording != Recording::Nothing {
        build_dir.write("Trace.java", asset!("drivers/Trace.java"))?;
        compiler = compiler.with("Trace.java");
        imports += "import static dungeondriver.Trace.*; ";
    }
    let is_bare = entry.item.owners.is_empty();
    let package = gather_header(&mut adaptation, imports, is_bare);
    if recording != Recording::Nothing {
        adaptation.record(recording == Recording::WritesAndReads);
    }
    build_dir.write(JAVA.saved_as, &(adaptation.finished() + if is_bare { "}" } else { "" }))?;
    build_dir.write("Driver.java", asset!("drivers/Driver.java"))?;

    // Its neighbours come second, or a learner's own Stack.java would hide the library's.
    let mut compiled = build_dir.run(&compiler, JAVA.title)?;
    let errors = compiled.stderr.start();
    if errors.contains("cannot find symbol") || errors.contains("does not exist") {
        let root = source_root(solution.folder(), &package);
        compiled = build_dir.run(&compiler.with("-sourcepath").with(root), JAVA.title)?;
    }
    JAVA.ensure_compiled(&compiled, solution, build_dir)?;

    let class = if is_bare { "Solution".into() } else { entry.item.owners.join("$") };
    let class = package.iter().copied().chain([class.as_str()]).collect::<Vec<_>>().join(".");
    let run = Tool::new("java", RUNNING).with(class).with(entry.item.name.text);
    let notes = adaptation.note_on(&entry).into_iter().collect();
    Ok(Built { run: run.with_all(entry.arguments), notes })
}

/// Puts the package and all imports on the first line, and gives the parts of the package's name.
fn gather_header<'a>(
    adaptation: &mut Adaptation<'a>,
    mut imports: String,
    is_bare: bool,
) -> Vec<&'a str> {
    let mut package = Vec::new();
    for item in adaptation.items.iter().filter(|item| item.owners.is_empty()) {
        let tokens = &adaptation.tokens[item.tokens.clone()];
        let words: Vec<_> = tokens.iter().map(|token| token.text).collect();
        if item.kind == ItemKind::Class {
            // A public class would have to be in a file of its own name.
            let mut header = tokens.iter().take_while(|token| token.text != "{");
            if let Some(public) = header.find(|token| token.text == "public") {
                adaptation.edits.remove(public.span());
            }
        } else if let [first @ ("package" | "import"), rest @ ..] = &words[..] {
            adaptation.edits.remove(adaptation.span(item));
            if *first == "package" {
                package = rest.iter().copied().step_by(2).collect();
            } else if rest.first() != Some(&"javafx") {
                imports += &words.join(" ");
            }
        }
    }
    if !package.is_empty() {
        imports.insert_str(0, &format!("package {}; ", package.join(".")));
    }
    adaptation.edits.insert(0, imports + if is_bare { "class Solution { " } else { "" });
    package
}

/// The folder in which the folders of `package` start.
fn source_root<'a>(folder: &'a Path, package: &[&str]) -> &'a Path {
    let is_laid_out = folder.ends_with(package.join("/"));
    folder.ancestors().nth(package.len()).filter(|_| is_laid_out).unwrap_or(folder)
}
