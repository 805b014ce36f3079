//! The text that undoes whatever a lib has turned on in a terminal.

/// Ends an image that was cut short. It does nothing if there is none.
const END_IMAGE: &[u8] = b"\x1b\\";
const DELETE_KITTY_IMAGES: &[u8] = b"\x1b_Ga=d,d=A,q=2\x1b\\";
/// Ends a synchronized update, pops the kitty keyboard flags, and turns off mouse, focus and paste
/// reports, colours and the alternate screen; then wrapping and the cursor go back on.
const RESET: &[u8] = b"\x1b[?2026l\x1b[<u\x1b[?1016l\x1b[?1006l\x1b[?1015l\x1b[?1003l\x1b[?1002l\x1b[?1000l\
    \x1b[?1004l\x1b[?2004l\x1b[0m\x1b[?1049l\x1b[?7h\x1b[?25h";

pub fn reset_sequence() -> Vec<u8> {
    // A multiplexer would make a title of that, and has no such images.
    let term = std::env::var("TERM").unwrap_or_default();
    let is_multiplexer = term.starts_with("screen")
        || term.starts_with("tmux")
        || ["TMUX", "STY"].iter().any(|name| std::env::var_os(name).is_some());
    let deletion = if is_multiplexer { b"" } else { DELETE_KITTY_IMAGES };
    [END_IMAGE, deletion, RESET].concat()
}
