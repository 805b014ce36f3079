//! Reads a plugin's text in a form that is safe to show.

use crate::plugin::info::showable;
use arcade_api::abi::Str;

/// # Safety
/// The text must be readable.
pub unsafe fn read_text(text: Str) -> String {
    // SAFETY: the caller promises that it is readable.
    showable(&unsafe { text.read() })
}
