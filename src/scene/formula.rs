//! One cell's working, as an equation and in words.

use super::{BoardCell, Content, Mark, Motion, Part, Scene};
use crate::dungeon::{Move, Pos, Size};
use crate::solution::Formula;
use crate::text::{Ink, Phrase, operand, phrase};

/// The part of an equation that picks a neighbour: `min(down, right)` if `function` is `min`, or
/// the only term that exists, or `if_neither` in the princess's room.
pub fn choice_between(function: &str, terms: [Option<Phrase>; 2], if_neither: &str) -> Phrase {
    match terms {
        [Some(down), Some(right)] => phrase![format!("{function}("), down, ", ", right, ")"],
        [Some(only), None] | [None, Some(only)] => only,
        [None, None] => if_neither.into(),
    }
}

impl Formula {
    /// The recurrence for `pos` with no numbers:
    /// `dp[0][1] = max(1, min(dp[1][1], dp[0][2]) - room)`.
    pub fn rule(size: Size, pos: Pos) -> Phrase {
        let term = |way| Some(size.neighbour(pos, way)?.subscript("dp").into());
        let next = choice_between("min", Move::BOTH.map(term), "1");
        format!("{} = max(1, {next} - room)", pos.subscript("dp")).into()
    }

    /// The table's cell, holding `value`, with an arrow for each best way.
    pub fn cell(self, value: i64) -> BoardCell {
        let is_tied = self.down.is_some() && self.down == self.right;
        BoardCell { arrow: self.way(), is_tied, ..Content::Number(value).into() }
    }

    /// Shows how this cell is worked out: its equation, sentences, marks and motion, for the whole
    /// step or one `part` of it. `name` is what the code calls the cell, such as `dp[1][1]`.
    pub fn present(self, scene: &mut Scene, name: &str, part: Option<Part>) {
        if self.withholds_winner(part) {
            return self.ask_which_neighbour(scene, name);
        }
        self.mark(scene);
        let unclamped = self.unclamped();
        match part {
            None => {
                let brief = phrase!["max(1, ", self.difference(), ")"];
                scene.show_equation(name, self.working(), brief, self.value());
                scene.say(self.choice_sentence());
                scene.say(self.effect());
            }
            Some(Part::Compare) => {
                scene.formula = phrase![name, ": next = ", self.next_in_full()];
                let next = Ink::Winner.of(self.need_on_leaving());
                scene.short_formulas = vec![phrase!["next = ", next]];
                scene.say(self.choice_sentence());
                scene.say("Now the room itself: what must he bring into it?");
            }
            Some(Part::Subtract) => {
                let equation = phrase![self.difference(), format!(" = {unclamped}")];
                scene.formula = phrase![name, ": next - room = ", equation.clone()];
                scene.short_formulas = vec![equation];
                let check = format!("One check is left: would he be alive with {unclamped}?");
                if self.has_choice() {
                    scene.say(self.choice_sentence());
                    scene.say(format!("The room {}. {check}", self.room_verb()));
                } else {
                    scene.say(self.subtract_sentence());
                    scene.say(check);
                }
            }
            Some(Part::Clamp) => {
                let working = Phrase::from(format!("max(1, {unclamped})"));
                scene.show_equation(name, working.clone(), working, self.value());
                scene.say(self.clamp_sentence());
            }
        }
        if part.is_some_and(Part::is_pending) {
            scene.table.overwrite(self.pos, Content::Unknown);
        }
        scene.table.motion = Some(self.motion(part));
    }

    /// Whether he can go both down and right from this room.
    fn has_choice(self) -> bool {
        self.down.is_some() && self.right.is_some()
    }

    /// Whether `part` only asks the viewer which neighbour needs less, so that nothing on screen
    /// may give that away. The next part gives the answer.
    pub fn withholds_winner(self, part: Option<Part>) -> bool {
        part == Some(Part::Compare) && self.has_choice()
    }

    /// Shows the part of a split step that asks the viewer which neighbour he picks. Both are
    /// marked alike, so as not to give the answer away.
    fn ask_which_neighbour(self, scene: &mut Scene, name: &str) {
        let (Some(down), Some(right)) = (self.down, self.right) else { return };
        scene.point_at(self.pos);
        scene.table.overwrite(self.pos, Content::Unknown);
        for way in Move::BOTH {
            scene.table.marks.push((self.pos.after(way), Mark::Candidate));
        }
        let ink = Mark::Candidate.ink();
        let minimum = |down, right| phrase!["min(", ink.of(down), ", ", ink.of(right), ") = ?"];
        let in_full = minimum(format!("down {down}"), format!("right {right}"));
        scene.formula = phrase![name, ": next = ", in_full];
        scene.short_formulas = vec![minimum(down.to_string(), right.to_string())];
        scene.say(format!("Going down needs {down}, and going right needs {right}."));
        scene.say("Which neighbour does he pick?");
    }

    /// Marks the cell, the neighbour that wins and the one that loses.
    pub fn mark(self, scene: &mut Scene) {
        scene.point_at(self.pos);
        for way in Move::BOTH.into_iter().filter(|&way| self.need_going(way).is_some()) {
            scene.table.marks.push((self.pos.after(way), self.mark_for(way)));
        }
    }

