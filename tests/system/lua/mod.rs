//! These tests cover games in Lua.

mod api;
mod errors;
mod projects;
mod script;
mod states;
mod watching;
