//! Lectures as people write them, through `lesson FILE --print` and the exported page.

mod accounting;

use std::fs;
use std::process::Command;

/// The status, the standard output and the notes. An exported page stands in for the output.
fn run(lecture: &str, arguments: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("talk.md"), lecture).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon"));
    let output = command.args(arguments).current_dir(&folder).output().unwrap();
    let [printed, notes] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let page = fs::read_to_string(folder.path().join("talk.html"));
    (output.status.code().unwrap(), page.unwrap_or(printed), notes)
}

const PRINT: &[&str] = &["lesson", "talk.md", "--print"];

fn rehearsal(lecture: &str) -> String {
    let (status, printed, notes) = run(lecture, PRINT);
    assert_eq!(status, 0, "{notes}");
    printed
}

/// Whether a line of a rehearsal is one that it lists as hidden.
fn is_hidden_line(line: &str) -> bool {
    line.strip_prefix("  line ").is_some_and(|rest| rest.contains(" | "))
}

/// The titles and the text that the class reads, with `|` between the lines.
fn shown(lecture: &str) -> String {
    let printed = rehearsal(lecture);
    let text = printed.lines().filter_map(|line| match line.starts_with(char::is_numeric) {
        true => Some(line),
        false => line.strip_prefix("    "),
    });
    text.collect::<Vec<_>>().join("|")
}

fn exported(lecture: &str) -> String {
    let (status, page, notes) = run(lecture, &["export", "--lesson", "talk.md", "-o", "talk.html"]);
    assert_eq!(status, 0, "{notes}");
    page
}

fn assert_pages_show(cases: &[(&str, &str)]) {
    for (body, expected) in cases {
        assert_eq!(shown(&format!("## P\n{body}\n")), format!("1. P|{expected}"), "{body}");
    }
}

#[test]
fn decks_for_other_presenters_show_their_words_and_keep_their_secrets() {
    for (deck, expected) in [
        (
            include_str!("marp.md"),
            "1. Paying for the dungeon|Algorithms, week 7|2. The recurrence|\
             h[r,c] =|max(1, 1 - d[r,c])  at the princess|\
             max(1, min(h[r+1,c], h[r,c+1]) - d[r,c])  otherwise|3. What it costs|\
             Method | Time | Cells|Recursion | O(2^(m+n)) | 0|Table | O(mn) | 1,024|\
             It is exponential linear in the rooms⁽¹⁾.|¹ Up to 2²⁴ of them.|4. Questions?",
        ),
        (
            include_str!("presenterm.md"),
            "1. Dungeon Game: backwards|One table, filled from the end|\
             The teaching team, The tutors|2. The problem|He moves right or down.|- Demons hurt|\
             - Potions heal a little|3. The code|// <!-- kept -->|let need = (next - room).max(1);|\
             > Caution|> Zero is dead.|4. The code|Thanks for coming.",
        ),
        (
            include_str!("slides.md"),
            "1. Dungeon Game|A table that runs backwards|2. Run it|\
             func need(next, room int) int { return max(1, next-room) }|\
             A map is map[Pos]int{}, a set is {a, b} and JSON is {room: 3}.|3. To do|\
             - [ ] Read the problem|- [ ] Write the loop|> need = max(1, next - room)",
        ),
        (
            include_str!("patat.md"),
            "1. Least health|The lecturer|2. Forwards|Two numbers must be kept.|\
             Neither decides alone.|3. Backwards|> step by step, from the princess|\
             One number is enough.",
        ),
        (
            include_str!("lookatme.md"),
            "1. Dynamic programming|2026-03-02|2. Subproblems|\
             It costs $5-$10 to hire a knight, and a vector<int> or a List<String> to keep him.|\
             A detail|Why 1?|  He must stay alive.|3. Order|for r in rows:|    if r < 2: pass|\
             See https://example.org/dp and the notes (notes.html).",
        ),
        (
            include_str!("reveal.md"),
            "1. The knight|- Right|- Down|2. The princess|She waits.|Below|Still waiting.|\
             3. A small one|He needs h = 14, which is answer enough.",
        ),
        (
            include_str!("remark.md"),
            "1. Rescue|class: center, middle name: start|One knight, one princess|2. Agenda|\
             1. Greedy|2. The table|3. Agenda|layout: false A slide with no heading.|4. The end|Go and write it.|5. Really",
        ),
    ] {
        assert_eq!(shown(deck), expected);
        assert_eq!(
            shown(&format!("\u{feff}{}", deck.replace('\n', " \r\n"))).replace(" |", "|"),
            expected.replace(" |", "|")
        );
        assert!(!exported(deck).contains("SECRET"), "{deck}");
    }
}

