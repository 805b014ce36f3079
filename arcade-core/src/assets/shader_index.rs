//! Finds shaders and their uniforms by the names that a game gives in each frame.

use super::asset::Content;
use super::cache::AssetCache;
use super::name_index::NameIndex;
use super::shader::Shader;
use crate::text::suggestion;
use arcade_formats::Kind;
use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(super) struct ShaderIndex {
    names: NameIndex,
    /// This has a hash of each shader with a value that it lacks, so that a later frame need not word the warning.
    reported: RefCell<HashSet<u64>>,
}

impl ShaderIndex {
    pub fn new() -> Self {
        Self { names: NameIndex::new(Kind::SHADER), reported: RefCell::default() }
    }

    /// A failure becomes a warning.
    pub fn get(&self, cache: &Arc<AssetCache>, name: &str) -> Option<Arc<Shader>> {
        match &self.names.get(cache, name)?.content {
            Content::Shader(shader) => Some(shader.clone()),
            _ => None,
        }
    }

    /// Returns the index of a uniform. One that the shader lacks becomes a warning.
    pub fn value(&self, cache: &AssetCache, shader: &Shader, name: &str) -> Option<usize> {
        let index = shader.values.iter().position(|known| known == name);
        let is_new = || self.reported.borrow_mut().insert(xxh3_64_with_seed(name.as_bytes(), shader.id));
        if index.is_none() && !cache.lock().warnings.is_full() && is_new() {
            let hint = suggestion(name, shader.values.iter().map(String::as_str));
            cache.warn(format!("{}: it has no uniform \"{name}\"{hint}", shader.path));
        }
        index
    }
}
