//! The `key: value` lines between two `---` at the top of a file.

/// What goes on the title page, under the title.
const BYLINE: [&str; 5] = ["subtitle", "sub_title", "author", "authors", "date"];

/// `text` with its front matter written as a `#` heading and a byline. No other line moves.
pub fn as_markdown(text: &str) -> Option<String> {
    let mut lines = text.split_inclusive('\n').skip_while(|line| line.trim().is_empty());
    lines.next().filter(|line| line.trim_end() == "---")?;
    let is_end = |line: &str| ["---", "..."].contains(&line.trim_end());
    let inside: Vec<_> = lines.by_ref().take_while(|line| !is_end(line)).collect();
    let rest: String = lines.collect();
    if rest.is_empty() {
        return None;
    }

    let entries = entries(&inside)?;
    let value_of = |wanted: &str| {
        let entry = entries.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted));
        entry.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    };
    let heading = value_of("title").map(|title| format!("# {title}"));
    let is_new = |heading: &String| !rest.lines().any(|line| line.trim_end() == heading);
    let mut opening = Vec::from_iter(heading.filter(is_new));
    if !opening.is_empty() {
        opening.extend(BYLINE.into_iter().filter_map(value_of).map(|line| format!("{line}  ")));
    }
    opening.resize(text.lines().count() - rest.lines().count(), String::new());
    Some(opening.join("\n") + "\n" + &rest)
}

/// `None` if `lines` are a slide between two rules.
fn entries<'a>(lines: &[&'a str]) -> Option<Vec<(&'a str, String)>> {
    let bare = |value: &str| value.trim().trim_matches(['"', '\'', '|', '>', '[', ']']).to_owned();
    let has_heading = lines.iter().any(|line| line.starts_with('#'));
    let is_key = |key: &str| {
        let is_word = key.trim_end().chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
        is_word && !(has_heading && key.starts_with(char::is_uppercase))
    };
    let mut entries: Vec<(&str, String)> = Vec::new();
    for line in lines.iter().filter(|line| !line.starts_with('#') && !line.trim().is_empty()) {
        if let Some((key, value)) = line.split_once(':').filter(|(key, _)| is_key(key)) {
            entries.push((key.trim_end(), bare(value)));
        } else if line.starts_with([' ', '\t', '-']) {
            let value = &mut entries.last_mut()?.1;
            let item = line.trim_start().strip_prefix("- ");
            *value += if item.is_some() && !value.is_empty() { ", " } else { " " };
            *value += &bare(item.unwrap_or(line));
            *value = value.trim_start().into();
        } else {
            return None;
        }
    }
    Some(entries).filter(|entries| !entries.is_empty())
}
