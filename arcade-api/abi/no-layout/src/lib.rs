//! Lets the contract's types keep one list of derives on every target.

use proc_macro::TokenStream;

/// Derives nothing.
#[proc_macro_derive(StableAbi)]
pub fn stable_abi(_: TokenStream) -> TokenStream {
    TokenStream::new()
}
