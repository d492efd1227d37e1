//! Every word of a lecture is either shown or listed as hidden, and never both.

use std::collections::HashMap;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::{PRINT, exported, is_hidden_line, run};

/// Pieces of a lecture. Each `@` becomes a word of its own, and each `%` one that is a secret.
const PIECES: &[&str] = &[
    "@ *@* `@`",
    "# @",
    "## @",
    "### @",
    "@\n===",
    "---",
    "- @\n  - @",
    "12. @",
    "> @",
    "> [!TIP]\n> @",
    "| @ | @ |\n|---|---|\n| @ | @ | @ |",
    "```python\n@\n```\n```rust\n@\n```",
    "    @",
    "@?\n- [x] @\n  > @\n- [ ] @",
    "- [ ] @",
    "[@](a.html \"@\") ![@](a.png) ![bg @](a.png)",
    "@[^1]",
    "[^1]: @",
    "[@]: # (@)",
    "$\\text{@}$ \\(\\text{@}\\)",
    "\\[\n\\text{@}\n\\]",
    "<div align=\"center\">\n@ <b>@</b>\n</div>",
    "@<m and c=0 then @>1",
    "<details>\n<summary>@</summary>\n\n@\n\n</details>",
    "<details>@",
    "transition: @",
    "---\nlayout: @\n---",
    "--",
    "::: columns",
    ":::",
    "@ <!-- % --> @",
    "<!--\n%\n\n## %\n-->",
    "<style>%</style>",
    "<aside data-markdown class=\"notes\">\n%\n\n- %\n</aside>",
    "::: notes\n%\n:::",
    "???\n%",
    "Note: %\n%",
    "Notes:\n\n%",
    "> **Speaker notes:** %",
    "```dungeon\n-2 3\n```",
];

/// A word is a letter and five digits, so that none is part of another.
fn words_in(text: &str) -> Vec<(usize, &str)> {
    let starts = text.match_indices(['w', 's']).map(|(offset, _)| offset);
    let words = starts.filter_map(|offset| Some((offset, text.get(offset..offset + 6)?)));
    words.filter(|(_, word)| word[1..].bytes().all(|byte| byte.is_ascii_digit())).collect()
}

fn random_lecture(rng: &mut ChaCha8Rng) -> String {
    let opening = ["", "---\ntitle: @\nauthor: @\ntheme: @ # @\n---\n"].choose(rng).unwrap();
    let mut pattern = format!("{opening}@\n\n");
    for _ in 0..14 {
        pattern += PIECES.choose(rng).unwrap();
        pattern += ["\n", "\n\n", "\n\n"].choose(rng).unwrap();
    }
    let letter = |(index, letter)| match letter {
        '@' => format!("w{index:05}"),
        '%' => format!("s{index:05}"),
        _ => String::from(letter),
    };
    pattern.chars().enumerate().map(letter).collect()
}

#[test]
fn every_word_is_shown_or_listed_as_hidden_with_its_line() {
    const LECTURES: usize = 200;
    let mut rng = ChaCha8Rng::seed_from_u64(174);
    let mut opened = 0;
    for count in 0..LECTURES {
        let lecture = random_lecture(&mut rng);
        let (status, printed, _) = run(&lecture, PRINT);
        // Two questions or two dungeons on a page are refused, with their lines.
        if status == 2 {
            continue;
        }
        opened += 1;
        let (hidden, shown): (Vec<_>, Vec<_>) = printed.lines().partition(|it| is_hidden_line(it));
        let shown = shown.join("\n");
        let mut hidden_at = HashMap::new();
        for line in hidden {
            let number: usize = line.split_whitespace().nth(1).unwrap().parse().unwrap();
            hidden_at.extend(words_in(line).into_iter().map(|(_, word)| (word, number)));
        }
        // The page is the second opinion on what is shown.
        let page = (count % 10 == 0).then(|| exported(&lecture));
        for (offset, word) in words_in(&lecture) {
            let line = lecture[..offset].matches('\n').count() + 1;
            let is_shown = shown.contains(word);
            let story = format!("{word} in\n{lecture}\nwhich prints\n{printed}");
            assert_eq!(hidden_at.get(word), (!is_shown).then_some(&line), "{story}");
            assert!(!is_shown || word.starts_with('w'), "a secret is shown: {story}");
            assert!(page.iter().all(|page| page.contains(word) == is_shown), "the page: {story}");
        }
    }
    assert!(opened > LECTURES / 2, "{opened}");
}
