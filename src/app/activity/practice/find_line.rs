//! A listing with one wrong line, beside the table that it makes.

use super::brief::Brief;
use crate::app::cursor::ListCursor;
use crate::app::{Action, Response, Session};
use crate::lesson::wrong_line::WrongLine;
use crate::memory::{Attempt, Skill};
use crate::scene::{Mark, Scene};
use crate::text::{Ink, Phrase, phrase};

#[derive(Clone)]
pub struct FindLine {
    pub(super) wrong: WrongLine,
    /// The index of the line that the learner is on.
    line: usize,
    /// The lower levels point out the first wrong cell.
    marks_cell: bool,
    /// Whether the learner was right, once a line has been given.
    is_right: Option<bool>,
}

impl FindLine {
    pub fn new(mut brief: Brief, session: &mut Session) -> Self {
        let showing = loop {
            brief.deal([(3, 3), (3, 3), (3, 3), (3, 4), (4, 4)], session);
            let shows = |wrong: &WrongLine| wrong.first_wrong_cell(&session.solved).is_some();
            let showing: Vec<_> = WrongLine::all().filter(shows).collect();
            if !showing.is_empty() {
                break showing;
            }
        };
        const LEVELS_WITH_A_MARK: usize = 2;
        Self {
            wrong: brief.pick(&showing, |_| 1),
            line: 0,
            marks_cell: brief.level < LEVELS_WITH_A_MARK,
            is_right: None,
        }
    }

    pub fn scene<'a>(&'a self, session: &'a Session) -> Scene<'a> {
        let solved = &*session.solved;
        let language = session.settings.language;
        let mut scene = solved.scene(self.wrong.board(&solved.dungeon));
        let mut code = self.wrong.code(language);
        let shows_cell = self.marks_cell || self.is_right.is_some();
        let cell = self.wrong.first_wrong_cell(solved).filter(|_| shows_cell);
        if let Some(cell) = cell {
            scene.focus = cell;
            scene.table.marks.push((cell, Mark::Mistake));
        }
        if let Some(is_right) = self.is_right {
            let index = self.wrong.index(language);
            code.point_at(index + 1, Phrase::default());
            let verdict =
                if is_right { Ink::Good.of("Found it!") } else { Ink::Bad.of("Not that one.") };
            scene.formula = phrase![verdict, format!(" Line {} should be:", index + 1)];
            scene.say(Ink::Code.of(self.wrong.right_line(language).trim()));
            scene.say(self.wrong.why());
        } else {
            code.point_at(self.line.min(code.lines.len() - 1) + 1, Phrase::default());
            scene.formula = "This code made this table. Which line is wrong?".into();
            if let Some(cell) = cell {
                scene.say(format!(
                    "The first cell to go wrong is {cell}, which needs {}.",
                    solved.table[cell]
                ));
            }
        }
        scene.own_code = Some(code);
        scene
    }

    /// The sentence that tells the learner how to pick the wrong line.
    pub fn advice(&self, session: &Session) -> Phrase {
        let [enter, language] = [Action::Confirm, Action::Language].map(|it| session.key(it));
        phrase![
            "Move to it with the arrows, and press ",
            enter,
            ". ",
            language,
            " changes the language."
        ]
    }

    pub fn update(&mut self, action: Action, session: &mut Session) -> Response {
        let language = session.settings.language;
        let count = self.wrong.code(language).lines.len();
        let mut cursor = ListCursor { index: self.line.min(count - 1), count };
        if action == Action::Confirm {
            self.is_right = Some(cursor.index == self.wrong.index(language));
        }
        let has_moved = cursor.follow(action);
        self.line = cursor.index;
        Response::handled_if(has_moved || self.is_right.is_some())
    }

    /// The learner's result, or `None` until a line has been picked.
    pub fn attempt(&self, _session: &Session) -> Option<Attempt> {
        Some(Attempt::plain(Skill::FindLine, self.is_right?))
    }
}
