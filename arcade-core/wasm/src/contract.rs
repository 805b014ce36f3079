//! The contract's structs as a guest has them. The build script makes them from those of `arcade-abi`.

#![allow(dead_code, unused_imports, reason = "the structs of graphics libs are made too")]

use crate::layout::{Entry, Layout, Out, Ptr, Size};
use crate::stop::{Result, fault};
use crate::transfer::{Lifting, Lowering, Transfer, converted};
use arcade_abi::{self as abi, Growable};
use std::mem::offset_of;

/// No array of the contract has a use for more.
const MAX_ARRAY_ITEMS: usize = 1 << 20;

macro_rules! laid_out {
    ([$($generics:tt)*] $name:ty { $($field:ident),+ }) => {
        impl<$($generics)*> Layout for $name {
            const ZERO: Self = Self { $($field: Layout::ZERO),+ };
            const IS_STRUCT: bool = true;

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                let bytes = &bytes[..size_of::<Self>()];
                Self { $($field: Layout::read(&bytes[offset_of!(Self, $field)..])),+ }
            }

            fn write(&self, bytes: &mut [u8]) {
                $(self.$field.write(&mut bytes[offset_of!(Self, $field)..]);)+
            }
        }
    };
}

/// An integer with a name of its own.
macro_rules! newtype {
    ($name:ident) => {
        pub use abi::$name;
        converted!($name);

        impl Layout for $name {
            const ZERO: Self = Self(0);

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self(Layout::read(bytes))
            }

            fn write(&self, bytes: &mut [u8]) {
                self.0.write(bytes);
            }
        }
    };
}

/// A struct with no pointers or sizes, which is the same on both sides.
macro_rules! plain {
    ($name:ident { $($field:ident: $type:ty),+ }) => {
        pub use abi::$name;
        laid_out!([] $name { $($field),+ });
        converted!($name);
    };
}

/// Any other struct. Its `size`, if it has one, is copied as it is.
macro_rules! mirrored {
    ($name:ident { $($field:ident: $type:ty),+ }) => {
        #[repr(C)]
        #[derive(Clone, Copy)]
        pub struct $name {
            $(pub $field: $type),+
        }

        laid_out!([] $name { $($field),+ });

        impl Transfer for $name {
            type Native = abi::$name;

            #[inline]
            unsafe fn lower(native: &abi::$name, to: &mut Lowering) -> Result<Self> {
                // SAFETY: the caller vouches for each field.
                unsafe { Ok(Self { $($field: Transfer::lower(&native.$field, to)?),+ }) }
            }

            #[inline]
            fn lift(&self, from: &mut Lifting) -> Result<abi::$name> {
                Ok(abi::$name { $($field: self.$field.lift(from)?),+ })
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/structs.rs"));

/// Returns the `size` of a guest's struct.
pub const fn size<T: Layout>() -> u32 {
    size_of::<T>() as u32
}

macro_rules! borrowed_bytes {
    ($($name:ident),+) => {$(
        #[repr(C)]
        #[derive(Clone, Copy)]
        pub struct $name {
            pub ptr: u32,
            pub len: u32,
        }

        laid_out!([] $name { ptr, len });

        impl Transfer for $name {
            type Native = abi::$name;

            unsafe fn lower(native: &abi::$name, to: &mut Lowering) -> Result<Self> {
                // SAFETY: the caller vouches for the bytes.
                let bytes = unsafe { abi::Bytes { ptr: native.ptr.cast(), len: native.len }.read() };
                Ok(Self { ptr: if native.ptr.is_null() { 0 } else { to.bytes(bytes)? }, len: bytes.len() as u32 })
            }

            #[inline]
            fn lift(&self, from: &mut Lifting) -> Result<abi::$name> {
                let bytes = from.bytes(self.ptr, self.len as usize)?;
                Ok(abi::$name { ptr: bytes.as_ptr().cast(), len: bytes.len() })
            }
        }
    )+};
}

borrowed_bytes!(Str, Bytes);

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Array<T> {
    pub ptr: Ptr<T>,
    pub len: u32,
    pub stride: u32,
}

laid_out!([T: Layout] Array<T> { ptr, len, stride });

impl<T: Layout> Array<T> {
    pub fn lend(items: &[T], to: &mut Lowering) -> Result<Self> {
        Ok(Self { ptr: Ptr::new(to.items(items)?), len: items.len() as u32, stride: size::<T>() })
    }

    /// Returns copies of the items, whatever stride the guest has used.
    #[inline]
    pub fn items<'a>(&self, from: &mut Lifting<'a>) -> Result<impl Iterator<Item = T> + use<'a, T>> {
        let (len, stride) = (self.len as usize, self.stride as usize);
        if len > MAX_ARRAY_ITEMS {
            return Err(fault!("it gave an array of {len} items; the limit is {MAX_ARRAY_ITEMS}"));
        }
        let bytes = from.memory.bytes(self.ptr.0, len * stride)?;
        from.count(len * size_of::<T>())?;
        Ok((0..len).map(move |index| T::read_prefix(&bytes[index * stride..][..stride])))
    }
}

impl<T: Transfer<Native: Growable>> Transfer for Array<T> {
    type Native = abi::Array<T::Native>;

    unsafe fn lower(native: &Self::Native, to: &mut Lowering) -> Result<Self> {
        // SAFETY: the caller vouches for the array and its items.
        let items: Result<Vec<T>> = unsafe { native.read().map(|item| T::lower(&item, to)).collect() };
        Self::lend(&items?, to)
    }

    #[inline]
    fn lift(&self, from: &mut Lifting) -> Result<Self::Native> {
        if self.len == 0 {
            return Ok(abi::Array::new(&[]));
        }
        let items = self.items(from)?.map(|item| item.lift(from)).collect::<Result<Vec<_>>>()?;
        Ok(abi::Array { len: items.len(), stride: size_of::<T::Native>(), ptr: from.keep(items) })
    }
}
