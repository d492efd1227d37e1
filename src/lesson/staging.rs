//! What a page changes in its step's picture: the cell that it asks about, and the table's border.

use crate::approach::{Approach, TABLE};
use crate::dungeon::{Move, Pos, Size};
use crate::scene::{Border, Content, Mark, Scene};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Staging {
    subject: Option<Subject>,
    has_border: bool,
}

/// What the page's question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Cell(Pos),
    Border,
}

impl Staging {
    pub const OPTIONS: &[&str] = &["ask", "border"];

    /// Takes in one of [`Self::OPTIONS`].
    pub fn read(&mut self, name: &str, value: Option<&str>) -> Result<(), String> {
        match (name, value) {
            ("border", None) => self.has_border = true,
            ("border", Some(value)) => return Err(format!("border={value}: write only border")),
            (_, Some("border")) => {
                self.subject = Some(Subject::Border);
                self.has_border = true;
            }
            (_, cell) => {
                let cell = cell.and_then(|cell| cell.parse().ok());
                let cell = cell.ok_or("ask takes a cell, as in ask=1,2, or else ask=border")?;
                self.subject = Some(Subject::Cell(cell));
            }
        }
        Ok(())
    }

    /// Refuses what the rest of the page gives no meaning.
    pub fn check(self, size: Size, approach: &Approach, has_question: bool) -> Result<(), String> {
        match self.subject {
            Some(_) if !has_question => Err("ask needs a question on the page".into()),
            Some(Subject::Cell(pos)) if !size.contains(pos) => {
                Err(format!("there is no cell {pos}: the last one is {}", size.princess()))
            }
            _ if self.has_border && *approach != TABLE => {
                Err(format!("only approach=table has a border, and this is {}", approach.name))
            }
            _ => Ok(()),
        }
    }

    pub fn dress(self, scene: &mut Scene, is_asking: bool) {
        let subject = self.subject.filter(|_| is_asking);
        if self.has_border {
            add_border(scene, subject == Some(Subject::Border));
        }
        if let Some(Subject::Cell(pos)) = subject {
            scene.hush();
            scene.code = &[];
            scene.point_at(pos);
            scene.table.overwrite(pos, Content::Unknown);
        }
    }
}

/// Infinity beyond the walls, and the 1 that he must leave with to the right of the princess.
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::approach::{DFS, table};
    use crate::dungeon::examples;
    use crate::solution::Solved;

    fn staging(name: &str, value: Option<&str>) -> Result<Staging, String> {
        let mut staging = Staging::default();
        staging.read(name, value).map(|()| staging)
    }

    #[test]
    fn a_question_lights_its_subject_and_gives_nothing_away() {
        let timeline = table::timeline(Arc::new(Solved::new(examples::classic().dungeon())));
        let dressed = |subject, step, is_asking| {
            let mut scene = timeline.scene(step, None);
            staging("ask", Some(subject)).unwrap().dress(&mut scene, is_asking);
            scene
        };
        let shown = |scene: Scene, row, col| (scene.table.cell)(Pos::new(row, col)).content;
        let asking = dressed("1,1", 6, true);
        assert_eq!(asking.table.marks, [(Pos::new(1, 1), Mark::Current)]);
        assert!(asking.formula.is_empty() && asking.sentences.is_empty());
        assert_eq!(shown(asking, 1, 1), Content::Unknown);
        assert_eq!(shown(dressed("1,1", 6, false), 1, 1), Content::Number(11));
        assert_eq!(shown(dressed("border", 1, true), 2, 3), Content::Unknown);
        assert_eq!(shown(dressed("border", 1, false), 2, 3), Content::Number(1));
        assert_eq!(dressed("border", 2, false).table.mark_at(Pos::new(3, 1)), Some(Mark::Loser));
    }

    #[test]
    fn an_option_without_a_meaning_is_refused() {
        let size = Size::new(2, 2);
        let check = |name, value, approach, has_question| {
            staging(name, value)?.check(size, approach, has_question)
        };
        assert_eq!(check("ask", Some("1,1"), &DFS, true), Ok(()));
        assert!(check("ask", Some("1,1"), &TABLE, false).is_err());
        assert!(check("ask", Some("2,1"), &TABLE, true).is_err());
        assert!(check("ask", None, &TABLE, true).is_err());
        assert!(check("border", None, &DFS, false).is_err());
    }
}
