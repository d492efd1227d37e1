//! Asking for one cell of the table. The quiz and practice are both made of these.

use crate::app::{Action, Direction, Response, Session, Typed};
use crate::approach::table;
use crate::dungeon::Move;
use crate::scene::{Content, Mark, Scene};
use crate::solution::{Formula, Miscalculation, Solved};
use crate::text::{Ink, Phrase, phrase};

#[derive(Clone)]
pub struct CellQuestion {
    cell: Formula,
    /// The step that fills the cell.
    step: usize,
    typed: Typed,
    way: Option<Move>,
    is_hinted: bool,
    /// What was wrong with the first try.
    diagnosis: Option<Phrase>,
    /// The mistakes that would explain the wrong tries.
    pub miscalculations: Vec<Miscalculation>,
    /// A word on how it went. Setting it settles the question, and shows the cell.
    closing_remark: Option<Phrase>,
}

impl CellQuestion {
    /// Asks for the cell that `step` of the table fills.
    pub fn new(solved: &Solved, step: usize) -> Self {
        Self {
            cell: solved.formula(table::filled_at(solved.size(), step)),
            step,
            typed: Typed::default(),
            way: None,
            is_hinted: false,
            diagnosis: None,
            miscalculations: Vec::new(),
            closing_remark: None,
        }
    }

    pub fn cell(&self) -> Formula {
        self.cell
    }

    /// Whether the cell has been answered or given away.
    pub fn is_settled(&self) -> bool {
        self.closing_remark.is_some()
    }

    /// The feedback on the learner's answer, or `None` until the question is settled.
    pub fn closing_remark(&self) -> Option<Phrase> {
        self.closing_remark.clone()
    }

    /// Whether the learner was right at the first try with no hint, or `None` before any try or
    /// hint.
    pub fn is_unaided(&self) -> Option<bool> {
        // A wrong try brings a hint too.
        if self.is_hinted {
            return Some(false);
        }
        if self.is_settled() { Some(true) } else { None }
    }

    /// Whether the cell has two neighbours to choose between.
    fn has_choice(&self) -> bool {
        self.cell.down.is_some() && self.cell.right.is_some()
    }

    pub fn update(&mut self, action: Action) -> Response {
        match action {
            _ if self.is_settled() => return Response::Ignored,
            Action::Move(Direction::Down) if self.has_choice() => self.way = Some(Move::Down),
            Action::Move(Direction::Right) if self.has_choice() => self.way = Some(Move::Right),
            Action::Point(pos) if self.has_choice() => {
                let way = Move::BOTH.into_iter().find(|&way| self.cell.pos.after(way) == pos);
                self.way = way.or(self.way);
            }
            Action::Hint if self.is_hinted => self.give_away(),
            Action::Hint => self.is_hinted = true,
            Action::Confirm => match self.typed.value() {
                None => return Response::Notice("Type the cell's value first.".into()),
                Some(_) if self.has_choice() && self.way.is_none() => {
                    let missing = "Pick the neighbour too, with the down or the right arrow.";
                    return Response::Notice(missing.into());
                }
                Some(value) => self.judge(value),
            },
            _ => return Response::handled_if(self.typed.accept(action)),
        }
        Response::Handled
    }

    /// Settles the question by showing the answer, which then does not count as unaided.
    pub fn give_away(&mut self) {
        self.is_hinted = true;
        self.closing_remark = Some("Here is how it goes.".into());
    }

    /// Judges the learner's `value` and chosen way. A right answer settles the question. The first
    /// wrong one gets a hint, and the second settles it too.
    fn judge(&mut self, value: i64) {
        let is_value_right = value == self.cell.value();
        let is_way_right = self
            .way
            .is_none_or(|way| self.cell.need_going(way) == Some(self.cell.need_on_leaving()));
        if is_value_right && is_way_right {
            let praise = if self.is_hinted { "Right, with a hint." } else { "Right!" };
            self.closing_remark = Some(Ink::Good.of(praise));
            return;
        }
        let miscalculations = Miscalculation::explaining(self.cell, self.way, value);
        let verdict = if is_value_right { "Not that way.".into() } else { format!("Not {value}.") };
        let diagnosis = phrase![Ink::Bad.of(verdict), suspicion(&miscalculations)];
        self.miscalculations.retain(|earlier| !miscalculations.contains(earlier));
        self.miscalculations.extend(miscalculations);
        self.is_hinted = true;
        let is_first_try = self.diagnosis.is_none();
        if is_first_try {
            self.diagnosis = Some(diagnosis);
        } else {
            self.closing_remark = Some(diagnosis);
        }
        if !is_value_right {
            self.typed = Typed::default();
        }
    }

    /// The reasoning for this very cell, short of its result.
    fn hint(&self) -> Phrase {
        let Formula { room, down, right, .. } = self.cell;
        let next = self.cell.need_on_leaving();
        let leaving = match (down, right) {
            (None, None) => "He must leave the last room alive, with 1.".into(),
            (Some(down), Some(right)) if down == right => format!("Either way he needs {next}."),
            (Some(_), Some(_)) => format!("The easier next room needs {next}."),
            _ => format!("The only next room needs {next}."),
        };
        let entering = match room {
            ..0 => format!("This demon takes {} before that, so he must bring more.", -room),
            0 => "This room neither gives nor takes.".into(),
            _ if room < next => format!("This potion gives him {room} of that."),
            _ => "This potion covers all of that, but he must live to drink it.".into(),
        };
        phrase![Ink::Strong.of("Hint: "), format!("{leaving} {entering}")]
    }

    /// The question with what has been typed so far, or once it is settled, the cell's working.
    pub fn scene<'a>(&self, session: &'a Session) -> Scene<'a> {
        let solved = &*session.solved;
        let pos = self.cell.pos;
        let mut scene = solved.scene(table::board(solved, self.step));
        if self.is_settled() {
            self.cell.present(&mut scene, &pos.subscript("dp"), None);
            return scene;
        }
        scene.point_at(pos);
        scene.table.overwrite(pos, Content::Unknown);
        scene.formula = phrase![pos.subscript("dp"), " = ", Ink::Current.of(&self.typed)];
        if let Some(way) = self.way {
            scene.table.marks.push((pos.after(way), Mark::Winner));
            scene.formula.push(phrase!["  going ", Ink::Winner.of(way)]);
        }
        let question = format!("How much health does he need on entering room {pos}?");
        scene.say(self.diagnosis.clone().unwrap_or(question.into()));
        if self.is_hinted {
            scene.say(self.hint());
        }
        scene
    }

    /// The sentence that says how to answer.
    pub fn advice(&self, session: &Session) -> Phrase {
        let key = |action| session.key(action);
        let mut advice = Phrase::from("Type the value");
        if self.has_choice() {
            let [down, right] = [Direction::Down, Direction::Right].map(|to| key(Action::Move(to)));
            advice.push(phrase![", pick the neighbour it uses with ", down, " or ", right, ","]);
        }
        phrase![advice, " and press ", key(Action::Confirm), "."]
    }
}

/// A sentence that names the mistakes behind a wrong answer, or nothing if there are none.
fn suspicion(miscalculations: &[Miscalculation]) -> String {
    let phrases: Vec<_> =
        miscalculations.iter().map(|miscalculation| miscalculation.phrase()).collect();
    match phrases[..] {
        [] => String::new(),
        _ => format!(" It looks as if you {}.", phrases.join(", or ")),
    }
}
