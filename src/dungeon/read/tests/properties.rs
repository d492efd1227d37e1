use super::*;
use crate::dungeon::MAX_VALUE;
use crate::dungeon::read::{fast_path, number};
use crate::generate::Dice;

/// What stands before the rows, before a row, between cells, after a row, between rows, and last.
const FORMS: [[&str; 6]; 18] = [
    ["[", "[", ",", "]", ",", "]"],
    ["a = [\n", "  [\n", ",\n", "\n]", ",\n", ",\n]  # done"],
    ["[", "[ ", "  ", "]", "\n ", "]"],
    ["int a[9][9] = {", "{", ", ", "}", ", // next\n", "};"],
    ["f((", "(", ", ", ",)", ", ", ",))"],
    ["vec![", "vec![", ", ", "]", ", ", "]"],
    ["arrayOf(", "intArrayOf(", ", ", ")", ",\n", ")"],
    ["", "", " ", "", "\n", "\n"],
    ["", "  ", "   ", " ", "\n\n", ""],
    ["", "", "\t", "", "\r\n", "\r\n"],
    ["\u{feff}", "", ";", ";", "\r", ""],
    ["My rooms\n", "\"", "\",\"", "\"", "\n", ""],
    ["", "| ", " | ", " |", "\n|---|\n", ""],
    ["", "[", ", ", "]", "\n", ""],
    ["{[][]int{", "{", ", ", "}", ", ", "}},"],
    ["+--+\n", "| ", " | ", " |", "\n+--+\n", "\n+--+"],
    ["<table>", "<tr><td>", "</td><td>", "</td></tr>", "\n", "</table>"],
    ["\\begin{bmatrix}", "", " & ", "", " \\\\ ", "\\end{bmatrix}"],
];

fn any_value(dice: &mut Dice) -> i32 {
    let most = 10_i32.pow(dice.below(10) as u32);
    if dice.percent(2) { -MAX_VALUE } else { dice.within(-most..=most) }
}

fn any_rows(dice: &mut Dice) -> Vec<Vec<i32>> {
    let (rows, cols) = (1 + dice.below(6), 1 + dice.below(12));
    (0..rows).map(|_| (0..cols).map(|_| any_value(dice)).collect()).collect()
}

fn written(rows: &[Vec<i32>], form: [&str; 6]) -> String {
    let [start, open, separator, close, between, end] = form;
    let row = |row: &Vec<i32>| {
        let cells: Vec<_> = row.iter().map(i32::to_string).collect();
        format!("{open}{}{close}", cells.join(separator))
    };
    format!("{start}{}{end}", rows.iter().map(row).collect::<Vec<_>>().join(between))
}

