//! The colours, by role. Each is designed twice: as RGB, and as one of the 256 colours, where dark
//! tints would otherwise all round to grey.
//!
//! Opposites are orange and teal, which red-green colour blindness keeps apart. A test holds every
//! letter and digit to a contrast of 4.5.

use ratatui::style::Color;

use crate::app::{Background, ColourDepth};
use crate::text::Ink;

/// The two colours of an ink that points something out, such as the cell at hand or a path.
#[derive(Clone, Copy)]
pub struct Highlight {
    /// For frames, arrows and text on the page.
    pub line: Color,
    /// Behind dark text.
    pub fill: Color,
}

/// Tints for a range of values, from the mildest to the strongest.
pub type Ramp = [Color; 4];

#[derive(Clone, Copy)]
pub struct Palette {
    pub background: Background,
    pub depth: ColourDepth,

    pub page: Color,
    /// The bars, the code pane and empty cells.
    pub surface: Color,
    /// The current line of code, and rooms that hold nothing.
    pub raised: Color,
    pub wall: Color,
    pub mortar: Color,
    /// Lines that are in the background.
    pub faint: Color,
    pub arrow: Color,

    pub text: Color,
    pub muted: Color,
    pub key: Color,
    pub demon: Color,
    pub potion: Color,
    pub literal: Color,
    pub function: Color,
    /// Text on a [`Highlight::fill`]: plain, a demon's and a potion's.
    pub on_fill: [Color; 3],

    pub demon_rooms: Ramp,
    pub potion_rooms: Ramp,
    pub cells: Ramp,
    /// The overview has no text to stay behind, so its ramps reach further.
    pub demon_heat: Ramp,
    pub potion_heat: Ramp,
    pub cell_heat: Ramp,
    /// Cells that some optimal path goes through.
    pub shade: Color,
    /// Cells on the optimal path that is shown, and on a route that may not be one.
    pub path_shade: Color,
    pub rival_shade: Color,
    /// The wall round a room that lies on some optimal path.
    pub shaded_wall: Color,
    /// Behind the number of the neighbour that won.
    pub winner_shade: Color,
    /// The bars of the chart of health.
    pub health: Color,

    pub current: Highlight,
    pub winner: Highlight,
    pub loser: Highlight,
    pub path: Highlight,
    pub rival: Highlight,
    pub mistake: Highlight,
    pub lowest: Highlight,
    pub fatal: Highlight,
    pub repeat: Highlight,
    pub changed: Highlight,
}

/// `rgb` where the terminal has true colour, and otherwise the one of its 256 colours at `index`.
pub fn colour(depth: ColourDepth, rgb: u32, index: u8) -> Color {
    match depth {
        ColourDepth::TrueColour => Color::from_u32(rgb),
        ColourDepth::Indexed => Color::Indexed(index),
    }
}

