//! Snake: eat, grow, and keep clear of the hedge and of yourself.
//!
//! The rules know nothing of time: a `Garden` moves on one step at a call. `SnakeGame` decides when,
//! and adds lives, levels, score and sound. `view` draws both.

#![forbid(unsafe_code)]

mod board;
mod bot;
mod game;
mod garden;
mod levels;
mod snake;
mod sounds;
#[cfg(test)]
mod tests;
mod view;

arcade_api::export_game!(game::SnakeGame);
