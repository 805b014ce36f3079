//! Says what the console's font can show.

use super::console;
use crate::glyphs::Glyphs;
use windows_sys::Win32::System::Console::{
    CONSOLE_FONT_INFOEX, GetConsoleOutputCP, GetConsoleWindow, GetCurrentConsoleFontEx,
};
use windows_sys::Win32::UI::WindowsAndMessaging::GetClassNameW;

/// This bit of a font's family is `TMPF_TRUETYPE`.
const TRUE_TYPE: u32 = 4;
/// The classic console's fonts for these code pages draw lines and blocks two cells wide.
const EAST_ASIAN: [u32; 4] = [932, 936, 949, 950];

pub fn glyphs() -> Glyphs {
    if !is_classic_window() {
        return Glyphs::All;
    }
    let mut font = CONSOLE_FONT_INFOEX { cbSize: size_of::<CONSOLE_FONT_INFOEX>() as u32, ..Default::default() };
    // SAFETY: The first call fills `font`, which states its size. The second takes nothing.
    let (is_known, code_page) =
        unsafe { (GetCurrentConsoleFontEx(console::output(), 0, &mut font) != 0, GetConsoleOutputCP()) };
    // A raster font has only the characters of one code page.
    let is_raster = is_known && font.FontFamily & TRUE_TYPE == 0;
    if is_raster || EAST_ASIAN.contains(&code_page) { Glyphs::Ascii } else { Glyphs::Basic }
}

/// Sixel has a cell of its own in a console, whatever the font, so only the terminal's reply can give its size.
pub fn cell_size() -> Option<(usize, usize)> {
    None
}

/// A console that another program shows has a hidden window of another class.
fn is_classic_window() -> bool {
    let mut name = [0; 32];
    // SAFETY: The call writes no more units than `name` has, and none if there is no window.
    let length = unsafe { GetClassNameW(GetConsoleWindow(), name.as_mut_ptr(), name.len() as i32) };
    name.into_iter().take(length as usize).eq("ConsoleWindowClass".encode_utf16())
}
