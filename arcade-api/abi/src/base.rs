//! The table header, borrowed slices and the status of a call.

use crate::platform::derive::StableAbi;
use std::borrow::Cow;
use std::ffi::c_char;

/// This changes when old plugins stop working. The core refuses any other major version.
pub const ABI_MAJOR: u16 = 1;
/// This changes when something is appended. Any minor version works with any other.
pub const ABI_MINOR: u16 = 1;
/// The first four bytes of a game's table: "ARCG".
pub const GAME_MAGIC: u32 = 0x4743_5241;
/// The first four bytes of a graphics lib's table: "ARCL".
pub const LIB_MAGIC: u32 = 0x4C43_5241;

/// The start of the tables behind `getGame` and `getLib`. It never changes.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Header {
    /// `GAME_MAGIC` or `LIB_MAGIC`.
    pub magic: u32,
    /// The `ABI_MAJOR` that the plugin was built with.
    pub major: u16,
    /// The `ABI_MINOR` that the plugin was built with.
    pub minor: u16,
    /// The size of the whole table in bytes, this header included.
    pub size: u32,
}

impl Header {
    /// Returns the header of a table of type `T` in this version of the contract.
    pub const fn of<T>(magic: u32) -> Self {
        Self { magic, major: ABI_MAJOR, minor: ABI_MINOR, size: size_of::<T>() as u32 }
    }
}

/// Borrowed UTF-8, with no terminator. `ptr` may be null when `len` is zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Str {
    /// The first byte.
    pub ptr: *const c_char,
    /// The number of bytes.
    pub len: usize,
}

impl Str {
    /// No text.
    pub const EMPTY: Self = Self { ptr: std::ptr::null(), len: 0 };

    /// Borrows `text`; the caller keeps it alive for as long as the contract asks.
    pub const fn new(text: &str) -> Self {
        Self { ptr: text.as_ptr().cast(), len: text.len() }
    }

    /// Returns the text, with U+FFFD for whatever is not UTF-8.
    ///
    /// # Safety
    /// The bytes must stay readable and unchanged for `'a`.
    #[inline]
    pub unsafe fn read<'a>(self) -> Cow<'a, str> {
        let bytes = Bytes { ptr: self.ptr.cast(), len: self.len };
        // SAFETY: the caller vouches for the same bytes.
        String::from_utf8_lossy(unsafe { bytes.read() })
    }
}

/// Borrowed bytes. `ptr` may be null when `len` is zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Bytes {
    /// The first byte.
    pub ptr: *const u8,
    /// The number of bytes.
    pub len: usize,
}

impl Bytes {
    /// No bytes.
    pub const EMPTY: Self = Self { ptr: std::ptr::null(), len: 0 };

    /// Borrows `bytes`; the caller keeps them alive for as long as the contract asks.
    pub const fn new(bytes: &[u8]) -> Self {
        Self { ptr: bytes.as_ptr(), len: bytes.len() }
    }

    /// Returns the bytes as a slice.
    ///
    /// # Safety
    /// They must stay readable and unchanged for `'a`.
    #[inline]
    pub unsafe fn read<'a>(self) -> &'a [u8] {
        if self.ptr.is_null() {
            return &[];
        }
        // SAFETY: not null, and the caller vouches for the rest.
        unsafe { std::slice::from_raw_parts(self.ptr, self.len) }
    }
}

/// A borrowed array of structs that may grow: element `i` starts `i * stride` bytes after `ptr`.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Array<T> {
    /// The first element; may be null when `len` is zero.
    pub ptr: *const T,
    /// The number of elements.
    pub len: usize,
    /// The size of one element as the writer knows it.
    pub stride: usize,
}

impl<T> Array<T> {
    /// Borrows `items`; the caller keeps them alive for as long as the contract asks.
    pub const fn new(items: &[T]) -> Self {
        Self { ptr: items.as_ptr(), len: items.len(), stride: size_of::<T>() }
    }
}

/// A status tells how a call went. All zeroes is success.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Status {
    /// The code is zero on success, and anything else on failure.
    pub code: i32,
    /// This says why the call failed, in words for the player. The callee owns it and keeps it until its next
    /// call.
    pub message: Str,
}

impl Status {
    /// Success.
    pub const OK: Self = Self { code: 0, message: Str::EMPTY };

    /// Returns a failure. The caller keeps `message` alive until its next call.
    pub const fn failure(message: &str) -> Self {
        Self { code: 1, message: Str::new(message) }
    }

    /// Returns the status as a `Result`, with its message copied.
    ///
    /// # Safety
    /// The callee must not have been called again since it returned this status.
    pub unsafe fn into_result(self) -> Result<(), String> {
        if self.code == 0 {
            return Ok(());
        }
        // SAFETY: the message lives until the callee's next call.
        let message = unsafe { self.message.read() };
        Err(if message.is_empty() { format!("error code {}", self.code) } else { message.into() })
    }
}
