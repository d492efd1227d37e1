//! "Why not X?": every approach's answer and work, and the chosen one's route over the optimal path.

use std::sync::Arc;

use super::survey::MODE_JOB;
use crate::app::cursor::{ListCursor, digit, index_of_digit};
use crate::app::{
    Action, FramedScene, Job, JobResult, Panel, PanelTable, Response, Session, StepDirection,
    ThemeName,
};
use crate::approach::{APPROACHES, Approach, Declined, Outcome, TABLE, table};
use crate::dungeon::Route;
use crate::generate::Trap;
use crate::named::Named;
use crate::origin::Origin;
use crate::scene::verdict::{self, WrongTurn};
use crate::scene::{Chart, Mark, Scene, Trail, walk};
use crate::solution::Solved;
use crate::text::{Ink, Phrase, counted, grouped, phrase};
use crate::view::LAST_STEP;

type ApproachResult = Result<Outcome, Declined>;

#[derive(Clone)]
pub struct WhyNot {
    /// The result of each approach, once it has been run.
    runs: Vec<Option<Arc<ApproachResult>>>,
    /// The index of the approach that was chosen, if any was.
    chosen: Option<usize>,
    /// Until this is set, no answer or route is shown.
    pub is_revealed: bool,
}

/// How much a row says, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wording {
    Full,
    /// Counts such as `31M`.
    Rounded,
    /// No units either.
    Bare,
    /// Nor any word on the answer.
    Least,
}

fn index_of(approach: &Approach) -> usize {
    APPROACHES.iter().position(|&other| other == approach).unwrap_or(0)
}

/// The indices of the flawed approaches.
fn flawed() -> impl Iterator<Item = usize> {
    (0..APPROACHES.len()).filter(|&index| APPROACHES[index].flaw.is_some())
}

/// The trap that a dungeon was made to be, if any. An example has it in its name, as `forward-trap`
/// does.
fn trap_behind(origin: &Origin) -> Option<Trap> {
    match origin {
        Origin::Example(example) => Trap::named(example.name.strip_suffix("-trap")?),
        Origin::Random(recipe) => recipe.trap,
        _ => None,
    }
}

impl WhyNot {
    /// The comparison of all approaches, none run yet, with `approach` selected if given.
    pub fn on(approach: Option<&Approach>) -> Self {
        Self {
            runs: vec![None; APPROACHES.len()],
            chosen: approach.map(index_of),
            is_revealed: true,
        }
    }

    /// Opens on the approach at hand if that is flawed, or else on the one that the dungeon was made
    /// to trap.
    pub fn on_a_flaw(session: &Session) -> Self {
        if session.approach.flaw.is_some() {
            return Self::on(Some(session.approach));
        }
        Self::on(trap_behind(&session.origin).map(Trap::approach))
    }

    /// The answer of the approach at `index`, or `None` if it has not run yet or declined to.
    fn answer_of(&self, index: usize) -> Option<i64> {
        match self.runs[index].as_deref() {
            Some(Ok(outcome)) => Some(outcome.answer),
            _ => None,
        }
    }

    /// The index of the approach on show. Until one is chosen, that is the first flawed approach
    /// that is wrong here, or else just the first flawed one.
    fn selected(&self) -> usize {
        if let Some(chosen) = self.chosen {
            return chosen;
        }
        let right_answer = self.answer_of(index_of(&TABLE));
        let is_wrong = |&index: &usize| {
            self.answer_of(index).is_some() && self.answer_of(index) != right_answer
        };
        flawed().find(is_wrong).or(flawed().next()).unwrap_or(0)
    }

