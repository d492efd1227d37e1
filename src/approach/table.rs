//! The bottom-up table: each cell holds the health needed on entering its room.

use std::sync::Arc;

use super::{Approach, Outcome};
use crate::dungeon::{Pos, Size};
use crate::scene::{
    Board, BoardCell, Cost, Part, Phase, Phases, Scene, Timeline, Title, listings, walk,
};
use crate::solution::recurrence::fill_table;
use crate::solution::{Formula, Solved};
use crate::text::{Ink, Phrase, phrase};

pub static TABLE: Approach = Approach {
    name: "table",
    title: "Bottom-up table",
    method: "Fill a table from the princess back to the start",
    flaw: None,
    time: "O(m·n)",
    space: "O(m·n)",
    listings: listings!("table"),
    run: |dungeon| {
        let rooms = dungeon.size().rooms();
        let answer = fill_table(dungeon)[Pos::START];
        Ok(Outcome { answer, cost: Cost::updates(rooms, rooms), route: None })
    },
    timeline: |solved| Ok(timeline(solved)),
};

/// The table's steps. It declines no dungeon, so the app can always fall back on it.
pub fn timeline(solved: Arc<Solved>) -> Arc<dyn Timeline> {
    Arc::new(Steps(solved))
}

/// The step that fills `pos`: the princess, the last row, the last column, then the inner rooms.
pub fn step_filling(size: Size, pos: Pos) -> usize {
    // How far `pos` is from the princess.
    let up = size.rows - 1 - pos.row;
    let left = size.cols - 1 - pos.col;
    if up == 0 {
        1 + left
    } else if left == 0 {
        size.cols + up
    } else {
        let edge_cells = size.route_len();
        edge_cells + (up - 1) * (size.cols - 1) + left
    }
}

/// The cell that `step` fills: the inverse of [`step_filling`].
pub fn filled_at(size: Size, step: usize) -> Pos {
    let edge_cells = size.route_len();
    // How far the cell is from the princess: in the last row, the last column, or an inner room.
    let (up, left) = if step <= size.cols {
        (0, step - 1)
    } else if step <= edge_cells {
        (step - size.cols, 0)
    } else {
        let inner_index = step - edge_cells - 1;
        let inner_cols = size.cols - 1;
        (1 + inner_index / inner_cols, 1 + inner_index % inner_cols)
    };
    Pos::new(size.rows - 1 - up, size.cols - 1 - left)
}

/// The table as it stands after `step`.
pub fn board(solved: &Solved, step: usize) -> Board<'_> {
    Board::new(Title::glossed("dp", "health needed on entering"), solved.need_range, move |pos| {
        if step_filling(solved.size(), pos) <= step { cell(solved, pos) } else { BoardCell::BLANK }
    })
}

/// The finished cell at `pos`, with its arrows.
pub(super) fn cell(solved: &Solved, pos: Pos) -> BoardCell {
    solved.formula(pos).cell(solved.table[pos])
}

/// The problem, for a student who has never seen it.
fn problem_statement() -> Phrase {
    phrase![
        "The knight ♞ walks right or down to the princess ♛. ",
        Ink::Demon.of("Demons (-)"),
        " take health, ",
        Ink::Potion.of("potions (+)"),
        " give it, and at 0 he dies. How little can he start with?",
    ]
}

struct Steps(Arc<Solved>);

impl Timeline for Steps {
    fn phases(&self) -> Phases {
        let size = self.0.size();
        Phases::default()
            .then("princess", 1)
            .then("last row", size.cols - 1)
            .then("last column", size.rows - 1)
            .then("inner rooms", size.rooms() - size.route_len())
            .then(Phase::WALK, size.route_len())
    }

    fn scene(&self, step: usize, part: Option<Part>) -> Scene<'_> {
        let solved = &*self.0;
        let size = solved.size();
        let mut scene = solved.scene(board(solved, step));
        if step == 0 {
            scene.focus = size.princess();
            scene.say(problem_statement());
            scene.say("The table, dp, will hold the health that he needs on entering each room.");
        } else if step <= size.rooms() {
            let formula = solved.formula(filled_at(size, step));
            formula.present(&mut scene, &formula.pos.subscript("dp"), part);
            present_code(&mut scene, formula, formula.value(), part);
        } else {
            walk::present(&mut scene, solved, step - size.rooms());
        }
        scene
    }

    fn step_of(&self, pos: Pos, _now: usize) -> Option<usize> {
        Some(step_filling(self.0.size(), pos))
    }

    fn rule(&self, pos: Pos) -> Phrase {
        Formula::rule(self.0.size(), pos)
    }

    /// Only a step that writes a cell can be split.
    fn has_parts(&self, step: usize) -> bool {
        (1..=self.0.size().rooms()).contains(&step)
    }
}

/// Highlights the lines of the listing that give this cell its `value`, and shows the variables
/// beside them. The princess, the last row, the last column and the inner rooms have separate
/// lines.
pub(super) fn present_code(scene: &mut Scene, formula: Formula, value: i64, part: Option<Part>) {
    let Pos { row, col } = formula.pos;
    let tag_of_assignment;
    match (formula.down, formula.right) {
        (None, None) => {
            scene.code = &["princess"];
            tag_of_assignment = "princess";
        }
        (None, Some(_)) => {
            scene.code = &["row"];
            scene.show_value("along", 'c', Ink::Plain.of(col));
            tag_of_assignment = "row";
        }
        (Some(_), None) => {
            scene.code = &["column"];
            scene.show_value("up", 'r', Ink::Plain.of(row));
            tag_of_assignment = "column";
        }
        (Some(_), Some(_)) => {
            scene.code = inner_loop_tags(part);
            if !formula.withholds_winner(part) {
                formula.show_best(scene);
            }
            scene.show_value("rows", 'r', Ink::Plain.of(row));
            scene.show_value("columns", 'c', Ink::Plain.of(col));
            tag_of_assignment = "write";
        }
    }
    if !part.is_some_and(Part::is_pending) {
        scene.show_value(tag_of_assignment, formula.pos.subscript("dp"), Ink::Current.of(value));
    }
}

/// The lines of the listing's inner loop to highlight, by their tags: those that run in `part`, or
/// in the whole step if it is not split.
pub(super) fn inner_loop_tags(part: Option<Part>) -> &'static [&'static str] {
    match part {
        None => &["compare", "write"],
        Some(Part::Compare) => &["compare"],
        Some(Part::Subtract | Part::Clamp) => &["write"],
    }
}