/// A form, behind a random margin and between a random heading and ending.
fn wrapped(text: &str, dice: &mut Dice) -> String {
    let mut pick = |choices: &[&'static str]| choices[dice.below(choices.len())];
    let heading = pick(&["", "", "Example 2:\n", "样例 1\n", "Eingabe\n\n", "Set 4 puzzles:,,\n"]);
    let ending = pick(&["", "", "\nOutput: 7", "\n输出 1\n7", "\n\nfill(best, 9);"]);
    let margin = pick(&["", "", "> ", " * ", "> > ", ">", "// ", "# "]);
    let minus = pick(&["-", "-", "−"]);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = format!("{heading}{}{ending}", text.trim_end());
    let is_markup = text.contains(['<', '\\']);
    let lines = text.lines().map(|line| format!("{}{line}", if is_markup { "" } else { margin }));
    lines.collect::<Vec<_>>().join(pick(&["\n", "\r\n"])).replace('-', minus)
}

/// The dungeon that is read, or all those that are offered.
fn readings(text: &str) -> Vec<Dungeon> {
    match from_text(text, Choices::default()) {
        Ok(reading) => vec![reading.dungeon],
        Err(ReadError::Refused(_) | ReadError::Damaged { .. }) => Vec::new(),
        Err(ReadError::Ambiguous(Ambiguity { candidates, .. })) => {
            candidates.into_iter().filter_map(|it| Some(it.reading.ok()?.dungeon)).collect()
        }
    }
}

#[test]
fn any_grid_in_any_form_reads_back_whole() {
    let (mut dice, mut asked) = (Dice::new(1), 0);
    for _ in 0..150 {
        let rows = any_rows(&mut dice);
        let expected = Dungeon::new(rows[0].len(), rows.concat());
        let size_line = format!("{} {}\n", rows.len(), rows[0].len());
        let sized = ["\n", " "].map(|between| [&size_line, "", " ", "", between, "\n"]);
        for form in FORMS.into_iter().chain(sized) {
            let plain = written(&rows, form);
            // One number in a comment is not taken for a dungeon.
            let text = if expected.size().rooms() > 1 { wrapped(&plain, &mut dice) } else { plain };
            let readings = readings(&text);
            assert!(readings.contains(&expected), "{text}\n{:?}", from_text(&text, case(1)));
            asked += usize::from(readings.len() > 1);
        }
    }
    assert!(asked < 75, "{asked} were ambiguous");
}

#[test]
fn a_damaged_cell_is_never_skipped() {
    const MARKER: i32 = i32::MAX;
    let mut dice = Dice::new(2);
    for _ in 0..150 {
        let mut rows = any_rows(&mut dice);
        let (row, col) = (dice.below(rows.len()), dice.below(rows[0].len()));
        rows[row][col] = MARKER;
        // A word above a single column is its title.
        let words = if rows[0].len() > 1 { 4 } else { 0 };
        let typos = ["2O", "l5", "-4q", "7-", "1.5", "--3", "NaN", "x", "test", "?", "#REF!"];
        let typo = typos[dice.below(7 + words)];
        for form in FORMS {
            let plain = written(&rows, form).replace(&MARKER.to_string(), typo);
            for text in [wrapped(&plain, &mut dice), plain] {
                let read = from_text(&text, Choices::default());
                assert!(read.is_err(), "{text}\n{read:?}");
            }
        }
    }
}

#[test]
fn the_fast_path_agrees_with_the_slow_one() {
    let mut dice = Dice::new(3);
    let alphabet: Vec<_> = "0011234567899---+./:e é".chars().collect();
    let mut taken = 0;
    for _ in 0..50_000 {
        let token: String =
            (0..dice.below(13)).map(|_| alphabet[dice.below(alphabet.len())]).collect();
        let mut values = Vec::new();
        let end =
            fast_path::read_run(format!("{token},{:x<16}", "").as_bytes(), b',', &mut values, 9);
        match values[..] {
            [value] => assert_eq!((number::parse(&token), end), (Ok(value), token.len() + 1)),
            _ => assert_eq!((values.len(), end), (0, 0), "{token}"),
        }
        taken += values.len();
    }
    assert!(taken > 5000, "only {taken} took the fast path");
}

#[test]
fn damaged_text_gives_a_dungeon_or_a_harmless_message() {
    let mut dice = Dice::new(4);
    let pieces: Vec<_> =
        "[~]~{~}~(~)~,~;~|~ ~\t~\n~\r~-~0~2~1 1\n~\"~#~# ~//~/*~\\~(K)~é~−~输~\u{1b}~new ~\
        vec!~<td>~<tr>~&~\\begin{matrix}~cols = 2\n~,a,b\n~e9~.~> ~Output:\n~\"min_health\"~\"path\":"
            .split('~')
            .collect();
    for _ in 0..10_000 {
        let form = FORMS[dice.below(FORMS.len())];
        let mut text =
            if dice.percent(30) { String::new() } else { written(&any_rows(&mut dice), form) };
        for _ in 0..=dice.below(if text.is_empty() { 20 } else { 4 }) {
            let start = dice.below(text.len() + 1);
            let range = start..start + dice.below(2);
            if text.get(range.clone()).is_some() {
                text.replace_range(range, pieces[dice.below(pieces.len())]);
            }
        }
        let choices = [Choices::default(), case(2), first_line(FirstLine::Size)][dice.below(3)];
        let said = match from_text(&text, choices) {
            Ok(reading) => {
                assert!(reading.dungeon.size().rooms() > 0, "{text:?}");
                reading.notes.concat()
            }
            Err(error) => error.to_string(),
        };
        assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}

#[test]
fn the_fast_path_takes_exactly_the_plainly_spelled_numbers() {
    let mut words = vec![String::new()];
    for from in 0..(0..6).map(|len| 7usize.pow(len)).sum() {
        let longer: Vec<_> = "-019/:é".chars().map(|c| format!("{}{c}", words[from])).collect();
        words.extend(longer);
    }
    words.extend(["9999999", "-999999", "-1234567", "1000000000", "1000000001"].map(Into::into));
    for word in words {
        let is_plain = |value: &i32| value.to_string() == word || word == "-0";
        let expected = number::parse(&word).ok().filter(is_plain);
        let mut values = Vec::new();
        fast_path::read_run(format!("{word},{:16}", "").as_bytes(), b',', &mut values, 1);
        assert_eq!(values.first().copied(), expected, "{word:?}");
    }
}
