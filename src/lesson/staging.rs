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
    pub fn dress(self, scene: &mut Scene, is_asking: bool) {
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

/// Surrounds the table with infinity beyond the walls, and the 1 that he must leave with to the right of the princess.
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
    for read in Move::BOTH.map(|way| scene.focus.after(way)) {
        if is_writing && !is_unknown && !size.contains(read) {
            let mark = if read == way_out { Mark::Winner } else { Mark::Loser };
            scene.table.marks.push((read, mark));
        }
    }
}