    /// The animation for `part`: the winner's number travels into the cell, and the clamp lifts it.
    fn motion(self, part: Option<Part>) -> Motion {
        // A step that is not split shows every part.
        let shows = |wanted: Part| part.is_none() || part == Some(wanted);
        let winner = self.way().map(|way| self.pos.after(way));
        let part_revealing_winner = if self.has_choice() { Part::Subtract } else { Part::Compare };
        let from = if shows(part_revealing_winner) { winner } else { None };
        let is_lifted = self.unclamped() < 1 && shows(Part::Clamp);
        Motion::Write { cell: self.pos, from, lifted: is_lifted.then_some(self.unclamped()) }
    }

    /// Puts the neighbours' needs beside the lines tagged `down` and `right`, in the inks of their
    /// marks.
    pub fn show_neighbours(self, scene: &mut Scene) {
        for (way, tag) in Move::BOTH.into_iter().zip(["down", "right"]) {
            let ink = scene.table.mark_at(self.pos.after(way)).map_or(Ink::Plain, Mark::ink);
            let need = self.need_going(way).map(|need| ink.of(need));
            scene.show_value(tag, way, need.unwrap_or("inf".into()));
        }
    }

    /// Shows the smaller neighbour's need, as `best = 1`, beside the listing's line that compares
    /// them.
    pub fn show_best(self, scene: &mut Scene) {
        scene.show_value("compare", "best", Ink::Winner.of(self.need_on_leaving()));
    }

    /// The whole equation, from `name =` to the value.
    pub fn equation(self, name: &str) -> Phrase {
        phrase![name, " = ", self.working(), " = ", Ink::Current.of(self.value())]
    }

    /// The right-hand side of the cell's equation, as in `max(1, min(down 1, right 5) - (-10))`.
    fn working(self) -> Phrase {
        phrase!["max(1, ", self.difference_in_full(), ")"]
    }

    /// The need on leaving minus the room, with both neighbours: `min(down 1, right 5) - (-10)`.
    pub fn difference_in_full(self) -> Phrase {
        phrase![self.next_in_full(), " - ", self.room_operand()]
    }

    /// The need on leaving minus the room: `1 - (-10)`.
    pub fn difference(self) -> Phrase {
        phrase![Ink::Winner.of(self.need_on_leaving()), " - ", self.room_operand()]
    }

    /// Whether the neighbour that lies `way` is the winner or the loser.
    fn mark_for(self, way: Move) -> Mark {
        if self.way() == Some(way) { Mark::Winner } else { Mark::Loser }
    }

    /// The room's value as it stands in an equation, such as `(-10)`, in a demon's or a potion's
    /// ink.
    fn room_operand(self) -> Phrase {
        Ink::for_room(self.room).of(operand(self.room))
    }

    /// The need on leaving, with both neighbours: `min(down 1, right 5)`.
    fn next_in_full(self) -> Phrase {
        let term =
            |way| Some(self.mark_for(way).ink().of(format!("{way} {}", self.need_going(way)?)));
        choice_between("min", Move::BOTH.map(term), "1")
    }

    /// The sentence on why he goes the way that he does.
    pub fn choice_sentence(self) -> String {
        match (self.down, self.right) {
            (None, None) => {
                "The princess's room is the last, so he only has to leave it alive: with 1.".into()
            }
            (None, Some(need)) => {
                format!("In the last row he can only go right, and that needs {need}.")
            }
            (Some(need), None) => {
                format!("In the last column he can only go down, and that needs {need}.")
            }
            (Some(down), Some(right)) if down == right => {
                format!("Down and right both need {down}. Either would do, and a tie goes down.")
            }
            (Some(down), Some(right)) => {
                let way = if right < down { Move::Right } else { Move::Down };
                format!("Going down needs {down} and going right needs {right}, so he goes {way}.")
            }
        }
    }

    /// The sentence on what the room does to the need.
    pub fn effect(self) -> Phrase {
        let room = self.room;
        let value = self.value();
        match room {
            ..0 => format!("This room takes {}, so he must enter it with {value}.", -room),
            0 => format!("This room is empty, so he must enter it with the same {value}."),
            _ if self.unclamped() >= 1 => {
                format!("This room gives {room}, so {value} is enough to enter it with.")
            }
            _ => format!(
                "This room gives {room}, which covers that, but he must enter it alive: with 1."
            ),
        }
        .into()
    }

    /// The sentence of the part that subtracts, in a room with no choice of way.
    fn subtract_sentence(self) -> String {
        let change = match self.room {
            room @ ..0 => format!("takes {}: he needs that much more", -room),
            0 => "changes nothing".into(),
            room => format!("gives {room}: he needs that much less"),
        };
        format!("He must leave with {}, and the room {change}.", self.need_on_leaving())
    }

    /// What the room does: `takes 10`, `gives 3` or `is empty`.
    fn room_verb(self) -> String {
        match self.room {
            room @ ..0 => format!("takes {}", -room),
            0 => "is empty".into(),
            room => format!("gives {room}"),
        }
    }

    /// The sentence on whether `max(1, …)` changes this cell, for the last part of a split step.
    fn clamp_sentence(self) -> String {
        match self.unclamped() {
            need @ 1.. => format!("With {need} he is alive, so {need} stands."),
            need => format!("With {need} he would already be dead, so it is raised to 1."),
        }
    }
}
