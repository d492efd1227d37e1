//! The theme as CSS. Each colour has a dark and a light form, and the browser picks between them.

use std::collections::BTreeMap;

use ratatui::style::{Modifier, Style};
use strum::VariantArray;

use crate::app::{Background, Settings};
use crate::export::markup::escaped;
use crate::export::picture::{Rgb, colours};
use crate::text::{Ink, Phrase};
use crate::ui::Theme;

/// In the order of a [`Shade`].
pub const BACKGROUNDS: [Background; 2] = [Background::Dark, Background::Light];
pub type Shade = [Rgb; 2];

/// As HTML, with each ink's name as a class.
pub fn styled(phrase: &Phrase) -> String {
    let piece = |(ink, text): &(Ink, String)| match (ink, escaped(text)) {
        (Ink::Plain, html) => html,
        (Ink::Strong, html) => format!("<strong>{html}</strong>"),
        (Ink::Emphasis, html) => format!("<em>{html}</em>"),
        (Ink::Code, html) => format!(r#"<code class="{ink:?}">{html}</code>"#),
        (_, html) => format!(r#"<span class="{ink:?}">{html}</span>"#),
    };
    phrase.0.iter().filter(|(_, text)| !text.is_empty()).map(piece).collect()
}

/// A line of code as HTML, followed by the HTML `tail`. Where it has to wrap, the rest hangs under
/// its own indentation.
pub fn code_line(line: &Phrase, tail: &str) -> String {
    let indent = line.letters().take_while(|&(_, letter)| letter == ' ').count();
    format!(r#"<span class="line" style="--indent:{indent}ch">{}{tail}</span>"#, styled(line))
}

/// A class for each ink, and `c0`, `c1` and so on for the numbered `shades`.
pub fn css(settings: Settings, shades: &BTreeMap<Shade, usize>) -> String {
    let [dark, light] = [0, 1].map(|side| rules(settings, shades, side));
    format!("@media (prefers-color-scheme: dark) {{\n{dark}}}\n")
        + &format!("@media not all and (prefers-color-scheme: dark) {{\n{light}}}\n")
}

/// The CSS colour rules for one background, which `side` picks from [`BACKGROUNDS`].
fn rules(settings: Settings, shades: &BTreeMap<Shade, usize>, side: usize) -> String {
    let background = BACKGROUNDS[side];
    let theme = Theme::of(Settings { background, ..settings });
    let on_page = |style: Style| colours::of(theme.page().patch(style), background);
    let (text, page) = on_page(Style::new());
    let (accent, _) = on_page(theme.style(Ink::Key));
    const PANEL_OPACITY: u8 = 12;
    const EDGE_OPACITY: u8 = 64;
    let panel = page.under(text, PANEL_OPACITY);
    let edge = page.under(text, EDGE_OPACITY);
    let scheme = if page < text { "dark" } else { "light" };
    let mut rules = format!(
        ":root{{color-scheme:{scheme};--text:{text};--page:{page};--panel:{panel};\
         --edge:{edge};--accent:{accent}}}\n"
    );
    for &ink in Ink::VARIANTS {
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
    for (shade, number) in shades {
        rules += &format!(".c{number}{{color:{}}}", shade[side]);
    }
    rules + "\n"
}
