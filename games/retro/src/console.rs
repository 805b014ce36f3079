//! A console is a core that is being played.

use crate::battery::Battery;
use crate::boot;
use crate::folders::Folders;
use crate::libretro::{AvSettings, Core, Frontend};
use crate::picture::{Picture, Rotation};
use crate::save_files::SaveFiles;
use arcade_api::prelude::*;
use arcade_api::{CannotSave, Screen, Stream};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// The buttons are in the order of libretro's numbers for them.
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
    battery: Battery,
    samples: Vec<[f32; 2]>,
}

/// A state includes the picture, since a core shows nothing of a state until it has run on from it.
#[derive(Serialize, Deserialize)]
pub struct State {
    core: String,
    machine: ByteBuf,
    /// Some cores, such as mGBA, leave the battery out of their own state.
    battery: ByteBuf,
    picture: Picture,
    /// A core need not report these values again after loading.
    av_settings: AvSettings,
}

impl Console {
    pub fn new(setup: &Setup, folders: &Folders) -> Result<Self> {
        let path = boot::core_for(setup, folders)?;
        let files = SaveFiles::of(setup, &path);
        files.prepare().map_err(|error| format!("cannot lay out its save files: {error}"))?;
        let (core, battery) =
            Battery::attach(setup, &files, || boot::boot(&path, &files.folder(), setup, folders))?;
        Ok(Self { core, battery, samples: Vec::new() })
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
        let (Picture { width, height, .. }, AvSettings { aspect, frame_rate, .. }) =
            (&frontend.picture, frontend.av_settings);
        let aspect = if aspect > 0.0 { aspect } else { *width as f32 / *height as f32 };
        Screen {
            width: *width as u32,
            height: *height as u32,
            aspect: aspect.clamp(1.0 / 16.0, 16.0),
            tick_rate: frame_rate as f32,
        }
    }

    pub fn stream(&self) -> Stream<'_> {
        match Frontend::lock().av_settings.sample_rate {
            rate if rate > 0.0 => Stream { frames: &self.samples, rate },
            _ => Stream::default(),
        }
    }

    pub fn memory(&self) -> Vec<u8> {
        self.battery.flush(&self.core)
    }

    pub fn state(&self) -> Result<State> {
        let machine = self.core.state().ok_or(CannotSave)?.into();
        let battery = self.battery.read(&self.core).into();
        let frontend = Frontend::lock();
        Ok(State {
            core: self.core.metadata.name.clone(),
            machine,
            battery,
            picture: frontend.picture.clone(),
            av_settings: frontend.av_settings,
        })
    }

    pub fn rotation(&self) -> Rotation {
        Frontend::lock().rotation
    }

    /// A state from 1.0 has no rotation.
    pub fn restore(&mut self, state: State, rotation: Option<Rotation>) -> Result<()> {
        let State { core, machine, battery, picture, mut av_settings } = state;
        let name = &self.core.metadata.name;
        if core != *name {
            return Err(format!("the state is from the core {core}, and this is {name}").into());
        }
        // The core may expose less of its battery once it has loaded the state, so it is written before too.
        let before = self.battery.read(&self.core);
        self.battery.write(&mut self.core, battery.to_vec());
        if !picture.is_valid() || !self.core.restore(&machine) {
            self.battery.write(&mut self.core, before);
            return Err(format!("the core {core} refuses the state; it may be from another version").into());
        }
        self.battery.write(&mut self.core, battery.into_vec());
        let mut frontend = Frontend::lock();
        match rotation {
            Some(rotation) => frontend.rotation = rotation,
            // Its aspect may be that of the picture on its side.
            None if frontend.rotation.is_sideways() => av_settings.aspect = frontend.av_settings.aspect,
            None => {}
        }
        (frontend.picture, frontend.av_settings, frontend.has_shut_down) = (picture, av_settings, false);
        Ok(())
    }
}
