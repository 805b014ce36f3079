//! Values as bytes in a guest's memory.

use std::marker::PhantomData;

/// A type that is as large here as in a guest. It is copied field by field, so no padding crosses the border.
pub trait Layout: Copy + 'static {
    /// Everything that is zero.
    const ZERO: Self;
    /// C passes a struct by a pointer to it, and anything else as a number.
    const IS_STRUCT: bool = false;

    /// `bytes` starts with a whole value.
    fn read(bytes: &[u8]) -> Self;
    /// `bytes` has room for a whole value.
    fn write(&self, bytes: &mut [u8]);

    /// Reads a value that the guest knows as shorter or longer than we do. What it lacks is zero.
    #[inline]
    fn read_prefix(bytes: &[u8]) -> Self {
        if bytes.len() >= size_of::<Self>() {
            return Self::read(bytes);
        }
        let mut whole = bytes.to_vec();
        whole.resize(size_of::<Self>(), 0);
        Self::read(&whole)
    }

    /// Writes as much of the value as there is room for.
    fn write_prefix(&self, bytes: &mut [u8]) {
        let (mut whole, shared) = (vec![0; size_of::<Self>()], size_of::<Self>().min(bytes.len()));
        self.write(&mut whole);
        bytes[..shared].copy_from_slice(&whole[..shared]);
    }
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Layout for $number {
            const ZERO: Self = 0 as $number;

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(*bytes.first_chunk().expect("the caller has checked the length"))
            }

            #[inline]
            fn write(&self, bytes: &mut [u8]) {
                bytes[..size_of::<Self>()].copy_from_slice(&self.to_le_bytes());
            }
        }
    )+};
}

numbers!(u8, u16, i16, u32, i32, u64, i64, f32, f64);

// A guest aligns these to 8 bytes, so the host's `repr(C)` would otherwise give other offsets.
const _: () = assert!(align_of::<u64>() == 8 && align_of::<f64>() == 8);

impl Layout for () {
    const ZERO: Self = ();

    fn read(_: &[u8]) {}

    fn write(&self, _: &mut [u8]) {}
}

impl<T: Layout, const N: usize> Layout for [T; N] {
    const ZERO: Self = [T::ZERO; N];

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        std::array::from_fn(|index| T::read(&bytes[index * size_of::<T>()..]))
    }

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        self.iter().enumerate().for_each(|(index, item)| item.write(&mut bytes[index * size_of::<T>()..]));
    }
}

macro_rules! words {
    ($($(#[$doc:meta])* $name:ident<$($parameter:ident),*>;)+) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy)]
        pub struct $name<$($parameter),*>(pub u32, PhantomData<fn($($parameter),*)>);

        impl<$($parameter),*> $name<$($parameter),*> {
            pub const fn new(word: u32) -> Self {
                Self(word, PhantomData)
            }
        }

        impl<$($parameter: Copy + 'static),*> Layout for $name<$($parameter),*> {
            const ZERO: Self = Self::new(0);

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self::new(u32::read(bytes))
            }

            #[inline]
            fn write(&self, bytes: &mut [u8]) {
                self.0.write(bytes);
            }
        }
    )+};
}

words! {
    /// A guest's `size_t`.
    Size<>;
    /// A guest's pointer to something constant.
    Ptr<T>;
    /// A guest's pointer to something that may be written.
    Out<T>;
    /// A guest's function pointer, which is an index in its table.
    Entry<Arguments, Output>;
}
