//! The players who have found each other: how they gather, and how each match begins.

use super::guest_content::{self, MissingContent};
use super::match_config::{MatchConfig, multiplayer_mode};
use super::memory_transfer::{self, IncomingMemory};
use super::message::{DisconnectReason, Message, Start};
use super::transport::{Absence, NetEvent, Transport};
use super::{Address, Code, HOST, Invitation, Seat};
use crate::log::Entry;
use crate::play::{Run, RunConfig, WriteRights, new_seed};
use crate::plugin::{GameInfo, Launcher, Plugin, RunSetup};
use crate::store::{Folders, Profile, Store};
use crate::text::{cut, printable};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::time::Duration;

/// These limit, in cells, what another arcade says.
const MAX_NAME: usize = 20;
const MAX_REASON: usize = 400;

/// The player here brings this along.
pub struct LocalPlayer {
    pub name: String,
    pub run_config: RunConfig,
    /// This is the most that a match may last.
    pub ticks: Option<u64>,
    /// A guest has named one game, and will play no other.
    pub requires_its_game: bool,
    pub rights: WriteRights,
    pub store: Store,
    pub folders: Folders,
    pub launcher: Launcher,
}

pub struct Lobby {
    pub seat: Seat,
    /// Only the host has this.
    pub invitation: Option<Invitation>,
    pub(super) transport: Transport,
    pub(super) local_player: LocalPlayer,
    /// These are the games that a guest could play, and once that is agreed, the one game.
    games: Vec<Plugin<GameInfo>>,
    agreed: Option<AgreedSetup>,
    /// A guest knows of the others from the first match on.
    players: BTreeMap<Seat, Player>,
    matches: u32,
    hosts_memory: IncomingMemory,
    hosts_profile: Option<Profile>,
    notices: Vec<String>,
}

struct AgreedSetup {
    setup: RunSetup,
    config: MatchConfig,
    seats: usize,
    /// The config was taken from this run, and the first match plays it.
    run: Option<Run>,
}

struct Player {
    name: String,
    ticks: Option<u64>,
    is_ready: bool,
}

impl Lobby {
    pub fn host(
        game: &Plugin<GameInfo>,
        local_player: LocalPlayer,
        address: &Address,
        code: Code,
    ) -> Result<Self> {
        let run_config = RunConfig {
            mode: Some(multiplayer_mode(&game.info, &local_player.run_config)?.id.clone()),
            ..local_player.run_config.clone()
        };
        let agreed = AgreedSetup::on(
            game,
            &run_config.remembering(&game.info, &local_player.store)?,
            &local_player,
            HOST,
        )?;
        let (transport, listening) = Transport::host(address, code.clone(), agreed.seats)?;
        local_player.launcher.log.write(Entry::Hosting { address: listening, code: &code.to_string() });
        let host =
            Player { name: fit(&local_player.name, MAX_NAME), ticks: local_player.ticks, is_ready: true };
        let mut lobby = Self::new(transport, local_player, vec![game.clone()]);
        (lobby.invitation, lobby.agreed) = (Some(Invitation::new(listening, code)), Some(agreed));
        lobby.players.insert(HOST, host);
        Ok(lobby)
    }

    /// Plays whichever of `games` the host offers. A failure comes from `Match::next`.
    pub fn join(
        games: Vec<Plugin<GameInfo>>,
        local_player: LocalPlayer,
        address: Address,
        code: Code,
    ) -> Self {
        Self::new(Transport::join(address, code), local_player, games)
    }

    fn new(transport: Transport, local_player: LocalPlayer, games: Vec<Plugin<GameInfo>>) -> Self {
        let (invitation, agreed, players, hosts_memory, notices) = Default::default();
        Self {
            seat: HOST,
            invitation,
            transport,
            local_player,
            games,
            agreed,
            players,
            matches: 0,
            hosts_memory,
            hosts_profile: None,
            notices,
        }
    }

    /// Returns the next match's run once all players are ready.
    pub(super) fn poll(&mut self) -> Result<Option<(Run, Start)>> {
        self.take_events()?.map(|start| Ok((self.begin(&start)?, start))).transpose()
    }

