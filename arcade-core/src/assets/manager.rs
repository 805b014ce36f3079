//! One game's resources, as the rest of the core uses them.

use super::asset::Content;
use super::cache::AssetCache;
use super::digests::{self, Digests, ReadLog};
use super::fact::Fact;
use super::name_index::NameIndex;
use super::protocol::{ResourceCommand, ResourceQuery, ResourceReply, ResourceRequest};
use super::regions::Regions;
use super::remote::RemoteFiles;
use super::shader::Shader;
use super::shader_index::ShaderIndex;
use super::watcher::Watcher;
use super::{
    Cel, Clip, Count, EmbeddedFile, Line, Note, Overrides, Source, Sprite, TiledMap, Tree, loader, queries,
};
use crate::log::{Entry, Log};
use crate::text::{excerpt, suggestion};
use arcade_api::Rng;
use arcade_api::abi::CueAction;
use arcade_formats::{Kind, ResourceRef};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub struct Assets {
    cache: Arc<AssetCache>,
    reads: ReadLog,
    sprites: NameIndex,
    sounds: NameIndex,
    fonts: NameIndex,
    maps: NameIndex,
    shaders: ShaderIndex,
    /// The states that were asked of each sprite, or the layers of each map, and are not in it.
    missing_states: RefCell<HashMap<String, HashSet<String>>>,
    placeholder: OnceCell<Sprite>,
    regions: Regions,
    queries: Cell<u64>,
    /// Sound events draw from this, since their chance is no part of a game's state.
    rng: Rng,
    watcher: Option<Watcher>,
}

/// A change to the watched files has touched these.
pub struct Reloaded {
    pub paths: Vec<String>,
    /// A sound has changed, so one that is looping may have to start again.
    pub has_sound: bool,
    /// The game has read one of the files, and may have kept what it read.
    pub has_data: bool,
}

impl Default for Assets {
    fn default() -> Self {
        Self::new(Source::default())
    }
}

impl Assets {
    pub fn new(source: Source) -> Self {
        Self::with_tree(Tree::new(source), None, None)
    }

    /// Makes assets that can tell their [`Assets::files_used`].
    pub fn noting_use(source: Source) -> Self {
        Self::with_tree(Tree::new(source).noting_reads(), None, None)
    }

    /// Puts the user's folders and server before the files of a game that is played.
    pub fn overridden(embedded: Vec<EmbeddedFile>, overrides: &Overrides) -> Self {
        let Overrides { folders, server, cache, watched, recorded } = overrides.clone();
        let watcher = watched.then(|| Watcher::start(folders.clone()));
        let remote = server.map(|server| RemoteFiles::new(server, cache));
        let may_be_modded = watched || remote.is_some() || folders.iter().any(|folder| folder.exists());
        let mut tree = Tree::new(Source { folders, embedded, ..Source::default() }).with_remote(remote);
        // A replay may be from a release in which only a file of the very same name overrode another, and
        // only a PNG was an image.
        let agrees = |tree| digests::agrees_with(tree, &recorded);
        if !agrees(tree.rescanned()) && agrees(tree.rescanned().with_old_rules()) {
            tree = tree.with_old_rules();
        }
        let originals = may_be_modded.then(|| tree.without_overrides());
        let warnings = if may_be_modded { tree.foreign_overrides() } else { Vec::new() };
        let assets = Self::with_tree(tree, originals, watcher);
        warnings.into_iter().for_each(|warning| assets.cache.warn(warning));
        assets
    }

    fn with_tree(tree: Tree, originals: Option<Tree>, watcher: Option<Watcher>) -> Self {
        Self {
            cache: AssetCache::new(tree).into(),
            reads: ReadLog::new(originals),
            sprites: NameIndex::new(Kind::SPRITE),
            sounds: NameIndex::new(Kind::SOUND_EVENT),
            fonts: NameIndex::new(Kind::FONT),
            maps: NameIndex::new(Kind::TILED_MAP),
            shaders: ShaderIndex::new(),
            missing_states: RefCell::default(),
            placeholder: OnceCell::new(),
            regions: Regions::default(),
            queries: Cell::new(0),
            rng: Rng::new(0),
            watcher,
        }
    }

