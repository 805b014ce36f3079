//! What a shared library has and a WebAssembly module has not.

/// The panic unwinds to the guard, which returns its message.
pub fn end_call_after_panic(_message: &str) {}

#[doc(hidden)]
#[macro_export]
macro_rules! export_layout {
    () => {
        #[unsafe(no_mangle)]
        extern "C" fn arcade_layout_0_11() -> &'static $crate::abi::TypeLayout {
            $crate::abi::layout()
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! export_beside_game {
    ($game:ty) => {
        #[unsafe(export_name = "Play")]
        extern "C" fn play() {
            $crate::export::play::<$game>();
        }

        $crate::export_layout!();
    };
}
