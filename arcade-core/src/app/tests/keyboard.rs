use super::harness::Harness;
use arcade_api::keyboard::paste;
use arcade_api::{Event, EventFlags, Key};

const FRENCH: &str = "azertyuiopqsdfghjklmwxcvbn,";
const RUSSIAN: &str = "йцукенгшщзфывапролджячсмить";
const ARABIC: &str = "ضصثقفغعهخحشسيبلاتنمكئءؤرﻻىة";
const DVORAK: &str = "',.pyfgcrlaoeuidhtns;qjkxbm";

fn playing_with(keys: &str, layout: &str) -> Harness {
    let home = tempfile::tempdir().unwrap();
    let settings = crate::store::Folders::under(home.path()).settings();
    std::fs::create_dir_all(settings.parent().unwrap()).unwrap();
    std::fs::write(settings, format!(r#"{{"keys": {{{keys}}}}}"#)).unwrap();
    let mut arcade = Harness::launching(home, Some("counter"));
    arcade.open_lib();
    for (position, letter) in "qwertyuiopasdfghjkl;zxcvbnm".chars().zip(layout.chars()) {
        arcade.send(Event::key_label(position, Key::typing(letter)));
    }
    arcade.skip_countdown();
    arcade
}

fn quits_on_control(arcade: &mut Harness, letter: char) -> bool {
    arcade.send(Event::key(Key::typing(letter), true, EventFlags::CONTROL));
    arcade.effects().contains(&"quit".to_owned())
}

#[test]
fn the_help_and_the_menu_name_the_keys_of_the_users_layout() {
    for (layout, moves, saves) in
        [(FRENCH, "Z Q S D", "X saves"), (RUSSIAN, "Ц Ф Ы В", "Ч saves"), (ARABIC, "W A S D", "X saves")]
    {
        let mut arcade = playing_with("", layout);
        arcade.function_key(9);
        arcade.assert_shows(saves);
        arcade.press(Key::RIGHT);
        arcade.function_key(1);
        arcade.assert_shows(moves);
        arcade.assert_shows("Ctrl+C");
    }
}

#[test]
fn a_shortcut_goes_by_its_letter_unless_the_layout_lacks_that() {
    let mut dvorak = playing_with("", DVORAK);
    assert!(!quits_on_control(&mut dvorak, 'j') && quits_on_control(&mut dvorak, 'c'));
    assert!(['с', 'c'].into_iter().all(|letter| quits_on_control(&mut playing_with("", RUSSIAN), letter)));
}

#[test]
fn a_saved_binding_keeps_its_letter_and_the_usual_key_at_that_place_gives_way() {
    for (keys, layout, letter) in
        [("Z", FRENCH, 'z'), ("Z", RUSSIAN, 'я'), ("Ц", RUSSIAN, 'ц'), ("W", ARABIC, 'ص')]
    {
        let mut arcade = playing_with(&format!(r#""a": "{keys}""#), layout);
        arcade.play(Key::typing(letter));
        arcade.assert_shows("score 10.");
    }
    let mut arcade = playing_with(r#""a": "Z""#, FRENCH);
    arcade.function_key(9);
    arcade.press(Key::RIGHT);
    arcade.function_key(1);
    arcade.assert_shows("W Q S D");
}

#[test]
fn control_h_erases_as_backspace_unless_it_is_bound() {
    let control_h = Event::key(Key::typing('h'), true, EventFlags::CONTROL | EventFlags::NO_RELEASE);
    let mut arcade = Harness::in_menu();
    arcade.click("Ann");
    arcade.send(control_h);
    arcade.assert_shows("An_");

    let mut arcade = playing_with(r#""help": "Ctrl+H""#, "");
    arcade.send(control_h);
    arcade.assert_shows("ANY TIME");
}

#[test]
fn a_paste_fills_the_join_form_and_the_name() {
    let control_v = |arcade: &mut Harness, text| {
        arcade.send(Event::key(Key::typing('v'), true, EventFlags::CONTROL));
        paste(text).for_each(|event| arcade.send(event));
    };
    let mut arcade = Harness::in_menu();
    arcade.type_text("v");
    control_v(&mut arcade, "vault:9\n");
    arcade.assert_shows("vault:9_");
    arcade.press(Key::ESCAPE);
    arcade.click("Ann");
    control_v(&mut arcade, "e Lee");
    arcade.assert_shows("Anne Lee_");
    assert!(!arcade.shows("JOIN A MATCH"));
}
