//! The SDK as a plugin sees it. These tests share one program, since each costs a link.

mod host;
mod measuring;
mod profile;
mod public_paths;
mod sound;