    pub fn approach(&self) -> &'static Approach {
        APPROACHES[self.selected()]
    }

    /// A job that runs the next approach that has no result yet: the table, the one on show, the
    /// flawed ones, and then the rest.
    pub fn job(&self, session: &Session) -> Option<Job> {
        let first = [index_of(&TABLE), self.selected()];
        let mut order = first.into_iter().chain(flawed()).chain(0..APPROACHES.len());
        let approach = APPROACHES[order.find(|&index| self.runs[index].is_none())?];
        let solved = session.solved.clone();
        // The plain recursion is exponential, so the effort is set high: only a handful of rooms
        // count as quick enough to do on the spot.
        let effort = solved.size().rooms().saturating_pow(3);
        let run = move |_: &_| JobResult::Compared(approach, (approach.run)(&solved.dungeon));
        Some(Job::computing(MODE_JOB, effort, run))
    }

    /// Records the result of running `approach`, for its row in the comparison.
    pub fn record_result(&mut self, approach: &Approach, run: ApproachResult) {
        self.runs[index_of(approach)] = Some(Arc::new(run));
    }

    /// Moves the selection through the list of approaches, or asks to step through one or to trap
    /// it.
    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        let approach = self.approach();
        let index = self.selected();
        let mut cursor = ListCursor { index, count: APPROACHES.len() };
        self.chosen = match action {
            Action::Reveal => {
                self.is_revealed = true;
                return Response::Handled;
            }
            Action::Confirm => return Response::StepThrough(approach),
            Action::Pick(picked) if picked == index => return Response::StepThrough(approach),
            Action::Type(key) => {
                return match index_of_digit(key).and_then(|index| APPROACHES.get(index)) {
                    Some(&numbered) => Response::StepThrough(numbered),
                    None => Response::Ignored,
                };
            }
            Action::Trap => {
                let why = format!("No dungeon traps {}. Choose a flawed approach.", approach.name);
                return Trap::for_approach(approach).map_or(Response::Notice(why), Response::Trap);
            }
            // To the next flawed approach, or round to the first of them.
            Action::Step(_) => flawed().find(|&later| later > index).or(flawed().next()),
            Action::Page(StepDirection::Forward) if index + 1 < cursor.count => Some(index + 1),
            Action::Page(StepDirection::Back) if index > 0 => Some(index - 1),
            _ => {
                let has_moved = cursor.follow(action);
                if !has_moved {
                    return Response::Ignored;
                }
                Some(cursor.index)
            }
        };
        session.follow_the_step();
        Response::Handled
    }

    pub fn view<'a>(&'a self, session: &'a Session) -> FramedScene<'a> {
        let solved = &*session.solved;
        let approach = self.approach();
        let mut scene = solved.scene(table::board(solved, LAST_STEP));
        scene.say(phrase![Ink::Strong.of(approach.title), format!(": {}.", approach.method)]);
        if self.is_revealed {
            walk::show_answer(&mut scene, solved.answer());
        } else {
            scene.formula = "Which approaches get it right?".into();
        }
        let mut advice = Phrase::default();
        match (self.runs[self.selected()].as_deref(), approach.flaw) {
            _ if !self.is_revealed => {
                advice = phrase!["Press ", session.key(Action::Reveal), " to see the answers."];
            }
            (None, _) => scene.say(Ink::Muted.of("Running it...")),
            (Some(Ok(Outcome { answer, route: Some(route), .. })), Some(flaw)) => {
                verdict::present(&mut scene, approach.name, *answer, solved.answer());
                present_route(&mut scene, solved, route, *answer, session.settings.theme);
                if scene.is_lucky {
                    advice = phrase![
                        "Press ",
                        session.key(Action::Trap),
                        " for a dungeon that traps it."
                    ];
                } else {
                    scene.say(format!("The flaw: {flaw}."));
                }
            }
            (Some(run), _) => {
                scene.dungeon.trails.push(Trail::new(solved.path.rooms(), Ink::Path));
                scene.say(cost_in_words(approach, run));
            }
        }
        let list = Some(self.list(solved.answer()));
        FramedScene { list, advice, hides_table: true, ..FramedScene::new("", scene) }
    }

    /// The table of every approach's answer and work, with briefer forms for narrow screens.
    fn list(&self, right_answer: i64) -> Panel {
        let table = |wording| PanelTable {
            header: ["", "approach", "answer", "work"].map(|name| Ink::Muted.of(name)).into(),
            rows: (0..APPROACHES.len())
                .map(|index| self.row(index, right_answer, wording))
                .collect(),
        };
        let PanelTable { header, rows } = table(Wording::Full);
        Panel {
            header,
            rows,
            briefer: [Wording::Rounded, Wording::Bare, Wording::Least].map(table).into(),
            selected: Some(self.selected()),
            ..Panel::titled("Every approach on this dungeon")
        }
    }

    /// The comparison's row for the approach at `index`: its key, name, answer and work. A flawed
    /// approach that has the right answer is called lucky.
    fn row(&self, index: usize, right_answer: i64, wording: Wording) -> Vec<Phrase> {
        let approach = APPROACHES[index];
        let [answer, work] = match self.runs[index].as_deref() {
            None => [Ink::Muted.of("..."), Phrase::default()],
            Some(Err(_)) if wording >= Wording::Bare => [Ink::Muted.of("slow"), "huge".into()],
            Some(Err(declined)) => [Ink::Muted.of("too slow"), declined.work.as_str().into()],
            Some(Ok(Outcome { answer, cost, .. })) => {
                let remark = match (*answer == right_answer, approach.flaw, wording) {
                    (false, _, Wording::Least) => Ink::Bad.of(" ×"),
                    (false, ..) => Ink::Bad.of(" wrong"),
                    (true, Some(_), Wording::Least) => Ink::Muted.of(" ?"),
                    (true, Some(_), _) => Ink::Muted.of(" lucky"),
                    (true, None, _) => Phrase::default(),
                };
                let work = match wording {
                    Wording::Full => cost.work_done(),
                    Wording::Rounded if cost.work < 1000 => cost.work_done(),
                    Wording::Rounded => format!("{} {}s", abbreviated(cost.work), cost.unit),
                    Wording::Bare | Wording::Least => abbreviated(cost.work),
                };
                match self.is_revealed {
                    true => [phrase![Ink::Strong.of(answer), remark], work.into()],
                    false => [Ink::Strong.of("?"), work.into()],
                }
            }
        };
        vec![Ink::Key.of(digit(index).unwrap_or(' ')), approach.name.into(), answer, work]
    }
}

