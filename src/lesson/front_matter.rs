//! YAML between two `---` lines. At the top of a file it is front matter, which gives the title
//! page. Further down it holds another program's settings for a slide.

use yaml_rust2::parser::{Event, Parser};

use super::remarks::Remarks;

/// What goes on the title page, under the title.
const BYLINE: [&str; 5] = ["subtitle", "sub_title", "author", "authors", "date"];

/// A `key: value` line, with the indented lines under it.
struct Entry<'a> {
    key: &'a str,
    line: usize,
    text: String,
}

/// `text` with its front matter written as a `#` heading and a byline. No other line moves.
/// `None` if it has no front matter.
pub fn as_markdown(text: &str, remarks: &mut Remarks) -> Option<String> {
    let mut lines = text.split_inclusive('\n').zip(1..).skip_while(|(it, _)| it.trim().is_empty());
    lines.next().filter(|(line, _)| line.trim_end() == "---")?;
    let is_end = |line: &str| ["---", "..."].contains(&line.trim_end());
    let inside: Vec<_> = lines.by_ref().take_while(|(line, _)| !is_end(line)).collect();
    let rest: String = lines.map(|(line, _)| line).collect();
    let mut entries = entries(&inside)?;
    if rest.is_empty() {
        return None;
    }

    let mut opening = Vec::new();
    if let Some(title) = take_value(&mut entries, "title") {
        let heading = format!("# {title}");
        // A deck that repeats its title as a heading has a title page of its own.
        if !rest.lines().any(|line| line.trim_end() == heading) {
            opening.push(heading);
            let byline = BYLINE.into_iter().filter_map(|key| take_value(&mut entries, key));
            // Two spaces end a line in Markdown.
            opening.extend(byline.map(|line| format!("{line}  ")));
        }
    }
    for entry in entries {
        remarks.omit(entry.line, &entry.text, "front matter");
    }
    opening.resize(text.lines().count() - rest.lines().count(), String::new());
    Some(opening.join("\n") + "\n" + &rest)
}

/// The length of the settings that `text` starts with, their two rules included. They have
/// lower-case keys and no empty line, as in `---`, `layout: center`, `---`.
pub fn settings_length(text: &str) -> Option<usize> {
    let mut lines = text.split_inclusive('\n');
    let mut length = lines.next().filter(|line| line.trim_end() == "---")?.len();
    let mut has_key = false;
    for line in lines {
        if has_key && line.trim_end() == "---" {
            return Some(length + line.trim_end().len());
        }
        let is_setting = line.starts_with(char::is_lowercase) && key_of(line).is_some();
        let is_more_of_one = has_key && line.starts_with(' ') && !line.trim().is_empty();
        if !is_setting && !is_more_of_one {
            return None;
        }
        has_key = true;
        length += line.len();
    }
    None
}

/// The word before the colon of `key: value`.
fn key_of(line: &str) -> Option<&str> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim_end();
    let is_word = key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    (is_word && !value.starts_with("//")).then_some(key)
}

/// The `key: value` entries in `lines`, each of which comes with its number. A comment is an entry
/// with no key. `None` if the lines are not YAML, but a slide between two rules.
fn entries<'a>(lines: &[(&'a str, usize)]) -> Option<Vec<Entry<'a>>> {
    let has_heading = lines.iter().any(|(text, _)| text.starts_with('#'));
    let mut entries: Vec<Entry> = Vec::new();
    for &(text, line) in lines {
        if let Some(key) = key_of(text) {
            // As in `# Week one` and then `Who: me`.
            if has_heading && key.starts_with(char::is_uppercase) {
                return None;
            }
            entries.push(Entry { key, line, text: text.into() });
        } else if text.starts_with('#') {
            entries.push(Entry { key: "", line, text: text.into() });
        } else if entries.is_empty() && text.trim().is_empty() {
            continue;
        } else if text.starts_with([' ', '\t', '-', '\n']) {
            entries.last_mut()?.text += text;
        } else {
            return None;
        }
    }
    entries.iter().any(|entry| !entry.key.is_empty()).then_some(entries)
}

/// The value of the entry with this key, on one line. The entry is removed, unless it has a
/// comment.
fn take_value(entries: &mut Vec<Entry>, key: &str) -> Option<String> {
    let index = entries.iter().position(|entry| entry.key.eq_ignore_ascii_case(key))?;
    let text = &entries[index].text;
    let typed = text.split_once(':')?.1.trim();
    // People write `title: Lecture #5` and `title: DP: part 2`, which YAML cuts short or refuses.
    let has_number_sign = !typed.starts_with(['"', '\''])
        && typed.split(" #").skip(1).any(|after| after.starts_with(char::is_alphanumeric));
    let value = match yaml_values(text) {
        Some(values) if !values.is_empty() && !has_number_sign => values.join(", "),
        _ => typed.into(),
    };
    let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
    if value.is_empty() {
        return None;
    }
    // An entry with a comment stays, so that the comment is listed as hidden.
    let has_comment = text.contains(" #") && !value.contains(" #");
    if !has_comment {
        entries.remove(index);
    }
    Some(value)
}

/// The values in `yaml`, without their keys. `None` if it is not YAML. They are taken from the
/// parser's events, which keep `007` as it was typed and never expand an alias.
fn yaml_values(yaml: &str) -> Option<Vec<String>> {
    let mut parser = Parser::new_from_str(yaml);
    let mut values = Vec::new();
    // What comes next in each mapping or sequence that is open.
    let mut expected = Vec::new();
    loop {
        let (event, _) = parser.next_token().ok()?;
        let is_key = expected.last() == Some(&Expected::Key);
        if let Event::Scalar(..) | Event::MappingStart(..) | Event::SequenceStart(..) = event {
            match expected.last_mut() {
                Some(next @ Expected::Key) => *next = Expected::Value,
                Some(next @ Expected::Value) => *next = Expected::Key,
                _ => {}
            }
        }
        match event {
            Event::StreamEnd => return Some(values),
            Event::Scalar(value, ..) if !is_key && !value.is_empty() => values.push(value),
            Event::MappingStart(..) => expected.push(Expected::Key),
            Event::SequenceStart(..) => expected.push(Expected::Item),
            Event::MappingEnd | Event::SequenceEnd => drop(expected.pop()),
            _ => {}
        }
    }
}

#[derive(PartialEq)]
enum Expected {
    Key,
    Value,
    Item,
}
