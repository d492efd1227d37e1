//! Reads the table of slips, and lists the edits that it allows in a file.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::code::matchable_tokens;
use super::edit::Edit;
use super::indentation;
use super::pattern::Match;
use super::proved::edited_lines;
use crate::check::run::SourceLanguage;
use crate::check::run::source::Splice;
use crate::check::run::source::outline::function_bodies;
use crate::check::run::source::tokens::{Token, in_c_like_syntax};

const TABLE: &str = include_str!("../../../assets/slips.txt");

type Macros = HashMap<&'static str, Vec<&'static str>>;

/// A section of the table: one kind of slip, with the rules that mend it.
struct Kind {
    name: &'static str,
    hint: &'static str,
    rules: Vec<Rule>,
}

/// A line of the table.
struct Rule {
    /// `PATTERN → REPLACEMENT`, once for each choice of each macro in the line.
    forms: Vec<String>,
    /// The tag `each`: one more edit makes the change in all its places.
    is_tried_everywhere_at_once: bool,
    /// The tag `same`: one more edit makes it in all the places that hold the same text.
    is_tried_on_equal_texts_at_once: bool,
}

/// Lists the small edits that might mend `source`, by the rules of the table of slips.
/// The likeliest slips come first, and among those of a kind the nearest to line `near`.
pub fn edits(source: &str, language: SourceLanguage, near: Option<usize>) -> Vec<Edit> {
    let text = in_c_like_syntax(source, language);
    let code = matchable_tokens(&text);
    let mut all = Vec::new();
    for Kind { name, hint, rules } in kinds_of_slip(language) {
        let mut in_one_place = Vec::new();
        let mut in_several = Vec::new();
        for rule in rules {
            let places = rule.forms.iter().flat_map(|form| splices_by_place(form, source, &code));
            let found: Vec<_> = places.map(|splices| Edit { name, hint, splices }).collect();
            if rule.is_tried_everywhere_at_once {
                in_several.extend(combined(&found));
            }
            if rule.is_tried_on_equal_texts_at_once {
                in_several.extend(combined_by_text(&found, source));
            }
            in_one_place.extend(found);
        }
        if let Some(near) = near {
            in_one_place.sort_by_cached_key(|edit| near.abs_diff(edit.line(source)));
        }
        all.extend(in_one_place);
        all.extend(in_several);
    }
    if language == SourceLanguage::Python {
        all.extend(indentation::edits(source));
    }
    worth_trying(all, source, language)
}

/// `edits` without those that touch `main` or a function's closing brace, change the number of
/// lines, or change nothing. Of several with the same result only the first is kept, so the
/// likeliest slip gives it its name.
fn worth_trying(mut edits: Vec<Edit>, source: &str, language: SourceLanguage) -> Vec<Edit> {
    for function in function_bodies(source, language) {
        let last_brace = function.body.end..function.body.end + 1;
        edits.retain(|edit| !edit.touches(&last_brace));
        if function.is_main {
            edits.retain(|edit| !edit.touches(&function.body));
        }
    }
    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for edit in edits {
        let edited = edit.applied_to(source);
        if edited == source || edited.lines().count() != source.lines().count() {
            continue;
        }
        let is_new = seen.insert(edited_lines(source, &edited));
        if is_new {
            kept.push(edit);
        }
    }
    kept
}

/// Parses `assets/slips.txt` into the kinds of slip, each with its rules for `language`. A line
/// there is a heading `== NAME: HINT`, a macro `@NAME = ONE / OTHER` or a rule
/// `PATTERN → REPLACEMENT`. The last two may start with `TAGS | `.
fn kinds_of_slip(language: SourceLanguage) -> Vec<Kind> {
    let mut macros = Macros::new();
    let mut kinds = Vec::<Kind>::new();
    for line in TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix("== ") {
            let (name, hint) = heading.split_once(": ").unwrap_or_default();
            kinds.push(Kind { name, hint, rules: Vec::new() });
            continue;
        }
        let (tags, rule) = line.split_once(" | ").unwrap_or(("", line));
        let (scopes, languages): (Vec<_>, Vec<_>) =
            tags.split_whitespace().partition(|&tag| tag == "each" || tag == "same");
        if !languages.is_empty() && !languages.contains(&language.into()) {
            continue;
        }
        if !rule.contains('→') {
            let (name, choices) = rule.split_once(" = ").unwrap_or_default();
            macros.insert(name, choices.split(" / ").collect());
        } else if let Some(kind) = kinds.last_mut() {
            kind.rules.push(Rule {
                forms: with_macros_expanded(rule, &macros),
                is_tried_everywhere_at_once: scopes.contains(&"each"),
                is_tried_on_equal_texts_at_once: scopes.contains(&"same"),
            });
        }
    }
    kinds
}

