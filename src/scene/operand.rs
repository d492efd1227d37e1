//! Finds the expressions in a line of our listings that stand for a cell, in any of the languages.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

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

/// A call of the recursion, or a name with any subscripts.
static EXPRESSION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"need\(.*?\)|\w+(\[.*?\])*").expect("it is tested"));

/// Each expression in a `line` of a listing that stands for a cell or a room, with its range of
/// bytes, so that it can be coloured to match.
pub fn find(line: &str) -> impl Iterator<Item = (Range<usize>, Operand)> {
    EXPRESSION.find_iter(line).filter_map(|it| Some((it.range(), meaning(it.as_str())?)))
}

/// What an expression such as `dp[r + 1][c]` or `best` stands for, if it is about a cell.
fn meaning(expression: &str) -> Option<Operand> {
    let unspaced = expression.replace(' ', "");
    let (name, subscripts) = unspaced.split_once(['(', '[']).unwrap_or((&unspaced, ""));
    let neighbours = [
        ("down", "r+1", Operand::After(Move::Down)),
        ("right", "c+1", Operand::After(Move::Right)),
        ("above", "r-1", Operand::Before(Move::Down)),
        ("left", "c-1", Operand::Before(Move::Right)),
    ];
    for (variable, offset, neighbour) in neighbours {
        if unspaced == variable || subscripts.contains(offset) {
            return Some(neighbour);
        }
    }
    match (name, subscripts) {
        ("best" | "onward", "") => Some(Operand::Best),
        (_, "") => None,
        ("dungeon", _) => Some(Operand::Room),
        // Python reaches the princess's cell as `[-1][-1]`.
        _ if subscripts.contains(['r', 'c']) || subscripts.contains("-1") => Some(Operand::Cell),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn operands(line: &str) -> Vec<(&str, Operand)> {
        find(line).map(|(bytes, operand)| (&line[bytes], operand)).collect()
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
