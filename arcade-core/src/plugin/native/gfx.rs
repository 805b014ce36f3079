//! Calls one graphics lib instance through its table.

use super::lib_host::{DisplayReports, LibHost};
use super::library::{self, Table};
use super::newer;
use super::remote::NativeRemote;
use super::shaders::NativeShaders;
use super::status::{check_status, required};
use super::text::read_text;
use super::views::PaintedView;
use super::waker::Waker;
use crate::plugin::display_protocol::WindowOptions;
use anyhow::{Context, Result, bail, ensure};
use arcade_api::abi::{self, Array, EffectsBy, Growable, Status, Str, WindowFlags};
use arcade_api::{Event, EventKind, Roles, View, WindowPlace};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

/// Dropping it closes the lib, or discards what the lib has prepared.
pub struct NativeLib {
    table: abi::LibTable,
    prepared: Option<*mut ()>,
    instance: Option<*mut ()>,
    /// The lib may keep the host of any request until it closes.
    hosts: Vec<Rc<LibHost>>,
    reports: DisplayReports,
    waker: Waker,
    /// This applies to the frames that are presented from now on.
    pub pixel_aspect: f32,
    /// The lib has said this as it opened.
    pub effects_by: EffectsBy,
}

impl NativeLib {
    pub fn load(path: &Path) -> Result<Self> {
        match library::load(path)? {
            Table::Lib(table) => Self::new(table),
            Table::Game(_) => bail!("it is not a graphics lib"),
        }
    }

    pub(super) fn new(table: abi::LibTable) -> Result<Self> {
        required(table.open, "open")?;
        required(table.poll, "poll")?;
        required(table.present, "present")?;
        required(table.close, "close")?;
        let (hosts, reports, waker, effects_by) = Default::default();
        Ok(Self {
            table,
            prepared: None,
            instance: None,
            hosts,
            reports,
            waker,
            pixel_aspect: 0.0,
            effects_by,
        })
    }

    /// Makes `waker` the one that wakes this lib once it is open.
    pub fn with_waker(mut self, waker: Waker) -> Self {
        self.waker = waker;
        self
    }

    /// Has the lib do the slow part of opening as a display, if it can. A second call does nothing.
    pub fn prepare(&mut self, options: WindowOptions) -> Result<()> {
        let extension = self.prepare_extension();
        let Some(prepare) = extension.prepare.filter(|_| self.prepared.is_none()) else { return Ok(()) };
        let (request, mut prepared) = (self.request(Roles::DISPLAY, options), std::ptr::null_mut());
        // SAFETY: every argument outlives the call, and the host outlives the lib.
        unsafe { check_status(prepare(&request, &mut prepared)) }.inspect_err(|_| self.forget_notices())?;
        self.prepared = (!prepared.is_null()).then_some(prepared);
        Ok(())
    }

    pub fn open(&mut self, roles: Roles, options: WindowOptions) -> Result<View> {
        let request = self.request(roles, options);
        if let Some(open) = self.prepare_extension().open
            && let Some(prepared) = self.prepared.take()
        {
            // SAFETY: `prepared` is the lib's own, and this is its last use. The rest outlives the call.
            let opened = self.open_by(|surface, lib| unsafe { open(prepared, &request, surface, lib) });
            if self.is_open() {
                return opened;
            }
            // What it prepared may have gone stale since, so it gets a fresh start.
            self.forget_notices();
        }
        self.discard_prepared();
        let open = required(self.table.open, "open")?;
        // SAFETY: every argument outlives the call, and the host outlives the lib.
        self.open_by(|surface, lib| unsafe { open(&request, surface, lib) })
    }

    /// Opens the lib as a newer arcade would.
    pub fn open_as_newer(&mut self, roles: Roles, options: WindowOptions) -> Result<View> {
        let (request, open) = (self.request(roles, options), required(self.table.open, "open")?);
        newer::with_grown_request(request, |request| {
            // SAFETY: the grown request starts with a whole one, and the host outlives the lib.
            self.open_by(|surface, lib| unsafe { open(request, surface, lib) })
        })
    }

    pub fn is_open(&self) -> bool {
        self.instance.is_some()
    }

    fn request(&mut self, roles: Roles, options: WindowOptions) -> abi::Request {
        let WindowOptions { width, height, scale, flags, place, lib_options, share } = options;
        let reports = roles.has(Roles::DISPLAY).then(|| self.reports.clone());
        let owner = LibHost::new(lib_options, place, share, reports);
        let (title, host, place) = (Str::new("arcade"), owner.as_raw(), owner.last_place());
        let [share_address, share_host] = owner.share();
        self.hosts.push(owner);
        abi::Request {
            size: abi::Request::SIZE,
            roles,
            width,
            height,
            scale,
            flags,
            title,
            host,
            place,
            share_address,
            share_host,
        }
    }

