//! What it means to fail first in each stage. The stages before it have passed, and the
//! counterexample is one of its dungeons, so each sentence can point to both.

use super::drawing::arrows;
use crate::check::search::failure::Failure;
use crate::check::search::routes::routes_by_need;
use crate::check::search::stage::{Stage, has_potion};
use crate::dungeon::Dungeon;
use crate::named::Named;
use crate::solution::least_health;

const BIG_VALUES: &str = "It passes the stages with small values, and fails on larger ones. An \
                          answer can be as high as 399,001, so look for an infinity, a limit or a \
                          type of number that is too small.";
pub const TOO_LOW: &str =
    "Look for numbers that come from two different routes, or a move that is not right or down.";
const TOO_HIGH: &str = "See that it weighs both ways by all the rooms ahead, and that nothing it \
                        remembers of a room depends on how he got there.";

/// Advice on the wrong answer `got`, chosen by the stage of the dungeon that it fails on.
pub fn for_wrong_answer(failure: &Failure, got: i128) -> String {
    let dungeon = &failure.case.dungeon;
    let expected = i128::from(least_health(dungeon));
    let choice_advice = if got < expected { TOO_LOW } else { TOO_HIGH };
    match Stage::of(dungeon) {
        Stage::OneRoom => {
            "It is wrong already in a single room. He needs 1 more than a demon takes, and just 1 \
             in any other room. Follow it there by hand: the base case, the rule for a cell, and \
             what is returned."
                .into()
        }
        Stage::Demons => corridor_words(failure).unwrap_or(
            "It is right in one room, but does not add a route up rightly. Along a corridor of \
             demons he needs 1 more than they take together."
                .into(),
        ),
        Stage::EarlyPotion | Stage::LatePotion | Stage::TradeOff if !has_potion(dungeon) => {
            "It passes the stages before this one, and is wrong here, where a room is 0. Look at \
             how it treats a value of 0."
                .into()
        }
        Stage::EarlyPotion if got > expected => {
            "It adds up demons rightly, but asks for too much once a potion comes before one. He \
             keeps a potion's health, and it pays for later demons."
                .into()
        }
        Stage::EarlyPotion => {
            "It adds up demons rightly, but asks for too little once a potion comes before one. A \
             potion pays for later demons only up to its own value."
                .into()
        }
        Stage::LatePotion if expected == 1 => {
            "Here he is never weaker than when he sets out, so he needs exactly 1. However much \
             the potions give, a need is never less than that, and a gain costs him nothing."
                .into()
        }
        Stage::LatePotion if got < expected => {
            "It asks for too little when a potion comes after his lowest point, where he is dead \
             already. The lowest point counts, and not the total: a need never falls below 1."
                .into()
        }
        Stage::LatePotion => {
            "It asks for too much when a potion comes after his lowest point. He needs just enough \
             to have 1 left at that point, and the rooms after it add nothing."
                .into()
        }
        Stage::Fork => format!(
            "It passes the stages of corridors, and is wrong once there is a choice of routes: {}. \
             {choice_advice}",
            route_behind(dungeon, got)
        ),
        Stage::TradeOff => format!(
            "It passes the stages of corridors and of demons, and is wrong once there is both a \
             potion and a choice of routes: {}. {choice_advice}",
            route_behind(dungeon, got)
        ),
        Stage::BigValues => BIG_VALUES.into(),
        Stage::BigGrid => {
            "It is right on all the small dungeons, and wrong on a larger one. Look for a fixed \
             size or limit, or a key that two rooms can share."
                .into()
        }
    }
}

/// Advice on a crash, or a reply that is no whole number, chosen by the dungeon's stage.
pub fn for_no_answer(failure: &Failure) -> String {
    match Stage::of(&failure.case.dungeon) {
        Stage::OneRoom => {
            "It fails already in a single room. Follow it there by hand: the first room is also \
             the last, and has no neighbour."
                .into()
        }
        Stage::Demons => corridor_words(failure).unwrap_or(
            "It is right in one room, and fails on a corridor. Look at the step from one room to \
             the next, and at the edges of the grid."
                .into(),
        ),
        Stage::BigValues => BIG_VALUES.into(),
        Stage::BigGrid => {
            "It is right on all the small dungeons, and fails on a larger one. Look for a fixed \
             size, or a recursion that goes too deep."
                .into()
        }
        stage => {
            format!("It is right in the stages before, and first fails on {}.", stage.description())
        }
    }
}

/// Advice for a solution that fails on a corridor but is right on it turned, or else `None`.
fn corridor_words(failure: &Failure) -> Option<String> {
    if !failure.is_right_when_turned {
        return None;
    }
    let is_row = failure.case.dungeon.size().rows == 1;
    let (wrong, right, way) =
        if is_row { ("row", "column", "right") } else { ("column", "row", "down") };
    Some(format!(
        "It fails on this {wrong}, and is right on the same rooms as a {right}. Look at its moves \
         {way}, and for rows and columns that are mixed up."
    ))
}

/// Which route of a small dungeon a wrong answer belongs to, as a clause.
pub fn route_behind(dungeon: &Dungeon, got: i128) -> String {
    let routes = routes_by_need(dungeon);
    if got < routes[0].need().into() {
        return format!("its {got} is less than any route needs");
    }
    let fitting: Vec<_> = routes.iter().filter(|route| got == route.need().into()).collect();
    match fitting[..] {
        [] => format!("its {got} is not what any route needs"),
        [only] => format!("its {got} is what the route {} needs", arrows(only)),
        [first, second] => {
            format!("its {got} is what the routes {} and {} need", arrows(first), arrows(second))
        }
        [first, ..] => format!("its {got} is what several routes need, such as {}", arrows(first)),
    }
}
