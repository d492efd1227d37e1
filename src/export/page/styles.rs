//! The theme as CSS. Each colour has a dark and a light form, and the browser picks between them.

use std::collections::BTreeMap;

use ratatui::style::{Modifier, Style};

use crate::app::{Background, Settings};
use crate::export::markup::escaped;
use crate::export::picture::{Rgb, colours};
use crate::text::{Ink, Phrase};
use crate::ui::Theme;

/// In the order of a [`Shade`].
pub const BACKGROUNDS: [Background; 2] = [Background::Dark, Background::Light];
pub type Shade = [Rgb; 2];

/// Hands out classes, and remembers which need a rule.
pub struct Styles {
    settings: Settings,
    shades: BTreeMap<Shade, usize>,
    inks: Vec<Ink>,
}

impl Styles {
    pub fn new(settings: Settings) -> Self {
        Self { settings, shades: BTreeMap::new(), inks: vec![Ink::Muted, Ink::Good, Ink::Bad] }
    }

    /// The attribute that gives a shape this colour.
    pub fn paint(&mut self, shade: Shade) -> String {
        let unused = self.shades.len();
        format!(r#"class="c{}""#, self.shades.entry(shade).or_insert(unused))
    }

    pub fn phrase(&mut self, phrase: &Phrase) -> String {
        let pieces = phrase.0.iter().filter(|(_, text)| !text.is_empty());
        pieces.map(|(ink, text)| self.piece(*ink, &escaped(text))).collect()
    }

    /// A line of code. Where it has to wrap, the rest hangs under its own indentation.
    pub fn code_line(&mut self, line: &Phrase, tail: &str) -> String {
        let indent = line.letters().take_while(|&(_, letter)| letter == ' ').count();
        format!(
            r#"<span class="line" style="--indent:{indent}ch">{}{tail}</span>"#,
            self.phrase(line)
        )
    }

    fn piece(&mut self, ink: Ink, html: &str) -> String {
        if !self.inks.contains(&ink) {
            self.inks.push(ink);
        }
        match ink {
            Ink::Plain => html.into(),
            Ink::Strong => format!("<strong>{html}</strong>"),
            Ink::Emphasis => format!("<em>{html}</em>"),
            Ink::Code => format!(r#"<code class="{ink:?}">{html}</code>"#),
            _ => format!(r#"<span class="{ink:?}">{html}</span>"#),
        }
    }

    pub fn css(&self) -> String {
        let [dark, light] = [0, 1].map(|side| self.rules(side));
        format!("@media (prefers-color-scheme: dark) {{\n{dark}}}\n")
            + &format!("@media not all and (prefers-color-scheme: dark) {{\n{light}}}\n")
    }

    fn rules(&self, side: usize) -> String {
        let background = BACKGROUNDS[side];
        let theme = Theme::of(Settings { background, ..self.settings });
        let on_page = |style: Style| colours::of(theme.page().patch(style), background);
        let (text, page) = on_page(Style::new());
        let accent = on_page(theme.style(Ink::Key)).0;
        let (panel, edge) = (page.under(text, 12), page.under(text, 64));
        let scheme = if page < text { "dark" } else { "light" };
        let mut rules = format!(
            ":root{{color-scheme:{scheme};--text:{text};--page:{page};--panel:{panel};\
             --edge:{edge};--accent:{accent}}}\n"
        );
        for &ink in &self.inks {
            let style = theme.style(ink);
            let (colour, back) = on_page(style);
            rules += &format!(".{ink:?}{{color:{colour}");
            if back != page {
                rules += &format!(";background:{back};padding:0 .2em;border-radius:.2em");
            }
            if style.add_modifier.contains(Modifier::BOLD) {
                rules += ";font-weight:700";
            }
            rules += "}\n";
        }
        for (shade, number) in &self.shades {
            rules += &format!(".c{number}{{color:{}}}", shade[side]);
        }
        rules + "\n"
    }
}
