//! What a page changes in its step's picture: the cell that it asks about, and the table's border.

use crate::dungeon::{Move, Pos};
use crate::scene::{Border, Content, Mark, Scene};

#[derive(Clone, Copy, Default)]
pub struct Staging {
    pub(super) subject: Option<Subject>,
    pub(super) has_border: bool,
}

/// What the page's question is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Cell(Pos),
    Border,
}

impl Staging {
    /// Adds the page's border to `scene`, and while its question is open, covers what that asks for.
    pub fn apply_to(self, scene: &mut Scene, is_asking: bool) {
        let subject = self.subject.filter(|_| is_asking);
        if self.has_border {
            add_border(scene, subject == Some(Subject::Border));
        }
        if let Some(Subject::Cell(pos)) = subject {
            scene.clear_narration();
            scene.code = &[];
            scene.point_at(pos);
            scene.table.overwrite(pos, Content::Unknown);
        }
    }
}

/// Adds a row under the table and a column to its right. They hold infinity, but for the 1 to the
/// right of the princess, which he must leave with. While `is_unknown`, their values are hidden.
fn add_border(scene: &mut Scene, is_unknown: bool) {
    let size = scene.size;
    let way_out = size.princess().after(Move::Right);
    scene.table.add_border(size, Border { before: 0, after: 1 }, move |pos| match pos {
        _ if is_unknown => Content::Unknown,
        _ if pos == way_out => Content::Number(1),
        _ => Content::Infinite { is_negative: false },
    });
    // On the walk a cell is current too, but reads no neighbours.
    let is_writing = scene.chart.is_none() && scene.table.mark_at(scene.focus).is_some();
    if !is_writing || is_unknown {
        return;
    }
    for neighbour in Move::BOTH.map(|way| scene.focus.after(way)) {
        let is_on_border = !size.contains(neighbour);
        if is_on_border {
            let mark = if neighbour == way_out { Mark::Winner } else { Mark::Loser };
            scene.table.marks.push((neighbour, mark));
        }
    }
}
