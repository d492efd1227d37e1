//! Tells an edit that mends a comparison from one that only switches its branch off.
//!
//! `if size == 1` over a wrong special case can be made to pass by `if size == 0`, which teaches
//! nothing. So each comparison that an edit changes is made to crash when it is true, and again when
//! it is false. If either copy never crashes, the comparison always comes out the same way.

use super::code::matchable_tokens;
use super::edit::Edit;
use super::pattern::Match;
use crate::check::run::SourceLanguage;
use crate::check::run::source::tokens::in_c_like_syntax;

const COMPARISONS: [&str; 8] = ["==", "!=", "===", "!==", "<", "<=", ">", ">="];

/// Edits that test whether a comparison which `edited` has and `source` lacks always comes out the
/// same way. Each such comparison gets two: one crashes when it is true, and one when it is false.
/// If either never crashes, the comparison has only switched a branch off.
pub fn probes(source: &str, edited: &str, language: SourceLanguage) -> Vec<Edit> {
    let [and, or] = if language == SourceLanguage::Python { ["and", "or"] } else { ["&&", "||"] };
    let crash = match language {
        SourceLanguage::Python => "1 // 0",
        SourceLanguage::C | SourceLanguage::Cpp => "(abort(), 1)",
        SourceLanguage::Java => "(new int[0])[0] == 0",
        SourceLanguage::JavaScript => "[][0].crash",
        SourceLanguage::Go => "func() bool { panic(0) }()",
        SourceLanguage::Rust => "panic!()",
    };
    let old = comparisons(source, language);
    let mut probes = Vec::new();
    for new in comparisons(edited, language) {
        if old.iter().any(|old| (old.line, old.text) == (new.line, new.text)) {
            continue;
        }
        for operator in [and, or] {
            let span = new.start..new.start + new.text.len();
            probes.push(Edit::probe(span, format!("({} {operator} {crash})", new.text)));
        }
    }
    probes
}

struct Comparison<'a> {
    text: &'a str,
    /// In bytes.
    start: usize,
    line: usize,
}

/// Every comparison in `source`, with both its sides: `len(g) - 1 == 0`.
fn comparisons(source: &str, language: SourceLanguage) -> Vec<Comparison<'_>> {
    let text = in_c_like_syntax(source, language);
    let code = matchable_tokens(&text);
    let mut found = Vec::new();
    for operator in COMPARISONS {
        let mut matches = Match::find_all(&format!("«$x {operator} $y»"), &code);
        // `a - 1 == b` also matches from its `1`, and the match that starts first is the whole.
        matches.dedup_by_key(|it| it.marked[0].end);
        for tokens in matches.iter().map(|it| &code[it.marked[0].clone()]) {
            let (first, last) = (tokens[0], tokens[tokens.len() - 1]);
            let text = &source[first.start..last.end()];
            found.push(Comparison { text, start: first.start, line: first.line });
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_changed_comparison_is_probed_and_that_both_ways() {
        let source = "if len(g) - 1 == 0 and w == 1: pass";
        let edited = "if len(g) - 1 == -1 and w == 1: pass";
        let probes = probes(source, edited, SourceLanguage::Python);
        assert_eq!(
            probes.iter().map(|probe| probe.applied_to(edited)).collect::<Vec<_>>(),
            [
                "if (len(g) - 1 == -1 and 1 // 0) and w == 1: pass",
                "if (len(g) - 1 == -1 or 1 // 0) and w == 1: pass"
            ]
        );
    }
}
