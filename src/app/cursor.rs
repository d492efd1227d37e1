//! The place in a list, and how keys and clicks move it.

use super::{Action, Direction, StepDirection};

#[derive(Clone, Copy)]
pub struct ListCursor {
    pub index: usize,
    pub count: usize,
}

impl ListCursor {
    /// Follows an arrow, the wheel or a click, and says whether `action` was one.
    pub fn follow(&mut self, action: Action) -> bool {
        let around = |direction: StepDirection| direction.around(self.index, self.count.max(1));
        self.index = match action {
            Action::Move(Direction::Up) | Action::Wheel(Direction::Up) => {
                around(StepDirection::Back)
            }
            Action::Move(Direction::Down) | Action::Wheel(Direction::Down) => {
                around(StepDirection::Forward)
            }
            Action::Pick(index) if index < self.count => index,
            _ => return false,
        };
        true
    }

    /// Follows `action`, and gives the index of the entry that it chooses, if it is Enter or a click.
    pub fn choose(&mut self, action: Action) -> Option<usize> {
        let has_moved = self.follow(action);
        let is_clicked = has_moved && matches!(action, Action::Pick(_));
        let is_chosen = action == Action::Confirm || is_clicked;
        (is_chosen && self.index < self.count).then_some(self.index)
    }
}

/// The key beside an entry: 1 to 9 and then 0, as on the keyboard.
pub fn digit(index: usize) -> Option<char> {
    DIGITS.chars().nth(index)
}

/// The entry that has `key` beside it.
pub fn index_of_digit(key: char) -> Option<usize> {
    DIGITS.find(key)
}

const DIGITS: &str = "1234567890";
