//! The socket between the core and a worker.
//!
//! It is a TCP connection over loopback, since Windows cannot wait for a pipe beside the network's sockets.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

pub type Socket = TcpStream;

pub fn socket_pair() -> io::Result<(Socket, Socket)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let one = TcpStream::connect(listener.local_addr()?)?;
    loop {
        // Any program on this machine can connect during the moment that the port is open.
        let (other, from) = listener.accept()?;
        if from == one.local_addr()? {
            one.set_nodelay(true)?;
            other.set_nodelay(true)?;
            return Ok((one, other));
        }
    }
}

/// Returns how many of `bytes` the socket had room for.
pub fn send_without_waiting(mut socket: &Socket, bytes: &[u8]) -> io::Result<usize> {
    socket.set_nonblocking(true)?;
    let sent = socket.write(bytes);
    socket.set_nonblocking(false)?;
    match sent {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(0),
        sent => sent,
    }
}
