//! What the system asks of the arcade from outside.

pub enum Signal {
    End,
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no job control"))]
    Suspend,
}
