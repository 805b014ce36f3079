//! `arcade host` and `arcade join`.

use super::named_file::game_name;
use super::open::{Open, launch, run_shell};
use super::outputs::Outputs;
use super::play_options::{Play, check_outputs, key_and_value};
use super::run::report;
use super::share::Share;
use crate::app::{LaunchOptions, RunOptions, Start};
use crate::net::{Address, Code, Lobby, LocalPlayer, Pace, play_headless};
use crate::platform::user_name;
use crate::play::{Headless, Opening, WriteRights};
use crate::plugin::Catalog;
use crate::stderr::complain;
use crate::store::{Folders, Settings};
use crate::text::printable;
use anyhow::Result;
use clap::Args;
use std::io::Write;
use std::path::PathBuf;

/// This is the default of `arcade run` too.
const HEADLESS_TICKS: u64 = 600;

#[derive(Args)]
pub struct Host {
    /// The game's id, or its path; its first mode for several players is the default
    #[arg(value_parser = game_name)]
    game: String,
    /// Where to listen, for both TCP and UDP; * is every address, and port 0 any that is free
    #[arg(long, value_name = "ADDR:PORT", default_value_t = Address::any_interface())]
    listen: Address,
    /// What the others must know to join [default: by chance]
    #[arg(long)]
    code: Option<Code>,
    #[command(flatten)]
    player: Player,
}

#[derive(Args)]
pub struct Join {
    /// The host's name or address, as it shows it
    #[arg(value_name = "ADDR:PORT")]
    address: Address,
    /// As the host shows it
    #[arg(long)]
    code: Code,
    /// Play only this game, by id or path [default: whichever the host offers]
    #[arg(long, value_parser = game_name)]
    game: Option<String>,
    #[command(flatten)]
    player: Player,
}

#[derive(Args)]
struct Player {
    /// Your name, for the others and the score table
    #[arg(long = "player", value_name = "NAME")]
    name: Option<String>,
    /// End the match after this many ticks, for all, and quit [default for a host with no display: 600]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Play one match with no display, by the script of --input
    #[arg(long, conflicts_with = "share")]
    headless: bool,
    /// With --headless: do not keep to the game's tick rate
    #[arg(long, requires = "headless")]
    fast: bool,
    /// With --headless: print the last frame as text
    #[arg(long, requires = "headless")]
    text: bool,
    /// With --headless: save the last frame as a picture
    #[arg(long, value_name = "PNG", requires = "headless")]
    screenshot: Option<PathBuf>,
    /// With --headless: save the sound
    #[arg(long, value_name = "FILE", requires = "headless")]
    wav: Option<PathBuf>,
    /// With --headless: print the result as JSON
    #[arg(long, requires = "headless")]
    json: bool,
    #[command(flatten)]
    screen: Screen,
    #[command(flatten)]
    share: Share,
    #[command(flatten)]
    play: Play,
}

#[derive(Args)]
#[group(multiple = true, conflicts_with = "headless")]
struct Screen {
    /// The graphics lib [default: the last one used, else the best that works here]
    #[arg(long)]
    lib: Option<String>,
    /// The lib that plays sound, or off
    #[arg(long, value_name = "LIB|off")]
    sound: Option<String>,
    /// The lib that reads gamepads, or off
    #[arg(long, value_name = "LIB|off")]
    gamepads: Option<String>,
    /// How many times larger than the game a window is
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=16))]
    scale: Option<u32>,
    /// Fill the monitor, where the lib can
    #[arg(long)]
    fullscreen: bool,
    /// An option of the graphics libs' own
    #[arg(long = "lib-option", value_name = "KEY=VALUE", value_parser = key_and_value)]
    lib_options: Vec<(String, String)>,
}

