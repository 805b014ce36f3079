//! A core that is being played.

use crate::libretro::{Core, Frontend, Memory, Shape};
use crate::picture::Picture;
use arcade_api::prelude::*;
use arcade_api::{CannotSave, Screen, Stream};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;

/// In the order of libretro's numbers for them.
const BUTTONS: [Buttons; 12] = [
    Buttons::B,
    Buttons::Y,
    Buttons::SELECT,
    Buttons::START,
    Buttons::UP,
    Buttons::DOWN,
    Buttons::LEFT,
    Buttons::RIGHT,
    Buttons::A,
    Buttons::X,
    Buttons::L,
    Buttons::R,
];

pub struct Console {
    core: Core,
    has_content: bool,
    /// By [`Console::slot`]. What other cores have left there stays.
    remembered: BTreeMap<String, ByteBuf>,
    samples: Vec<[f32; 2]>,
}

/// With the picture, since a core shows nothing of a state until it has run on from it.
#[derive(Serialize, Deserialize)]
pub struct State {
    core: String,
    machine: ByteBuf,
    /// Some cores, such as mGBA, leave it out of their own state.
    battery: ByteBuf,
    picture: Picture,
    /// A core need not tell these again after loading.
    shape: Shape,
}

impl Console {
    pub fn new(core: Core, setup: &Setup) -> Result<Self> {
        let remembered = match setup.memory {
            [] => BTreeMap::new(),
            bytes => postcard::from_bytes(bytes).map_err(|_| "its battery save is damaged")?,
        };
        let mut console =
            Self { core, has_content: setup.content.is_some(), remembered, samples: Vec::new() };
        for kind in [Memory::Battery, Memory::Clock] {
            if let Some(kept) = console.remembered.get(&console.slot(kind)) {
                console.core.set_memory(kind, kept);
            }
        }
        Ok(console)
    }

    pub fn tick(&mut self, input: &Input, cx: &mut Context) {
        let bits =
            |pad: Pad| (0..).zip(BUTTONS).map(|(bit, button)| u16::from(pad.is_down(button)) << bit).sum();
        let mut frontend = Frontend::lock();
        frontend.pads = input.pads.map(bits);
        frontend.samples.clear();
        drop(frontend);
        self.core.run();
        let mut frontend = Frontend::lock();
        std::mem::swap(&mut self.samples, &mut frontend.samples);
        if frontend.has_shut_down {
            cx.game_over();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let picture = &Frontend::lock().picture;
        canvas.draw(Pixels::new(picture.width, &picture.rgba));
    }

    pub fn screen(&self) -> Screen {
        let frontend = Frontend::lock();
        let (Picture { width, height, .. }, Shape { aspect, frame_rate, .. }) =
            (&frontend.picture, frontend.shape);
        let aspect = if aspect > 0.0 { aspect } else { *width as f32 / *height as f32 };
        Screen {
            width: *width as u32,
            height: *height as u32,
            aspect: aspect.clamp(1.0 / 16.0, 16.0),
            tick_rate: frame_rate as f32,
        }
    }

    pub fn stream(&self) -> Stream<'_> {
        match Frontend::lock().shape.sample_rate {
            rate if rate > 0.0 => Stream { frames: &self.samples, rate },
            _ => Stream::default(),
        }
    }

    pub fn memory(&self) -> Result<Vec<u8>> {
        let mut remembered = self.remembered.clone();
        let now =
            [Memory::Battery, Memory::Clock].map(|kind| (self.slot(kind), self.core.memory(kind).into()));
        remembered.extend(now.into_iter().filter(|(_, bytes): &(_, ByteBuf)| !bytes.is_empty()));
        Ok(postcard::to_stdvec(&remembered)?)
    }

    pub fn state(&self) -> Result<State> {
        let machine = self.core.state().ok_or(CannotSave)?.into();
        let battery = self.core.memory(Memory::Battery).into();
        let frontend = Frontend::lock();
        Ok(State {
            core: self.core.about.name.clone(),
            machine,
            battery,
            picture: frontend.picture.clone(),
            shape: frontend.shape,
        })
    }

    pub fn restore(&mut self, State { core, machine, battery, picture, shape }: State) -> Result<()> {
        let name = &self.core.about.name;
        if core != *name {
            return Err(format!("the state is from the core {core}, and this is {name}").into());
        }
        if !picture.is_whole() || !self.core.restore(&machine) {
            return Err(format!("the core {core} refuses the state; it may be from another version").into());
        }
        self.core.set_memory(Memory::Battery, &battery);
        let mut frontend = Frontend::lock();
        (frontend.picture, frontend.shape, frontend.has_shut_down) = (picture, shape, false);
        Ok(())
    }

    /// A cartridge's battery means the same to every core; the rest is each core's own.
    fn slot(&self, kind: Memory) -> String {
        match kind {
            Memory::Battery if self.has_content => "battery".to_owned(),
            Memory::Battery => format!("battery of {}", self.core.about.name),
            Memory::Clock => format!("clock of {}", self.core.about.name),
        }
    }
}
