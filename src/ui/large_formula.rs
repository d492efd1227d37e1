//! The formula in letters that can be read from the back row.

use ratatui::layout::Rect;

use super::lettering::Scale;
use super::painter::Painter;
use super::pixels::PixelRect;
use crate::scene::Scene;
use crate::text::{Ink, Phrase};

/// As large as it goes. The whole of it stands in text below, so it may be shortened.
pub fn draw(painter: &mut Painter, area: Rect, scene: &Scene) {
    let place = PixelRect::from(area);
    let theme = painter.theme;
    let unspaced = |form: &Phrase| form.letters().filter(|it| it.1 != ' ').collect();
    let forms = scene.short_formulas.iter().flat_map(|form| [form.clone(), unspaced(form)]);
    let forms: Vec<_> = [scene.formula.clone()].into_iter().chain(forms).collect();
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
            painter.fill(PixelRect { width, ..rest }.grown(1), fill);
        }
        rest = scale.write(painter, rest, piece, style);
        rest.x += margin(*ink);
    }
}
