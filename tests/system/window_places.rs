//! A swap keeps the window's place and size.

use crate::witness::printed;
use arcade_tests::{Home, Tty, Window, XServer, keys, wait_for, wait_until};

type Place = ((i16, i16), (usize, usize));

/// The libs follow one another in this order.
const ROUND: [&str; 4] = ["minifb", "sdl2", "terminal", "gl3d"];

struct Session<'a> {
    server: &'a XServer,
    tty: Tty,
    home: Home,
    swaps: usize,
}

impl<'a> Session<'a> {
    /// Starts in gl3d, and moves and resizes its window.
    fn start(server: &'a XServer) -> (Self, Place) {
        let home = Home::with("witness terminal gl3d minifb sdl2").on(server);
        let tty = home.play("gl3d --game witness --scale 1 --sound off --gamepads off");
        home.wait_for_entry("lib_opened", 1);
        let session = Self { server, tty, home, swaps: 0 };
        let place = session.place_window(70, (900, 700));
        (session, place)
    }

    fn place_window(&self, at: usize, size: (usize, usize)) -> Place {
        let window = self.server.window();
        window.resize(size);
        window.move_to(at, at);
        // A window manager puts the title bar there.
        let is_there =
            |(x, y): (i16, i16)| [x, y].iter().all(|side| (at..at + 40).contains(&(*side as usize)));
        wait_until("the window to move", || window.size() == size && is_there(window.position()));
        place_of(window)
    }

    /// Returns the window once its lib has seen where it is, which a key that reaches the game after that shows.
    fn settled_window(&self) -> Window<'a> {
        let (window, presses) = (self.server.window(), printed(&self.home, "press").len());
        self.server.press("Return Up");
        wait_until("the key", || printed(&self.home, "press").len() > presses);
        window
    }

    /// Goes to the next window, if need be by way of the terminal.
    fn swap(&mut self) -> Window<'a> {
        self.server.window();
        self.server.press("F3");
        loop {
            let lib = ROUND[self.swaps % ROUND.len()];
            self.swaps += 1;
            assert_eq!(self.home.wait_for_entry("lib_opened", self.swaps + 1)["lib"], lib);
            if lib != "terminal" {
                return self.server.window();
            }
            self.tty.send(keys::F3);
        }
    }
}

fn place_of(window: Window) -> Place {
    (window.position(), window.size())
}

#[track_caller]
fn wait_for_place(window: Window, place: Place) {
    wait_for(
        || format!("{place:?}, not {:?}", place_of(window)),
        || (place_of(window) == place).then_some(()),
    );
}

#[test]
fn each_window_opens_exactly_where_the_last_was_even_if_it_was_prepared_before_that_moved() {
    for server in [XServer::start(), XServer::start().with_a_window_manager()] {
        let (mut session, mut place) = Session::start(&server);
        for turn in 0..6 {
            wait_for_place(session.swap(), place);
            if turn >= 2 {
                place = session.place_window(turn * 50, (700 + turn, 500 - turn));
            }
        }
    }
}

#[test]
fn a_maximised_or_fullscreen_window_stays_so_and_then_returns_to_its_place() {
    let server = XServer::start().with_a_window_manager();
    let (mut session, place) = Session::start(&server);
    for is_fullscreen in [false, true] {
        let toggle = |window: Window, is_on| match is_fullscreen {
            true => server.press("F11"),
            false => window.set_maximized(is_on),
        };
        for _ in 0..3 {
            let window = session.settled_window();
            toggle(window, true);
            // The window manager resizes the window and moves it in two steps.
            let fills = |((x, y), (width, height)): &Place| {
                *x == 0 && (*width, *y as usize + height) == XServer::SIZE
            };
            let large = wait_for(|| "a large window".to_owned(), || Some(place_of(window)).filter(fills));
            let window = session.swap();
            wait_for_place(window, large);
            toggle(window, false);
            wait_for_place(window, place);
        }
    }
    assert_eq!(session.home.logged("lib_failed").len(), 0);
}
