use super::harness::{Harness, catalog};
use super::online::{hosting_from, match_between};
use crate::app::{OutputInfo, OutputRole, ShareEvent};
use crate::plugin::linked_game;
use arcade_api::prelude::*;
use arcade_api::{GamepadButton, Key};
use serde::{Deserialize, Serialize};

/// It shows which pads hold Up, and A wins.
#[derive(Serialize, Deserialize)]
struct Table([bool; 4]);

impl Game for Table {
    const INFO: GameInfo = GameInfo::new("table", "Table")
        .modes(&[Mode::new("three", "Three").players(3), Mode::new("solo", "Solo")]);
    const SAVE: Option<Saver<Self>> = Saver::serde(1);

    fn new(_: &Setup) -> Result<Self> {
        Ok(Self([false; 4]))
    }

    fn tick(&mut self, input: &Input, cx: &mut Context) {
        self.0 = input.pads.map(|pad| pad.is_down(Buttons::UP));
        if let Some(pad) = input.pads.iter().position(|pad| pad.was_pressed(Buttons::A)) {
            cx.set_score(70);
            cx.end_match(Some(pad));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.draw(Text::new(format!("up {:?}", self.0.map(u8::from))).at_cell(0, 1));
        canvas.draw(Text::new("<PLAYER 2>").with_player_names().at_cell(0, 2));
    }
}

/// Returns an arcade in its menu, whose guests are numbered from 1.
fn with_guests(names: &[&str], with_table: bool) -> Harness {
    let mut catalog = catalog();
    (catalog.libs[3].info.is_remote, catalog.libs[3].info.roles) = (true, Roles::DISPLAY | Roles::GUESTS);
    if with_table {
        catalog.games = vec![linked_game::<Table>()];
    }
    let mut arcade = Harness::with_catalog(catalog, tempfile::tempdir().unwrap());
    arcade.press(Key::PAGE_DOWN);
    arcade.click("Only this computer");
    assert!(arcade.effects().contains(&"share third on 127.0.0.1:0".to_owned()));
    arcade.share_event(ShareEvent::Listening("http://127.0.0.1:9/#secret".into()));
    arcade.press(Key::ESCAPE);
    (1..).zip(names).for_each(|(guest, name)| arcade.share_event(ShareEvent::Joined(guest, (*name).into())));
    arcade
}

fn seat(arcade: &mut Harness, guest: u32) {
    ask(arcade, guest);
    arcade.press(Key::typing('y'));
}

fn ask(arcade: &mut Harness, guest: u32) {
    arcade.share_event(ShareEvent::Input(Event::pad_request(guest, true)));
}

fn hold(arcade: &mut Harness, guest: u32, button: GamepadButton, is_down: bool) {
    arcade.share_event(ShareEvent::Input(Event::gamepad_button(guest, button, is_down)));
    arcade.tick(1);
}

fn play(arcade: &mut Harness) {
    arcade.function_key(8);
    arcade.skip_countdown();
    arcade.tick(1);
}

fn seen_by_guests(arcade: &Harness) -> String {
    arcade.text_of(&OutputInfo { role: OutputRole::Spectator, is_remote: true, ..OutputInfo::default() })
}

fn statuses(arcade: &mut Harness) -> Vec<String> {
    arcade.effects().into_iter().filter(|effect| effect.starts_with("guest")).collect()
}

#[test]
fn guests_see_the_same_whichever_dialog_or_notice_the_host_has() {
    let mut arcade = with_guests(&["Bob"], false);
    let waiting_room = seen_by_guests(&arcade);
    assert!(
        waiting_room.contains("Ann is choosing a game") && waiting_room.contains("Bob"),
        "{waiting_room}"
    );
    for (key, private) in
        [(Key::function(10), "SETTINGS"), (Key::PAGE_DOWN, "#secret"), (Key::function(12), "Saved /")]
    {
        arcade.press(key);
        arcade.assert_shows(private);
        assert_eq!(seen_by_guests(&arcade), waiting_room);
        arcade.function_key(9);
    }
    arcade.press(Key::DOWN);
    let with_reader = seen_by_guests(&arcade);
    arcade.press(Key::ENTER);
    arcade.assert_shows("CHOOSE A FILE");
    assert_eq!(seen_by_guests(&arcade), with_reader);
    arcade.press(Key::ESCAPE);
    arcade.press(Key::UP);
    let (mut arcade, _) = hosting_from(arcade);
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    assert_eq!(
        words(&seen_by_guests(&arcade)),
        words(&waiting_room).replace("choosing a game", "waiting for a match")
    );

    arcade.function_key(9);
    play(&mut arcade);
    let game = seen_by_guests(&arcade);
    arcade.function_key(12);
    assert_eq!((seen_by_guests(&arcade), game.trim()), (game.clone(), "tick 1, score 0."));
    arcade.press(Key::ESCAPE);
    let paused = seen_by_guests(&arcade);
    arcade.function_key(10);
    assert!(paused.contains("Waiting for Ann") && seen_by_guests(&arcade) == paused, "{paused}");
    play(&mut arcade);
    arcade.play(Key::RIGHT);
    arcade.assert_shows("on request");
    let failed = seen_by_guests(&arcade);
    assert!(
        failed.contains("has stopped") && !failed.contains('/') && !failed.contains("request"),
        "{failed}"
    );
}

#[test]
fn pads_go_to_those_who_asked_first_and_the_hosts_own_last() {
    let mut arcade = with_guests(&["Bob", "Cy", "Di", "Ed"], true);
    play(&mut arcade);
    for guest in [2, 1, 3, 4] {
        ask(&mut arcade, guest);
        arcade.tick(1);
    }
    statuses(&mut arcade);
    for request in ["Cy asks for pad 2.", "Bob asks for pad 3.", "Di asks for your pad."] {
        arcade.assert_shows(request);
        // The second press must not answer the next request.
        (0..2).for_each(|_| arcade.press(Key::typing('y')));
        arcade.wait(1);
    }
    let told = [
        "guest 2: player 2, flags 0",
        "guest 1: player 3, flags 0",
        "guest 3: player 1, flags 0",
        "guest 4: player 0, flags 0",
    ];
    assert_eq!(statuses(&mut arcade), told);
    arcade.play(Key::UP);
    [1, 4].into_iter().for_each(|guest| hold(&mut arcade, guest, GamepadButton::UP, true));
    arcade.assert_shows("up [0, 0, 1, 0]");
    arcade.assert_shows("   <CY>");
    hold(&mut arcade, 2, GamepadButton::A, true);
    arcade.assert_shows("★ CY WINS ★");
    assert!(seen_by_guests(&arcade).contains("★ CY WINS ★"));
    arcade.function_key(9);
    arcade.assert_shows("Di & Cy & Bob");
}

#[test]
fn y_answers_by_its_place_in_a_layout_that_has_none() {
    let mut arcade = with_guests(&["Bob"], true);
    ask(&mut arcade, 1);
    arcade.send(Event::key_label('y', Key::typing('н')));
    arcade.press(Key::typing('н'));
    arcade.assert_shows("Bob is player 2.");
}

#[test]
fn guests_are_told_of_a_rewind_and_before_the_host_is_suspended() {
    let mut arcade = with_guests(&["Bob"], true);
    play(&mut arcade);
    arcade.send(Event::key(Key::BACKSPACE, true, EventFlags::default()));
    assert!(seen_by_guests(&arcade).contains("◀◀"));
    arcade.app.suspend();
    assert!(seen_by_guests(&arcade).contains("Waiting for Ann"));
    arcade.app.resume(false);
    assert!(!seen_by_guests(&arcade).contains("Waiting"));
}

#[test]
fn a_pad_that_is_taken_back_is_released_and_cannot_be_asked_for_at_once() {
    let mut arcade = with_guests(&["Bob"], true);
    play(&mut arcade);
    arcade.send(Event::key(Key::typing('w'), true, EventFlags::default()));
    seat(&mut arcade, 1);
    arcade.tick(2);
    arcade.assert_shows("up [0, 0, 0, 0]");
    hold(&mut arcade, 1, GamepadButton::UP, true);
    arcade.press(Key::ESCAPE);
    arcade.click("Invite friends");
    statuses(&mut arcade);
    arcade.click("Take pad 2 back from Bob");
    ask(&mut arcade, 1);
    assert_eq!(statuses(&mut arcade), ["guest 1: player 0, flags 4"]);
    arcade.press(Key::ESCAPE);
    arcade.press(Key::ESCAPE);
    arcade.tick(60);
    arcade.assert_shows("up [0, 0, 0, 0]");
    arcade.assert_shows("<PLAYER 2>");
    arcade.wait(10);
    assert_eq!(statuses(&mut arcade), ["guest 1: player 0, flags 1"]);
}

#[test]
fn a_guest_neither_skips_a_countdown_nor_works_a_dialog_and_what_they_hold_counts_afterwards() {
    let mut arcade = with_guests(&["Bob"], true);
    seat(&mut arcade, 1);
    arcade.function_key(8);
    [true, false].into_iter().for_each(|is_down| hold(&mut arcade, 1, GamepadButton::A, is_down));
    arcade.tick(5);
    arcade.assert_shows("Player 2  Bob");
    arcade.press(Key::ESCAPE);
    let paused = arcade.text();
    [true, false].into_iter().for_each(|is_down| hold(&mut arcade, 1, GamepadButton::A, is_down));
    hold(&mut arcade, 1, GamepadButton::UP, true);
    assert_eq!(arcade.text(), paused);
    arcade.press(Key::ESCAPE);
    arcade.tick(150);
    arcade.assert_shows("up [0, 1, 0, 0]");
    assert!(!arcade.shows("WINS"));
}

#[test]
fn a_game_for_one_and_a_network_match_stay_the_hosts_alone() {
    let mut arcade = with_guests(&["Bob", "Cy"], true);
    seat(&mut arcade, 1);
    arcade.press(Key::RIGHT);
    statuses(&mut arcade);
    play(&mut arcade);
    assert_eq!(statuses(&mut arcade), ["guest 1: player 2, flags 8", "guest 2: player 0, flags 0"]);
    hold(&mut arcade, 1, GamepadButton::UP, true);
    arcade.assert_shows("up [0, 0, 0, 0]");

    let (mut host, _) = match_between(with_guests(&["Bob"], false), Harness::in_menu());
    ask(&mut host, 1);
    assert!(!host.shows("asks for") && seen_by_guests(&host).contains("score 0."));
}

#[test]
fn a_letter_that_is_being_typed_answers_no_request() {
    let mut arcade = with_guests(&["Bob"], true);
    arcade.press(Key::UP);
    ask(&mut arcade, 1);
    arcade.type_text("y");
    arcade.assert_shows("Anny_");
    arcade.click("then Invite friends");
    arcade.click("Give pad 2 to Bob");
    arcade.assert_shows("Take pad 2 back");
}

#[test]
fn no_two_people_have_one_name_and_none_is_blank_or_long() {
    let long = format!("Zoe{}", "\u{301}".repeat(5000));
    let arcade = with_guests(&["ann", " Bob  B ", "bob b", "\u{200b}", "W".repeat(40).as_str(), &long], true);
    assert_eq!(
        Vec::from_iter(arcade.app.cx.roster.names().take(5)),
        ["ann 2", "Bob B", "bob b 2", "Guest", "WWWWWWWWWWWWWWW…"]
    );
    assert!(arcade.app.cx.roster.names().all(|name| name.len() < 140));
}
