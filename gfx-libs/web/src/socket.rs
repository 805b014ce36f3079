//! A WebSocket that never blocks, and limits what the other end may send.

use crate::protocol::Goodbye;
use crate::rate_limit::RateLimit;
use mio::net::TcpStream;
use serde::de::DeserializeOwned;
use std::io::{self, ErrorKind, Read, Write};
use std::time::Instant;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Bytes, Error, Message, WebSocket};

const MAX_MESSAGE_BYTES: usize = 4 << 10;
/// A page with a fast mouse and several gamepads stays below half of these.
const MESSAGES_PER_SECOND: u32 = 1000;
const BYTES_PER_SECOND: u32 = 128 << 10;

/// Frames that never make a whole message would get past a limit on messages, so the bytes are counted too.
struct MeteredStream {
    stream: TcpStream,
    limit: RateLimit,
}

impl Read for MeteredStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        if self.limit.allows(count, Instant::now()) {
            Ok(count)
        } else {
            Err(ErrorKind::QuotaExceeded.into())
        }
    }
}

impl Write for MeteredStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Socket {
    inner: WebSocket<MeteredStream>,
    messages: RateLimit,
    /// The system has had no room for all that was queued.
    is_blocked: bool,
}

impl Socket {
    pub fn new(stream: TcpStream, now: Instant) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(MAX_MESSAGE_BYTES)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let stream = MeteredStream { stream, limit: RateLimit::new(BYTES_PER_SECOND, BYTES_PER_SECOND, now) };
        let inner = WebSocket::from_raw_socket(stream, Role::Server, Some(config));
        Self {
            inner,
            messages: RateLimit::new(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND, now),
            is_blocked: false,
        }
    }

    /// Returns `None` if no whole message has come. An error says why the connection should be closed.
    pub fn receive<T: DeserializeOwned>(&mut self, now: Instant) -> Result<Option<T>, Goodbye> {
        loop {
            match self.inner.read() {
                Ok(_) if !self.messages.allows(1, now) => return Err(Goodbye::Unruly),
                Ok(Message::Text(text)) => {
                    return serde_json::from_str(&text).map(Some).map_err(|_| Goodbye::Unruly);
                }
                Ok(Message::Ping(_) | Message::Pong(_)) => {}
                Ok(Message::Close(_)) => return Err(Goodbye::Silent),
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
                Ok(_) | Err(_) => return Err(Goodbye::Unruly),
            }
        }
    }

    /// A broken connection shows at the next read, so this and [`Socket::flush`] report nothing.
    pub fn queue(&mut self, message: Bytes) {
        let _ = self.inner.write(Message::Binary(message));
    }

    pub fn flush(&mut self) {
        self.is_blocked = self.inner.flush().is_err();
    }

    pub fn is_blocked(&self) -> bool {
        self.is_blocked
    }

    /// Says goodbye if there is room for that, and returns the stream.
    pub fn close(mut self, reason: Goodbye) -> TcpStream {
        let _ = self.inner.close(Some(CloseFrame { code: (reason as u16).into(), reason: "".into() }));
        self.inner.into_inner().stream
    }
}
