//! Noticing that a file was saved. It looks at the name, so an editor may replace the file.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

use super::arrival::Arrival;
use crate::app::Event;

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// Watches until it is dropped.
pub struct Watcher {
    _alive: Sender<()>,
}

/// The file's time and size, which change when it is saved.
fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((file.modified().ok()?, file.len()))
}

impl Watcher {
    /// Starts a thread that sends the file's bytes to `arrivals` each time that it is saved.
    pub fn start(path: PathBuf, arrivals: Sender<Arrival>) -> io::Result<Self> {
        // Nothing is sent on this channel: dropping the watcher closes it, which ends the thread.
        let (alive, dropped) = channel();
        let mut last_reported = stamp(&path);
        std::thread::Builder::new().spawn(move || {
            let mut last_seen = last_reported;
            while dropped.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                let now = stamp(&path);
                // An editor may empty the file and then fill it, so it has to stand still first.
                let is_saved = now.is_some() && now == last_seen && now != last_reported;
                if is_saved && let Ok(bytes) = fs::read(&path) {
                    last_reported = now;
                    let _ = arrivals.send(Arrival::Event(Event::FileChanged(path.clone(), bytes)));
                }
                last_seen = now;
            }
        })?;
        Ok(Self { _alive: alive })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_noticed_in_place_and_by_renaming() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("watched");
        fs::write(&path, "old").unwrap();
        let (arrivals, inbox) = channel();
        let watcher = Watcher::start(path.clone(), arrivals).unwrap();
        let await_text = |text: &str| {
            while !matches!(inbox.recv_timeout(Duration::from_secs(60)).unwrap(),
                Arrival::Event(Event::FileChanged(_, bytes)) if bytes == text.as_bytes())
            {
            }
        };
        fs::write(&path, "in place").unwrap();
        await_text("in place");
        crate::system::files::write_whole(&path, |out| Ok(out.write_all(b"renamed")?)).unwrap();
        await_text("renamed");
        drop(watcher);
        assert!(inbox.recv().is_err());
    }
}
