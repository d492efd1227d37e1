//! A worksheet: every exercise with an empty table, and then the answer key.

use std::io::Write;

use anyhow::Result;

use super::{Job, film};
use crate::app::Session;
use crate::approach::{TABLE, table, walk};
use crate::dungeon::{Pos, Size};
use crate::origin::Loaded;
use crate::text::signed;
use crate::ui::ascii;

const INSTRUCTIONS: &str = "\
# Dungeon Game

A knight enters at the top left and must reach the princess at the bottom right, moving only right
or down. Every room, the first and last included, adds its value to his health, which must never
fall below 1. What is the least health that he can start with?

Fill each table from the bottom right. `dp[r][c]` is the health that he needs on entering room
(r,c). Then mark an optimal path; on a tie, go down.
";

struct Page<'a> {
    out: &'a mut dyn Write,
    is_ascii: bool,
}

pub fn write(job: &Job, out: &mut dyn Write) -> Result<Option<String>> {
    let own = &job.app.session;
    let (mut page, count) = (Page { out, is_ascii: own.settings.ascii }, 1 + job.more.len());
    // Each is made again for the key, so that only one is held at a time.
    let exercise = |index: usize, done: usize| -> Result<Session> {
        (job.progress)(done + index, 2 * count)?;
        let mut session = own.clone();
        if let Some(&recipe) = index.checked_sub(1).and_then(|index| job.more.get(index)) {
            session.load(Loaded::random(recipe).map_err(anyhow::Error::msg)?)?;
        }
        Ok(session)
    };
    page.line(INSTRUCTIONS)?;
    for index in 0..count {
        page.exercise(index + 1, &exercise(index, 0)?)?;
    }
    page.line("---\n\n# Answer key\n")?;
    let mut note = None;
    for index in 0..count {
        note = page.key(index + 1, &exercise(index, count)?, job.most_frames)?.or(note);
    }
    Ok(note)
}

/// Puts a backslash before each character for which `is_special`.
fn escaped(text: &str, is_special: fn(&char) -> bool) -> String {
    text.chars().flat_map(|c| is_special(&c).then_some('\\').into_iter().chain([c])).collect()
}

impl Page<'_> {
    fn line(&mut self, line: &str) -> Result<()> {
        let line: String =
            line.chars().map(|c| if self.is_ascii { ascii::stand_in(c) } else { c }).collect();
        Ok(writeln!(self.out, "{line}")?)
    }

    fn grid(&mut self, size: Size, cell: impl Fn(Pos) -> String) -> Result<()> {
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

    fn exercise(&mut self, number: usize, session: &Session) -> Result<()> {
        let (solved, name) = (
            &session.solved,
            escaped(&session.name(), |c| {
                !c.is_alphanumeric() && c.is_ascii() && !" ,-".contains(*c)
            }),
        );
        self.line(&format!("## Exercise {number}: {name}\n\nThe dungeon:\n"))?;
        self.grid(solved.size(), |pos| signed(solved.dungeon.room(pos)))?;
        self.line("Your table:\n")?;
        self.grid(solved.size(), |_| "&emsp;&emsp;".into())?;
        self.line("Minimum starting health: \\_\\_\\_\\_\\_\\_\n")
    }

    fn key(
        &mut self,
        number: usize,
        session: &Session,
        most_steps: usize,
    ) -> Result<Option<String>> {
        let Session { solved, player, approach, .. } = session;
        let (board, path) = (table::board(solved, usize::MAX), &solved.path);
        self.line(&format!("## Answer {number}\n\n**{}**\n", walk::headline(solved.answer())))?;
        self.grid(solved.size(), |pos| {
            let cell = (board.cell)(pos);
            let text = format!(
                "{}{}",
                cell.content,
                cell.arrow.map(|way| format!(" {}", way.arrow())).unwrap_or_default()
            );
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

        let flaw = if approach.flaw.is_some() { " (flawed)" } else { "" };
        self.line(&format!("### Worked steps: {}{flaw}\n", approach.title.to_lowercase()))?;
        if *approach != &TABLE {
            self.line(&format!("Another way, to set beside the table. {}.\n", approach.method))?;
        }
        let (steps, note) = film::sample(player, 1, most_steps);
        note.iter().try_for_each(|note| self.line(&format!("{note}\n")))?;
        for step in steps {
            let scene = player.timeline.scene(step, None);
            let sentences: Vec<_> = scene
                .sentences
                .iter()
                .map(|sentence| sentence.to_string().trim().to_owned())
                .collect();
            let sentences = escaped(sentences.join(" ").trim(), |c| "[]*_<~".contains(*c));
            self.line(&format!("- **Step {step}.** `{}`. {sentences}", scene.formula))?;
        }
        self.line("")?;
        Ok(note)
    }
}