/// A count in few letters, such as `1.5k` or `31M`.
fn abbreviated(count: usize) -> String {
    let units = [(1_000_000_000, "G"), (1_000_000, "M"), (1_000, "k")];
    match units.into_iter().find(|&(unit, _)| count >= unit) {
        Some((unit, letter)) if count < 10 * unit => {
            format!("{:.1}{letter}", count as f64 / unit as f64)
        }
        Some((unit, letter)) => format!("{}{letter}", (count + unit / 2) / unit),
        None => grouped(count),
    }
}

/// The sentences on what a right approach costs, in general and on this dungeon.
fn cost_in_words(approach: &Approach, run: &ApproachResult) -> String {
    let Approach { time, space, .. } = approach;
    let top_guess = if time.contains('H') { ", H the highest guess" } else { "" };
    let here = match run {
        Ok(outcome) => format!("Here it holds {} at once.", counted(outcome.cost.stored, "value")),
        Err(declined) => format!("Here it would take {}.", declined.work),
    };
    format!("Always right, in {time} time and {space} space (m rows, n columns{top_guess}). {here}")
}

/// Draws a flawed `route` over an optimal path, and tells where the knight dies on it. He starts
/// with the least health that is enough, or with the `claimed` answer if that is lower still.
fn present_route<'a>(
    scene: &mut Scene<'a>,
    solved: &'a Solved,
    route: &'a Route,
    claimed: i64,
    theme: ThemeName,
) {
    let start = solved.answer().min(claimed);
    let fatal = route.fatal_room(start);
    let turn = WrongTurn::find(solved, route);
    let last = fatal.unwrap_or(route.end());
    // Of the optimal paths, the one that stays with the route longest shows its mistake best.
    let optimal = turn.as_ref().map_or(&solved.path, |turn| &turn.better);
    scene.dungeon.trails.push(Trail::new(optimal.rooms().to_vec(), Ink::Path));
    scene.dungeon.trails.push(Trail::new(route.rooms(), Ink::Rival));
    scene.dungeon.knight = Some(last);
    scene.chart = Some(Chart { route, start, entered: last.depth() + 1, critical: fatal });

    let its_route =
        Ink::Rival.of(if theme == ThemeName::Mono { "Its route (!)" } else { "Its route" });
    let Some(fatal) = fatal else { return };
    scene.focus = fatal;
    scene.dungeon.marks.push((fatal, Mark::Fatal));
    let parting = match turn {
        Some(turn) => {
            phrase![
                " turns off ",
                Ink::Path.of("the optimal path"),
                format!(" at {}. With", turn.from)
            ]
        }
        None => phrase![" is optimal, but with only"],
    };
    let death = Ink::Fatal.of(format!("dies in {fatal}"));
    scene.say(phrase![its_route, parting, format!(" {start} he "), death, "."]);
}