/// Returns what to print.
pub fn host(
    Host { game, listen, code, mut player }: Host,
    folders: Folders,
    plugins: &[PathBuf],
) -> Result<String> {
    player.ticks = player.ticks.or(player.headless.then_some(HEADLESS_TICKS));
    let has_a_result_to_print = player.json || player.text;
    player.play_in(Some(game.clone()), folders, plugins, |catalog, mut local_player| {
        let code = code.map_or_else(Code::random, Ok)?;
        let (game, config) = (&catalog.games[catalog.game(&game)?], &mut local_player.run_config);
        Opening::new(game, config, &local_player.folders).settle(config)?;
        let lobby = Lobby::host(game, local_player, &listen, code)?;
        let commands = lobby.invitation.iter().flat_map(|invitation| invitation.commands());
        let lines: String = commands.map(|command| format!("  {}\n", printable(&command))).collect();
        let mut out: Box<dyn Write> =
            if has_a_result_to_print { Box::new(std::io::stderr()) } else { Box::new(std::io::stdout()) };
        // Nobody may be reading, and the match can be played all the same.
        let _ = out.write_all(format!("Waiting for players. To join:\n{lines}").as_bytes());
        Ok(lobby)
    })
}

/// Returns what to print.
pub fn join(
    Join { address, code, game, player }: Join,
    folders: Folders,
    plugins: &[PathBuf],
) -> Result<String> {
    if player.play.seed.is_some() {
        complain("warning: --seed is ignored, as the seed comes from the host");
    }
    player.play_in(game.clone(), folders, plugins, |catalog, local_player| {
        let games = match &game {
            Some(name) => vec![catalog.games[catalog.game(name)?].clone()],
            None => catalog.games.clone(),
        };
        Ok(Lobby::join(
            games,
            LocalPlayer { requires_its_game: game.is_some(), ..local_player },
            address,
            code,
        ))
    })
}

impl Player {
    fn play_in(
        self,
        game: Option<String>,
        folders: Folders,
        plugins: &[PathBuf],
        connect: impl FnOnce(&Catalog, LocalPlayer) -> Result<Lobby>,
    ) -> Result<String> {
        let Self { name, ticks, headless, fast, text, screenshot, wav, json, screen, share, play } = self;
        let outputs =
            Outputs { screenshot: screenshot.as_deref(), wav: wav.as_deref(), ..Outputs::default() };
        check_outputs(&play, outputs, None, &folders)?;
        let Screen { lib, sound, gamepads, scale, fullscreen, lib_options } = screen;
        let open = Open {
            lib,
            game,
            player: name,
            sound,
            gamepads,
            scale,
            fullscreen,
            lib_options,
            share,
            ticks,
            play,
            ..Open::default()
        };
        let launch = launch(open, folders, plugins)?;
        let (options, folders) = (&launch.options, &launch.folders);
        let name = options.player.clone().or_else(|| Settings::read(&folders.settings()).ok()?.player);
        let rights = options.run.rights(options.run.game.as_deref().unwrap_or_default());
        let local_player = LocalPlayer {
            rights: if headless {
                WriteRights { memory: options.run.keep, profile: options.run.keep, ..WriteRights::default() }
            } else {
                rights
            },
            store: options.store.clone(),
            name: name.or_else(user_name).unwrap_or_default(),
            run_config: options.run.config.clone(),
            ticks,
            requires_its_game: false,
            folders: folders.clone(),
            launcher: launch.launcher.clone(),
        };
        let lobby = connect(&launch.catalog, local_player)?;
        if !headless {
            return run_shell(launch, Start::Lobby(Box::new(lobby))).map(|()| String::new());
        }
        let LaunchOptions { run: RunOptions { config, script, keep, .. }, record, .. } = launch.options;
        let headless =
            Headless { config, script: script.unwrap_or_default(), ticks: 0, screenshot, wav, record, keep };
        let pace = if fast { Pace::Unclocked } else { Pace::Clocked };
        report(play_headless(lobby, headless, pace, complain)?, text, json)
    }
}
