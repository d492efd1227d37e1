//! One screen as SVG, with its text as text.

use std::io::Write;

use anyhow::Result;
use ratatui::layout::{Position, Rect};

use super::picture::{Rgb, in_units, vector};
use super::{ExportJob, Notes};

pub fn write(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    let picture = job.picture();
    let area = picture.area;
    let Rect { width, height, .. } = in_units(area);
    let ground = picture[Position::new(area.width - 1, area.height - 1)].halves[1];
    let paint = |colour: Rgb| format!(r#"fill="{colour}""#);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{ground}"/>"#)?;
    writeln!(
        out,
        r#"<g shape-rendering="crispEdges">{}</g>"#,
        vector::fills(&picture, area, ground, paint)
    )?;
    writeln!(out, "<g>{}</g>", vector::lines(&picture, area, paint))?;
    writeln!(out, "<g {}>{}</g>", vector::LETTERING, vector::words(&picture, area, paint))?;
    writeln!(out, "</svg>")?;
    Ok(Notes::new())
}
