//! Serves a lib that shows frames: paints them in its view, and passes its events on.

use super::change_rate::ChangeRate;
use super::shaders::DisplayShaders;
use crate::compose::{Cels, Frame, RowFold, fewest_rows};
use crate::plugin::channel::Channel;
use crate::plugin::display_protocol::{FromDisplay, ToDisplay, WindowOptions};
use crate::plugin::native::{NativeLib, NativeRemote, PaintedView, ViewPainter, Waker, is_cells};
use anyhow::{Result, bail};
use arcade_api::abi::{CELL_HEIGHT, CELL_WIDTH, WindowFlags};
use arcade_api::{Cell, Event, EventKind, Roles, View};
use std::net::Shutdown;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvError, TryRecvError};
use std::time::{Duration, Instant};

const WAIT_WITH_WAKER: Duration = Duration::from_millis(250);
/// Without a waker, this is how late a frame can be.
const WAIT_WITHOUT_WAKER: Duration = Duration::from_millis(4);

pub fn serve(library: &Path, channel: &mut Channel) -> Result<()> {
    // The reader takes over the channel's buffer, which may hold the start of a message.
    let (waker, writer) = (Waker::default(), Channel::new(channel.socket().try_clone()?));
    let inbox = spawn_reader(std::mem::replace(channel, writer), waker.clone());
    let mut lib = NativeLib::load(library).map(|lib| lib.with_waker(waker));
    let Some(options) = wait_for_open(lib.as_mut().ok(), &inbox, channel)? else {
        drop(lib);
        return channel.send(&FromDisplay::Closed);
    };
    let served = lib.and_then(|mut lib| {
        let roles = if options.share.is_some() { Roles::GUESTS } else { Roles::DISPLAY };
        let view = lib.open(roles, options)?;
        Session::new(lib, roles, view, Channel::new(channel.socket().try_clone()?)).run(&inbox, channel)
    });
    let Err(error) = served else { return channel.send(&FromDisplay::Closed) };
    channel.send(&FromDisplay::Failed(format!("{error:#}")))?;
    // Frames may be on their way. If the process ended now, the core would see a broken pipe and not the reason.
    channel.socket().shutdown(Shutdown::Write)?;
    inbox.iter().for_each(drop);
    Ok(())
}

/// Prepares the lib if the core asks for that. Returns `None` if the core hangs up without opening it.
fn wait_for_open(
    mut lib: Option<&mut NativeLib>,
    inbox: &Receiver<ToDisplay>,
    channel: &mut Channel,
) -> Result<Option<WindowOptions>> {
    let mut to_prepare = None;
    loop {
        // Preparing would only delay an `Open` that is already waiting, so it comes when the inbox is empty.
        let message = inbox.try_recv().or_else(|error| {
            if let (TryRecvError::Empty, Some(lib), Some(options)) = (error, &mut lib, to_prepare.take())
                && let Err(error) = lib.prepare(options)
            {
                // This goes to the log. The player hears of it only if `open` fails too.
                eprintln!("it could not be prepared: {error:#}");
            }
            inbox.recv()
        });
        match message {
            Ok(ToDisplay::Prepare(options)) => to_prepare = Some(options),
            Ok(ToDisplay::Open(options)) => return Ok(Some(options)),
            Ok(ToDisplay::Ping) => channel.send(&FromDisplay::Pong)?,
            Ok(_) => bail!("a frame came before Open"),
            Err(RecvError) => return Ok(None),
        }
    }
}

struct Session {
    lib: NativeLib,
    remote: Option<NativeRemote>,
    roles: Roles,
    view: View,
    cels: Cels,
    /// This is the newest frame, and how the window is to show it.
    latest: Option<(Frame, WindowFlags)>,
    painter: ViewPainter,
    shaders: DisplayShaders,
    /// These are kept because many frames that differ in pixels are the same in cells.
    presented_cells: (Vec<Cell>, WindowFlags),
    change_rate: ChangeRate,
    /// A lib that has cells has this many rows of them.
    rows: Option<usize>,
    /// This is set while the frame has a row too many.
    fold: Option<RowFold>,
}

impl Session {
    fn new(lib: NativeLib, roles: Roles, view: View, channel: Channel) -> Self {
        let (cels, latest, presented_cells, change_rate, rows, fold) = Default::default();
        let (painter, shaders) =
            (ViewPainter::new(view, lib.effects_by), DisplayShaders::new(lib.shaders(view), channel));
        let remote = lib.remote();
        Self {
            lib,
            remote,
            roles,
            view,
            cels,
            latest,
            painter,
            shaders,
            presented_cells,
            change_rate,
            rows,
            fold,
        }
    }

