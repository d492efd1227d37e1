//! What a program printed, in bounded memory.

use crate::text::excerpt;

/// How many bytes are sure to be kept from each end.
const KEPT: usize = 8192;
const WIDEST_LINE: usize = 500;

#[derive(Clone, Default)]
pub struct Output {
    start: Vec<u8>,
    end: Vec<u8>,
}

impl Output {
    /// Adds printed bytes, of which only the start and the end are kept, to bound memory.
    pub fn push(&mut self, bytes: &[u8]) {
        self.start.extend(bytes.iter().take(KEPT - self.start.len()));
        self.end.extend(bytes);
        if self.end.len() > 2 * KEPT {
            self.end.drain(..self.end.len() - KEPT);
        }
    }

    /// The start of the output, for parsing. It may hold control characters, so is not safe to
    /// show.
    pub fn raw_start(&self) -> String {
        String::from_utf8_lossy(&self.start).into()
    }

    /// The first `count` lines that are not blank, safe to show.
    pub fn first_lines(&self, count: usize) -> Vec<String> {
        lines(&self.start).into_iter().take(count).collect()
    }

    /// Every line that was kept, for searching: those of the start, then those of the end. Short
    /// output is in both, and so comes twice.
    pub fn all_lines(&self) -> Vec<String> {
        [lines(&self.start), lines(&self.end)].concat()
    }

    /// The last `count` lines that are not blank, safe to show.
    pub fn last_lines(&self, count: usize) -> Vec<String> {
        let lines = lines(&self.end);
        lines[lines.len().saturating_sub(count)..].to_vec()
    }
}

/// The lines that are not blank, safe to show.
fn lines(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let filled = text.lines().filter(|line| !line.trim().is_empty());
    filled.map(|line| excerpt(line, WIDEST_LINE)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_leaves_only_its_two_ends() {
        let mut output = Output::default();
        (0..100_000).for_each(|line| output.push(format!("{line}\x1b\n").as_bytes()));
        assert_eq!(output.first_lines(1), ["0\\u{1b}"]);
        assert_eq!(output.last_lines(2), ["99998\\u{1b}", "99999\\u{1b}"]);
        assert!(output.start.len() + output.end.len() <= 3 * KEPT);
    }
}
