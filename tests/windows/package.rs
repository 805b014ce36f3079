//! The package runs where it is unpacked.

use crate::computer::Computer;

#[test]
fn lists_every_game_and_lib() {
    let listed = Computer::new().json("list");
    assert!(listed.to_string().contains("snake"), "{listed}");
}