/// `rule`, once for each choice of each macro in it: with `@sign = + / -`, `a @sign 1` gives
/// `a + 1` and `a - 1`.
fn with_macros_expanded(rule: &str, macros: &Macros) -> Vec<String> {
    let Some((_, rest)) = rule.split_once('@') else { return vec![rule.into()] };
    let letters: String = rest.chars().take_while(char::is_ascii_alphabetic).collect();
    let name = format!("@{letters}");
    let choices = macros.get(name.as_str()).into_iter().flatten();
    choices.flat_map(|choice| with_macros_expanded(&rule.replace(&name, choice), macros)).collect()
}

/// The changes that `rule` makes to `source`, as a list for each place where it fits. A rule is
/// `PATTERN → REPLACEMENT`, where `ONE & OTHER` replaces the pattern's marked parts in turn, and
/// each `given PATTERN` after that must also fit somewhere in the file.
fn splices_by_place(rule: &str, source: &str, code: &[Token]) -> Vec<Vec<Splice>> {
    let (pattern, rest) = rule.split_once('→').unwrap_or_default();
    let mut parts = rest.split(" given ");
    let replacements = parts.next().unwrap_or_default().trim().split(" & ");
    let mut matches = Match::find_all(pattern, code);
    for context in parts {
        matches = matches.iter().flat_map(|found| found.extended_by(context, code)).collect();
    }
    let mut places = Vec::new();
    for found in matches {
        let mut splices = Vec::new();
        for (marked, replacement) in found.marked.iter().zip(replacements.clone().cycle()) {
            splices.push((
                bytes_of(marked, code),
                with_holes_filled(replacement, &found, source, code),
            ));
        }
        places.push(in_order(splices));
    }
    places
}

/// `replacement`, with each hole such as `$x` replaced by the source that it matched in `found`.
/// Any other `$` stays.
fn with_holes_filled(replacement: &str, found: &Match, source: &str, code: &[Token]) -> String {
    let mut pieces = replacement.split('$');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.chars().next().and_then(|name| found.hole(name)) {
            Some(held) => text += &format!("{}{}", &source[bytes_of(&held, code)], &piece[1..]),
            None => text += &format!("${piece}"),
        }
    }
    text
}

/// The bytes of the source that a range of the tokens in `code` covers.
fn bytes_of(tokens: &Range<usize>, code: &[Token]) -> Range<usize> {
    code[tokens.start].start..code[tokens.end - 1].end()
}

/// One edit that makes all of `edits`, under the name of the first. `None` if there are none.
fn combined(edits: &[Edit]) -> Option<Edit> {
    let splices = edits.iter().flat_map(|edit| edit.splices.clone()).collect();
    Some(Edit { splices: in_order(splices), ..*edits.first()? })
}

/// `splices` by their place in the source. Of two that overlap, the one that starts first is kept.
fn in_order(mut splices: Vec<Splice>) -> Vec<Splice> {
    splices.sort_by_key(|(span, _)| span.start);
    splices.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    splices
}

/// One edit for each text that `edits` replace, which replaces it in all its places: every `999`,
/// say.
fn combined_by_text(edits: &[Edit], source: &str) -> Vec<Edit> {
    let replaced = |edit: &Edit| &source[edit.splices[0].0.clone()];
    let mut seen = Vec::new();
    let mut joined = Vec::new();
    for text in edits.iter().map(replaced) {
        if !seen.contains(&text) {
            seen.push(text);
            let alike: Vec<_> = edits.iter().filter(|it| replaced(it) == text).cloned().collect();
            joined.extend(combined(&alike));
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::SourceLanguage::*;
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
            (Python, "t = defaultdict(int)", "t = defaultdict(lambda: float('inf'))", "border won"),
            (
                Java,
                "a = r ? 999 : x; b = c ? 999 : y;",
                "a = r ? 1_000_000_000 : x; b = c ? 1_000_000_000 : y;",
                "border won",
            ),
            (Java, "if (m[r][c] != -1) f();", "if (m[r][c] != 0) f();", "memo mark"),
            (
                Cpp,
                "for (size_t c = w; c >= 0; c--)",
                "for (int c = w; c >= 0; c--)",
                "unsigned counter",
            ),
            (Go, "for r := 0; {\nf(g[m-1])}", "for r := 0; {\nf(g[r])}", "wrong index"),
            (
                C,
                "{ while (a) {\nf();\nreturn x;\n}\n}",
                "{ while (a) {\nf();\n}\nreturn x;\n}",
                "early return",
            ),
            (JavaScript, "k = `${r}${c}`; f(r, c)", "k = `${r},${c}`; f(r, c)", "memo key"),
        ] {
            let found =
                edits(was, language, None).into_iter().find(|it| it.applied_to(was) == becomes);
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
