//! What the terminal can show, and whether it is light or dark.
//!
//! The answer about the background comes among the keys, and is picked out of them. A library that
//! reads the terminal by itself would swallow the keys typed meanwhile, hold the start up where no
//! answer comes, and let a late answer run as commands.

use std::env;
use std::io::{self, Write};
use std::mem::take;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers};

use crate::app::{Background, ColourDepth};

/// How long a terminal at the end of a slow line may take to answer.
const TIME_TO_ANSWER: Duration = Duration::from_secs(1);
const ESC: char = '\x1b';
const BEL: char = '\x07';
/// What follows the answer's first ESC.
const START: &str = "]11;";
const MAX_ANSWER_BYTES: usize = 48;

/// RGB garbles the screen of a terminal that lacks it, so it has to be claimed.
pub fn depth() -> ColourDepth {
    let is_claimed = env::var("COLORTERM").is_ok_and(|is| is == "truecolor" || is == "24bit");
    let is_windows_terminal = env::var_os("WT_SESSION").is_some();
    if is_claimed || is_windows_terminal { ColourDepth::TrueColour } else { ColourDepth::Indexed }
}

/// If it asks, says by when the answer is due. A Windows console would hand it over in another form.
pub fn ask_for_background() -> io::Result<Option<Instant>> {
    if !cfg!(unix) || !env::var("TERM").is_ok_and(|name| name != "dumb" && name != "linux") {
        return Ok(None);
    }
    // To a query that ends in ST, urxvt would answer with a bare ESC at the end.
    write!(io::stdout(), "{ESC}{START}?{BEL}")?;
    io::stdout().flush()?;
    Ok(Some(Instant::now() + TIME_TO_ANSWER))
}

/// Recognises `ESC ]11;rgb:RRRR/GGGG/BBBB` and its end, which crossterm takes for keys.
#[derive(Default)]
pub struct AnswerFilter {
    /// Until then, and until anything else comes, an ESC is more likely the answer's than a key.
    due: Option<Instant>,
    /// What may be the start of an answer, and the text that it came as.
    held: Vec<Event>,
    text: String,
    /// The answer ended in an ESC, which may be the first half of ST.
    awaits_backslash: bool,
}

impl AnswerFilter {
    pub fn new(due: Option<Instant>) -> Self {
        Self { due, ..Self::default() }
    }

    /// Gives the answer if `input` ends it, and what has turned out to be no part of one.
    pub fn take(&mut self, input: Event) -> (Option<Background>, Vec<Event>) {
        let Event::Key(mut key) = input else { return (None, vec![input]) };
        let text = match (key.code, key.modifiers - KeyModifiers::SHIFT) {
            (KeyCode::Esc, _) => ESC.into(),
            (KeyCode::Char('g'), KeyModifiers::CONTROL) => BEL.into(),
            (KeyCode::Char(c), KeyModifiers::ALT) => format!("{ESC}{c}"),
            (KeyCode::Char(c), KeyModifiers::NONE) => c.into(),
            _ => return (None, [self.release(), vec![input]].concat()),
        };
        if take(&mut self.awaits_backslash) && text == "\\" {
            return (None, Vec::new());
        }
        if let Some(colour) = self.colour().filter(|_| text.starts_with([ESC, BEL])) {
            let colour = xterm_color::Color::parse(colour.as_bytes());
            let is_light = colour.is_ok_and(|colour| colour.perceived_lightness() > 0.5);
            let background = if is_light { Background::Light } else { Background::Dark };
            *self = Self { awaits_backslash: key.code == KeyCode::Esc, ..Self::default() };
            // A key that follows a bare ESC seems to have Alt.
            key.modifiers.remove(KeyModifiers::ALT);
            let is_a_key = !matches!(&text[1..], "" | "\\");
            return (Some(background), if is_a_key { vec![Event::Key(key)] } else { Vec::new() });
        }
        let continues = may_start_an_answer(&format!("{}{text}", self.text));
        let mut others = if continues { Vec::new() } else { self.release() };
        if continues || may_start_an_answer(&text) {
            self.held.push(input);
            self.text += &text;
        } else {
            others.push(input);
        }
        (None, others)
    }

    /// The silence after which what is held must have been typed.
    pub fn patience(&self) -> Duration {
        match self.due {
            _ if self.colour().is_some() => TIME_TO_ANSWER,
            Some(due) if self.text.starts_with(ESC) => due - Instant::now(),
            _ => Duration::ZERO,
        }
    }

    pub fn release(&mut self) -> Vec<Event> {
        self.due = None;
        self.text.clear();
        take(&mut self.held)
    }

    fn colour(&self) -> Option<&str> {
        self.text.trim_start_matches(ESC).strip_prefix(START)
    }
}

/// The first ESC may have come too long before the rest to be held.
fn may_start_an_answer(text: &str) -> bool {
    let text = text.strip_prefix(ESC).unwrap_or(text);
    START.starts_with(text) || (text.starts_with(START) && text.len() <= MAX_ANSWER_BYTES)
}
