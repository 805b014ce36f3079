//! This client speaks to the lib `web` as its page does, with no browser.

use crate::Home;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};

const ACK_BYTES: usize = 2048;
const ACK_INTERVAL: Duration = Duration::from_millis(100);
const READ_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Link {
    pub url: String,
    pub address: SocketAddr,
    pub secret: String,
}

impl Link {
    /// Waits for the `number`th link in the log, counting from 1.
    #[track_caller]
    pub fn logged(home: &Home, number: usize) -> Self {
        Self::of(&home.wait_for_entry("web_listening", number))
    }

    /// Reads the log's entry.
    pub fn of(entry: &Value) -> Self {
        let url = entry["url"].as_str().unwrap().to_owned();
        let (address, secret) = url.strip_prefix("http://").unwrap().split_once("/#").unwrap();
        let link = Self { address: address.parse().unwrap(), secret: secret.to_owned(), url };
        assert!(link.address.ip().is_loopback());
        link
    }

    /// Returns the same link through a relay.
    pub fn at(&self, address: SocketAddr) -> Self {
        Self { url: format!("http://{address}/#{}", self.secret), address, secret: self.secret.clone() }
    }

    /// Sends a request as it is, and returns the whole response.
    pub fn http(&self, request: &str) -> String {
        let (mut stream, mut response) = (TcpStream::connect(self.address).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }
}

#[derive(Debug, PartialEq)]
pub enum Received {
    /// The bytes are the zlib stream.
    Picture(Vec<u8>),
    Sound(Vec<u8>),
    Status {
        player: u8,
        flags: u8,
    },
    Other,
    /// The code is zero if the connection has ended without one.
    Closed(u16),
}

pub struct PageClient {
    pub socket: WebSocket<TcpStream>,
    /// This counts the WebSocket's own headers too.
    pub bytes: usize,
    handled: u64,
    /// These were the time and the count of bytes at the last acknowledgement.
    last_ack: (Instant, usize),
}

impl PageClient {
    pub fn join(link: &Link, name: &str) -> Self {
        let mut client = Self::open(link, Some(&format!("http://{}", link.address))).unwrap();
        client.send(json!({"secret": link.secret, "name": name}));
        client
    }

    /// Opens the WebSocket and says nothing. A refusal gives its HTTP status.
    pub fn open(link: &Link, origin: Option<&str>) -> Result<Self, u16> {
        let mut request = format!("ws://{}/socket", link.address).into_client_request().unwrap();
        origin
            .into_iter()
            .for_each(|origin| _ = request.headers_mut().insert("origin", origin.parse().unwrap()));
        let stream = TcpStream::connect(link.address).unwrap();
        stream.set_nodelay(true).and(stream.set_read_timeout(Some(READ_TIMEOUT))).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Self { socket, bytes: 0, handled: 0, last_ack: (Instant::now(), 0) }),
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// A connection that has ended shows at the next read.
    pub fn send(&mut self, message: Value) {
        let _ = self.socket.send(Message::text(message.to_string()));
    }

    /// Holds the `GamepadButton`s with these numbers, and no others.
    pub fn hold(&mut self, buttons: &[u32]) {
        let bits: u32 = buttons.iter().map(|button| 1 << button).sum();
        self.send(json!({"pad": {"device": 0, "buttons": bits, "axes": vec![[0, 0]; 4]}}));
    }

    #[track_caller]
    pub fn receive(&mut self) -> Received {
        let bytes = match self.socket.read() {
            Ok(Message::Binary(bytes)) => bytes,
            Ok(Message::Close(Some(frame))) => return Received::Closed(frame.code.into()),
            Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => {
                panic!("the lib sends nothing")
            }
            Ok(_) | Err(_) => return Received::Closed(0),
        };
        (self.handled, self.bytes) = (self.handled + 1, self.bytes + bytes.len() + 4);
        if self.handled == 1
            || self.bytes >= self.last_ack.1 + ACK_BYTES
            || self.last_ack.0.elapsed() >= ACK_INTERVAL
        {
            self.last_ack = (Instant::now(), self.bytes);
            self.send(json!({"ack": self.handled}));
        }
        match bytes[0] {
            1 => Received::Picture(bytes[10..].to_vec()),
            2 => Received::Sound(bytes[2..].to_vec()),
            3 => Received::Status { player: bytes[1], flags: bytes[2] },
            _ => Received::Other,
        }
    }

    #[track_caller]
    pub fn receive_until(&mut self, mut is_wanted: impl FnMut(&Received) -> bool) -> Received {
        let start = Instant::now();
        loop {
            let received = self.receive();
            if is_wanted(&received) {
                return received;
            }
            assert!(!matches!(received, Received::Closed(_)), "{received:?}");
            assert!(start.elapsed() < READ_TIMEOUT, "gave up waiting for a message");
        }
    }

    #[track_caller]
    pub fn wait_for_picture(&mut self) {
        self.receive_until(|received| matches!(received, Received::Picture(_)));
    }

    /// Returns the code with which the lib closes the connection.
    #[track_caller]
    pub fn wait_for_goodbye(&mut self) -> u16 {
        match self.receive_until(|received| matches!(received, Received::Closed(_))) {
            Received::Closed(code) => code,
            _ => unreachable!(),
        }
    }

    /// Asks for a pad, has `agree` answer, and returns the guest's player number.
    #[track_caller]
    pub fn get_pad(&mut self, agree: impl FnOnce()) -> u8 {
        self.receive_until(|received| *received == Received::Status { player: 0, flags: 1 });
        self.send(json!({"wantsPad": true}));
        self.receive_until(|received| *received == Received::Status { player: 0, flags: 2 });
        agree();
        match self.receive_until(|received| matches!(received, Received::Status { .. })) {
            Received::Status { player, .. } => player,
            _ => unreachable!(),
        }
    }
}
