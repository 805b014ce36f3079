use super::harness::Harness;
use super::online::{match_between, tick_until};
use crate::store::{Database, Folders, Reason, SaveEntry, SaveKind, SaveTable, ScoreTable, StoredProfile};
use arcade_api::prelude::*;
use serde::{Deserialize, Serialize};

const PLAIN: u8 = 0;
const SCORELESS: u8 = 1;
/// This later version keeps its wins as a list.
const RETYPED: u8 = 2;
const WITH_PACKETS: u8 = 3;

/// Space wins and scores ten, Left quits, Up loses and Right panics.
#[derive(Serialize, Deserialize)]
struct Quest<const EDITION: u8> {
    ticks: u32,
    score: i64,
    wins: usize,
}

impl<const EDITION: u8> Game for Quest<EDITION> {
    const INFO: GameInfo = {
        const MODES: &[Mode] = &[Mode::new("solo", "Solo"), Mode::new("duel", "Duel").players(2)];
        let info = GameInfo::new("quest", "Quest").modes(MODES).own_opening().no_countdown().with_profile();
        match EDITION {
            SCORELESS => info.no_score(),
            WITH_PACKETS => info.uses_network(),
            _ => info,
        }
    };
    const SAVE: Option<Saver<Self>> = Saver::serde(1);

    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { ticks: 0, score: 0, wins: if EDITION == RETYPED { 0 } else { setup.profile("wins") } })
    }

    fn tick(&mut self, input: &Input, cx: &mut Context) {
        let is_pressed = |button| input.pads.iter().any(|pad| pad.pressed.has(button));
        assert!(!is_pressed(Buttons::RIGHT), "on request");
        self.ticks += 1;
        if is_pressed(Buttons::A) {
            self.score += 10;
            match EDITION {
                RETYPED => cx.update_profile("wins", |wins: &mut Vec<u32>| wins.push(self.ticks)),
                _ => cx.update_profile("wins", |wins: &mut usize| *wins += 1),
            }
        }
        self.wins =
            if EDITION == RETYPED { cx.profile::<Vec<u32>>("wins").len() } else { cx.profile("wins") };
        cx.set_score(self.score);
        if is_pressed(Buttons::LEFT) {
            cx.quit_to_menu();
        } else if is_pressed(Buttons::UP) {
            cx.game_over();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.draw(Text::new(format!("tick {}, wins {}.", self.ticks, self.wins)).at_cell(0, 0));
    }
}

fn in_menu<const EDITION: u8>() -> Harness {
    Harness::with_game::<Quest<EDITION>>(tempfile::tempdir().unwrap())
}

/// Returns an arcade whose game has just won so many times, once in each tick.
fn after_wins<const EDITION: u8>(wins: usize) -> Harness {
    let mut arcade = in_menu::<EDITION>();
    arcade.press(Key::ENTER);
    (0..wins).for_each(|_| arcade.play(Key::SPACE));
    arcade
}

fn relaunched<const EDITION: u8>(arcade: Harness) -> Harness {
    assert_eq!(arcade.app.close().losses, [""; 0]);
    Harness::with_game::<Quest<EDITION>>(arcade.home)
}

fn database(arcade: &Harness) -> Database {
    Database::at(Folders::under(arcade.home.path()).database())
}

fn saves(arcade: &Harness, kind: SaveKind) -> Vec<SaveEntry> {
    SaveTable(&database(arcade)).all(None).unwrap().into_iter().filter(|save| save.kind == kind).collect()
}

/// Returns the wins in each version of the profile, newest first.
fn versions(arcade: &Harness) -> Vec<(String, Option<Reason>)> {
    let wins = |save: SaveEntry| {
        let stored =
            StoredProfile::from_bytes(&SaveTable(&database(arcade)).get(save.id).unwrap().1).unwrap();
        (String::from_utf8(stored.profile.get("wins").to_vec()).unwrap(), save.reason)
    };
    saves(arcade, SaveKind::Profile).into_iter().map(wins).collect()
}

fn stored_wins(arcade: &Harness) -> String {
    versions(arcade).swap_remove(0).0
}

