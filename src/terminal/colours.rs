//! What the terminal can show, and whether it is light or dark.
//!
//! The answer about the background comes among the keys, and is picked out of them. A library that
//! reads the terminal by itself would swallow the keys typed meanwhile, hold the start up where no
//! answer comes, and let a late answer run as commands.

use std::env;
use std::io::{self, Write};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use crate::app::{Background, ColourDepth};

/// RGB garbles the screen of a terminal that lacks it, so it has to be claimed.
pub fn depth() -> ColourDepth {
    let is_claimed = env::var("COLORTERM").is_ok_and(|is| is == "truecolor" || is == "24bit");
    let is_windows_terminal = env::var_os("WT_SESSION").is_some();
    if is_claimed || is_windows_terminal { ColourDepth::TrueColour } else { ColourDepth::Indexed }
}

/// Says whether it asked. A Windows console would hand the answer over in another form.
pub fn ask_for_background() -> io::Result<bool> {
    let can_be_asked =
        cfg!(unix) && env::var("TERM").is_ok_and(|name| name != "dumb" && name != "linux");
    if can_be_asked {
        io::stdout().write_all(b"\x1b]11;?\x1b\\")?;
        io::stdout().flush()?;
    }
    Ok(can_be_asked)
}

/// Recognises `ESC ] 11;rgb:RRRR/GGGG/BBBB` and its end, which crossterm takes for keys.
#[derive(Default)]
pub struct AnswerFilter {
    /// What may be the start of an answer.
    held: Vec<Event>,
    text: String,
}

pub enum Filtered {
    /// Not part of an answer, in the order in which it came.
    Input(Vec<Event>),
    Answer(Background),
}

impl AnswerFilter {
    pub fn take(&mut self, input: Event) -> Filtered {
        const START: &str = "11;";
        const LONGEST: usize = 40;
        let Event::Key(KeyEvent { code: KeyCode::Char(c), modifiers, .. }) = input else {
            return match input {
                Event::Key(_) => self.release(input),
                _ => Filtered::Input(vec![input]),
            };
        };
        let is_end =
            [('\\', KeyModifiers::ALT), ('g', KeyModifiers::CONTROL)].contains(&(c, modifiers));
        if self.held.is_empty() {
            if (c, modifiers) != (']', KeyModifiers::ALT) {
                return self.release(input);
            }
        } else if is_end && self.text.starts_with(START) {
            let colour = xterm_color::Color::parse(&self.text.as_bytes()[START.len()..]);
            *self = Self::default();
            let is_light = colour.is_ok_and(|colour| colour.perceived_lightness() > 0.5);
            return Filtered::Answer(if is_light { Background::Light } else { Background::Dark });
        } else {
            self.text.push(c);
            let fits = self.text.starts_with(START) || START.starts_with(&self.text);
            if !fits || self.text.len() > LONGEST {
                return self.release(input);
            }
        }
        self.held.push(input);
        Filtered::Input(Vec::new())
    }

    fn release(&mut self, last: Event) -> Filtered {
        let mut input = std::mem::take(self).held;
        input.push(last);
        Filtered::Input(input)
    }
}
