//! What plugins say of themselves, checked and with defaults filled in.

use super::access::Access;
use super::adapted::Adapted;
use crate::assets::Picture;
use crate::bounded;
use crate::text::printable;
use anyhow::{Context, Result, bail, ensure};
use arcade_api::abi::{GameFlags, MAX_PLAYERS, SCREEN_HEIGHT, SCREEN_WIDTH};
use arcade_api::{Buttons, Color, Roles};
use serde::{Deserialize, Serialize};

/// Longer lists and texts are cut, since no screen has room for them.
pub const MAX_LIST_LENGTH: usize = 64;
const MAX_TEXT_LENGTH: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Info {
    Game(GameInfo),
    Lib(LibInfo),
    /// This runs other libraries as games, and is none itself.
    Adapter(GameInfo),
    /// The adapter with this id has offered to run the file.
    Adapted {
        game: GameInfo,
        adapter: String,
    },
}

/// The fields are those of [`arcade_api::abi::Offer`].
#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub id: String,
    pub name: String,
    pub description: String,
}

impl Info {
    pub fn id(&self) -> &str {
        match self {
            Self::Game(game) | Self::Adapter(game) | Self::Adapted { game, .. } => &game.id,
            Self::Lib(lib) => &lib.id,
        }
    }

    /// Fills in the defaults, and fails for what is out of range. Doing so twice changes nothing.
    pub fn checked(self) -> Result<Self> {
        Ok(match self {
            Self::Game(game) => Self::Game(game.checked()?),
            Self::Adapter(adapter) => Self::Adapter(adapter.checked()?),
            Self::Adapted { .. } => bail!("only an adapter can say that it runs a file"),
            Self::Lib(lib) => {
                let ((id, name), roles) = (names(&lib.id, &lib.name)?, or_default(lib.roles, Roles::DISPLAY));
                let (description, version) = (showable(&lib.description), showable(&lib.version));
                Self::Lib(LibInfo { id, name, description, version, roles, ..lib })
            }
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameInfo {
    pub id: String,
    pub name: String,
    pub description: String,
    pub version: String,
    /// There is at least one mode, and the first is the default.
    #[serde(deserialize_with = "bounded::list::<MAX_LIST_LENGTH, _, _>")]
    pub modes: Vec<Mode>,
    #[serde(deserialize_with = "bounded::list::<MAX_LIST_LENGTH, _, _>")]
    pub controls: Vec<(Buttons, String)>,
    /// The further paths that it asks to read.
    #[serde(deserialize_with = "bounded::list::<MAX_LIST_LENGTH, _, _>")]
    pub access: Vec<Access>,
    pub width: i32,
    pub height: i32,
    pub tick_rate: f32,
    pub color: Color,
    pub flags: GameFlags,
    /// Only the catalog knows whether the game has replaced another plugin with its id.
    #[serde(skip)]
    pub replaces_another: bool,
    #[serde(skip)]
    pub replaces_a_built_in: bool,
    /// The catalog sets this for a library that an adapter runs.
    #[serde(skip)]
    pub adapted: Option<Adapted>,
}

impl GameInfo {
    pub fn opens_content(&self) -> bool {
        self.flags.has(GameFlags::OPENS_CONTENT)
    }

    pub fn remembers(&self) -> bool {
        self.flags.has(GameFlags::REMEMBERS)
    }

    pub fn has_profile(&self) -> bool {
        self.flags.has(GameFlags::HAS_PROFILE)
    }

    pub fn has_score(&self) -> bool {
        !self.flags.has(GameFlags::NO_SCORE)
    }

    pub fn has_save_folder(&self) -> bool {
        self.opens_content() && self.remembers()
    }

    pub fn has_a_on_the_right(&self) -> bool {
        self.flags.has(GameFlags::A_ON_THE_RIGHT)
    }

    pub fn claims_keyboard(&self) -> bool {
        self.flags.has(GameFlags::CLAIMS_KEYBOARD)
    }

    /// Returns the game as it is in a network match, which carries no keys, mouse motion or sticks.
    pub fn with_pads_only(&self) -> Self {
        let mut game = self.clone();
        game.flags =
            game.flags.without(GameFlags::READS_KEYS | GameFlags::CLAIMS_KEYBOARD | GameFlags::READS_STICKS);
        game.controls.retain(|(buttons, _)| *buttons != Buttons::NONE);
        game
    }

    pub fn uses_network(&self) -> bool {
        self.flags.has(GameFlags::USES_NETWORK)
    }

    /// Returns whether the game's controls leave start unused, so that a gamepad's start can pause it.
    pub fn leaves_start_unused(&self) -> bool {
        !self.controls.is_empty() && self.controls.iter().all(|(buttons, _)| !buttons.has(Buttons::START))
    }

    pub(super) fn checked(self) -> Result<Self> {
        let mode = |mode: &Mode| {
            let (id, name) = names(&mode.id, &mode.name).context("one of its modes")?;
            ensure!(
                mode.players as usize <= MAX_PLAYERS,
                "the mode {id} has more than {MAX_PLAYERS} players"
            );
            Ok(Mode { id, name, players: mode.players.max(1) })
        };
        let mut modes = self.modes.iter().map(mode).collect::<Result<Vec<_>>>()?;
        if modes.is_empty() {
            modes.push(Mode { id: "classic".into(), name: "Classic".into(), players: 1 });
        }
        Picture::check_size(self.width as u32 as usize, self.height as u32 as usize).context("its screen")?;
        let tick_rate = or_default(self.tick_rate, 60.0);
        ensure!(
            (1.0..=1000.0).contains(&tick_rate),
            "its tick rate is {tick_rate}; it must be from 1 to 1000"
        );
        let (id, name) = names(&self.id, &self.name)?;
        self.access.iter().try_for_each(|access| self.check_access(access))?;
        let controls = self.controls.iter().map(|(buttons, action)| (*buttons, showable(action)));
        Ok(Self {
            id,
            name,
            description: showable(&self.description),
            version: showable(&self.version),
            modes,
            controls: controls.collect(),
            width: or_default(self.width, SCREEN_WIDTH),
            height: or_default(self.height, SCREEN_HEIGHT),
            tick_rate,
            color: or_default(self.color, Color::CYAN).alpha(255),
            ..self
        })
    }

    fn check_access(&self, access: &Access) -> Result<()> {
        ensure!(self.opens_content(), "it asks for further paths, and does not declare OPENS_CONTENT");
        let is_shown_whole =
            [&access.name, &access.path, &access.key].into_iter().all(|text| *text == showable(text));
        ensure!(
            is_shown_whole && access.is_well_formed(),
            "it asks to read \"{}\"; a path starts with /, ~, $VARIABLE or {{OPTION}}, and only the last two take ..",
            showable(&access.path)
        );
        Ok(())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mode {
    pub id: String,
    pub name: String,
    pub players: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LibInfo {
    pub id: String,
    pub name: String,
    pub description: String,
    pub version: String,
    pub roles: Roles,
    pub rank: i32,
    /// This is false only for a lib which declares that it leaves the terminal alone.
    pub may_use_terminal: bool,
    /// It listens for viewers on other devices, so it opens only when the user asks for it.
    pub is_remote: bool,
}

pub const ID_RULE: &str = "1 to 32 of a-z, 0-9, - and _";

/// An id names folders and goes on command lines, so it is kept plain.
pub fn is_id(id: &str) -> bool {
    let plain = id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'));
    plain && (1..=32).contains(&id.len())
}

/// Returns the id that is most like a name, such as `my-game` for `My Game`.
pub fn nearest_id(name: &str) -> Option<String> {
    let plain = deunicode::deunicode(name).to_lowercase();
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let id = if is_id(name) { name.to_owned() } else { words.collect::<Vec<_>>().join("-") };
    Some(id.chars().take(32).collect::<String>()).filter(|id| is_id(id))
}

/// Returns a plugin's text in a form that is safe to show.
pub fn showable(text: &str) -> String {
    printable(&text.chars().take(MAX_TEXT_LENGTH).collect::<String>())
}

fn names(id: &str, name: &str) -> Result<(String, String)> {
    ensure!(is_id(id), "its id \"{}\" is not {ID_RULE}", showable(id));
    Ok((id.to_owned(), or_default(showable(name), id.to_owned())))
}

fn or_default<T: Default + PartialEq>(value: T, default: T) -> T {
    if value == T::default() { default } else { value }
}