    /// Returns the cel of `state` (empty for the first) at `ms` into its animation, or a placeholder.
    pub fn cel(&self, name: &str, state: &str, ms: u64) -> Arc<Cel> {
        let asset = self.sprites.get(&self.cache, name);
        if let Some(sprite) = asset.as_ref().and_then(|asset| asset.sprite()) {
            // A picture has no states, so it stands for all those of the sprite that it replaces.
            let takes_any = asset.as_ref().is_some_and(|asset| asset.kind == Kind::IMAGE);
            if let Some(found) = sprite.state(if takes_any { "" } else { state }) {
                return found.cel_at(ms).clone();
            }
            self.warn_of_missing_state(name, sprite, state);
        } else if let Some(Content::Image(_, still)) = asset.as_ref().map(|asset| &asset.content)
            && let Some(Err(fault)) = still.get()
        {
            self.cache.warn(format!("{name}: {fault}"));
        }
        self.placeholder.get_or_init(Sprite::placeholder).states[0].cel_at(0).clone()
    }

    /// Returns a cel of just that part of `whole`, which `visible_part` has given.
    pub fn region(&self, whole: &Cel, region: [u32; 4]) -> Option<Arc<Cel>> {
        self.regions.get(whole, region)
    }

    /// Call between frames. Within one, a region stays the same cel.
    pub fn trim_regions(&self) {
        self.regions.trim();
    }

    fn warn_of_missing_state(&self, name: &str, sprite: &Sprite, state: &str) {
        let (name, state) = (&*excerpt(name), &*excerpt(state));
        let mut missing = self.missing_states.borrow_mut();
        let is_reported = missing.get(name).is_some_and(|states| states.contains(state));
        if !is_reported && !self.cache.lock().warnings.is_full() {
            missing.entry(name.to_owned()).or_default().insert(state.to_owned());
            let names = sprite.states.iter().map(|known| &*known.name);
            let last_cell = names.clone().filter_map(|name| name.parse::<u32>().ok()).max();
            let hint = match last_cell.filter(|last| state.parse().is_ok_and(|cell: u32| cell > *last)) {
                Some(last) => format!("; its last cell is {last}"),
                None => suggestion(state, names).to_string(),
            };
            self.cache.warn(format!("{name}: it has no state \"{state}\"{hint}"));
        }
    }

    /// Returns a map to draw, and the index of its layer or group `layer` unless that is empty.
    pub fn tiled_map(&self, name: &str, layer: &str) -> Option<(Arc<TiledMap>, Option<usize>)> {
        let asset = (!name.is_empty()).then(|| self.maps.get(&self.cache, name))??;
        let map = asset.tiled().ok()?.clone();
        if layer.is_empty() {
            return Some((map, None));
        }
        let index = map.data.layer_named(layer);
        let is_reported =
            || self.missing_states.borrow().get(name).is_some_and(|known| known.contains(layer));
        if index.is_none() && !is_reported() && !self.cache.lock().warnings.is_full() {
            let layer = excerpt(layer);
            self.missing_states.borrow_mut().entry(name.into()).or_default().insert(layer.to_string());
            let hint = suggestion(&layer, map.data.layers.iter().map(|known| &*known.name));
            self.cache.warn(format!("{name}: it has no layer \"{layer}\"{hint}"));
        }
        index.map(|index| (map, Some(index)))
    }

    /// Renders a line of text in the font `name`. Returns `None` if that font cannot be loaded.
    pub fn lettering(&self, name: &str, line: Line) -> Option<Arc<Cel>> {
        match &self.fonts.get(&self.cache, name)?.content {
            Content::Font(face) => face.cel(line),
            _ => None,
        }
    }

    /// Returns `None` if the shader cannot be loaded.
    pub fn shader(&self, name: &str) -> Option<Arc<Shader>> {
        self.shaders.get(&self.cache, name)
    }

    /// Returns the index of a shader's uniform, or `None` if it has none of this name.
    pub fn shader_value(&self, shader: &Shader, name: &str) -> Option<usize> {
        self.shaders.value(&self.cache, shader, name)
    }

    /// Returns the sounds that a cue acts on: the one that it names, or those of a sound event.
    pub fn notes(&mut self, name: &str, action: CueAction) -> Vec<Note> {
        let plain = |clip: &Clip| Note { clip: clip.clone(), volume: 1.0, pitch: 1.0, limit: None };
        let Some(asset) = self.sounds.get(&self.cache, name) else { return Vec::new() };
        match (&asset.content, action) {
            (Content::Event(event), CueAction::PLAY) => event.notes(&mut self.rng),
            // A loop draws the same sounds each time, since asking for it again only adjusts it.
            (Content::Event(event), CueAction::LOOP) => event.notes(&mut Rng::new(0)),
            (Content::Event(event), _) => event.clips.iter().map(plain).collect(),
            (Content::Sound(clip), _) => vec![plain(clip)],
            _ => Vec::new(),
        }
    }

