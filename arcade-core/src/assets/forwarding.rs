//! Sends plain HTTP to a proxy as requests for whole addresses.
//!
//! ureq would ask for a tunnel instead, which most proxies allow only to port 443.

use base64::prelude::{BASE64_STANDARD, Engine};
use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, DefaultConnector, NextTimeout, Transport,
};
use ureq::{Agent, Error, Proxy, RequestBuilder, typestate::WithoutBody};

const METHOD: &[u8] = b"GET ";

/// An agent that reaches one server through one proxy.
pub struct ForwardingAgent {
    agent: Agent,
    proxy: Proxy,
    host: String,
}

impl ForwardingAgent {
    pub fn new(config: Config, proxy: Proxy, server: &Uri) -> Self {
        let host = server.authority().map(ToString::to_string).unwrap_or_default();
        let connector = DefaultConnector::new().chain(OriginConnector(format!("http://{host}")));
        Self { agent: Agent::with_parts(config, connector, DefaultResolver::default()), proxy, host }
    }

    /// `url` must be on the server.
    pub fn get(&self, url: &Uri) -> RequestBuilder<WithoutBody> {
        let (proxy, path) = (&self.proxy, url.path_and_query().map_or("/", |path| path.as_str()));
        let scheme = proxy.uri().scheme_str().unwrap_or("http");
        let request = self.agent.get(format!("{scheme}://{}:{}{path}", proxy.host(), proxy.port()));
        let request = request.header("host", &self.host);
        let Some(user) = proxy.username() else { return request };
        let credentials = BASE64_STANDARD.encode(format!("{user}:{}", proxy.password().unwrap_or_default()));
        request.header("proxy-authorization", format!("Basic {credentials}"))
    }
}

#[derive(Debug)]
struct OriginConnector(String);

impl<T: Transport> Connector<T> for OriginConnector {
    type Out = OriginTransport<T>;

    fn connect(&self, _: &ConnectionDetails, inner: Option<T>) -> Result<Option<Self::Out>, Error> {
        Ok(inner.map(|inner| OriginTransport { inner, origin: self.0.clone() }))
    }
}

/// Puts the server's origin before the path in each request line.
#[derive(Debug)]
struct OriginTransport<T> {
    inner: T,
    origin: String,
}

impl<T: Transport> Transport for OriginTransport<T> {
    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        let output = self.inner.buffers().output();
        let Some(rest) = output[..amount].strip_prefix(METHOD) else {
            return self.inner.transmit_output(amount, timeout);
        };
        let request = [METHOD, self.origin.as_bytes(), rest].concat();
        for part in request.chunks(output.len()) {
            self.inner.buffers().output()[..part.len()].copy_from_slice(part);
            self.inner.transmit_output(part.len(), timeout)?;
        }
        Ok(())
    }

    fn buffers(&mut self) -> &mut dyn Buffers {
        self.inner.buffers()
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        self.inner.await_input(timeout)
    }

    fn is_open(&mut self) -> bool {
        self.inner.is_open()
    }

    fn is_tls(&self) -> bool {
        self.inner.is_tls()
    }
}
