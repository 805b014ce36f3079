use super::harness::{Harness, catalog};
use crate::plugin::Trust;
use arcade_api::Key;

/// From now on, F3 leads to a lib that the player has not allowed.
fn add_a_stranger(arcade: &mut Harness) {
    let mut catalog = catalog();
    catalog
        .libs
        .iter_mut()
        .filter(|lib| lib.info.id == "fourth")
        .for_each(|lib| lib.trust = Trust::default());
    arcade.app.set_catalog(catalog);
}

fn with_a_stranger() -> Harness {
    let mut arcade = Harness::in_game();
    add_a_stranger(&mut arcade);
    arcade.function_key(3);
    arcade.assert_shows("FOURTH did not come with the arcade");
    arcade
}

fn opened(arcade: &mut Harness) -> Vec<String> {
    arcade.effects().into_iter().filter(|effect| effect.starts_with("open")).collect()
}

#[test]
fn keys_that_were_meant_for_the_game_agree_to_nothing() {
    let mut arcade = with_a_stranger();
    [Key::DOWN, Key::SPACE].into_iter().for_each(|key| arcade.press(key));
    assert_eq!(opened(&mut arcade), [""; 0]);
    arcade.tick(60);
    [Key::DOWN, Key::SPACE].into_iter().for_each(|key| arcade.press(key));
    assert_eq!(opened(&mut arcade), ["open fourth"]);
}

#[test]
fn nothing_is_asked_while_a_match_runs_on() {
    let (mut host, _guest) = super::online::in_a_match();
    add_a_stranger(&mut host);
    host.function_key(3);
    assert_eq!(opened(&mut host), ["open second"]);
}

#[test]
fn no_or_a_second_f3_goes_on_to_the_next_lib_and_the_stranger_is_not_even_prepared() {
    for key in [Key::ENTER, Key::function(3)] {
        let mut arcade = with_a_stranger();
        arcade.tick(60);
        arcade.press(key);
        assert_eq!(opened(&mut arcade), ["open second"]);
        arcade.open_lib();
        assert!(arcade.effects().contains(&"prepare third first".to_owned()));
        assert!(!arcade.shows("did not come"));
    }
}