    /// `open` calls one of the lib's entries with the slots for its surface and its instance.
    fn open_by(&mut self, open: impl FnOnce(&mut abi::Surface, &mut *mut ()) -> Status) -> Result<View> {
        let mut surface = abi::Surface { size: abi::Surface::SIZE, ..Growable::ZERO };
        let mut instance = std::ptr::null_mut();
        let status = open(&mut surface, &mut instance);
        // SAFETY: the lib has only just returned the status.
        unsafe { check_status(status) }?;
        (self.instance, self.effects_by) = (Some(instance), surface.effects_by);
        let extension: abi::WakeExtension = library::extension(self.table.extension, abi::WAKE_EXTENSION);
        // SAFETY: the lib is open, and `drop` disconnects the waker before it closes the lib.
        unsafe { self.waker.connect(extension.wake, instance) };
        ensure!(
            [View::CELLS, View::ASCII_CELLS, View::PIXELS, View::SCENE, View::PIXELS_AND_TEXT]
                .contains(&surface.view),
            "it asks for view {}, which needs a newer arcade",
            surface.view.0
        );
        Ok(surface.view)
    }

    fn prepare_extension(&self) -> abi::PrepareExtension {
        library::extension(self.table.extension, abi::PREPARE_EXTENSION)
    }

    fn discard_prepared(&mut self) {
        if let Some(prepared) = self.prepared.take()
            && let Some(discard) = self.prepare_extension().discard
        {
            // SAFETY: `prepared` is the lib's own, and this is its last use.
            unsafe { discard(prepared) };
        }
    }

    fn forget_notices(&self) {
        self.reports.notices.take();
    }

    /// Returns what the lib has posted for the player since the last call.
    pub fn take_notices(&self) -> Vec<String> {
        self.reports.notices.take()
    }