    fn run(mut self, inbox: &Receiver<ToDisplay>, channel: &mut Channel) -> Result<()> {
        let can_wake = self.lib.waker().works();
        if let Some(remote) = &self.remote {
            channel.send(&FromDisplay::Link(remote.link()?))?;
        }
        let waiting = self.poll(Duration::ZERO)?;
        self.name_guests(&waiting, channel)?;
        channel.send(&FromDisplay::Opened(self.view, waiting))?;
        let mut was_calm = false;
        loop {
            let is_first = self.latest.is_none();
            let mut changed = false;
            // Only the newest frame is painted, so a slow lib drops frames and never lags.
            loop {
                match inbox.try_recv() {
                    Ok(ToDisplay::Show { frame, flags, new_cels, unused_cels }) => {
                        self.cels.extend(new_cels.into_iter().map(|cel| (cel.id, cel)));
                        for id in unused_cels {
                            self.cels.remove(&id);
                            self.painter.release(id);
                        }
                        (self.latest, changed) = (Some((frame, flags)), true);
                    }
                    Ok(ToDisplay::Ping) => {
                        self.change_rate.note_ping();
                        channel.send(&FromDisplay::Pong)?;
                    }
                    Ok(ToDisplay::AddShader(shader)) => self.shaders.add(&shader),
                    Ok(ToDisplay::RemoveShader(id)) => self.shaders.remove(id),
                    Ok(ToDisplay::Sound(samples)) => {
                        self.remote.iter().try_for_each(|remote| remote.send_sound(&samples))?
                    }
                    Ok(ToDisplay::TellGuest(guest, status)) => {
                        self.remote.iter().try_for_each(|remote| remote.tell_guest(guest, status))?
                    }
                    Err(TryRecvError::Empty) => break,
                    Ok(ToDisplay::Open(_) | ToDisplay::Prepare(_)) | Err(TryRecvError::Disconnected) => {
                        return Ok(());
                    }
                }
            }
            if changed {
                self.present()?;
                if is_first {
                    channel.send(&FromDisplay::FirstFrameShown)?;
                }
            }
            if was_calm != self.change_rate.is_calm() {
                was_calm = !was_calm;
                channel.send(&FromDisplay::Calm(was_calm))?;
            }
            for text in self.lib.take_notices() {
                channel.send(&FromDisplay::Notice(text))?;
            }
            let start = Instant::now();
            let events = self.poll(if can_wake { WAIT_WITH_WAKER } else { WAIT_WITHOUT_WAKER })?;
            // The place goes first, since one of the events may ask for the next window.
            if let Some(place) = self.lib.take_place() {
                channel.send(&FromDisplay::Place(place))?;
            }
            if !events.is_empty() {
                self.name_guests(&events, channel)?;
                channel.send(&FromDisplay::Events(events))?;
            } else if !can_wake {
                // A simple lib returns from `poll` at once, and the loop must not spin.
                std::thread::sleep(WAIT_WITHOUT_WAKER.saturating_sub(start.elapsed()));
            }
        }
    }

    /// Sends the name of each guest who comes in `events`.
    fn name_guests(&self, events: &[Event], channel: &mut Channel) -> Result<()> {
        let Some(remote) = self.remote.as_ref().filter(|_| self.roles == Roles::GUESTS) else {
            return Ok(());
        };
        let mut arrivals = events.iter().filter(|event| **event == Event::viewer(event.device, true));
        arrivals.try_for_each(|event| {
            channel.send(&FromDisplay::Guest(event.device, remote.guest_name(event.device)?))
        })
    }

    fn present(&mut self) -> Result<()> {
        let Some((frame, flags)) = &self.latest else { return Ok(()) };
        self.lib.pixel_aspect = frame.pixel_aspect;
        let rows = (frame.height as usize).div_ceil(CELL_HEIGHT as usize);
        let needs_fold = self.rows.is_some_and(|room| (fewest_rows(rows)..rows).contains(&room));
        self.fold = needs_fold.then(|| self.fold.take().unwrap_or_default());
        let painted = self.painter.paint_folded(frame, &self.cels, self.fold.as_mut(), &mut self.shaders);
        if let PaintedView::Cells(cells) = painted {
            if self.presented_cells.0 == cells.cells && self.presented_cells.1 == *flags {
                return Ok(());
            }
            self.presented_cells.0.clone_from(&cells.cells);
            self.presented_cells.1 = *flags;
        }
        self.change_rate.note_change(Instant::now());
        self.lib.present(painted, *flags)?;
        if self.shaders.end_frame() { self.present() } else { Ok(()) }
    }

    fn poll(&mut self, wait: Duration) -> Result<Vec<Event>> {
        let mut events = self.lib.poll(wait)?;
        let mut needs_redraw = events.extract_if(.., |event| event.kind == EventKind::REDRAW).count() > 0;
        for event in &mut events {
            if is_cells(self.view) {
                cells_to_pixels(event);
            }
            if let Some(fold) = self.fold.as_ref().filter(|_| event.is_pointer()) {
                (event.x, event.y) = fold.unfolded((event.x, event.y));
            } else if event.kind == EventKind::RESIZE
                && (is_cells(self.view) || self.view == View::PIXELS_AND_TEXT)
            {
                self.rows = usize::try_from(event.y / CELL_HEIGHT).ok();
                needs_redraw = true;
            }
        }
        if needs_redraw {
            self.presented_cells.0.clear();
            self.present()?;
        }
        Ok(events)
    }
}

/// Reads the core's messages on a thread of their own, so that the core never waits for the lib.
fn spawn_reader(mut channel: Channel, waker: Waker) -> Receiver<ToDisplay> {
    let (sender, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        while channel.receive().is_ok_and(|message| sender.send(message).is_ok()) {
            waker.wake();
        }
        drop(sender);
        waker.wake();
    });
    inbox
}

fn cells_to_pixels(event: &mut Event) {
    let (x, y) = (event.x.saturating_mul(CELL_WIDTH), event.y.saturating_mul(CELL_HEIGHT));
    if event.is_pointer() {
        *event = event.at(x.saturating_add(CELL_WIDTH / 2), y.saturating_add(CELL_HEIGHT / 2));
    } else if event.kind == EventKind::RESIZE {
        *event = event.at(x, y);
    }
}

#[cfg(test)]
mod tests;