fn scores(arcade: &Harness) -> Vec<i64> {
    ScoreTable(&database(arcade)).all(None).unwrap().iter().map(|score| score.score).collect()
}

#[test]
fn a_game_that_quits_is_back_in_the_menu_with_its_score_and_nothing_to_continue() {
    let mut arcade = after_wins::<PLAIN>(2);
    arcade.tick(200);
    assert_eq!(saves(&arcade, SaveKind::Unfinished).len(), 1);
    arcade.play(Key::LEFT);
    assert!(arcade.shows("HIGH SCORES") && !arcade.shows("GAME OVER"), "{}", arcade.text());
    assert_eq!((scores(&arcade), saves(&arcade, SaveKind::Unfinished)), (vec![20], vec![]));
    arcade.press(Key::ENTER);
    arcade.assert_shows("tick 0, wins 2.");
}

#[test]
fn a_game_with_no_score_shows_and_keeps_none_though_an_earlier_version_did() {
    let mut arcade = after_wins::<PLAIN>(1);
    arcade.play(Key::LEFT);
    let mut arcade = relaunched::<SCORELESS>(arcade);
    assert!(arcade.shows("keeps no score") && !arcade.shows("SCORES"), "{}", arcade.text());
    arcade.press(Key::ENTER);
    arcade.play(Key::SPACE);
    arcade.function_key(6);
    arcade.play(Key::UP);
    assert!(arcade.shows("GAME OVER") && !arcade.shows("score") && !arcade.shows("Ann"), "{}", arcade.text());
    assert_eq!((scores(&arcade), saves(&arcade, SaveKind::State)[0].score), (vec![10], None));
    arcade.function_key(7);
    arcade.tick(1);
    arcade.assert_shows("tick 2, wins 2.");
}

#[test]
fn with_no_countdown_play_goes_on_at_once_and_keys_pressed_in_a_rewind_are_dropped() {
    let mut arcade = after_wins::<PLAIN>(0);
    arcade.tick(30);
    arcade.press(Key::ESCAPE);
    arcade.press(Key::ESCAPE);
    arcade.tick(1);
    arcade.assert_shows("tick 31,");
    arcade.send(Event::key(Key::BACKSPACE, true, EventFlags::default()));
    arcade.play(Key::SPACE);
    arcade.send(Event::key(Key::BACKSPACE, false, EventFlags::default()));
    arcade.tick(2);
    arcade.assert_shows("tick 26, wins 0.");
}

#[test]
fn no_rewind_load_fault_or_continue_takes_the_profile_back_and_the_replay_is_exact() {
    let mut arcade = after_wins::<PLAIN>(1);
    arcade.tick(40);
    arcade.function_key(6);
    arcade.play(Key::SPACE);
    // The win of the last tick has not been stored yet.
    arcade.function_key(7);
    arcade.play(Key::SPACE);
    arcade.assert_shows("tick 42, wins 3.");

    arcade.tick(400);
    arcade.play(Key::SPACE);
    arcade.press(Key::ESCAPE);
    arcade.click("Rewind");
    arcade.play(Key::SPACE);
    arcade.assert_shows("tick 144, wins 5.");

    arcade.tick(130);
    arcade.play(Key::SPACE);
    arcade.play(Key::RIGHT);
    arcade.assert_shows("OUT OF ORDER");
    assert_eq!(stored_wins(&arcade), "6");
    arcade.tick(60);
    arcade.click("Resume from just before");
    arcade.tick(1);
    arcade.assert_shows("tick 156, wins 6.");

    // Another run wins, and then the first is continued.
    arcade.function_key(8);
    arcade.play(Key::SPACE);
    arcade.play(Key::LEFT);
    let mut arcade = relaunched::<PLAIN>(arcade);
    arcade.click("Continue");
    (0..9).for_each(|_| arcade.play(Key::SPACE));
    arcade.assert_shows("tick 165, wins 16.");
    arcade.tick(500);
    arcade.play(Key::LEFT);
    let kept = versions(&arcade);
    assert!(kept.contains(&("4".into(), Some(Reason::Rewind))) && kept[0].0 == "16", "{kept:?}");

    // The table ranks only the short run, and has this one next.
    let (table, mut seen) =
        (ScoreTable(&database(&arcade)).best(&saves(&arcade, SaveKind::State)[0].score_key), Vec::new());
    let row = table.unwrap().iter().rev().position(|score| score.score == 120).unwrap();
    (0..=row).for_each(|_| arcade.press(Key::UP));
    arcade.press(Key::ENTER);
    for _ in 0..2 {
        for ticks in [41, 1, 102, 12, 9, 600] {
            arcade.tick(ticks);
            seen.extend(arcade.text().lines().next().map(|line| line.trim().to_owned()));
        }
        assert!(!arcade.shows("not how it was played"), "{}", arcade.text());
        arcade.function_key(8);
    }
    let expected = [(41, 1), (42, 3), (144, 5), (156, 6), (165, 16), (666, 16)];
    assert_eq!(
        seen,
        expected
            .repeat(2)
            .iter()
            .map(|(tick, wins)| format!("tick {tick}, wins {wins}."))
            .collect::<Vec<_>>()
    );
    assert_eq!(versions(&arcade), kept);
}

