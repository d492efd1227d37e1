//! The table in O(n) space: a cell reads only the row below and its own, so one row is enough.

use std::sync::Arc;

use super::{Approach, Outcome, table};
use crate::dungeon::Pos;
use crate::scene::{
    Array, Board, BoardCell, Content, Cost, Part, Phases, Scene, Scratch, Timeline, Title,
    listings, walk,
};
use crate::solution::{Formula, Solved, least_health};
use crate::text::{Ink, Phrase};

pub static ONE_ROW: Approach = Approach {
    name: "one-row",
    title: "One row",
    method: "The table, keeping one row and overwriting it",
    flaw: None,
    time: "O(m·n)",
    space: "O(n)",
    listings: listings!("one-row"),
    run: |dungeon| {
        let cost = Cost::updates(dungeon.size().rooms(), dungeon.size().cols);
        Ok(Outcome { answer: least_health(dungeon), cost, route: None })
    },
    timeline: |solved| Ok(Arc::new(Steps(solved))),
};

struct Steps(Arc<Solved>);

impl Steps {
    /// The approach's one array, as it is drawn beside the boards once `written` cells have been
    /// worked out. `current_col` is the item to point at.
    fn array(&self, written: usize, current_col: usize) -> Array<'_> {
        let solved = &*self.0;
        let size = solved.size();
        let item = move |col: usize| {
            let times_written = (written + col) / size.cols;
            if times_written == 0 {
                // The last item starts as the 1 that he must leave with, and the others as
                // infinity, which is `None`.
                return (col + 1 == size.cols).then_some(1);
            }
            solved.table.get(Pos::new(size.rows - times_written, col))
        };
        let is_marked = written > 0;
        Array {
            len: size.cols,
            item: Box::new(item),
            at: current_col,
            is_marked,
            overwritten: None,
        }
    }
}

impl Timeline for Steps {
    fn phases(&self) -> Phases {
        let size = self.0.size();
        let overwrites = size.rooms() - size.cols;
        Phases::default()
            .then("last row", size.cols)
            .then("overwrite", overwrites)
            .then("answer", 1)
    }

    fn scene(&self, step: usize, part: Option<Part>) -> Scene<'_> {
        let solved = &*self.0;
        let size = solved.size();
        let written = step.min(size.rooms());
        // The cell being overwritten stays for its last step, since the formula reads it.
        let cell = move |pos| match size.index_from_end(pos) + 1 {
            written_at if written_at > written => BoardCell::BLANK,
            written_at if written_at + size.cols < step => Content::Forgotten.into(),
            _ => Content::Number(solved.table[pos]).into(),
        };
        let title = Title::glossed("row", "~ has been overwritten");
        let mut scene = solved.scene(Board::new(title, solved.need_range, cell));
        let pos = size.pos_from_end(written.max(1) - 1);
        let is_pending = part.is_some_and(Part::is_pending);
        // Until the last part of a split step, the array still holds the old value.
        let written_to_array = if is_pending { written - 1 } else { written };
        let mut array = self.array(written_to_array, pos.col);
        scene.cost = Some(Cost::updates(written, size.cols));
        scene.focus = pos;
        if step == 0 {
            scene.say("The health that he needs in a room depends only on the room below and the room to the right.");
            scene
                .say("So one array can hold the row below, and be overwritten from right to left.");
        } else if step <= size.rooms() {
            let formula = solved.formula(pos);
            let name = format!("row[{}]", pos.col);
            formula.present(&mut scene, &name, part);
            array.overwritten = formula.down.filter(|_| !is_pending);
            scene.code = table::inner_loop_tags(part);
            scene.show_value("rows", 'r', Ink::Plain.of(pos.row));
            scene.show_value("columns", 'c', Ink::Plain.of(pos.col));
            if pos == size.princess() {
                // In the listing, `down` here is the 1 that the array's last item starts as.
                scene.show_value("down", "down", Ink::Plain.of(1));
            }
            formula.show_neighbours(&mut scene);
            if !formula.withholds_winner(part) {
                formula.show_best(&mut scene);
            }
            if !is_pending {
                scene.show_value("write", name, Ink::Current.of(formula.value()));
            }
        } else {
            scene.point_at(pos);
            walk::show_answer(&mut scene, solved.answer());
            scene.say("The array now holds the top row, so row[0] is the answer.");
            if size.rows > 1 {
                scene.say("The price: the other rows are gone, so no path can be read off.");
            }
            scene.code = &["answer"];
            scene.show_value("answer", "row[0]", Ink::Good.of(solved.answer()));
        }
        scene.scratch = Some(Scratch::Array(array));
        scene
    }

    fn step_of(&self, pos: Pos, _now: usize) -> Option<usize> {
        Some(self.0.size().index_from_end(pos) + 1)
    }

    fn rule(&self, pos: Pos) -> Phrase {
        Formula::rule(self.0.size(), pos)
    }

    /// Only a step that writes a cell can be split.
    fn has_parts(&self, step: usize) -> bool {
        (1..=self.0.size().rooms()).contains(&step)
    }
}
