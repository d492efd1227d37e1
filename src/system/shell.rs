//! What the user types at the shell of this platform.

/// `words` as one line to paste into a shell, if they can be written as one.
pub fn command_line(words: &[String]) -> Option<String> {
    if cfg!(windows) {
        for_cmd(words)
    } else {
        shlex::try_join(words.iter().map(String::as_str)).ok()
    }
}

/// `words` as a line for Windows. Its shells have only double quotes in common, and within those
/// cmd expands `%`, and PowerShell `$` and the backtick. A word with one of them gives `None`.
fn for_cmd(words: &[String]) -> Option<String> {
    let quoted = |word: &String| {
        let is_plain = |c: char| c.is_alphanumeric() || "-_.:/\\".contains(c);
        match word {
            _ if word.contains(['"', '%', '$', '`']) || word.contains(char::is_control) => None,
            _ if !word.is_empty() && word.chars().all(is_plain) => Some(word.clone()),
            _ => Some(format!("\"{word}\"")),
        }
    };
    Some(words.iter().map(quoted).collect::<Option<Vec<_>>>()?.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cmd_gets_double_quotes_or_no_line_at_all() {
        let line =
            |words: &[&str]| for_cmd(&words.iter().map(|&word| word.into()).collect::<Vec<_>>());
        assert_eq!(
            line(&["dungeon", "[[1,-2]]", r"C:\my rooms\a&b.csv", "--step", "3"]).unwrap(),
            r#"dungeon "[[1,-2]]" "C:\my rooms\a&b.csv" --step 3"#
        );
        assert_eq!(line(&["dungeon", "%PATH%.csv"]), None);
    }
}
