//! The slides of a page, and the file that holds them.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::crop::Crop;
use super::gallery::{Drawing, Gallery};
use super::prose::Prose;
use super::styles;
use crate::app::Settings;
use crate::export::markup::{escaped, head};

const STYLE: &str = include_str!("../../../assets/export/page.css");
const SCRIPT: &str = include_str!("../../../assets/export/page.js");
const CONTROLS: &str = include_str!("../../../assets/export/controls.html");

#[derive(Default)]
pub struct Deck {
    pub title: String,
    /// HTML, as the items of a list.
    pub contents: String,
    pub gallery: Gallery,
    sections: String,
    /// The size of a lesson's text so far, which each step of a page repeats.
    text_bytes: usize,
}

#[derive(Default)]
pub struct Slide {
    /// What follows the `#` in a link to it.
    pub id: String,
    pub heading: String,
    /// Whether it is a title page, whose heading is large and in the middle.
    pub is_title: bool,
    /// The part of the lesson that it opens, which a link may name.
    pub part: Option<String>,
    /// What stands opposite the heading.
    pub aside: String,
    /// How long it stays up when playing. Without this, playing stops here.
    pub stay: Option<Duration>,
    pub drawing: Option<Drawing>,
    /// HTML for under the boards, or in their place.
    pub caption: String,
    /// A lesson's text, which stands beside them.
    pub prose: Option<Prose>,
}

impl Deck {
    /// Adds `slides`. Their boards are cropped alike, and so hold still from one to the next.
    pub fn add(&mut self, slides: &[Slide]) {
        let crop = Crop::around(slides.iter().flat_map(|slide| &slide.drawing));
        self.sections.extend(slides.iter().map(|slide| slide.html(&crop)));
    }

    /// Adds the `bytes` of a slide's text to the total, and fails once the web page is larger than
    /// a browser could use.
    pub fn count_bytes(&mut self, bytes: usize) -> Result<()> {
        const MAX_MIB: usize = 200;
        self.text_bytes += bytes;
        ensure!(
            self.text_bytes.max(self.sections.len()) <= MAX_MIB << 20,
            "the page would pass its limit of {MAX_MIB} MiB. Split the lecture, or give fewer --frames"
        );
        Ok(())
    }

    /// Adds a link to the slide `id` to the table of contents.
    pub fn add_to_contents(&mut self, id: &str, title: &str) {
        self.contents += &format!("<li><a href=\"#{id}\">{}</a></li>\n", escaped(title));
    }

    pub fn write(&self, settings: Settings, out: &mut dyn Write) -> io::Result<()> {
        let style = STYLE.to_owned() + &styles::css(settings, &self.gallery.shades);
        writeln!(out, "{}", head(&self.title, &style))?;
        writeln!(out, r#"<h1 class="unseen">{}</h1>"#, escaped(&self.title))?;
        writeln!(out, "{}\n<main>\n{}</main>", self.gallery.definitions(), self.sections)?;
        writeln!(out, "{}", CONTROLS.replace("<!-- contents -->", &self.contents))?;
        writeln!(out, "<script type=\"module\">\n{SCRIPT}</script>\n</body>\n</html>")
    }
}

impl Slide {
    fn html(&self, crop: &Crop) -> String {
        let Self { id, caption, .. } = self;
        let [heading, aside] = [&self.heading, &self.aside].map(|text| escaped(text));
        let mut attributes = String::from(if self.is_title { r#" class="title""# } else { "" });
        attributes.extend(self.stay.map(|stay| format!(r#" data-stay="{}""#, stay.as_millis())));
        attributes.extend(self.part.iter().map(|it| format!(r#" data-part="{}""#, escaped(it))));
        let boards = self.drawing.as_ref().map(|drawing| crop.show(drawing)).unwrap_or_default();
        let body = match &self.prose {
            None => format!(r#"{boards}<div class="band">{caption}</div>"#),
            Some(prose) => {
                let has_figure = !boards.is_empty() || !caption.is_empty();
                let column = prose.column(has_figure);
                if has_figure {
                    format!(
                        "<div class=\"spread\"><figure>{boards}{caption}</figure>\n{column}</div>"
                    )
                } else {
                    format!(r#"<div class="spread">{column}</div>"#)
                }
            }
        };
        format!(
            r##"<section id="{id}"{attributes}>
<header><h2><a href="#{id}">{heading}</a></h2><p>{aside}</p></header>
{body}</section>
"##
        )
    }
}