#[test]
fn a_change_is_stored_within_half_a_second_and_an_earlier_version_can_be_restored() {
    let mut arcade = after_wins::<PLAIN>(1);
    arcade.tick(30);
    arcade.play(Key::SPACE);
    arcade.tick(30);
    assert_eq!(versions(&arcade), [("2".into(), None), ("1".into(), Some(Reason::Play))]);
    arcade.press(Key::ESCAPE);
    arcade.click("All saves");
    arcade.press(Key::DOWN);
    arcade.press(Key::ENTER);
    arcade.assert_shows("tick 0, wins 1.");
    assert_eq!(versions(&arcade)[1], ("2".into(), Some(Reason::Restore)));
}

#[test]
fn a_value_that_no_longer_fits_is_told_of_and_outlasts_any_amount_of_play() {
    let mut arcade = after_wins::<PLAIN>(3);
    arcade.play(Key::LEFT);
    let mut arcade = relaunched::<RETYPED>(arcade);
    arcade.press(Key::ENTER);
    arcade.tick(2);
    arcade.assert_shows("Quest cannot read \"wins\"");
    for _ in 0..25 {
        arcade.play(Key::SPACE);
        arcade.function_key(8);
    }
    arcade.tick(1);
    arcade.assert_shows("wins 25.");
    assert_eq!(versions(&arcade).pop(), Some(("3".into(), Some(Reason::Unreadable))));
}

/// Returns a host with two wins and a guest with one, in a match.
fn in_a_match<const EDITION: u8>() -> (Harness, Harness) {
    let [host, guest] = [2, 1].map(|wins| {
        let mut arcade = after_wins::<EDITION>(wins);
        arcade.play(Key::LEFT);
        arcade
    });
    match_between(host, guest)
}

#[test]
fn a_rollback_match_is_played_on_a_copy_of_the_hosts_profile_and_a_quit_takes_all_to_the_menu() {
    let (mut host, mut guest) = in_a_match::<PLAIN>();
    guest.press(Key::SPACE);
    tick_until(&mut [&mut host, &mut guest], |arcade| arcade.shows("wins 3."));
    guest.press(Key::LEFT);
    tick_until(&mut [&mut host, &mut guest], |arcade| arcade.shows("HIGH SCORES"));
    assert_eq!([&host, &guest].map(stored_wins), ["2", "1"]);
}

#[test]
fn with_a_protocol_of_its_own_each_player_has_their_own_profile_and_quits_alone() {
    let (mut host, mut guest) = in_a_match::<WITH_PACKETS>();
    [&mut host, &mut guest].into_iter().for_each(|arcade| arcade.play(Key::SPACE));
    assert!(host.shows("wins 3.") && guest.shows("wins 2."), "{}", guest.text());
    guest.play(Key::LEFT);
    guest.assert_shows("HIGH SCORES");
    tick_until(&mut [&mut host], |arcade| arcade.shows("has left"));
    assert_eq!([&host, &guest].map(stored_wins), ["3", "2"]);
}
