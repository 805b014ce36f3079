//! Chooses the proxy for a server from the environment, by curl's rules.

use anyhow::{Context, Result, ensure};
use std::net::IpAddr;
use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

/// Returns `None` if the server is reached directly, as this machine always is.
pub fn proxy_for(server: &Uri, variable: impl Fn(&str) -> Option<String>) -> Result<Option<Proxy>> {
    let first_set = |names: &[&'static str]| {
        names.iter().find_map(|name| Some((*name, variable(name).filter(|value| !value.is_empty())?)))
    };
    let host =
        server.host().unwrap_or_default().trim_matches(['[', ']']).trim_end_matches('.').to_lowercase();
    let is_loopback = host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
    if is_loopback || first_set(&["no_proxy", "NO_PROXY"]).is_some_and(|(_, list)| is_listed(&host, &list)) {
        return Ok(None);
    }
    let chosen = match server.scheme_str() {
        Some("https") => first_set(&["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"]),
        // `HTTP_PROXY` is not read, since a web server sets it from a request's header.
        _ => first_set(&["http_proxy", "all_proxy", "ALL_PROXY"]),
    };
    let Some((name, address)) = chosen else { return Ok(None) };
    // The value is not quoted, since it may hold a password.
    let proxy =
        Proxy::new(address.trim()).ok().with_context(|| format!("{name} is not a proxy's address"))?;
    ensure!(
        matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https),
        "{name} is a SOCKS proxy, which cannot be used; name an HTTP proxy, or put {host} in no_proxy"
    );
    Ok(Some(proxy))
}

fn is_listed(host: &str, list: &str) -> bool {
    let matches = |entry: &str| match host.parse() {
        Ok(address) => is_in_network(address, entry).unwrap_or(false),
        Err(_) => {
            let domain = entry.trim_start_matches("*.").trim_matches('.').to_lowercase();
            host.strip_suffix(&domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
        }
    };
    list.split([',', ' ', '\t']).any(|entry| entry == "*" || matches(entry))
}

/// `network` is an address, with or without the length of a prefix. Returns `None` if it is neither.
fn is_in_network(address: IpAddr, network: &str) -> Option<bool> {
    let (start, prefix) =
        network.split_once('/').map_or((network, None), |(start, bits)| (start, Some(bits)));
    let (difference, bits) = match (address, start.trim_matches(['[', ']']).parse().ok()?) {
        (IpAddr::V4(one), IpAddr::V4(other)) => (u128::from(one.to_bits() ^ other.to_bits()), 32_u32),
        (IpAddr::V6(one), IpAddr::V6(other)) => (one.to_bits() ^ other.to_bits(), 128),
        _ => return None,
    };
    let free = bits.checked_sub(prefix.map_or(Some(bits), |prefix| prefix.parse().ok())?)?;
    Some(difference.unbounded_shr(free) == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the proxy's host, the error, or "direct".
    fn route(url: &str, set: &[(&str, &str)]) -> String {
        let variable = |name: &str| set.iter().find(|(known, _)| *known == name).map(|set| set.1.to_owned());
        match proxy_for(&url.parse().unwrap(), variable) {
            Ok(proxy) => proxy.map_or("direct".into(), |proxy| proxy.host().into()),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn each_scheme_has_its_own_variables() {
        let both = |set| ["http://a.test", "https://a.test"].map(|url| route(url, set));
        assert_eq!(both(&[("HTTPS_PROXY", "s:1"), ("HTTP_PROXY", "p:1")]), ["direct", "s"]);
        assert_eq!(both(&[("http_proxy", "http://p:1")]), ["p", "direct"]);
        assert_eq!(both(&[("ALL_PROXY", "all:1"), ("https_proxy", "s:1"), ("http_proxy", "")]), ["all", "s"]);
        assert_eq!(route("http://localhost", &[("http_proxy", "p:1")]), "direct");
        assert!(route("http://a.test", &[("all_proxy", "socks5://p")]).starts_with("all_proxy is a SOCKS"));
        assert_eq!(route("http://a.test", &[("http_proxy", "a b")]), "http_proxy is not a proxy's address");
    }

    #[test]
    fn no_proxy_lists_domains_and_networks() {
        for (host, list, expected) in [
            ("www.a.test", "b.test, A.test", "direct"),
            ("a.test.", ".a.test", "direct"),
            ("nona.test", "a.test,,", "p"),
            ("a.test", "*", "direct"),
            ("192.0.2.7:81", "192.0.2.0/24", "direct"),
            ("192.0.2.7", "192.0.2.8/30,2.7,192.0.2.7/33", "p"),
            ("[2001:db8::1]", "2001:db8::/32", "direct"),
        ] {
            let set = [("http_proxy", "p:1"), ("NO_PROXY", list)];
            assert_eq!(route(&format!("http://{host}"), &set), expected, "{host} in {list}");
        }
    }
}
