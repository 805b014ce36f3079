//! What a host tells the others, so that they can join.

use super::Code;
use crate::platform::{own_addresses, quoted};
use std::net::{IpAddr, SocketAddr};

/// A machine with containers on it can have dozens.
const MAX_ADDRESSES: usize = 3;

#[derive(Clone)]
pub struct Invitation {
    /// There is at least one, and the likeliest comes first.
    pub addresses: Vec<SocketAddr>,
    pub code: Code,
}

impl Invitation {
    pub(super) fn new(listening: SocketAddr, code: Code) -> Self {
        let addresses = match listening.ip().is_unspecified() {
            true => reachable(listening, own_addresses()),
            false => vec![listening],
        };
        Self { addresses, code }
    }

    /// Returns a command for each address, fit to paste into a shell.
    pub fn commands(&self) -> impl Iterator<Item = String> {
        let code = quoted(self.code.to_string().trim_start_matches('-'));
        self.addresses.iter().map(move |to| format!("arcade join {} --code {code}", quoted(&to.to_string())))
    }
}

/// Returns those of the machine's `own` addresses that others may reach, or else loopback.
pub(super) fn reachable(listening: SocketAddr, mut own: Vec<IpAddr>) -> Vec<SocketAddr> {
    own.retain(|address| match address {
        IpAddr::V4(address) => !address.is_loopback(),
        // A link-local address needs the name of the guest's own interface.
        IpAddr::V6(address) => {
            listening.is_ipv6() && !address.is_loopback() && !address.is_unicast_link_local()
        }
    });
    own.sort_by_key(IpAddr::is_ipv6);
    if own.is_empty() {
        own.push([127, 0, 0, 1].into());
    }
    own.into_iter().take(MAX_ADDRESSES).map(|address| SocketAddr::new(address, listening.port())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_on_every_address_names_those_that_others_can_reach() {
        let named = |listening: &str, own: &[&str]| {
            let own = own.iter().map(|address| address.parse().unwrap()).collect();
            reachable(listening.parse().unwrap(), own).iter().map(ToString::to_string).collect::<Vec<_>>()
        };
        let own = ["::1", "127.0.0.1", "fe80::7", "2001:db8::7", "192.0.2.7"];
        assert_eq!(named("[::]:9", &own), ["192.0.2.7:9", "[2001:db8::7]:9"]);
        assert_eq!(named("0.0.0.0:9", &own), ["192.0.2.7:9"]);
        assert_eq!(named("[::]:9", &own[..3]), ["127.0.0.1:9"]);
        assert!(own_addresses().contains(&[127, 0, 0, 1].into()));
    }

    #[test]
    fn the_command_quotes_its_address_and_its_code() {
        let invitation = Invitation::new("[::1]:9".parse().unwrap(), "it's $HOME".parse().unwrap());
        let commands: Vec<_> = invitation.commands().collect();
        assert_eq!(commands, [format!("arcade join {} --code {}", quoted("[::1]:9"), quoted("it's $HOME"))]);
    }
}
