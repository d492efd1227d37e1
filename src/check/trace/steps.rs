//! A replay as a timeline: a step for each write, one for the first wrong cell, and the answer.

use std::collections::HashMap;

use super::filling::{Seen, Write};
use super::meaning::Meaning;
use super::trace::{is_endless, spelled};
use super::{Finding, Provenance, Replay, WrongCell};
use crate::dungeon::{Move, Pos};
use crate::scene::{
    Board, BoardCell, Code, Content, Mark, Motion, Part, Phase, Phases, Scene, Timeline,
};
use crate::text::{Ink, Phrase, excerpt, harmless, phrase};

pub struct OwnSteps {
    pub replay: Replay,
    code: Code,
    /// For each cell, the indices of its writes.
    history: HashMap<Pos, Vec<usize>>,
    range: (i64, i64),
}

/// What a step is about.
enum Occasion<'a> {
    Start,
    Write(usize),
    Wrong(&'a WrongCell),
    Answer,
}

impl OwnSteps {
    pub fn new(replay: Replay) -> Self {
        let writes = &replay.table.writes;
        let mut history = HashMap::<_, Vec<_>>::new();
        for (index, write) in writes.iter().enumerate() {
            history.entry(write.pos).or_default().push(index);
        }
        let values =
            writes.iter().map(|write| write.value).chain(replay.first_wrong().map(|it| it.got));
        let finite = values.filter(|&value| !is_endless(value));
        let range = (finite.clone().min().unwrap_or(1), finite.max().unwrap_or(1));
        Self { code: Code::from_source(replay.file_name(), &replay.source), history, range, replay }
    }

    fn history_of(&self, pos: Pos) -> &[usize] {
        self.history.get(&pos).map_or(&[], Vec::as_slice)
    }

    /// A cell that is never written has a step of its own, among those of the writes.
    fn extra_step(&self) -> Option<usize> {
        self.replay
            .first_wrong()
            .filter(|cell| cell.is_unwritten())
            .map(|cell| cell.writes_before + 1)
    }

    fn writes_by(&self, step: usize) -> usize {
        let extra = usize::from(self.extra_step().is_some_and(|extra| extra <= step));
        (step - extra).min(self.replay.table.writes.len())
    }

    fn step_of_write(&self, index: usize) -> usize {
        index + 1 + usize::from(self.extra_step().is_some_and(|extra| extra <= index + 1))
    }

