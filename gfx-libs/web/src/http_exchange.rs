//! Answers one HTTP request: with a file of the page, a refusal, or the switch to a WebSocket.

use crate::page;
use crate::site::{Site, proxy_option};
use http::header::{self, HeaderName};
use http::{Method, Request, Response, StatusCode, Version};
use tungstenite::handshake::server::{create_response, write_response};

/// Browsers send the cookies of every other program on this host too.
pub const MAX_REQUEST_BYTES: usize = 16 << 10;
const MAX_HEADERS: usize = 64;
const SOCKET_PATH: &str = "socket";

pub struct Answer {
    pub bytes: Vec<u8>,
    /// The connection is a WebSocket once the bytes are sent. Otherwise it is closed.
    pub upgrades: bool,
}

/// Returns `None` while the request is not whole.
pub fn answer(received: &[u8], site: &Site) -> Option<Answer> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut parsed = httparse::Request::new(&mut headers);
    let request = match parsed.parse(received) {
        Ok(httparse::Status::Partial) if received.len() < MAX_REQUEST_BYTES => return None,
        Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
            return Some(refusal(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, "The request is too large."));
        }
        Ok(httparse::Status::Complete(_)) => to_request(&parsed),
        Err(_) => None,
    };
    Some(request.map_or_else(
        || refusal(StatusCode::BAD_REQUEST, "This is not HTTP."),
        |request| route(&request, site),
    ))
}

fn to_request(parsed: &httparse::Request) -> Option<Request<()>> {
    let version = if parsed.version? == 0 { Version::HTTP_10 } else { Version::HTTP_11 };
    let start = Request::builder().method(parsed.method?).uri(parsed.path?).version(version);
    parsed.headers.iter().fold(start, |request, field| request.header(field.name, field.value)).body(()).ok()
}

fn route(request: &Request<()>, site: &Site) -> Answer {
    let field =
        |name: HeaderName| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let (host, origin) = (field(header::HOST).unwrap_or_default(), field(header::ORIGIN));
    let name = site.file_of(request.uri().path());
    let is_own_page = origin.map_or(name != SOCKET_PATH, |origin| site.has_origin(origin, host));
    if !site.has_host(host) || !is_own_page {
        let option = proxy_option(site.role);
        let advice = format!(
            "The arcade does not answer to this address. Behind a proxy, start it with --lib-option {option}=URL."
        );
        return refusal(StatusCode::FORBIDDEN, &advice);
    }
    if name == SOCKET_PATH {
        return match create_response(request) {
            Ok(response) => Answer { bytes: head_of(&response), upgrades: true },
            Err(_) => refusal(StatusCode::BAD_REQUEST, "This needs a WebSocket, which a proxy must pass on."),
        };
    }
    match (request.method(), page::file(name, site.role)) {
        (&Method::GET, Some((kind, text))) => respond(StatusCode::OK, kind, &text, true),
        (&Method::HEAD, Some((kind, text))) => respond(StatusCode::OK, kind, &text, false),
        (_, Some(_)) => refusal(StatusCode::METHOD_NOT_ALLOWED, "The page can only be read."),
        (_, None) => refusal(StatusCode::NOT_FOUND, "There is no such page."),
    }
}

fn refusal(status: StatusCode, reason: &str) -> Answer {
    respond(status, "text/plain; charset=utf-8", &format!("{reason}\n"), true)
}

fn respond(status: StatusCode, kind: &str, body: &str, sends_body: bool) -> Answer {
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, kind)
        .header(header::CONTENT_LENGTH, body.len())
        .header(header::CONTENT_SECURITY_POLICY, page::CONTENT_SECURITY_POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::REFERRER_POLICY, "no-referrer")
        .header("cross-origin-resource-policy", "same-origin")
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::ALLOW, "GET, HEAD")
        .header(header::CONNECTION, "close")
        .body(());
    let mut bytes = response.map(|response| head_of(&response)).unwrap_or_default();
    bytes.extend(body.bytes().filter(|_| sends_body));
    Answer { bytes, upgrades: false }
}

fn head_of(response: &Response<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    // A vector takes any write, and each field is ASCII.
    let _ = write_response(&mut bytes, response);
    bytes
}
