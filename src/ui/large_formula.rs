//! The formula in letters that can be read from the back row.

use ratatui::layout::Rect;

use super::lettering::Scale;
use super::painter::Painter;
use super::pixels::PixelRect;
use super::theme::Theme;
use crate::scene::Scene;
use crate::text::{Ink, Phrase};

/// Draws the formula in the largest letters that fit, for a projector. It may use a short form,
/// since the narration has the whole formula as text.
pub fn draw(painter: &mut Painter, area: Rect, scene: &Scene) {
    let place = PixelRect::from(area);
    let theme = painter.theme;
    let Some((scale, wording, width)) = largest_fitting(&wordings(scene), place, &theme) else {
        return;
    };
    let mut rest = place.centred(width, scale.height());
    for (ink, piece) in &wording.0 {
        let style = if theme.for_pictures().is_some() {
            theme.stroke(Ink::Plain).patch(theme.style(*ink))
        } else {
            theme.stroke(*ink)
        };
        rest.x += margin(*ink, &theme);
        if let Some((fill, width)) = style.bg.zip(scale.width_of(piece)) {
            painter.fill(PixelRect { width, ..rest }.grown(1), fill);
        }
        rest = scale.write(painter, rest, piece, style);
        rest.x += margin(*ink, &theme);
    }
}

/// The formula in full, and then each short form with its spaces and without them.
fn wordings(scene: &Scene) -> Vec<Phrase> {
    let mut wordings = vec![scene.formula.clone()];
    for short in &scene.short_formulas {
        wordings.push(short.clone());
        wordings.push(short.letters().filter(|&(_, letter)| letter != ' ').collect());
    }
    wordings
}

/// The largest scale at which one of `wordings` fits `place`, the first such wording, and its
/// width.
fn largest_fitting(
    wordings: &[Phrase],
    place: PixelRect,
    theme: &Theme,
) -> Option<(Scale, Phrase, usize)> {
    // A highlight needs a pixel above the letters and one below.
    for scale in Scale::within(place.height.saturating_sub(2), theme.is_ascii) {
        for wording in wordings {
            let Some(letters) = scale.width_of(&wording.to_string()) else { continue };
            let margins: usize = wording.0.iter().map(|&(ink, _)| 2 * margin(ink, theme)).sum();
            if letters + margins <= place.width {
                return Some((scale, wording.clone(), letters + margins));
            }
        }
    }
    None
}

/// The free pixels on each side of a piece in `ink`. A highlight reaches a pixel past its letters.
fn margin(ink: Ink, theme: &Theme) -> usize {
    if theme.style(ink).bg.is_some() { 1 } else { 0 }
}
