//! A lecture as plain text, for its author to check: what the class reads on each page, what the
//! clicker does there, and which lines are hidden.

use super::lecture::Lesson;
use super::options::Hidden;
use super::page::Page;
use super::prose::{Block, Snippet};
use super::question::{Question, QuestionKind};
use super::remarks::Omission;
use super::setup::Setup;
use crate::approach::TABLE;
use crate::named::Named;
use crate::text::{counted, harmless};

const INDENT: &str = "    ";

/// `lesson` as plain text for its author to check: what each page shows, does and hides.
pub fn rehearsal(lesson: &Lesson) -> String {
    let mut lines = vec![format!("# {}", lesson.title)];
    let mut omissions = lesson.omissions.as_slice();
    for (index, page) in lesson.pages.iter().enumerate() {
        lines.push(String::new());
        lines.extend(page.part.iter().map(|part| format!("# {part}\n")));
        lines.push(format!("{}. {}", index + 1, page.title));
        let mut text = block_lines(&page.prose);
        text.extend(page.question.iter().flat_map(question_lines));
        lines.extend(indented(INDENT, text));

        lines.push(format!("  Shows: {}", boards(page)));
        let notes = &page.setup.dungeon.notes;
        lines.extend(notes.iter().map(|note| format!("  Dungeon: {}", harmless(note))));
        lines.push(format!("  Clicker: {}", clicks(page).join("\n  Then: ")));

        let next_page = lesson.pages.get(index + 1).map_or(usize::MAX, |next| next.first_line);
        let (own, later) = omissions.split_at(omissions.partition_point(|it| it.line < next_page));
        lines.extend(hidden_lines(own));
        omissions = later;
    }
    lines.join("\n") + "\n"
}

fn indented(margin: &str, lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(move |line| format!("{margin}{line}"))
}

/// `blocks` as lines of plain text, with lists, quotations and `<details>` indented.
fn block_lines(blocks: &[Block]) -> Vec<String> {
    let mut lines = Vec::new();
    for block in blocks {
        match block {
            Block::Quote(inner) => lines.extend(indented("> ", block_lines(inner))),
            Block::List { first_number, items } => {
                for (index, item) in (0..).zip(items) {
                    let marker = first_number.map_or("-".into(), |it| format!("{}.", it + index));
                    let mut item = block_lines(item).into_iter();
                    lines.push(format!("{marker} {}", item.next().unwrap_or_default()));
                    lines.extend(indented("  ", item.collect()));
                }
            }
            Block::Details(details) => {
                let when = if details.is_open { "" } else { " (opens at a click)" };
                lines.push(format!("{}{when}", details.summary));
                lines.extend(indented("  ", block_lines(&details.body)));
            }
            Block::Code(snippets) => lines.extend(code_lines(snippets)),
            Block::Table { rows, .. } => {
                for row in rows {
                    lines.push(row.iter().map(ToString::to_string).collect::<Vec<_>>().join(" | "));
                }
            }
            _ => lines.extend(block.phrases().iter().map(ToString::to_string)),
        }
    }
    lines
}

/// A block of code as plain lines. One in several languages has each, under its name.
fn code_lines(snippets: &[Snippet]) -> Vec<String> {
    let mut lines = Vec::new();
    for snippet in snippets {
        if let Some(language) = snippet.language.filter(|_| snippets.len() > 1) {
            lines.push(format!("(for a reader of {})", language.title()));
        }
        lines.extend(snippet.lines.iter().map(ToString::to_string));
    }
    lines
}

/// `question` as lines of plain text, with every answer and its reply.
fn question_lines(question: &Question) -> Vec<String> {
    let mut lines = vec![question.prompt.to_string()];
    for answer in &question.answers {
        let tick = if answer.is_right { "[x]" } else { "[ ]" };
        lines.push(format!("{tick} {}", answer.label));
        lines.extend(indented(INDENT, block_lines(&answer.reply)));
    }
    if !question.otherwise.is_empty() {
        lines.push("[ ] else".into());
        lines.extend(indented(INDENT, block_lines(&question.otherwise)));
    }
    if !question.sequel.is_empty() {
        lines.push("(after the answer)".into());
        lines.extend(block_lines(&question.sequel));
    }
    lines
}