#[test]
fn a_rule_or_a_heading_never_costs_a_page() {
    for (lecture, expected) in [
        (
            "## A\nx\n\n---\n## B\n```dungeon\n-17\n```\n\n---\n## C\n{answer}",
            "1. A|x|2. B|3. C|18",
        ),
        ("---\n## A\nx\n\n---\n## B\ny", "1. A|x|2. B|y"),
        ("---\n# A\nWho: me\n\n---\n# B\ny", "1. A|Who: me|2. B|y"),
        ("## A\nx\n---\n## B\ny\n---\n", "1. A|x|2. B|y"),
        ("A\n---\nx\n\nB\n---\ny", "1. A|x|2. B|y"),
        ("# T\n# Part\n## A\n# Aside\nx\n## B", "1. A|2. Aside|x|3. B"),
        ("\x1b[1m#\u{a0}A\x1b[0m\nx\n#\u{a0}B", "1. A|x|2. B"),
        ("x\n\n# T\ny\n## A", "1. T|x|y|2. A"),
        ("x\n\n---\n\n### B\ny", "1. talk|x|2. B|y"),
    ] {
        assert_eq!(shown(lecture), expected, "{lecture}");
    }
}

#[test]
fn what_is_private_goes_and_what_stands_beside_it_stays() {
    assert_pages_show(&[
        (":::: {.notes}\na\n::::\nx", "x"),
        ("<!-- a --> *x* <!-- b -->", "x"),
        ("<!-- a\n\nb --> x", "x"),
        ("x <!-- a\n\n- b --> y", "x|y"),
        ("x <!-- a --> <!-- b -->\ny", "x y"),
        ("<div>\n<!-- a -->\nx\n</div>", "x"),
        ("> step=1 <!-- a -->\n\nx", "x"),
        ("`<!-- x -->` \\<!-- y", "<!-- x --> <!-- y"),
        ("x\n\nNote: a\nb\n\nc\n\n### d\n\n---\n\ne", "x"),
        ("x\n\nNote:\na\n\nb", "x"),
        ("{answer}\n???\na\n```dungeon\n-3\n```\nb", "4"),
        ("{answer}\n\n???\n\n> example=ties\n\n> cost=5", "5"),
        ("| x |\n|---|\n| y |\nNote: a", "x|y"),
        ("x[^1]\n\nNote: a[^2]\n\n[^1]: y\n\n[^2]: b", "x⁽¹⁾|¹ y"),
        ("x\n\n> **Speaker notes:** a\n\nb", "x"),
        ("x\n\n### Presenter's Notes\n\na", "x"),
        ("x\n\n## Speaker notes\n\na", "x"),
        ("- x\n- 🗣 *speaker note* a\n- b", "- x"),
        ("x\n\n<p><b>SPEAKER NOTES</b></p>\n\na", "x"),
        ("x\n\n<details>\n<summary>Speaker notes</summary>\n\na\n</details>\n\ny", "x|y"),
        ("x <span id=a class='small notes'>a</span> y", "x y"),
        ("<div class=speaker-notes>\n<div>a</div>\n\n## b\n</div>\n\nx", "x"),
        ("x\n\n    <aside class=\"notes\">a</aside>\n\ny", "x|y"),
        ("x\n\n<p class=\"notes\">a\n\nb", "x"),
        ("x\n\n::: notes\na\n\nb", "x"),
        ("<div class=\"footnotes note\">x</div>", "x"),
        ("<p>\n<b>\nNotes:\n</b>\n</p>\nx", "Notes:|x"),
        ("Speaker: x", "Speaker: x"),
        ("**Note:** x\n\n> Note: y\n\n```\nNote: z\n```", "Note: x|> Note: y|Note: z"),
    ]);
}

