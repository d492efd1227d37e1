//! Predicting each cell of the table before it is shown.

use super::{Mode, ModeName};
use crate::app::{Action, Body, Direction, Intent, Session, Stage, Typed};
use crate::approach::{Formula, Slip, TABLE, table};
use crate::dungeon::Move;
use crate::scene::{Content, Mark, Scene};
use crate::text::{Ink, Phrase, counted, phrase};

#[derive(Clone)]
pub struct Quiz {
    state: State,
    asked: usize,
    /// The cells answered at the first try, with no hint.
    unaided: usize,
    slips: Vec<Slip>,
}

#[derive(Clone)]
enum State {
    /// About the cell after the player's step.
    Asking(Question),
    /// About the player's step, with a word on how the user did.
    Shown(Phrase),
    Score,
}

#[derive(Clone, Default)]
struct Question {
    typed: Typed,
    way: Option<Move>,
    is_hinted: bool,
    /// What was wrong with the first try.
    diagnosis: Option<Phrase>,
}

fn cell_at(session: &Session, step: usize) -> Formula {
    session.solved.formula(table::filled_at(session.solved.size(), step))
}

fn has_choice(cell: Formula) -> bool {
    cell.down.is_some() && cell.right.is_some()
}

/// The method, with none of this cell's numbers.
fn hint(cell: Formula) -> Phrase {
    let start = match cell.way() {
        None => "Take the 1 he leaves with",
        Some(_) if has_choice(cell) => "Take the smaller need",
        Some(_) => "Take the next room's need",
    };
    phrase![Ink::Strong.of("Hint: "), start, ", subtract this room, and clamp to at least 1."]
}

impl Quiz {
    /// Goes on from the current step of the fill, or starts the table afresh.
    pub fn new(session: &mut Session) -> Self {
        if session.approach != &TABLE || session.player.step() >= session.solved.size().rooms() {
            session.approach = &TABLE;
            session.player.switch_to(table::timeline(session.solved.clone()));
        } else if session.player.part(session.settings.split).is_some_and(|part| part.is_pending())
        {
            session.player.seek(session.player.step() - 1);
        }
        Self { state: State::Asking(Question::default()), asked: 0, unaided: 0, slips: Vec::new() }
    }

    fn reveal(&mut self, remark: Phrase, session: &mut Session) {
        self.asked += 1;
        self.state = State::Shown(remark);
        session.player.seek(session.player.step() + 1);
    }

    fn answer(&mut self, action: Action, session: &mut Session) -> Option<Intent> {
        let State::Asking(question) = &mut self.state else { return None };
        let cell = cell_at(session, session.player.step() + 1);
        match action {
            Action::Move(to) if has_choice(cell) => {
                question.way = Some(if to == Direction::Down { Move::Down } else { Move::Right })
            }
            Action::Point(pos) if has_choice(cell) => {
                question.way = Some(Move::BOTH.into_iter().find(|&way| cell.pos.after(way) == pos)?)
            }
            Action::Hint if question.is_hinted => {
                self.reveal("Here is how it goes.".into(), session)
            }
            Action::Hint => question.is_hinted = true,
            Action::Confirm => {
                let Some(value) = question.typed.value() else {
                    return Some(Intent::Tell("Type the cell's value first.".into()));
                };
                if has_choice(cell) && question.way.is_none() {
                    return Some(Intent::Tell(
                        "Pick the neighbour too, with the down or the right arrow.".into(),
                    ));
                }
                if value == cell.value()
                    && question.way.is_none_or(|way| cell.need_going(way) == Some(cell.next()))
                {
                    self.unaided += usize::from(!question.is_hinted);
                    let praise = if question.is_hinted { "Right, with a hint." } else { "Right!" };
                    self.reveal(Ink::Good.of(praise), session);
                    return Some(Intent::Nothing);
                }
                let slips = Slip::behind(cell, question.way, value);
                let diagnosis = diagnose(&slips, value == cell.value(), value);
                if question.diagnosis.is_some() {
                    self.reveal(diagnosis, session);
                } else {
                    (question.is_hinted, question.diagnosis) = (true, Some(diagnosis));
                    if value != cell.value() {
                        question.typed = Typed::default();
                    }
                    self.slips.extend(slips);
                }
            }
            _ => question.typed.accept(action).then_some(())?,
        }
        Some(Intent::Nothing)
    }

