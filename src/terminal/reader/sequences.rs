//! Splits a terminal's bytes into characters and escape sequences, wherever the reads cut them.
//!
//! The Esc key sends the byte that also starts every sequence, so only time tells them apart. An
//! `ESC` is held for a moment. If nothing follows, it runs as the key, but it is kept a little
//! longer: should the rest of a sequence come after all, that is still read as the sequence.

use std::mem::take;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

use super::meaning::{self, BEL, ESC, PASTE_END, PASTE_START};
use crate::terminal::arrival::Arrival;

/// How long a key that could also start a sequence is held. It is too short to be felt.
const KEY_DELAY: Duration = Duration::from_millis(50);
/// The longest pause that a slow link is expected to make inside a sequence.
const LINK_DELAY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Splitter {
    /// The start of a character or of a sequence.
    held: Vec<u8>,
    /// The `ESC` that `held` starts with has had its effect, and must not run as a key again.
    is_esc_handled: bool,
    /// Until then, or until anything comes, an `ESC` most likely starts the terminal's reply.
    reply_due: Option<Instant>,
    ready: Vec<Arrival>,
}

/// What the held bytes are, now that one more has come.
enum Held {
    Unfinished,
    Whole,
    /// The Esc key, and then other keys.
    SeparateKeys,
    /// An unfinished sequence, and a last byte that cannot belong to it.
    Interrupted,
}

impl Splitter {
    /// `reply_due` is when the terminal should have named its background colour, if it was asked.
    pub fn new(reply_due: Option<Instant>) -> Self {
        Self { reply_due, ..Self::default() }
    }

    /// Takes the next bytes, and gives all that they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Arrival> {
        for &byte in bytes {
            self.push(byte);
        }
        self.take_ready()
    }

    /// How long to wait for the byte after those held, before calling [`Self::stop_waiting`].
    /// `None` is no limit: nothing is held, or it can only be the start of a key, a click or a
    /// paste.
    pub fn wait_limit(&self) -> Option<Duration> {
        let until_reply = self.reply_due.map_or(Duration::ZERO, |due| due - Instant::now());
        match self.held[..] {
            // The `ESC` was taken for the key, but the rest of a sequence may only be late.
            [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'['] if self.is_esc_handled => {
                Some(LINK_DELAY)
            }
            // Esc, Alt-] or Alt-P, unless it is the start of the terminal's reply.
            [ESC] | [ESC, b']' | b'P'] => Some(KEY_DELAY.max(until_reply)),
            // A reply that is under way.
            [ESC, b']' | b'P', ..] => Some(2 * LINK_DELAY),
            _ => None,
        }
    }

    /// Decides what the held bytes are, since no more came in time, and gives any keys that they
    /// make. A lone `ESC` is the Esc key, but stays held in case the rest of a sequence is only
    /// late.
    pub fn stop_waiting(&mut self) -> Vec<Arrival> {
        match self.held[..] {
            [ESC] if !self.is_esc_handled => {
                self.ready.push(meaning::plain_key(KeyCode::Esc));
                self.is_esc_handled = true;
            }
            // A reply that never ends must not swallow the keys after it.
            [ESC, b']' | b'P', _, ..] => self.drop_held(),
            _ => self.reread_as_keys(),
        }
        self.take_ready()
    }

    /// Hands over all that has been decoded. Once anything has, an `ESC` is no longer held back for
    /// the terminal's reply.
    fn take_ready(&mut self) -> Vec<Arrival> {
        if !self.ready.is_empty() {
            self.reply_due = None;
        }
        take(&mut self.ready)
    }

    /// Takes one more byte, and queues any key, click, paste or reply that it completes.
    fn push(&mut self, byte: u8) {
        self.held.push(byte);
        match self.judge(byte) {
            Held::Unfinished => {}
            Held::SeparateKeys => self.reread_as_keys(),
            Held::Interrupted => {
                self.drop_held();
                self.push(byte);
            }
            Held::Whole => {
                self.ready.extend(meaning::of(&self.held));
                self.drop_held();
                // A reply ends in `ESC \`, or in urxvt with a bare `ESC`. That `ESC` is held again,
                // so that a `\` after it is not taken for a key.
                if byte == ESC {
                    self.held.push(ESC);
                    self.is_esc_handled = true;
                }
            }
        }
    }

    fn drop_held(&mut self) {
        self.held = Vec::new();
        self.is_esc_handled = false;
    }

    /// Takes the held `ESC` for the Esc key, and reads the bytes after it afresh.
    fn reread_as_keys(&mut self) {
        if !self.is_esc_handled {
            self.ready.push(meaning::plain_key(KeyCode::Esc));
        }
        let after_esc = self.held.split_off(1);
        self.drop_held();
        for byte in after_esc {
            self.push(byte);
        }
    }

    /// Whether the held bytes, which end in `last`, make a whole character or escape sequence yet,
    /// by the grammar of ECMA-48.
    fn judge(&self, last: u8) -> Held {
        let whole_if = |is_whole| if is_whole { Held::Whole } else { Held::Unfinished };
        match &self.held[..] {
            [ESC] | [ESC, b'[' | b'O' | b']' | b'P'] => Held::Unfinished,
            [ESC, b'\\'] => Held::Whole,
            // A key with Alt.
            [ESC, b' '..=b'\x7f'] if !self.is_esc_handled => Held::Whole,
            [ESC, _] => Held::SeparateKeys,

            // A reply to a question, such as `ESC ] 11;rgb:ee/ee/ee BEL`.
            [ESC, b']' | b'P', b'0'..=b'9' | b'>', ..] => match last {
                BEL | ESC => Held::Whole,
                ..b' ' => Held::Interrupted,
                _ => Held::Unfinished,
            },
            [ESC, b']' | b'P', ..] => Held::SeparateKeys,

            paste if paste.starts_with(PASTE_START) => whole_if(paste.ends_with(PASTE_END)),
            // The oldest form of a click: its button, column and row are a byte each.
            [ESC, b'[', b'M', click @ ..] => whole_if(click.len() == 3),
            // Linux's console sends F1 to F5 as `ESC [ [ A` to `ESC [ [ E`.
            [ESC, b'[', b'['] => Held::Unfinished,
            [ESC, b'[', b'[', b'A'..=b'E'] => Held::Whole,
            [ESC, b'[', b'[', _] => Held::SeparateKeys,
            [ESC, _, next] if self.is_esc_handled && !starts_parameters_or_names_a_key(*next) => {
                Held::SeparateKeys
            }
            // Any other key or click: parameters, and one final byte. rxvt ends some keys in `$`.
            [ESC, ..] => match last {
                b'@'..=b'~' => Held::Whole,
                b'$' if self.held[2].is_ascii_digit() => Held::Whole,
                b' '..=b'?' => Held::Unfinished,
                _ => Held::Interrupted,
            },

            character => match str::from_utf8(character) {
                Err(error) if error.error_len().is_none() => Held::Unfinished,
                Err(_) if character.len() > 1 => Held::Interrupted,
                _ => Held::Whole,
            },
        }
    }
}

