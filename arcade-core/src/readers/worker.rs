//! All that the worker of a game or a display can send. The first byte says what the core is waiting for.

use super::painting::paint;
use super::seeds::game_files;
use crate::assets::{Assets, EmbeddedFile, Source};
use crate::compose::{Area, Placement, Scene};
use crate::plugin::requests::{
    Adopt, AndDraw, Create, Draw, GameRequest, HashScene, HashState, Load, ReadMemory, Save, Tick,
};
use crate::plugin::{FromDisplay, GameStatus, Info, NamedCue, Response};

pub fn message(bytes: &[u8]) {
    let [awaited, bytes @ ..] = bytes else { return };
    match awaited % 14 {
        0 => reply::<Adopt>(bytes, drop),
        1 => reply::<Create>(bytes, |created| resolve(&created.cues)),
        2 => reply::<AndDraw<Create>>(bytes, |(created, scene)| show(created.status, &scene)),
        3 => reply::<Tick>(bytes, |ticked| resolve(&ticked.cues)),
        4 => reply::<AndDraw<Tick>>(bytes, |(ticked, scene)| show(ticked.status, &scene)),
        5 => reply::<Draw>(bytes, |scene| paint(&scene, 0)),
        6 => reply::<HashScene>(bytes, drop),
        7 => reply::<Save>(bytes, drop),
        8 => reply::<HashState>(bytes, drop),
        9 => reply::<Load>(bytes, drop),
        10 => reply::<ReadMemory>(bytes, drop),
        11 => embedded_files(bytes),
        12 => drop(postcard::from_bytes::<Result<Info, (String, bool)>>(bytes)),
        _ => drop(postcard::from_bytes::<FromDisplay>(bytes)),
    }
}

fn assets(embedded: Vec<EmbeddedFile>) -> Assets {
    Assets::new(Source { embedded, ..Source::default() })
}

/// Serves the questions and the commands that come before the reply, too.
fn reply<R: GameRequest>(mut bytes: &[u8], take: fn(R::Reply)) {
    let assets = assets(game_files());
    while let Ok((response, rest)) = postcard::take_from_bytes::<Response<R::Reply>>(bytes) {
        match response {
            Response::Ask(request) => drop(assets.serve(request)),
            Response::Done(reply, commands) => {
                assets.apply(commands);
                take(reply);
                break;
            }
            Response::Failed(_) => break,
        }
        bytes = rest;
    }
    assets.wait_for_queue();
    assert!(assets.counts().iter().all(|count| count.done == count.total));
}

/// The worker chooses the screen and the tick rate by which its scene is measured.
fn show(GameStatus { screen, .. }: GameStatus, scene: &Scene) {
    let area = Area::new(0, 0, screen.width as i32, screen.height as i32);
    let placement = Placement { tick: 1000, tick_rate: screen.tick_rate, ..Placement::still(area) };
    drop(scene.check_cost(placement, (screen.aspect > 0.0).then_some(screen.aspect), &assets(game_files())));
    paint(scene, 0);
}

fn resolve(cues: &[NamedCue]) {
    let mut assets = assets(game_files());
    cues.iter().for_each(|cue| drop(assets.notes(&cue.name, cue.action)));
    assets.wait_for_queue();
}

fn embedded_files(bytes: &[u8]) {
    if let Ok(Ok::<Vec<EmbeddedFile>, String>(files)) = postcard::from_bytes(bytes) {
        let paths: Vec<_> = files.iter().map(|file| file.path.clone()).collect();
        let assets = assets(files);
        paths.iter().for_each(|path| _ = assets.digest(path));
    }
}
