//! A replay as a timeline: an opening step, a step for each write, and one for the outcome.

use std::collections::HashMap;

use super::events::{is_infinite, value_text};
use super::layout::{Access, Cell};
use super::replay::RecordedRun;
use super::table::{Provenance, Write};
use super::working::Statement;
use crate::check::run::Toolchain;
use crate::check::run::source::outline::solution_lines;
use crate::dungeon::{Pos, Size};
use crate::scene::{
    Board, Border, Code, Content, Mark, Motion, Part, Phase, Phases, Scene, Timeline, Title, walk,
};
use crate::text::{Ink, Phrase, excerpt, phrase};

/// The most letters shown of what the program printed, or of its error.
const MAX_OUTPUT: usize = 150;

pub struct OwnSteps {
    pub replay: RecordedRun,
    code: Code,
    /// The reads and writes of each cell, in order.
    history: HashMap<Cell, Vec<Access>>,
    /// The indices of each room's writes.
    writes_to: HashMap<Pos, Vec<usize>>,
    border: Border,
    /// The lowest and highest number written.
    range: (i64, i64),
    /// The letters of the widest value at any step.
    width: usize,
}

impl OwnSteps {
    /// The timeline of `replay`, with the reads and writes of its table indexed by cell.
    pub fn new(replay: RecordedRun) -> Self {
        let table = &replay.table;
        let mut history = HashMap::<_, Vec<_>>::new();
        for &access in &table.accesses {
            history.entry(access.cell).or_default().push(access);
        }
        let mut writes_to = HashMap::<_, Vec<_>>::new();
        for (index, write) in table.writes.iter().enumerate() {
            writes_to.entry(write.pos).or_default().push(index);
        }
        let finite = table.writes.iter().map(|it| it.value).filter(|&value| !is_infinite(value));
        let widths = table.accesses.iter().map(|access| value_text(access.value).len());
        Self {
            code: code_of(&replay),
            history,
            writes_to,
            border: border_touched(&table.accesses, replay.solved.size()),
            range: (finite.clone().min().unwrap_or(1), finite.max().unwrap_or(1)),
            width: widths.max().unwrap_or(1),
            replay,
        }
    }

    /// The name of the table that [`Self::with_next_table`] shows, if the code has a second one.
    pub fn next_table_name(&self) -> Option<String> {
        self.replay.other_tables.first()?.name().map(String::from)
    }

    /// The same run with its next table on show, and the step there that matches `step` here.
    pub fn with_next_table(&self, step: usize) -> Option<(Self, usize)> {
        let mut replay = self.replay.clone();
        std::mem::swap(&mut replay.table, replay.other_tables.first_mut()?);
        replay.other_tables.rotate_left(1);
        let next = Self::new(replay);
        let next_step = match self.write_at(step) {
            Some(write) => next.step_nearest(write),
            None if step == 0 => 0,
            None => next.phases().last_step(),
        };
        Some((next, next_step))
    }

    /// The step of the write that is nearest in time to `other`, for the same room if there is one.
    fn step_nearest(&self, other: &Write) -> usize {
        let distance = |write: &Write| {
            let is_another_room = write.pos != other.pos;
            (is_another_room, write.time.abs_diff(other.time))
        };
        let steps = (1..).zip(&self.replay.table.writes);
        steps.min_by_key(|(_, write)| distance(write)).map_or(0, |(step, _)| step)
    }

    /// The write that `step` shows. The first and the last step have none.
    fn write_at(&self, step: usize) -> Option<&Write> {
        self.replay.table.writes.get(step.checked_sub(1)?)
    }

    /// What `cell` was last seen to hold by `step`. A border is shown from the start.
    fn content(&self, cell: Cell, step: usize) -> Content {
        let history = self.history.get(&cell).map_or(&[][..], Vec::as_slice);
        let accesses_so_far = match self.write_at(step) {
            Some(write) => history.partition_point(|access| access.time <= write.time),
            None if step == 0 => 0,
            None => history.len(),
        };
        let is_border = cell.room(self.replay.solved.size()).is_none();
        let shown = if is_border && accesses_so_far == 0 {
            history.first()
        } else {
            history[..accesses_so_far].last()
        };
        match shown {
            None => Content::Blank,
            Some(it) if is_infinite(it.value) => Content::Infinite { is_negative: it.value < 0 },
            Some(it) => Content::Number(it.value),
        }
    }

