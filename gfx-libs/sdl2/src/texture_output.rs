//! Shows pixels through SDL's renderer. Before SDL 2.28 a window's own surface lacks a high-DPI screen's detail.

use arcade_api::Result;
use sdl2::pixels::PixelFormatEnum;
use sdl2::rect::Rect;
use sdl2::render::{Texture, TextureCreator, WindowCanvas};
use sdl2::video::{Window, WindowContext};

self_cell::self_cell! {
    struct OwnedTexture {
        owner: TextureCreator<WindowContext>,
        #[covariant]
        dependent: Texture,
    }
}

pub struct TextureOutput {
    texture: Option<(OwnedTexture, (u32, u32))>,
    canvas: WindowCanvas,
}

impl TextureOutput {
    pub fn new(window: &Window) -> Result<Self> {
        Ok(Self { texture: None, canvas: window.clone().into_canvas().build()? })
    }

    pub fn size(&self) -> Result<(u32, u32)> {
        Ok(self.canvas.output_size()?)
    }

    /// `bytes` are the whole window's pixels. With a new size, `changed` must cover them all.
    pub fn show(&mut self, bytes: &[u8], size: (u32, u32), changed: &[Rect]) -> Result<()> {
        let texture = match self.texture.take().filter(|(_, known)| *known == size) {
            Some((texture, _)) => texture,
            None => OwnedTexture::try_new(self.canvas.texture_creator(), |creator| {
                creator.create_texture_streaming(PixelFormatEnum::RGB888, size.0, size.1)
            })?,
        };
        let ((texture, _), pitch) = (self.texture.insert((texture, size)), size.0 as usize * 4);
        for part in changed {
            let from_corner = &bytes[part.y() as usize * pitch + part.x() as usize * 4..];
            texture.with_dependent_mut(|_, texture| texture.update(*part, from_corner, pitch))?;
        }
        self.canvas.copy(texture.borrow_dependent(), None, None)?;
        self.canvas.present();
        Ok(())
    }
}
