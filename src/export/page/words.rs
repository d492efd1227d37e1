//! What the screen says beside the boards, as HTML that wraps and can be read aloud.

use super::styles::{code_line, styled};
use crate::app::{App, Body, Panel};
use crate::export::markup::escaped;
use crate::scene::{Code, Scene};
use crate::text::Phrase;
use crate::ui;

/// The step, and the work so far if the approach counts it.
pub fn heading(app: &App) -> String {
    let Body::Stage(stage) = app.view() else { return String::new() };
    let cost = stage.scene.cost.filter(|cost| cost.work > 0).map(|cost| format!(" · {cost}"));
    stage.whole_heading() + &cost.unwrap_or_default()
}

/// What stands with the boards, or in their place.
pub fn caption(app: &App) -> String {
    let settings = app.session.settings;
    match app.view() {
        Body::Stage(stage) => {
            let code = stage.code.as_ref().filter(|_| !settings.present && !settings.overview);
            let mut html = narration(&stage.scene);
            html.extend(code.map(listing));
            html.extend(stage.list.as_ref().map(sheet));
            html
        }
        Body::Panel(panel) => sheet(&panel),
        Body::Page => String::new(),
    }
}

/// What a panel says under its table is of the selected row, and a page has none.
fn sheet(panel: &Panel) -> String {
    let row = |tag: &str, cells: &[Phrase]| {
        let cells = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", styled(cell)));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let header = row("th", &panel.header);
    let rows: String = panel.rows.iter().map(|cells| row("td", cells)).collect();
    let title = escaped(&panel.title);
    format!(r#"<div class="sheet"><h3>{title}</h3><table>{header}{rows}</table></div>"#)
}

fn narration(scene: &Scene) -> String {
    let memory = ui::scratch_line(scene, 60);
    let sentences = scene.sentences.iter().map(|sentence| ("", sentence));
    let all = [(r#" class="formula""#, &scene.formula)].into_iter().chain(sentences);
    let paragraphs: String = (all.chain([(r#" class="memory""#, &memory)]))
        .filter(|(_, phrase)| !phrase.is_empty())
        .map(|(class, phrase)| format!("<p{class}>{}</p>", styled(phrase)))
        .collect();
    format!(r#"<div class="narration">{paragraphs}</div>"#)
}

/// Our own listings are whole. Of a learner's longer one, the lines around the current ones.
fn listing(code: &Code) -> String {
    const MAX_LINES: usize = 24;
    let first_current = code.lines.iter().position(|line| line.is_current).unwrap_or(0);
    let lowest_top = code.lines.len().saturating_sub(MAX_LINES);
    let top = first_current.saturating_sub(MAX_LINES / 2).min(lowest_top);
    let lines = code.lines.iter().skip(top).take(MAX_LINES).map(|line| {
        let class = if line.is_current { r#" class="now""# } else { "" };
        let values = match line.values.is_empty() {
            true => String::new(),
            false => format!("  <samp>{}</samp>", styled(&line.values)),
        };
        format!("<li{class}>{}</li>", code_line(&line.text, &values))
    });
    format!(r#"<ol class="listing" start="{}">{}</ol>"#, top + 1, lines.collect::<String>())
}
