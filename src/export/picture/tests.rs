use std::collections::BTreeSet;

use ratatui::style::{Color, Style};

use super::raster::Raster;
use super::*;
use crate::ui::ascii;
use crate::ui::tests::{monkey, text_of};

const INK: Rgb = Rgb([255; 3]);
const CELLS: [Size; 4] = [CELL, Size::new(15, 30), Size::new(19, 39), Size::new(48, 96)];

fn picture_of(lines: &[&str]) -> Picture {
    let mut buffer = Buffer::with_lines(lines.iter().copied());
    buffer
        .set_style(buffer.area, Style::new().fg(Color::Rgb(255, 255, 255)).bg(Color::Indexed(16)));
    Picture::of(&buffer, Background::Dark)
}

/// The pixels that are more ink than paper.
fn inked(lines: &[&str], cell: Size) -> BTreeSet<(u16, u16)> {
    let picture = picture_of(lines);
    let mut raster = Raster::new(256).unwrap();
    let mut inked = BTreeSet::new();
    for at in picture.area.positions() {
        let frame = Rect::new(at.x * cell.width, at.y * cell.height, cell.width, cell.height);
        raster.paint(&picture[at], frame, |pixel, colour| {
            inked.extend((colour.0[0] > 110).then_some((pixel.x, pixel.y)));
        });
    }
    inked
}

/// The number of separate patches of paper, by flood fill.
fn patches(lines: &[&str], cell: Size) -> usize {
    let area = picture_of(lines).area;
    let all = Rect::new(0, 0, area.width * cell.width, area.height * cell.height).positions();
    let mut paper = &all.map(|at| (at.x, at.y)).collect::<BTreeSet<_>>() - &inked(lines, cell);
    let mut count = 0;
    while let Some(start) = paper.pop_first() {
        count += 1;
        let mut edge = vec![start];
        while let Some((x, y)) = edge.pop() {
            let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
            edge.extend(around.into_iter().filter(|pixel| paper.remove(pixel)));
        }
    }
    count
}

#[test]
fn boxes_are_closed_at_every_size() {
    for cell in CELLS {
        assert_eq!(patches(&["╭─╮", "│ │", "╰─╯"], cell), 2);
        assert_eq!(patches(&["┌─┬┐", "├─┼┤", "└─┴┘"], cell), 5);
        assert_eq!(patches(&["┏━┳┓", "┣━╋┫", "┗━┻┛"], cell), 5);
        // The gap between the rails is one more patch.
        assert_eq!(patches(&["╔═╗", "║ ║", "╚═╝"], cell), 3);
    }
}

#[test]
fn blocks_cover_their_share_of_the_cell() {
    let share = |glyph: char| inked(&[&glyph.to_string()], Size::new(16, 32)).len() * 8 / (16 * 32);
    assert!("▁▂▃▄▅▆▇█▀".chars().map(share).eq([1, 2, 3, 4, 5, 6, 7, 8, 4]));
}

#[test]
fn a_word_that_is_struck_out_has_a_line_through_it() {
    let mut buffer = Buffer::with_lines(["no"]);
    buffer.set_style(buffer.area, Modifier::CROSSED_OUT);
    let lines = vector::lines(&Picture::of(&buffer, Background::Dark), buffer.area, |_| "".into());
    assert_eq!(lines, r#"<path  d="M0 11h20v1H0z"/>"#);
}

#[test]
fn arrowheads_point_along_their_line_and_dashes_have_gaps() {
    for cell in CELLS {
        let (line, head) = (inked(&["─"], cell), inked(&["►"], cell));
        let tip = head.last().unwrap();
        assert!(line.contains(tip) && head.len() > line.len());
        let head = inked(&["▼"], cell);
        assert!(inked(&["│"], cell).contains(head.iter().max_by_key(|pixel| pixel.1).unwrap()));
        assert_eq!(
            [patches(&["──"], cell), patches(&["╌╌"], cell), patches(&["┆"], cell)],
            [2, 1, 1]
        );
        assert!(!inked(&["╌"], cell).is_empty() && inked(&["╌"], cell).is_subset(&line));
    }
}

#[test]
fn squares_of_one_colour_become_one_rectangle() {
    let picture = picture_of(&["      ", " ▄▄▄  ", " ███  "]);
    let paint = |colour| format!("ink={}", colour == INK);
    let expected = r#"<path ink=true d="M10 30h30v30H10z"/>"#;
    assert_eq!(vector::fills(&picture, picture.area, Rgb([0; 3]), paint), expected);
}

#[test]
fn words_are_placed_by_one_number_and_hold_no_double_space() {
    let picture = picture_of(&["a <b  c→d─"]);
    let words = format!("<g>{}</g>", vector::words(&picture, picture.area, |_| String::new()));
    let document = roxmltree::Document::parse(&words).unwrap();
    let placed = document.root_element().children().map(|text| (text.attribute("x"), text.text()));
    let expected = [("20", "a <b"), ("65", "c"), ("75", "→"), ("85", "d")];
    assert!(placed.eq(expected.map(|(x, text)| (Some(x), Some(text)))), "{words}");
}

#[test]
fn every_glyph_on_any_screen_can_be_drawn_and_has_a_stand_in() {
    let mut glyphs = BTreeSet::new();
    monkey(
        400,
        |_| {},
        |_, buffer| glyphs.extend(text_of(buffer).chars().filter(|c| !c.is_ascii())),
    );
    assert!(glyphs.len() > 20);
    let missing = inked(&["\u{e123}"], CELL);
    assert!(!missing.is_empty());
    for glyph in glyphs {
        let is_shade = "░▒".contains(glyph);
        let pixels = inked(&[&glyph.to_string()], CELL);
        assert!(pixels != missing && (is_shade || !pixels.is_empty()), "{glyph}");
        assert_ne!(ascii::stand_in(glyph), '?', "{glyph}");
    }
}
