//! Headless Chromium, driven through a pipe by its DevTools protocol.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::Desk;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --remote-debugging-pipe";

pub struct Chromium {
    child: Child,
    commands: ChildStdin,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    /// All that it has said unasked.
    events: Vec<Value>,
    _profile: TempDir,
}

impl Chromium {
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        // It reads descriptor 3 and writes descriptor 4, which only a shell can safely arrange.
        let mut child = Command::new("sh")
            .args(["-c", r#"exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1"#, "sh"])
            .args(FLAGS.split(' '))
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg("about:blank")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (commands, replies) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let replies = BufReader::new(replies);
        let mut chromium =
            Self { child, commands, replies, session: None, events: Vec::new(), _profile: profile };
        let tab = chromium.call("Target.createTarget", json!({"url": "about:blank"}));
        let tab = json!({"targetId": tab["targetId"], "flatten": true});
        chromium.session = Some(chromium.call("Target.attachToTarget", tab)["sessionId"].take());
        for domain in ["Page", "Network", "Runtime", "Log"] {
            chromium.call(&format!("{domain}.enable"), json!({}));
        }
        chromium
    }

    fn receive(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        assert_eq!(message.pop(), Some(0), "Chromium has gone, or is not installed");
        serde_json::from_slice(&message).unwrap()
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut command = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        write!(self.commands, "{command}\0").unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == 1 {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn open(&mut self, path: &Path, fragment: &str) {
        let url = format!("file://{}{fragment}", path.display());
        // Otherwise a change of fragment alone would not load the file again.
        self.call("Page.navigate", json!({"url": "about:blank"}));
        self.call("Page.navigate", json!({"url": url}));
        self.wait_until("document.readyState == 'complete' && location.protocol == 'file:'");
    }

    pub fn reload(&mut self) {
        self.eval("window.isStale = true");
        self.call("Page.reload", json!({}));
        self.wait_until("!window.isStale && document.readyState == 'complete'");
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut outcome = self.call("Runtime.evaluate", params);
        assert!(outcome["exceptionDetails"].is_null(), "{expression}: {outcome}");
        outcome["result"]["value"].take()
    }

    pub fn wait_until(&mut self, condition: &str) {
        for _ in 0..3000 {
            if self.eval(condition) == true {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        panic!("never true: {condition}");
    }

    /// The text that can be seen.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({selector:?}).innerText"));
        text.as_str().unwrap().into()
    }

    pub fn press(&mut self, key: &str) {
        let text = match key {
            "Enter" => "\r",
            _ if key.len() == 1 => key,
            _ => "",
        };
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key, "text": text}));
        self.call("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key}));
    }

    /// With the mouse, in the middle of the element.
    pub fn click(&mut self, selector: &str) {
        let element = format!("document.querySelector({selector:?})");
        self.eval(&format!("{element}.scrollIntoView({{block: 'nearest'}})"));
        let area = self.eval(&format!("{element}.getBoundingClientRect().toJSON()"));
        let [x, y] = [("left", "right"), ("top", "bottom")]
            .map(|(from, to)| area[from].as_f64().unwrap().midpoint(area[to].as_f64().unwrap()));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    /// As the print dialog would, on the paper that the page asks for.
    fn print(&mut self, path: &Path) {
        let pdf = self.call("Page.printToPDF", json!({"preferCSSPageSize": true}));
        let mut decoder = Command::new("base64");
        decoder.arg("-d").stdin(Stdio::piped()).stdout(std::fs::File::create(path).unwrap());
        let mut decoder = decoder.spawn().unwrap();
        decoder.stdin.take().unwrap().write_all(pdf["data"].as_str().unwrap().as_bytes()).unwrap();
        assert!(decoder.wait().unwrap().success());
    }

    /// The text of each printed page.
    pub fn printed(&mut self, desk: &Desk) -> Vec<String> {
        self.print(&desk.path("a.pdf"));
        let text = desk.run("pdftotext", "-raw a.pdf -", 0);
        text.split_terminator('\u{c}').map(String::from).collect()
    }

    /// Every request but for an HTML file, every uncaught error and every complaint in the log.
    pub fn trouble(&self) -> Vec<&Value> {
        let is_trouble = |event: &&Value| match event["method"].as_str() {
            Some("Network.requestWillBeSent") => {
                let url = event["params"]["request"]["url"].as_str().unwrap();
                !(url.starts_with("file:") && url.ends_with(".html") || url.starts_with("data:"))
            }
            method => matches!(method, Some("Runtime.exceptionThrown" | "Log.entryAdded")),
        };
        self.events.iter().filter(is_trouble).collect()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        let _ = write!(self.commands, "{}\0", json!({"id": 1, "method": "Browser.close"}));
        let _ = self.child.wait();
    }
}
