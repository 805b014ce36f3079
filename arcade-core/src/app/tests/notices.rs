use super::harness::{Harness, LIBS};
use crate::app::LibEvent;
use arcade_api::Key;

fn post(arcade: &mut Harness, text: &str) {
    arcade.app.post_notice(text.into());
    arcade.tick(1);
}

/// Returns the rows that have anything besides the counter's own line.
fn rows_of_notices(arcade: &Harness) -> Vec<String> {
    arcade.text().lines().skip(1).map(str::trim).filter(|row| !row.is_empty()).map(String::from).collect()
}

#[test]
fn over_a_game_notices_take_turns_on_one_row_and_nothing_of_them_is_lost() {
    let (mut arcade, long) = (Harness::in_game(), ["some "; 15].concat() + &["more"; 15].join(" "));
    arcade.app.post_notice(long.clone());
    post(&mut arcade, "Newer.");
    let mut seen = Vec::new();
    for _ in 0..15 {
        let rows = rows_of_notices(&arcade);
        assert!(rows.len() <= 1, "{rows:?}");
        seen.extend(rows);
        arcade.tick(60);
    }
    seen.dedup();
    assert_eq!(seen.join(" "), format!("Newer. {long}"));
    assert!(arcade.app.cx.notices.is_empty());
}

#[test]
fn a_notice_that_has_been_read_does_not_come_back_after_a_newer_one() {
    let mut arcade = Harness::in_game();
    post(&mut arcade, "Saved.");
    arcade.tick(30);
    post(&mut arcade, "Loaded.");
    arcade.tick(301);
    assert_eq!(rows_of_notices(&arcade), [""; 0]);
}

#[test]
fn a_pause_shows_them_together() {
    let mut arcade = Harness::in_game();
    ["One thing.", "Another."].into_iter().for_each(|text| post(&mut arcade, text));
    assert!(!arcade.shows("One thing."));
    arcade.press(Key::ESCAPE);
    assert!(arcade.shows("One thing.") && arcade.shows("Another."));
}

#[test]
fn screens_that_refuse_get_one_notice_and_the_menu_marks_them_with_their_reasons() {
    let mut arcade = Harness::in_menu();
    arcade.function_key(3);
    LIBS[1..].iter().for_each(|id| arcade.lib_event(LibEvent::Refused(format!("no driver for {id}"))));
    arcade.open_lib();
    arcade.assert_shows("FOURTH, SECOND and THIRD cannot open here.");
    assert_eq!((arcade.text().matches("not here").count(), arcade.shows("no driver")), (3, false));
    arcade.press(Key::TAB);
    arcade.press(Key::DOWN);
    arcade.assert_shows("fourth");
    arcade.press(Key::ENTER);
    arcade.open_lib();
    assert_eq!(arcade.text().matches("not here").count(), 2);
}
