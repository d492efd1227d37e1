//! The room where a forward table throws the right way away, shown as two knights who walk on.

use super::board::{Board, Health, Mark, Title, Trail};
use super::step::Scene;
use crate::dungeon::{Move, Pos, Route, Tally};
use crate::solution::Solved;
use crate::text::{Ink, Phrase, phrase, signed};

/// Two whole routes that meet in `room`, and go on together by the best way from there. The one
/// that was kept arrives with the lower need and the lower sum, and only the other is optimal.
pub struct Crux {
    pub room: Pos,
    pub kept: Route,
    pub dropped: Route,
}

/// The side of a room that a knight comes in from, when he moves `way`: `above` or `the left`.
pub fn side_entered_from(way: Move) -> &'static str {
    match way {
        Move::Down => "above",
        Move::Right => "the left",
    }
}

/// A tally in words, such as `need 5, sum -2`.
pub fn tally_in_words(tally: Tally) -> String {
    format!("need {}, sum {}", tally.need, signed(tally.sum))
}

impl Crux {
    /// How `route`, the kept or the dropped one, enters the room where the two meet: its move, and
    /// its tally there.
    pub fn arrival(&self, route: &Route) -> (Move, Tally) {
        let depth = self.room.depth();
        (route.rooms()[depth - 1].way_to(self.room), route.tallies()[depth])
    }

    /// How many rooms lie between the one where the two routes meet and the end, the princess's
    /// included. There is at least one.
    pub fn rooms_ahead(&self) -> usize {
        self.dropped.end().depth() - self.room.depth()
    }

    /// The scene that starts to show why `forward` fails: two knights, the arrival that its table
    /// kept and the one that it dropped, stand in the same room. Nothing says yet who will fall.
    pub fn meeting<'a>(&'a self, solved: &'a Solved) -> Scene<'a> {
        let mut scene = self.two_knights(solved, self.room, self.room);
        scene.point_at(self.room);
        // The colour of an optimal path would give the race away.
        for trail in &mut scene.table.trails {
            trail.ink = Ink::Rival;
        }
        let (kept_by, kept) = self.arrival(&self.kept);
        let (dropped_by, dropped) = self.arrival(&self.dropped);
        scene.formula = format!("Two knights reach {}, and the table keeps one.", self.room).into();
        scene.short_formulas = vec!["which one?".into()];
        scene.say(phrase![
            Ink::Rival.of(format!("From {}", side_entered_from(kept_by))),
            format!(" he needs only {} to get here, so he is kept. ", kept.need),
            Ink::Rival.of(format!("From {}", side_entered_from(dropped_by))),
            format!(" he needs {}, and is dropped,", dropped.need),
            format!(" though his rooms add up to {} more.", dropped.sum - kept.sum),
        ]);
        scene.say(format!("Give each {} to start with, and let both walk on.", solved.answer()));
        scene
    }

    /// A scene that shows why `forward` fails: the knight whose arrival it kept and the one that it
    /// dropped both set out with the right answer, and have gone `moves` rooms past their meeting.
    /// The kept one, who will die, is on the `dungeon` board, and the other on the `table` board.
    pub fn race<'a>(&'a self, solved: &'a Solved, moves: usize) -> Scene<'a> {
        let start = solved.answer();
        let pos = self.dropped.rooms()[self.room.depth() + moves];
        let fell_in = self.kept.fatal_room(start).filter(|room| room.depth() <= pos.depth());
        let most = self.dropped.health(start).chain(self.kept.health(start)).fold(start, i64::max);
        let health_in = |route: &Route, room: Pos| {
            let now = start + route.tallies()[room.depth()].sum;
            Health { before: now - solved.dungeon.room(room), now, most }
        };
        let kept = health_in(&self.kept, fell_in.unwrap_or(pos));
        let dropped = health_in(&self.dropped, pos);

        let mut scene = self.two_knights(solved, fell_in.unwrap_or(pos), pos);
        scene.focus = pos;
        scene.dungeon.title = "Kept".into();
        scene.table.title = "Dropped".into();
        scene.dungeon.health = Some(kept);
        scene.table.health = Some(dropped);
        scene.dungeon.marks.extend(fell_in.map(|room| (room, Mark::Fatal)));
        let fate = match fell_in {
            Some(room) if room != pos => {
                scene.dungeon.motion = None;
                Ink::Fatal.of(format!("fell in {room}"))
            }
            _ => health_change(kept),
        };
        scene.formula = phrase![Ink::Rival.of("Kept"), ": ", fate, "    "];
        scene.formula.push(phrase![Ink::Path.of("Dropped"), ": ", health_change(dropped)]);
        scene.short_formulas =
            vec![phrase!["♥ ", Ink::Rival.of(kept.now), "  ♥ ", Ink::Path.of(dropped.now)]];
        scene.say(self.commentary(solved, pos, fell_in));
        if pos == self.dropped.end() {
            let need = self.kept.need();
            scene.say(format!(
                "The kept one would have needed {need}, not {start}. \
                 Only the rooms ahead could say which arrival was better."
            ));
        }
        scene
    }

    /// The sentence on what the room at `pos` does to the two knights. `fell_in` is where the kept
    /// one has died, if he has.
    fn commentary(&self, solved: &Solved, pos: Pos, fell_in: Option<Pos>) -> Phrase {
        let effect = match solved.dungeon.room(pos) {
            room @ ..0 => format!("Room {pos} takes {}", -room),
            0 => format!("Room {pos} is empty"),
            room => format!("Room {pos} gives {room}"),
        };
        let action = match pos == self.dropped.end() {
            true => Ink::Good.of("saves the princess"),
            false => "walks on".into(),
        };
        match fell_in {
            None => format!("Both take the best way on. {effect}, and both are alive.").into(),
            Some(room) if room == pos => {
                let falls = Ink::Fatal.of("falls");
                phrase![effect, ". The kept knight ", falls, ", and the dropped one ", action, "."]
            }
            Some(_) => phrase![effect, ". The dropped knight ", action, "."],
        }
    }

    /// A scene with two copies of the dungeon: one with the kept route as far as `kept_in`, and one
    /// with the dropped route as far as `dropped_in`. A knight stands at the end of each.
    fn two_knights<'a>(&'a self, solved: &'a Solved, kept_in: Pos, dropped_in: Pos) -> Scene<'a> {
        let board = |name: &str, route: &'a Route, end: Pos, ink: Ink| {
            let rooms = &route.rooms()[..=end.depth()];
            let (_, tally) = self.arrival(route);
            let numbers = tally_in_words(tally);
            let mut board = Board {
                title: Title::or_short(format!("{name}: {numbers}"), numbers),
                trails: vec![Trail::new(rooms, ink)],
                ..solved.dungeon_board()
            };
            board.walk_through(rooms);
            board
        };
        let kept = board("Kept", &self.kept, kept_in, Ink::Rival);
        let dropped = board("Dropped", &self.dropped, dropped_in, Ink::Path);
        Scene { code: &["keep"], ..Scene::new(solved.size(), kept, dropped) }
    }
}

/// What a room did to a knight, as in `health 4 - 3 = 1`.
fn health_change(Health { before, now, .. }: Health) -> Phrase {
    let sign = if now < before { '-' } else { '+' };
    let ink = if now < 1 { Ink::Fatal } else { Ink::Strong };
    phrase![format!("health {before} {sign} {} = ", now.abs_diff(before)), ink.of(now)]
}
