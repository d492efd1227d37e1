//! A replay as a timeline: a step for each write, and one for the answer.

use std::collections::HashMap;

use super::events::{is_endless, spelled};
use super::filling::Write;
use super::meaning::Meaning;
use super::replay::{Replay, Replayed};
use super::table::Provenance;
use crate::check::fix::solution_lines;
use crate::check::run::Toolchain;
use crate::dungeon::{Move, Pos};
use crate::scene::{
    Board, BoardCell, Border, Code, Content, Mark, Motion, Part, Phase, Phases, Scene, Timeline,
    Title, walk,
};
use crate::text::{Ink, Phrase, excerpt, harmless, phrase};

pub struct OwnSteps {
    pub replay: Replay,
    diagnosis: Vec<String>,
    code: Code,
    /// For each cell, the indices of its writes.
    history: HashMap<Pos, Vec<usize>>,
    /// What their table holds beyond the last row and column, where the trace shows it.
    border: HashMap<Pos, i64>,
    range: (i64, i64),
}

impl From<Replayed> for OwnSteps {
    fn from(run: Replayed) -> Self {
        Self { diagnosis: run.diagnosis, ..Self::new(run.replay) }
    }
}

impl OwnSteps {
    pub fn new(replay: Replay) -> Self {
        let writes = &replay.table.writes;
        let mut history = HashMap::<_, Vec<_>>::new();
        let mut border = HashMap::new();
        for (index, write) in writes.iter().enumerate() {
            history.entry(write.pos).or_default().push(index);
            let neighbours = neighbours(write).map(|(way, value)| (write.pos.after(way), value));
            border.extend(neighbours.filter(|&(pos, _)| !replay.solved.size().contains(pos)));
        }
        let finite = writes.iter().map(|write| write.value).filter(|&value| !is_endless(value));
        let range = (finite.clone().min().unwrap_or(1), finite.max().unwrap_or(1));
        let mut code = Code::from_source(replay.file_name(), &replay.source);
        if let Ok(toolchain) = Toolchain::of(replay.name.as_ref())
            && let Some(lines) = solution_lines(&replay.source, toolchain.language)
        {
            code.function = lines;
        }
        Self { replay, diagnosis: Vec::new(), code, history, border, range }
    }

    /// The name of the table that [`Self::with_next_table`] shows, if the code has a second one.
    #[allow(dead_code)]
    pub fn next_table_name(&self) -> Option<String> {
        match &self.replay.other_tables.first()?.provenance {
            Provenance::Traced(name) => Some(harmless(name)),
            _ => None,
        }
    }

    /// The same run with its next table on show, and the step there that matches `step` here.
    #[allow(dead_code)]
    pub fn with_next_table(&self, step: usize) -> Option<(Self, usize)> {
        let mut replay = self.replay.clone();
        let next = replay.other_tables.first_mut()?;
        std::mem::swap(&mut replay.table, next);
        replay.other_tables.rotate_left(1);
        let step = step.min(replay.table.writes.len() + 1);
        Some((Self { diagnosis: self.diagnosis.clone(), ..Self::new(replay) }, step))
    }

    fn history_of(&self, pos: Pos) -> &[usize] {
        self.history.get(&pos).map_or(&[], Vec::as_slice)
    }

