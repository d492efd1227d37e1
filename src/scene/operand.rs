//! Finds the expressions in a line of our listings that stand for a cell, in any of the languages.

use std::ops::Range;

use crate::dungeon::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// The cell at hand.
    Cell,
    /// Its room.
    Room,
    /// The neighbour that a move leads to.
    After(Move),
    /// The neighbour that a move comes from.
    Before(Move),
    /// The neighbour that won.
    Best,
}

/// Each operand in `line`, with the bytes that spell it.
pub fn find(line: &str) -> Vec<(Range<usize>, Operand)> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = line[at..].find(is_in_name).map(|skipped| at + skipped) {
        let name = line[start..].split(|c| !is_in_name(c)).next().unwrap_or_default();
        at = start + name.len();
        let opener = if name == "need" { '(' } else { '[' };
        let subscripts = &line[at..at + bracketed_len(&line[at..], opener)];
        if let Some(operand) = meaning(name, &subscripts.replace(' ', "")) {
            at += subscripts.len();
            found.push((start..at, operand));
        }
    }
    found
}

/// The length of the brackets, one after another, that `text` starts with.
fn bracketed_len(text: &str, opener: char) -> usize {
    let closer = if opener == '(' { ')' } else { ']' };
    let mut rest = text;
    while let Some((_, after)) = rest.strip_prefix(opener).and_then(|it| it.split_once(closer)) {
        rest = after;
    }
    text.len() - rest.len()
}

fn meaning(name: &str, subscripts: &str) -> Option<Operand> {
    let neighbours = [
        ("down", "r+1", Operand::After(Move::Down)),
        ("right", "c+1", Operand::After(Move::Right)),
        ("above", "r-1", Operand::Before(Move::Down)),
        ("left", "c-1", Operand::Before(Move::Right)),
    ];
    let neighbour = neighbours.into_iter().find(|&(word, offset, _)| match subscripts {
        "" => name == word,
        _ => subscripts.contains(offset),
    });
    match (neighbour, name, subscripts) {
        (Some((.., operand)), ..) => Some(operand),
        (_, "best" | "onward", "") => Some(Operand::Best),
        (_, _, "") => None,
        (_, "dungeon", _) => Some(Operand::Room),
        // Python reaches the princess's cell as `[-1][-1]`.
        _ => {
            (subscripts.contains(['r', 'c']) || subscripts.contains("-1")).then_some(Operand::Cell)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn operands(line: &str) -> Vec<(&str, Operand)> {
        find(line).into_iter().map(|(bytes, operand)| (&line[bytes], operand)).collect()
    }

    #[test]
    fn cells_are_found_however_they_are_spelled() {
        let [down, right] = Move::BOTH.map(Operand::After);
        assert_eq!(
            operands("let best = dp[r+1][c].min(dp[r][c + 1]);"),
            [("best", Operand::Best), ("dp[r+1][c]", down), ("dp[r][c + 1]", right)]
        );
        assert_eq!(
            operands("dp[m-1][n-1] = max(1, 1 - dungeon[-1][-1])"),
            [("dp[m-1][n-1]", Operand::Cell), ("dungeon[-1][-1]", Operand::Room)]
        );
        assert_eq!(
            operands("down = need(r + 1, c) if r + 1 < m else inf"),
            [("down", down), ("need(r + 1, c)", down)]
        );
    }
}
