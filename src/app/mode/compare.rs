//! Every approach's answer, work and space on this dungeon.

use super::{Mode, ModeName};
use crate::app::{Action, Body, Direction, Intent, Sense, Session, Sheet};
use crate::approach::{APPROACHES, Approach, Solved};
use crate::text::{Ink, Phrase, grouped, phrase};

pub struct Compare {
    rows: Vec<Vec<Phrase>>,
    selected: usize,
}

impl Compare {
    pub fn new(session: &Session) -> Self {
        let rows = APPROACHES.iter().map(|approach| row(approach, &session.solved)).collect();
        Self {
            rows,
            selected: APPROACHES
                .iter()
                .position(|&approach| approach == session.approach)
                .unwrap_or(0),
        }
    }
}

fn row(approach: &Approach, solved: &Solved) -> Vec<Phrase> {
    let (answer, work, stored) = match (approach.run)(&solved.dungeon) {
        Ok(outcome) => {
            let remark = match approach.flaw {
                _ if outcome.answer != solved.answer() => Ink::Bad.of(" wrong"),
                Some(_) => Ink::Muted.of(" this time"),
                None => phrase![],
            };
            (
                phrase![Ink::Strong.of(outcome.answer), remark],
                outcome.cost.work_done(),
                grouped(outcome.cost.stored),
            )
        }
        Err(declined) => {
            (Ink::Muted.of("too slow"), declined.work.replace("about ", "~"), String::new())
        }
    };
    vec![
        approach.name.into(),
        answer,
        work.into(),
        stored.into(),
        approach.time.into(),
        approach.space.into(),
    ]
}

impl Mode for Compare {
    fn name(&self) -> ModeName {
        ModeName::Compare
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let approach = APPROACHES[self.selected];
        let flaw = approach.flaw.map(|flaw| phrase![Ink::Bad.of("Flawed:"), format!(" {flaw}.")]);
        Body::Sheet(Sheet {
            header: ["approach", "answer", "work", "stored", "time", "space"]
                .map(|name| Ink::Muted.of(name))
                .into(),
            rows: self.rows.clone(),
            selected: Some(self.selected),
            below: vec![
                phrase![Ink::Strong.of(approach.title), format!(": {}.", approach.method)],
                flaw.unwrap_or("It is right on every dungeon.".into()),
                Ink::Muted.of(
                    "Stored: cells and stack frames at once. m rows, n columns, H the top guess.",
                ),
            ],
            ..Sheet::titled(format!("Every approach on this {} dungeon", session.solved.size()))
        })
    }

    fn handle(&mut self, action: Action, _session: &mut Session) -> Option<Intent> {
        self.selected = match action {
            Action::Move(Direction::Up) => Sense::Back.around(self.selected, APPROACHES.len()),
            Action::Move(_) => Sense::Forward.around(self.selected, APPROACHES.len()),
            Action::Pick(index) if index != self.selected => index,
            Action::Pick(_) | Action::Confirm => {
                return Some(Intent::Choose(APPROACHES[self.selected]));
            }
            _ => return None,
        };
        Some(Intent::Nothing)
    }
}
