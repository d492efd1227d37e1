//! A program in a pseudo-terminal, and the screen that it draws.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

pub const DUNGEON: &str = env!("CARGO_BIN_EXE_dungeon");
/// Only a failure ever waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    #[allow(dead_code, reason = "the benchmark has no use for it")]
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    pub parser: vt100::Parser,
    pub output: Receiver<Vec<u8>>,
    keyboard: Box<dyn Write + Send>,
    own_state: Option<TempDir>,
}

pub fn blank_screen(cols: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0)
}

impl Pty {
    /// The program starts with no memory, and leaves the user's alone.
    pub fn spawn(command: CommandBuilder, cols: u16, rows: u16) -> Self {
        let state = tempfile::tempdir().unwrap();
        let mut pty = Self::spawn_with_state(command, state.path(), cols, rows);
        pty.own_state = Some(state);
        pty
    }

    pub fn spawn_with_state(
        mut command: CommandBuilder,
        state: &Path,
        cols: u16,
        rows: u16,
    ) -> Self {
        command.env(if cfg!(windows) { "APPDATA" } else { "XDG_STATE_HOME" }, state);
        let pair =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        command.env("TERM", "xterm-256color");
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        // On macOS a program does not finish exiting until its terminal has been read to the end.
        // So the reading goes on even when nobody listens.
        std::thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(len @ 1..) = reader.read(&mut chunk) {
                let _ = sender.send(chunk[..len].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            master: pair.master,
            child,
            parser: blank_screen(cols, rows),
            output,
            keyboard,
            own_state: None,
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn wait_until(
        &mut self,
        what: &str,
        is_there: impl Fn(&vt100::Screen) -> bool,
    ) -> &mut Self {
        while !is_there(self.parser.screen()) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("no {what} in\n{}", self.parser.screen().contents()),
            }
        }
        self
    }

    /// Reads all that the program still writes, and returns its exit status.
    #[allow(dead_code, reason = "the benchmark has no use for it")]
    pub fn wait_for_exit(&mut self) -> u32 {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => {
                    return self.child.wait().unwrap().exit_code();
                }
                Err(RecvTimeoutError::Timeout) => {
                    panic!("no end to\n{}", self.parser.screen().contents())
                }
            }
        }
    }

    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |screen| screen.contents().contains(text))
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
