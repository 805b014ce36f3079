//! A connection that has not shown the secret, or is on its way out.

use crate::http_exchange::{self, Answer, MAX_REQUEST_BYTES};
use crate::protocol::{Goodbye, Hello};
use crate::site::Site;
use crate::socket::Socket;
use mio::net::TcpStream;
use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::time::Instant;

pub enum Visitor {
    Requesting(TcpStream, Vec<u8>),
    Answered(TcpStream, Answer),
    Greeting(Box<Socket>),
    /// Closing with unread bytes would reset the connection, and the other end might lose our last words.
    Leaving(TcpStream),
}

pub enum Progress {
    Waiting(Visitor),
    Admitted(Box<Socket>, Hello),
    Gone,
}

impl Visitor {
    pub fn leaving(stream: TcpStream) -> Self {
        let _ = stream.shutdown(Shutdown::Write);
        Self::Leaving(stream)
    }

    /// Goes as far as the socket allows.
    pub fn advance(self, site: &Site, now: Instant) -> Progress {
        match self {
            Self::Requesting(stream, mut received) => {
                let is_open = read_available(&stream, &mut received);
                match http_exchange::answer(&received, site) {
                    Some(answer) => Self::Answered(stream, answer).advance(site, now),
                    None if is_open => Progress::Waiting(Self::Requesting(stream, received)),
                    None => Progress::Gone,
                }
            }
            Self::Answered(stream, mut answer) => match write_available(&stream, &mut answer.bytes) {
                Ok(()) if answer.upgrades => {
                    Self::Greeting(Box::new(Socket::new(stream, now))).advance(site, now)
                }
                Ok(()) => Self::leaving(stream).advance(site, now),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    Progress::Waiting(Self::Answered(stream, answer))
                }
                Err(_) => Progress::Gone,
            },
            Self::Greeting(mut socket) => match socket.receive::<Hello>(now) {
                Ok(None) => Progress::Waiting(Self::Greeting(socket)),
                Ok(Some(hello)) if site.has_secret(&hello.secret) => Progress::Admitted(socket, hello),
                Ok(Some(_)) => Self::leaving(socket.close(Goodbye::WrongSecret)).advance(site, now),
                Err(reason) => Self::leaving(socket.close(reason)).advance(site, now),
            },
            Self::Leaving(stream) if read_available(&stream, &mut Vec::new()) => {
                Progress::Waiting(Self::Leaving(stream))
            }
            Self::Leaving(_) => Progress::Gone,
        }
    }
}

/// Reads up to the size of a request. Returns whether more may come.
fn read_available(stream: &TcpStream, received: &mut Vec<u8>) -> bool {
    let read = stream.take((MAX_REQUEST_BYTES - received.len()) as u64).read_to_end(received);
    read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

fn write_available(mut stream: &TcpStream, bytes: &mut Vec<u8>) -> io::Result<()> {
    while !bytes.is_empty() {
        let count = stream.write(bytes)?;
        bytes.drain(..count);
    }
    Ok(())
}
