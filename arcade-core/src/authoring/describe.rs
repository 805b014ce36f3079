//! Each kind of resource in a few words, as facts for scripts, and as a picture.

use super::loaded_file::LoadedFile;
use super::mesh_preview;
use crate::assets::{Body, Content, FontFace, Line, Picture};
use crate::text::counted;
use anyhow::{Context, Result, bail};
use arcade_api::{Color, Rng};
use arcade_formats::{Generator, Level, Map, Palette, ParticleEffect, Play};
use serde_json::{Value, json};

const SWATCH_SIDE: usize = 8;
const SAMPLE_LINE_HEIGHT: usize = 18;
const SAMPLE_RUNS: u64 = 5;

#[derive(Default)]
pub struct Description {
    /// A few words for the first line.
    pub summary: String,
    /// The object that `--json` prints.
    pub facts: Value,
    /// The lines that follow the summary.
    pub details: Vec<String>,
    /// The preview for the terminal and for `--png`.
    pub picture: Option<Picture>,
}

impl Description {
    pub fn new(summary: String, facts: Value) -> Self {
        Self { summary, facts, ..Self::default() }
    }
}

pub fn image(file: &LoadedFile) -> Result<Description> {
    if matches!(file.asset.content, Content::Animation(..)) {
        return sprite(file);
    }
    let picture @ Picture { width, height, .. } = file.asset.picture()?;
    let described =
        Description::new(format!("{width}x{height} pixels"), json!({"width": width, "height": height}));
    Ok(Description { picture: Some(picture.clone()), ..described })
}

/// The picture has a row for each state.
pub fn sprite(file: &LoadedFile) -> Result<Description> {
    let sprite = file.asset.sprite().context("it is no sprite")?;
    let cels = || sprite.states.iter().flat_map(|state| state.cels());
    let width = cels().map(|cel| cel.picture.width).max().unwrap_or(0);
    let height = cels().map(|cel| cel.picture.height).max().unwrap_or(0);
    let names: Vec<_> = sprite.states.iter().map(|state| &state.name).collect();
    let summary = format!(
        "{}, {} of {width}x{height} pixels",
        counted(names.len(), "state"),
        counted(sprite.frames, "frame")
    );
    let facts = json!({"frames": sprite.frames, "states": names, "width": width, "height": height});
    let details = sprite.states.iter().filter(|state| !state.name.is_empty()).map(|state| {
        let once = if state.looping { "" } else { ", once" };
        format!("{}: {}, {} ms{once}", state.name, counted(state.cels().count(), "frame"), state.length())
    });
    let rows: Vec<Vec<_>> = sprite.states.iter().map(|state| state.cels().collect()).collect();
    let (width, height) = (width + 1, height + 1);
    let size = (width * rows.iter().map(Vec::len).max().unwrap_or(1) - 1, height * rows.len() - 1);
    let pixel = |x: usize, y: usize| {
        rows[y / height].get(x / width).map_or(Color::NONE, |cel| cel.picture.get(x % width, y % height))
    };
    let picture = Picture::check_size(size.0, size.1).ok().map(|()| Picture::from_fn(size.0, size.1, pixel));
    Ok(Description { summary, facts, details: details.collect(), picture })
}

pub fn mesh(file: &LoadedFile) -> Result<Description> {
    let mesh = file.asset.mesh()?;
    let rounded = |side: f32| format!("{side:.3e}").parse().unwrap_or(0.0_f64);
    let (triangles, [width, height, depth]) = (mesh.triangles.len(), mesh.size.to_array().map(rounded));
    let summary = format!("{}, {width} wide, {height} high and {depth} deep", counted(triangles, "triangle"));
    let facts = json!({"triangles": triangles, "width": width, "height": height, "depth": depth});
    Ok(Description { picture: Some(mesh_preview::draw(&mesh)), ..Description::new(summary, facts) })
}

pub fn sound(file: &LoadedFile) -> Result<Description> {
    let Content::Sound(clip) = &file.asset.content else { bail!("it is no sound") };
    let (seconds, rate) = (clip.seconds(), clip.sample_rate());
    let streams = matches!(clip.body(), Body::Streamed(_));
    Ok(Description::new(
        format!("{seconds:.2} s at {rate} Hz{}", if streams { ", streamed" } else { "" }),
        json!({"seconds": seconds, "sample_rate": rate, "streams": streams}),
    ))
}

