//! This module drives a headless Chromium by its DevTools protocol.

use crate::{ChildGuard, wait_for};
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

const PROGRAMS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];
/// It may look up no name, so it reaches nothing but the addresses that a test gives it.
const FLAGS: [&str; 10] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-port=0",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

pub struct Browser {
    socket: RefCell<WebSocket<TcpStream>>,
    last_id: Cell<u64>,
    /// These are the pages' uncaught errors, and what their policy has blocked.
    errors: RefCell<Vec<String>>,
    _process: ChildGuard,
    _profile: TempDir,
}

pub struct Tab<'a> {
    browser: &'a Browser,
    session: Value,
}

impl Browser {
    pub fn start() -> Self {
        let folders = std::env::var_os("PATH").unwrap();
        let mut paths =
            std::env::split_paths(&folders).flat_map(|folder| PROGRAMS.map(|name| folder.join(name)));
        let (program, profile) =
            (paths.find(|path| path.is_file()).expect("install Chromium"), TempDir::new().unwrap());
        let mut command = Command::new(program);
        command.args(FLAGS).arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium does not start as root with its sandbox.
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let process = ChildGuard::start(command.stdout(Stdio::null()).stderr(Stdio::null()));
        let read_address = || {
            let text = std::fs::read_to_string(profile.path().join("DevToolsActivePort")).ok()?;
            text.split_once('\n').map(|(port, path)| (format!("127.0.0.1:{port}"), path.trim().to_owned()))
        };
        let (address, path) = wait_for(|| "Chromium to start".to_owned(), read_address);
        let stream = TcpStream::connect(&address).unwrap();
        stream.set_nodelay(true).and(stream.set_read_timeout(Some(Duration::from_secs(60)))).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{address}{path}"), stream).unwrap();
        Self {
            socket: socket.into(),
            last_id: 0.into(),
            errors: RefCell::default(),
            _process: process,
            _profile: profile,
        }
    }

    /// Returns a blank tab with this size, in a window of its own.
    pub fn tab(&self, (width, height): (u32, u32), is_phone: bool) -> Tab<'_> {
        let target = self.call(None, "Target.createTarget", json!({"url": "about:blank", "newWindow": true}));
        let attached = self.call(
            None,
            "Target.attachToTarget",
            json!({"targetId": target["targetId"], "flatten": true}),
        );
        let tab = Tab { browser: self, session: attached["sessionId"].clone() };
        ["Page.enable", "Runtime.enable", "Log.enable"]
            .into_iter()
            .for_each(|method| drop(tab.call(method, json!({}))));
        tab.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        tab.call("Emulation.setTouchEmulationEnabled", json!({"enabled": is_phone, "maxTouchPoints": 5}));
        tab.resize((width, height), is_phone);
        tab
    }

    pub fn errors(&self) -> Vec<String> {
        self.errors.borrow().clone()
    }

    #[track_caller]
    fn call(&self, session: Option<&Value>, method: &str, parameters: Value) -> Value {
        let mut reply = self.try_call(session, method, parameters);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].take()
    }

    fn try_call(&self, session: Option<&Value>, method: &str, parameters: Value) -> Value {
        let (id, mut socket) = (self.last_id.get() + 1, self.socket.borrow_mut());
        self.last_id.set(id);
        let mut request = json!({"id": id, "method": method, "params": parameters});
        session.into_iter().for_each(|session| request["sessionId"] = session.clone());
        socket.send(Message::text(request.to_string())).unwrap();
        loop {
            let reply: Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap();
            if reply["id"] == id {
                return reply;
            } else if reply["method"] == "Runtime.exceptionThrown"
                || reply["params"]["entry"]["source"] == "security"
            {
                self.errors.borrow_mut().push(reply["params"].to_string());
            }
        }
    }
}

impl Tab<'_> {
    #[track_caller]
    pub fn call(&self, method: &str, parameters: Value) -> Value {
        self.browser.call(Some(&self.session), method, parameters)
    }

    pub fn resize(&self, (width, height): (u32, u32), is_phone: bool) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Runs `script` in each page that this tab loads, before the page's own.
    pub fn prepare(&self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
    }

    pub fn go_to(&self, url: &str) {
        self.call("Page.navigate", json!({"url": url}));
    }

    /// Returns null if the expression throws, as it may while a page loads.
    pub fn evaluate(&self, expression: &str) -> Value {
        let request = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        self.browser.try_call(Some(&self.session), "Runtime.evaluate", request)["result"]["result"]["value"]
            .take()
    }

    #[track_caller]
    pub fn wait_until(&self, condition: &str) {
        wait_for(
            || format!("{condition} in a page that says: {}", self.text()),
            || (self.evaluate(condition) == true).then_some(()),
        );
    }

    /// Returns the text that shows.
    pub fn text(&self) -> String {
        self.evaluate("document.body.innerText").as_str().unwrap_or_default().to_owned()
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        wait_for(|| format!("{text:?} in: {}", self.text()), || self.text().contains(text).then_some(()));
    }

    /// Waits for an element to show, and returns its left edge, top edge, width and height.
    #[track_caller]
    pub fn area_of(&self, selector: &str) -> [f64; 4] {
        let find = format!(
            "(box => [box.x, box.y, box.width, box.height])(document.querySelector({selector:?}).getBoundingClientRect())"
        );
        let shown =
            || serde_json::from_value::<[f64; 4]>(self.evaluate(&find)).ok().filter(|area| area[2] > 0.0);
        wait_for(|| format!("{selector} in: {}", self.text()), shown)
    }

    #[track_caller]
    pub fn middle_of(&self, selector: &str) -> (f64, f64) {
        let [left, top, width, height] = self.area_of(selector);
        (left + width / 2.0, top + height / 2.0)
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.click_at(self.middle_of(selector));
    }

    pub fn click_at(&self, (x, y): (f64, f64)) {
        for (kind, buttons) in [("mousePressed", 1), ("mouseReleased", 0)] {
            let event =
                json!({"type": kind, "x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// `key` is what the key types or is called, and `place` is its `KeyboardEvent.code`.
    pub fn key(&self, (key, place): (&str, &str), is_down: bool) {
        let kind = if is_down { "rawKeyDown" } else { "keyUp" };
        self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key, "code": place}));
    }

    /// Presses and releases a key that has the same name as its place, such as `Enter`.
    pub fn press(&self, name: &str) {
        [true, false].into_iter().for_each(|is_down| self.key((name, name), is_down));
    }

    /// `phase` is `Start`, `Move` or `End`. Each finger has its number and its place.
    pub fn touch(&self, phase: &str, fingers: &[(u32, (f64, f64))]) {
        let points = Value::from_iter(fingers.iter().map(|(id, (x, y))| json!({"id": id, "x": x, "y": y})));
        self.call(
            "Input.dispatchTouchEvent",
            json!({"type": format!("touch{phase}"), "touchPoints": points}),
        );
    }
}
