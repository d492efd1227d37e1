//! Every approach's answer, work and space on this dungeon.

use super::{Mode, ModeName};
use crate::app::{
    Action, App, Body, Direction, Intent, Panel, PanelTable, Session, StepDirection, Task,
};
use crate::approach::{APPROACHES, Approach, Declined};
use crate::scene::Cost;
use crate::text::{Ink, Phrase, grouped, phrase};

#[derive(Clone)]
pub struct Compare {
    /// The answers and costs of the first approaches. The others are still to be run.
    results: Vec<Result<(i64, Cost), Declined>>,
    selected: usize,
}

/// How much a row says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wording {
    Full,
    /// Counts such as `31M`.
    Rounded,
    /// No time and space either.
    Brief,
    /// No units, and no word on a lucky answer.
    Bare,
    /// Only the answer and the work.
    Least,
}

impl Wording {
    fn count(self, count: usize) -> String {
        let units = [(1_000_000_000, "G"), (1_000_000, "M"), (1_000, "k")];
        match units.into_iter().find(|&(unit, _)| count >= unit && self > Self::Full) {
            Some((unit, letter)) if count < 10 * unit => {
                format!("{:.1}{letter}", count as f64 / unit as f64)
            }
            Some((unit, letter)) => format!("{}{letter}", (count + unit / 2) / unit),
            None => grouped(count),
        }
    }

    fn work(self, cost: Cost) -> String {
        match self {
            Self::Bare | Self::Least => self.count(cost.work),
            _ => cost.work_done().replace(&grouped(cost.work), &self.count(cost.work)),
        }
    }

    fn columns(self) -> usize {
        match self {
            Self::Full | Self::Rounded => 6,
            Self::Brief | Self::Bare => 4,
            Self::Least => 3,
        }
    }
}

impl Compare {
    pub fn new(session: &Session) -> Self {
        let current = APPROACHES.iter().position(|&approach| approach == session.approach);
        Self { results: Vec::new(), selected: current.unwrap_or(0) }
    }

    fn table(&self, right_answer: i64, wording: Wording) -> PanelTable {
        let header = ["approach", "answer", "work", "stored", "time", "space"];
        let row = |(index, approach): (usize, &&Approach)| {
            let [answer, work, stored] = self.findings(index, right_answer, wording);
            let (time, space) = (approach.time.into(), approach.space.into());
            [approach.name.into(), answer, work, stored, time, space][..wording.columns()].to_vec()
        };
        PanelTable {
            header: header[..wording.columns()].iter().map(|name| Ink::Muted.of(name)).collect(),
            rows: APPROACHES.iter().enumerate().map(row).collect(),
        }
    }

    /// The answer, the work and the memory of one approach.
    fn findings(&self, index: usize, right_answer: i64, wording: Wording) -> [Phrase; 3] {
        let is_bare = wording >= Wording::Bare;
        match self.results.get(index) {
            Some(&Ok((answer, cost))) => {
                let remark = match APPROACHES[index].flaw {
                    _ if answer != right_answer => {
                        Ink::Bad.of(if is_bare { " ×" } else { " wrong" })
                    }
                    Some(_) if !is_bare => Ink::Muted.of(" this time"),
                    _ => phrase![],
                };
                let (work, stored) = (wording.work(cost), wording.count(cost.stored));
                [phrase![Ink::Strong.of(answer), remark], work.into(), stored.into()]
            }
            Some(Err(_)) if is_bare => [Ink::Muted.of("slow"), "huge".into(), phrase![]],
            Some(Err(declined)) => {
                [Ink::Muted.of("too slow"), declined.work.replace("about ", "~").into(), phrase![]]
            }
            None if index == self.results.len() => [Ink::Muted.of("running"), phrase![], phrase![]],
            None => Default::default(),
        }
    }
}

impl Mode for Compare {
    fn name(&self) -> ModeName {
        ModeName::Compare
    }

    fn view<'a>(&'a self, session: &'a Session) -> Body<'a> {
        let approach = APPROACHES[self.selected];
        let flaw = approach.flaw.map(|flaw| phrase![Ink::Bad.of("Flawed:"), format!(" {flaw}.")]);
        let table = |wording| self.table(session.solved.answer(), wording);
        let PanelTable { header, rows } = table(Wording::Full);
        Body::Panel(Panel {
            header,
            rows,
            briefer: [Wording::Rounded, Wording::Brief, Wording::Bare, Wording::Least]
                .map(table)
                .into(),
            selected: Some(self.selected),
            below: vec![
                phrase![Ink::Strong.of(approach.title), format!(": {}.", approach.method)],
                flaw.unwrap_or("It is right on every dungeon.".into()),
                Ink::Muted.of(
                    "Stored: cells and stack frames at once. m rows, n columns, H the top guess.",
                ),
            ],
            ..Panel::titled("Every approach on this dungeon")
        })
    }

    fn work(&mut self, session: &Session) -> Option<Task> {
        let (approach, solved) = (*APPROACHES.get(self.results.len())?, session.solved.clone());
        // The plain recursion is exponential, so only a handful of rooms is sure to be quick.
        let effort = solved.size().rooms().saturating_pow(3);
        let add_row = |app: &mut App, result| {
            if let Some(compare) = app.mode_as::<Self>() {
                compare.results.push(result);
            }
        };
        let run = move |_: &_| (approach.run)(&solved.dungeon).map(|ran| (ran.answer, ran.cost));
        Some(Task::computing("Comparing", effort, run, add_row))
    }

    fn handle(&mut self, action: Action, _session: &mut Session) -> Option<Intent> {
        self.selected = match action {
            Action::Move(Direction::Up) => {
                StepDirection::Back.around(self.selected, APPROACHES.len())
            }
            Action::Move(_) => StepDirection::Forward.around(self.selected, APPROACHES.len()),
            Action::Pick(index) if index != self.selected => index,
            Action::Pick(_) | Action::Confirm => {
                return Some(Intent::Choose(APPROACHES[self.selected]));
            }
            _ => return None,
        };
        Some(Intent::Nothing)
    }
}
