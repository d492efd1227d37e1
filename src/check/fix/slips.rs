//! Reads the table of slips, and lists the edits that it allows in a file.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::code::{code, readable};
use super::edit::Edit;
use super::pattern::Match;
use crate::check::run::Language;
use crate::check::run::source::Splice;
use crate::check::run::source::tokens::Token;

const TABLE: &str = include_str!("../../../assets/slips.txt");

type Macros = HashMap<&'static str, Vec<&'static str>>;

/// The likeliest slips come first, and among those of a kind the nearest to line `near`.
pub fn edits(source: &str, language: Language, near: Option<usize>) -> Vec<Edit> {
    let text = readable(source, language);
    let code = code(&text);
    let distance = |edit: &Edit| near.map(|near| near.abs_diff(edit.line(source)));
    let mut macros = Macros::new();
    let mut all = Vec::new();
    for section in TABLE.split("\n== ") {
        let (heading, lines) = section.split_once('\n').unwrap_or_default();
        let (name, hint) = heading.split_once(": ").unwrap_or_default();
        let mut single = Vec::new();
        let mut repeated = Vec::new();
        for line in lines.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (tags, rule) = line.split_once(" | ").unwrap_or(("", line));
            let languages: Vec<_> = tags.split_whitespace().filter(|&tag| tag != "each").collect();
            if !languages.is_empty() && !languages.contains(&language.into()) {
                continue;
            }
            if let Some((name, choices)) = rule.split_once(" = ").filter(|_| !rule.contains('→'))
            {
                macros.insert(name, choices.split(" / ").collect());
                continue;
            }
            let rules = expanded(rule, &macros);
            let places = rules.iter().flat_map(|rule| splices(rule, source, &code));
            let found: Vec<_> = places.map(|splices| Edit { name, hint, splices }).collect();
            if tags.contains("each") {
                repeated.extend(together(&found));
            }
            single.extend(found);
        }
        single.sort_by_cached_key(distance);
        all.extend(single.into_iter().chain(repeated));
    }
    // An edit goes by the first name that it gets. It must leave each line where it is.
    let line_count = source.lines().count();
    let mut seen = HashSet::from([Vec::new()]);
    all.retain(|edit| {
        edit.applied(source).lines().count() == line_count && seen.insert(edit.as_fix(source).lines)
    });
    all
}

/// `rule`, once for each choice of each macro in it.
fn expanded(rule: &str, macros: &Macros) -> Vec<String> {
    let Some((_, rest)) = rule.split_once('@') else { return vec![rule.into()] };
    let letters = rest.chars().take_while(char::is_ascii_alphabetic);
    let name: String = ['@'].into_iter().chain(letters).collect();
    let choices = macros.get(name.as_str()).into_iter().flatten();
    choices.flat_map(|choice| expanded(&rule.replace(&name, choice), macros)).collect()
}

/// What `rule` does to the source, in each place where it fits.
fn splices(rule: &str, source: &str, code: &[Token]) -> Vec<Vec<Splice>> {
    let (pattern, rest) = rule.split_once('→').unwrap_or_default();
    let mut parts = rest.split(" given ");
    let replacements = parts.next().unwrap_or_default().trim().split(" & ");
    let mut matches = Match::default().extended(pattern, code);
    for context in parts {
        matches = matches.iter().flat_map(|found| found.extended(context, code)).collect();
    }
    let bytes = |tokens: &Range<usize>| code[tokens.start].start..code[tokens.end - 1].end();
    let filled = |replacement: &str, found: &Match| {
        let mut pieces = replacement.split('$');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |text, piece| match piece.chars().next().and_then(|it| found.hole(it)) {
            Some(held) => text + &source[bytes(&held)] + &piece[1..],
            None => text + "$" + piece,
        })
    };
    let spliced = |found: &Match| {
        let pairs = found.marked.iter().zip(replacements.clone().cycle());
        pairs.map(|(marked, replacement)| (bytes(marked), filled(replacement, found))).collect()
    };
    matches.iter().map(spliced).collect()
}

/// All of `edits` at once. Of two that overlap, the first is made.
fn together(edits: &[Edit]) -> Option<Edit> {
    let mut splices: Vec<_> = edits.iter().flat_map(|edit| edit.splices.clone()).collect();
    splices.sort_by_key(|(span, _)| span.start);
    splices.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    Some(Edit { splices, ..*edits.first()? })
}

#[cfg(test)]
mod tests {
    use super::Language::*;
    use super::*;

    #[test]
    fn edits_are_written_as_a_person_would_and_named_by_their_kind() {
        for (language, was, becomes, name) in [
            (
                Python,
                "a = max(0, b - g[r]) # max(0,",
                "a = max(1, b - g[r]) # max(0,",
                "clamp to 0",
            ),
            (Python, "t = [[0] * n] * (m+1)", "t = [[0] * n for _ in range(m+1)]", "shared rows"),
            (Python, "x = f(a // 2, r+1)", "x = f(a // 2, r)", "off by one"),
            (
                Java,
                "x = Math.min(a, b) - g[r][c];",
                "x = Math.max(1, Math.min(a, b) - g[r][c]);",
                "no clamp",
            ),
            (Cpp, "vector<int> t(n, 0);", "vector<int> t(n, 1e9);", "border won"),
            (C, "if (x < 0)\n x = 0;", "if (x < 1)\n x = 1;", "clamp to 0"),
            (Rust, "for r in 0..m - 1 {}", "for r in (0..m - 1).rev() {}", "read before written"),
            (JavaScript, "k = `${r}${c}`; f(r, c)", "k = `${r},${c}`; f(r, c)", "memo key"),
        ] {
            let found =
                edits(was, language, None).into_iter().find(|it| it.applied(was) == becomes);
            assert_eq!(found.map(|edit| edit.name), Some(name), "{was}");
        }
    }

    #[test]
    fn types_comments_and_strings_are_left_alone() {
        assert!(edits("map<int, pair<int, int>> m; // a < b", Cpp, None).is_empty());
        assert!(edits("'''\nmax(0, é)\n'''\n# a < b", Python, None).is_empty());
    }

    #[test]
    fn every_macro_in_the_table_is_defined() {
        for rest in TABLE.split('@').skip(1) {
            let name: String = rest.chars().take_while(char::is_ascii_alphabetic).collect();
            assert!(TABLE.contains(&format!("@{name} = ")), "{name}");
        }
    }
}
