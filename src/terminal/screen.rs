//! Taking the terminal over, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::app::{App, FrameReport, ScreenSize};
use crate::ui::{self, Audience, Drawn};

/// Shared with the panic hook. Restoring twice would move the cursor off a panic's report.
static IS_TAKEN_OVER: AtomicBool = AtomicBool::new(false);

/// The terminal while the app has it. This stands in for ratatui's `Terminal`, which believes a
/// size of 0×0, and aborts if it is dropped after the window has closed.
pub struct FullScreen {
    backend: CrosstermBackend<BufWriter<Stdout>>,
    /// What the terminal shows, if we can be sure of it.
    shown: Option<Buffer>,
}

impl FullScreen {
    /// Takes the terminal over, and sees that it is given back on a drop or a panic.
    pub fn open() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        // NO_COLOR has chosen the theme by now, and the user may choose another.
        crossterm::style::force_color_output(true);
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let mut screen = Self { backend, shown: None };
        screen.enter()?;
        Ok(screen)
    }

    /// Switches the terminal to raw mode and the alternate screen, with the mouse and pastes on.
    pub fn enter(&mut self) -> io::Result<()> {
        self.forget_last_frame();
        terminal::enable_raw_mode()?;
        IS_TAKEN_OVER.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, Hide)?;
        // While the mouse is reported, GNU screen holds a lone Esc back until the next key.
        if std::env::var_os("STY").is_none() {
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        // Older Windows consoles lack it, and deliver a paste as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(())
    }

    /// Gives the terminal back as it was, until the next [`Self::enter`].
    pub fn leave(&mut self) {
        restore();
    }

    /// The next frame is drawn whole, since the terminal may have cut or rewrapped this one.
    pub fn forget_last_frame(&mut self) {
        self.shown = None;
    }

    /// Puts `text` on the clipboard. A terminal that has none, or guards it, ignores this.
    pub fn copy(&mut self, text: &str) {
        let _ = execute!(self.backend, CopyToClipboard::to_clipboard_from(text));
    }

    /// Draws the app, sending only the cells that changed, and tells how the frame was laid out.
    pub fn draw(&mut self, app: &App) -> io::Result<(FrameReport, Drawn)> {
        let screen = size();
        let area = Rect::new(0, 0, screen.columns, screen.lines);
        let mut buffer = Buffer::empty(area);
        let drawn = ui::draw(app, &mut buffer, Audience::User);

        queue!(self.backend, BeginSynchronizedUpdate)?;
        let shown = match self.shown.take().filter(|shown| shown.area == area) {
            Some(shown) => shown,
            None => {
                queue!(self.backend, Clear(ClearType::All))?;
                Buffer::empty(area)
            }
        };
        self.backend.draw(shown.diff(&buffer).into_iter())?;
        execute!(self.backend, EndSynchronizedUpdate)?;
        self.shown = Some(buffer);

        let is_cramped = screen.columns < ui::SMALLEST.0 || screen.lines < ui::SMALLEST.1;
        let Drawn { window, scrolled, screenfuls, .. } = drawn;
        Ok((FrameReport { screen, is_cramped, window, scrolled, screenfuls }, drawn))
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

/// The size of the terminal, or 80×24 where it reports 0×0, as a serial line or a container may.
fn size() -> ScreenSize {
    // Where the size is 0×0, `terminal::size` starts `tput` twice, which is too slow for a frame.
    #[cfg(unix)]
    let reported = terminal::window_size().map(|size| (size.columns, size.rows));
    #[cfg(not(unix))]
    let reported = terminal::size();
    match reported {
        Ok((columns @ 1.., lines @ 1..)) => ScreenSize { columns, lines },
        _ => ScreenSize::default(),
    }
}

/// Puts the terminal back as it was. Each step is tried on its own, since the terminal may be half gone.
fn restore() {
    if !IS_TAKEN_OVER.swap(false, Ordering::SeqCst) {
        return;
    }
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), EndSynchronizedUpdate, LeaveAlternateScreen, Show);
    let _ = terminal::disable_raw_mode();
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// The app has no way to panic on request, so the test runs itself again in a terminal.
    #[test]
    fn a_panic_restores_the_terminal_and_is_readable() {
        const INSIDE: &str = "DUNGEON_TEST_PANIC";
        if std::env::var_os(INSIDE).is_some() {
            let _screen = super::FullScreen::open().unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize { rows: 60, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_restores_the_terminal"]);
        command.env(INSIDE, "1");
        command.env("RUST_BACKTRACE", "0");
        let cooked = pty.master.get_termios();
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert!(!child.wait().unwrap().success());

        let mut parser = vt100::Parser::new(60.try_into().unwrap(), 80.try_into().unwrap(), 0);
        parser.process(&output);
        let screen = parser.screen();
        assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"));
        assert!(
            !screen.alternate_screen()
                && !screen.bracketed_paste()
                && screen.contents().contains("on purpose")
        );
        assert_eq!(pty.master.get_termios(), cooked);
    }
}