    /// Returns whether `name` is a sound event that loops.
    pub fn loops(&self, name: &str) -> bool {
        let event = (!Kind::SOUND.is_named_in(name)).then(|| self.sounds.get(&self.cache, name)).flatten();
        event.is_some_and(|asset| matches!(&asset.content, Content::Event(event) if event.file.looping))
    }

    pub fn sound(&mut self, name: &str) -> Option<Clip> {
        self.notes(name, CueAction::PLAY).pop().map(|note| note.clip)
    }

    /// Returns what has gone wrong since the last call. Each fault is reported once.
    pub fn take_warnings(&self) -> Vec<String> {
        let mut state = self.cache.lock();
        state.tree.take_server_errors().into_iter().for_each(|error| state.warnings.add(error));
        state.warnings.take()
    }

    /// Answers a game's query, after the commands that came before it.
    pub fn serve(&self, ResourceRequest(commands, query): ResourceRequest) -> Result<ResourceReply, String> {
        self.apply(commands);
        self.queries.update(|count| count + 1);
        // What cannot be measured is reported as though it had been drawn.
        match &query {
            ResourceQuery::Learn { fact: Fact::Size(name, state), .. } => drop(self.cel(name, state, 0)),
            ResourceQuery::Learn { fact: Fact::Font(name), .. } => drop(self.fonts.get(&self.cache, name)),
            // This shares the images that are loaded already. A failure is the game's to report.
            ResourceQuery::Learn { fact: Fact::Map(name), .. } => {
                drop(self.cache.get(&ResourceRef::new(Kind::TILED_MAP, name)));
            }
            _ => {}
        }
        queries::answer(&self.cache, &self.reads, query)
    }

    /// Returns how many queries it has answered.
    pub fn query_count(&self) -> u64 {
        self.queries.get()
    }

    /// Returns the unknown fields that have been met since the last call. They are for the author alone.
    pub fn take_unknown_fields(&self) -> Vec<String> {
        queries::take_unknown_fields(&self.cache)
    }

    pub fn log_unknown_fields(&self, log: &Log) {
        if log.is_on() {
            self.take_unknown_fields().iter().for_each(|text| log.write(Entry::UnknownField { text }));
        }
    }

    pub fn apply(&self, commands: Vec<ResourceCommand>) {
        commands.into_iter().for_each(|command| queries::apply(&self.cache, command));
    }

    /// Returns the load counters, for `draw`.
    pub fn counts(&self) -> Vec<Count> {
        self.cache.lock().counters.progress()
    }

    /// Returns whether the game is waiting for a load counter.
    pub fn blocks_game(&self) -> bool {
        self.cache.lock().counters.is_game_waiting()
    }

    /// Blocks until the game is waiting for no load counter.
    pub fn wait_for_counters(&self) {
        self.cache.wait_while(|state| state.counters.is_game_waiting());
    }

    /// Blocks until all that is queued has been loaded.
    pub fn wait_for_queue(&self) {
        self.cache.wait_while(|_| true);
    }

    /// Returns the current digest of a file or a listing, and keeps nothing loaded.
    pub fn digest(&self, name: &str) -> u64 {
        digests::digest(&self.cache, name)
    }

    /// Returns the digests of all that the game has read so far, each as it was when first read.
    pub fn digests(&self) -> Digests {
        self.reads.digests()
    }

    /// Has what `draw` measures count among the digests, for a game whose checksums are of its frames.
    pub fn count_what_is_drawn(&self) {
        self.reads.count_drawn();
    }

    /// Returns the digests of the sizes, fonts, maps and bytes that the game has learnt since the last call.
    pub fn take_fresh_facts(&self) -> Vec<(String, u64)> {
        self.reads.take_fresh_facts()
    }

    pub fn is_watched(&self) -> bool {
        self.watcher.is_some()
    }

    /// Under `--watch`, takes these as read by the game, whose state is from a run that read them.
    pub fn inherit_reads(&self, digests: &Digests) {
        if self.is_watched() {
            self.reads.inherit(digests);
        }
    }

    /// Returns the files of all that is no longer as the game read it, or `None` if all is. It then counts as
    /// read again.
    pub fn take_outdated(&self) -> Option<Vec<String>> {
        self.reads.refresh(&self.cache)
    }

