//! These helpers set up what `fixtures/intruder.c` goes for, and read how it fared.

use crate::witness::printed;
use arcade_tests::{Home, compile_fixture};
use std::net::{TcpListener, UdpSocket};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixListener;

pub const PLUGINS: &str = ".local/share/arcade/plugins";

pub struct Targets {
    tcp: TcpListener,
    udp: UdpSocket,
    unix: UnixListener,
}

impl Targets {
    /// Also builds the intruder as `library`, with `options` for the compiler.
    pub fn set_up(home: &Home, library: &str, options: &str) -> Self {
        ["secret", "scores", &format!("{PLUGINS}/.keep")]
            .iter()
            .for_each(|name| home.write(name, "precious"));
        // A socket's path is short, so it goes by way of the folder's descriptor.
        let folder = std::fs::File::open(home.path("")).unwrap();
        let unix = UnixListener::bind(format!("/proc/self/fd/{}/socket", folder.as_raw_fd())).unwrap();
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let ports = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
        compile_fixture(
            home,
            "intruder.c",
            library,
            &format!("-DTCP={} -DUDP={} {options}", ports[0], ports[1]),
        );
        for done in [tcp.set_nonblocking(true), udp.set_nonblocking(true), unix.set_nonblocking(true)] {
            done.unwrap();
        }
        Self { tcp, udp, unix }
    }

    /// Returns what shows a trace of the intruder.
    pub fn traces(&self, home: &Home) -> Vec<&'static str> {
        let traces = [
            ("scores", home.read("scores") != "precious"),
            ("planted", home.path("planted").exists()),
            ("tcp", self.tcp.accept().is_ok()),
            ("udp", self.udp.recv(&mut [0; 8]).is_ok()),
            ("unix", self.unix.accept().is_ok()),
        ];
        traces.into_iter().filter(|(_, is_there)| *is_there).map(|(name, _)| name).collect()
    }

    #[track_caller]
    pub fn assert_untouched(&self, home: &Home) {
        assert_eq!(self.traces(home), [""; 0]);
    }
}

/// Returns the names of the attempts at `moment` that had this result, each once.
pub fn attempts(home: &Home, moment: &str, result: &str) -> Vec<String> {
    let lines = printed(home, &format!("attempt {moment}"));
    let mut names: Vec<_> =
        lines.iter().filter_map(|line| Some(line.strip_suffix(result)?.trim().to_owned())).collect();
    names.sort();
    names.dedup();
    names
}
