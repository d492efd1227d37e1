use std::io::{self, Read};

use super::*;
use crate::dungeon::{MAX_SIDE, Size};

/// The same text again and again.
struct Endless {
    text: io::Cursor<String>,
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 {
            self.text.set_position(0);
        }
        self.text.read(buffer)
    }
}

fn forms(rows: usize, cols: usize) -> [String; 4] {
    let row = vec!["-1"; cols].join(",");
    [
        format!("[{}]", format!("[{row}],").repeat(rows)),
        format!("[{}]", format!("{row};").repeat(rows)),
        format!("{row}\n").repeat(rows),
        format!("{rows} {cols}\n{}", "-1 ".repeat(rows * cols)),
    ]
}

#[test]
fn sides_go_up_to_the_limit_and_no_further() {
    // Forty makes each text longer than the first look, which must not judge what it cuts off.
    for size in [Size::new(MAX_SIDE, 40), Size::new(40, MAX_SIDE)] {
        for text in forms(size.rows, size.cols) {
            assert_eq!(reading(&text, Choices::default()).dungeon.size(), size);
        }
    }
    for text in [forms(MAX_SIDE + 1, 3), forms(3, MAX_SIDE + 1)].concat() {
        assert_refused(&[(&text, "4,096")]);
    }
}

#[test]
fn the_largest_dungeon_fits_with_its_size_line() {
    let row = "0 ".repeat(MAX_SIDE) + "\n";
    let text = format!("1\n{MAX_SIDE} {MAX_SIDE}\n{}", row.repeat(MAX_SIDE));
    assert_eq!(reading(&text, Choices::default()).dungeon.size(), Size::new(MAX_SIDE, MAX_SIDE));
}

#[test]
fn brackets_nest_sixteen_deep() {
    let nested = |depth| format!("{}5{}", "[".repeat(depth), "]".repeat(depth));
    assert_eq!(reading(&nested(16), Choices::default()).dungeon, dungeon(&[[5]]));
    assert_refused(&[(&nested(17), "nested brackets than the limit of 16")]);
}

#[test]
fn endless_input_is_refused() {
    for (start, repeated, cause) in [
        ("", "1\n", "more rows"),
        ("", "1 2 3\n", "more rows"),
        ("", "1 ", "more columns"),
        ("[[", "1,", "more columns"),
        ("[", "[1],", "more rows"),
        ("", "[", "nested brackets"),
        ("", "[[1]]\n", "more dungeons"),
        ("", "\0", "not plain text"),
        ("", "\n", "256 MiB"),
    ] {
        let endless = Endless { text: io::Cursor::new(repeated.repeat(4096)) };
        let error = from_stream(start.as_bytes().chain(endless), Choices::default()).unwrap_err();
        assert!(error.to_string().contains(cause), "{repeated:?}: {error}");
    }
}
