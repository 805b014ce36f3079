//! Calls a host, and makes a link of the connection.

use super::handshake;
use super::link::Link;
use crate::net::{Address, Code};
use anyhow::{Result, anyhow, ensure};
use std::io::ErrorKind;
use std::net::{TcpStream, UdpSocket};
use std::time::Duration;

/// This applies to connecting, and then to each of the host's messages.
const TIMEOUT: Duration = Duration::from_secs(10);

/// It waits until the host has let us in.
pub fn connect(address: &Address, code: &Code) -> Result<(Link, UdpSocket)> {
    let mut stream = open_stream(address)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    let session = handshake::as_guest(&mut stream, address, code)?;
    let mut own = stream.local_addr()?;
    own.set_port(0);
    Ok((Link::to_host(stream, &session)?, UdpSocket::bind(own)?))
}

fn open_stream(address: &Address) -> Result<TcpStream> {
    let mut candidates = address.resolve()?;
    candidates.retain(|candidate| !candidate.ip().is_unspecified() && candidate.port() != 0);
    ensure!(!candidates.is_empty(), "{address} names no host; use an address that the host shows");
    let mut connected = Err(ErrorKind::NotFound.into());
    for candidate in candidates {
        connected = connected.or_else(|_| TcpStream::connect_timeout(&candidate, TIMEOUT));
    }
    connected.map_err(|error| match error.kind() {
        ErrorKind::ConnectionRefused => {
            anyhow!("{address} refused the connection; nobody is hosting there, or the port is another")
        }
        ErrorKind::TimedOut => {
            anyhow!("{address} does not answer; a firewall or router may be closing port {}", address.port())
        }
        _ => anyhow!("cannot reach {address}: {error}"),
    })
}
