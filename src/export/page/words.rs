//! What the screen says beside the boards, as HTML that wraps and can be read aloud.

use super::styles::Styles;
use crate::scene::{Code, Scene};
use crate::ui;

pub fn narration(scene: &Scene, styles: &mut Styles) -> String {
    let memory = ui::memory_line(scene, 60);
    let sentences = scene.sentences.iter().map(|sentence| ("", sentence));
    let all = [(r#" class="formula""#, &scene.formula)].into_iter().chain(sentences);
    let paragraphs: String = (all.chain([(r#" class="memory""#, &memory)]))
        .filter(|(_, phrase)| !phrase.is_empty())
        .map(|(class, phrase)| format!("<p{class}>{}</p>", styles.phrase(phrase)))
        .collect();
    format!(r#"<div class="narration">{paragraphs}</div>"#)
}

/// As many lines as a slide has room for, around the current ones.
pub fn code(code: &Code, styles: &mut Styles) -> String {
    const MOST_LINES: usize = 14;
    let first_current = code.lines.iter().position(|line| line.is_current).unwrap_or(0);
    let lowest_top = code.lines.len().saturating_sub(MOST_LINES);
    let top = first_current.saturating_sub(MOST_LINES / 2).min(lowest_top);
    let lines = code.lines.iter().skip(top).take(MOST_LINES).map(|line| {
        let class = if line.is_current { r#" class="now""# } else { "" };
        let values = match line.values.is_empty() {
            true => String::new(),
            false => format!("<samp>{}</samp>", styles.phrase(&line.values)),
        };
        format!("<li{class}>{}{values}</li>", styles.phrase(&line.text))
    });
    format!(r#"<ol class="listing" start="{}">{}</ol>"#, top + 1, lines.collect::<String>())
}