/// Whether `byte` can follow `ESC [` or `ESC O` in a terminal's sequence. If not, as with `q`, the
/// user typed three keys.
fn starts_parameters_or_names_a_key(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'<'..=b'?' | b'A'..=b'Z' | b'a'..=b'd')
}

#[cfg(test)]
mod tests {
    use crossterm::event::Event as Input;

    use super::*;
    use crate::app::Event;
    use crate::terminal::input::key_of;

    /// Each sequence, and what it means.
    const SEQUENCES: [(&str, &str); 27] = [
        ("\x1b[C", "→"),
        ("\x1bOD", "←"),
        ("\x1b[1;2A", "Shift-↑"),
        ("\x1bO2B", "Shift-↓"),
        ("\x1b[c", "Shift-→"),
        ("\x1b[1;5C", "→"),
        ("\x1b[H", "Home"),
        ("\x1b[1~", "Home"),
        ("\x1bOF", "End"),
        ("\x1b[8~", "End"),
        ("\x1b[3$", "Del"),
        ("\x1b[5~", "PgUp"),
        ("\x1b[6~", "PgDn"),
        ("\x1b[15~", "F5"),
        ("\x1b[15;2~", "F5"),
        ("\x1b[[E", "F5"),
        ("\x1bOP", "That key"),
        ("\x1b[99;5u", "Ctrl-C"),
        ("\x1b[<0;12;5M", "Down(Left) at 11,4"),
        ("\x1b[64;12;5M", "Drag(Left) at 11,4"),
        ("\x1b[Ma,%", "ScrollDown at 11,4"),
        ("\x1b[<35;12;5M", ""),
        ("\x1b[200~q −1\x1b[C\x1b[201~", "paste q −1\x1b[C"),
        ("\x1b]11;rgb:ee/ee/ee\x07", "Light"),
        ("\x1b]11;rgb:11/11/11\x1b\\", "Dark"),
        ("\x1bP>|tmux 3.3\x1b\\", ""),
        ("\x1b[>84;0;0c", ""),
    ];

