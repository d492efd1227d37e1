//! What the screen says beside the boards, as HTML that wraps and can be read aloud.

use super::styles::Styles;
use crate::app::{Panel, Settings, Stage};
use crate::export::markup::escaped;
use crate::scene::{Code, Scene};
use crate::text::Phrase;
use crate::ui;

/// The step, and the work so far if the approach counts it.
pub fn heading(stage: &Stage) -> String {
    let cost = stage.scene.cost.filter(|cost| cost.work > 0).map(|cost| format!(" · {cost}"));
    stage.whole_heading() + &cost.unwrap_or_default()
}

pub fn of_stage(stage: &Stage, settings: Settings, styles: &mut Styles) -> String {
    let listing = stage.code.as_ref().filter(|_| !settings.present && !settings.overview);
    let listing = listing.map(|listing| code(listing, styles)).unwrap_or_default();
    let list = stage.list.as_ref().map(|list| of_panel(list, styles)).unwrap_or_default();
    narration(&stage.scene, styles) + &listing + &list
}

/// What a panel says under its table is of the selected row, and a page has none.
pub fn of_panel(panel: &Panel, styles: &mut Styles) -> String {
    let mut row = |tag: &str, cells: &[Phrase]| {
        let cells = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", styles.phrase(cell)));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let header = row("th", &panel.header);
    let rows: String = panel.rows.iter().map(|cells| row("td", cells)).collect();
    let title = escaped(&panel.title);
    format!(r#"<div class="sheet"><h3>{title}</h3><table>{header}{rows}</table></div>"#)
}

fn narration(scene: &Scene, styles: &mut Styles) -> String {
    let memory = ui::scratch_line(scene, 60);
    let sentences = scene.sentences.iter().map(|sentence| ("", sentence));
    let all = [(r#" class="formula""#, &scene.formula)].into_iter().chain(sentences);
    let paragraphs: String = (all.chain([(r#" class="memory""#, &memory)]))
        .filter(|(_, phrase)| !phrase.is_empty())
        .map(|(class, phrase)| format!("<p{class}>{}</p>", styles.phrase(phrase)))
        .collect();
    format!(r#"<div class="narration">{paragraphs}</div>"#)
}

/// Our own listings are whole. Of a learner's longer one, the lines around the current ones.
fn code(code: &Code, styles: &mut Styles) -> String {
    const MAX_LINES: usize = 24;
    let first_current = code.lines.iter().position(|line| line.is_current).unwrap_or(0);
    let lowest_top = code.lines.len().saturating_sub(MAX_LINES);
    let top = first_current.saturating_sub(MAX_LINES / 2).min(lowest_top);
    let lines = code.lines.iter().skip(top).take(MAX_LINES).map(|line| {
        let class = if line.is_current { r#" class="now""# } else { "" };
        let values = match line.values.is_empty() {
            true => String::new(),
            false => format!("  <samp>{}</samp>", styles.phrase(&line.values)),
        };
        format!("<li{class}>{}</li>", styles.code_line(&line.text, &values))
    });
    format!(r#"<ol class="listing" start="{}">{}</ol>"#, top + 1, lines.collect::<String>())
}
