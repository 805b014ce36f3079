//! Which key lies where on the user's keyboard.
//!
//! A position is named by the character that a US keyboard has there.

use arcade_api::Key;

const LETTER_POSITIONS: &str = "qwertyuiopasdfghjklzxcvbnm";
/// A terminal that reports no positions still shows its alphabet, and each has one common layout: US, Russian,
/// Ukrainian and Greek. These are their keys at `LETTER_POSITIONS`.
const COMMON_LAYOUTS: [&str; 4] = [
    LETTER_POSITIONS,
    "йцукенгшщзфывапролдячсмить",
    "йцукенгшщзфівапролдячсмить",
    ";ςερτυθιοπασδφγηξκλζχψωβνμ",
];

#[derive(Clone, Debug, PartialEq)]
pub struct KeyboardLayout(Vec<(char, Key)>);

impl Default for KeyboardLayout {
    fn default() -> Self {
        let positions = ('!'..='~').filter(|position| !position.is_ascii_uppercase());
        Self(positions.map(|position| (position, Key::typing(position))).collect())
    }
}

impl KeyboardLayout {
    pub fn key_at(&self, position: char) -> Option<Key> {
        self.0.iter().find(|(known, _)| *known == position).map(|(_, key)| *key)
    }

    pub fn has(&self, key: Key) -> bool {
        self.0.iter().any(|(_, known)| *known == key)
    }

    /// Takes a lib's word for one position. Returns whether that is news.
    pub fn set(&mut self, position: char, key: Key) -> bool {
        let is_news = self.key_at(position).is_some_and(|known| known != key);
        if is_news {
            self.follow_alphabet(key);
            self.place(position, key);
        }
        is_news
    }

    /// Takes a key that has been pressed. Returns whether it shows that the layout is another.
    pub fn guess_from(&mut self, key: Key) -> bool {
        let Some((_, position)) = common_layout_with(key).filter(|_| !self.has(key)) else { return false };
        self.set(position, key)
    }

    /// Begins afresh from the common layout, if `key` is the first letter of its alphabet.
    fn follow_alphabet(&mut self, key: Key) {
        let Some((common, _)) = common_layout_with(key) else { return };
        if !common.chars().any(|letter| letter.is_alphabetic() && self.has(Key::typing(letter))) {
            *self = Self::default();
            self.0.retain(|(position, _)| !position.is_ascii_lowercase());
            self.0.extend(LETTER_POSITIONS.chars().zip(common.chars().map(Key::typing)));
        }
    }

    /// Some libs report one key at a time. The key that gives way has most likely traded places, as W and Z do in France.
    fn place(&mut self, position: char, key: Key) {
        let Some(former) = self.key_at(position) else { return };
        for (place, label) in &mut self.0 {
            if *place == position {
                *label = key;
            } else if *label == key {
                *label = former;
            }
        }
    }
}

/// Returns the first common layout that has this letter, and its position there.
fn common_layout_with(key: Key) -> Option<(&'static str, char)> {
    let letter = char::from_u32(key.0).filter(|letter| letter.is_alphabetic())?;
    COMMON_LAYOUTS.into_iter().find_map(|common| {
        let (position, _) =
            LETTER_POSITIONS.chars().zip(common.chars()).find(|(_, known)| *known == letter)?;
        Some((common, position))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys_at(layout: &KeyboardLayout, positions: &str) -> String {
        positions.chars().filter_map(|position| char::from_u32(layout.key_at(position)?.0)).collect()
    }

    #[test]
    fn one_reported_key_moves_the_key_that_it_replaces() {
        let mut layout = KeyboardLayout::default();
        assert!(layout.set('w', Key::typing('z')) && layout.set('q', Key::typing('a')));
        assert_eq!(keys_at(&layout, "wasdz"), "zqsdw");
        assert!(!layout.set('a', Key::typing('q')) && !layout.guess_from(Key::typing('é')));
    }

    #[test]
    fn a_letter_of_another_alphabet_brings_its_common_layout() {
        let mut layout = KeyboardLayout::default();
        for (letter, expected) in [('ч', "цфыв"), ('і', "цфів"), ('ω', "ςασδ"), ('x', "wasd")]
        {
            assert!(layout.guess_from(Key::typing(letter)));
            assert_eq!(keys_at(&layout, "wasd"), expected);
        }
    }

    #[test]
    fn a_libs_report_outweighs_the_common_layout() {
        let (mut layout, phonetic) = (KeyboardLayout::default(), "явертыуиопасдфгхйклзьцжбнм");
        LETTER_POSITIONS
            .chars()
            .zip(phonetic.chars())
            .for_each(|(at, key)| _ = layout.set(at, Key::typing(key)));
        assert_eq!(keys_at(&layout, LETTER_POSITIONS), phonetic);
    }
}
