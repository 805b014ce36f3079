//! This test plays random keys, launches, second arcades and kills against a model of what must never be lost.

use crate::data::DATABASE;
use crate::vault::{self, battery_in, press, shown};
use crate::witness::wait_until_running;
use arcade_api::Rng;
use arcade_tests::{Home, Tty, keys, wait_for, wait_until};
use rustix::process::Signal;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

const STEPS: usize = 60;
/// The manual promises to keep this many unfinished runs, and this many versions of a battery.
const MAX_KEPT: usize = 20;
/// So many bytes of a stored file come before its deflated content.
const HEADER_BYTES: usize = 18;

struct Arcade {
    tty: Tty,
    log: String,
}

#[derive(Default)]
struct Model {
    finished: Vec<Value>,
    /// These are the batteries that were stored or that a game was left with, and the versions that hold them.
    batteries: BTreeSet<u64>,
    battery_ids: BTreeMap<u64, u64>,
    writes: usize,
    /// The current profile must name each of these batteries, whichever arcade wrote it.
    named: Vec<u64>,
    /// These are the unfinished runs by id, and the scores of those that were left and not continued since.
    runs: BTreeMap<u64, u64>,
    left: Vec<u64>,
}

struct World {
    home: Home,
    model: Model,
    launches: usize,
}

impl World {
    fn count(&self, arcade: &Arcade, text: &str) -> usize {
        self.home.read(&arcade.log).matches(text).count()
    }

    /// Sends `keys`, waits until the log has one more of any of `texts`, and returns the index of that text.
    fn send_until(&self, arcade: &Arcade, keys: &str, texts: &[&str]) -> usize {
        let before: Vec<_> = texts.iter().map(|text| self.count(arcade, text)).collect();
        arcade.tty.send(keys);
        let is_new = |index: &usize| self.count(arcade, texts[*index]) > before[*index];
        wait_for(
            || format!("{texts:?} in:\n{}", self.home.read(&arcade.log)),
            || (0..texts.len()).find(is_new),
        )
    }

    fn launch(&mut self) -> Arcade {
        self.launches += 1;
        let log = format!("log-{}", self.launches);
        let line = format!("./arcade terminal --game vault --sound off --log {log}");
        let arcade = Arcade { tty: self.home.on_a_terminal(&line, (80, 24)), log };
        wait_until_running(&arcade.tty);
        arcade
    }

    /// Scores a point just before the run is left, so that the run is worth keeping.
    fn leave(&mut self, arcade: &Arcade) {
        self.model.left.push(press(&arcade.tty, vault::SCORE, "score"));
    }

    /// Waits for the run that has just been started or loaded, with no countdown.
    fn settle(&self, arcade: &Arcade) {
        // The first frame after the log's entry may still be the old run's, so a pause stands between.
        arcade.tty.send(keys::ESCAPE);
        arcade.tty.wait_for("PAUSED");
        arcade.tty.send(keys::ENTER);
        arcade.tty.wait_until_gone("PAUSED");
        arcade.tty.send(keys::ENTER);
        wait_until_running(&arcade.tty);
    }

    /// Another fork of the run may have an open row with the same score, and only the database tells them apart.
    fn note_the_finished_row(&mut self, score: u64) {
        let database = rusqlite::Connection::open(self.home.path(DATABASE)).unwrap();
        let mut query = database.prepare("SELECT id FROM scores WHERE finished AND score = ?").unwrap();
        let ids: Vec<i64> = query.query_map([score as i64], |row| row.get(0)).unwrap().flatten().collect();
        let scores = self.home.json("scores");
        let is_new =
            |row: &&Value| ids.iter().any(|id| row["id"] == *id) && !self.model.finished.contains(row);
        let row =
            scores.as_array().unwrap().iter().find(is_new).expect("the finished score has a row of its own");
        self.model.finished.push(row.clone());
    }

    fn rewind(&self, arcade: &Arcade) {
        arcade.tty.send(keys::BACKSPACE);
        // The pause would cut the rewind short.
        std::thread::sleep(Duration::from_millis(150));
        self.settle(arcade);
    }