    /// Their table at `step`. Its positions are those of [`Self::place_on_board`].
    fn board(&self, step: usize) -> Board<'_> {
        let table = &self.replay.table;
        let title = match (&table.provenance, table.meaning) {
            (Provenance::Unrun, _) => "Your table".into(),
            (Provenance::Outside { .. }, _) => {
                Title::glossed("Its answers", "started in each room")
            }
            (Provenance::Traced { name }, None) => Title::glossed(name, "as your code writes it"),
            (Provenance::Traced { name }, Some(meaning)) => {
                Title::glossed(name, meaning.in_brief())
            }
        };
        let shift = self.border.before as i64;
        let cell_at = move |place: Pos| {
            let cell = Cell { row: place.row as i64 - shift, col: place.col as i64 - shift };
            self.content(cell, step).into()
        };
        Board { width: self.width, border: self.border, ..Board::new(title, self.range, cell_at) }
    }

    /// Where `cell` is on the board, which counts from the border. `None` if it is beyond that.
    fn place_on_board(&self, cell: Cell) -> Option<Pos> {
        let shift = self.border.before as i64;
        let whole = self.border.around(self.replay.solved.size());
        Cell { row: cell.row + shift, col: cell.col + shift }.room(whole)
    }

    /// Marks the cells that `statements` read, and `rejected` as the one that lost.
    fn mark_reads<'a>(
        &self,
        scene: &mut Scene,
        statements: impl Iterator<Item = &'a Statement>,
        rejected: Option<Cell>,
    ) {
        for (cell, _) in statements.flat_map(Statement::cells_read) {
            let mark = if Some(cell) == rejected { Mark::Loser } else { Mark::Winner };
            scene.table.marks.extend(self.place_on_board(cell).map(|place| (place, mark)));
        }
    }

    /// Fills in the replay's first step: the verdict, and what the table on show is.
    fn present_opening(&self, scene: &mut Scene) {
        scene.focus = self.write_at(1).map_or(Pos::START, |write| write.pos);
        let ink = if self.replay.is_answer_right() { Ink::Good } else { Ink::Bad };
        scene.say(ink.of(self.replay.verdict()));
        scene.say(self.replay.caption());
    }

    /// Fills in the step of one write: its cell, its line, its working, and how it compares.
    fn present_write(&self, scene: &mut Scene, write: &Write, is_first_wrong: bool) {
        let replay = &self.replay;
        let value = Ink::Current.of(value_text(write.value));
        if let Some(working) = &write.working {
            let rejected = replay.rejected_cell(write);
            self.mark_reads(scene, working.statements(), rejected);
            scene.formula = working.equation(&replay.source, write.value, rejected);
            self.say_statements(scene, &working.earlier, rejected);
        } else {
            scene.formula = phrase![format!("answer from {} = ", write.pos), value.clone()];
        }

        let place = self.border.cell_of(write.pos);
        scene.focus = write.pos;
        scene.dungeon.marks.push((write.pos, Mark::Current));
        scene.table.marks.push((place, Mark::Current));
        scene.table.motion = Some(Motion::Write { cell: place, from: None, lifted: None });

        if is_first_wrong {
            self.point_at_wrong_line(scene, write);
        } else {
            point_at_line(scene, write.line, value);
        }
        scene.say(phrase![replay.describe_write(write), self.judgement(write), "."]);
        if replay.agrees_with_ours(write) || replay.first_wrong().is_some() {
            scene.say(replay.our_working(write.pos).unwrap_or_default());
        }
    }

    /// How `write` compares with ours, to end the sentence that describes it.
    fn judgement(&self, write: &Write) -> Phrase {
        let table = &self.replay.table;
        let last_write = self.writes_to.get(&write.pos).and_then(|indices| indices.last());
        let changes_later = last_write.is_some_and(|&last| table.writes[last].value != write.value);
        match self.replay.our_value(write.pos) {
            Some(ours) if ours == write.value => phrase![", ", Ink::Good.of("which is right")],
            _ if changes_later => ", and that changes later".into(),
            Some(_) if self.replay.agrees_with_ours(write) => {
                ", which stands for the right need".into()
            }
            // Only a solution that is known to be wrong is contradicted.
            Some(ours) if table.first_wrong.is_some() => {
                phrase![", ", Ink::Bad.of(format!("where {ours} is right"))]
            }
            _ => phrase![],
        }
    }

    /// Says `statements` with their values, as one paragraph.
    fn say_statements(&self, scene: &mut Scene, statements: &[Statement], rejected: Option<Cell>) {
        let mut paragraph = Phrase::default();
        for statement in statements {
            let separator = if paragraph.is_empty() { "" } else { " · " };
            paragraph.push(phrase![separator, self.replay.numbered_statement(statement, rejected)]);
        }
        scene.say(paragraph);
    }

    /// Points the code pane at the line of `write`, with its value and the right one beside it.
    fn point_at_wrong_line(&self, scene: &mut Scene, write: &Write) {
        let Some(ours) = self.replay.our_value(write.pos) else { return };
        let values =
            phrase![Ink::Bad.of(value_text(write.value)), Ink::Muted.of(format!(", not {ours}"))];
        point_at_line(scene, write.line, values);
    }

    /// Fills in the replay's last step: the verdict, where it went wrong, and what it printed.
    fn present_outcome(&self, scene: &mut Scene) {
        let replay = &self.replay;
        let answer = replay.solved.answer();
        if replay.is_answer_right() {
            walk::show_answer(scene, answer);
            scene.say(Ink::Good.of(replay.verdict()));
        } else {
            scene.formula = Ink::Bad.of(replay.verdict());
            if let Ok(got) = replay.got {
                scene.short_formulas = vec![Ink::Bad.of(format!("{got}, not {answer}"))];
            }
        }
        if let Some(write) = replay.first_wrong() {
            scene.focus = write.pos;
            self.point_at_wrong_line(scene, write);
            scene.say(format!("The first wrong cell is that of room {}.", write.pos));
        } else if !replay.is_answer_right() {
            self.present_ending(scene);
        }
        if replay.has_crashed() {
            point_at_line(scene, replay.crashed_at, Ink::Bad.of("crashed"));
            // The frames of a backtrace are indented, and the code pane shows the line.
            scene.say(output_on_one_line(
                replay.errors.iter().filter(|line| !line.starts_with(' ')),
            ));
        }
        if !replay.printed.is_empty() {
            scene.say(phrase![Ink::Muted.of("It printed: "), output_on_one_line(&replay.printed)]);
        }
    }

    /// Shows the last values that the program read, for a failure that no wrong cell accounts for.
    fn present_ending(&self, scene: &mut Scene) {
        let ending = &self.replay.table.ending;
        let rejected = None;
        self.mark_reads(scene, ending.iter(), rejected);
        self.say_statements(scene, ending, rejected);
        scene.say(self.replay.all_cells_right().unwrap_or_default());
        if !self.replay.has_crashed() {
            point_at_line(scene, ending.last().map(|statement| statement.line), phrase![]);
        }
    }
}

