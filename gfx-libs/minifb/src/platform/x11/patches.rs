//! Sends the X server only the parts of the picture that changed. minifb can send only all of it.

use arcade_api::{Patch, Result};
use std::sync::Arc;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, Gcontext, ImageFormat, ImageOrder, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// Every server takes a request of this size.
const MAX_REQUEST_BYTES: usize = 250 << 10;

pub struct PatchUploader {
    connection: Arc<RustConnection>,
    window: Window,
    context: Gcontext,
    depth: u8,
    bytes: Vec<u8>,
}

impl PatchUploader {
    /// minifb opens a window only where a pixel is 32 bits of `0x00RRGGBB`.
    pub fn new(connection: Arc<RustConnection>, window: Window) -> Result<Self> {
        let (context, depth) = (connection.generate_id()?, connection.get_geometry(window)?.reply()?.depth);
        connection.create_gc(context, window, &CreateGCAux::new())?;
        Ok(Self { connection, window, context, depth, bytes: Vec::new() })
    }

    /// `pixels` are the whole window's, in rows of `stride`.
    pub fn send(&mut self, patches: &[Patch], pixels: &[u32], stride: usize) -> Result<()> {
        let swaps_bytes = self.connection.setup().image_byte_order == ImageOrder::MSB_FIRST;
        let bytes_of = |pixel: &u32| if swaps_bytes { pixel.to_be_bytes() } else { pixel.to_le_bytes() };
        for Patch { columns, rows } in patches.iter().filter(|patch| !patch.columns.is_empty()) {
            let at_once = (MAX_REQUEST_BYTES / 4 / columns.len()).max(1);
            for top in rows.clone().step_by(at_once) {
                let height = at_once.min(rows.end - top);
                self.bytes.clear();
                for row in pixels.chunks(stride).skip(top).take(height) {
                    self.bytes.extend(row[columns.clone()].iter().flat_map(bytes_of));
                }
                self.connection.put_image(
                    ImageFormat::Z_PIXMAP,
                    self.window,
                    self.context,
                    columns.len() as u16,
                    height as u16,
                    columns.start as i16,
                    top as i16,
                    0,
                    self.depth,
                    &self.bytes,
                )?;
            }
        }
        Ok(self.connection.flush()?)
    }

    /// Returns once the server has drawn all that was sent.
    pub fn finish(&self) -> Result<()> {
        Ok(self.connection.sync()?)
    }
}
