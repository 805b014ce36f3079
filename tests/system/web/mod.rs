//! These tests cover the lib `web`, in headless Chromium and with a client of their own.

mod guests;
mod guests_in_chromium;
mod owner;
mod owner_in_chromium;
mod server;

use arcade_tests::{Home, Link, Tty};
use std::os::unix::fs::PermissionsExt;

/// Returns a home whose browser only notes each link in the file `opened`. Its folder `assets` has the witness's tone.
fn home(plugins: &str) -> Home {
    let home = crate::sound::recording_home(&format!("web {plugins}"));
    home.write("opened", "");
    home.write("browser", "#!/bin/sh\necho \"$1\" >>opened\n");
    std::fs::set_permissions(home.path("browser"), PermissionsExt::from_mode(0o755)).unwrap();
    let browser = home.path("browser");
    home.set("BROWSER", browser)
}

/// Starts the arcade in the terminal, with the invitation showing.
pub fn share(home: &Home, arguments: &str) -> (Tty, Link) {
    let tty = home.play(&format!("terminal --player Sam --sound off --share 127.0.0.1:0 {arguments}"));
    tty.wait_for("INVITATION");
    (tty, Link::logged(home, 1))
}

/// Returns whether any sample in µ-law is above a sixteenth of the full scale.
fn is_loud(samples: &[u8]) -> bool {
    samples.iter().any(|byte| byte & 0x7f < 0x40)
}
