use super::harness::Harness;
use arcade_api::Key;
use std::time::{Duration, Instant};

/// The sockets are real, so the arcades tick for as long as those take.
#[track_caller]
pub(super) fn tick_until(arcades: &mut [&mut Harness], is_done: impl Fn(&Harness) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while let Some(late) = arcades.iter().find(|arcade| !is_done(arcade)) {
        assert!(Instant::now() < deadline, "gave up at\n{}", late.text());
        arcades.iter_mut().for_each(|arcade| arcade.tick(1));
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Returns the host, and the command that it shows.
fn hosting() -> (Harness, String) {
    hosting_from(Harness::in_menu())
}

pub(super) fn hosting_from(mut host: Harness) -> (Harness, String) {
    host.click("host online");
    host.press(Key::DELETE);
    host.type_text("127.0.0.1:0");
    host.press(Key::ENTER);
    let text = host.text();
    let command = text[text.find("arcade join").unwrap()..].split("  ").next().unwrap().to_owned();
    (host, command)
}

fn joining(command: &str) -> Harness {
    joining_from(Harness::in_menu(), command)
}

fn joining_from(mut guest: Harness, command: &str) -> Harness {
    guest.click("join a match");
    guest.type_text(command);
    guest.press(Key::ENTER);
    guest
}

pub(super) fn in_a_match() -> (Harness, Harness) {
    match_between(Harness::in_menu(), Harness::in_menu())
}

pub(super) fn match_between(host: Harness, guest: Harness) -> (Harness, Harness) {
    let (mut host, command) = hosting_from(host);
    let mut guest = joining_from(guest, &command);
    tick_until(&mut [&mut host, &mut guest], |arcade| {
        arcade.app.activity().is_steered && !arcade.shows("You are")
    });
    (host, guest)
}

#[test]
fn the_lobby_refuses_what_would_leave_it_but_for_its_own_way_out() {
    let (mut host, _) = hosting();
    host.function_key(8);
    host.assert_shows("Restart does nothing in a network match.");
    host.function_key(1);
    host.press(Key::ESCAPE);
    host.assert_shows("Waiting for player 2");
    host.press(Key::ESCAPE);
    assert!(host.shows("HIGH SCORES") && !host.shows("HOSTING"));
}

#[test]
fn a_wrong_code_leads_back_to_the_form() {
    let (mut host, command) = hosting();
    let mut guest = joining(&format!("{command}X"));
    tick_until(&mut [&mut guest], |guest| guest.shows("wrong code"));
    guest.assert_shows("JOIN A MATCH");
    tick_until(&mut [&mut host], |host| host.shows("tried a wrong code"));
}

#[test]
fn a_match_goes_on_while_a_lib_opens_and_ends_in_a_rematch() {
    let (mut host, mut guest) = in_a_match();
    host.function_key(3);
    guest.press(Key::SPACE);
    tick_until(&mut [&mut host, &mut guest], |arcade| arcade.shows("score 10."));
    host.open_lib();
    guest.press(Key::LEFT);
    tick_until(&mut [&mut host, &mut guest], |arcade| arcade.shows("MATCH OVER"));
    host.function_key(8);
    tick_until(&mut [&mut guest], |guest| guest.shows("Ann wants a rematch!"));
    guest.function_key(8);
    tick_until(&mut [&mut host, &mut guest], |arcade| {
        arcade.shows("You are player") && arcade.shows("score 0.")
    });
}

#[test]
fn a_player_who_leaves_ends_the_match_for_the_other() {
    let (mut host, mut guest) = in_a_match();
    guest.function_key(9);
    guest.assert_shows("HIGH SCORES");
    tick_until(&mut [&mut host], |host| host.shows("Ann has left"));
}
