//! The languages that a solution can be in. Each is an entry here and a file in `assets/drivers/`.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files::shown;

pub struct Language {
    pub title: &'static str,
    extensions: &'static [&'static str],
    method: &'static str,
    /// The name under which the driver looks for the solution.
    pub saved_as: &'static str,
    /// The driver's file name and its source.
    driver: (&'static str, &'static str),
    /// Goes in front of the first line, so that line numbers stay the author's.
    prefix: &'static str,
    /// Rewrites a line that is at home in a project but not beside the driver.
    adapt: fn(&str) -> &str,
    pub compile: Option<Tool>,
    pub run: Tool,
}

/// A command that is run in the folder with the solution and the driver.
pub struct Tool {
    /// The first that is installed is used. `./NAME` is a file that the compiler made.
    pub programs: &'static [&'static str],
    /// Separated by spaces.
    pub arguments: &'static str,
}

macro_rules! driver {
    ($file:literal) => {
        ($file, include_str!(concat!("../../assets/drivers/", $file)))
    };
}

const COMPILED: Tool = Tool { programs: &["./solution.exe"], arguments: "" };

static LANGUAGES: &[Language] = &[
    Language {
        title: "Python",
        extensions: &["py"],
        method: "calculateMinimumHP",
        saved_as: "solution.py",
        driver: driver!("driver.py"),
        prefix: "",
        adapt: |line| line,
        compile: None,
        run: Tool { programs: &["python3", "python"], arguments: "-B -X utf8 driver.py" },
    },
    Language {
        title: "C++",
        extensions: &["cpp", "cc", "cxx"],
        method: "calculateMinimumHP",
        saved_as: "solution.cpp",
        driver: driver!("driver.cpp"),
        prefix: "",
        adapt: |line| if line.starts_with('#') && line.contains("bits/stdc++") { "" } else { line },
        // The assertions make an index out of range a crash, as it is on LeetCode.
        compile: Some(Tool {
            programs: &["c++", "g++", "clang++"],
            arguments: "-std=c++2a -O1 -fwrapv -pthread -Werror=return-type -D_GLIBCXX_ASSERTIONS \
                        driver.cpp -o solution.exe",
        }),
        run: COMPILED,
    },
    Language {
        title: "Java",
        extensions: &["java"],
        method: "calculateMinimumHP",
        saved_as: "Solution.java",
        driver: driver!("Driver.java"),
        prefix: "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                 import java.io.*; import java.math.*; import dungeondriver.Driver.*; ",
        adapt: adapt_java,
        // Without -UsePerfData, a killed JVM leaves a file in /tmp.
        compile: Some(Tool {
            programs: &["javac"],
            arguments: "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn \
                        -cp . -d . Solution.java Driver.java",
        }),
        run: Tool {
            programs: &["java"],
            arguments: "-XX:-UsePerfData -XX:+UseSerialGC -Djava.io.tmpdir=. -cp . \
                        dungeondriver.Driver",
        },
    },
    Language {
        title: "Rust",
        extensions: &["rs"],
        method: "calculate_minimum_hp",
        saved_as: "solution.rs",
        driver: driver!("driver.rs"),
        prefix: "",
        adapt: |line| if line.starts_with("#![") || line.starts_with("//!") { "" } else { line },
        compile: Some(Tool {
            programs: &["rustc"],
            arguments: "--edition 2021 -C opt-level=1 -A warnings driver.rs -o solution.exe",
        }),
        run: COMPILED,
    },
];

fn adapt_java(line: &str) -> &str {
    let code = line.trim_start();
    if code.starts_with("package ") || code.starts_with("import javafx.util.") {
        code.split_once(';').map_or(line, |(_, rest)| rest)
    } else {
        // A public class would have to be in a file of its own name.
        line.strip_prefix("public ").filter(|rest| rest.starts_with("class ")).unwrap_or(line)
    }
}

impl Language {
    pub fn of(path: &Path) -> Result<&'static Self> {
        let extension = path.extension().unwrap_or_default();
        let fits = |known| extension.eq_ignore_ascii_case(known);
        LANGUAGES.iter().find(|language| language.extensions.iter().any(fits)).with_context(|| {
            let known: Vec<_> = LANGUAGES.iter().flat_map(|it| it.extensions).copied().collect();
            format!(
                "cannot tell the language of {}: the name must end in .{}. \
                 To check a whole program, use `dungeon check -- COMMAND`",
                shown(path),
                known.join(", ."),
            )
        })
    }

    /// Writes the solution at `path`, and the driver, into `folder`.
    pub fn lay_out(&self, path: &Path, folder: &Path) -> Result<()> {
        let source = read_source(path)?;
        ensure!(
            source.contains(self.method),
            "{} has no method {}. To check a program that reads its own input, use \
             `dungeon check -- COMMAND`",
            shown(path),
            self.method,
        );
        let lines: Vec<_> = source.lines().map(self.adapt).collect();
        fs::write(folder.join(self.saved_as), format!("{}{}\n", self.prefix, lines.join("\n")))?;
        Ok(fs::write(folder.join(self.driver.0), self.driver.1)?)
    }
}

fn read_source(path: &Path) -> Result<String> {
    const MOST_BYTES: u64 = 1 << 20;
    let mut bytes = Vec::new();
    let count = File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", shown(path)))?;
    ensure!(count as u64 <= MOST_BYTES, "{} is over 1 MiB, too large for a solution", shown(path));
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}
