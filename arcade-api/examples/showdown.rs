//! Rock, paper, scissors: a game with a protocol of its own. A packet is one byte, a player's hand.
//!
//! `cargo build --example showdown`, then `arcade host target/debug/examples/libshowdown.so`.

use arcade_api::prelude::*;
use std::collections::VecDeque;

/// Each beats the one before it.
const HANDS: [(Buttons, &str); 3] =
    [(Buttons::LEFT, "rock"), (Buttons::UP, "paper"), (Buttons::RIGHT, "scissors")];
const ROUNDS_TO_WIN: u32 = 3;

#[derive(Default)]
struct Showdown {
    /// Ours and theirs, not yet shown. With no network, theirs is the second pad's.
    hands: [VecDeque<usize>; 2],
    wins: [u32; 2],
    last_round: String,
    outbox: Vec<Packet>,
}

impl Game for Showdown {
    const INFO: GameInfo = GameInfo::new("showdown", "Showdown")
        .modes(&[Mode::new("duel", "Duel").players(2)])
        .controls(&[Control::new(Buttons::DIRECTIONS, "Choose a hand")])
        .uses_network();

    fn new(_setup: &Setup) -> Result<Self> {
        Ok(Self::default())
    }

    fn receive(&mut self, _from: u32, packet: &[u8]) -> Result<()> {
        match *packet {
            [hand @ 0..3] => self.hands[1].push_back(hand.into()),
            _ => return Err("the other player sent no hand".into()),
        }
        Ok(())
    }

    fn tick(&mut self, input: &Input, cx: &mut Context) {
        for (side, pad) in input.pads[..2].iter().enumerate() {
            let chosen = HANDS.iter().position(|(button, _)| pad.was_pressed(*button));
            if let Some(hand) = chosen.filter(|_| self.hands[side].is_empty()) {
                self.hands[side].push_back(hand);
                self.outbox.push(Packet::to_all([hand as u8]));
            }
        }
        if self.hands.iter().any(VecDeque::is_empty) {
            return;
        }
        let [ours, theirs] = self.hands.each_mut().map(|hands| hands.pop_front().unwrap_or_default());
        self.last_round = format!("Your {} met {}.", HANDS[ours].1, HANDS[theirs].1);
        self.wins[0] += u32::from(ours == (theirs + 1) % 3);
        self.wins[1] += u32::from(theirs == (ours + 1) % 3);
        cx.set_score(self.wins[0]);
        match self.wins {
            [ROUNDS_TO_WIN, _] => cx.win(),
            [_, ROUNDS_TO_WIN] => cx.game_over(),
            _ => {}
        }
    }

    fn send(&mut self) -> Vec<Packet> {
        std::mem::take(&mut self.outbox)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let prompt =
            if self.hands[0].is_empty() { "← rock   ↑ paper   → scissors" } else { "Waiting..." };
        let standing = format!("You {} : {} They", self.wins[0], self.wins[1]);
        canvas.draw(Text::new(standing).color(Color::YELLOW).at_cell(26, 14));
        canvas.draw(Text::new(&self.last_round).at_cell(26, 16));
        canvas.draw(Text::new(prompt).color(Color::CYAN).at_cell(26, 18));
    }
}

export_game!(Showdown);
