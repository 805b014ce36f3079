//! The derive that records a type's layout, where there is one.

#[cfg(not(target_family = "wasm"))]
pub use abi_stable::StableAbi;
#[cfg(target_family = "wasm")]
pub use arcade_no_layout::StableAbi;
