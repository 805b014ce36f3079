//! Serves a graphics lib's calls to its host: it reads options, posts notices and reports its window's place.

use super::text::read_text;
use crate::plugin::display_protocol::ShareAddress;
use arcade_api::abi::{self, Growable, Str, WindowPlace};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A lib may post `MAX_NOTICES` in any `NOTICE_PERIOD`, so that it cannot crowd out the arcade's own.
const MAX_NOTICES: usize = 3;
const NOTICE_PERIOD: Duration = Duration::from_secs(10);

static OPTIONS: abi::OptionsExtension =
    abi::OptionsExtension { size: abi::OptionsExtension::SIZE, get: Some(get_option) };
static NOTICES: abi::NoticesExtension =
    abi::NoticesExtension { size: abi::NoticesExtension::SIZE, post: Some(post_notice) };
static PLACE: abi::PlaceExtension =
    abi::PlaceExtension { size: abi::PlaceExtension::SIZE, report: Some(report_place) };

/// Each request has a host of its own. Any of the lib's threads may call it.
pub struct LibHost {
    raw: abi::LibHost,
    options: Vec<(String, String)>,
    /// The request points to this, and to the two texts.
    last_place: Option<WindowPlace>,
    share: [String; 2],
    /// This is `None` for a lib that is not the display.
    reports: Option<DisplayReports>,
}

/// This holds what a display has told its host, and the worker has yet to send.
#[derive(Clone, Default)]
pub struct DisplayReports {
    pub notices: NoticeQueue,
    pub place: Arc<Mutex<Option<WindowPlace>>>,
}

impl LibHost {
    pub fn new(
        options: Vec<(String, String)>,
        last_place: Option<WindowPlace>,
        share: Option<ShareAddress>,
        reports: Option<DisplayReports>,
    ) -> Rc<Self> {
        let share = share.map(|share| [share.listen.to_string(), share.host]).unwrap_or_default();
        Rc::new_cyclic(|this: &std::rc::Weak<Self>| {
            let context = this.as_ptr().cast_mut().cast();
            let raw = abi::LibHost { size: abi::LibHost::SIZE, context, extension: Some(extension) };
            Self { raw, options, last_place, share, reports }
        })
    }

    pub fn as_raw(&self) -> *const abi::LibHost {
        &raw const self.raw
    }

    pub fn last_place(&self) -> *const WindowPlace {
        self.last_place.as_ref().map_or(std::ptr::null(), std::ptr::from_ref)
    }

    /// Returns the address to listen on for guests, and the host for their link.
    pub fn share(&self) -> [Str; 2] {
        self.share.each_ref().map(|text| Str::new(text))
    }
}

unsafe extern "C" fn extension(context: *mut (), name: Str) -> *const () {
    // SAFETY: the context is a host that outlives the lib, and the name lasts for the call.
    let (host, name) = unsafe { (&*context.cast::<LibHost>(), name.read()) };
    match &*name {
        abi::OPTIONS_EXTENSION => (&raw const OPTIONS).cast(),
        abi::NOTICES_EXTENSION if host.reports.is_some() => (&raw const NOTICES).cast(),
        abi::PLACE_EXTENSION if host.reports.is_some() => (&raw const PLACE).cast(),
        _ => std::ptr::null(),
    }
}

unsafe extern "C" fn get_option(context: *mut (), key: Str) -> Str {
    // SAFETY: the context is a host that outlives the lib, and the key lasts for the call.
    let (host, key) = unsafe { (&*context.cast::<LibHost>(), key.read()) };
    host.options.iter().rfind(|(known, _)| *known == key).map_or(Str::ZERO, |(_, value)| Str::new(value))
}

unsafe extern "C" fn post_notice(context: *mut (), text: Str) {
    // SAFETY: the context is a host that outlives the lib, and the text lasts for the call.
    let (host, text) = unsafe { (&*context.cast::<LibHost>(), read_text(text)) };
    if let Some(reports) = &host.reports {
        reports.notices.post(text, Instant::now());
    }
}

unsafe extern "C" fn report_place(context: *mut (), place: *const WindowPlace) {
    // SAFETY: the context is a host that outlives the lib, and the place lasts for the call.
    let (host, place) = unsafe { (&*context.cast::<LibHost>(), WindowPlace::read_sized(place)) };
    if let Some(Ok(mut unsent)) = host.reports.as_ref().map(|reports| reports.place.lock()) {
        *unsent = Some(place);
    }
}

/// This holds the notices that a lib has posted and the worker has yet to send.
#[derive(Clone, Default)]
pub struct NoticeQueue(Arc<Mutex<Notices>>);

#[derive(Default)]
struct Notices {
    unsent: Vec<String>,
    /// The latest notices were accepted at these times.
    recent: VecDeque<Instant>,
}

impl NoticeQueue {
    fn post(&self, text: String, now: Instant) {
        let Ok(mut notices) = self.0.lock() else { return };
        notices.recent.retain(|time| now - *time < NOTICE_PERIOD);
        let has_room = notices.recent.len().max(notices.unsent.len()) < MAX_NOTICES;
        if has_room && !text.trim().is_empty() && !notices.unsent.contains(&text) {
            notices.recent.push_back(now);
            notices.unsent.push(text);
        }
    }

    pub fn take(&self) -> Vec<String> {
        self.0.lock().map(|mut notices| std::mem::take(&mut notices.unsent)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_notices_is_cut_short_and_later_ones_pass_again() {
        let (queue, start) = (NoticeQueue::default(), Instant::now());
        for text in ["a", "a", " ", "b", "c", "d"] {
            queue.post(text.into(), start);
        }
        assert_eq!(queue.take(), ["a", "b", "c"]);
        queue.post("early".into(), start + NOTICE_PERIOD / 2);
        queue.post("late".into(), start + NOTICE_PERIOD);
        assert_eq!(queue.take(), ["late"]);
    }
}
