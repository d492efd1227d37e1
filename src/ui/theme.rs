//! How each [`Ink`] looks, with a palette or with no colour at all.

use ratatui::style::{Color, Style};

use super::palette::Palette;
use crate::app::{Background, Settings, ThemeName};
use crate::text::Ink;

#[derive(Clone, Copy)]
pub struct Theme {
    pub palette: Option<Palette>,
    pub is_ascii: bool,
}

impl Theme {
    pub fn of(settings: Settings) -> Self {
        let palette = match (settings.theme, settings.background) {
            (ThemeName::Mono, _) => None,
            (ThemeName::HighContrast, _) => Some(Palette::high_contrast()),
            (ThemeName::Light, _) | (ThemeName::Auto, Background::Light) => {
                Some(Palette::light(settings.depth))
            }
            (ThemeName::Dark | ThemeName::Auto, _) => Some(Palette::dark(settings.depth)),
        };
        Self { palette, is_ascii: settings.ascii }
    }

    /// The palette, if pictures in pixels can be drawn. `None` without colours, and under
    /// `--ascii`, which has no half blocks.
    pub fn for_pictures(&self) -> Option<Palette> {
        self.palette.filter(|_| !self.is_ascii)
    }

    /// The style of plain text on the screen's own background.
    pub fn page(&self) -> Style {
        self.text_on(|palette| palette.page)
    }

    /// The background of the bars and the code pane.
    pub fn surface(&self) -> Style {
        self.text_on(|palette| palette.surface)
    }

    /// The background of the formula and of the current line of code.
    pub fn raised(&self) -> Style {
        self.text_on(|palette| palette.raised)
    }

    /// The style of plain text on the background that `background` picks from the palette.
    fn text_on(&self, background: fn(&Palette) -> Color) -> Style {
        let style = |palette: &Palette| Style::reset().fg(palette.text).bg(background(palette));
        self.palette.as_ref().map_or(Style::reset(), style)
    }

    /// The style of words in `ink`. A highlight's colour stands behind them.
    pub fn style(&self, ink: Ink) -> Style {
        let Some(palette) = &self.palette else { return colourless(ink) };
        let style = match (ink, palette.highlight_of(ink)) {
            (Ink::Plain | Ink::Strong | Ink::Emphasis, _) => Style::new(),
            (_, Some(highlight)) => Style::new().fg(palette.colour_on_fill(ink)).bg(highlight.fill),
            (_, None) => Style::new().fg(palette.colour_on_page(ink)),
        };
        match ink {
            Ink::Strong | Ink::Key | Ink::Good | Ink::Bad => style.bold(),
            Ink::Current | Ink::Mistake | Ink::Lowest | Ink::Fatal | Ink::Repeat => style.bold(),
            Ink::Emphasis => style.italic(),
            Ink::Struck => style.crossed_out(),
            _ => style,
        }
    }

    /// The style of lines, bars and arrows in `ink`. It colours the character and never its
    /// background.
    pub fn stroke(&self, ink: Ink) -> Style {
        let Some(palette) = &self.palette else { return Style::new() };
        Style::new().fg(palette.colour_on_page(ink))
    }

    /// The style of the chart's bars of health.
    pub fn health(&self) -> Style {
        self.palette.as_ref().map_or(Style::new(), |palette| Style::new().fg(palette.health))
    }

    /// The style of lines that should stay in the background. It is too weak for text.
    pub fn faint(&self) -> Style {
        self.palette.as_ref().map_or(Style::new(), |palette| Style::new().fg(palette.faint))
    }
}

/// How `ink` looks in the theme that has no colours.
fn colourless(ink: Ink) -> Style {
    match ink {
        Ink::Strong | Ink::Key | Ink::Good | Ink::Bad => Style::new().bold(),
        Ink::Winner | Ink::Changed | Ink::Repeat => Style::new().bold(),
        Ink::Emphasis => Style::new().italic(),
        Ink::Struck => Style::new().crossed_out(),
        Ink::Rival => Style::new().bold().underlined(),
        Ink::Path => Style::new().reversed(),
        Ink::Current | Ink::Mistake | Ink::Lowest | Ink::Fatal => Style::new().reversed().bold(),
        _ => Style::new(),
    }
}
