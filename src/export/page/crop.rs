//! The part of the screen that some drawings use. They share it, so that they hold still.

use ratatui::layout::Rect;

use super::gallery::{BoardsSvg, Drawing};
use crate::export::markup::escaped;
use crate::export::picture::in_pixels;

pub struct Crop {
    wide: UsedSides,
    phone: UsedSides,
}

/// The cells that are used on the left of the seam, and on its right.
#[derive(Clone, Copy)]
struct UsedSides([Option<Rect>; 2]);

impl Crop {
    /// The smallest crop that holds all of `drawings`, so that they hold still from slide to slide.
    pub fn around<'a>(drawings: impl Iterator<Item = &'a Drawing> + Clone) -> Self {
        Self {
            wide: UsedSides::around(drawings.clone().map(|drawing| &drawing.wide)),
            phone: UsedSides::around(drawings.flat_map(|drawing| &drawing.phone)),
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

impl UsedSides {
    /// The smallest rectangle on each side of the seam that holds what any of `svgs` has there.
    fn around<'a>(svgs: impl Iterator<Item = &'a BoardsSvg> + Clone) -> Self {
        let used =
            |side: usize| svgs.clone().filter_map(|it| it.used_cells[side]).reduce(Rect::union);
        Self([0, 1].map(used))
    }

    /// The smallest rectangle that holds both sides.
    fn whole(self) -> Rect {
        self.0.into_iter().flatten().reduce(Rect::union).unwrap_or_default()
    }

    /// The two sides, cut at the seam of `boards`, for a narrow screen to stack. `None` if they are
    /// in one piece.
    fn halves(self, boards: &BoardsSvg) -> Option<[Rect; 2]> {
        let [left, right] = self.0;
        let (whole, seam) = (self.whole(), boards.seam?);
        Some([
            left?.intersection(Rect { x: 0, width: seam, ..whole }),
            right?.intersection(Rect { x: seam, ..whole }),
        ])
    }
}

/// The SVG of `boards`, under an id by which [`copy`] can show it again.
fn original(boards: &BoardsSvg) -> String {
    format!(r#"<g id="d{}">{}</g>"#, boards.number, boards.svg)
}

/// SVG that shows `boards` again by referring to its [`original`].
fn copy(boards: &BoardsSvg) -> String {
    format!(r##"<use href="#d{}"/>"##, boards.number)
}

/// `svg` cropped to `cells`. The inner viewport crops, which the outer one does not when it has room
/// to spare.
fn view(class: &str, cells: Rect, svg: &str) -> String {
    let Rect { x, y, width, height } = in_pixels(cells);
    let inner =
        format!(r#"<svg width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">"#);
    let outer = format!(r#"class="{class}" style="--columns:{}""#, cells.width);
    format!(r#"<svg {outer} viewBox="0 0 {width} {height}">{inner}{svg}</svg></svg>"#)
}