    fn board(&self, step: usize) -> Board<'_> {
        let table = &self.replay.table;
        let cell = move |pos: Pos| {
            let history = self.history_of(pos);
            let latest = history[..history.partition_point(|&index| index < step)].last();
            latest.map_or(BoardCell::BLANK, |&index| content(table.writes[index].value).into())
        };
        let title = match (&table.provenance, table.meaning) {
            (Provenance::Unrun, _) => "Your table".into(),
            (Provenance::Outside(_), _) => Title::glossed("Its answers", "started in each room"),
            (Provenance::Traced(name), None) => {
                Title::glossed(harmless(name), "as your code writes it")
            }
            (Provenance::Traced(name), Some(it)) => Title::glossed(harmless(name), it.in_brief()),
        };
        let mut board = Board::new(title, self.range, cell);
        let endless = table.writes.iter().find(|write| is_endless(write.value));
        board.width = board.width.max(endless.map_or(0, |write| spelled(write.value).len()));
        if !self.border.is_empty() {
            let held = |pos| self.border.get(&pos).map_or(Content::Blank, |&value| content(value));
            board.add_border(self.replay.solved.size(), Border { before: 0, after: 1 }, held);
        }
        board
    }

    /// The cell as their code spells it.
    fn subscript(&self, write: &Write) -> String {
        let Provenance::Traced(name) = &self.replay.table.provenance else {
            return format!("answer from {}", write.pos);
        };
        let name = harmless(name);
        match (name.strip_suffix("()"), write.keys) {
            (Some(function), (first, Some(second))) => format!("{function}({first}, {second})"),
            (_, (first, Some(second))) => format!("{name}[{first}][{second}]"),
            (_, (only, None)) => format!("{name}[{only}]"),
        }
    }

    fn verdict(&self) -> Phrase {
        let ink = if self.replay.is_answer_right() { Ink::Good } else { Ink::Bad };
        ink.of(self.replay.verdict())
    }

    fn introduce(&self, scene: &mut Scene) {
        scene.focus = self.replay.table.writes.first().map_or(Pos::START, |write| write.pos);
        scene.say(self.verdict());
        scene.say(self.replay.caption().join(" "));
    }

    fn present_write(&self, scene: &mut Scene, write: &Write) {
        let table = &self.replay.table;
        let value = Ink::Current.of(spelled(write.value));
        scene.point_at(write.pos);
        scene.table.motion = Some(Motion::Write { cell: write.pos, from: None, lifted: None });
        scene.formula = phrase![self.subscript(write), " = ", value.clone()];
        point_at_line(scene, write.line, value);
        let last = self.history_of(write.pos).last().map(|&last| table.writes[last].value);
        let remark = match table.meaning.map(|_| self.replay.due(write.pos)) {
            Some(due) if due == write.value => Ink::Good.of(" That is right."),
            _ if last != Some(write.value) => " This cell changes again later.".into(),
            // Only a solution that is known to be wrong is contradicted.
            Some(due) if table.first_wrong.is_some() => {
                Ink::Bad.of(format!(" {due} belongs there."))
            }
            _ => phrase![],
        };
        scene.say(phrase![self.replay.deed(write), ".", remark]);
        self.tell_neighbours(scene, write);
    }

    fn tell_neighbours(&self, scene: &mut Scene, write: &Write) {
        let held = |(way, value)| {
            let side = if way == Move::Down { "below" } else { "to the right" };
            let is_border = self.border.contains_key(&write.pos.after(way));
            format!("{} {side}{}", spelled(value), if is_border { " (a border)" } else { "" })
        };
        let held: Vec<_> = neighbours(write).map(held).collect();
        if !held.is_empty() && self.replay.table.meaning.is_some() {
            scene.say(format!("Its table has {}.", held.join(" and ")));
        }
    }

    fn present_wrong(&self, scene: &mut Scene, write: &Write) {
        let pos = write.pos;
        let formula = self.replay.solved.formula(pos);
        scene.point_at(pos);
        for way in Move::BOTH {
            let mark = if formula.way() == Some(way) { Mark::Winner } else { Mark::Loser };
            if formula.need_going(way).is_some() || self.border.contains_key(&pos.after(way)) {
                scene.table.marks.push((pos.after(way), mark));
            }
        }
        self.point_at_wrong_line(scene, write);
        let is_usual = self.replay.table.meaning == Some(Meaning::USUAL);
        let name = if is_usual { pos.subscript("dp") } else { format!("The need at {pos}") };
        scene.formula = phrase![Ink::Muted.of("Should be: "), formula.equation(&name)];
        scene.say(Ink::Bad.of(self.replay.observation().unwrap_or_default()));
        self.tell_neighbours(scene, write);
    }

    fn point_at_wrong_line(&self, scene: &mut Scene, write: &Write) {
        let due = Ink::Muted.of(format!(", not {}", self.replay.due(write.pos)));
        point_at_line(scene, write.line, phrase![Ink::Bad.of(spelled(write.value)), due]);
    }

    fn conclude(&self, scene: &mut Scene) {
        const WIDEST: usize = 150;
        let Replay { solved, got, printed, errors, .. } = &self.replay;
        walk::show_answer(scene, solved.answer());
        scene.say(self.verdict());
        if let Some(write) = self.replay.first_wrong() {
            scene.focus = write.pos;
            if got.is_ok() {
                self.point_at_wrong_line(scene, write);
            }
            scene.say(format!("It first goes wrong in room {}.", write.pos));
        } else if let Some(observation) = self.replay.observation() {
            scene.say(observation.replace('\n', " "));
        }
        if !self.replay.is_answer_right() {
            scene.say(self.diagnosis.join(" "));
        }
        if got.is_err() && !errors.is_empty() {
            point_at_line(scene, self.replay.crashed_at, Ink::Bad.of("crashed"));
            // The frames of a backtrace are indented, and the code pane shows the line.
            let message = errors.iter().filter(|line| !line.starts_with(' '));
            scene.say(excerpt(&one_line(message), WIDEST));
        }
        if !printed.is_empty() {
            scene.say(phrase![Ink::Muted.of("It printed: "), excerpt(&one_line(printed), WIDEST)]);
        }
    }
}

/// The values that their table held next to a cell when it was written.
fn neighbours(write: &Write) -> impl Iterator<Item = (Move, i64)> {
    Move::BOTH.into_iter().zip(write.seen).filter_map(|(way, seen)| Some((way, seen?)))
}

fn one_line<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    lines.into_iter().map(|line| line.trim()).collect::<Vec<_>>().join(" · ")
}

fn content(value: i64) -> Content {
    if is_endless(value) {
        Content::Infinite { is_negative: value < 0 }
    } else {
        Content::Number(value)
    }
}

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
            Some(before) => Phases::default()
                .then("filling", before)
                .then(Phase::FIRST_WRONG, 1)
                .then("after it", writes - before - 1),
        };
        filling.then("answer", 1)
    }

    fn scene(&self, step: usize, _: Option<Part>) -> Scene<'_> {
        let mut scene = self.replay.solved.scene(self.board(step));
        scene.own_code = Some(self.code.clone());
        let wrong_step = self.replay.first_wrong_step();
        match step.checked_sub(1).map(|index| self.replay.table.writes.get(index)) {
            None => self.introduce(&mut scene),
            Some(Some(write)) if Some(step) == wrong_step => self.present_wrong(&mut scene, write),
            Some(Some(write)) => self.present_write(&mut scene, write),
            Some(None) => self.conclude(&mut scene),
        }
        if let Some(write) = self.replay.first_wrong().filter(|_| wrong_step <= Some(step)) {
            scene.table.marks.push((write.pos, Mark::Critical));
        }
        scene
    }

    fn step_of(&self, pos: Pos, now: usize) -> Option<usize> {
        let mut steps = self.history_of(pos).iter().map(|&index| index + 1);
        steps.clone().rfind(|&step| step <= now).or(steps.next())
    }
}