    fn described(arrival: Arrival) -> String {
        match arrival {
            Arrival::Input(Input::Key(key)) => key_of(key).unwrap().label(false),
            Arrival::Input(Input::Mouse(mouse)) => {
                format!("{:?} at {},{}", mouse.kind, mouse.column, mouse.row)
            }
            Arrival::Input(Input::Paste(text)) => format!("paste {text}"),
            Arrival::Event(Event::Background(background)) => format!("{background:?}"),
            _ => unreachable!(),
        }
    }

    /// What the pieces mean, if each is followed by a silence as long as `pause`.
    fn read(pieces: &[&[u8]], pause: Duration) -> String {
        let mut splitter = Splitter::default();
        let mut arrivals = Vec::new();
        for piece in pieces {
            arrivals.extend(splitter.feed(piece));
            let mut silence = pause;
            while let Some(wait_limit) = splitter.wait_limit().filter(|&time| time <= silence) {
                silence -= wait_limit;
                arrivals.extend(splitter.stop_waiting());
            }
        }
        arrivals.into_iter().map(described).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_sequence_means_the_same_however_it_is_cut() {
        for (sequence, meaning) in SEQUENCES {
            let text = format!("é{sequence}q");
            let expected = format!("é {meaning} q").replace("  ", " ");
            let bytes: Vec<_> = text.as_bytes().chunks(1).collect();
            assert_eq!(read(&[text.as_bytes()], Duration::ZERO), expected);
            assert_eq!(read(&bytes, KEY_DELAY / 2), expected);
        }
    }

    #[test]
    fn a_long_pause_inside_a_sequence_costs_at_most_an_esc() {
        for (sequence, meaning) in SEQUENCES {
            let (esc, rest) = sequence.as_bytes().split_at(1);
            assert_eq!(read(&[esc, rest], LINK_DELAY), format!("Esc {meaning}").trim_end());
            for cut in 3..sequence.len() {
                let (start, end) = sequence.as_bytes().split_at(cut);
                assert_eq!(read(&[start, end], LINK_DELAY / 2), meaning, "{cut}");
            }
        }
        assert_eq!(read(&[b"\x1b", b"[", b"C"], LINK_DELAY / 2), "Esc →");
        assert_eq!(read(&[b"\x1b[", b"6", b"~"], 100 * LINK_DELAY), "PgDn");
    }

    /// tmux holds Esc back, and then sends it together with the next key.
    #[test]
    fn an_esc_just_before_a_sequence_or_a_key_is_a_key_of_its_own() {
        let keys = [("\x1b", "Esc"), ("\r", "Enter"), ("\x03", "Ctrl-C"), ("é", "é"), ("]", "]")];
        for (sequence, meaning) in SEQUENCES.into_iter().chain(keys) {
            let together = format!("\x1b{sequence}");
            let expected = format!("Esc {meaning}");
            assert_eq!(read(&[together.as_bytes()], KEY_DELAY), expected.trim_end());
        }
    }

    #[test]
    fn a_lone_esc_is_prompt_and_the_keys_typed_after_it_still_run() {
        assert_eq!(read(&[b"\x1b"], KEY_DELAY), "Esc");
        assert_eq!(read(&[b"\x1b", b"q"], KEY_DELAY), "Esc q");
        assert_eq!(read(&[b"\x1b", b"]"], KEY_DELAY), "Esc ]");
        assert_eq!(read(&[b"\x1b", b"[", b"q"], KEY_DELAY), "Esc [ q");
        assert_eq!(read(&[b"\x1b", b"[", b"[", b"["], KEY_DELAY), "Esc [ [ [");
        assert_eq!(read(&[b"\x1b", b"[", b"\x1b[C"], KEY_DELAY), "Esc [ →");
        assert_eq!(read(&[b"\x1b", b"[", b"C"], LINK_DELAY), "Esc [ C");
    }

    #[test]
    fn what_is_broken_off_swallows_no_later_key() {
        assert_eq!(read(&[b"\x1b[1;", b"\x03"], KEY_DELAY), "Ctrl-C");
        assert_eq!(read(&[b"\x1b[1;", b"\x1b[C"], KEY_DELAY), "→");
        assert_eq!(read(&[b"\x1b]11;rgb:", b"q"], 2 * LINK_DELAY), "q");
        assert_eq!(read(&[b"\x1b]11;rgb:ee/ee/ee\x1b", b"q"], KEY_DELAY), "Light q");
        assert_eq!(read(&[b"\xff\xc3q"], KEY_DELAY), "q");
    }
}
