//! A worksheet to print: a page for each student, and a compact key.
//!
//! Lengths are in millimetres, and fit both A4 and US Letter.

use std::io::Write;

use anyhow::{Result, ensure};

use super::exercises::{self, FORWARD_BLANK, FORWARD_TASK, PROBLEM, Worked, forward_answer};
use super::set;
use crate::app::Session;
use crate::dungeon::{Dungeon, Pos, Size};
use crate::export::job::{ExportJob, Notes};
use crate::export::markup::{escaped, head};
use crate::scene::walk;
use crate::solution::Solved;
use crate::text::{signed, width_of};

const STYLE: &str = include_str!("../../../assets/export/worksheet.css");
/// With more rows or columns than this, a cell is too small to write in.
const LONGEST_SIDE: usize = 15;

const TASK: &str = "\
<li>Fill the table from the bottom right. <code>dp[r][c]</code> is the least health that he needs on
entering room (r,c).</li>
<li>Draw an optimal path on the dungeon. On a tie, go down.</li>";

/// The width and the height that a table may take.
type Space = (f64, f64);
const SIDE_BY_SIDE: Space = (80.0, 150.0);
const STACKED: Space = (170.0, 72.0);
/// Three answers of the largest size fit a page.
const ANSWER: Space = (80.0, 48.0);
const LARGEST_CELL: f64 = 19.0;
const HANDWRITING_HEIGHT: f64 = 5.0;
/// Two answers of four columns fit side by side.
const LARGEST_ANSWER_CELL: f64 = 9.0;
const HIGHEST_ANSWER_CELL: f64 = 6.5;
const NARROWEST_CELL_WITH_ARROW: f64 = 8.0;

/// Writes the students' worksheet as HTML, with a printed page for each exercise.
pub fn sheets(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    for size in set::dungeons(job).map(Dungeon::size) {
        ensure!(
            size.rows.max(size.cols) <= LONGEST_SIDE,
            "a {size} dungeon does not fit a printed sheet: the limit is {}",
            Size::new(LONGEST_SIDE, LONGEST_SIDE)
        );
    }
    writeln!(out, "{}", head("Dungeon Game: homework", STYLE))?;
    let code = set::code(job);
    exercises::for_each_exercise(job, |number, session| {
        Ok(writeln!(out, "{}", sheet(number, &code, &session.solved))?)
    })?;
    writeln!(out, "</body>\n</html>")?;
    Ok(Notes::default())
}

