//! These helpers play the vault game, and read what is stored through `arcade saves`.

use crate::witness::wait_until_running;
use arcade_tests::{Home, Tty, keys, wait_for, wait_until};
use serde_json::Value;

pub const SCORE: &str = " ";
pub const WRITE: &str = "c";
pub const WRITE_AND_NAME: &str = "\t";
pub const END: &str = "x";
pub const CRASH: &str = "v";

#[track_caller]
pub fn start(home: &Home, options: &str) -> Tty {
    let tty = home.play(&format!("terminal --game vault --sound off {options}"));
    wait_until_running(&tty);
    tty
}

/// Returns the number after `word` on the first row.
#[track_caller]
pub fn shown(tty: &Tty, word: &str) -> u64 {
    let number =
        || tty.first_row().split_once(word)?.1.rsplit_once('.')?.0.split_whitespace().next()?.parse().ok();
    wait_for(|| format!("{word} on:\n{}", tty.text()), number)
}

/// Presses a key that changes the number after `word`, and returns the new one.
#[track_caller]
pub fn press(tty: &Tty, key: &str, word: &str) -> u64 {
    let before = shown(tty, word);
    tty.send(key);
    wait_for(
        || format!("another {word} on:\n{}", tty.text()),
        || Some(shown(tty, word)).filter(|now| *now != before),
    )
}

/// Skips the countdown that follows a load or a pause.
#[track_caller]
pub fn resume(tty: &Tty) {
    tty.send(keys::ENTER);
    wait_until_running(tty);
}

#[track_caller]
pub fn quit(mut tty: Tty) {
    tty.send(keys::CTRL_C);
    assert_eq!(tty.wait_for_exit(), Some(0), "{}", tty.text());
}

/// Returns the saves of one kind, newest first.
pub fn saves(home: &Home, kind: &str) -> Vec<Value> {
    home.json("saves list").as_array().unwrap().iter().filter(|save| save["kind"] == kind).cloned().collect()
}

pub fn scores_of(home: &Home, kind: &str) -> Vec<u64> {
    saves(home, kind).iter().map(|save| save["score"].as_u64().unwrap()).collect()
}

pub fn exported(home: &Home, save: &Value) -> Vec<u8> {
    let output = home.command(&format!("./arcade saves export {} exported", save["id"])).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let bytes = std::fs::read(home.path("exported")).unwrap();
    std::fs::remove_file(home.path("exported")).unwrap();
    bytes
}

pub fn battery_in(home: &Home, save: &Value) -> u64 {
    String::from_utf8(exported(home, save)).unwrap().parse().unwrap()
}

/// Returns each version of the battery, newest first, with the reason why it is not the current one.
pub fn batteries(home: &Home) -> Vec<(u64, String)> {
    let version =
        |save: &Value| (battery_in(home, save), save["reason"].as_str().unwrap_or_default().to_owned());
    saves(home, "memory").iter().map(version).collect()
}

/// Writes the battery, and waits until that is stored.
#[track_caller]
pub fn write(home: &Home, tty: &Tty) -> u64 {
    let battery = press(tty, WRITE, "battery");
    wait_until("the battery to be stored", || {
        saves(home, "memory").first().is_some_and(|save| battery_in(home, save) == battery)
    });
    battery
}

/// Waits for a dialog or a rewind's sign to give way to the countdown.
#[track_caller]
pub fn wait_for_the_countdown(tty: &Tty) {
    let is_there =
        |text: String| text.contains('╭') && ["◀◀", "Menu"].iter().all(|other| !text.contains(other));
    wait_for(|| format!("the countdown on:\n{}", tty.text()), || is_there(tty.text()).then_some(()));
}
