//! One screen as SVG, with its text as text.

use std::io::Write;

use anyhow::Result;
use ratatui::layout::Rect;

use super::job::{ExportJob, Notes};
use super::picture::{Rgb, in_units, vector};

pub fn write(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    let picture = job.picture();
    let area = picture.area;
    let Rect { width, height, .. } = in_units(area);
    let ground = picture.ground();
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
    Ok(Notes::default())
}
