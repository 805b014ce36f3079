//! Serves a game.

use crate::plugin::channel::Channel;
use crate::plugin::native::NativeGame;
use crate::plugin::protocol::{Answer, FromGame, ToGame, answer};
use anyhow::Result;
use arcade_api::export::{Inquiry, Reply};
use std::path::Path;

pub fn serve(library: &Path, channel: &mut Channel) -> Result<()> {
    let mut game = match answer(NativeGame::load(library)) {
        Ok(game) => game,
        Err(reason) => return channel.send(&FromGame::Failed(reason)),
    };
    channel.send(&FromGame::Opened(game.files()))?;
    while let ToGame::Call(call) = channel.receive()? {
        let reply = answer(game.call(&call, &mut |inquiry| ask(inquiry, channel)));
        channel.send(&reply.map_or_else(FromGame::Failed, FromGame::Reply))?;
    }
    Ok(())
}

fn ask(inquiry: Inquiry, channel: &mut Channel) -> Answer<Reply> {
    match channel.send(&FromGame::Ask(inquiry)).and_then(|()| channel.receive()) {
        Ok(ToGame::Data(data)) => data,
        _ => Err("the arcade has gone".to_owned()),
    }
}
