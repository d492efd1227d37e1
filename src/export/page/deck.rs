//! The slides of a page, and the file that holds them.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use super::gallery::Gallery;
use super::styles::Styles;
use crate::app::Settings;
use crate::export::markup::{escaped, head};

const STYLE: &str = include_str!("../../../assets/export/page.css");
const SCRIPT: &str = include_str!("../../../assets/export/page.js");
const CONTROLS: &str = include_str!("../../../assets/export/controls.html");

pub struct Deck {
    pub title: String,
    /// HTML, as the items of a list.
    pub contents: String,
    pub slides: Vec<Slide>,
    pub gallery: Gallery,
    pub styles: Styles,
}

pub struct Slide {
    /// What follows the `#` in a link to it.
    pub id: String,
    pub heading: String,
    /// What stands opposite the heading.
    pub aside: String,
    /// How long it stays up when playing. Without this, playing stops here.
    pub stay: Option<Duration>,
    /// HTML.
    pub body: String,
}

impl Deck {
    pub fn new(settings: Settings) -> Self {
        Self {
            title: String::new(),
            contents: String::new(),
            slides: Vec::new(),
            gallery: Gallery::default(),
            styles: Styles::new(settings),
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let style = STYLE.to_owned() + &self.styles.css();
        writeln!(out, "{}\n<body>", head(&self.title, &style))?;
        writeln!(out, r#"<h1 class="unseen">{}</h1>"#, escaped(&self.title))?;
        writeln!(out, "{}\n<main>", self.gallery.definitions())?;
        for slide in &self.slides {
            writeln!(out, "{}", slide.html())?;
        }
        writeln!(out, "</main>\n{}", CONTROLS.replace("<!-- contents -->", &self.contents))?;
        writeln!(out, "<script type=\"module\">\n{SCRIPT}</script>\n</body>\n</html>")?;
        Ok(())
    }

    /// Adds a line to the contents.
    pub fn list(&mut self, id: &str, title: &str) {
        self.contents += &format!("<li><a href=\"#{id}\">{}</a></li>\n", escaped(title));
    }
}

impl Slide {
    fn html(&self) -> String {
        let Self { id, body, .. } = self;
        let (heading, aside) = (escaped(&self.heading), escaped(&self.aside));
        let stay = self.stay.map(|stay| format!(r#" data-stay="{}""#, stay.as_millis()));
        let stay = stay.unwrap_or_default();
        format!(
            r##"<section id="{id}"{stay}>
<header><h2><a href="#{id}">{heading}</a></h2><p>{aside}</p></header>
{body}</section>"##
        )
    }
}
