//! What the terminal can show, and whether it is light or dark.
//!
//! The reply about the background comes among the keys, and the reader picks it out. A library that
//! reads the terminal by itself would swallow the keys typed meanwhile, hold the start up where no
//! reply comes, and let a late reply run as commands.

use std::env;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crate::app::ColourDepth;

/// How long a terminal at the end of a slow line may take to reply.
const TIME_TO_REPLY: Duration = Duration::from_secs(1);

/// Whether to draw in RGB or in indexed colours, by what the environment says of the terminal.
/// RGB garbles the screen of a terminal that lacks it, so it is sent only where it is claimed.
pub fn depth() -> ColourDepth {
    let is_claimed = env::var("COLORTERM").is_ok_and(|is| is == "truecolor" || is == "24bit");
    let is_windows_terminal = env::var_os("WT_SESSION").is_some();
    if (is_claimed || is_windows_terminal) && !is_inside_gnu_screen() {
        ColourDepth::TrueColour
    } else {
        ColourDepth::Indexed
    }
}

/// Whether we seem to run in GNU screen, where a claim of RGB cannot be trusted.
/// GNU screen 4 has no RGB, yet passes on the claim of the terminal around it. It sets `STY`, which
/// ssh and sudo drop, and a `TERM` of `screen…`, which tmux may set too.
fn is_inside_gnu_screen() -> bool {
    let is_named_screen = env::var("TERM").is_ok_and(|name| name.starts_with("screen"));
    env::var_os("STY").is_some() || (is_named_screen && env::var_os("TMUX").is_none())
}

/// Asks the terminal for its background, and gives the time by which the reply is due. Windows'
/// console and terminals that are known not to reply are not asked.
pub fn ask_for_background() -> io::Result<Option<Instant>> {
    if !cfg!(unix) || !env::var("TERM").is_ok_and(|name| name != "dumb" && name != "linux") {
        return Ok(None);
    }
    // The question ends in BEL. To one that ends in `ESC \`, urxvt replies with a bare ESC.
    write!(io::stdout(), "\x1b]11;?\x07")?;
    io::stdout().flush()?;
    Ok(Some(Instant::now() + TIME_TO_REPLY))
}
