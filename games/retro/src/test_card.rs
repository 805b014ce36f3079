//! With nothing to play, the game shows a television's test card and the cores that are installed.

use crate::boot::CORE_OPTION;
use crate::core_info::CoreInfo;
use crate::core_search;
use crate::folders::Folders;
use crate::libretro::CoreMetadata;
use crate::openers;
use arcade_api::Opener;
use arcade_api::prelude::*;

const BARS: [Color; 7] =
    [Color::WHITE, Color::YELLOW, Color::CYAN, Color::LIME, Color::PLUM, Color::RED, Color::SKY];
/// These cells are the part of the screen that the menu's preview shows.
const LEFT: i32 = 18;
const TOP: i32 = 7;
const WIDTH: i32 = 44;
const HEIGHT: i32 = 11;
const CORES_PER_PAGE: usize = 3;
const TICKS_PER_PAGE: u64 = 150;

pub struct TestCard {
    /// The time drives the band of static and the list of cores.
    pub time: u64,
    pub extensions: String,
    pub openers: Vec<Opener>,
    /// Each core's name, and the extensions that it plays.
    cores: Vec<(String, String)>,
}

impl TestCard {
    pub fn new(setup: &Setup, folders: &Folders) -> Self {
        let named =
            setup.option(CORE_OPTION).and_then(|name| core_search::named(name, setup.foreign, folders).ok());
        let paths = named.map_or_else(|| core_search::installed(folders), |core| vec![core]);
        let describe = |core: std::path::PathBuf| {
            let mut info = CoreInfo::of(&core);
            info.needs_no_content.get_or_insert_with(|| CoreMetadata::needs_no_content(&core));
            (core, info)
        };
        let mut cores: Vec<_> = paths.into_iter().map(describe).collect();
        cores.retain(|(_, info)| !info.extensions.is_empty() || info.needs_no_content == Some(true));
        let mut extensions: Vec<&str> =
            cores.iter().flat_map(|(_, info)| &info.extensions).map(String::as_str).collect();
        let files = |info: &CoreInfo| match info.extensions.as_slice() {
            [] => "needs no file".to_owned(),
            extensions => format!(".{}", extensions.join(" .")),
        };
        extensions.sort();
        extensions.dedup();
        Self {
            time: setup.rng().below(1 << 20).into(),
            extensions: extensions.join(" "),
            openers: openers::of(&cores),
            cores: cores.iter().map(|(core, info)| (core_search::name_of(core), files(info))).collect(),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.focus((LEFT + WIDTH / 2) * CELL_WIDTH, TOP * CELL_HEIGHT + HEIGHT * CELL_HEIGHT / 2);
        for (column, color) in (LEFT + 1..).step_by(6).zip(BARS) {
            canvas.draw(Rect::new(6 * CELL_WIDTH, 3 * CELL_HEIGHT, color).at_cell(column, TOP));
        }
        let mut rng = Rng::new(self.time / 8);
        let noise: String =
            (0..WIDTH - 2).map(|_| [' ', '░', '░', '▒', '▓'][rng.below(5) as usize]).collect();
        canvas.draw(Text::new(noise).color(Color::SILVER).at_cell(LEFT + 1, TOP + 3));

        let mut line = |row: i32, column: i32, text: &str, color: Color| {
            let text: String = text.chars().take((WIDTH - 1 - column) as usize).collect();
            canvas.draw(Text::new(text).color(color).at_cell(LEFT + column, TOP + row));
        };
        if self.cores.is_empty() {
            line(5, 10, "NO EMULATOR IS INSTALLED", Color::YELLOW);
            line(7, 4, "Install a libretro core, such as the", Color::SILVER);
            line(8, 4, "package libretro-gambatte.", Color::SILVER);
            return;
        }
        line(5, 13, "INSERT A CARTRIDGE", Color::YELLOW);
        let pages = self.cores.chunks(CORES_PER_PAGE);
        let page = (self.time / TICKS_PER_PAGE) as usize % pages.len();
        for (row, (name, files)) in (7..).zip(pages.skip(page).take(1).flatten()) {
            line(row, 4, &name.chars().take(15).collect::<String>(), Color::WHITE);
            line(row, 20, files, Color::SILVER);
        }
    }
}
