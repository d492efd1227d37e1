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
    /// Loads a dungeon, and picks the wrong line that the learner is to find: one that gives a
    /// wrong table on that dungeon.
    pub fn new(mut brief: Brief, session: &mut Session) -> Self {
        let size_by_level = [(3, 3), (3, 3), (3, 3), (3, 4), (4, 4)];
        let candidates = loop {
            brief.load_random_dungeon(size_by_level, session);
            let spoils_table =
                |wrong: &WrongLine| wrong.first_wrong_cell(&session.solved).is_some();
            let candidates: Vec<_> = WrongLine::all().filter(spoils_table).collect();
            if !candidates.is_empty() {
                break candidates;
            }
        };
        const LEVELS_WITH_A_MARK: usize = 2;
        let equal_weight = |_| 1;
        Self {
            wrong: brief.pick(&candidates, equal_weight),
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
        let marked_cell = if shows_cell { self.wrong.first_wrong_cell(solved) } else { None };
        if let Some(cell) = marked_cell {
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
            let cursor_index = self.line.min(code.lines.len() - 1);
            code.point_at(cursor_index + 1, Phrase::default());
            scene.formula = "This code made this table. Which line is wrong?".into();
            if let Some(cell) = marked_cell {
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

    /// Moves the cursor through the listing, or on `Enter` judges the line that it is on.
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