    pub fn wait(&self, timeout: Duration) {
        self.transport.wait(timeout);
    }

    /// Returns who has come, gone or been turned away since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Returns for each seat whether its player is there and wants to begin.
    pub fn readiness(&self) -> Vec<bool> {
        (0..self.seats()).map(|seat| self.players.get(&seat).is_some_and(|player| player.is_ready)).collect()
    }

    pub fn name(&self, seat: Seat) -> String {
        or_by_seat(self.players.get(&seat).map_or("", |player| &player.name), seat)
    }

    /// Returns the names of the game and the mode, once they are agreed.
    pub fn title(&self) -> Option<String> {
        let (setup, game) = (&self.agreed.as_ref()?.setup, &self.games[0].info);
        let mode = game.modes.iter().find(|mode| mode.id == setup.mode)?;
        Some(format!("{} · {}", game.name, mode.name))
    }

    /// The next match begins once all have asked.
    pub fn request_rematch(&mut self) {
        if let Some(own) = self.players.get_mut(&self.seat).filter(|own| !own.is_ready) {
            own.is_ready = true;
            self.transport.broadcast(Message::Rematch);
        }
    }

    /// Returns who is silent, if anyone is.
    pub fn absence(&self) -> Option<Absence> {
        self.transport.absence()
    }

    /// Returns the round trip to the host, or for the host to the furthest guest.
    pub fn round_trip(&self) -> Option<Duration> {
        self.transport.round_trip()
    }

    pub fn seats(&self) -> usize {
        self.agreed.as_ref().map_or(0, |agreed| agreed.seats)
    }

    /// `reason` is the rest of a sentence about us, for the others to read.
    pub(super) fn abort(&mut self, reason: String) {
        self.transport.close(DisconnectReason::Error(reason));
    }

    pub(super) fn disconnect_reason(&self, seat: Seat, disconnect_reason: &DisconnectReason) -> String {
        let name = self.name(seat);
        match disconnect_reason {
            DisconnectReason::Quit => format!("{name} has left"),
            DisconnectReason::Silent => format!("the connection to {name} is lost"),
            DisconnectReason::Error(what) => format!("{name} {}", fit(what, MAX_REASON)),
        }
    }

    fn take_events(&mut self) -> Result<Option<Start>> {
        let (is_host, is_first_match) = (self.invitation.is_some(), self.matches == 0);
        while let Some(events) = self.transport.next_event() {
            match events {
                NetEvent::Rejected(reason) => return Err(reason),
                NetEvent::Refused(address, refusal) => self.notices.push(refusal.notice(address)),
                NetEvent::Joined(seat) => self.make_offer(seat)?,
                NetEvent::Message(HOST, Message::Memory(part)) => self.hosts_memory.add(&part)?,
                NetEvent::Message(HOST, Message::Profile(profile)) => self.hosts_profile = Some(profile),
                NetEvent::Left(seat, disconnect_reason) if is_first_match && seat != HOST => {
                    self.notices.extend(
                        self.players
                            .contains_key(&seat)
                            .then(|| self.disconnect_reason(seat, &disconnect_reason)),
                    );
                    self.players.remove(&seat);
                }
                NetEvent::Left(seat, disconnect_reason) => {
                    bail!(self.disconnect_reason(seat, &disconnect_reason))
                }
                NetEvent::Message(HOST, Message::Offer { seat, seed, demo, config })
                    if self.agreed.is_none() =>
                {
                    self.seat = seat;
                    let mut run_config =
                        RunConfig { seed: Some(seed), demo, ..self.local_player.run_config.clone() };
                    run_config.run_inputs.memory = self.hosts_memory.take()?;
                    run_config.run_inputs.profile = self.hosts_profile.take();
                    return self.answer(run_config, &config).map(|()| None);
                }
                NetEvent::Message(seat, Message::Answer { name, ticks, config })
                    if is_host && is_first_match =>
                {
                    self.check_guest(
                        seat,
                        Player { name: fit(&name, MAX_NAME), ticks, is_ready: true },
                        config,
                    );
                }
                NetEvent::Message(HOST, Message::Start(start)) => return Ok(Some(start)),
                NetEvent::Message(seat, Message::Rematch) => {
                    self.players.entry(seat).and_modify(|player| player.is_ready = true);
                }
                NetEvent::Message(..) => {}
            }
        }
        (is_host && !self.readiness().contains(&false)).then(|| self.broadcast_start()).transpose()
    }

