//! One HTML file that steps in any browser.
//!
//! Every slide is in the file, whole: the boards as the screen draws them, and the words as text.
//! The script only chooses which slide shows, so the page also reads and prints without it.

mod gallery;
mod lesson;
mod prose;
mod run;
mod styles;
mod words;

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use super::markup::{escaped, head};
use super::{ExportJob, Notes};
use gallery::Gallery;
use styles::Styles;

const STYLE: &str = include_str!("../../../assets/export/page.css");
const SCRIPT: &str = include_str!("../../../assets/export/page.js");
const CONTROLS: &str = include_str!("../../../assets/export/controls.html");

struct Deck {
    title: String,
    /// HTML that stands above the contents.
    preface: String,
    /// HTML, as the items of a list.
    contents: String,
    slides: Vec<Slide>,
    gallery: Gallery,
    styles: Styles,
}

struct Slide {
    /// What follows the `#` in a link to it.
    id: String,
    heading: String,
    /// What stands opposite the heading.
    aside: String,
    /// How long it stays up when playing. Without this, playing stops here.
    stay: Option<Duration>,
    /// HTML.
    body: String,
}

pub fn write(job: &ExportJob, out: &mut dyn Write) -> Result<Notes> {
    let mut deck = Deck {
        title: String::new(),
        preface: String::new(),
        contents: String::new(),
        slides: Vec::new(),
        gallery: Gallery::default(),
        styles: Styles::new(job.app.session.settings),
    };
    let notes = match job.lecture {
        Some(lecture) => lesson::add(&mut deck, job, lecture)?,
        None => run::add(&mut deck, job)?,
    };

    let style = STYLE.to_owned() + &deck.styles.css();
    writeln!(out, "{}\n<body>", head(&deck.title, &style))?;
    writeln!(out, r#"<h1 class="unseen">{}</h1>"#, escaped(&deck.title))?;
    writeln!(out, "{}\n<main>", deck.gallery.definitions())?;
    for slide in &deck.slides {
        writeln!(out, "{}", slide.html())?;
    }
    let contents = format!("{}<ol>\n{}</ol>", deck.preface, deck.contents);
    writeln!(out, "</main>\n{}", CONTROLS.replace("<!-- contents -->", &contents))?;
    writeln!(out, "<script type=\"module\">\n{SCRIPT}</script>\n</body>\n</html>")?;
    Ok(notes)
}

impl Deck {
    /// Adds a line to the contents.
    fn list(&mut self, id: &str, title: &str) {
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