    /// Returns the window's place, if the lib has reported one since the last call.
    pub fn take_place(&self) -> Option<WindowPlace> {
        self.reports.place.lock().ok()?.take()
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    pub fn poll(&mut self, wait: Duration) -> Result<Vec<Event>> {
        let poll = required(self.table.poll, "poll")?;
        // SAFETY: the lib is open, and the sink outlives the call.
        self.collect_events(|lib, sink| unsafe { check_status(poll(lib, wait.as_millis() as u32, sink)) })
    }

    /// An event that plugs a gamepad in comes with the gamepad's name.
    pub fn read_gamepads(&mut self) -> Result<Vec<(Event, String)>> {
        let abi::GamepadsExtension { read, name, .. } =
            library::extension(self.table.extension, abi::GAMEPADS_EXTENSION);
        let (read, lib) = (read.context("it has no gamepads extension")?, self.instance()?);
        let named = |event: Event| {
            let mut text = Str::new("");
            if let Some(name) = name.filter(|_| (event.kind, event.code) == (EventKind::GAMEPAD_PLUG, 1)) {
                // SAFETY: the lib is open, and the slot outlives the call.
                unsafe { check_status(name(lib, event.device, &mut text)) }?;
            }
            // SAFETY: the lib keeps the text until its next call.
            Ok((event, unsafe { read_text(text) }))
        };
        // SAFETY: the lib is open, and the sink outlives the call.
        self.collect_events(|lib, sink| unsafe { check_status(read(lib, sink)) })?
            .into_iter()
            .map(named)
            .collect()
    }

    fn collect_events(
        &mut self,
        call: impl FnOnce(*mut (), &abi::EventSink) -> Result<()>,
    ) -> Result<Vec<Event>> {
        unsafe extern "C" fn push(events: *mut (), new: Array<Event>) {
            // SAFETY: the context is the list below, and the new events last for the call.
            unsafe { (*events.cast::<Vec<Event>>()).extend(new.read()) };
        }
        let mut events = Vec::<Event>::new();
        let sink = abi::EventSink {
            size: abi::EventSink::SIZE,
            context: (&raw mut events).cast(),
            push: Some(push),
        };
        call(self.instance()?, &sink)?;
        Ok(events)
    }

    pub fn present(&mut self, painted: PaintedView, flags: WindowFlags) -> Result<()> {
        let (mut frame, scene) = painted.to_raw();
        frame.flags = flags;
        frame.scene = scene.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
        frame.pixel_aspect = self.pixel_aspect;
        // SAFETY: the frame is whole, and what it points to is borrowed for this call.
        unsafe { self.present_raw(&frame) }
    }

    /// Presents a frame as a newer arcade would.
    pub fn present_as_newer(&mut self, painted: PaintedView) -> Result<()> {
        // SAFETY: the grown frame starts with a whole one, and lasts for the call.
        newer::with_grown_frame(painted, |frame| unsafe { self.present_raw(frame) })
    }

    /// # Safety
    /// `frame` must be as the contract describes it.
    unsafe fn present_raw(&mut self, frame: *const abi::Frame) -> Result<()> {
        // SAFETY: the lib is open, and the frame outlives the call.
        unsafe { check_status(required(self.table.present, "present")?(self.instance()?, frame)) }
    }

    /// Returns `None` if the lib is not open or runs no shaders in this view. The result must not outlive this.
    pub fn shaders(&self, view: View) -> Option<NativeShaders> {
        // A lib that leaves effects to the core is promised passes with none.
        let can_run = view == View::PIXELS || view == View::SCENE && self.effects_by != abi::EffectsBy::CORE;
        let table: abi::ShadersExtension = library::extension(self.table.extension, abi::SHADERS_EXTENSION);
        Some(NativeShaders { table, lib: self.instance? }).filter(|_| can_run && table.compile.is_some())
    }

    /// Returns `None` if the lib is not open or not remote. The result must not outlive this.
    pub fn remote(&self) -> Option<NativeRemote> {
        let table: abi::RemoteExtension = library::extension(self.table.extension, abi::REMOTE_EXTENSION);
        Some(NativeRemote { table, lib: self.instance? }).filter(|_| table.link.is_some())
    }

    /// Appends pairs of samples, and returns how many are unplayed.
    pub fn queue_sound(&mut self, samples: &[f32]) -> Result<u32> {
        let extension: abi::SoundExtension = library::extension(self.table.extension, abi::SOUND_EXTENSION);
        let queue = extension.queue.context("it has no sound extension")?;
        let mut queued = 0;
        // SAFETY: the lib is open, and the samples outlive the call.
        unsafe {
            check_status(queue(self.instance()?, samples.as_ptr(), (samples.len() / 2) as u32, &mut queued))
        }?;
        Ok(queued)
    }

    fn instance(&self) -> Result<*mut ()> {
        self.instance.context("the lib is not open")
    }
}

impl Drop for NativeLib {
    fn drop(&mut self) {
        self.waker.disconnect();
        self.discard_prepared();
        if let (Some(lib), Some(close)) = (self.instance, self.table.close) {
            // SAFETY: the lib is open, and this is its last call.
            unsafe { close(lib) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_api::export::lib_table;
    use arcade_api::{Frame, GfxLib, LibInfo, Prepared, Request};
    use std::cell::RefCell;

    thread_local! {
        static KEPT_HOSTS: RefCell<Vec<arcade_api::LibHost>> = const { RefCell::new(Vec::new()) };
    }

    struct HostKeeper;

    impl GfxLib for HostKeeper {
        const INFO: LibInfo = LibInfo::new("keeper", "Keeper");

        fn prepare(request: &Request) -> arcade_api::Result<Option<Prepared<Self>>> {
            KEPT_HOSTS.with_borrow_mut(|hosts| hosts.push(request.host.clone()));
            Ok(Some(Box::new(Self::open)))
        }

        fn open(request: &Request) -> arcade_api::Result<Self> {
            KEPT_HOSTS.with_borrow_mut(|hosts| hosts.push(request.host.clone()));
            request.host.notify("opened");
            Ok(Self)
        }

        fn view(&self) -> View {
            View::CELLS
        }

        fn poll(&mut self, _: Duration, _: &mut Vec<Event>) -> arcade_api::Result<()> {
            Ok(())
        }

        fn present(&mut self, _: &Frame) -> arcade_api::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_rust_lib_may_keep_each_host_which_works_on_any_thread_until_the_lib_closes() {
        let options = |value: &str| WindowOptions {
            lib_options: vec![("key".into(), value.into())],
            ..Default::default()
        };
        let mut lib = NativeLib::new(*lib_table::<HostKeeper>()).unwrap();
        lib.prepare(options("early")).unwrap();
        lib.open(Roles::DISPLAY, options("")).unwrap();
        assert_eq!(lib.take_notices(), ["opened"]);
        let hosts = KEPT_HOSTS.take();
        let read = |key| {
            let values = || hosts.iter().map(|host| host.option(key)).collect::<Vec<_>>();
            std::thread::scope(|scope| scope.spawn(values).join().unwrap())
        };
        assert_eq!(read("key"), [Some("early".into()), Some(String::new())]);
        assert_eq!(read("other"), [None, None]);
        drop(lib);
        assert_eq!(read("key"), [None, None]);
    }
}
