//! These tests call every game's exported `Play()` from a C host, with no core.

use arcade_tests::{Artifacts, ChildGuard, Home, workspace};
use std::io::{Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::time::Duration;

const WHERE_AM_I: u16 = 0;
const GET_MAP: u16 = 1;
const GO_UP: u16 = 2;
const GO_FORWARD: u16 = 6;
const SHOOT: u16 = 7;
const ILLEGAL: u16 = 8;
const PLAY: u16 = 9;
/// Each entry is a command and its step, in anticlockwise order.
const TURNS: [(u16, Cell); 4] = [(GO_UP, (0, -1)), (4, (-1, 0)), (3, (0, 1)), (5, (1, 0))];

const EMPTY: u16 = 0;
const OWN_SHOT: u16 = 5;
const FOOD: u16 = 6;
const OTHER: u16 = 7;

const WITH_A_GRID: [&str; 5] = ["crawler", "manor", "muncher", "snake", "solar"];

type Cell = (i32, i32);

#[derive(Debug, PartialEq)]
struct Map(Vec<Vec<u16>>);

impl Map {
    fn is_open(&self, (x, y): Cell) -> bool {
        let tile = self.0.get(y as usize).and_then(|row| row.get(x as usize));
        matches!(tile, Some(&(EMPTY | FOOD)))
    }
}

/// The grader has a home with every game, and the host program.
struct Grader(Home);

impl Grader {
    fn new() -> Self {
        let home = Home::with(&games().join(" "));
        let mut compiler = home.command("cc -std=c99 -Wall -Wextra -Werror -o play_host");
        compiler.arg(workspace().join("tests/fixtures/play_host.c")).arg("-ldl");
        assert!(compiler.status().unwrap().success());
        Self(home)
    }

    fn modes(&self, game: &str) -> Vec<String> {
        let list = self.0.json("list");
        let entry = list["games"].as_array().unwrap().iter().find(|entry| entry["id"] == game).unwrap();
        entry["modes"].as_array().unwrap().iter().map(|mode| mode.as_str().unwrap().into()).collect()
    }

    fn start(&self, game: &str, mode: Option<&str>) -> Bot {
        // Unlike a pipe, a socket can time out, which catches a reply that is not flushed.
        let (line, far_end) = UnixStream::pair().unwrap();
        line.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        let mut host = self.0.command(&format!("./play_host lib/arcade_{game}.so"));
        host.envs(mode.map(|mode| ("ARCADE_MODE", mode))).stderr(Stdio::piped());
        host.stdin(OwnedFd::from(far_end.try_clone().unwrap())).stdout(OwnedFd::from(far_end));
        Bot { host: ChildGuard::start(&mut host), line }
    }
}

/// Returns the games that have a grid, which leaves out the emulator.
fn games() -> Vec<&'static str> {
    let ids = Artifacts::debug().plugins.keys().map(String::as_str);
    ids.filter(|id| workspace().join("games").join(id).is_dir() && *id != "retro").collect()
}

struct Bot {
    host: ChildGuard,
    line: UnixStream,
}

impl Bot {
    fn send(&mut self, commands: &[u16]) {
        let bytes: Vec<u8> = commands.iter().flat_map(|command| command.to_le_bytes()).collect();
        self.line.write_all(&bytes).unwrap();
    }

    fn receive(&mut self) -> u16 {
        let mut bytes = [0; 2];
        self.line.read_exact(&mut bytes).expect("a reply");
        u16::from_le_bytes(bytes)
    }

    fn ask(&mut self, question: u16) {
        self.send(&[question]);
        assert_eq!(self.receive(), question);
    }

    fn player(&mut self) -> Vec<Cell> {
        self.ask(WHERE_AM_I);
        (0..self.receive()).map(|_| (self.receive().into(), self.receive().into())).collect()
    }

    fn map(&mut self) -> Map {
        self.ask(GET_MAP);
        let (width, height) = (self.receive(), self.receive());
        let map = Map((0..height).map(|_| (0..width).map(|_| self.receive()).collect()).collect());
        assert!(map.0.iter().flatten().all(|tile| *tile <= OTHER), "{map:?}");
        map
    }

