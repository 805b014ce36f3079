//! An adapter that plays C++ games written for Ludonope's ArcadeInterfaces 1.0.3, as they are.
//!
//! `recognition` tells such a library from its file, `bridge` calls it, and `game` puts the rest together.

// The games are Linux libraries, so elsewhere the crate is empty.
#![cfg(target_os = "linux")]

mod asset_file;
mod binary;
mod bridge;
mod colors;
mod events;
mod game;
mod ground;
mod gui_view;
mod keys;
mod layout;
mod map_view;
mod offer;
mod pace;
mod picture;
mod platform;
mod recognition;
mod scene;
mod sounds;
mod sprites;
mod text_lines;
mod view;
mod vtables;

arcade_api::export_game!(game::Epitech);
