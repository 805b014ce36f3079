//! `abi_stable` guards the layout of native plugins alone, and does not build for WebAssembly.

pub(crate) mod derive;
#[cfg(not(target_family = "wasm"))]
mod layout;

#[cfg(not(target_family = "wasm"))]
pub use layout::*;
