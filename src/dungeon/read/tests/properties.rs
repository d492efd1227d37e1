use super::*;
use crate::dungeon::MAX_VALUE;
use crate::dungeon::read::number;
use crate::generate::Dice;

/// What stands before the rows, before a row, between cells, after a row, between rows, and last.
const FORMS: [[&str; 6]; 14] = [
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

#[test]
fn any_grid_in_any_form_reads_back_whole() {
    let mut dice = Dice::new(1);
    for _ in 0..500 {
        let rows = any_rows(&mut dice);
        let expected = Dungeon::new(rows[0].len(), rows.concat());
        for form in FORMS {
            let text = written(&rows, form);
            let read = from_text(&text, Choices::default()).unwrap_or_else(|error| {
                assert!(error.to_string().contains("--first-line"), "{text}\n{error}");
                reading(&text, first_line(FirstLine::Rooms))
            });
            assert_eq!(read.dungeon, expected, "{text}");
        }
        let size_line = format!("{} {}\n", rows.len(), rows[0].len());
        for between in ["\n", " "] {
            let text = written(&rows, [&size_line, "", " ", "", between, "\n"]);
            assert_eq!(reading(&text, first_line(FirstLine::Size)).dungeon, expected, "{text}");
        }
    }
}

#[test]
fn a_typo_in_any_room_is_refused() {
    const MARKER: i32 = i32::MAX;
    let mut dice = Dice::new(2);
    for _ in 0..500 {
        let mut rows = any_rows(&mut dice);
        let (row, col) = (dice.below(rows.len()), dice.below(rows[0].len()));
        rows[row][col] = MARKER;
        let typo = ["2O", "l5", "-4q", "7-", "1.5", "--3"][dice.below(6)];
        for form in FORMS {
            let text = written(&rows, form).replace(&MARKER.to_string(), typo);
            assert_refused(&[(&text, typo)]);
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
            number::read_run(format!("{token},{:x<16}", "").as_bytes(), 0, b',', &mut values, 9);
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
        vec!~e9~.~> ~Output:\n~\"min_health\"~\"path\":"
            .split('~')
            .collect();
    for _ in 0..40_000 {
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
