//! The readings of an ambiguous text, each previewed as it is selected.

use crate::app::cursor::{ListCursor, digit, index_of_digit};
use crate::app::{Action, Panel, Response};
use crate::dungeon::read::{Ambiguity, Candidate, Choices, FirstLine};
use crate::dungeon::{Dungeon, Size};
use crate::origin::{Loaded, Origin};
use crate::solution::Solved;
use crate::text::{Ink, Phrase, grouped};

/// A preview shows no more than this, so that moving through the list stays instant.
const MAX_PREVIEW_SIZE: Size = Size::new(200, 200);

pub struct Candidates {
    ambiguity: Ambiguity,
    origin: Origin,
    selected: usize,
    shown: Option<Solved>,
}

impl Candidates {
    /// The dialog that asks which of an ambiguous text's readings to open.
    pub fn new(ambiguity: Ambiguity, origin: Origin) -> Self {
        let first_unbroken = ambiguity.candidates.iter().position(|it| it.reading.is_ok());
        let mut candidates = Self { ambiguity, origin, selected: 0, shown: None };
        candidates.select(first_unbroken.unwrap_or(0));
        candidates
    }

    /// Selects a reading, and solves its top left corner for the preview, unless it is broken.
    fn select(&mut self, index: usize) {
        self.selected = index;
        self.shown = self.ambiguity.candidates[index].reading.as_ref().ok().map(|reading| {
            let Size { rows, cols } = reading.dungeon.size();
            let corner =
                Size::new(rows.min(MAX_PREVIEW_SIZE.rows), cols.min(MAX_PREVIEW_SIZE.cols));
            Solved::new(Dungeon::from_fn(corner, |pos| reading.dungeon[pos]))
        });
    }

    /// The list's label for the reading that `choices` gives. `first_line` is what the text's first
    /// line is taken for, and `case` which of several dungeons is meant.
    fn name(&self, choices: Choices) -> String {
        match (choices.first_line, choices.case) {
            (Some(FirstLine::Size), None) => "With a size".into(),
            (Some(FirstLine::Rooms), None) => "All rooms".into(),
            (Some(FirstLine::Labels), None) => "With labels".into(),
            (Some(FirstLine::Size), Some(case)) => format!("With a size, {case}"),
            (_, case) if self.ambiguity.are_separate => format!("Dungeon {}", case.unwrap_or(1)),
            (_, case) => format!("Reading {}", case.unwrap_or(1)),
        }
    }

    /// The line under the list: where in the text the selected reading starts, and why it is broken
    /// or that its preview is cut.
    fn caption(&self) -> Phrase {
        let Candidate { line, reading, .. } = &self.ambiguity.candidates[self.selected];
        match (reading, &self.shown) {
            (Err(cause), _) => Ink::Bad.of(format!("From line {line}: {cause}.")),
            (Ok(reading), Some(shown)) if shown.size() != reading.dungeon.size() => {
                format!("From line {line}. These are its first {} rooms.", shown.size()).into()
            }
            _ => format!("From line {line}.").into(),
        }
    }

    pub fn panel(&self) -> Panel {
        let Ambiguity { question, candidates, total, .. } = &self.ambiguity;
        let mut panel = Panel::titled("Which do you mean?");
        panel.above.push(sentence(question).into());
        if *total > candidates.len() {
            panel.above.push(format!("These are the first {}.", grouped(candidates.len())).into());
        }
        for (index, candidate) in candidates.iter().enumerate() {
            let size = match &candidate.reading {
                Ok(reading) => Ink::Muted.of(reading.dungeon.size()),
                Err(_) => Ink::Bad.of("broken"),
            };
            let key = Ink::Key.of(digit(index).unwrap_or(' '));
            panel.rows.push(vec![key, self.name(candidate.choices).into(), size]);
        }
        Panel { selected: Some(self.selected), below: vec![self.caption()], ..panel }
    }

    /// The selected reading's dungeon, cut down for the preview, or `None` if it is broken.
    pub fn shown(&self) -> Option<&Solved> {
        self.shown.as_ref()
    }

    /// Moves the selection, or opens the reading that `action` chooses.
    pub fn update(&mut self, action: Action) -> Response {
        let mut cursor =
            ListCursor { index: self.selected, count: self.ambiguity.candidates.len() };
        let chosen = match action {
            Action::Type(key) => index_of_digit(key).filter(|&index| index < cursor.count),
            _ => cursor.choose(action),
        };
        self.select(chosen.unwrap_or(cursor.index));
        // A broken one is only selected, which shows what is wrong with it.
        if chosen.is_none() || self.shown.is_none() {
            return Response::Handled;
        }
        let Candidate { choices, reading, .. } =
            self.ambiguity.candidates.swap_remove(self.selected);
        let origin = match self.origin.clone() {
            Origin::File(path, _) => Origin::File(path, choices),
            origin => origin,
        };
        let Ok(reading) = reading else { return Response::Handled };
        Response::load(Loaded::read(reading, origin))
    }
}

/// `clause` with a capital letter and a full stop.
fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

#[cfg(test)]
mod tests {
    use crate::app::tests::example;

    #[test]
    fn every_dungeon_of_a_paste_can_be_reached() {
        let mut app = example("classic");
        app.paste(&(1..=14).map(|room| format!("[[{room}]]\n")).collect::<String>());
        assert_eq!(app.keys("Up Enter").rooms(), "[[14]]");
    }

    #[test]
    fn a_broken_dungeon_is_listed_and_cannot_be_opened() {
        let mut app = example("classic");
        let classic = app.rooms();
        app.paste("[[1],[2]]\n[[1],[2o]]\n[[3],[4]]");
        assert_eq!(app.keys("2").rooms(), classic);
        assert_eq!(app.keys("Down Enter").rooms(), "[[3],[4]]");
    }
}
