//! The view for the back row: only the boards, the formula in large letters, and the sentences.

use ratatui::layout::{Margin, Rect};

use super::boards::Boards;
use super::lettering::Scale;
use super::painter::{Painter, rect, row, sides};
use super::pixels::Patch;
use super::{Audience, narration, page};
use crate::app::{App, ModeName, Stage};
use crate::text::{Ink, Phrase};

/// A formula and two sentences.
const USUAL_LINES: usize = 3;

pub fn draw(painter: &mut Painter, area: Rect, app: &App, stage: &Stage, audience: Audience) {
    let [x, y, width, height] = sides(area);
    let with_advice = audience == Audience::User && app.mode() != ModeName::Watch;
    let lines = narration::lines(stage, with_advice, width - 2);
    let lesson = app.page().map_or(0, |page| page::height(page, width)).min(height / 2);
    let is_silent = lines.is_empty() && lesson > 0;
    let words = if is_silent {
        0
    } else {
        lines.len().max(USUAL_LINES + usize::from(height > 30)).min((height - lesson) / 2)
    };
    let headline = match height - lesson {
        _ if is_silent => 0,
        44.. => 7,
        26.. => 4,
        _ => 0,
    };
    let boards = height - headline - words - lesson;

    Boards::new(app, stage, painter.theme, audience).draw(painter, rect(x, y, width, boards));
    write_large(
        painter,
        rect(x, y + boards, width, headline).inner(Margin::new(1, 0)),
        &stage.scene.formula,
    );
    let words = rect(x, y + boards + headline, width, words).inner(Margin::new(1, 0));
    let air = usize::from(lines.len() < words.height.into());
    for (index, line) in lines.iter().enumerate() {
        painter.centred(row(words, air + index), line);
    }
    if let Some(open) = app.page() {
        page::draw(painter, rect(x, y + height - lesson, width, lesson), open);
    }
}

/// The formula as large as it goes. The whole of it stands in text below, so it may be shortened.
fn write_large(painter: &mut Painter, area: Rect, formula: &Phrase) {
    let (place, forms, theme) = (Patch::from(area), shorter_forms(formula), painter.theme);
    // A highlight reaches a pixel past its letters, which keep that much further from the others.
    let margin = |ink: Ink| usize::from(theme.style(ink).bg.is_some());
    let measure = |scale: Scale, form: &Phrase| {
        let margins: usize = form.0.iter().map(|&(ink, _)| 2 * margin(ink)).sum();
        Some(scale.width_of(&form.to_string())? + margins)
    };
    let mut choices = Scale::within(place.height.saturating_sub(2), theme.is_ascii)
        .flat_map(|scale| forms.iter().map(move |form| (scale, form)))
        .filter_map(|(scale, form)| Some((scale, form, measure(scale, form)?)));
    let Some((scale, form, width)) = choices.find(|&(.., width)| width <= place.width) else {
        return;
    };
    let mut rest = place.centred(width, scale.height());
    for (ink, piece) in &form.0 {
        let style = if theme.for_pictures().is_some() {
            theme.stroke(Ink::Plain).patch(theme.style(*ink))
        } else {
            theme.stroke(*ink)
        };
        rest.x += margin(*ink);
        if let Some((fill, width)) = style.bg.zip(scale.width_of(piece)) {
            painter.fill(Patch { width, ..rest }.grown(1), fill);
        }
        rest = scale.write(painter, rest, piece, style);
        rest.x += margin(*ink);
    }
}

/// The formula in ever fewer letters: a sum loses its words, then its name, then its spaces, and
/// a verdict keeps one of its sentences.
fn shorter_forms(formula: &Phrase) -> Vec<Phrase> {
    let wordless = |(ink, piece): &(_, String)| {
        let number = piece.strip_prefix("down ").or(piece.strip_prefix("right "));
        (*ink, number.unwrap_or(piece).to_owned())
    };
    let short = Phrase(formula.0.iter().map(wordless).collect());
    let text = short.to_string();
    let before = |separator: &str| Some(text[..text.find(separator)?].chars().count());
    let mut forms = vec![short.clone()];
    if let Some(sentence) = before("  ") {
        forms.push(short.letters().take(sentence).collect());
    } else if let Some(name) = before(" = ").filter(|_| text.matches(" = ").count() > 1) {
        let sum = || short.letters().skip(name + " = ".len());
        forms.extend([sum().collect(), sum().filter(|&(_, letter)| letter != ' ').collect()]);
    }
    forms
}
