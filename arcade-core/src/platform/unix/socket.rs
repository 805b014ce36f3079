//! The socket between the core and a worker.

pub type Socket = std::os::unix::net::UnixStream;
