//! The interface's numbers for keys.

use arcade_api::Key;

/// These come first, in this order.
const LETTERS_AND_DIGITS: &str = "abcdefghijklmnopqrstuvwxyz0123456789";
/// These follow. The arcade has no right-hand modifiers and no Caps Lock, so their places are empty.
#[rustfmt::skip]
const NAMED: [Option<Key>; 20] = [
    Some(Key::LEFT), Some(Key::RIGHT), Some(Key::UP), Some(Key::DOWN),
    Some(Key::SPACE), Some(Key::ENTER), Some(Key::BACKSPACE),
    Some(Key::CONTROL), None, Some(Key::ALT), None, Some(Key::SHIFT), None, None,
    Some(Key::TAB), Some(Key::ESCAPE), Some(Key::PAGE_UP), Some(Key::PAGE_DOWN), Some(Key::HOME), Some(Key::END),
];
/// These follow the function keys, and Delete comes last.
const PUNCTUATION: &str = r#",./<>?;:'"{}[]()\|!@#$%^&*_-+="#;

pub fn code_of(key: Key) -> Option<i32> {
    let typing = |characters: &'static str| characters.chars().map(|character| Some(Key::typing(character)));
    let function_keys = (1..=12).map(|number| Some(Key::function(number)));
    let mut all = typing(LETTERS_AND_DIGITS)
        .chain(NAMED)
        .chain(function_keys)
        .chain(typing(PUNCTUATION))
        .chain([Some(Key::DELETE)]);
    all.position(|known| known == Some(key)).map(|code| code as i32)
}
