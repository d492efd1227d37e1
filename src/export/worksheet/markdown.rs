//! A worksheet as Markdown, to be edited or pasted into a course's own pages.

use std::io::Write;

use anyhow::Result;

use super::exercises::{
    self, FORWARD_BLANK, FORWARD_TASK, PROBLEM, Worked, check_length, forward_answer,
};
use super::set;
use crate::app::Session;
use crate::approach::{Approach, TABLE};
use crate::dungeon::{Dungeon, Pos, Size};
use crate::export::job::{ExportJob, Notes};
use crate::scene::walk;
use crate::solution::Solved;
use crate::text::signed;
use crate::ui::ascii;

const TASK: &str = "\
Fill each table from the bottom right. `dp[r][c]` is the health that he needs on entering room
(r,c). Then mark an optimal path; on a tie, go down.";

struct MarkdownWriter<'a> {
    out: &'a mut dyn Write,
    is_ascii: bool,
}

/// Writes the students' worksheet as Markdown.
pub fn sheets(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    check_length(set::dungeons(job).map(Dungeon::size))?;
    let mut writer = MarkdownWriter { out, is_ascii: job.app.session.settings.ascii };
    writer.line(&format!("# Dungeon Game\n\n{PROBLEM}\n\n{TASK}\n"))?;
    let code = set::code(job);
    exercises::for_each_exercise(job, |number, session| {
        writer.exercise(number, &code, &session.solved)
    })?;
    Ok(Notes::default())
}

/// Writes the worksheet's answer key as Markdown, with the worked steps.
pub fn key(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    let mut writer = MarkdownWriter { out, is_ascii: job.app.session.settings.ascii };
    writer.line(&format!("# Answer key\n\nSet {}\n", set::code(job)))?;
    if let Some(command) = set::command(job, "md") {
        // `--ascii` must not change the name of a file.
        writeln!(writer.out, "To make this set again:\n\n    {command}\n")?;
    }
    let is_worked = true;
    exercises::for_each_answer(job, is_worked, |number, session, worked| {
        writer.answer(number, session)?;
        worked.map_or(Ok(()), |worked| writer.steps(session.approach, worked))
    })
}

/// Puts a backslash before each character for which `is_special`.
fn escaped(text: &str, is_special: fn(&char) -> bool) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if is_special(&character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

impl MarkdownWriter<'_> {
    fn line(&mut self, line: &str) -> Result<()> {
        let line: String =
            line.chars().map(|c| if self.is_ascii { ascii::stand_in(c) } else { c }).collect();
        Ok(writeln!(self.out, "{line}")?)
    }

    fn grid(&mut self, size: Size, cell: &dyn Fn(Pos) -> String) -> Result<()> {
        let row = |first: &str, cell: &dyn Fn(usize) -> String| {
            format!("| {first} | {} |", (0..size.cols).map(cell).collect::<Vec<_>>().join(" | "))
        };
        self.line(&row("r, c", &|col| col.to_string()))?;
        self.line(&row(":-:", &|_| ":-:".into()))?;
        for line in 0..size.rows {
            self.line(&row(&format!("**{line}**"), &|col| cell(Pos::new(line, col))))?;
        }
        self.line("")
    }

    /// Writes one exercise: its dungeon, an empty table and the blanks to fill. The dungeon is not
    /// named: given its seed or its name, a student could have the app fill the table.
    fn exercise(&mut self, number: usize, code: &str, solved: &Solved) -> Result<()> {
        self.line(&format!("## Exercise {number}\n\nSet {code}\n\nThe dungeon:\n"))?;
        self.grid(solved.size(), &|pos| signed(solved.dungeon.room(pos)))?;
        self.line("Your table:\n")?;
        self.grid(solved.size(), &|_| "&emsp;&emsp;".into())?;
        let blank = r"\_".repeat(6);
        self.line(&format!("Minimum starting health: {blank}\n"))?;
        if forward_answer(solved).is_some() {
            self.line(&format!("{FORWARD_TASK}\n\n{FORWARD_BLANK}: {blank}\n"))?;
        }
        Ok(())
    }

    fn answer(&mut self, number: usize, session: &Session) -> Result<()> {
        let solved = &session.solved;
        let path = &solved.path;
        let is_special = |c: &char| !c.is_alphanumeric() && c.is_ascii() && !" ,-".contains(*c);
        self.line(&format!("## Answer {number}: {}", escaped(&session.name(), is_special)))?;
        self.line(&format!("\n**{}**\n", walk::headline(solved.answer())))?;
        self.line("The dungeon:\n")?;
        self.grid(solved.size(), &|pos| signed(solved.dungeon.room(pos)))?;
        self.line("The table:\n")?;
        self.grid(solved.size(), &|pos| {
            let arrow = solved.best_move(pos).map(|way| format!(" {}", way.arrow()));
            let text = format!("{}{}", solved.table[pos], arrow.unwrap_or_default());
            if path.tally_at(pos).is_some() { format!("**{text}**") } else { text }
        })?;
        let rooms: Vec<_> = path.rooms().iter().map(Pos::to_string).collect();
        let health: Vec<_> =
            path.health(solved.answer()).map(|health| health.to_string()).collect();
        self.line(&format!("An optimal path, in bold above: {}.\n", rooms.join(", ")))?;
        self.line(&format!(
            "His health after each of its rooms: {}. {}\n",
            health.join(", "),
            walk::why_not_less(solved)
        ))?;
        if let Some(answer) = forward_answer(solved) {
            self.line(&format!("{answer}\n"))?;
        }
        Ok(())
    }

    fn steps(&mut self, approach: &Approach, worked: Worked) -> Result<()> {
        self.line(&format!("### {}\n", worked.title))?;
        if *approach != TABLE {
            self.line(&format!("Another way, to set beside the table. {}.\n", approach.method))?;
        }
        if let Some(note) = &worked.sampling {
            self.line(&format!("{note}\n"))?;
        }
        for step in worked.steps {
            let reasoning = escaped(&step.reasoning, |c| "[]*_<~".contains(*c));
            self.line(&format!("- **Step {}.** `{}`. {reasoning}", step.number, step.formula))?;
        }
        self.line("")
    }
}
