//! Turns the core's values into a guest's, which is to lower them, and back, which is to lift them.

use crate::layout::{Entry, Layout, Out, Ptr, Size};
use crate::machine::{GuestMemory, Lifetime, Machine};
use crate::stop::{Result, fault};
use std::any::Any;

/// Many pointers may lead to the same bytes, so the size of a guest's memory does not bound what the core copies.
const MAX_HANDED_BYTES: usize = 512 << 20;

/// A guest's form of one of the contract's types. A lone pointer or a function is not followed, and becomes null.
pub trait Transfer: Layout {
    type Native: Copy + 'static;

    /// Copies all that `native` borrows into the guest's memory.
    ///
    /// # Safety
    /// All that `native` borrows must be readable, and none of it may be in the guest's memory.
    unsafe fn lower(native: &Self::Native, to: &mut Lowering) -> Result<Self>;

    /// The result points into the guest's memory and into `from`.
    fn lift(&self, from: &mut Lifting) -> Result<Self::Native>;
}

pub struct Lowering<'a, 'b> {
    pub machine: &'a mut Machine<'b>,
    pub lifetime: Lifetime,
}

impl Lowering<'_, '_> {
    /// Returns where the guest has a copy of `bytes`.
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<u32> {
        let start = self.machine.reserve(bytes.len(), self.lifetime)?;
        self.machine.bytes_mut(start, bytes.len())?.copy_from_slice(bytes);
        Ok(start)
    }

    /// Returns where the guest has a copy of `items`.
    pub fn items<T: Layout>(&mut self, items: &[T]) -> Result<u32> {
        let start = self.machine.reserve(size_of_val(items), self.lifetime)?;
        let room = self.machine.bytes_mut(start, size_of_val(items))?;
        room.fill(0);
        items.iter().zip(room.chunks_exact_mut(size_of::<T>())).for_each(|(item, room)| item.write(room));
        Ok(start)
    }

    pub fn constant<T: Layout>(&mut self, value: T) -> Result<Ptr<T>> {
        self.items(&[value]).map(Ptr::new)
    }

    pub fn variable<T: Layout>(&mut self, value: T) -> Result<Out<T>> {
        self.items(&[value]).map(Out::new)
    }
}

/// What has been lifted is valid for as long as this lives, during which the guest cannot run.
pub struct Lifting<'a> {
    pub memory: GuestMemory<'a>,
    handed_bytes: usize,
    arrays: Vec<Box<dyn Any>>,
}

impl<'a> Lifting<'a> {
    /// Counts bytes that the core may copy.
    #[inline]
    pub fn count(&mut self, bytes: usize) -> Result<()> {
        self.handed_bytes = self.handed_bytes.saturating_add(bytes);
        match self.handed_bytes <= MAX_HANDED_BYTES {
            true => Ok(()),
            false => Err(fault!("it handed over more than {} MiB in one call", MAX_HANDED_BYTES >> 20)),
        }
    }

    #[inline]
    pub fn bytes(&mut self, start: u32, len: usize) -> Result<&'a [u8]> {
        let bytes = self.memory.bytes(start, len)?;
        self.count(len).map(|()| bytes)
    }

    pub fn keep<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let first = items.as_ptr();
        self.arrays.push(Box::new(items));
        first
    }
}

impl<'b> Machine<'b> {
    /// A reply takes the place of the last one.
    pub fn lowering(&mut self, lifetime: Lifetime) -> Lowering<'_, 'b> {
        if let Lifetime::Reply = lifetime {
            self.state().arenas[lifetime as usize].reset();
        }
        Lowering { machine: self, lifetime }
    }

    #[inline]
    pub fn lifting<T>(&mut self, lift: impl FnOnce(&mut Lifting) -> Result<T>) -> Result<T> {
        let handed_bytes = self.state().call.handed_bytes;
        let mut lifting = Lifting { memory: self.memory(), handed_bytes, arrays: Vec::new() };
        let (lifted, handed_bytes) = (lift(&mut lifting), lifting.handed_bytes);
        self.state().call.handed_bytes = handed_bytes;
        lifted
    }
}

/// Implements [`Transfer`] for a type that borrows nothing.
macro_rules! converted {
    ($([$($generics:tt)*] $guest:ty => $native:ty, $lower:expr, $lift:expr;)+) => {$(
        impl<$($generics)*> Transfer for $guest {
            type Native = $native;

            #[inline]
            unsafe fn lower(native: &$native, _: &mut Lowering) -> Result<Self> {
                Ok($lower(native))
            }

            #[inline]
            fn lift(&self, _: &mut Lifting) -> Result<$native> {
                Ok($lift(self))
            }
        }
    )+};
    ($($same:ty),+) => {
        converted!($([] $same => $same, Clone::clone, Clone::clone;)+);
    };
}
pub(crate) use converted;

converted!((), u8, u16, i16, u32, i32, u64, i64, f32, f64);
converted! {
    [] Size => usize, |size: &usize| Size::new(*size as u32), |size: &Size| size.0 as usize;
    [T: Transfer] Ptr<T> => *const T::Native, |_| Self::ZERO, |_| std::ptr::null();
    [T: Transfer] Out<T> => *mut T::Native, |_| Self::ZERO, |_| std::ptr::null_mut();
}

macro_rules! entries {
    ($(($($argument:ident),*)),+) => {$(
        converted! {
            [$($argument: Transfer,)* R: Transfer] Entry<($($argument,)*), R>
                => Option<unsafe extern "C" fn($($argument::Native),*) -> R::Native>, |_| Self::ZERO, |_| None;
        }
    )+};
}

entries!((), (A), (A, B), (A, B, C), (A, B, C, D), (A, B, C, D, E), (A, B, C, D, E, F));

impl<T: Transfer, const N: usize> Transfer for [T; N] {
    type Native = [T::Native; N];

    unsafe fn lower(native: &Self::Native, to: &mut Lowering) -> Result<Self> {
        let mut items = Self::ZERO;
        for (item, native) in items.iter_mut().zip(native) {
            // SAFETY: the caller vouches for each item.
            *item = unsafe { T::lower(native, to)? };
        }
        Ok(items)
    }

    #[inline]
    fn lift(&self, from: &mut Lifting) -> Result<Self::Native> {
        let mut items = [T::ZERO.lift(from)?; N];
        for (native, item) in items.iter_mut().zip(self) {
            *native = item.lift(from)?;
        }
        Ok(items)
    }
}