    /// Returns the arcade if it still runs, and whether a run has come to its end.
    fn step(&mut self, mut arcade: Arcade, rng: &mut Rng) -> (Option<Arcade>, bool) {
        let tty = &arcade.tty;
        match rng.below(13) {
            0 => drop(press(tty, vault::SCORE, "score")),
            1..4 if self.model.writes < MAX_KEPT => {
                self.model.writes += 1;
                let battery = press(tty, vault::WRITE_AND_NAME, "battery");
                // A state is stored with its memory, and then there is no doubt that the battery was current.
                self.send_until(&arcade, keys::F6, &["Saved."]);
                self.model.batteries.insert(battery);
                self.model.named.push(battery);
            }
            1..5 => self.rewind(&arcade),
            5 => {
                self.leave(&arcade);
                if self.send_until(&arcade, keys::F7, &["Loaded.", "Nothing is saved"]) == 1 {
                    self.model.left.pop();
                }
                self.settle(&arcade);
            }
            6 => {
                self.leave(&arcade);
                self.send_until(
                    &arcade,
                    [keys::F4, keys::F5, keys::F8][rng.below(3) as usize],
                    &["game_started"],
                );
                self.settle(&arcade);
            }
            7 | 8 => {
                self.leave(&arcade);
                self.send_until(&arcade, keys::F9, &["game_ended"]);
                tty.wait_for("HIGH SCORES");
                tty.send(keys::ENTER);
                tty.wait_for("You left off");
                let choice = if rng.below(2) == 0 { keys::ENTER } else { "\x1b[B\x1b[B\r" };
                self.send_until(
                    &arcade,
                    if tty.text().contains("Or from") { choice } else { keys::ENTER },
                    &["Continuing."],
                );
                self.settle(&arcade);
                let score = shown(tty, "score");
                if let Some(index) = self.model.left.iter().position(|left| *left == score) {
                    self.model.left.remove(index);
                }
            }
            9 => {
                let score = press(tty, vault::SCORE, "score");
                self.send_until(&arcade, vault::END, &["game_ended"]);
                self.note_the_finished_row(score);
                if rng.below(2) == 0 {
                    self.rewind(&arcade);
                } else {
                    self.send_until(&arcade, keys::F8, &["game_started"]);
                    self.settle(&arcade);
                }
                return (Some(arcade), true);
            }
            10 => {
                self.leave(&arcade);
                tty.process().signal(Signal::TERM);
                assert_eq!(arcade.tty.wait_for_exit(), Some(0));
                return (None, false);
            }
            _ => {
                // The kill falls somewhere in the writing of a save.
                tty.send(keys::F6);
                std::thread::sleep(Duration::from_micros(rng.below(8000).into()));
                tty.process().signal(Signal::KILL);
                arcade.tty.program.wait();
                return (None, false);
            }
        }
        (Some(arcade), false)
    }

    fn check(&mut self, may_lose_a_run: bool, at: &str) {
        let (home, model) = (&self.home, &mut self.model);
        let scores = home.json("scores");
        for row in &model.finished {
            assert!(scores.as_array().unwrap().contains(row), "{at}: {row} has changed in {scores}");
        }

        let (list, mut held, mut runs) = (home.json("saves list"), BTreeSet::new(), BTreeMap::new());
        for save in list.as_array().unwrap() {
            let id = save["id"].as_u64().unwrap();
            match save["kind"].as_str().unwrap() {
                "memory" => {
                    _ = held.insert(*model.battery_ids.entry(id).or_insert_with(|| battery_in(home, save)))
                }
                "unfinished" => _ = runs.insert(id, save["score"].as_u64().unwrap()),
                _ => {}
            }
        }
        assert!(held.is_superset(&model.batteries), "{at}: of {:?}, only {held:?} are left", model.batteries);
        let profile = list.as_array().unwrap().iter().find(|save| save["kind"] == "profile");
        let unpacked =
            |save| miniz_oxide::inflate::decompress_to_vec(&vault::exported(home, save)[HEADER_BYTES..]);
        let profile =
            String::from_utf8_lossy(&profile.map(|save| unpacked(save).unwrap()).unwrap_or_default())
                .into_owned();
        for battery in &model.named {
            assert!(profile.contains(&format!("<{battery}>")), "{at}: {battery} is not in {profile:?}");
        }
        let gone = model.runs.keys().filter(|id| !runs.contains_key(id)).count();
        assert!(gone <= usize::from(may_lose_a_run), "{at}: of {:?}, only {runs:?} are left", model.runs);
        for score in &model.left {
            let (wanted, there) =
                (model.left.iter().filter(|it| *it == score), runs.values().filter(|it| *it == score));
            assert!(there.count() >= wanted.count(), "{at}: the run of {score} is not in {runs:?}");
        }
        (model.batteries, model.runs) = (held, runs);
    }
}

/// Returns how many finished scores, batteries and runs the model has tracked.
fn play(seed: u64) -> [usize; 3] {
    let mut world = World { home: Home::with("vault terminal"), model: Model::default(), launches: 0 };
    let (mut rng, mut seats) = (Rng::new(seed), [None, None]);
    for step in 0..STEPS {
        // Each arcade may be about to add one more.
        if world.model.runs.len() + seats.len() >= MAX_KEPT {
            break;
        }
        let seat = &mut seats[rng.below(2) as usize];
        let arcade = seat.take().unwrap_or_else(|| world.launch());
        let has_finished;
        (*seat, has_finished) = world.step(arcade, &mut rng);
        world.check(has_finished, &format!("seed {seed}, step {step}"));
    }
    let processes: Vec<_> = seats.iter().flatten().map(|arcade| arcade.tty.process()).collect();
    drop(seats);
    wait_until("the arcades to end", || processes.iter().all(|process| process.has_ended()));
    world.check(false, &format!("seed {seed}, at the end"));
    [world.model.finished.len(), world.model.batteries.len(), world.model.runs.len()]
}

#[test]
fn no_finished_score_battery_profile_or_unfinished_run_ever_becomes_unreachable() {
    let watched = std::thread::scope(|scope| {
        [1, 2, 3].map(|seed| scope.spawn(move || play(seed))).map(|run| run.join().unwrap())
    });
    assert!((0..3).all(|kind| watched.iter().map(|counts| counts[kind]).sum::<usize>() >= 5), "{watched:?}");
}