    fn ask(question: &Question, scene: &mut Scene, session: &Session) {
        let cell = cell_at(session, session.player.step() + 1);
        let key = |action| session.key(action, ModeName::Quiz);
        scene.point_at(cell.pos);
        scene.boards[1].overwrite(cell.pos, Content::Unknown);
        scene.formula = phrase![cell.pos.subscript("dp"), " = ", Ink::Current.of(&question.typed)];
        if let Some(way) = question.way {
            scene.boards[1].marks.push((cell.pos.after(way), Mark::Winner));
            scene.formula.push(phrase!["  going ", Ink::Winner.of(way)]);
        }
        scene.say(question.diagnosis.clone().unwrap_or(
            format!("How much health does he need on entering room {}?", cell.pos).into(),
        ));
        if question.is_hinted {
            scene.say(hint(cell));
        }
        let [down, right] = [Direction::Down, Direction::Right].map(|to| key(Action::Move(to)));
        let pick = if has_choice(cell) {
            phrase![", pick the neighbour it uses with ", down, " or ", right, ","]
        } else {
            phrase![]
        };
        scene.say(phrase!["Type the value", pick, " and press ", key(Action::Confirm), "."]);
    }

    fn score(&self, scene: &mut Scene) {
        scene.formula = Ink::Good.of(format!(
            "Score: {} of {} right at the first try, with no hint",
            self.unaided, self.asked
        ));
        let times = |slip| self.slips.iter().filter(|&&made| made == slip).count();
        let recurring = Slip::ALL.into_iter().filter(|&slip| times(slip) > 1);
        let recurring: Vec<_> = recurring
            .map(|slip| format!("{} ({})", slip.phrase(), counted(times(slip), "time")))
            .collect();
        scene.say(match recurring.is_empty() {
            true if self.unaided == self.asked => "Not one slip.".into(),
            true => "None of the usual slips came up twice.".into(),
            false => format!("Slips that recurred: {}.", recurring.join("; ")),
        });
    }
}

fn diagnose(slips: &[Slip], is_value_right: bool, value: i64) -> Phrase {
    let verdict = if is_value_right { "Not that way.".into() } else { format!("Not {value}.") };
    let phrases: Vec<_> = slips.iter().map(|slip| slip.phrase()).collect();
    let why = if slips.is_empty() {
        String::new()
    } else {
        format!(" It looks as if you {}.", phrases.join(", or "))
    };
    phrase![Ink::Bad.of(verdict), why]
}

impl Mode for Quiz {
    fn name(&self) -> ModeName {
        ModeName::Quiz
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let (solved, step) = (&*session.solved, session.player.step());
        let mut scene = solved.scene(table::board(solved, step));
        let enter = session.key(Action::Confirm, ModeName::Quiz);
        let advice = match &self.state {
            State::Asking(question) => {
                Self::ask(question, &mut scene, session);
                phrase![]
            }
            State::Shown(remark) => {
                let cell = cell_at(session, step);
                cell.present(&mut scene, &cell.pos.subscript("dp"), None);
                phrase![remark.clone(), " ", enter, " goes on."]
            }
            State::Score => {
                self.score(&mut scene);
                let next = if step < solved.size().rooms() { "go on" } else { "start again" };
                phrase!["Press ", enter, format!(" to {next} with a new score.")]
            }
        };
        Stage::new(format!("Quiz · {} of {} at the first try", self.unaided, self.asked), scene)
            .advising(advice)
            .into()
    }

    fn handle(&mut self, action: Action, session: &mut Session) -> Option<Intent> {
        let is_full = session.player.step() >= session.solved.size().rooms();
        match (&self.state, action) {
            (State::Asking(_) | State::Shown(_), Action::Leave) if self.asked > 0 => {
                self.state = State::Score
            }
            (State::Asking(_), _) => return self.answer(action, session),
            (State::Shown(_), Action::Confirm) if is_full => self.state = State::Score,
            (State::Shown(_), Action::Confirm) => self.state = State::Asking(Question::default()),
            (State::Score, Action::Confirm) => *self = Self::new(session),
            _ => return None,
        }
        session.scroll = None;
        Some(Intent::Nothing)
    }
}
