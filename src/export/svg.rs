//! One screen as SVG. Each character is placed on its own, and lines and blocks are shapes, so
//! the grid lines up whatever font the viewer has.

use std::io::Write;

use anyhow::Result;
use ratatui::buffer::Cell;
use ratatui::style::Modifier;

use super::{Job, colours, picture};

const WIDTH: usize = 10;
const HEIGHT: usize = 20;
const BASELINE: usize = 15;
const FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";

pub fn write(job: &Job, out: &mut dyn Write) -> Result<Option<String>> {
    let buffer = picture(job.app, job.size);
    let (width, height) =
        (usize::from(job.size.width) * WIDTH, usize::from(job.size.height) * HEIGHT);
    let rows = || buffer.content.chunks(job.size.width.into()).zip((0..).step_by(HEIGHT));
    let page = colours::of(&buffer.content[0]).1;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;

    writeln!(out, r#"<g shape-rendering="crispEdges">"#)?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(page))?;
    for (cells, y) in rows() {
        for (x, run) in runs(cells, |cell| colours::of(cell).1)
            .filter(|(_, run)| colours::of(&run[0]).1 != page)
        {
            let fill = hex(colours::of(&run[0]).1);
            writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{}" height="{HEIGHT}" fill="{fill}"/>"#,
                run.len() * WIDTH
            )?;
        }
        for (x, run) in runs(cells, |cell| (colours::of(cell).0, cell.symbol())) {
            if let Some(shape) = shape(run[0].symbol(), x, y, run.len()) {
                let colour = hex(colours::of(&run[0]).0);
                writeln!(out, "{}", shape.replace("COLOUR", &colour))?;
            }
        }
    }
    writeln!(out, "</g>")?;

    writeln!(out, r#"<g font-family="{FONTS}" font-size="16">"#)?;
    for (cells, y) in rows() {
        // Viewers disagree on how to count a symbol of several code units, so it stands alone.
        let alone = |cell: &Cell| {
            (cell.symbol().encode_utf16().count() > 1).then_some(std::ptr::from_ref(cell))
        };
        let is_shape = |cell: &Cell| shape(cell.symbol(), 0, 0, 1).is_some();
        for (x, run) in
            runs(cells, |cell| (colours::of(cell).0, cell.modifier, is_shape(cell), alone(cell)))
        {
            // Some viewers collapse two spaces into one, so a phrase ends there.
            let mut left = x;
            for phrase in run
                .chunk_by(|a, b| a.symbol() != " " || b.symbol() != " ")
                .filter(|_| !is_shape(&run[0]))
            {
                text(out, phrase, left, y + BASELINE)?;
                left += phrase.len() * WIDTH;
            }
        }
    }
    writeln!(out, "</g>\n</svg>")?;
    Ok(None)
}

/// The stretches of a row that agree in `key`, each with its left edge.
fn runs<'a, K: PartialEq>(
    cells: &'a [Cell],
    key: impl Fn(&'a Cell) -> K,
) -> impl Iterator<Item = (usize, &'a [Cell])> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (left, first) = (start, key(cells.get(start)?));
        start += cells[start..].iter().take_while(|cell| key(cell) == first).count();
        Some((left * WIDTH, &cells[left..start]))
    })
}

fn text(out: &mut dyn Write, run: &[Cell], left: usize, y: usize) -> Result<()> {
    let is_inked = |cell: &Cell| cell.symbol() != " ";
    let Some((first, last)) = run.iter().position(is_inked).zip(run.iter().rposition(is_inked))
    else {
        return Ok(());
    };
    let xs: Vec<_> = (first..=last).map(|index| (left + index * WIDTH).to_string()).collect();
    let content: String = run[first..=last].iter().map(Cell::symbol).collect();
    let content = content.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let weight =
        if run[0].modifier.contains(Modifier::BOLD) { r#" font-weight="bold""# } else { "" };
    let (xs, fill) = (xs.join(" "), hex(colours::of(&run[0]).0));
    Ok(writeln!(out, r#"<text x="{xs}" y="{y}" fill="{fill}"{weight}>{content}</text>"#)?)
}

/// The element for `count` of a block or a line in a row, with `COLOUR` to be filled in.
fn shape(symbol: &str, x: usize, y: usize, count: usize) -> Option<String> {
    let width = count * WIDTH;
    let block = |top: f64, height: f64, opacity: f64| {
        let top = y as f64 + top;
        Some(format!(
            r#"<rect x="{x}" y="{top}" width="{width}" height="{height}" fill="COLOUR" opacity="{opacity}"/>"#
        ))
    };
    let place_in = |glyphs: &str| {
        glyphs.chars().position(|glyph| symbol.chars().eq([glyph])).map(|index| index as f64 + 1.0)
    };
    let full = HEIGHT as f64;
    if let Some(eighths) = place_in("▁▂▃▄▅▆▇█") {
        return block(full - full * eighths / 8.0, full * eighths / 8.0, 1.0);
    } else if let Some(quarters) = place_in("░▒") {
        return block(0.0, full, quarters / 4.0);
    }
    // From the middle of the cell, which is 5 from its sides and 10 from its top and bottom.
    let strokes = match symbol {
        "▀" => return block(0.0, full / 2.0, 1.0),
        "━" => return block(full / 2.0 - 1.5, 3.0, 1.0),
        "─" => return block(full / 2.0 - 0.5, 1.0, 1.0),
        "│" => "m0-10v20",
        "┌" => "m5 0h-5v10",
        "┐" => "m-5 0h5v10",
        "└" => "m5 0h-5v-10",
        "┘" => "m-5 0h5v-10",
        "├" => "h5m-5-10v20",
        "┤" => "h-5m5-10v20",
        "┬" => "v10m-5-10h10",
        "┴" => "v-10m-5 10h10",
        "┼" => "m-5 0h10m-5-10v20",
        "╭" => "m5 0q-5 0-5 5v5",
        "╮" => "m-5 0q5 0 5 5v5",
        "╰" => "m5 0q-5 0-5-5v-5",
        "╯" => "m-5 0q5 0 5-5v-5",
        _ => return None,
    };
    let path: String = (0..count)
        .map(|index| format!("M{} {}{strokes}", x + index * WIDTH + WIDTH / 2, y + HEIGHT / 2))
        .collect();
    Some(format!(r#"<path d="{path}" fill="none" stroke="COLOUR"/>"#))
}

fn hex(index: u8) -> String {
    let [red, green, blue] = colours::rgb(index);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
