//! Where a host is, as people write it.

use anyhow::{Result, anyhow};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

const DEFAULT_PORT: u16 = 7447;
const EVERY_ADDRESS: &str = "*";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// This is a name, an IP address or `*`.
    host: String,
    port: u16,
}

impl Address {
    /// Returns all of this machine's addresses, at the usual port.
    pub fn any_interface() -> Self {
        Self { host: EVERY_ADDRESS.to_owned(), port: DEFAULT_PORT }
    }

    /// An address with no port gets `default_port`.
    pub fn parse(text: &str, default_port: u16) -> Result<Self, String> {
        let text = text.trim();
        let is_ipv6 = |host: &str| host.split('%').next().is_some_and(|ip| ip.parse::<Ipv6Addr>().is_ok());
        let (host, port) = match text.rsplit_once(':') {
            _ if is_ipv6(text) || text.ends_with(']') => (text, None),
            Some(("", port)) => (EVERY_ADDRESS, Some(port)),
            Some((host, port)) => (host, Some(port)),
            None => (text, None),
        };
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter))
        };
        let host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
            Some(inside) if is_ipv6(inside) => inside,
            None if is_name(host) || host == EVERY_ADDRESS || (is_ipv6(host) && port.is_none()) => host,
            _ => return Err("write the address like 192.0.2.7:7447, [2001:db8::7]:7447 or name:7447".into()),
        };
        let number =
            |port: &str| port.parse().map_err(|_| format!("\"{port}\" is no port; write 0 to 65535"));
        Ok(Self { host: host.to_owned(), port: port.map_or(Ok(default_port), number)? })
    }

    /// Returns the name or the IP address, or `None` for every address.
    pub(super) fn host(&self) -> Option<&str> {
        Some(&*self.host).filter(|host| *host != EVERY_ADDRESS)
    }

    pub(super) fn port(&self) -> u16 {
        self.port
    }

    /// Returns what to try, in order. For a name, this waits for the system to look it up.
    pub(super) fn resolve(&self) -> Result<Vec<SocketAddr>> {
        if self.host == EVERY_ADDRESS {
            // The first takes IPv4 too; the second is for a machine with no IPv6.
            let both: [IpAddr; 2] = [Ipv6Addr::UNSPECIFIED.into(), Ipv4Addr::UNSPECIFIED.into()];
            return Ok(both.map(|address| SocketAddr::new(address, self.port)).to_vec());
        }
        let found = (&*self.host, self.port).to_socket_addrs();
        let mut found: Vec<_> =
            found.map_err(|_| anyhow!("no machine is called \"{}\"", self.host))?.collect();
        found.sort_by_key(SocketAddr::is_ipv6);
        Ok(found)
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text, DEFAULT_PORT)
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.host.contains(':') {
            true => write!(out, "[{}]:{}", self.host, self.port),
            false => write!(out, "{}:{}", self.host, self.port),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_is_read() {
        let spellings = [
            (" 127.0.0.1:80\n", "127.0.0.1:80"),
            ("127.0.0.1", "127.0.0.1:7447"),
            ("[::1]:80", "[::1]:80"),
            ("[::1]", "[::1]:7447"),
            ("::1", "[::1]:7447"),
            ("[fe80::1%eth0]:80", "[fe80::1%eth0]:80"),
            ("my-box.local", "my-box.local:7447"),
            (":80", "*:80"),
            ("*", "*:7447"),
        ];
        for (typed, meant) in spellings {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn anything_else_is_told_how_to_be_written() {
        for typed in ["", "two words:80", "[::1", "[box]:80", "http://box:80", "a\x1b[2J"] {
            assert!(typed.parse::<Address>().unwrap_err().starts_with("write the address like"), "{typed}");
        }
        assert_eq!("box:70000".parse::<Address>().unwrap_err(), "\"70000\" is no port; write 0 to 65535");
    }
}
