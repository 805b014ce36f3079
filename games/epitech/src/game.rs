//! The adapter as the core sees it: a game whose ticks are the steps of another.

use crate::bridge::{Action, Device, GameObject, SoundOrder, State};
use crate::events::{EventQueue, LEFT_MOUSE_BUTTON};
use crate::pace::{MODES, Pace};
use crate::platform::{CLOCK, LoadedLibrary};
use crate::recognition::recognise;
use crate::sounds::Sounds;
use crate::view::View;
use arcade_api::prelude::*;
use arcade_api::{Adapter, Screen};

pub struct Epitech {
    game: GameObject,
    state: State,
    /// A game may open with a menu of its own, and asks for the arcade's only once it has been played.
    has_been_played: bool,
    pace: Pace,
    events: EventQueue,
    view: View,
    sounds: Sounds,
    /// The game has given these since the last tick.
    sound_orders: Vec<SoundOrder>,
}

impl Game for Epitech {
    const INFO: GameInfo = GameInfo::new("epitech", "Epitech C++ games")
        .description("A C++ game for another arcade. It cannot be saved, continued or rewound.")
        .version(env!("CARGO_PKG_VERSION"))
        .modes(MODES)
        .controls(&[
            Control::new(Buttons::NONE, "Arrows: Usually move"),
            Control::new(Buttons::NONE, "Space: Usually act"),
        ])
        .color(Color::SKY)
        .one_instance()
        .reads_keys()
        .no_score();
    const ADAPTER: Option<Adapter> = Some(crate::offer::offer);

    fn new(setup: &Setup) -> Result<Self> {
        let path = setup.adapted_library().ok_or("it is an adapter, and has been given no library to run")?;
        let sends_releases = sends_releases(setup)?;
        // The file may have been replaced since it was offered.
        let known = recognise(path)?.ok_or("its file is no longer a game for the Epitech interface")?;
        let project = setup.adapted_project().ok_or("it has been given no project")?;
        std::env::set_current_dir(project).map_err(|error| format!("{}: {error}", project.display()))?;
        let game = GameObject::create(&LoadedLibrary::open(path, known.entry, setup.seed)?, &known.vtables)?;
        if game.uses_network()? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            setup.resources().warn(&name, "it has network play, which does not work here");
        }
        let mut run = Self {
            state: game.state()?,
            game,
            has_been_played: false,
            pace: Pace::new(&setup.mode),
            events: EventQueue::new(sends_releases),
            view: View::new(),
            sounds: Sounds::default(),
            sound_orders: Vec::new(),
        };
        run.load_lists()?;
        // What it has read so far says nothing of its pace.
        CLOCK.take_use();
        // Many games have no map until their first step, and the countdown is to show one.
        run.step()?;
        run.view.compose(setup.resources(), setup.measure())?;
        Ok(run)
    }

    fn tick(&mut self, input: &Input, cx: &mut Context) {
        if let Err(error) = self.try_tick(input, cx) {
            cx.fail(error);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.view.scene.draw(canvas);
    }

    fn screen(&self) -> Screen {
        let (width, height) = self.view.layout.screen;
        Screen { width: width as u32, height: height as u32, ..Screen::default() }
    }
}

impl Epitech {
    fn try_tick(&mut self, input: &Input, cx: &mut Context) -> Result<()> {
        self.events.add(input);
        let mut has_stepped = false;
        while !self.has_ended() && self.pace.begin_step(input.tick) {
            self.step()?;
            has_stepped = true;
        }
        self.sounds.obey(&std::mem::take(&mut self.sound_orders), cx);
        if self.state == State::QUIT {
            cx.quit_to_menu();
        } else if self.has_ended() {
            // Many games ask for the menu as the player dies, who should see what has happened.
            cx.game_over();
        } else if has_stepped {
            self.view.compose(cx.resources(), cx.measure())?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        let events = self.events.take();
        let clicks = events.iter().filter(|event| {
            matches!(event.device, Device::Mouse)
                && event.action == Action::Pressed
                && event.code == LEFT_MOUSE_BUTTON
        });
        for component in clicks.flat_map(|click| self.view.components_at(click.absolute)) {
            self.game.click(component)?;
        }
        self.has_been_played |= self.state == State::IN_GAME;
        self.game.step(&events)?;
        let before = std::mem::replace(&mut self.state, self.game.state()?);
        if self.has_ended() {
            return Ok(());
        }
        // A game may change its lists as it begins to load, or at any time until it has.
        if (before == State::LOADING) != (self.state == State::LOADING) {
            self.load_lists()?;
        }
        self.sound_orders.extend(self.game.sound_orders()?);
        let map_before = self.view.follow(&mut self.game)?;
        self.pace.observe(&map_before, &self.view.map);
        Ok(())
    }

    fn load_lists(&mut self) -> Result<()> {
        self.view.load_sprites(self.game.frames()?);
        self.sounds.load(self.game.sounds()?);
        Ok(())
    }

    fn has_ended(&self) -> bool {
        self.state == State::QUIT || self.state == State::MENU && self.has_been_played
    }
}

/// Some games take the release of a key for another press.
fn sends_releases(setup: &Setup) -> Result<bool> {
    if let Some((key, _)) = setup.options().find(|(key, _)| *key != "releases") {
        return Err(format!("it has no option \"{key}\"; its only one is releases=off").into());
    }
    match setup.option("releases") {
        None | Some("on") => Ok(true),
        Some("off") => Ok(false),
        Some(other) => Err(format!("the option releases is \"{other}\"; it can be on or off").into()),
    }
}
