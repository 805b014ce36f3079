//! The server that the user has named with `--asset-server`. No other is ever asked for anything.

use super::http_client::{HttpClient, read_body};
use anyhow::{Context, Result, anyhow, bail, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use ureq::http::Uri;

/// The server may be silent for this long. A whole file may take six times that.
const READ_TIMEOUT: Duration = Duration::from_secs(5);
/// A server that has failed to answer is left alone for this long, so that each file does not wait in turn.
const RETRY_DELAY: Duration = Duration::from_secs(60);
const MAX_REDIRECTS: usize = 5;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// A handle to the server, which is cheap to clone.
#[derive(Clone)]
pub struct Server(Arc<Shared>);

struct Shared {
    /// The game's root. It ends in a slash.
    root: Uri,
    timeout: Duration,
    client: OnceLock<Result<HttpClient>>,
    failure: Mutex<Option<(Instant, String)>>,
}

/// This tells the server which copy of a file is cached.
///
/// A date cannot do that: a server calls any older file unchanged, even one from another folder.
#[derive(Default, Serialize, Deserialize)]
pub struct Validators {
    /// The `ETag`. A copy that has it under the name `etag` may still be packed, and so is fetched again.
    tag: Option<String>,
}

pub enum Fetched {
    New(Validators, Vec<u8>),
    Unchanged,
    Absent,
    /// A bucket that may not be listed says this of a missing file.
    Forbidden,
    /// A web page has come: the one that some sites give for a missing file, or a captive portal's.
    Page,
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
        Ok(Self(Shared { root, timeout, client: OnceLock::new(), failure: Mutex::default() }.into()))
    }

    pub fn url_of(&self, path: &str) -> String {
        format!("{}{}", self.0.root, utf8_percent_encode(path, ESCAPED))
    }

    /// Asks for a file of at most `limit` bytes. An error names no file, so that it is told once for all.
    pub fn get(&self, path: &str, known: &Validators, limit: usize) -> Result<Fetched> {
        let client = self.0.client.get_or_init(|| HttpClient::new(&self.0.root, self.0.timeout));
        let client = client.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let mut url = self.url_of(path);
        for _ in 0..=MAX_REDIRECTS {
            let response = self.with_backoff(|| client.get(&url, known.tag.as_deref()))?;
            let header = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
            let is_html = header("content-type").is_some_and(|kind| kind.to_lowercase().contains("html"));
            match response.status().as_u16() {
                200 | 403 if is_html => return Ok(Fetched::Page),
                200 => {
                    let version = Validators { tag: header("etag") };
                    return Ok(match self.with_backoff(|| read_body(response, limit))? {
                        Some(body) if is_markup(&body) => Fetched::Page,
                        Some(body) => Fetched::New(version, body),
                        None => Fetched::TooLarge,
                    });
                }
                403 => return Ok(Fetched::Forbidden),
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

/// Only Tiled's files start with a tag, so this finds a page whatever type the server gives it.
fn is_markup(body: &[u8]) -> bool {
    let start = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).trim_ascii_start();
    matches!(start, [b'<', b'!' | b'?' | b'a'..=b'z' | b'A'..=b'Z', ..]) && !is_tiled_xml(start)
}

fn is_tiled_xml(body: &[u8]) -> bool {
    let mut elements =
        body.split(|byte| *byte == b'<').filter(|tag| tag.first().is_some_and(u8::is_ascii_alphabetic));
    elements.next().is_some_and(|first| {
        ["map ", "tileset ", "template>"].iter().any(|tag| first.starts_with(tag.as_bytes()))
    })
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