    fn make_offer(&self, seat: Seat) -> Result<()> {
        let Some(agreed) = &self.agreed else { return Ok(()) };
        let (RunSetup { seed, demo, .. }, config) = (agreed.setup.clone(), agreed.config.clone().into());
        let messages = agreed.shared_memory(&self.games[0].info)?.into_iter();
        let profile = agreed.setup.run_inputs.profile.clone().filter(|_| !self.games[0].info.uses_network());
        messages
            .chain(profile.map(Message::Profile))
            .chain([Message::Offer { seat, seed, demo, config }])
            .for_each(|message| self.transport.send(seat, message));
        Ok(())
    }

    /// Answers the host's offer. The host is told our config even if it differs, so that it can say so too.
    fn answer(&mut self, run_config: RunConfig, theirs: &MatchConfig) -> Result<()> {
        let ours = self.prepare(run_config, theirs);
        let for_the_host = |error: &anyhow::Error| match error.downcast_ref() {
            Some(MissingContent { wanted, .. }) => {
                format!("they have yet to choose their copy of {}", wanted.name())
            }
            None => format!("{error:#}"),
        };
        let config = ours.as_ref().map(|config| config.clone().into()).map_err(for_the_host);
        self.transport.send(
            HOST,
            Message::Answer { name: self.local_player.name.clone(), ticks: self.local_player.ticks, config },
        );
        match ours.context("cannot join")?.difference(theirs, "at the host") {
            Some(difference) => bail!("cannot join: {}", fit(&difference, MAX_REASON)),
            None => Ok(()),
        }
    }

    fn prepare(&mut self, mut run_config: RunConfig, theirs: &MatchConfig) -> Result<MatchConfig> {
        // The game is found by id alone: taken for a path, the host's word would choose what code to load.
        let game = self.games.iter().find(|game| game.info.id == theirs.game);
        let game = game.or(self.games.first().filter(|_| self.local_player.requires_its_game)).cloned();
        let game = game.with_context(|| {
            format!("the game {} is not installed, nor named with --game", fit(&theirs.game, MAX_NAME))
        })?;
        let hosts_mode = game.info.modes.iter().find(|mode| mode.id == theirs.mode);
        let mode = run_config
            .mode
            .get_or_insert_with(|| hosts_mode.unwrap_or(&game.info.modes[0]).id.clone())
            .clone();
        let named = run_config.run_inputs.content.take();
        if let Some(wanted) =
            theirs.content().filter(|_| game.info.opens_content() && game.info.id == theirs.game)
        {
            let found = guest_content::find(&game.info.id, wanted, named, &self.local_player.folders)?;
            run_config.run_inputs.content = Some(found);
        }
        if run_config.options.is_empty() {
            (run_config.options, run_config.run_inputs.foreign) = (theirs.options.clone(), true);
        }
        let config = MatchConfig::of(&game.info, &mode, &run_config);
        if config.difference(theirs, "").is_some() {
            return Ok(config);
        }
        let agreed = AgreedSetup::on(&game, &run_config, &self.local_player, self.seat)?;
        self.games = vec![game];
        Ok(self.agreed.insert(agreed).config.clone())
    }

    fn check_guest(&mut self, seat: Seat, player: Player, config: Result<Box<MatchConfig>, String>) {
        let Some(AgreedSetup { config: ours, .. }) = &self.agreed else { return };
        let name = or_by_seat(&player.name, seat);
        match config.map_or_else(Some, |theirs| ours.difference(&theirs, "there")) {
            Some(reason) => {
                self.notices.push(format!("{name} cannot join: {}", fit(&reason, MAX_REASON)));
                self.transport.kick(seat);
            }
            None => {
                self.notices.push(format!("{name} has joined"));
                self.players.insert(seat, player);
            }
        }
    }