pub fn sound_event(file: &LoadedFile) -> Result<Description> {
    let Content::Event(event) = &file.asset.content else { bail!("it is no sound event") };
    let names: Vec<_> = event.file.sounds.iter().map(|part| part.sound.to_string()).collect();
    let chance = if event.file.play == Play::One { "one of " } else { "" };
    let summary = format!(
        "{chance}{}{}",
        counted(names.len(), "sound"),
        if event.file.looping { ", looped" } else { "" }
    );
    let facts = json!({"sounds": names, "loop": event.file.looping});
    Ok(Description { summary, facts, details: names, picture: None })
}

pub fn font(file: &LoadedFile) -> Result<Description> {
    let Content::Font(face) = &file.asset.content else { bail!("it is no font") };
    let (glyphs, height) = (face.glyph_count(), face.height);
    let summary = format!("{}, {height} pixels high", counted(glyphs, "glyph"));
    let facts = json!({"glyphs": glyphs, "height": height});
    Ok(Description { picture: font_sample(face), ..Description::new(summary, facts) })
}

pub fn font_file(file: &LoadedFile) -> Result<Description> {
    let face = FontFace::from_outlines(file.asset.outlines()?, SAMPLE_LINE_HEIGHT, true);
    let glyphs = face.glyph_count();
    let described = Description::new(counted(glyphs, "glyph"), json!({"glyphs": glyphs}));
    Ok(Description { picture: font_sample(&face), ..described })
}

fn font_sample(face: &FontFace) -> Option<Picture> {
    let line = Line { text: &face.sample(), color: Color::WHITE, background: Color::NIGHT, halves: 0 };
    face.cel(line).map(|cel| cel.picture.clone())
}

pub fn shader(file: &LoadedFile) -> Result<Description> {
    let Content::Shader(shader) = &file.asset.content else { bail!("it is no shader") };
    let (names, is_animated) = (&shader.values, shader.clocks != 0);
    let summary =
        format!("{}{}", counted(names.len(), "uniform"), if is_animated { ", animated" } else { "" });
    let facts = json!({"uniforms": names, "animated": is_animated});
    Ok(Description { summary, facts, details: names.clone(), picture: None })
}

pub fn palette(file: &LoadedFile) -> Result<Description> {
    let palette: Palette = file.data()?;
    let count = palette.colors.len();
    let side = SWATCH_SIDE.min(640 / count.max(1)).max(1);
    let picture = Picture::from_fn(count * side, SWATCH_SIDE, |x, _| palette.get(x / side));
    Ok(Description {
        picture: Some(picture),
        ..Description::new(counted(count, "colour"), json!({"colors": palette.colors}))
    })
}

pub fn particles(file: &LoadedFile) -> Result<Description> {
    let ParticleEffect { emitters } = file.data()?;
    let particles: usize =
        emitters.iter().map(|emitter| emitter.count as usize * emitter.bursts as usize).sum();
    let summary =
        format!("{}, {} in all", counted(emitters.len(), "emitter"), counted(particles, "particle"));
    Ok(Description::new(summary, json!({"emitters": emitters.len(), "particles": particles})))
}

pub fn generator(file: &LoadedFile) -> Result<Description> {
    let generator: Generator<Value> = file.data()?;
    let mut values: Vec<_> = generator.values();
    values.sort_by_cached_key(|value| value.to_string());
    values.dedup();
    let run = |seed| format!("seed {seed}: {}", Value::from(generator.generate(&mut Rng::new(seed))));
    let summary = format!("it gives {}", counted(values.len(), "different value"));
    Ok(Description {
        details: (1..=SAMPLE_RUNS).map(run).collect(),
        ..Description::new(summary, json!({"values": values}))
    })
}

pub fn level(file: &LoadedFile) -> Result<Description> {
    let Level { name, map, .. } = file.data::<Level<Value, Value>>()?;
    Ok(Description::new(format!("\"{name}\" on {map}"), json!({"name": name, "map": map.to_string()})))
}

pub fn map(file: &LoadedFile) -> Result<Description> {
    let Map { name, scenery, paths, points, .. } = file.data::<Map<Value>>()?;
    let (scenery, paths, points) = (scenery.len(), paths.len(), points.len());
    let summary = format!(
        "\"{name}\", with {}, {} and {}",
        counted(scenery, "sprite"),
        counted(paths, "path"),
        counted(points, "point")
    );
    Ok(Description::new(summary, json!({"name": name, "scenery": scenery, "paths": paths, "points": points})))
}

pub fn json(_: &LoadedFile) -> Result<Description> {
    Ok(Description::new("well formed".to_owned(), json!({})))
}