/// Writes the worksheet's answer key as HTML.
pub fn key(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    writeln!(out, "{}", head("Dungeon Game: answer key", STYLE))?;
    let code = set::code(job);
    writeln!(out, r#"<section class="key"><header><h1>Answer key</h1><p>Set {code}</p></header>"#)?;
    if let Some(command) = set::command(job, "html") {
        let command = escaped(&command);
        writeln!(out, "<p>To make this set again:</p>\n<pre>\n{command}\n</pre>")?;
    }
    writeln!(out, "<p>The shaded cells are an optimal path. Others may be as good.</p>")?;
    let notes = exercises::for_each_answer(job, job.is_worked, |number, session, worked| {
        let steps = worked.map(steps).unwrap_or_default();
        Ok(writeln!(out, "{}{steps}", answer(number, &code, session))?)
    })?;
    writeln!(out, "</section>\n</body>\n</html>")?;
    Ok(notes)
}

/// One exercise's printed page: its dungeon, and an empty table beside or under it, whichever
/// leaves more room to write.
fn sheet(number: usize, code: &str, solved: &Solved) -> String {
    let size = solved.size();
    let beside = CellSize::within(SIDE_BY_SIDE, size, LARGEST_CELL);
    let stacked = CellSize::within(STACKED, size, LARGEST_CELL);
    // A cell must be twice as wide as a line of handwriting is high.
    let is_too_narrow = beside.width < 2.0 * stacked.height.min(HANDWRITING_HEIGHT);
    let is_stacked = stacked.height > beside.height || is_too_narrow;
    let (cells, layout) = if is_stacked { (stacked, "stacked") } else { (beside, "beside") };
    let dungeon = cells.dungeon("The dungeon", solved, |pos| {
        if solved.dungeon.room(pos) < 0 { r#" class="demon""# } else { "" }
    });
    let letters = 1;
    let empty = cells.table("Your table, <code>dp</code>", size, letters, &|_| "<td></td>".into());
    let (task, blank) = match forward_answer(solved) {
        Some(_) => (format!("<li>{FORWARD_TASK}</li>"), format!("{FORWARD_BLANK} <span></span>")),
        None => Default::default(),
    };
    format!(
        r#"<section class="sheet">
<header><h1>Dungeon Game</h1><p>Set {code} · Exercise {number}</p></header>
<p class="blank">Name <span></span></p>
<p>{PROBLEM}</p>
<ol>{TASK}{task}</ol>
<div class="{layout}">{dungeon}{empty}</div>
<p class="blank short">Minimum starting health <span></span>{blank}</p>
</section>"#
    )
}

/// One exercise's answer in the key, as HTML. It has the set's code, so that a loose page of the
/// key has it too.
fn answer(number: usize, code: &str, session: &Session) -> String {
    let solved = &session.solved;
    let mut cells = CellSize::within(ANSWER, solved.size(), LARGEST_ANSWER_CELL);
    cells.height = cells.height.min(HIGHEST_ANSWER_CELL);
    let shading = |pos| if solved.path.tally_at(pos).is_some() { r#" class="path""# } else { "" };
    let dungeon = cells.dungeon(&escaped(&session.name()), solved, shading);
    let has_arrows = cells.width >= NARROWEST_CELL_WITH_ARROW;
    let (_, highest_need) = solved.need_range;
    let letters = width_of(highest_need) + usize::from(has_arrows);
    let table = cells.table("<code>dp</code>", solved.size(), letters, &|pos| {
        let arrow = match solved.best_move(pos) {
            Some(way) if has_arrows => format!("<small>{}</small>", way.arrow()),
            _ => String::new(),
        };
        format!("<td{}>{}{arrow}</td>", shading(pos), solved.table[pos])
    });
    let headline = walk::headline(solved.answer());
    let forward = forward_answer(solved).unwrap_or_default();
    format!(
        r#"<div class="answer"><h2>Answer {number} <small>Set {code}</small></h2>
<p>{headline}</p><p><small>{forward}</small></p>
<div class="pair">{dungeon}{table}</div></div>"#
    )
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

/// The size of the cells of a table.
#[derive(Clone, Copy)]
struct CellSize {
    width: f64,
    height: f64,
}

impl CellSize {
    /// As large as the space allows, and never higher than wide.
    fn within((width, height): Space, size: Size, largest: f64) -> Self {
        let width = (width / size.cols as f64).min(largest);
        Self { width, height: (height / size.rows as f64).min(width) }
    }

    /// The table of the rooms. `class` gives the attribute that shades a room, or nothing.
    fn dungeon(
        self,
        caption: &str,
        solved: &Solved,
        class: impl Fn(Pos) -> &'static str,
    ) -> String {
        let (lowest, highest) = solved.room_range;
        let letters = signed(lowest).len().max(signed(highest).len());
        self.table(caption, solved.size(), letters, &|pos| {
            format!("<td{}>{}</td>", class(pos), signed(solved.dungeon.room(pos)))
        })
    }

    /// A table of what `cell` gives, in type so small that `letters` characters fit a cell.
    fn table(
        self,
        caption: &str,
        size: Size,
        letters: usize,
        cell: &dyn Fn(Pos) -> String,
    ) -> String {
        let Self { width, height } = self;
        const LARGEST_TYPE: f64 = 6.0;
        const SHARE_OF_HEIGHT: f64 = 0.62;
        /// A digit is narrower than its type is high, so this still leaves a margin.
        const TYPE_PER_LETTER_WIDTH: f64 = 1.1;
        let by_width = width * TYPE_PER_LETTER_WIDTH / letters as f64;
        let type_size = (height * SHARE_OF_HEIGHT).min(by_width).min(LARGEST_TYPE);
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