impl Palette {
    pub fn dark(depth: ColourDepth) -> Self {
        let c = |rgb, index| colour(depth, rgb, index);
        let highlight = |rgb, index| Highlight { line: c(rgb, index), fill: c(rgb, index) };
        Self {
            background: Background::Dark,
            depth,
            page: c(0x12121b, 233),
            surface: c(0x1c1c2a, 234),
            raised: c(0x2b2a3d, 236),
            wall: c(0x323447, 237),
            mortar: c(0x272838, 235),
            faint: c(0x62648a, 242),
            arrow: c(0x9190bd, 103),
            text: c(0xe8e8f0, 231),
            muted: c(0xa3a4bd, 249),
            key: c(0xb99cff, 147),
            demon: c(0xffb088, 223),
            potion: c(0x86ecdf, 123),
            literal: c(0xf0c090, 180),
            function: c(0x8fb8ff, 111),
            on_fill: [c(0x14141c, 16), c(0x6e1408, 52), c(0x00393a, 17)],
            demon_rooms: [c(0x382328, 52), c(0x47252a, 52), c(0x58262a, 52), c(0x6b2629, 88)],
            potion_rooms: [c(0x192f36, 23), c(0x163a40, 23), c(0x12464b, 23), c(0x0c5357, 23)],
            cells: [c(0x272545, 53), c(0x322c5c, 53), c(0x403475, 54), c(0x503d91, 55)],
            demon_heat: [c(0x38232a, 236), c(0x5a282c, 52), c(0x85322d, 88), c(0xb5482e, 130)],
            potion_heat: [c(0x1a2f38, 235), c(0x14505a, 23), c(0x117480, 30), c(0x14a0ab, 37)],
            cell_heat: [c(0x25244a, 17), c(0x42357f, 54), c(0x6f47ad, 91), c(0xa85cc4, 133)],
            shade: c(0x223a28, 22),
            path_shade: c(0x336b2e, 28),
            rival_shade: c(0x7a3d0c, 94),
            shaded_wall: c(0x3f6b3c, 65),
            winner_shade: c(0x17395a, 17),
            health: c(0x35b0a4, 37),
            current: highlight(0xffcb47, 220),
            winner: highlight(0x7cd0ff, 117),
            loser: highlight(0xb3b6c8, 250),
            path: highlight(0x94d878, 114),
            rival: highlight(0xff9440, 208),
            mistake: highlight(0xff8a9b, 210),
            lowest: highlight(0x5cf5ea, 87),
            fatal: highlight(0xf7f4ea, 231),
            repeat: highlight(0xc9a6ff, 183),
            changed: highlight(0xffdcb0, 223),
        }
    }

    pub fn light(depth: ColourDepth) -> Self {
        let c = |rgb, index| colour(depth, rgb, index);
        let highlight = |line, fill| Highlight { line, fill };
        Self {
            background: Background::Light,
            depth,
            page: c(0xfcfaf5, 231),
            surface: c(0xf0ede5, 255),
            raised: c(0xe6e1d6, 254),
            wall: c(0xd9d3c7, 253),
            mortar: c(0xcdc6b8, 252),
            faint: c(0x9c98ab, 247),
            arrow: c(0x716c94, 60),
            text: c(0x22222e, 234),
            muted: c(0x504f60, 239),
            key: c(0x5f35c4, 55),
            demon: c(0x8f2408, 88),
            potion: c(0x005550, 23),
            literal: c(0x854608, 88),
            function: c(0x1c4fb0, 25),
            on_fill: [c(0x14141c, 16), c(0x6e1408, 52), c(0x00393a, 17)],
            demon_rooms: [c(0xfdeae0, 224), c(0xfcdccb, 224), c(0xfbcdb6, 223), c(0xf9bca0, 217)],
            potion_rooms: [c(0xe0f5f0, 195), c(0xc9eee6, 195), c(0xb0e6dc, 159), c(0x95dcd0, 123)],
            cells: [c(0xebe6fb, 189), c(0xdfd6f9, 189), c(0xd0c3f6, 183), c(0xc0aef2, 147)],
            demon_heat: [c(0xfdeae0, 224), c(0xfbc5a9, 223), c(0xf5976e, 216), c(0xe5653c, 209)],
            potion_heat: [c(0xe0f5f0, 195), c(0xa8e3d9, 159), c(0x66c9bd, 116), c(0x2aa9a0, 73)],
            cell_heat: [c(0xebe6fb, 189), c(0xcbbcf5, 183), c(0xa78fea, 141), c(0x8464d9, 99)],
            shade: c(0xe2f2d0, 194),
            path_shade: c(0xb4e28c, 150),
            rival_shade: c(0xffc994, 222),
            shaded_wall: c(0xb5dc98, 151),
            winner_shade: c(0xd7edff, 195),
            health: c(0x2aa9a0, 37),
            current: highlight(c(0xf0a500, 214), c(0xffcb47, 220)),
            winner: highlight(c(0x0b5fb8, 25), c(0x96d6ff, 117)),
            loser: highlight(c(0x5d6072, 241), c(0xc6c8d4, 251)),
            path: highlight(c(0x5cb338, 70), c(0xb4ec82, 149)),
            rival: highlight(c(0xd95f00, 166), c(0xffb877, 215)),
            mistake: highlight(c(0xe8476a, 197), c(0xff9eac, 217)),
            lowest: highlight(c(0x00807f, 30), c(0x5ceae0, 87)),
            fatal: highlight(c(0x14141c, 16), c(0xb5b2ab, 249)),
            repeat: highlight(c(0x7a45d6, 92), c(0xd2b8ff, 183)),
            changed: highlight(c(0x854608, 94), c(0xffdcb0, 223)),
        }
    }

