//! The knight's walk along an optimal path, and the answer at its end.

use super::{Chart, Mark, Scene};
use crate::dungeon::Pos;
use crate::solution::Solved;
use crate::text::{Ink, Phrase, operand, phrase};

/// Shows a step of the closing walk along the optimal path: the knight set out with the answer, and
/// has entered `entered` rooms. The last step gives the answer.
pub fn present<'a>(scene: &mut Scene<'a>, solved: &'a Solved, entered: usize) {
    let path = &solved.path;
    let answer = solved.answer();
    let pos = path.rooms()[entered - 1];
    let room = solved.dungeon.room(pos);
    let health = answer + path.tallies()[entered - 1].sum;
    let critical = path.critical_room().filter(|critical| critical.depth() < entered);

    scene.code = &["answer"];
    scene.show_value("answer", "answer", Ink::Good.of(answer));
    scene.walk_through(&path.rooms()[..entered], Ink::Path);
    scene.chart = Some(Chart { route: path, start: answer, entered, critical });
    scene.focus = pos;
    if pos != path.end() {
        scene.table.marks.push((pos, Mark::Current));
    }
    if let Some(critical) = critical {
        scene.mark_both(critical, Mark::Lowest);
    }

    if pos == path.end() {
        show_answer(scene, answer);
        scene.say(format!(
            "This optimal path starts with {answer} and saves the princess with {health}."
        ));
        scene.say(why_not_less(solved));
        return;
    }
    show_health(scene, room, health);
    let how = match entered {
        1 => format!("The first room needs {answer}, so he starts with {answer}."),
        _ => format!("He goes {}.", path.rooms()[entered - 2].way_to(pos)),
    };
    scene.say(format!("{how} {}", room_effect(pos, room, health)));
    if critical == Some(pos) {
        let fall = format!(". Had he started with {}, he would fall here.", answer - 1);
        scene.say(phrase!["He is ", Ink::Lowest.of("down to 1"), fall]);
    }
}

/// The line that gives the answer.
pub fn headline(answer: i64) -> Phrase {
    Ink::Good.of(format!("Minimum starting health: {answer}"))
}

/// Makes the [`headline`] the scene's formula.
pub fn show_answer(scene: &mut Scene, answer: i64) {
    scene.formula = headline(answer);
    let short = |words| Ink::Good.of(format!("{words} {answer}"));
    scene.short_formulas = vec![short("Start with"), short("Needs")];
}

/// The sentence on why one point less than the answer would not do.
pub fn why_not_less(solved: &Solved) -> Phrase {
    match solved.path.critical_room() {
        Some(room) => phrase![
            "He is ",
            Ink::Lowest.of(format!("down to 1 in {room}")),
            format!(", so with {} he falls there. No route needs less.", solved.answer() - 1),
        ],
        None => "He must be alive to set out, so no answer can be lower than 1.".into(),
    }
}

/// Makes `health = 7 + (-2) = 5` the scene's formula, for a room that left him with `after`.
pub fn show_health(scene: &mut Scene, room: i64, after: i64) {
    let sum = phrase![format!("{} + ", after - room), Ink::for_room(room).of(operand(room))];
    scene.show_equation("health", sum.clone(), sum, after);
}

/// The sentence on what the room at `pos`, which holds `room`, did to leave him with `after`.
pub fn room_effect(pos: Pos, room: i64, after: i64) -> String {
    match room {
        ..0 => format!("Room {pos} takes {}, which leaves {after}.", -room),
        0 => format!("Room {pos} is empty, so he keeps his {after}."),
        1.. => format!("Room {pos} gives {room}, which makes {after}."),
    }
}

/// The moves through `rooms` as arrows, cut short if they would not fit a line.
pub fn arrows(rooms: &[Pos]) -> String {
    const MAX_ARROWS: usize = 16;
    let moves = rooms.windows(2).map(|pair| pair[0].way_to(pair[1]).arrow().to_string());
    let more = (rooms.len() > MAX_ARROWS + 1).then(|| "...".to_owned());
    moves.take(MAX_ARROWS).chain(more).collect::<Vec<_>>().join(" ")
}