#[test]
fn quotations_braces_and_signs_that_are_not_ours_stay_text() {
    assert_pages_show(&[
        ("> split the problem in two", "> split the problem in two"),
        ("> Step 1", "> Step 1"),
        ("> cell = max(1, next - room)", "> cell = max(1, next - room)"),
        ("> n=3", "> n=3"),
        ("> -- Bellman", "> -- Bellman"),
        ("> step: 2\n\n{left, up} {dp[r][c]} {work, rest}", "{left, up} {dp[r][c]} {work, rest}"),
        ("a<b and c>d, <b>e</b>", "a<b and c>d, e"),
        ("r<m and c=0 then hp>1", "r<m and c=0 then hp>1"),
        ("a<b and c=0 or d>1, i<a c=0>, <b>e</b>", "a<b and c=0 or d>1, i<a c=0>, e"),
        ("<m and c=0>\n*x* List<Table> vector<time>", "<m and c=0> x List<Table> vector<time>"),
        (r"dp\[r\]\[c\], \[1\] and \(see below\)", "dp[r][c], [1] and (see below)"),
        (r"f\(x\)", "f(x)"),
        ("the <styles> of <scripts>", "the <styles> of <scripts>"),
        ("2*3 + 4*5, O(m*n) or 2**m + 2**n, *so*", "2*3 + 4*5, O(m*n) or 2**m + 2**n, so"),
        ("[back](#a)", "back"),
        ("5~6 or 7~8, ~a~", "5~6 or 7~8, ~a~"),
        ("$HOME/$USER", "$HOME/$USER"),
    ]);
}

#[test]
fn a_footnote_that_nothing_refers_to_stays_where_it_is() {
    assert_pages_show(&[
        ("`[^a]` is a pattern.\n\n[^a]: x", "[^a] is a pattern.|x"),
        ("[^a]: x\n\n[^a]: y", "x|y"),
    ]);
}

#[test]
fn maths_reads_in_a_terminal() {
    assert_pages_show(&[
        (r"$O(r*c)$ and $O(r*c)$", "O(r * c) and O(r * c)"),
        (r"$dp[r+1][c] \le -x_1^2$", "dp[r+1][c] ≤ -x₁²"),
        (r"$n \log_2 n \ne \sqrt{n+1}$", "n log₂ n ≠ √(n + 1)"),
        (r"$\binom{m+n}{m}$", "((m + n) choose m)"),
        (r"$\frac{1}{2}n + \frac{a+b}{2c}$", "(1/2)n + (a + b)/(2c)"),
        (r"$\sum_{i=1}^{k} d_i \geq 1$", "∑[i=1..k] d[i] ≥ 1"),
        (r"$\text{if $r<m$ holds}$", "if r < m holds"),
        (r"$$a = 1 \\ b~c$$", "a = 1|b c"),
        ("$$\na % b\n- c\n= d\n$$", "a - c = d"),
        (r"$x := n/2 \in [0, n) \cup S$", "x ≔ n/2 ∈ [0,n) ∪ S"),
        (r"$O(2^n m)$, ${2^n}3$, ${x^2}^3$", "O(2^n m), 2^n 3, (x²)³"),
        (r"$a / \frac{b}{c}$, ${\frac{a}{b}}c$, $\log \frac{a}{b}$", "a/(b/c), (a/b)c, log (a/b)"),
        (r"$\bar{x} + \hat y$, $1{,}000$", "bar(x) + hat(y), 1,000"),
        (r"\( a \leq b \)2 and \[ h_1 * h_2 \geq 1 \]", "a ≤ b2 and|h₁ * h₂ ≥ 1"),
        ("> \\[\n> a \\\\[2pt]\n> - b\n> \\]", "> a|> -b"),
        ("\\begin{equation}\na * b\n= c * d \\label{e}\n\\end{equation}", "a * b = c * d"),
        (r"$\operatorname*{arg\,min}_x f$ $\text{R\&D}$", "arg min[x] f R&D"),
        (r"$\text{\textbf{x}}$", r"$\text{\textbf{x}}$"),
        (r"\[O(mn)\]", "O(mn)"),
        (r"$\char é$", r"$\char é$"),
        (r"$\nosuch{x}$", r"$\nosuch{x}$"),
    ]);
    let deep = format!("## P\n${}x{}$", "{".repeat(300), "}".repeat(300));
    assert!(shown(&deep).contains('x'));
}

