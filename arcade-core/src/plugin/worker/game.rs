//! Serves a game.

use crate::plugin::channel::Channel;
use crate::plugin::native::NativeGame;
use crate::plugin::protocol::{Answer, FromGame, ToGame, answer};
use anyhow::Result;
use std::path::Path;

pub fn serve(library: &Path, channel: &mut Channel) -> Result<()> {
    let mut game = match answer(NativeGame::load(library)) {
        Ok(game) => game,
        Err(reason) => return channel.send(&FromGame::Failed(reason)),
    };
    channel.send(&FromGame::Opened(game.files()))?;
    while let ToGame::Call(call) = channel.receive()? {
        let reply = answer(game.call(&call, &mut |name| load(name, channel)));
        channel.send(&reply.map(Box::new).map_or_else(FromGame::Failed, FromGame::Reply))?;
    }
    Ok(())
}

fn load(name: &str, channel: &mut Channel) -> Answer<Vec<u8>> {
    match channel.send(&FromGame::Load(name.to_owned())).and_then(|()| channel.receive()) {
        Ok(ToGame::Data(data)) => data.map(serde_bytes::ByteBuf::into_vec),
        _ => Err("the arcade has gone".to_owned()),
    }
}
