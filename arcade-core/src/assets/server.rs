//! The server that the user has named with `--asset-server`. No other is ever asked for anything.

use anyhow::{Context, Result, bail, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use ureq::http::{Response, Uri};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::{Agent, Body, Proxy};

/// The server may be silent for this long. A whole file may take six times that.
const READ_TIMEOUT: Duration = Duration::from_secs(5);
/// A server that has failed to answer is left alone for this long, so that each file does not wait in turn.
const RETRY_DELAY: Duration = Duration::from_secs(60);
const MAX_REDIRECTS: usize = 5;
const MAX_CERTIFICATE_BYTES: usize = 64 << 20;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// A handle to the server, which is cheap to clone.
#[derive(Clone)]
pub struct Server(Arc<Shared>);

struct Shared {
    /// The game's root. It ends in a slash.
    root: Uri,
    timeout: Duration,
    agent: OnceLock<Agent>,
    failure: Mutex<Option<(Instant, String)>>,
}

/// The HTTP validators that tell the server which copy of a file is cached.
#[derive(Default, Serialize, Deserialize)]
pub struct Validators {
    etag: Option<String>,
    modified: Option<String>,
}

pub enum Fetched {
    New(Validators, Vec<u8>),
    Unchanged,
    Absent,
    TooLarge,
}

impl Server {
    pub fn new(url: &str) -> Result<Self> {
        Self::with_timeout(url, READ_TIMEOUT)
    }

    fn with_timeout(url: &str, timeout: Duration) -> Result<Self> {
        let root = format!("{}/", url.trim().trim_end_matches('/')).replace(' ', "%20").parse::<Uri>().ok();
        let is_web =
            |root: &Uri| matches!(root.scheme_str(), Some("http" | "https")) && root.host() > Some("");
        let root = root.filter(is_web).context("write it as http://HOST/FOLDER or https://HOST/FOLDER")?;
        let has_a_user = root.authority().is_some_and(|host| host.as_str().contains('@'));
        ensure!(!has_a_user && !url.contains(['?', '#']), "it names a folder, with no user, `?` or `#`");
        Ok(Self(Shared { root, timeout, agent: OnceLock::new(), failure: Mutex::default() }.into()))
    }

    pub fn url_of(&self, path: &str) -> String {
        format!("{}{}", self.0.root, utf8_percent_encode(path, ESCAPED))
    }

    /// Asks for a file of at most `limit` bytes. An error names no file, so that it is told once for all.
    pub fn get(&self, path: &str, known: &Validators, limit: usize) -> Result<Fetched> {
        let mut url = self.url_of(path);
        for _ in 0..=MAX_REDIRECTS {
            let mut request = self.0.agent.get_or_init(|| self.agent()).get(&url);
            for (header, value) in [("if-none-match", &known.etag), ("if-modified-since", &known.modified)] {
                request = value.iter().fold(request, |request, value| request.header(header, value));
            }
            let response = self.with_backoff(|| Ok(request.call()?))?;
            let header = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
            match response.status().as_u16() {
                // HTML is a folder's index, or the one page that some sites give for every address.
                200 if header("content-type").is_some_and(|kind| kind.starts_with("text/html")) => {
                    return Ok(Fetched::Absent);
                }
                200 => {
                    let version = Validators { etag: header("etag"), modified: header("last-modified") };
                    let body = self.with_backoff(|| read_body(response, limit))?;
                    return Ok(body.map_or(Fetched::TooLarge, |body| Fetched::New(version, body)));
                }
                304 => return Ok(Fetched::Unchanged),
                404 | 410 => return Ok(Fetched::Absent),
                301..=303 | 307 | 308 => {
                    url = self.redirected(&url, &header("location").unwrap_or_default())?
                }
                _ => bail!("it answers {}", response.status()),
            }
        }
        bail!("it redirects more than {MAX_REDIRECTS} times")
    }

    fn redirected(&self, from: &str, location: &str) -> Result<String> {
        let root = &self.0.root;
        let (scheme, host) = (root.scheme_str().unwrap_or_default(), root.authority().context("no host")?);
        let url = match location {
            whole if whole.starts_with("//") => format!("{scheme}:{whole}"),
            path if path.starts_with('/') => format!("{scheme}://{host}{path}"),
            whole if whole.contains("://") => whole.to_owned(),
            name => format!("{}/{name}", from.rsplit_once('/').map_or(from, |(folder, _)| folder)),
        };
        let target: Uri = url.parse().ok().context("it redirects to something that is no address")?;
        let (theirs, ours) = (origin(&target), origin(root));
        ensure!(theirs == ours, "it redirects to {theirs}, which --asset-server does not name");
        Ok(url)
    }

    fn with_backoff<T>(&self, exchange: impl FnOnce() -> Result<T>) -> Result<T> {
        let failure = || self.0.failure.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, reason)) = failure().as_ref().filter(|(when, _)| when.elapsed() < RETRY_DELAY) {
            bail!("{reason}");
        }
        exchange().inspect_err(|error| *failure() = Some((Instant::now(), format!("{error:#}"))))
    }

    #[expect(deprecated, reason = "the other provider is a large C library that needs CMake")]
    fn agent(&self) -> Agent {
        let Shared { root, timeout, .. } = &*self.0;
        let host = root.host().unwrap_or_default().trim_matches(['[', ']']);
        let is_loopback =
            host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into())
            .root_certs(custom_root_certs().unwrap_or(RootCerts::WebPki));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .proxy(Proxy::try_from_env().filter(|_| !is_loopback))
            .user_agent(concat!("arcade/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(*timeout))
            .timeout_connect(Some(*timeout))
            .timeout_per_read(Some(*timeout))
            .timeout_global(Some(*timeout * 6));
        config.build().into()
    }
}

