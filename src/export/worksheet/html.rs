//! A worksheet to print: a page for each student, and a compact key.
//!
//! Lengths are in millimetres, and fit both A4 and US Letter.

use std::io::Write;

use anyhow::{Result, ensure};

use super::exercises::{self, FORWARD_BLANK, FORWARD_TASK, PROBLEM, Worked, forward_answer};
use crate::app::Session;
use crate::dungeon::{Pos, Size};
use crate::export::job::{ExportJob, Notes};
use crate::export::markup::{escaped, head};
use crate::scene::walk;
use crate::solution::Solved;
use crate::text::{signed, width_of};

const STYLE: &str = include_str!("../../../assets/export/worksheet.css");
/// Any more, and a cell is too low to write in.
const LONGEST_SIDE: usize = 15;

const TASK: &str = "\
<li>Fill the table from the bottom right. <code>dp[r][c]</code> is the least health that he needs on
entering room (r,c).</li>
<li>Draw an optimal path on the dungeon. On a tie, go down.</li>";

/// A width and a height.
type Room = (f64, f64);
const SIDE_BY_SIDE: Room = (80.0, 150.0);
const STACKED: Room = (170.0, 72.0);
/// A quarter of a page, less the words that go with the table.
const ANSWER: Room = (80.0, 80.0);
const LARGEST_CELL: f64 = 19.0;
const LARGEST_ANSWER_CELL: f64 = 12.0;

pub fn sheets(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    for size in exercises::sizes(job) {
        ensure!(
            size.rows.max(size.cols) <= LONGEST_SIDE,
            "a {size} dungeon does not fit a printed sheet: the limit is {}",
            Size::new(LONGEST_SIDE, LONGEST_SIDE)
        );
    }
    writeln!(out, "{}", head("Dungeon Game: homework", STYLE))?;
    exercises::each(job, |number, session| {
        Ok(writeln!(out, "{}", sheet(number, &session.solved))?)
    })?;
    writeln!(out, "</body>\n</html>")?;
    Ok(Notes::default())
}

pub fn key(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    writeln!(out, "{}", head("Dungeon Game: answer key", STYLE))?;
    writeln!(out, r#"<section class="key"><h1>Answer key</h1>"#)?;
    writeln!(out, "<p>The shaded cells are an optimal path. Others may be as good.</p>")?;
    let notes = exercises::each_answer(job, job.is_worked, |number, session, worked| {
        Ok(writeln!(out, "{}{}", answer(number, session), worked.map(steps).unwrap_or_default())?)
    })?;
    writeln!(out, "</section>\n</body>\n</html>")?;
    Ok(notes)
}

fn sheet(number: usize, solved: &Solved) -> String {
    let size = solved.size();
    let [beside, stacked] =
        [SIDE_BY_SIDE, STACKED].map(|room| Cells::within(room, size, LARGEST_CELL));
    let is_stacked = stacked.height > beside.height || beside.width < 2.0 * stacked.height.min(5.0);
    let (cells, layout) = if is_stacked { (stacked, "stacked") } else { (beside, "beside") };
    let (lowest, highest) = solved.room_range;
    let letters = signed(lowest).len().max(signed(highest).len());
    let dungeon = cells.table("The dungeon", size, letters, |pos| {
        let room = solved.dungeon.room(pos);
        let class = if room < 0 { r#" class="demon""# } else { "" };
        format!("<td{class}>{}</td>", signed(room))
    });
    let empty = cells.table("Your table, <code>dp</code>", size, letters, |_| "<td></td>".into());
    let (task, blank) = match forward_answer(solved) {
        Some(_) => (format!("<li>{FORWARD_TASK}</li>"), format!("{FORWARD_BLANK} <span></span>")),
        None => Default::default(),
    };
    format!(
        r#"<section class="sheet">
<header><h1>Dungeon Game</h1><p>Exercise {number}</p></header>
<p class="blank">Name <span></span></p>
<p>{PROBLEM}</p>
<ol>{TASK}{task}</ol>
<div class="{layout}">{dungeon}{empty}</div>
<p class="blank short">Minimum starting health <span></span>{blank}</p>
</section>"#
    )
}

fn answer(number: usize, session: &Session) -> String {
    let solved = &session.solved;
    let cells = Cells::within(ANSWER, solved.size(), LARGEST_ANSWER_CELL);
    let cells = Cells { height: cells.height.min(7.0), ..cells };
    let has_arrows = cells.width >= 8.0;
    let letters = width_of(solved.need_range.1) + usize::from(has_arrows);
    let table = cells.table(&escaped(&session.name()), solved.size(), letters, |pos| {
        let class = if solved.path.tally_at(pos).is_some() { r#" class="path""# } else { "" };
        let arrow = solved.way(pos).filter(|_| has_arrows).map(|way| way.arrow());
        let arrow = arrow.map(|arrow| format!("<small>{arrow}</small>")).unwrap_or_default();
        format!("<td{class}>{}{arrow}</td>", solved.table[pos])
    });
    let headline = walk::headline(solved.answer());
    let forward = forward_answer(solved).unwrap_or_default();
    let words = format!("<h2>Answer {number}</h2><p>{headline}</p><p><small>{forward}</small></p>");
    format!(r#"<div class="answer">{words}{table}</div>"#)
}

fn steps(Worked { title, sampling, steps }: Worked) -> String {
    let items = steps.iter().map(|step| {
        let [formula, reasoning] = [&step.formula, &step.reasoning].map(|text| escaped(text));
        format!("<li value=\"{}\"><code>{formula}</code>. {reasoning}</li>\n", step.number)
    });
    let items: String = items.collect();
    let sampling = sampling.map(|note| format!("<p>{note}</p>")).unwrap_or_default();
    format!(r#"<div class="worked"><h3>{}</h3>{sampling}<ol>{items}</ol></div>"#, escaped(&title))
}

#[derive(Clone, Copy)]
struct Cells {
    width: f64,
    height: f64,
}

impl Cells {
    /// As large as `room` allows, and never higher than wide.
    fn within((width, height): Room, size: Size, largest: f64) -> Self {
        let width = (width / size.cols as f64).min(largest);
        Self { width, height: (height / size.rows as f64).min(width) }
    }

    /// The type is as large as lets `letters` characters fit a cell.
    fn table(
        self,
        caption: &str,
        size: Size,
        letters: usize,
        cell: impl Fn(Pos) -> String,
    ) -> String {
        let Self { width, height } = self;
        let type_size = (height * 0.62).min(width * 1.1 / letters as f64).min(6.0);
        let style = format!("--width:{width:.2}mm;--height:{height:.2}mm;--type:{type_size:.2}mm");
        let columns: String = (0..size.cols).map(|col| format!("<th>{col}</th>")).collect();
        let row = |row| {
            let cells: String = (0..size.cols).map(|col| cell(Pos::new(row, col))).collect();
            format!("<tr><th>{row}</th>{cells}</tr>\n")
        };
        let rows: String = (0..size.rows).map(row).collect();
        format!(
            "<table style=\"{style}\"><caption>{caption}</caption>\n\
             <tr><th></th>{columns}</tr>\n{rows}</table>"
        )
    }
}
