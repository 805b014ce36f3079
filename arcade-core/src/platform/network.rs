//! This machine's own addresses, and listening on them.

use socket2::{Domain, Socket, Type};
use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, UdpSocket};

const BACKLOG: i32 = 128;

/// Returns the addresses of the interfaces that are up, as the kernel lists them. Nothing is sent to find them.
pub fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.iter().filter(|interface| interface.is_oper_up()).map(if_addrs::Interface::ip).collect()
}

/// Takes one port for TCP and for UDP. With `[::]` it takes IPv4 too, which Windows would not unless asked.
pub fn listen(address: SocketAddr) -> io::Result<(TcpListener, UdpSocket)> {
    let bound = |kind: Type, address: SocketAddr| {
        let socket = Socket::new(Domain::for_address(address), kind, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // Unix would keep the port for a minute after a match. On Windows this would let two hosts share it.
        socket.set_reuse_address(cfg!(unix) && kind == Type::STREAM)?;
        socket.bind(&address.into()).map(|()| socket)
    };
    let listener = bound(Type::STREAM, address)?;
    listener.listen(BACKLOG)?;
    let listener = TcpListener::from(listener);
    bound(Type::DGRAM, listener.local_addr()?).map(|datagrams| (listener, datagrams.into()))
}
