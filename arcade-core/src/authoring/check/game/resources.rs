//! The files that a game carries, and those that it names while it is played.

use super::mod_files;
use crate::assets::{Assets, Source, Tree};
use crate::authoring::check::report::{Verdict, not_checked, passed, warning};
use crate::authoring::inspect::Located;
use crate::authoring::kinds::is_a_resource;
use crate::compose::{Cels, Frame, Placement, Scene};
use crate::plugin::{CheckHarness, Subject};
use crate::text::counted;
use anyhow::{Result, bail};
use std::path::Path;
use std::sync::Arc;

const FAULTS_SHOWN: usize = 8;
const ON_PURPOSE: &str =
    "If the game wants only a part of a file, read it with `resources.ignore_unknown_fields()`.";

pub struct ResourceCheck {
    source: Source,
    assets: Assets,
    file_count: usize,
    has_seen_a_frame: bool,
    /// Each carried file that does not load, and why.
    broken: Vec<(String, String)>,
}

impl ResourceCheck {
    /// Loads every file inside the library or in `folder`. The game reads its data from the `Assets`.
    pub fn load(subject: &Subject, folder: Option<&Path>) -> (Self, Assets) {
        let mut broken = Vec::new();
        let embedded =
            CheckHarness::start(subject).and_then(|mut harness| harness.files()).unwrap_or_else(|error| {
                broken.push(("its list of files".to_owned(), format!("{error:#}")));
                Vec::new()
            });
        let source =
            Source { folders: Vec::from_iter(folder.map(Path::to_owned)), embedded, ..Source::default() };
        let tree = Arc::new(Tree::new(source.clone()));
        let paths: Vec<_> = tree.list("").into_iter().filter(|path| is_a_resource(path)).collect();
        let file_count = paths.len();
        for path in paths {
            let file = Located { tree: tree.clone(), root: Default::default(), path: tree.file_for(&path) };
            let faults = file.inspect().map_or_else(
                |error| vec![format!("{error:#}")],
                |file| [file.faults, file.warnings].concat(),
            );
            broken.extend(faults.into_iter().map(|fault| (file.path.clone(), fault)));
        }
        broken.sort();
        let [assets, for_the_game] = [(); 2].map(|()| Assets::noting_use(source.clone()));
        (Self { source, assets, file_count, has_seen_a_frame: false, broken }, for_the_game)
    }

    /// Resolves every name, as showing the frame and playing the sounds would.
    pub fn look_up(&mut self, scene: &Scene, sounds: impl IntoIterator<Item = String>) {
        let mut frame = Frame::default();
        frame.add(scene, Placement::still(frame.area()), &self.assets, &mut Cels::new());
        sounds.into_iter().for_each(|name| drop(self.assets.sound(&name)));
        self.has_seen_a_frame = true;
    }

    /// `data` is what the game has read its data from.
    pub fn verdict_on_mod(&self, data: &Assets) -> Result<Verdict> {
        mod_files::verdict(&self.source, [self.assets.files_used(), data.files_used()].concat())
    }

    /// `data` is what the game has read its data from. The `complaints` are about files that only it has seen.
    pub fn verdict(&mut self, data: &Assets, complaints: Vec<String>) -> Result<Verdict> {
        let is_new = |fault: &String| {
            let (name, why) = fault.split_once(": ").unwrap_or_default();
            !self.broken.iter().any(|(path, known)| path.ends_with(name) && known == why)
        };
        let named = self.assets.take_warnings().into_iter().filter(is_new);
        let faults: Vec<_> =
            self.broken.iter().map(|(path, why)| format!("{path}: {why}")).chain(named).collect();
        let unknown_fields = data.take_unknown_fields();
        let file_count = counted(self.file_count, "file");
        match (faults.is_empty(), self.has_seen_a_frame) {
            (false, _) => bail!(first_lines(faults)),
            _ if !unknown_fields.is_empty() => {
                warning(format!("{}\n{ON_PURPOSE}", first_lines(unknown_fields)))
            }
            _ if !complaints.is_empty() => warning(first_lines(complaints)),
            (true, true) => passed(format!("{file_count} inside it, and all that it drew and played")),
            (true, false) => not_checked(format!(
                "it has {file_count} that load, but could not be played to see what it names"
            )),
        }
    }
}

fn first_lines(mut lines: Vec<String>) -> String {
    if lines.len() > FAULTS_SHOWN {
        let more = lines.split_off(FAULTS_SHOWN - 1).len();
        lines.push(format!("and {more} more"));
    }
    lines.join("\n")
}