    /// Ends the input, checks that `Play()` returns with nothing more on stdout, and gives its stderr.
    fn hang_up(mut self) -> String {
        self.line.shutdown(Shutdown::Write).unwrap();
        assert!(self.host.wait().success());
        assert_eq!(self.line.read(&mut [0]).unwrap(), 0, "a reply that nobody asked for");
        std::io::read_to_string(self.host.0.stderr.take().unwrap()).unwrap()
    }
}

#[test]
fn in_every_mode_a_round_moves_the_player_one_cell_to_where_the_map_is_open() {
    let grader = Grader::new();
    for game in WITH_A_GRID {
        for mode in grader.modes(game) {
            let mut bot = grader.start(game, Some(&mode));
            for round in 0..16 {
                let (player, map) = (bot.player(), bot.map());
                assert!(player.iter().all(|cell| map.is_open(*cell)), "{game} {mode}: {player:?} on {map:?}");
                // The bot circles a small square, where the walls allow.
                let mut ways = TURNS.iter().cycle().skip(round / 2).take(TURNS.len());
                let reached = |(x, y): Cell| (player[0].0 + x, player[0].1 + y);
                let is_free = |cell| map.is_open(cell) && !player.contains(&cell);
                let &(turn, step) = ways.find(|(_, step)| is_free(reached(*step))).unwrap();
                bot.send(&[turn, PLAY]);
                assert_eq!(bot.player()[0], reached(step), "{game} {mode}, round {round}");
            }
            assert_eq!(bot.hang_up(), "");
        }
    }
}

#[test]
fn nothing_happens_until_a_round_is_played() {
    let grader = Grader::new();
    for game in WITH_A_GRID {
        let mut bot = grader.start(game, None);
        let before = (bot.player(), bot.map());
        bot.send(&[GO_UP, GO_FORWARD, SHOOT, ILLEGAL, 10, u16::MAX]);
        assert_eq!((bot.player(), bot.map()), before, "{game}");
    }
}

#[test]
fn a_shot_shows_on_the_map_after_its_round() {
    let grader = Grader::new();
    for game in ["crawler", "solar"] {
        let mut bot = grader.start(game, None);
        for (command, expected) in [(GO_FORWARD, false), (SHOOT, true)] {
            bot.send(&[command, PLAY]);
            assert_eq!(bot.map().0.concat().contains(&OWN_SHOT), expected, "{game}");
        }
    }
}

#[test]
fn the_snake_starts_four_cells_long_and_its_body_follows_the_head() {
    let grader = Grader::new();
    let mut bot = grader.start("snake", None);
    assert_eq!(bot.player(), [(10, 11), (9, 11), (8, 11), (7, 11)]);
    bot.send(&[GO_UP, PLAY, PLAY]);
    assert_eq!(bot.player(), [(10, 9), (10, 10), (10, 11), (9, 11)]);
}

#[test]
fn input_may_end_inside_a_command_and_long_after_the_run() {
    let grader = Grader::new();
    for (game, rounds) in WITH_A_GRID.into_iter().flat_map(|game| [(game, 0), (game, 3_000)]) {
        let mut bot = grader.start(game, None);
        bot.send(&vec![PLAY; rounds]);
        assert!(!bot.player().is_empty());
        bot.line.write_all(&[GET_MAP as u8]).unwrap();
        assert_eq!(bot.hang_up(), "", "{game}");
    }
}

#[test]
fn the_other_games_say_that_they_have_no_grid_and_return() {
    let grader = Grader::new();
    // The adapter is no game by itself.
    let others: Vec<_> =
        games().into_iter().filter(|game| !WITH_A_GRID.contains(game) && *game != "epitech").collect();
    assert!(!others.is_empty());
    for game in others {
        let mut bot = grader.start(game, None);
        // The host must end while its input is still open.
        bot.host.wait();
        assert_eq!(bot.hang_up(), format!("{game}: this game has no grid, so Play() cannot run it\n"));
    }
}
