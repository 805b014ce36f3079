//! Checks a `ggrs` message before `ggrs` unpacks it.
//!
//! Its pads are run-length encoded, and `ggrs` allocates whatever the runs add up to. A failed allocation
//! cannot be caught, so a few bytes from another player would end the arcade.

use serde::Deserialize;

/// This is several times what the 128 pads take that `ggrs` may have to repeat.
const MAX_UNPACKED_BYTES: u64 = 32 << 10;
/// This is the index of the variant that holds pads.
const INPUT: u32 = 2;

/// The fields of a message are private, so they are read from its serialised form.
#[derive(Deserialize)]
struct Input<'a> {
    _connections: Vec<(bool, i32)>,
    _disconnects: bool,
    _start_frame: i32,
    _ack_frame: i32,
    runs: &'a [u8],
}

pub fn is_safe_to_unpack(message: &ggrs::Message) -> bool {
    unpacked_size(message).is_some_and(|size| size <= MAX_UNPACKED_BYTES)
}

/// Returns `None` if the runs are malformed.
fn unpacked_size(message: &ggrs::Message) -> Option<u64> {
    let bytes = postcard::to_stdvec(message).ok()?;
    let ((_magic, variant), body) = postcard::take_from_bytes::<(u16, u32)>(&bytes).ok()?;
    if variant != INPUT {
        return Some(0);
    }
    let (mut runs, mut size) = (postcard::from_bytes::<Input>(body).ok()?.runs, 0u64);
    while !runs.is_empty() {
        let (header, rest) = postcard::take_from_bytes::<u64>(runs).ok()?;
        // An odd header repeats one byte, and an even one is followed by its bytes.
        let (length, stored) = if header & 1 == 1 { (header >> 2, 0) } else { (header >> 1, header >> 1) };
        (runs, size) = (rest.get(usize::try_from(stored).ok()?..)?, size.checked_add(length)?);
    }
    Some(size)
}

/// Returns a message for a match of two, whose pads are `runs`.
#[cfg(any(test, fuzzing))]
pub fn input_message(runs: &[u8]) -> ggrs::Message {
    let fields = (7u16, INPUT, vec![(false, -1); 2], false, 0, -1, runs);
    postcard::from_bytes(&postcard::to_stdvec(&fields).unwrap()).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_that_are_huge_or_cut_off_are_refused() {
        let zeros = |count: u64| postcard::to_stdvec(&(count << 2 | 1)).unwrap();
        let usual = input_message(&[vec![4, 20, 0], zeros(20)].concat());
        assert!(format!("{usual:?}").contains("bytes: 0x04140051"), "ggrs has another layout: {usual:?}");
        assert_eq!(unpacked_size(&usual), Some(22));
        assert!(is_safe_to_unpack(&usual));
        for runs in
            [zeros(1 << 40), zeros(u64::MAX >> 2).repeat(5), zeros(20_000).repeat(2), vec![4, 20], vec![0x81]]
        {
            assert!(!is_safe_to_unpack(&input_message(&runs)), "{runs:?}");
        }
    }
}