impl PartialEq for Server {
    fn eq(&self, other: &Self) -> bool {
        self.0.root == other.0.root
    }
}

fn origin(url: &Uri) -> String {
    let scheme = url.scheme_str().unwrap_or_default();
    let port = url.port_u16().unwrap_or(if scheme == "https" { 443 } else { 80 });
    format!("{scheme}://{}:{port}", url.host().unwrap_or_default().to_lowercase())
}

/// Returns `None` if the body is over the limit.
fn read_body(response: Response<Body>, limit: usize) -> Result<Option<Vec<u8>>> {
    let (body, mut bytes) = (response.into_body(), Vec::new());
    if body.content_length().is_some_and(|length| length > limit as u64) {
        return Ok(None);
    }
    body.into_reader().take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

/// Returns the authorities in the file that `SSL_CERT_FILE` names, as for curl.
fn custom_root_certs() -> Option<RootCerts> {
    let file = std::fs::File::open(std::env::var_os("SSL_CERT_FILE")?).ok()?;
    let file = crate::read_limit::read_up_to(&file, MAX_CERTIFICATE_BYTES).ok()?;
    let certificates = parse_pem(&file).filter_map(|item| match item {
        Ok(PemItem::Certificate(certificate)) => Some(certificate),
        _ => None,
    });
    Some(RootCerts::Specific(Arc::new(certificates.collect())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::net::TcpListener;

    #[test]
    fn a_silent_server_is_given_up_and_then_left_alone() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let server = Server::with_timeout(&url, Duration::from_millis(200)).unwrap();
        for path in ["a.spr", "b.spr"] {
            let fault = server.get(path, &Validators::default(), 10).err().unwrap().to_string();
            assert!(fault.contains("timeout"), "{fault}");
        }
        listener.set_nonblocking(true).unwrap();
        assert!(std::iter::from_fn(|| listener.accept().ok()).count() <= 1);
    }

    #[test]
    fn a_path_stays_a_path_in_an_address() {
        let server = Server::new("http://localhost/my game").unwrap();
        assert_eq!(server.url_of("é/a?b#c%2e.spr"), "http://localhost/my%20game/%C3%A9/a%3Fb%23c%252e.spr");
        for wrong in
            ["localhost:80", "ftp://localhost", "http://", "http://a@localhost", "http://localhost?a"]
        {
            assert!(Server::new(wrong).is_err(), "{wrong}");
        }
    }
}
