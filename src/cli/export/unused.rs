//! Names the options that an export has no use for, so that none is ignored in silence.
//!
//! They are not errors, because a script that gives the same options for every format must work.

use super::options::Export;
use crate::export::{Format, Medium, Pattern};
use crate::view::ModeName;

/// A sentence for each option that was typed and has no effect on this export.
pub fn notes(export: &Export, format: &Format) -> Vec<String> {
    let kind = format.medium;
    let is_numbered = Pattern::in_name(&export.output).is_some();
    let is_worksheet = kind == Medium::Worksheet;
    let is_one_still = kind == Medium::Still && !is_numbered;
    let is_printed = is_worksheet && format.extension == "html";
    let is_key_without_steps = is_printed && !export.worked;
    let is_comparison = export.view.mode == Some(ModeName::Compare);
    let what = match kind {
        Medium::Still if is_numbered => "a file for each step",
        Medium::Still => "a single picture",
        Medium::Animation => "an animation",
        Medium::Page => "a page",
        Medium::Worksheet => "a worksheet",
    };
    let lesson = "a lesson, whose pages set their own";
    let is_lesson = export.lesson.is_some();
    // A kind of export, whether this one is of that kind, and the options that it has no use for.
    let rules: &[(&str, bool, &[&str])] = &[
        (
            lesson,
            is_lesson,
            &["approach", "step", "until", "speed", "overview", "case", "first_line"],
        ),
        (lesson, is_lesson, &["seed", "min", "max", "difficulty", "shape", "trap"]),
        (what, !is_one_still, &["mode", "cell", "scroll", "part"]),
        (what, is_one_still, &["frames", "until"]),
        (what, is_worksheet || kind == Medium::Still, &["speed"]),
        (what, kind == Medium::Page, &["boards"]),
        (what, !is_worksheet, &["worked"]),
        (what, is_worksheet, &["size", "boards", "step", "until", "split", "theme"]),
        (what, is_worksheet, &["present", "overview", "language"]),
        ("a printed worksheet", is_printed, &["ascii"]),
        ("a key without --worked", is_key_without_steps, &["approach", "frames"]),
        ("anything but a .png", format.extension != "png", &["scale"]),
        ("--mode compare", is_comparison && is_one_still, &["boards", "step", "overview"]),
        ("the boards alone", export.boards, &["language"]),
    ];
    let unused = export.typed.0.iter().filter_map(|option| {
        let (kind_of_export, ..) = rules
            .iter()
            .find(|(_, is_the_case, useless)| *is_the_case && useless.contains(&option.as_str()))?;
        Some(format!("--{} has no effect on {kind_of_export}.", option.replace('_', "-")))
    });
    let note_on_name = (is_numbered && kind != Medium::Still)
        .then(|| "Only a .png or a .svg is numbered, so the name is taken as it stands.".into());
    unused.chain(note_on_name).collect()
}
