//! Taking the terminal over, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::Once;

use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;

use crate::app::App;
use crate::ui::{self, Audience, Drawn};

pub struct Screen {
    /// Dropping a `Terminal` prints to standard error if the window is gone, and that would abort.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Screen {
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
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let screen =
            Self { terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(out))?) };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
        // Older Windows consoles lack it, and deliver a paste as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(screen)
    }

    pub fn draw(&mut self, app: &App) -> io::Result<Drawn> {
        let mut drawn = Drawn::default();
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        self.terminal.draw(|frame| drawn = ui::draw(app, frame.buffer_mut(), Audience::User))?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)?;
        Ok(drawn)
    }

    pub fn size(&self) -> io::Result<Size> {
        self.terminal.size()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // In a panic the hook has done it, and doing it again would move the cursor off the report.
        if !std::thread::panicking() {
            restore();
        }
    }
}

/// Each step is tried on its own, since the terminal may be half gone.
fn restore() {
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
            let _screen = super::Screen::open().unwrap();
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
