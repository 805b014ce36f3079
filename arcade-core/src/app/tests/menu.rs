use super::harness::{Harness, catalog};
use crate::app::{OutputInfo, OutputRole};
use arcade_api::{Event, EventFlags, Key};

#[test]
fn the_selected_game_is_previewed_and_starts_in_the_selected_mode() {
    let mut arcade = Harness::in_menu();
    arcade.tick(3);
    arcade.assert_shows("HIGH SCORES · Solo");
    arcade.press(Key::RIGHT);
    arcade.assert_shows("HIGH SCORES · Duel");
    arcade.effects();
    arcade.press(Key::ENTER);
    arcade.assert_shows("Counter · Duel");
    assert_eq!(arcade.effects(), ["music false", "sound select"]);
}

#[test]
fn a_typed_name_is_remembered_in_the_settings() {
    let mut arcade = Harness::in_menu();
    arcade.click("Ann");
    arcade.press(Key::BACKSPACE);
    arcade.type_text("dy");
    arcade.assert_shows("Andy_");
    let arcade = arcade.relaunched();
    let settings = std::fs::read_to_string(arcade.home.path().join("config/settings.json")).unwrap();
    assert!(settings.contains("\"Andy\""), "{settings}");
}

#[test]
fn drawing_for_another_output_changes_neither_the_frame_nor_what_a_click_does() {
    let mut arcade = Harness::in_menu();
    let before = arcade.text();
    let tiny = OutputInfo { role: OutputRole::FormerOwner, room: Some((80, 32)), ..arcade.output };
    let drawn = arcade.app.draw(&tiny).unwrap();
    assert_eq!((drawn.frame.width, drawn.frame.height), (80, 32));
    assert_eq!((arcade.text(), arcade.app.tick_rate()), (before, Some(60.0)));
    arcade.click("THIRD");
    assert_eq!(arcade.effects(), ["open third"]);
}

#[test]
fn a_spectator_can_do_nothing() {
    let mut arcade = Harness::in_menu();
    arcade.output.role = OutputRole::Spectator;
    arcade.send(Event::key(Key::typing('c'), true, EventFlags::CONTROL));
    arcade.press(Key::ENTER);
    assert_eq!(arcade.effects(), [""; 0]);
    arcade.output.role = OutputRole::Owner;
    arcade.assert_shows("HIGH SCORES");
}

#[test]
fn a_notice_goes_after_five_seconds() {
    let mut arcade = Harness::in_menu();
    arcade.function_key(7);
    arcade.tick(295);
    arcade.assert_shows("Nothing is saved");
    arcade.tick(10);
    assert!(!arcade.shows("Nothing is saved"));
}

#[test]
fn the_file_browser_begins_a_new_name_after_a_pause_in_the_typing() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("files");
    ["files", "config"].iter().for_each(|name| std::fs::create_dir(home.path().join(name)).unwrap());
    ["aa", "ab", "ba"].iter().for_each(|name| std::fs::write(folder.join(name), name).unwrap());
    let settings = serde_json::json!({ "content": folder.join("aa") });
    std::fs::write(home.path().join("config/settings.json"), settings.to_string()).unwrap();
    let mut arcade = Harness::launching(home, Some("reader"));
    arcade.open_lib();
    let cursor = |arcade: &Harness| {
        let browser = arcade.app.cx.dialogs.top().unwrap().form::<crate::ui::FileBrowser>().unwrap();
        browser.entries[browser.cursor].label.clone()
    };
    arcade.type_text("ab");
    assert_eq!(cursor(&arcade), "ab");
    arcade.tick(70);
    arcade.type_text("b");
    assert_eq!(cursor(&arcade), "ba");
    arcade.press(Key::ENTER);
    arcade.assert_shows("reading");
}

#[test]
fn the_selection_survives_a_change_of_the_games() {
    let mut arcade = Harness::in_menu();
    arcade.press(Key::DOWN);
    arcade.assert_shows("READER");
    let mut fewer = catalog();
    fewer.games.remove(0);
    arcade.app.set_catalog(fewer);
    assert!(arcade.shows("READER") && !arcade.shows("Counter"));
    arcade.app.set_catalog(catalog());
    assert!(arcade.shows("READER") && arcade.shows("Counter"));
}
