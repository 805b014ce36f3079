//! Where the page is served, and which requests are meant for it.

use crate::protocol::Role;
use arcade_api::prelude::*;
use http::Uri;
use http::uri::Authority;
use mio::net::TcpListener;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use subtle::ConstantTimeEq;

pub struct Site {
    pub role: Role,
    secret: String,
    address: SocketAddr,
    /// The link has this name or address, unless there is a proxy.
    host: String,
    proxy: Option<Uri>,
}

impl Site {
    /// The owner's page is always on loopback.
    pub fn bind(request: &Request) -> Result<(TcpListener, Self)> {
        let (role, address, host) = match &request.share {
            Some(share) => (Role::Guest, share.address.parse()?, share.host.clone()),
            None => (
                Role::Owner,
                SocketAddr::from((Ipv4Addr::LOCALHOST, owners_port(request)?)),
                "127.0.0.1".to_owned(),
            ),
        };
        let option = proxy_option(role);
        let proxy = request.host.option(option).map(|url| {
            parse_proxy(&url).ok_or(format!("the option {option} must be like https://example.org/arcade/"))
        });
        let proxy = proxy.transpose()?;
        let socket =
            TcpListener::bind(address).map_err(|error| format!("cannot listen on {address}: {error}"))?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| format!("cannot make a secret: {error}"))?;
        let secret = format!("{:032x}", u128::from_le_bytes(secret));
        let site = Self { role, secret, address: socket.local_addr()?, host, proxy };
        Ok((socket, site))
    }

    /// The secret is the fragment, which a browser sends to no server and so leaves in no proxy's log.
    pub fn link(&self) -> String {
        match &self.proxy {
            Some(url) => format!("{}/#{}", url.to_string().trim_end_matches('/'), self.secret),
            None => format!("http://{}:{}/#{}", self.host, self.address.port(), self.secret),
        }
    }

    pub fn has_secret(&self, secret: &str) -> bool {
        self.secret.as_bytes().ct_eq(secret.as_bytes()).into()
    }

    /// Another site can make its own name lead here, so a name counts only if the user has given it. The port does
    /// not count, since a tunnel has its own.
    pub fn has_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        let is_reachable = |ip: IpAddr| ip.is_loopback() || !self.address.ip().is_loopback();
        let names = ["localhost", &self.host].into_iter().chain(self.proxy.as_ref().and_then(Uri::host));
        name.trim_matches(['[', ']']).parse().is_ok_and(is_reachable)
            || names.into_iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    /// Returns whether a request to `host` comes from this site's own page.
    pub fn has_origin(&self, origin: &str, host: &str) -> bool {
        let Ok(origin) = origin.parse::<Uri>() else { return false };
        let is_proxy = |proxy: &Uri| origin_of(proxy) == origin_of(&origin);
        let has_proxys_name = self.proxy.as_ref().is_some_and(|proxy| proxy.host() == origin.host());
        let is_direct = origin.scheme().is_some() && origin.authority().is_some_and(|own| *own == *host);
        self.proxy.as_ref().is_some_and(is_proxy) || is_direct && !has_proxys_name
    }

    /// Returns the path of a request as it is under the page, whether or not a proxy has taken its own folder off.
    pub fn file_of<'a>(&self, path: &'a str) -> &'a str {
        let folder = self.proxy.as_ref().map_or("", |proxy| proxy.path().trim_end_matches('/'));
        path.strip_prefix(folder).filter(|rest| rest.starts_with('/')).unwrap_or(path).trim_start_matches('/')
    }
}

/// Returns the name of the option that gives the proxy's URL.
pub fn proxy_option(role: Role) -> &'static str {
    if role == Role::Owner { "url" } else { "share-url" }
}

fn owners_port(request: &Request) -> Result<u16> {
    let port = request.host.option("port").map_or(Ok(0), |port| port.parse());
    port.map_err(|_| "the option port must be a number up to 65535".into())
}

fn parse_proxy(url: &str) -> Option<Uri> {
    let parsed: Uri = url.parse().ok().filter(|_| url.is_ascii() && !url.contains(['#', '?', '@']))?;
    ["http", "https"].contains(&parsed.scheme_str()?).then_some(parsed)
}

fn origin_of(url: &Uri) -> (Option<&str>, Option<String>, u16) {
    let usual_port = if url.scheme_str() == Some("https") { 443 } else { 80 };
    (url.scheme_str(), url.host().map(str::to_lowercase), url.port_u16().unwrap_or(usual_port))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(address: &str, proxy: Option<&str>) -> Site {
        let (address, proxy) = (address.parse().unwrap(), proxy.map(|url| parse_proxy(url).unwrap()));
        Site { role: Role::Guest, secret: "s".into(), address, host: "box.local".into(), proxy }
    }

    #[test]
    fn a_name_counts_only_if_the_user_has_given_it() {
        let (local, open) = (site("127.0.0.1:9", Some("https://Play.example")), site("0.0.0.0:9", None));
        for host in ["localhost:2222", "127.0.0.1", "[::1]:9", "BOX.local:9", "play.example"] {
            assert!(local.has_host(host), "{host}");
        }
        for host in
            ["", "other.example:9", "localhost.other.example", "127.0.0.1.other.example", "192.0.2.7:9"]
        {
            assert!(!local.has_host(host), "{host}");
        }
        assert!(open.has_host("192.0.2.7:9") && !open.has_host("play.example"));
    }

    #[test]
    fn an_origin_is_the_page_itself_or_the_proxy() {
        let site = site("127.0.0.1:9", Some("https://play.example:443/arcade"));
        assert!(site.has_origin("http://localhost:2222", "localhost:2222"));
        assert!(site.has_origin("https://play.example", "127.0.0.1:9"));
        for origin in ["null", "http://localhost:3000", "http://other.example", "https://play.example:8443"] {
            assert!(!site.has_origin(origin, "localhost:2222"), "{origin}");
        }
        assert!(!site.has_origin("http://play.example", "play.example"));
    }

    #[test]
    fn a_proxy_may_keep_its_folder_or_take_it_off() {
        let site = site("127.0.0.1:9", Some("https://play.example/pad/"));
        assert_eq!(site.link(), "https://play.example/pad/#s");
        assert_eq!(
            ["/pad/", "/pad/pad.js", "/pad.js"].map(|path| site.file_of(path)),
            ["", "pad.js", "pad.js"]
        );
        assert!(
            ["play.example", "ftp://a/", "https://a/#b", "https://a/?b"]
                .iter()
                .all(|url| parse_proxy(url).is_none())
        );
    }
}
