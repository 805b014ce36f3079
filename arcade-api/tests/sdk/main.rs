//! The SDK as a plugin sees it. These tests share one program, since each costs a link.

mod host;
mod profile;
mod public_paths;
