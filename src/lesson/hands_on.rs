//! Questions that stand in for a quiz or a game, where the app is not there to run one.

use super::lecture::Lesson;
use super::options::{Hidden, OptionsLine};
use super::page::Page;
use super::prose::{Block, RichText};
use super::question::{Answer, Question, QuestionKind};
use super::setup::Setup;
use super::staging::Subject;
use crate::approach::table;
use crate::named::Named;
use crate::solution::Solved;
use crate::text::{Ink, Phrase, phrase};
use crate::view::{LAST_STEP, ModeName};

/// More would not be worked out on a phone.
const MAX_ASKED_ROOMS: usize = 36;

/// A lesson of questions that stands in for a `page` with a quiz or a game, which the exported web
/// page cannot run. It opens with that page's text. `None` for any other page, and for a large
/// dungeon.
pub fn stand_in(page: &Page) -> Option<Lesson> {
    let solved = &page.setup.dungeon.solved;
    let rooms = solved.size().rooms();
    let questions = match page.setup.mode() {
        _ if rooms > MAX_ASKED_ROOMS => return None,
        ModeName::Play => vec![least_health(solved)],
        ModeName::Quiz => (1..=rooms).map(|step| cell_filled_at(solved, step)).collect(),
        _ => return None,
    };
    let mut pages = Vec::new();
    for (options, question) in questions {
        let has_question = true;
        let setup = Setup::new(page.setup.dungeon.clone(), Some(options), has_question).ok()?;
        pages.push(Page::asking(&page.title, setup, question));
    }
    pages[0].prose = page.prose.clone();
    Some(Lesson { title: page.title.clone(), pages, warnings: Vec::new(), omissions: Vec::new() })
}

/// Asks for the answer with only the dungeon in sight, and then walks the route.
fn least_health(solved: &Solved) -> (OptionsLine, Question) {
    let mut options = OptionsLine::default();
    options.view.step = Some(solved.size().rooms());
    options.last_step = Some(LAST_STEP);
    options.hidden = Hidden::ALL.into();
    let mut question = number_question(
        "What is the least health that gets him through?".into(),
        solved.answer(),
        "Walk your route room by room. At his weakest, has he exactly 1? Is another route kinder?",
    );
    let reply = "No route needs less. Step on, and watch him walk one.";
    question.answers[0].reply = vec![Block::paragraph(reply.into())];
    (options, question)
}

/// Asks for the cell that `step` fills.
fn cell_filled_at(solved: &Solved, step: usize) -> (OptionsLine, Question) {
    let cell = table::filled_at(solved.size(), step);
    let mut options = OptionsLine::default();
    options.view.step = Some(step);
    options.view.look.no_code = Some(true);
    options.staging.subject = Some(Subject::Cell(cell));
    let question = number_question(
        phrase!["What is ", Ink::Code.of(format!("dp[{}][{}]", cell.row, cell.col)), "?"],
        solved.table[cell],
        "Take the smaller need of the next rooms, or 1 after the last. Subtract this room, and \
         never go below 1.",
    );
    (options, question)
}

fn number_question(prompt: Phrase, right: impl std::fmt::Display, hint: &str) -> Question {
    let label = RichText::from(Ink::Plain.of(right));
    Question {
        prompt: prompt.into(),
        kind: QuestionKind::Number,
        answers: vec![Answer { label, is_right: true, reply: Vec::new() }],
        otherwise: vec![Block::paragraph(hint.into())],
        sequel: Vec::new(),
    }
}
