//! Every approach's answer, work and space on this dungeon.

use super::{Mode, ModeName};
use crate::app::{Action, App, Body, Direction, Intent, Sense, Session, Sheet, Task};
use crate::approach::{APPROACHES, Approach, Solved};
use crate::text::{Ink, Phrase, grouped, phrase};

#[derive(Clone)]
pub struct Compare {
    /// Of the first approaches. The others are still to be run.
    rows: Vec<Vec<Phrase>>,
    selected: usize,
}

impl Compare {
    pub fn new(session: &Session) -> Self {
        let current = APPROACHES.iter().position(|&approach| approach == session.approach);
        Self { rows: Vec::new(), selected: current.unwrap_or(0) }
    }

    fn all_rows(&self) -> Vec<Vec<Phrase>> {
        let awaited = APPROACHES[self.rows.len()..].iter().enumerate().map(|(place, approach)| {
            let state = if place == 0 { "running" } else { "waiting" };
            cells(approach, Ink::Muted.of(state), String::new(), String::new())
        });
        self.rows.iter().cloned().chain(awaited).collect()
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
    cells(approach, answer, work, stored)
}

fn cells(approach: &Approach, answer: Phrase, work: String, stored: String) -> Vec<Phrase> {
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
            rows: self.all_rows(),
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

    fn work(&mut self, session: &Session) -> Option<Task> {
        let (approach, solved) = (*APPROACHES.get(self.rows.len())?, session.solved.clone());
        // The plain recursion is exponential, so only a handful of rooms is sure to be quick.
        let effort = solved.size().rooms().saturating_pow(3);
        let add_row = |app: &mut App, row| {
            if let Some(compare) = app.mode_as::<Self>() {
                compare.rows.push(row);
            }
        };
        Some(Task::computing("Comparing", effort, move |_| row(approach, &solved), add_row))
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
