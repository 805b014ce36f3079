use super::harness::{Harness, catalog};
use crate::plugin::Trust;
use arcade_api::Key;

/// Returns an arcade in a game, where F3 leads to a lib that the player has not allowed.
fn with_a_stranger() -> Harness {
    let (mut arcade, mut catalog) = (Harness::in_game(), catalog());
    catalog
        .libs
        .iter_mut()
        .filter(|lib| lib.info.id == "fourth")
        .for_each(|lib| lib.trust = Trust::default());
    arcade.app.set_catalog(catalog);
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