/// Describes in words the dungeon and step that stand beside the page's text when it opens.
fn boards(page: &Page) -> String {
    const MAX_LISTED_ROOMS: usize = 20;
    let setup = &page.setup;
    if page.is_only_text() {
        let remedy = " (add the line \"> step=0\" to show the last one)";
        return format!("no dungeon{}", if page.question.is_some() { remedy } else { "" });
    }
    let solved = &setup.dungeon.solved;
    let mut words = match solved.size() {
        size if size.rooms() <= MAX_LISTED_ROOMS => format!("the dungeon {}", solved.dungeon),
        size => format!("a dungeon of {size}"),
    };
    words += &format!(", {} at step {}", setup.approach().name, setup.first.step);
    if has_reached_answer(setup, setup.first.step) {
        words += &format!(", with {}", answer(setup));
    }
    if !setup.hidden.is_empty() {
        let names: Vec<_> = setup.hidden.iter().map(|hidden| hidden.name()).collect();
        words += &format!("; hides the {}", names.join(", "));
    }
    words
}

/// What the clicks on a page do before they turn it, in order. Text that does not fit the screen
/// takes further clicks, which are not listed.
fn clicks(page: &Page) -> Vec<String> {
    let setup = &page.setup;
    let opening = |count: usize| (count > 0).then(|| format!("opens {count} <details>"));
    let is_answered = false;
    let mut clicks = Vec::from_iter(opening(page.details_count(is_answered)));
    if let Some(question) = &page.question {
        clicks.push(match question.kind {
            QuestionKind::Number => "waits for a typed answer; the choices are not shown".into(),
            QuestionKind::Choice => format!("offers {}", counted(question.answers.len(), "choice")),
        });
        // The click that shows the answer also takes the first step.
        clicks.push(match steps(setup) {
            Some(steps) => format!("shows the right one as it {steps}"),
            None => "shows the right one".into(),
        });
        let is_answered = true;
        clicks.extend(opening(page.details_count(is_answered)));
    } else if setup.takes_typing() {
        clicks.push(format!("leaves the keys to mode={}", setup.mode().name()));
    } else {
        clicks.extend(steps(setup));
    }
    if clicks.is_empty() {
        clicks.push("turns the page".into());
    }
    clicks
}

/// Words for how far the clicker steps on a page, such as "steps to step 4". `None` if it stays on
/// one step.
fn steps(setup: &Setup) -> Option<String> {
    if setup.first == setup.last {
        return None;
    }
    if has_reached_answer(setup, setup.first.step) || !has_reached_answer(setup, setup.last.step) {
        return Some(format!("steps to step {}", setup.last.step));
    }
    let remedy = if setup.view.step.is_none() { " (step=0 keeps it still)" } else { "" };
    Some(format!("steps through to {}{remedy}", answer(setup)))
}

/// Whether the approach's answer is on screen at this step.
fn has_reached_answer(setup: &Setup, step: usize) -> bool {
    let is_all_hidden = Hidden::ALL.iter().all(|part| setup.hidden.contains(part));
    let is_table_full = *setup.approach() == TABLE && step >= setup.dungeon.solved.size().rooms();
    let is_finished = step == setup.timeline.phases().last_step();
    setup.has_steps() && !is_all_hidden && (is_table_full || is_finished)
}

/// Words that give the page's answer: a flawed approach's own, or else the right one.
fn answer(setup: &Setup) -> String {
    let approach = setup.approach();
    let solved = &setup.dungeon.solved;
    if approach.flaw.is_some()
        && let Ok(run) = (approach.run)(&solved.dungeon)
    {
        return format!("{}'s answer, {}", approach.name, run.answer);
    }
    format!("the answer, {}", solved.answer())
}

/// Each hidden line with its number, under a heading for what it was taken for.
fn hidden_lines(omissions: &[Omission]) -> Vec<String> {
    let mut lines = Vec::new();
    for run in omissions.chunk_by(|before, after| before.kind == after.kind) {
        lines.push(format!("  Hidden, as {}:", run[0].kind));
        for omission in run {
            for (text, number) in omission.text.lines().zip(omission.line..) {
                if !text.trim().is_empty() {
                    lines.push(format!("  line {number} | {}", harmless(text.trim_end())));
                }
            }
        }
    }
    lines
}
