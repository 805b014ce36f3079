//! The scene view: what a frame is made of, for a lib that draws it in a way of its own.

use crate::base::Array;
use crate::color::Color;
use crate::mesh::SceneMesh;
use crate::platform::derive::StableAbi;
use crate::shader::ShaderCall;
use crate::style::{Edges, EffectKind, Swap};
use serde::{Deserialize, Serialize};

/// A lib that takes scenes says who applies their effects.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, StableAbi)]
pub struct EffectsBy(pub u32);

impl EffectsBy {
    /// The lib has not said. It gets the same scenes as one that applies them, and `arcade check` warns.
    pub const UNSAID: EffectsBy = EffectsBy(0);
    /// The lib applies the effect of each pass, and paints off-screen targets.
    pub const LIB: EffectsBy = EffectsBy(1);
    /// The core does both. Every pass is then a run of pieces on the screen, and every image has pixels.
    pub const CORE: EffectsBy = EffectsBy(2);
}

/// A picture that pieces show. One that is some pass's `target` starts transparent, and its `pixels`
/// only tell its outline.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct SceneImage {
    /// Until `close`, the same id means the same pixels, so cache what you make of them by it, until a scene
    /// lists it as `released`. Zero means that they are for this frame only.
    pub id: u64,
    /// The width is never zero.
    pub width: u32,
    /// The height is never zero.
    pub height: u32,
    /// `width * height` pixels, row by row from the top. A target's may be null.
    pub pixels: *const Color,
}

/// The core no longer has what this id stood for, so a lib frees all that it has cached by it.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Release {
    /// It is in no other part of this scene, and may be one that you never saw. It may come again later.
    pub id: u64,
}

/// The kind says what a piece stands for. One that you do not know can be drawn like any other.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct PieceKind(pub u32);

impl PieceKind {
    /// A sprite.
    pub const SPRITE: PieceKind = PieceKind(0);
    /// One tile of a grid.
    pub const TILE: PieceKind = PieceKind(1);
    /// A rectangle or another shape.
    pub const SHAPE: PieceKind = PieceKind(2);
    /// The background of a line of text, which may be transparent. Its glyphs follow it.
    pub const LINE: PieceKind = PieceKind(3);
    /// The character `code`, as a white picture.
    pub const GLYPH: PieceKind = PieceKind(4);
    /// Pixels that the game has painted itself, or an off-screen target.
    pub const PIXELS: PieceKind = PieceKind(5);
}

/// A piece's shape in 3D. Take one that you do not know as `FLAT`.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, StableAbi)]
pub struct PieceForm(pub u32);

impl PieceForm {
    /// It lies on the floor.
    pub const FLAT: PieceForm = PieceForm(0);
    /// Its outline is raised to one height, with the picture on top.
    pub const BLOCK: PieceForm = PieceForm(1);
    /// It stands, and faces the camera.
    pub const BILLBOARD: PieceForm = PieceForm(2);
    /// It has a column for each pixel.
    pub const VOXELS: PieceForm = PieceForm(3);
}

/// A picture or a plain colour, stretched over a parallelogram of its target's pixels.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, StableAbi)]
pub struct Piece {
    /// The kind says what the piece stands for.
    pub kind: PieceKind,
    /// Its meaning depends on the kind.
    pub code: u32,
    /// n is the nth of the scene's `images`, and zero is plain white.
    pub image: u32,
    /// This colour multiplies the picture.
    pub color: Color,
    /// The picture's top left corner is at this x and y.
    pub corner: [f32; 2],
    /// This leads from the top left corner to the top right one. Unless the picture is turned or mirrored, it
    /// is its width and 0.
    pub across: [f32; 2],
    /// This leads from the top left corner to the bottom left one.
    pub down: [f32; 2],
    /// In a flat picture, the piece shows only in here.
    pub clip: Edges,
    /// The form is from the sprite's file, or else the core has derived it.
    pub form: PieceForm,
    /// The form is this many pixels tall.
    pub height: f32,
    /// n is the nth of the scene's `meshes`, which a lib may show in place of `form`. Zero is none.
    pub mesh: u32,
    /// The mesh takes its colours from the nth of the scene's `images`, and `color` multiplies them.
    pub mesh_image: u32,
    /// The mesh is this many pixels tall.
    pub mesh_height: f32,
}

/// Facts about a pass.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct PassFlags(pub u32);

impl PassFlags {
    /// A game's world, which may be shown in 3D. Any other pass is a HUD or a menu, and stays flat.
    /// A frame has one world at most, whose passes follow each other.
    pub const WORLD: PassFlags = PassFlags(1);
    /// It begins the world. Its `area` is the whole world's, and it has no effect.
    pub const FIRST: PassFlags = PassFlags(2);
    /// It has no pieces, and makes its `area` transparent. Never on the screen.
    pub const ERASE: PassFlags = PassFlags(4);
}

flag_operators!(PassFlags);

/// One step of drawing: a run of pieces, or else an effect on all that is in its area.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, StableAbi)]
pub struct Pass {
    /// The flags say what kind of pass it is.
    pub flags: PassFlags,
    /// The pass draws onto this. Zero is the screen, and n the nth of the scene's `images`.
    pub target: u32,
    /// The index of its first piece among the scene's `pieces`.
    pub first: u32,
    /// The pass has this many pieces. Later ones cover earlier ones.
    pub count: u32,
    /// The part of the target that it may paint. A world's pieces go on for half of that on each side.
    pub area: Edges,
    /// The action is at this x and y, which are by default the middle of `area`.
    pub focus: [f32; 2],
    /// Zero means no effect.
    pub effect: EffectKind,
    /// Its meaning depends on the effect, and it is in range.
    pub amount: f32,
    /// Its meaning depends on the effect.
    pub color: Color,
    /// A palette swap's colours start at this index of the scene's `swaps`.
    pub first_swap: u32,
    /// A palette swap replaces this many colours.
    pub swap_count: u32,
    /// With the effect `SHADER`, this is the index of its call among the scene's `shader_calls`.
    pub shader_call: u32,
}

/// A frame as pieces. Laid in order on the colour `night`, they make the picture of the pixel view.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Scene {
    /// The size of this struct.
    pub size: u32,
    /// The passes are in the order of drawing, which has those onto the screen last.
    pub passes: Array<Pass>,
    /// The pieces of all passes.
    pub pieces: Array<Piece>,
    /// Every picture that this frame's pieces show.
    pub images: Array<SceneImage>,
    /// The swaps of all passes.
    pub swaps: Array<Swap>,
    /// All that has been released since the last `present`. It is from ABI 1.1, so check `size` first.
    pub released: Array<Release>,
    /// Every mesh that this frame's pieces show. It is from ABI 1.1, as are the pieces' fields for them.
    pub meshes: Array<SceneMesh>,
    /// The calls of the passes that have a shader. It is from ABI 1.1, so check `size` first.
    pub shader_calls: Array<ShaderCall>,
}
