//! Where a screen that is shared with guests listens, and who can reach it there.

use super::address::Address;
use super::invitation::reachable;
use crate::platform::own_addresses;
use crate::plugin::ShareAddress;
use anyhow::{Context, Result};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    ThisComputer,
    LocalNetwork,
    Internet,
    /// It listens on every address of this machine.
    EveryNetwork,
    /// The link leads to a proxy, which may let anyone in.
    Proxy,
}

impl Audience {
    pub fn of(address: &ShareAddress) -> Self {
        match address.listen.ip().to_canonical() {
            ip if ip.is_unspecified() => Self::EveryNetwork,
            ip if ip.is_loopback() => Self::ThisComputer,
            IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() => Self::LocalNetwork,
            IpAddr::V6(ip) if ip.is_unique_local() || ip.is_unicast_link_local() => Self::LocalNetwork,
            _ => Self::Internet,
        }
    }

    /// Says who can join.
    pub fn sentence(self) -> &'static str {
        match self {
            Self::ThisComputer => "Only this computer, and a tunnel or a proxy on it, can use the link.",
            Self::LocalNetwork => "Anyone on your network who has the link can watch.",
            Self::Internet => "Anyone who has the link can watch, maybe from the whole internet.",
            Self::Proxy => "Anyone who has the link and can reach your proxy can watch.",
            Self::EveryNetwork => "Anyone who has the link can watch, from any network that reaches you.",
        }
    }
}

/// Returns one address for each network that this machine is on, with any free port. One that the internet may
/// reach comes after loopback, so it is never the one that Enter picks.
pub fn choices() -> Vec<ShareAddress> {
    let loopback = SocketAddr::from((Ipv4Addr::LOCALHOST, 0));
    let mut addresses = reachable((Ipv4Addr::UNSPECIFIED, 0).into(), own_addresses());
    addresses.retain(|address| *address != loopback);
    let share = |listen: SocketAddr| ShareAddress { listen, host: in_url(listen.ip()) };
    let mut choices: Vec<_> = addresses.into_iter().chain([loopback]).map(share).collect();
    choices.sort_by_key(|choice| Audience::of(choice) == Audience::Internet);
    choices
}

/// For a name, this waits for the system to look it up.
pub fn resolve(address: &Address) -> Result<ShareAddress> {
    let found = address.resolve()?.into_iter().min_by_key(SocketAddr::is_ipv6);
    let listen = found.with_context(|| format!("{address} has no IP address"))?;
    let host = match address.host() {
        _ if listen.ip().is_unspecified() => in_url(reachable(listen, own_addresses())[0].ip()),
        Some(name) if name.is_ascii() && !name.contains(':') => name.to_lowercase(),
        _ => in_url(listen.ip()),
    };
    Ok(ShareAddress { listen, host })
}

fn in_url(ip: IpAddr) -> String {
    if ip.is_ipv6() { format!("[{ip}]") } else { ip.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_says_who_can_reach_it_and_how_the_link_names_it() {
        for (text, audience, host) in [
            ("127.0.0.1:80", Audience::ThisComputer, "127.0.0.1"),
            ("LocalHost:80", Audience::ThisComputer, "localhost"),
            ("[::1]:80", Audience::ThisComputer, "[::1]"),
            ("192.168.1.7:80", Audience::LocalNetwork, "192.168.1.7"),
            ("192.0.2.7:80", Audience::Internet, "192.0.2.7"),
        ] {
            let share = resolve(&text.parse().unwrap()).unwrap();
            assert_eq!((Audience::of(&share), &*share.host), (audience, host));
        }
        let everywhere = resolve(&"*:80".parse().unwrap()).unwrap();
        assert_eq!(Audience::of(&everywhere), Audience::EveryNetwork);
        assert_ne!(everywhere.host, "0.0.0.0");
    }
}