    /// For a washed-out projector: black, white, and no tint behind a number.
    pub fn high_contrast() -> Self {
        let c = Color::Indexed;
        let highlight = |index| Highlight { line: c(index), fill: c(index) };
        Self {
            page: c(16),
            surface: c(233),
            raised: c(234),
            faint: c(250),
            arrow: c(231),
            text: c(231),
            muted: c(253),
            key: c(226),
            demon: c(222),
            potion: c(87),
            demon_rooms: [c(16); 4],
            potion_rooms: [c(16); 4],
            cells: [c(236); 4],
            wall: c(238),
            mortar: c(238),
            current: highlight(226),
            winner: highlight(117),
            loser: highlight(252),
            path: highlight(118),
            ..Self::dark(ColourDepth::Indexed)
        }
    }

    /// The colours of `ink` if it points something out, as `Winner` does. `None` for an ink of
    /// ordinary text.
    pub fn highlight_of(&self, ink: Ink) -> Option<Highlight> {
        match ink {
            Ink::Current => Some(self.current),
            Ink::Winner => Some(self.winner),
            Ink::Loser => Some(self.loser),
            Ink::Path => Some(self.path),
            Ink::Rival => Some(self.rival),
            Ink::Mistake => Some(self.mistake),
            Ink::Lowest => Some(self.lowest),
            Ink::Fatal => Some(self.fatal),
            Ink::Repeat => Some(self.repeat),
            Ink::Changed => Some(self.changed),
            _ => None,
        }
    }

    /// The colour of text, frames and arrows in `ink`, on the screen's own background.
    pub fn colour_on_page(&self, ink: Ink) -> Color {
        match ink {
            Ink::Muted | Ink::Struck => self.muted,
            Ink::Key | Ink::Keyword | Ink::Code => self.key,
            Ink::Demon | Ink::Bad => self.demon,
            Ink::Potion | Ink::Good => self.potion,
            Ink::Literal => self.literal,
            Ink::Function => self.function,
            _ => self.highlight_of(ink).map_or(self.text, |it| it.line),
        }
    }

    /// The colour of text in `ink` where a highlight's fill is behind it.
    pub fn colour_on_fill(&self, ink: Ink) -> Color {
        let [plain, demon, potion] = self.on_fill;
        match ink {
            Ink::Demon => demon,
            Ink::Potion => potion,
            _ => plain,
        }
    }
}

/// The colour for `share`, from 0 to 1, of the way along `ramp`.
pub fn along(ramp: Ramp, share: f64) -> Color {
    ramp[((share * ramp.len() as f64) as usize).min(ramp.len() - 1)]
}

/// Like [`along`], but mixes the two nearest colours of `ramp` where the terminal has true colour.
pub fn smoothly_along(ramp: Ramp, share: f64) -> Color {
    /// More steps would not be seen, and would make exports larger.
    const STEPS: f64 = 12.0;
    let place = (share.clamp(0.0, 1.0) * STEPS).round() / STEPS * (ramp.len() - 1) as f64;
    let mixed = |from: u8, to: u8| {
        (f64::from(from) + (f64::from(to) - f64::from(from)) * place.fract()) as u8
    };
    match [ramp[place.floor() as usize], ramp[place.ceil() as usize]] {
        [Color::Rgb(r, g, b), Color::Rgb(to_r, to_g, to_b)] => {
            Color::Rgb(mixed(r, to_r), mixed(g, to_g), mixed(b, to_b))
        }
        _ => along(ramp, share),
    }
}
