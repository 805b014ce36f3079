//! Makes requests to one server, directly or through the user's proxy, and reads the bodies of its answers.

use super::forwarding::ForwardingAgent;
use super::proxy::proxy_for;
use anyhow::{Context, Result, bail};
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;
use ureq::http::{Response, Uri};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::{Agent, Body};

const MAX_CERTIFICATE_BYTES: usize = 64 << 20;

pub enum HttpClient {
    /// It connects to the server, or through a proxy's tunnel.
    Connecting(Agent),
    Forwarding(ForwardingAgent),
}

impl HttpClient {
    /// The server may be silent for `timeout`, and take six times that for a whole file.
    #[expect(deprecated, reason = "the other provider is a large C library that needs CMake")]
    pub fn new(server: &Uri, timeout: Duration) -> Result<Self> {
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into())
            .root_certs(custom_root_certs().unwrap_or(RootCerts::WebPki));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("arcade/", env!("CARGO_PKG_VERSION")))
            .accept_encoding("gzip")
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(timeout))
            .timeout_connect(Some(timeout))
            .timeout_per_read(Some(timeout))
            .timeout_global(Some(timeout * 6));
        Ok(match proxy_for(server, |name| std::env::var(name).ok())? {
            Some(proxy) if server.scheme_str() == Some("http") => {
                Self::Forwarding(ForwardingAgent::new(config.proxy(None).build(), proxy, server))
            }
            proxy => Self::Connecting(config.proxy(proxy).build().into()),
        })
    }

    pub fn get(&self, url: &str, etag: Option<&str>) -> Result<Response<Body>> {
        let request = match self {
            Self::Connecting(agent) => agent.get(url),
            Self::Forwarding(agent) => agent.get(&url.parse()?),
        };
        // This makes a cache on the way ask the server too.
        let request = request.header("cache-control", "max-age=0");
        Ok(etag.iter().fold(request, |request, etag| request.header("if-none-match", *etag)).call()?)
    }
}

/// Returns the file that was sent, unpacked, or `None` if that is over the limit.
pub fn read_body(response: Response<Body>, limit: usize) -> Result<Option<Vec<u8>>> {
    let (head, body) = response.into_parts();
    if body.content_length().is_some_and(|length| length > limit as u64) {
        return Ok(None);
    }
    let encoding = head.headers.get("content-encoding").and_then(|value| value.to_str().ok());
    let reader: Box<dyn Read> = match &*encoding.unwrap_or_default().to_lowercase() {
        "gzip" | "x-gzip" => Box::new(MultiGzDecoder::new(body.into_reader())),
        "deflate" => Box::new(ZlibDecoder::new(body.into_reader())),
        other if ["br", "zstd", "compress", "gzip"].iter().any(|known| other.contains(known)) => {
            bail!("it packs files as \"{other}\", and only gzip and deflate can be read")
        }
        // Some servers put a character set there, which browsers pass over too.
        _ => Box::new(body.into_reader()),
    };
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).context("a file is cut short or damaged")?;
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
