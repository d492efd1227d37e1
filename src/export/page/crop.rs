//! The part of the screen that some drawings use. They share it, so that they hold still.

use ratatui::layout::Rect;

use super::gallery::{Cutout, Drawing};
use crate::export::markup::escaped;
use crate::export::picture::in_units;

pub struct Crop {
    wide: Sides,
    phone: Sides,
}

/// The cells that are used on the left of the seam, and on its right.
#[derive(Clone, Copy)]
struct Sides([Option<Rect>; 2]);

impl Crop {
    /// The smallest crop that holds all of `drawings`, so that they hold still from slide to slide.
    pub fn around<'a>(drawings: impl Iterator<Item = &'a Drawing> + Clone) -> Self {
        Self {
            wide: Sides::around(drawings.clone().map(|drawing| &drawing.wide)),
            phone: Sides::around(drawings.flat_map(|drawing| &drawing.phone)),
        }
    }

    /// `drawing` as HTML. Its view of the class `whole` is for a wide screen, those of the class
    /// `half` are for a narrow one, and an `only` is for both.
    ///
    /// A browser copies a tile wherever it is used, which for every slide at once can take it
    /// minutes. So the SVG waits in a `noscript`, for the script to take out when it is wanted.
    pub fn show(&self, drawing: &Drawing) -> String {
        let whole = self.wide.whole();
        let wide = &drawing.wide;
        let views = if let Some(phone) = &drawing.phone {
            let halves = match self.phone.halves(phone) {
                Some([left, right]) => {
                    view("half", left, &original(phone)) + &view("half", right, &copy(phone))
                }
                None => view("half", self.phone.whole(), &original(phone)),
            };
            view("whole", whole, &original(wide)) + &halves
        } else if let Some(halves) = self.wide.halves(wide) {
            let halves = halves.map(|half| view("half", half, &copy(wide)));
            view("whole", whole, &original(wide)) + &halves.concat()
        } else {
            view("only", whole, &original(wide))
        };
        let description = escaped(&drawing.description);
        // A cell is twice as high as it is wide.
        let shape = format!("--shape:{}/{}", whole.width, 2 * whole.height);
        format!(
            r#"<div class="boards" style="{shape}" role="img" aria-label="{description}"><noscript>{views}</noscript></div>"#
        )
    }
}

impl Sides {
    fn around<'a>(cutouts: impl Iterator<Item = &'a Cutout> + Clone) -> Self {
        Self([0, 1].map(|side| cutouts.clone().filter_map(|it| it.inked[side]).reduce(Rect::union)))
    }

    fn whole(self) -> Rect {
        self.0.into_iter().flatten().reduce(Rect::union).unwrap_or_default()
    }

    /// The two sides, cut at the seam of `cutout`. `None` if it is in one piece.
    fn halves(self, cutout: &Cutout) -> Option<[Rect; 2]> {
        let [left, right] = self.0;
        let (whole, seam) = (self.whole(), cutout.seam?);
        Some([
            left?.intersection(Rect { x: 0, width: seam, ..whole }),
            right?.intersection(Rect { x: seam, ..whole }),
        ])
    }
}

/// The SVG of `cutout`, under an id by which [`copy`] can show it again.
fn original(cutout: &Cutout) -> String {
    format!(r#"<g id="d{}">{}</g>"#, cutout.number, cutout.svg)
}

/// SVG that shows `cutout` again by referring to its [`original`].
fn copy(cutout: &Cutout) -> String {
    format!(r##"<use href="#d{}"/>"##, cutout.number)
}

/// `svg` cropped to `cells`. The inner viewport crops, which the outer one does not when it has room
/// to spare.
fn view(class: &str, cells: Rect, svg: &str) -> String {
    let Rect { x, y, width, height } = in_units(cells);
    let inner =
        format!(r#"<svg width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">"#);
    let outer = format!(r#"class="{class}" style="--columns:{}""#, cells.width);
    format!(r#"<svg {outer} viewBox="0 0 {width} {height}">{inner}{svg}</svg></svg>"#)
}
