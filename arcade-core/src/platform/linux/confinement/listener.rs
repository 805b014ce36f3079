//! The descriptor through which the kernel asks the core about a worker's calls.

use crate::platform::unix::socket::Socket;
use anyhow::Result;
use libc::seccomp_notif;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags,
};
use std::io::{IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};

/// Sends the worker's listener to the core. It is closed here, or the plugin could answer for itself.
pub fn hand_over(listener: Option<OwnedFd>, core: &Socket) -> Result<()> {
    let descriptors = Vec::from_iter(listener.as_ref().map(AsFd::as_fd));
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&descriptors));
    rustix::net::sendmsg(core, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
    Ok(())
}

pub fn receive(worker: &Socket) -> Option<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    rustix::net::recvmsg(worker, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC)
        .ok()?;
    control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    })
}

/// Returns `None` once the worker has ended.
pub fn next_request(listener: &OwnedFd) -> Option<seccomp_notif> {
    loop {
        let mut polled = [PollFd::new(listener, PollFlags::IN)];
        if poll(&mut polled, None).is_ok() && !polled[0].revents().contains(PollFlags::IN) {
            return None;
        }
        // SAFETY: zeroes are a valid request, and the call only fills it in.
        unsafe {
            let mut request: seccomp_notif = std::mem::zeroed();
            if libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut request) == 0 {
                return Some(request);
            }
        }
    }
}

pub fn respond(listener: &OwnedFd, request: &seccomp_notif, goes_on: bool) {
    let (error, flags) =
        if goes_on { (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32) } else { (-libc::EPERM, 0) };
    let response = libc::seccomp_notif_resp { id: request.id, val: 0, error, flags };
    // SAFETY: the call only reads the response. It fails if the worker no longer waits.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const response) };
}