    fn occasion(&self, step: usize) -> Occasion<'_> {
        match self.replay.first_wrong() {
            _ if step == 0 => Occasion::Start,
            Some(cell) if step == cell.writes_before + 1 => Occasion::Wrong(cell),
            _ if step >= self.step_of_write(self.replay.table.writes.len()) => Occasion::Answer,
            _ => Occasion::Write(self.writes_by(step) - 1),
        }
    }

    fn board(&self, step: usize) -> Board<'_> {
        let (table, done) = (&self.replay.table, self.writes_by(step));
        let cell = move |pos: Pos| {
            let history = self.history_of(pos);
            let latest = history[..history.partition_point(|&index| index < done)].last();
            latest.map_or(BoardCell::BLANK, |&index| content(table.writes[index].value).into())
        };
        let title = match (&table.provenance, table.meaning) {
            (Provenance::Unrun, _) => "Your table".into(),
            (Provenance::Outside(_), _) => "Its answers: started in each room".into(),
            (Provenance::Traced(name), None) => {
                format!("{}: as your code writes it", harmless(name))
            }
            (Provenance::Traced(name), Some(it)) => {
                format!("{}: {}", harmless(name), it.in_brief())
            }
        };
        let mut board = Board::new(title, self.range, cell);
        let endless = table.writes.iter().find(|write| is_endless(write.value));
        board.width = board.width.max(endless.map_or(0, |write| spelled(write.value).len()));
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
        scene.say(self.replay.caption().join(" ").trim_end());
    }

    fn present_write(&self, scene: &mut Scene, index: usize) {
        let Replay { solved, table, .. } = &self.replay;
        let write = &table.writes[index];
        let (pos, value) = (write.pos, spelled(write.value));
        scene.point_at(pos);
        scene.table.motion = Some(Motion::Write { cell: pos, from: None, lifted: None });
        scene.formula = phrase![self.subscript(write), " = ", Ink::Current.of(&value)];
        point_at_line(scene, write.line, Ink::Current.of(&value));
        let is_last = self
            .history_of(pos)
            .last()
            .is_some_and(|&last| table.writes[last].value == write.value);
        let due = table.meaning.map(|meaning| meaning.value_for(solved.formula(pos)));
        let remark = match due {
            Some(due) if due == write.value => Ink::Good.of(" That is right."),
            _ if !is_last => " It writes this cell again later.".into(),
            // Only a solution that is known to be wrong is contradicted.
            Some(due) if self.replay.first_wrong().is_some() => {
                Ink::Bad.of(format!(" {due} belongs there."))
            }
            _ => phrase![],
        };
        let deed = match write.line {
            Some(line) => format!("Line {line} writes {value} for room {pos}."),
            None => format!("Started in room {pos}, it answers {value}."),
        };
        scene.say(phrase![deed, remark]);
        let held = |(way, seen): (Move, Option<Seen>)| {
            let side = if way == Move::Down { "below" } else { "to the right" };
            let place = if solved.size().contains(pos.after(way)) { "" } else { " (a border)" };
            Some(format!("{} {side}{place}", spelled(seen?.value)))
        };
        let held: Vec<_> = Move::BOTH.into_iter().zip(write.seen).filter_map(held).collect();
        if !held.is_empty() && table.meaning.is_some() {
            scene.say(format!("Its table has {}.", held.join(" and ")));
        }
    }

    fn present_wrong(&self, scene: &mut Scene, cell: &WrongCell) {
        let formula = self.replay.solved.formula(cell.pos);
        scene.point_at(cell.pos);
        for way in Move::BOTH.into_iter().filter(|&way| formula.need_going(way).is_some()) {
            let mark = if formula.way() == Some(way) { Mark::Winner } else { Mark::Loser };
            scene.table.marks.push((cell.pos.after(way), mark));
        }
        point_at_wrong_line(scene, cell);
        let is_usual = self.replay.table.meaning == Some(Meaning::USUAL);
        let name =
            if is_usual { cell.pos.subscript("dp") } else { format!("The need at {}", cell.pos) };
        scene.formula = phrase![Ink::Muted.of("Correct: "), formula.equation(&name)];
        if let Some(finding) = &self.replay.table.finding {
            let [what, why] = finding.sentences(&self.replay);
            scene.say(Ink::Bad.of(what));
            scene.say(why);
        }
    }

    fn conclude(&self, scene: &mut Scene) {
        const WIDEST: usize = 150;
        let Replay { solved, got, table, printed, errors, .. } = &self.replay;
        scene.formula = Ink::Good.of(format!("Minimum starting health: {}", solved.answer()));
        scene.say(self.verdict());
        match &table.finding {
            Some(Finding::Cell(cell)) => {
                scene.focus = cell.pos;
                if got.is_ok() {
                    point_at_wrong_line(scene, cell);
                }
                scene.say(format!("It first goes wrong in room {}.", cell.pos))
            }
            Some(finding) => scene.say(finding.sentences(&self.replay).join(" ")),
            None => {}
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

fn point_at_wrong_line(scene: &mut Scene, cell: &WrongCell) {
    let (got, expected) = (spelled(cell.got), format!(", not {}", cell.expected));
    point_at_line(scene, cell.line, phrase![Ink::Bad.of(got), Ink::Muted.of(expected)]);
}

impl Timeline for OwnSteps {
    fn phases(&self) -> Phases {
        let writes = self.replay.table.writes.len();
        let filling = match self.replay.first_wrong() {
            None => Phases::default().then("filling", writes),
            Some(cell) => Phases::default()
                .then("filling", cell.writes_before)
                .then(Phase::FIRST_WRONG, 1)
                .then("after it", writes - cell.writes_before - usize::from(!cell.is_unwritten())),
        };
        filling.then("answer", 1)
    }

    fn scene(&self, step: usize, _: Option<Part>) -> Scene<'_> {
        let mut scene = self.replay.solved.scene(self.board(step));
        scene.own_code = Some(self.code.clone());
        match self.occasion(step) {
            Occasion::Start => self.introduce(&mut scene),
            Occasion::Write(index) => self.present_write(&mut scene, index),
            Occasion::Wrong(cell) => self.present_wrong(&mut scene, cell),
            Occasion::Answer => self.conclude(&mut scene),
        }
        if let Some(cell) = self.replay.first_wrong().filter(|cell| cell.writes_before < step) {
            scene.table.marks.push((cell.pos, Mark::Critical));
            if cell.is_unwritten() {
                scene.table.overwrite(cell.pos, content(cell.got));
            }
        }
        scene
    }

    fn step_of(&self, pos: Pos, now: usize) -> Option<usize> {
        if self.replay.first_wrong().is_some_and(|cell| cell.is_unwritten() && cell.pos == pos) {
            return self.extra_step();
        }
        let mut steps = self.history_of(pos).iter().map(|&index| self.step_of_write(index));
        steps.clone().rfind(|&step| step <= now).or(steps.next())
    }
}
