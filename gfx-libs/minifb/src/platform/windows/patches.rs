//! Copies only the parts of the picture that changed. minifb would copy all of it, and dispatch messages as well.

use arcade_api::Patch;
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Gdi::{
    BI_RGB, BITMAPINFO, BITMAPINFOHEADER, DIB_RGB_COLORS, GdiFlush, GetDC, ReleaseDC, SetDIBitsToDevice,
};

/// `pixels` are the whole window's, in rows of `stride`. Drawing fails while the desktop is locked, and Windows asks
/// for the picture again afterwards.
pub fn draw(window: HWND, pixels: &[u32], stride: usize, patches: &[Patch]) {
    // SAFETY: it takes no pointers.
    let context = unsafe { GetDC(window) };
    for Patch { columns, rows } in patches.iter().filter(|patch| !patch.columns.is_empty()) {
        // The bitmap has just the patch's rows, since GDI counts a part of one from the bottom.
        let band = &pixels[rows.start * stride..rows.end * stride];
        let header = BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: stride as i32,
            biHeight: -(rows.len() as i32),
            biPlanes: 1,
            biBitCount: 32,
            biCompression: BI_RGB,
            ..Default::default()
        };
        let (left, top, height) = (columns.start as i32, rows.start as i32, rows.len() as u32);
        // SAFETY: the band has the size that the header gives, and this format has no table of colours.
        unsafe {
            SetDIBitsToDevice(
                context,
                left,
                top,
                columns.len() as u32,
                height,
                left,
                0,
                0,
                height,
                band.as_ptr().cast(),
                &BITMAPINFO { bmiHeader: header, ..Default::default() },
                DIB_RGB_COLORS,
            )
        };
    }
    // SAFETY: this is the context's last use.
    unsafe {
        GdiFlush();
        ReleaseDC(window, context);
    }
}
