//! The page in headless Firefox, which is driven by its Marionette protocol.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::Desk;

/// Firefox picks a free port, and asks the network for nothing.
const PREFERENCES: &str = r#"
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("app.update.disabledForTesting", true);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
"#;
/// As WebDriver names them.
const PAGE_DOWN: char = '\u{e00f}';
const ENTER: char = '\u{e007}';

struct Firefox {
    child: Child,
    connection: BufReader<TcpStream>,
    _profile: TempDir,
}

impl Firefox {
    fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        let mut child = Command::new("firefox-esr")
            .args(["--headless", "--marionette", "--no-remote", "--profile"])
            .arg(profile.path())
            .env("HOME", profile.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let port: u16 = loop {
            assert!(child.try_wait().unwrap().is_none(), "Firefox has gone");
            let written = fs::read_to_string(profile.path().join("MarionetteActivePort"));
            if let Ok(port) = written.unwrap_or_default().trim().parse() {
                break port;
            }
            std::thread::sleep(Duration::from_millis(50));
        };
        let connection = BufReader::new(TcpStream::connect(("127.0.0.1", port)).unwrap());
        let mut firefox = Self { child, connection, _profile: profile };
        let _greeting = firefox.receive();
        firefox.call("WebDriver:NewSession", json!({}));
        firefox
    }

    /// A message is its length, a colon and JSON.
    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.connection.read_until(b':', &mut length).unwrap();
        let length = String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap();
        let mut message = vec![0; length];
        self.connection.read_exact(&mut message).unwrap();
        serde_json::from_slice(&message).unwrap()
    }

    fn send(&mut self, command: &str, parameters: Value) -> std::io::Result<()> {
        let message = json!([0, 1, command, parameters]).to_string();
        write!(self.connection.get_mut(), "{}:{message}", message.len())
    }

    fn call(&mut self, command: &str, parameters: Value) -> Value {
        self.send(command, parameters).unwrap();
        let mut reply = self.receive();
        assert!(reply[2].is_null(), "{command}: {reply}");
        reply[3]["value"].take()
    }

    fn eval(&mut self, expression: &str) -> Value {
        let script = format!("return {expression}");
        self.call("WebDriver:ExecuteScript", json!({"script": script, "args": []}))
    }

    /// The text that can be seen after these keys.
    fn after(&mut self, keys: &[char]) -> String {
        let press = |key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        let presses: Vec<_> = keys.iter().flat_map(press).collect();
        let keyboard = json!({"type": "key", "id": "keyboard", "actions": presses});
        self.call("WebDriver:PerformActions", json!({"actions": [keyboard]}));
        self.eval("document.querySelector('main').innerText").as_str().unwrap().into()
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        if self.send("Marionette:Quit", json!({})).is_err() || std::thread::panicking() {
            let _ = self.child.kill();
        }
        let _ = self.child.wait();
    }
}

#[test]
#[ignore = "needs Firefox"]
fn a_lecture_with_maths_steps_in_firefox() {
    let desk = Desk::new();
    let lecture = "## Rule\n\\[ h = \\frac{a}{b} \\]\n\n\
                   ## Cell\n> step=5..7\n\nWhat is $h_{1,1}$?\n- [x] {dp 1,1}\n- [ ] else\n  > Subtract.";
    desk.write("talk.md", lecture);
    desk.export("-o talk.html --lesson talk.md");
    let mut firefox = Firefox::start();
    let url = format!("file://{}", desk.path("talk.html").display());
    firefox.call("WebDriver:Navigate", json!({"url": url}));

    let is_stacked = "(([a, b]) => a.height > 0 && a.bottom <= b.top + 1)\
        ([...document.querySelector('.current mfrac').children].map((it) => it.getBoundingClientRect()))";
    assert_eq!(firefox.eval(is_stacked), true);
    assert!(firefox.after(&[PAGE_DOWN]).contains("Step 5/14"));
    assert_eq!(
        firefox.eval("document.querySelector('.current .boards g').getBBox().width > 300"),
        true
    );
    assert!(firefox.after(&['4', ENTER]).contains("No. Subtract."));
    let solved = firefox.after(&['1', '1', PAGE_DOWN]);
    assert!(solved.contains("Right: 11") && solved.contains("Step 6/14"), "{solved}");
    assert!(firefox.after(&[PAGE_DOWN]).contains("Step 7/14"));
    assert_eq!(firefox.eval("location.hash"), "#page-2-3");
}
