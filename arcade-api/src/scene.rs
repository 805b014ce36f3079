//! The scene view: what a frame is made of, for a lib that draws it in a way of its own.

#[doc(no_inline)]
pub use crate::abi::{
    Edges, EffectKind, EffectsBy, Pass, PassFlags, Piece, PieceForm, PieceKind, ShaderCall, Swap, Triangle,
    TriangleFlags,
};

use crate::Color;
use crate::abi::{self, Growable};

/// A frame as pieces. Laid in order on [`Color::NIGHT`], they make the picture of the pixel view.
#[derive(Debug, Default)]
pub struct Scene {
    passes: Vec<Pass>,
    pieces: Vec<Piece>,
    images: Vec<abi::SceneImage>,
    swaps: Vec<Swap>,
    meshes: Vec<abi::SceneMesh>,
    shader_calls: Vec<ShaderCall>,
    released: Vec<abi::Release>,
}

/// A picture that pieces show. One that is some pass's `target` starts transparent, and its `pixels`
/// only tell its outline.
#[derive(Clone, Copy, Debug)]
pub struct Image<'a> {
    /// Until the lib closes, the same id means the same pixels, so cache by it until it is among
    /// [`Scene::released`]. `None` means that they are for this frame only.
    pub id: Option<u64>,
    /// The width is never zero.
    pub width: usize,
    /// The height is never zero.
    pub height: usize,
    /// The pixels go row by row from the top. A target's may be empty.
    pub pixels: &'a [Color],
}

/// A sprite's own shape in 3D, with the picture that has all its colours.
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a> {
    /// Until it is released, the same id means the same triangles. It is also the id of the mesh's own picture.
    pub id: u64,
    /// The triangles' `uvs` are places in this. A transparent pixel is a hole.
    pub image: Image<'a>,
    triangles: abi::Array<Triangle>,
}

impl<'a> Mesh<'a> {
    /// Returns the triangles, of which there are 1 to 65,536.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = Triangle> + Clone + use<'a> {
        // SAFETY: the caller of `Scene::read` vouches for the triangles.
        unsafe { self.triangles.read() }
    }
}

impl Scene {
    /// Returns the passes in the order of drawing, which has those onto the screen last.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// Returns the pieces of a pass. Later ones cover earlier ones.
    pub fn pieces_of(&self, pass: &Pass) -> &[Piece] {
        &self.pieces[pass.first as usize..][..pass.count as usize]
    }

    /// Returns the colours that a pass's palette swap replaces.
    pub fn swaps_of(&self, pass: &Pass) -> &[Swap] {
        &self.swaps[pass.first_swap as usize..][..pass.swap_count as usize]
    }

    /// Returns the calls of the passes that have a shader. A pass's `shader_call` is an index of these.
    pub fn shader_calls(&self) -> &[ShaderCall] {
        &self.shader_calls
    }

    /// Returns the picture of a piece; `None` if it is a plain colour.
    pub fn image_of(&self, piece: &Piece) -> Option<Image<'_>> {
        self.images.get((piece.image as usize).checked_sub(1)?).map(|image| self.borrow(image))
    }

    /// Returns the mesh that a lib may show in place of a piece's `form`, if it has one.
    pub fn mesh_of(&self, piece: &Piece) -> Option<Mesh<'_>> {
        let abi::SceneMesh { id, triangles } = *self.meshes.get((piece.mesh as usize).checked_sub(1)?)?;
        Some(Mesh { id, image: self.image_of(&Piece { image: piece.mesh_image, ..*piece })?, triangles })
    }

    /// Returns every picture of this frame. A piece's `image` counts them from 1.
    pub fn images(&self) -> impl Iterator<Item = Image<'_>> {
        self.images.iter().map(|image| self.borrow(image))
    }

    /// Returns the ids that the core has released since the last frame, so that what is cached by them can be
    /// freed. None is in this frame, and some may never have been in one.
    pub fn released(&self) -> impl Iterator<Item = u64> {
        self.released.iter().map(|release| release.id)
    }

    fn borrow(&self, image: &abi::SceneImage) -> Image<'_> {
        let (width, height) = (image.width as usize, image.height as usize);
        let bytes = abi::Bytes { ptr: image.pixels.cast(), len: width * height * size_of::<Color>() };
        // SAFETY: the caller of `read` vouches for the pixels.
        let pixels = Color::from_bytes(unsafe { bytes.read() });
        Image { id: (image.id != 0).then_some(image.id), width, height, pixels }
    }

    /// Becomes a copy of `source`, but for the pixels and triangles. Null gives an empty scene.
    ///
    /// # Safety
    /// `source` must be as the contract describes it, and those must last while this is used.
    pub(crate) unsafe fn read(&mut self, source: *const abi::Scene) {
        fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
            list.clear();
            list.extend(items);
        }
        // SAFETY: the caller promises what the Safety section asks.
        unsafe {
            let source = abi::Scene::read_sized(source);
            refill(&mut self.passes, source.passes.read());
            refill(&mut self.pieces, source.pieces.read());
            refill(&mut self.images, source.images.read());
            refill(&mut self.swaps, source.swaps.read());
            refill(&mut self.meshes, source.meshes.read());
            refill(&mut self.shader_calls, source.shader_calls.read());
            refill(&mut self.released, source.released.read());
        }
    }
}
