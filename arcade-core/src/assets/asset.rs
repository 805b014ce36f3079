//! A loaded resource of any kind.

use super::budget::{Budget, Charge, ENTRY_BYTES};
use super::error::FileError;
use super::{Clip, Event, FontFace, Mesh, Picture, Shader, Sprite, TiledMap};
use ab_glyph::{Font, FontArc};
use anyhow::{Result, bail, ensure};
use arcade_formats::{Kind, ResourceRef};
use std::sync::{Arc, OnceLock};

/// A failure is kept too, so that a wrong file is read once.
pub type Loaded = Result<Arc<Asset>, FileError>;

pub struct Asset {
    pub kind: Kind<'static>,
    pub content: Content,
    /// The files that this one names and did not need in order to load. Those with no kind are guesses.
    pub references: Vec<ResourceRef>,
    budget: Budget,
    _charge: Charge,
}

pub enum Content {
    /// A picture, and the sprite that is made of it once it has been drawn.
    Image(Arc<Picture>, OnceLock<Result<(Sprite, Charge)>>),
    /// The first frame of an animated image, and the sprite of all its frames.
    Animation(Arc<Picture>, Sprite),
    Sprite(Sprite),
    Sound(Clip),
    Event(Event),
    Font(FontFace),
    FontFile(FontArc),
    Mesh(Arc<Mesh>),
    Shader(Arc<Shader>),
    /// A map from Tiled, or a tileset as a map with no layers.
    Tiled(Arc<TiledMap>),
    /// JSON, as the game is given it.
    Data(String),
}

impl Content {
    /// Returns about the bytes that it keeps in memory, without those of the files that it names.
    fn bytes(&self) -> usize {
        match self {
            Self::Image(picture, _) => picture.bytes(),
            Self::Animation(picture, sprite) => picture.bytes() + sprite.bytes(),
            Self::Sprite(sprite) => sprite.bytes(),
            Self::Sound(clip) => clip.bytes(),
            Self::Event(event) => event.clips.len() * ENTRY_BYTES,
            Self::Font(face) => face.bytes(),
            Self::FontFile(font) => font.font_data().len(),
            Self::Mesh(mesh) => mesh.bytes(),
            Self::Shader(shader) => shader.glsl.capacity(),
            Self::Tiled(map) => map.data.bytes,
            Self::Data(json) => json.capacity(),
        }
    }
}

impl Asset {
    /// Fails if the budget has no room for it.
    pub(super) fn new(
        kind: Kind<'static>,
        content: Content,
        references: Vec<ResourceRef>,
        budget: &Budget,
    ) -> Result<Self> {
        let bytes =
            size_of::<Self>() + content.bytes() + references.iter().map(reference_bytes).sum::<usize>();
        Ok(Self { kind, content, references, budget: budget.clone(), _charge: budget.charge(bytes)? })
    }

    pub fn picture(&self) -> Result<&Picture> {
        self.image().map(Arc::as_ref)
    }

    pub fn shared_picture(&self) -> Result<Arc<Picture>> {
        self.image().cloned()
    }

    fn image(&self) -> Result<&Arc<Picture>> {
        match &self.content {
            Content::Image(picture, _) | Content::Animation(picture, _) => Ok(picture),
            _ => bail!("it is {}, not an image", self.kind.in_words()),
        }
    }

    pub fn outlines(&self) -> Result<&FontArc> {
        match &self.content {
            Content::FontFile(font) => Ok(font),
            _ => bail!("it is {}, not a font file", self.kind.in_words()),
        }
    }

    pub fn mesh(&self) -> Result<Arc<Mesh>> {
        match &self.content {
            Content::Mesh(mesh) => Ok(mesh.clone()),
            _ => bail!("it is {}, not a mesh", self.kind.in_words()),
        }
    }

    pub fn tiled(&self) -> Result<&Arc<TiledMap>> {
        match &self.content {
            Content::Tiled(map) => Ok(map),
            _ => bail!("it is {}, not a Tiled map", self.kind.in_words()),
        }
    }

    pub fn sprite(&self) -> Option<&Sprite> {
        match &self.content {
            Content::Sprite(sprite) | Content::Animation(_, sprite) => Some(sprite),
            Content::Image(picture, sprite) => {
                let still = || {
                    let mut charge = self.budget.charge(picture.bytes())?;
                    let sprite = Sprite::still(picture)?;
                    charge.add(sprite.bytes() - picture.bytes()).map(|()| (sprite, charge))
                };
                sprite.get_or_init(still).as_ref().ok().map(|(sprite, _)| sprite)
            }
            _ => None,
        }
    }
}

/// Returns about the bytes that a reference keeps in memory.
pub(super) fn reference_bytes(
    ResourceRef { name, kind, folder, within, from, batch }: &ResourceRef,
) -> usize {
    2 * ENTRY_BYTES + [name, kind, folder, within, from, batch].iter().map(|text| text.len()).sum::<usize>()
}

/// Fails unless a file of the kind `found` will do for `reference`.
pub(super) fn check_kind(found: Kind, reference: &ResourceRef) -> Result<()> {
    let Some(kind) = reference.kind() else { return Ok(()) };
    let is_custom = Kind::named(kind.name).is_none();
    let fits = |kind: Kind| kind == found || (kind, found) == (Kind::MUSIC, Kind::SOUND);
    if found == Kind::JSON {
        let (words, ending) = (kind.in_words(), kind.extensions()[0]);
        ensure!(
            is_custom,
            "it does not say that it is {words}; end its name in .{ending}, or give it a `$schema`"
        );
    } else {
        ensure!(kind.and_stand_ins().any(fits), "it is {}, not {}", found.in_words(), kind.in_words());
    }
    Ok(())
}