/// The learner's source for the code pane. Where not all of it fits, the pane prefers the lines of
/// the solution's own functions.
fn code_of(replay: &RecordedRun) -> Code {
    let mut code = Code::from_source(replay.file_name(), &replay.source);
    if let Ok(toolchain) = Toolchain::of(replay.name.as_ref())
        && let Some(lines) = solution_lines(&replay.source, toolchain.language)
    {
        code.function = lines;
    }
    code
}

/// A border on each side where the program read or wrote just outside the rooms.
fn border_touched(accesses: &[Access], size: Size) -> Border {
    let mut border = Border::default();
    for Access { cell, .. } in accesses {
        if cell.row == -1 || cell.col == -1 {
            border.before = 1;
        }
        if cell.row == size.rows as i64 || cell.col == size.cols as i64 {
            border.after = 1;
        }
    }
    border
}

fn output_on_one_line<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    let lines: Vec<_> = lines.into_iter().map(|line| line.trim()).collect();
    excerpt(&lines.join(" · "), MAX_OUTPUT)
}

/// Makes `line` the current one in the code pane, with `values` beside it.
fn point_at_line(scene: &mut Scene, line: Option<usize>, values: Phrase) {
    if let (Some(code), Some(line)) = (&mut scene.own_code, line) {
        code.point_at(line, values);
    }
}

impl Timeline for OwnSteps {
    fn phases(&self) -> Phases {
        let writes = self.replay.table.writes.len();
        let filling = match self.replay.table.first_wrong {
            None => Phases::default().then("filling", writes),
            Some(writes_before) => Phases::default()
                .then("filling", writes_before)
                .then(Phase::FIRST_WRONG, 1)
                .then("after it", writes - writes_before - 1),
        };
        filling.then("answer", 1)
    }

    fn scene(&self, step: usize, _: Option<Part>) -> Scene<'_> {
        let mut scene = self.replay.solved.scene(self.board(step));
        scene.own_code = Some(self.code.clone());
        let wrong_step = self.replay.first_wrong_step();
        match self.write_at(step) {
            Some(write) => self.present_write(&mut scene, write, Some(step) == wrong_step),
            None if step == 0 => self.present_opening(&mut scene),
            None => self.present_outcome(&mut scene),
        }
        if let Some(wrong) = self.replay.first_wrong()
            && wrong_step.is_some_and(|wrong_step| wrong_step <= step)
        {
            scene.table.marks.push((self.border.cell_of(wrong.pos), Mark::Mistake));
        }
        scene
    }

    /// The step of the room's latest write so far, or else of its first.
    fn step_of(&self, pos: Pos, now: usize) -> Option<usize> {
        let steps: Vec<_> = self.writes_to.get(&pos)?.iter().map(|index| index + 1).collect();
        steps.iter().rfind(|&&step| step <= now).or(steps.first()).copied()
    }
}
