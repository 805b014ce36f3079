//! Turns a file into an asset. To load another kind, give it an arm in `Loader::content`.

use super::asset::{Asset, Content, Loaded, check_kind};
use super::error::FileError;
use super::file_format::{FileFormat, explain, is_aseprite};
use super::font_face::read_font_file;
use super::gif_file::GifFile;
use super::image_file::ImageFile;
use super::limits::is_native_aseprite;
use super::mesh::{MeshFitter, read_mesh};
use super::{Clip, Event, FontFace, Mesh, Shader, Sprite, TiledMap, Tree, aseprite, data, guarded, tiled};
use anyhow::{Context, Result, anyhow, bail, ensure};
use arcade_api::rooms::{FloorPlan, Interior};
use arcade_formats::tiled::ImageRef;
use arcade_formats::{
    FileAccess, FontFile, Generator, JsonError, Kind, Level, Map, NamedColor, Palette, ParticleEffect,
    Resource, ResourceRef, SoundEvent, read_json, read_resource, reference_to, upgrade,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// The data files that one file takes in may have so many bytes, each counted as often as it is named.
const MAX_LINKED_BYTES: usize = 16 << 20;
/// Placing a warning takes as long as reading its file.
const MAX_WARNINGS: usize = 100;
/// A sprite's other meshes are left out once so many have failed.
const MAX_MESH_FAULTS: usize = 16;

/// Finds what is loaded already, so that a sheet which many sprites share is decoded once.
pub type CacheLookup = Box<dyn Fn(&str) -> Option<Loaded>>;

/// Loads one file.
struct Loader {
    tree: Arc<Tree>,
    cached: CacheLookup,
    report: RefCell<LoadReport>,
    linked_bytes: Cell<usize>,
    /// The sizes of the images that a sprite names, by their paths.
    image_sizes: RefCell<HashMap<String, Option<(usize, usize)>>>,
}

/// Loading a file finds this, apart from the asset itself.
#[derive(Default)]
pub struct LoadReport {
    /// The images and sounds that were loaded for the file, by their paths.
    pub parts: Vec<(String, Arc<Asset>)>,
    pub warnings: Vec<FileError>,
    pub unknown_fields: Vec<FileError>,
    references: Vec<ResourceRef>,
}

/// Loads the file at `path`, and reads anew whatever it needs.
pub fn load(tree: &Arc<Tree>, path: &str) -> (Loaded, LoadReport) {
    load_with_cache(tree, path, None, Box::new(|_| None))
}

/// Works as [`load`] does, but takes Tiled's JSON for a map or a tileset, and not for data.
pub fn load_as_declared(tree: &Arc<Tree>, path: &str) -> (Loaded, LoadReport) {
    load_with_cache(tree, path, tiled::declared_kind(tree, path), Box::new(|_| None))
}

/// With a kind of Tiled's as `wanted`, JSON is read as that.
pub fn load_with_cache(
    tree: &Arc<Tree>,
    path: &str,
    wanted: Option<Kind<'static>>,
    cached: CacheLookup,
) -> (Loaded, LoadReport) {
    let path = &tree.file_for(path);
    let (report, linked_bytes, image_sizes) = Default::default();
    let loader = Rc::new(Loader { tree: tree.clone(), cached, report, linked_bytes, image_sizes });
    let read = guarded(|| match Kind::of_file(path).or(wanted).filter(Kind::is_tiled) {
        Some(kind) => Ok((kind, Content::Tiled(loader.tiled(path, kind)?.into()))),
        None => loader.content(path),
    });
    let mut report = loader.report.take();
    let references = std::mem::take(&mut report.references);
    let loaded =
        read.and_then(|(kind, content)| Asset::new(kind, content, references, &tree.budget)).map(Arc::new);
    (loaded.map_err(|error| FileError::new(path, error)), report)
}

impl Loader {
    fn warn_of(&self, path: &str, fault: &str) {
        self.report.borrow_mut().warnings.push(FileError::new(path, anyhow!("{fault}")));
    }

    fn content(self: &Rc<Self>, path: &str) -> Result<(Kind<'static>, Content)> {
        // A file with an unknown extension has the small limit of JSON, which is not what is wrong with it.
        let bytes = self.tree.read(path).map_err(|error| match FileFormat::of_foreign_name(path) {
            Some(format) => anyhow!("{format}"),
            None => error,
        })?;
        ensure!(!bytes.is_empty(), "it is empty");
        self.decode(path, &bytes).map_err(|error| explain(path, &bytes, error))
    }

    fn decode(self: &Rc<Self>, path: &str, bytes: &[u8]) -> Result<(Kind<'static>, Content)> {
        let kind = data::kind_of(path, bytes)?;
        let json = || self.json(path, kind, bytes);
        let content = match kind.name {
            "image" => self.image(bytes)?,
            "sprite" => Content::Sprite(self.sprite(path, bytes)?),
            "sound" => Content::Sound(Clip::decode_with_warning(bytes, |loss| self.warn_of(path, loss))?),
            "sound_event" => Content::Event(self.event(self.read_typed(path, &json()?)?, path)?),
            "font" => Content::Font(self.font(path, &read_json(bytes)?)?.charged_to(&self.tree.budget)),
            "font_file" => Content::FontFile(read_font_file(bytes)?),
            "mesh" => Content::Mesh(read_mesh(&self.tree, path, bytes)?.into()),
            "shader" => Content::Shader(Shader::load(path, bytes)?.into()),
            "palette" => self.read_normalised::<Palette>(path, &json()?)?,
            "particle_effect" => self.read_normalised::<ParticleEffect>(path, &json()?)?,
            "generator" => self.read_normalised::<Generator<Value>>(path, &json()?)?,
            "level" => self.read_normalised::<Level<Value, Value>>(path, &json()?)?,
            "map" => self.read_normalised::<Map<Value>>(path, &json()?)?,
            "interior" => self.read_normalised::<Interior>(path, &json()?)?,
            "floor" => self.read_normalised::<FloorPlan>(path, &json()?)?,
            _ => Content::Data(json()?.to_string()),
        };
        Ok((kind, content))
    }

    /// Returns a file's JSON, upgraded to the current form.
    fn json(self: &Rc<Self>, path: &str, kind: Kind, bytes: &[u8]) -> Result<Value> {
        let mut content = data::parse(bytes)?;
        upgrade(kind, &mut content);
        let free = if [Kind::LEVEL, Kind::MAP].contains(&kind) {
            content.get_mut("rules")
        } else {
            Some(&mut content)
        };
        if let Some(free) = free.filter(|_| {
            kind.is_data()
                && ![Kind::PALETTE, Kind::PARTICLE_EFFECT, Kind::INTERIOR, Kind::FLOOR].contains(&kind)
        }) {
            data::guess_references(&self.tree, free, path, &mut self.report.borrow_mut().references);
        }
        if kind == Kind::PALETTE
            && let Some(name) = content["image"].as_str().filter(|_| content["colors"].is_null())
        {
            let image = self.load_part(Kind::IMAGE, name, path)?;
            let colors = image.picture()?.pixels.iter().take(image.picture()?.width).copied().map(NamedColor);
            content = serde_json::json!({"colors": Vec::from_iter(colors)});
        }
        Ok(content)
    }

    fn image(&self, bytes: &[u8]) -> Result<Content> {
        let file = ImageFile::open(bytes)?;
        let pixels = file.width * file.height * file.animation().map_or(1, |gif| gif.frames);
        // One that the budget has no room for is not decoded.
        let _room = self.tree.budget.charge(pixels * size_of::<arcade_api::Color>())?;
        let (sprite, picture) = (file.animation().map(GifFile::sprite).transpose()?, file.decode()?.into());
        Ok(match sprite {
            Some(sprite) => Content::Animation(picture, sprite),
            None => Content::Image(picture, Default::default()),
        })
    }

    fn image_size(&self, name: &str, from: &str) -> Option<(usize, usize)> {
        let path = self.tree.file_for(&self.tree.find(&ResourceRef::in_file(Kind::IMAGE, name, from))?);
        *self.image_sizes.borrow_mut().entry(path).or_insert_with_key(|path| match (self.cached)(path) {
            Some(loaded) => loaded.ok()?.picture().ok().map(|picture| (picture.width, picture.height)),
            None => ImageFile::open(&self.tree.read(path).ok()?).ok().map(|file| (file.width, file.height)),
        })
    }

    fn sprite(self: &Rc<Self>, path: &str, bytes: &[u8]) -> Result<Sprite> {
        if is_native_aseprite(path) || is_aseprite(bytes) {
            return aseprite::load_native(bytes);
        }
        let image = |name: &str| self.load_part(Kind::IMAGE, name, path)?.shared_picture();
        let (mut fitter, mut named) = (MeshFitter::default(), HashMap::new());
        let mut mesh = |look: &_, cel: &_| {
            let load =
                |name: &str| named.entry(name.to_owned()).or_insert_with(|| self.mesh(name, path)).clone();
            fitter.fit(look, cel, load).inspect_err(|fault| self.warn_of(path, &fault.to_string())).ok()?
        };
        match Sprite::load_with_meshes(bytes, &image, &|name| self.image_size(name, path), &mut mesh) {
            Err(_) if aseprite::is_export(bytes) => {
                let warn = |message| self.report.borrow_mut().warnings.push(FileError::new(path, message));
                aseprite::load_export(path, bytes, &|name| self.sheet(path, name)?.shared_picture(), &warn)
            }
            loaded => loaded,
        }
    }

    fn tiled(self: &Rc<Self>, path: &str, kind: Kind) -> Result<TiledMap> {
        let bytes = self.tree.read_raw(path)?;
        ensure!(!bytes.is_empty(), "it is empty");
        let data =
            tiled::read(&self.tree, path, kind, &bytes).map_err(|error| explain(path, &bytes, error))?;
        let image = |ImageRef { path: image, from, .. }: &ImageRef| {
            self.tree.neighbours.note(image, path);
            let name = reference_to(image);
            let loaded = self.load_part(Kind::IMAGE, &name, from).map_err(|fault| {
                let place = if from == path { String::new() } else { format!("{from}: ") };
                anyhow!("{place}{}", format!("{fault:#}").trim_start_matches('@'))
            });
            loaded?.shared_picture()
        };
        TiledMap::new(data, &image, &self.tree.budget, &|fault| self.warn_of(path, fault))
    }

    /// A mesh that cannot be had costs the sprite at `from` only that form, so its fault is a warning.
    fn mesh(self: &Rc<Self>, name: &str, from: &str) -> Option<Arc<Mesh>> {
        // Each fault may have taken long to find.
        if self.report.borrow().warnings.len() >= MAX_MESH_FAULTS {
            return None;
        }
        let warn = |error: anyhow::Error| {
            let fault = error.downcast().unwrap_or_else(|error| FileError::new(from, error));
            self.report.borrow_mut().warnings.push(fault);
        };
        self.load_part(Kind::MESH, name, from).and_then(|part| part.mesh()).map_err(warn).ok()
    }

    /// Loads the sheet of the export at `path`. It lies beside the export, under the recorded name or the
    /// export's own, or else among the images.
    fn sheet(self: &Rc<Self>, path: &str, recorded: &str) -> Result<Arc<Asset>> {
        let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let stem = file.split('.').next().unwrap_or_default();
        let own = format!("{stem}.png");
        let recorded = if recorded.is_empty() { &own } else { recorded };
        let beside = |name: &str| reference_to(&format!("{folder}{name}"));
        let names = [beside(recorded), beside(&own), recorded.to_owned(), beside(stem)];
        let found = names.iter().find(|name| self.tree.find(&ResourceRef::new(Kind::IMAGE, name)).is_some());
        self.load_part(
            Kind::IMAGE,
            found.with_context(|| format!("its image, {recorded}, is not beside it"))?,
            path,
        )
    }

    fn font(self: &Rc<Self>, path: &str, file: &FontFile) -> Result<FontFace> {
        let load_part = |kind, name: &Option<String>| {
            name.as_ref().map(|name| self.load_part(kind, name, path)).transpose()
        };
        let (outlines, sheet) =
            (load_part(Kind::FONT_FILE, &file.file)?, load_part(Kind::IMAGE, &file.image)?);
        let outlines = outlines.as_deref().map(Asset::outlines).transpose()?;
        FontFace::new(file, outlines, sheet.as_deref().map(Asset::picture).transpose()?)
    }

    /// Loads an image, a sound, a mesh or a font file that is part of the file at `from`. None of those has
    /// parts itself.
    fn load_part(self: &Rc<Self>, kind: Kind, name: &str, from: &str) -> Result<Arc<Asset>> {
        let reference = ResourceRef::in_file(kind, name, from);
        let path = self.tree.resolve(&reference).map_err(|fault| match kind == Kind::IMAGE {
            // A sprite adds the frame and its position by itself.
            true => fault,
            false => data::missing_reference(&self.tree, &reference, &fault).into(),
        })?;
        if let Some((_, part)) = self.report.borrow().parts.iter().find(|(cached, _)| *cached == path) {
            return Ok(part.clone());
        }
        let part = (self.cached)(&path).unwrap_or_else(|| load(&self.tree, &path).0)?;
        check_kind(part.kind, &reference).with_context(|| path.clone())?;
        self.report.borrow_mut().parts.push((path, part.clone()));
        Ok(part)
    }

    fn read_typed<T: Resource + DeserializeOwned>(self: &Rc<Self>, path: &str, content: &Value) -> Result<T> {
        let files: Rc<dyn FileAccess> = Rc::new(LinkedFiles(self.clone()));
        let read = read_resource(&files, path, content, T::check);
        Ok(read.map_err(|error| data::locate_error(&self.tree, path, error))?)
    }

    fn read_normalised<T>(self: &Rc<Self>, path: &str, content: &Value) -> Result<Content>
    where
        T: Resource + DeserializeOwned + Serialize,
    {
        let json = serde_json::to_string(&self.read_typed::<T>(path, content)?)?;
        // Rules that are left out are for the game to fill in. They are the last field.
        Ok(Content::Data(
            json.strip_suffix(",\"rules\":null}").map_or(json.clone(), |rest| format!("{rest}}}")),
        ))
    }

    fn event(self: &Rc<Self>, file: SoundEvent, path: &str) -> Result<Event> {
        let clip = |name: &str| match &self.load_part(Kind::SOUND, name, path)?.content {
            Content::Sound(clip) => Ok(clip.clone()),
            _ => bail!("{name} is not a sound"),
        };
        let clips = file.sounds.iter().map(|part| clip(part.sound.as_str())).collect::<Result<_>>()?;
        self.report.borrow_mut().references.clear();
        Ok(Event::new(file, clips))
    }
}

/// Gives the formats' readers the files that the one being loaded refers to.
struct LinkedFiles(Rc<Loader>);

impl LinkedFiles {
    fn locate(&self, path: &str, error: JsonError) -> FileError {
        FileError::new(path, data::locate_error(&self.0.tree, path, error))
    }
}

impl FileAccess for LinkedFiles {
    fn get(&self, reference: &ResourceRef) -> Result<(String, Value), String> {
        let tree = &self.0.tree;
        let path = tree.file_for(&tree.resolve(reference).map_err(|error| format!("{error:#}"))?);
        let content = tree.read(&path).and_then(|bytes| {
            self.0.linked_bytes.update(|before| before + bytes.len());
            ensure!(
                self.0.linked_bytes.get() <= MAX_LINKED_BYTES,
                "the files that are taken in together are over the limit of {} MiB",
                MAX_LINKED_BYTES >> 20
            );
            let json = data::kind_of(&path, &bytes).and_then(|kind| {
                check_kind(kind, reference)?;
                self.0.json(&path, kind, &bytes)
            });
            json.map_err(|error| explain(&path, &bytes, error))
        });
        let content = content.map_err(|error| FileError::new(&path, error).to_string())?;
        Ok((path, content))
    }

    fn find(&self, reference: &ResourceRef) -> Option<String> {
        self.0.tree.find(reference)
    }

    fn queue(&self, reference: ResourceRef) {
        data::add_reference(&mut self.0.report.borrow_mut().references, reference);
    }

    fn blame(&self, path: &str, error: JsonError) -> String {
        self.locate(path, error).to_string()
    }

    fn warn(&self, path: &str, warning: JsonError) {
        let report = &mut *self.0.report.borrow_mut();
        let warnings =
            if warning.is_unknown_field() { &mut report.unknown_fields } else { &mut report.warnings };
        if warnings.len() < MAX_WARNINGS {
            warnings.push(self.locate(path, warning));
        }
    }
}