#[test]
fn the_page_has_mathml_and_follows_only_safe_links() {
    let page = exported(
        "## P\n$a<b$ $\\operatorname{<img src=x>}$ $\\text{R\\&D}$ ~~no~~\n\n| n |\n|--:|\n| 1 |\n\n\
         [a](https://example.org/?a=\"b\") [b](JavaScript:alert(1)) <a href='data:text/html,x'>c</a> \
         [d](//example.org) (https://example.org/e).",
    );
    for markup in [
        "<mi>a</mi><mo>&lt;</mo><mi>b</mi>",
        "&lt;img src=x&gt;",
        ">R&amp;D<",
        "<del>no</del>",
        r#"<td style="text-align:right">1"#,
        r#"<a href="https://example.org/?a=&quot;b&quot;""#,
        ">https://example.org/e</a>).",
    ] {
        assert!(page.contains(markup), "{markup}");
    }
    assert_eq!(page.matches(r#"rel="noopener""#).count(), 2);
}

#[test]
fn what_is_not_shown_is_named() {
    let lecture =
        "## P\n![A cave](cave.png)\n\n<img src=\"cave.png\">\n\n$\\nosuch$ {anser}\n\nNote: SECRET";
    let (_, _, notes) = run(lecture, PRINT);
    let expected = [
        "lines 2, 4: the image cave.png",
        "line 6: a formula",
        "line 6: {anser}",
        "line 8: the class",
    ];
    assert_eq!(notes.lines().count(), expected.len(), "{notes}");
    assert!(notes.lines().zip(expected).all(|(note, start)| note.starts_with(start)), "{notes}");
}

#[test]
fn every_mistake_is_told_in_one_run_and_once() {
    let lecture = "## A\n> aproach=dfs theme=pink speed=0\n\n{dp 9,9}\n\n\
                   ## B\n```dungeon\n[[1,2],[3]]\n```\nWhy?\n- [x] {dp 7,7}\n- [ ] else\n\n\
                   ## C\n> step=99\n\n{answer bfs}\n\n\
                   ## D\n> example=classic step=99\n\nWhy?\n- [ ] a\n- [ ] b";
    let (status, _, mistakes) = run(lecture, PRINT);
    let line = |told: &str| told.split("line ").nth(1)?.split(':').next()?.parse().ok();
    let lines: Vec<usize> = mistakes.lines().filter_map(line).collect();
    assert_eq!((status, lines), (2, vec![2, 2, 2, 4, 8, 17, 20, 23]), "{mistakes}");
}

#[test]
fn a_lecture_past_its_budget_is_refused_before_anything_is_made() {
    for (page, line) in [
        ("## P\n> random=4096x4096\n", 6),
        ("## P\n{work table 4096x4096}\n", 6),
        ("## P\n{work dfs 14x14}\n", 26),
    ] {
        // Only the finished dungeon could show that this is a mistake.
        let (status, _, mistakes) = run(&(page.repeat(40) + "\n{dp 5000,0}"), PRINT);
        let refusal = format!("line {line}: here the lecture passes its limit of 50,000,000 rooms");
        assert!(
            status == 2 && mistakes.contains(&refusal) && mistakes.lines().count() == 1,
            "{mistakes}"
        );
    }
}

#[test]
fn a_question_after_a_note_is_asked_unless_a_divider_hides_it() {
    let question = "Why?\n- [x] 7\n- [ ] 5";
    for (body, expected) in [
        (format!("x\n\nNote: a\n\nb\n\n{question}\n\nc"), "x|Why?|[x] 7|[ ] 5"),
        (format!("**Speaker notes**\n\na\n\n{question}"), "Why?|[x] 7|[ ] 5"),
        (format!("???\na\n```dungeon\n1\n```\n{question}"), "Why?|[x] 7|[ ] 5"),
        ("Why?\nNote: a\n\n- [x] 7".into(), "Why?|[x] 7"),
        ("Why?\n- [x] 7\n\n  Note: a\n\n- [ ] 5\n\nb".into(), "Why?|[x] 7|[ ] 5"),
        (format!("{question}\n???\n- [ ] a"), "Why?|[x] 7|[ ] 5"),
        ("x\n\nNote: bring\n- [x] a\n- [ ] b".into(), "x"),
    ] {
        assert_pages_show(&[(&body, expected)]);
    }
    let lecture = format!("## P\nx\n\n???\n\n{question}");
    assert_eq!(shown(&lecture), "1. P|x");
    assert!(run(&lecture, PRINT).2.contains("line 7: this list is in a speaker's note"));
}

#[test]
fn settings_are_passed_over_only_as_a_block_between_rules() {
    for (between, expected) in [
        ("---\nlayout: center\nzoom:\n  by: 2\n---\n", "1. A|x|2. A|y"),
        ("---\n\ntransition: take the smaller\n\n", "1. A|x|2. A|transition: take the smaller|y"),
        ("---\ntransition: up\n\n---\n", "1. A|x|2. A|transition: up|3. A|y"),
    ] {
        assert_eq!(shown(&format!("# A\nx\n\n{between}y")), expected);
    }
}

#[test]
fn front_matter_keeps_its_marks() {
    for (entry, expected) in [
        ("Filling dp[r][c]", "Filling dp[r][c]"),
        ("Why \"backwards\"", "Why \"backwards\""),
        ("'It''s [late]' # a comment", "It's [late]"),
        ("007", "007"),
        (">\n  Two\n  lines", "Two lines"),
        ("DP: part 2", "DP: part 2"),
        ("Lecture #5", "Lecture #5"),
        ("T\nauthors:\n  - name: A\n  - B", "T|A, B"),
    ] {
        assert_eq!(shown(&format!("---\ntitle: {entry}\n---\n\n---\n")), format!("1. {expected}"));
    }
}

#[test]
fn a_rehearsal_says_what_each_page_shows_does_and_hides() {
    let lecture = "## Problem\n```dungeon\n-2 -4\n```\n<!-- slowly -->\n\n\
                   ## Guess\n<details><summary>Hint</summary>Add.</details>\n\nHow much?\n- [x] 7\n\n\
                   Note: wait.\n\nMost say 6.";
    let expected = "\
# talk

1. Problem
  Shows: the dungeon [[-2,-4]], table at step 0
  Clicker: steps through to the answer, 7 (step=0 keeps it still)
  Hidden, as a comment:
  line 5 | <!-- slowly -->

2. Guess
    Hint (opens at a click)
      Add.
    How much?
    [x] 7
  Shows: no dungeon (add the line \"> step=0\" to show the last one)
  Clicker: opens 1 <details>
  Then: waits for a typed answer; the choices are not shown
  Then: shows the right one
  Hidden, as a speaker's note:
  line 13 | Note: wait.
  line 15 | Most say 6.
";
    assert_eq!(rehearsal(lecture), expected);
}

#[test]
fn a_rehearsal_in_ascii_has_nothing_else() {
    let lecture = "## Größe\n$h_1 \\geq 2^{24} \\ne \\alpha$ ![](é.png)\n<!-- 龙 -->";
    let (_, printed, notes) = run(lecture, &[PRINT, &["--ascii"]].concat());
    assert!(printed.contains("h_1 >= 2^24 != ?"), "{printed}");
    assert!(printed.is_ascii() && !notes.is_empty() && notes.is_ascii(), "{printed}{notes}");
    assert!(run("", &["lesson", "--print", "--ascii"]).1.is_ascii());
}

#[test]
fn a_lecture_with_too_much_markup_is_refused_before_it_is_parsed() {
    let table = format!("## P\n|a|b|\n|-|-|\n{}", "|1|2|\n".repeat(260_000));
    let short_rows =
        format!("## P\n{}\n{}\n{}", "|a".repeat(999), "|-".repeat(999), "x\n".repeat(999));
    for lecture in [table, short_rows] {
        let (status, _, refusal) = run(&lecture, PRINT);
        assert!(status == 2 && refusal.contains("limit of 1,000,000 lines,"), "{refusal}");
    }
}

#[test]
fn the_manuals_lecture_prints_what_the_manual_says() {
    let manual = include_str!("../../../docs/teaching.md").replace('\r', "");
    let between = |start, end| manual.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let (_, printed, notes) = run(between("````markdown\n", "````"), PRINT);
    assert_eq!(notes + &printed, between("$ dungeon lesson talk.md --print\n", "```"));
}