    /// Returns the files of all that differs from what another run has read, or `None` if nothing does.
    pub fn outdated_among(&self, digests: &Digests) -> Option<Vec<String>> {
        digests::refresh(&mut digests.clone(), &self.cache)
    }

    /// Returns the digest of every data resource that the game has, whether it has read it or not.
    pub fn digests_of_all_data(&self) -> Digests {
        digests::digests_of_all_data(&self.cache)
    }

    /// Returns the files that have been loaded for the game, and those that it has listed.
    pub fn files_used(&self) -> Vec<String> {
        self.wait_for_queue();
        let tree = self.cache.tree();
        tree.files_read().into_iter().chain(self.reads.listed(&tree)).collect()
    }

    /// Returns whether any data that the game has read is not its own.
    pub fn is_modded(&self) -> bool {
        self.reads.is_modded()
    }

    /// Has whatever a changed file could be part of load again when it is next used. Batches stay.
    pub fn reload_changes(&mut self) -> Option<Reloaded> {
        let changes = Some(self.watcher.as_ref()?.changes()).filter(|changes| !changes.is_empty())?;
        let is_raw = |path: &&String| self.reads.has_bytes_of(&self.cache.tree(), path);
        let raw: Vec<_> = changes.iter().filter(is_raw).cloned().collect();
        let mut paths = Some(self.cache.invalidate(changes)).filter(|paths| paths.len() + raw.len() > 0)?;
        [&mut self.sprites, &mut self.sounds, &mut self.fonts, &mut self.maps]
            .into_iter()
            .for_each(NameIndex::clear);
        self.missing_states.take();
        self.shaders = ShaderIndex::new();

        let (tree, mut has_sound) = (self.cache.tree(), false);
        for path in &paths {
            // The file is loaded now, so that its author need not wait for the game to reach a fault.
            let (loaded, report) = loader::load_as_declared(&tree, path);
            let kind = loaded.as_ref().map(|asset| asset.kind).ok().or(Kind::of_file(path));
            has_sound |= kind == Some(Kind::SOUND) || kind == Some(Kind::SOUND_EVENT);
            let fault = loaded.err().filter(|_| tree.has(path));
            fault.into_iter().chain(report.warnings).for_each(|fault| self.cache.warn(fault.to_string()));
        }
        self.reads.recheck_mods(&self.cache);
        let has_data = self.reads.contains_any(&paths) || !raw.is_empty();
        paths.extend(raw);
        paths.sort();
        paths.dedup();
        Some(Reloaded { paths, has_sound, has_data })
    }

    #[cfg(test)]
    pub(super) fn budget(&self) -> super::budget::Budget {
        self.cache.tree().budget.clone()
    }

    #[cfg(test)]
    pub(super) fn is_loaded(&self, path: &str) -> bool {
        self.cache.lock().registry.has(path)
    }
}

impl Drop for Assets {
    fn drop(&mut self) {
        self.cache.cancel_queue();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    #[test]
    fn a_missing_sprite_or_state_is_a_placeholder_and_one_warning() {
        let assets = Assets::default();
        for _ in 0..2 {
            assert_eq!(assets.cel("nothing.spr", "", 0).text.marks[0].glyph, '?');
            assert_eq!(assets.cel("arcade:hero.spr", "lfet", 0).text.marks[0].glyph, '?');
        }
        let expected = [
            "nothing.spr: the game has no sprites/nothing.spr",
            "arcade:hero.spr: it has no state \"lfet\"; did you mean \"left\"?",
        ];
        assert_eq!(assets.take_warnings(), expected);
    }

    #[test]
    fn every_sprite_and_sound_in_the_project_loads() {
        let project = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let games = project.join("games").read_dir().unwrap().map(|game| game.unwrap().path().join("assets"));
        let mut loaded = 0;
        for root in games.filter(|root| root.exists()).chain([project.to_owned()]) {
            let mut assets = Assets::new(Source { folders: vec![root.clone()], ..Source::default() });
            for file in
                ["sprites", "sounds"].into_iter().flat_map(|folder| root.join(folder).read_dir().unwrap())
            {
                let name = file.unwrap().file_name().into_string().unwrap();
                match name.rsplit('.').next() {
                    Some("spr") => drop(assets.cel(&name, "", 0)),
                    Some("wav") => drop(assets.sound(&name)),
                    _ => continue,
                }
                loaded += 1;
            }
            assert_eq!(assets.take_warnings(), [""; 0], "in {}", root.display());
        }
        assert!(loaded > 40);
    }
}
