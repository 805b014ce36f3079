//! What a WebAssembly module has and a shared library has not.

#[link(wasm_import_module = "arcade.wasm/1")]
unsafe extern "C" {
    fn fail(message: *const u8, len: usize) -> !;
}

/// A panic cannot unwind here, so the core ends the call.
pub fn end_call_after_panic(message: &str) {
    // SAFETY: the core only reads the message.
    unsafe { fail(message.as_ptr(), message.len()) }
}

#[doc(hidden)]
#[macro_export]
macro_rules! export_layout {
    () => {
        compile_error!("a graphics lib needs the system, so only a game can be built for WebAssembly");
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! export_beside_game {
    ($game:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn arcade_allocate(size: usize) -> *mut u64 {
            ::std::vec![0; size.div_ceil(8)].leak().as_mut_ptr()
        }
    };
}
