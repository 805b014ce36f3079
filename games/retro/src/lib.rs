//! Retro plays any libretro core that draws in software as a game. docs/games/retro.md is its manual.

mod battery;
mod boot;
mod config;
mod console;
mod core_info;
mod core_search;
mod folders;
mod libretro;
mod openers;
mod options;
mod picture;
mod platform;
mod save_files;
mod save_import;
mod state_codec;
mod test_card;

use arcade_api::prelude::*;
use arcade_api::{Access, Opener, Screen, Stream};
use console::Console;
use folders::Folders;
use test_card::TestCard;

enum Retro {
    Idle(TestCard),
    Playing(Box<Console>),
}

impl Game for Retro {
    const INFO: GameInfo = GameInfo::new("retro", "Retro")
        .description("Your own game files, played by the libretro emulators that are installed.")
        .version(env!("CARGO_PKG_VERSION"))
        .color(Color::ORANGE)
        .modes(&[Mode::new("classic", "Classic").players(2)])
        .controls(&[
            Control::new(Buttons::DIRECTIONS, "Pad"),
            Control::new(Buttons::A.with(Buttons::B), "A, B"),
            Control::new(Buttons::X.with(Buttons::Y), "X, Y"),
            Control::new(Buttons::L.with(Buttons::R), "L, R"),
            Control::new(Buttons::START, "Start"),
            Control::new(Buttons::SELECT, "Select"),
        ])
        .opens_content()
        .remembers()
        .one_instance()
        // Cores put the time of day, and bytes that they never set, into their states.
        .loose_state()
        .own_opening()
        .a_on_the_right();

    const ACCESS: &'static [Access] = platform::ACCESS;

    const SAVE: Option<Saver<Self>> = Some(Saver { version: 1, write: Self::save, read: Self::load });

    fn new(setup: &Setup) -> Result<Self> {
        let folders = Folders::of(setup)?;
        match setup.demo && setup.content.is_none() {
            true => Ok(Self::Idle(TestCard::new(setup, &folders))),
            false => Ok(Self::Playing(libretro::logging_stdout(|| Console::new(setup, &folders))?.into())),
        }
    }

    fn tick(&mut self, input: &Input, cx: &mut Context) {
        match self {
            Self::Idle(card) => card.time = card.time.wrapping_add(1),
            Self::Playing(console) => console.tick(input, cx),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        match self {
            Self::Idle(card) => card.draw(canvas),
            Self::Playing(console) => console.draw(canvas),
        }
    }

    fn screen(&self) -> Screen {
        self.console().map(Console::screen).unwrap_or_default()
    }

    fn stream(&self) -> Stream<'_> {
        self.console().map(Console::stream).unwrap_or_default()
    }

    fn memory(&self) -> Result<Vec<u8>> {
        Ok(self.console().map(Console::memory).unwrap_or_default())
    }

    fn adopt(setup: &Setup) -> Result<Option<Vec<u8>>> {
        save_import::adopt(setup, &Folders::of(setup)?)
    }

    fn content_endings(&self) -> &str {
        if let Self::Idle(card) = self { &card.extensions } else { "" }
    }

    fn content_openers(&self) -> &[Opener] {
        if let Self::Idle(card) = self { &card.openers } else { &[] }
    }
}

impl Retro {
    fn console(&self) -> Option<&Console> {
        if let Self::Playing(console) = self { Some(console) } else { None }
    }

    fn save(&self, bytes: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Idle(card) => state_codec::pack(&card.time, bytes),
            Self::Playing(console) => state_codec::pack(&(console.state()?, console.rotation()), bytes),
        }
    }

    fn load(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Idle(card) => state_codec::unpack::<_, ()>(bytes).map(|(time, _)| card.time = time),
            Self::Playing(console) => {
                let (state, rotation) = state_codec::unpack(bytes)?;
                console.restore(state, rotation)
            }
        }
    }
}

export_game!(Retro);