    fn broadcast_start(&mut self) -> Result<Start> {
        // A rematch goes on from what the last match has saved.
        if let Some(agreed) = self.agreed.as_mut().filter(|_| self.matches > 0) {
            let game = &self.games[0].info;
            if self.local_player.rights.memory {
                let run_config = RunConfig::default()
                    .with_setup(&agreed.setup)
                    .remembering(game, &self.local_player.store)?;
                agreed.setup.run_inputs.memory = run_config.run_inputs.memory;
            }
            agreed.shared_memory(game)?.into_iter().for_each(|part| self.transport.broadcast(part));
        }
        let first = self.agreed.as_ref().filter(|_| self.matches == 0).map(|agreed| agreed.setup.seed);
        let start = Start {
            number: self.matches + 1,
            seed: first.or(self.local_player.run_config.seed).unwrap_or_else(new_seed),
            is_seed_chosen: self.local_player.run_config.seed.is_some(),
            names: self.players.values().map(|player| player.name.clone()).collect(),
            ticks: self.players.values().filter_map(|player| player.ticks).min(),
        };
        self.transport.stop_admitting();
        self.transport.broadcast(Message::Start(start.clone()));
        Ok(start)
    }

    fn begin(&mut self, start: &Start) -> Result<Run> {
        let agreed = self.agreed.as_mut().context("the host began out of turn")?;
        ensure!(self.seat < agreed.seats, "the host gave us a seat that the game lacks");
        let mut run_config = RunConfig {
            seed: Some(start.seed),
            ..self.local_player.run_config.clone().with_setup(&agreed.setup)
        };
        if self.seat != HOST {
            run_config.run_inputs.memory = self.hosts_memory.take()?;
        }
        let mut run = match agreed.run.take() {
            Some(run) => run,
            None => self.local_player.start(&self.games[0], &run_config)?,
        };
        run.has_chosen_seed = start.is_seed_chosen;
        let player =
            |name: &String| Player { name: fit(name, MAX_NAME), ticks: start.ticks, is_ready: false };
        (self.players, self.matches) = (start.names.iter().map(player).enumerate().collect(), start.number);
        let log = &self.local_player.launcher.log;
        log.write(Entry::GameStarted { game: &run.info.id, seed: start.seed, mode: &run.mode.id });
        log.write(Entry::MatchStarted { player: self.seat + 1, names: &start.names });
        Ok(run)
    }
}

impl LocalPlayer {
    fn start(&self, game: &Plugin<GameInfo>, run_config: &RunConfig) -> Result<Run> {
        let mut run_config = run_config.clone();
        // With a protocol of its own, each player's game runs by itself, on that player's profile.
        if game.info.uses_network() {
            run_config = run_config.with_stored_profile(&game.info, &self.store)?;
        }
        Run::start(game, &run_config, &self.folders, &self.launcher)
            .with_context(|| format!("{} cannot start", game.info.id))
    }
}

impl AgreedSetup {
    fn on(
        game: &Plugin<GameInfo>,
        run_config: &RunConfig,
        local_player: &LocalPlayer,
        seat: Seat,
    ) -> Result<Self> {
        let mut run_config = run_config.clone();
        run_config.run_inputs.seat = game.info.uses_network().then_some(seat as u32);
        let mut run = local_player.start(game, &run_config)?;
        let config = MatchConfig::of_run(&mut run)?;
        Ok(Self { setup: run.setup.clone(), config, seats: run.mode.players as usize, run: Some(run) })
    }

    /// Returns the messages that give a guest the host's memory. A game with a protocol of its own may have secrets in it.
    fn shared_memory(&self, game: &GameInfo) -> Result<Vec<Message>> {
        memory_transfer::parts(self.setup.run_inputs.memory.as_deref().filter(|_| !game.uses_network()))
    }
}

fn or_by_seat(name: &str, seat: Seat) -> String {
    match (name.trim(), seat) {
        ("", HOST) => "the host".to_owned(),
        ("", _) => format!("player {}", seat.saturating_add(1)),
        (name, _) => name.to_owned(),
    }
}

pub(super) fn fit(foreign: &str, width: usize) -> String {
    // Accents take no cell, so a cut by cells alone would let any length through.
    cut(&printable(&foreign.chars().take(4 * width).collect::<String>()), width)
}
