//! One screen as SVG, with its text as text.

use std::io::Write;

use anyhow::Result;
use ratatui::layout::Rect;

use super::job::{ExportJob, Notes};
use super::picture::vector::{self, LETTERING};
use super::picture::{Rgb, in_pixels};

/// Writes the job's screen as an SVG.
pub fn write(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    let picture = job.picture();
    let area = picture.area;
    let Rect { width, height, .. } = in_pixels(area);
    let ground = picture.ground();
    let paint = |colour: Rgb| format!(r#"fill="{colour}""#);
    let fills = vector::fills(&picture, area, ground, paint);
    let lines = vector::lines(&picture, area, paint);
    let words = vector::words(&picture, area, paint);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" fill="{ground}"/>
<g shape-rendering="crispEdges">{fills}</g>
<g>{lines}</g>
<g {LETTERING}>{words}</g>
</svg>"#
    )?;
    Ok(Notes::default())
}
