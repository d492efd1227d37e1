//! What the screen says beside the boards, as HTML that wraps and can be read aloud.

use super::styles::{code_line, styled};
use crate::app::{App, Body, Panel};
use crate::export::markup::escaped;
use crate::named::Named;
use crate::scene::{Code, Language, Scene};
use crate::text::Phrase;
use crate::ui;

/// The step, and the work so far if the approach counts it.
pub fn heading(app: &App) -> String {
    let Body::Scene(framed) = app.view() else { return String::new() };
    let cost = framed.scene.cost.filter(|cost| cost.work > 0).map(|cost| format!(" · {cost}"));
    framed.whole_heading() + &cost.unwrap_or_default()
}

/// The HTML that stands with the boards, or in their place: narration, code and any table. The
/// reader may choose among `languages` for the code. If that is empty, it is in the app's own.
pub fn caption(app: &mut App, languages: &[Language]) -> String {
    let listings = listings(app, languages);
    match app.view() {
        Body::Scene(framed) => {
            let list = framed.list.as_ref().map(panel_table).unwrap_or_default();
            narration(&framed.scene) + &listings + &list
        }
        Body::Panel(panel) => panel_table(&panel),
        Body::Page => String::new(),
    }
}

/// The listing in each of `languages`, with all but the app's own hidden.
fn listings(app: &mut App, languages: &[Language]) -> String {
    let own = app.session.settings.language;
    if languages.is_empty() {
        return code_of(app).map(|code| listing(&code, "")).unwrap_or_default();
    }
    let mut html = String::new();
    for &language in languages {
        app.session.settings.language = language;
        let hidden = if language == own { "" } else { " hidden" };
        let attributes = format!(r#" data-language="{}"{hidden}"#, language.name());
        html.extend(code_of(app).map(|code| listing(&code, &attributes)));
    }
    app.session.settings.language = own;
    html
}

/// The code listing that the app shows beside its boards, if it shows one.
fn code_of(app: &App) -> Option<Code> {
    let settings = app.session.settings;
    match app.view() {
        Body::Scene(framed) if !settings.present && !settings.overview => framed.code,
        _ => None,
    }
}

/// A panel's title and table. The text under the table is left out, since it is about the selected
/// row, and a web page has none.
fn panel_table(panel: &Panel) -> String {
    let row = |tag: &str, cells: &[Phrase]| {
        let cells = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", styled(cell)));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let header = row("th", &panel.header);
    let rows: String = panel.rows.iter().map(|cells| row("td", cells)).collect();
    let title = escaped(&panel.title);
    format!(r#"<div class="sheet"><h3>{title}</h3><table>{header}{rows}</table></div>"#)
}

/// The scene's formula, its sentences and what the approach holds in memory, as HTML.
fn narration(scene: &Scene) -> String {
    const MEMORY_COLUMNS: usize = 60;
    let paragraph = |class: &str, text: &Phrase| match text.is_empty() {
        true => String::new(),
        false => format!("<p{class}>{}</p>", styled(text)),
    };
    let mut html = paragraph(r#" class="formula""#, &scene.formula);
    html.extend(scene.sentences.iter().map(|sentence| paragraph("", sentence)));
    html += &paragraph(r#" class="memory""#, &ui::scratch_line(scene, MEMORY_COLUMNS));
    format!(r#"<div class="narration">{html}</div>"#)
}

/// `code` as a numbered list. Our own listings fit whole; a learner's longer one is cut to the lines
/// around the current ones.
fn listing(code: &Code, attributes: &str) -> String {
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
    let lines: String = lines.collect();
    format!(r#"<ol class="listing" start="{}"{attributes}>{lines}</ol>"#, top + 1)
}
