//! Calls across the border, as C makes them on wasm32.
//!
//! A struct goes as a pointer to a copy. A function that returns one takes a pointer to room for it first.

use crate::contract::Status;
use crate::layout::{Entry, Layout};
use crate::machine::{Lifetime, Machine};
use crate::stop::{Result, Stop};
use wasmi::{AsContextMut, Func, FuncType, Val, ValType};

/// A message is cut after this many bytes.
const MAX_MESSAGE_BYTES: u32 = 16 << 10;

fn type_of<T: Layout>() -> ValType {
    if !T::IS_STRUCT && size_of::<T>() == 8 { ValType::I64 } else { ValType::I32 }
}

fn to_number<T: Layout>(value: &T) -> Val {
    let mut bytes = [0; 8];
    value.write(&mut bytes);
    if type_of::<T>() == ValType::I64 { Val::I64(i64::read(&bytes)) } else { Val::I32(i32::read(&bytes)) }
}

fn bits_of(number: &Val) -> i64 {
    number.i64().or(number.i32().map(i64::from)).unwrap_or_default()
}

fn pass<T: Layout>(value: T, machine: &mut Machine) -> Result<Val> {
    match T::IS_STRUCT {
        true => machine.lowering(Lifetime::Call).constant(value).map(|copy| to_number(&copy)),
        false => Ok(to_number(&value)),
    }
}

#[inline]
fn receive<T: Layout>(number: &Val, machine: &Machine) -> Result<T> {
    match T::IS_STRUCT {
        true => machine.memory().read(bits_of(number) as u32),
        false => Ok(T::read(&bits_of(number).to_le_bytes())),
    }
}

/// The arguments of a call, as a tuple.
pub trait Arguments: Copy + 'static {
    fn types() -> Vec<ValType>;
    fn pass(self, machine: &mut Machine, numbers: &mut Vec<Val>) -> Result<()>;
    fn receive(numbers: &[Val], machine: &Machine) -> Result<Self>;
}

macro_rules! tuples {
    ($(($($type:ident $index:tt),*)),+) => {$(
        #[allow(unused_variables, reason = "one tuple is empty")]
        impl<$($type: Layout),*> Arguments for ($($type,)*) {
            fn types() -> Vec<ValType> {
                vec![$(type_of::<$type>()),*]
            }

            fn pass(self, machine: &mut Machine, numbers: &mut Vec<Val>) -> Result<()> {
                $(numbers.push(pass(self.$index, machine)?);)*
                Ok(())
            }

            #[inline]
            fn receive(numbers: &[Val], machine: &Machine) -> Result<Self> {
                Ok(($(receive::<$type>(&numbers[$index], machine)?,)*))
            }
        }
    )+};
}

tuples!((), (A 0), (A 0, B 1), (A 0, B 1, C 2), (A 0, B 1, C 2, D 3), (A 0, B 1, C 2, D 3, E 4, F 5));

fn function_type<A: Arguments, R: Layout>() -> FuncType {
    let parameters = Vec::from_iter(R::IS_STRUCT.then_some(ValType::I32).into_iter().chain(A::types()));
    FuncType::new(parameters, (!R::IS_STRUCT && size_of::<R>() > 0).then(type_of::<R>))
}

/// Calls one of the guest's functions.
pub fn call<A: Arguments, R: Layout>(machine: &mut Machine, function: Func, arguments: A) -> Result<R> {
    let mut numbers = Vec::with_capacity(8);
    if R::IS_STRUCT {
        numbers.push(pass(R::ZERO, machine)?);
    }
    arguments.pass(machine, &mut numbers)?;
    let mut results = [to_number(&0)];
    let result_count = usize::from(!R::IS_STRUCT && size_of::<R>() > 0);
    machine.call(function, &numbers, &mut results[..result_count])?;
    receive(if R::IS_STRUCT { &numbers[0] } else { &results[0] }, machine)
}

impl<A: Arguments, R: Layout> Entry<A, R> {
    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    /// Fails unless it leads to a function of its type.
    pub fn require(self, machine: &Machine, name: &str) -> Result<()> {
        if self.is_null() {
            return Err(Stop::Failed(format!("its table has no `{name}`, which is required")));
        }
        let (given, wanted) = (machine.function(self.0)?.ty(&machine.0), function_type::<A, R>());
        let [given_in, given_out, wanted_in, wanted_out] =
            [given.params(), given.results(), wanted.params(), wanted.results()];
        if given == wanted {
            return Ok(());
        }
        Err(Stop::Failed(format!(
            "its `{name}` takes {given_in:?} and returns {given_out:?}, \
             where the contract has {wanted_in:?} and {wanted_out:?}"
        )))
    }

    pub fn call(self, machine: &mut Machine, arguments: A) -> Result<R> {
        call(machine, machine.function(self.0)?, arguments)
    }
}

impl<A: Arguments> Entry<A, Status> {
    /// Calls it, and fails if it reports a failure.
    pub fn attempt(self, machine: &mut Machine, arguments: A) -> Result<()> {
        match self.call(machine, arguments)? {
            Status { code: 0, .. } => Ok(()),
            Status { code, message } if message.len == 0 => Err(Stop::Failed(format!("error code {code}"))),
            Status { message, .. } => Err(Stop::Failed(read_message(machine, message.ptr, message.len)?)),
        }
    }
}

pub fn read_message(machine: &Machine, start: u32, len: u32) -> Result<String> {
    let bytes = machine.memory().bytes(start, len.min(MAX_MESSAGE_BYTES) as usize)?;
    Ok(String::from_utf8_lossy(bytes).into_owned())
}

/// Makes a function for the guest to call.
pub fn host_function<A: Arguments, R: Layout>(
    machine: &mut Machine,
    serve: impl Fn(&mut Machine, A) -> Result<R> + Send + Sync + 'static,
) -> Func {
    Func::new(&mut machine.0, function_type::<A, R>(), move |mut caller, numbers, results| {
        let machine = &mut Machine(caller.as_context_mut());
        // The host's work costs no fuel.
        machine.check_time()?;
        let arguments = A::receive(&numbers[usize::from(R::IS_STRUCT)..], machine)?;
        let value = serve(machine, arguments)?;
        match results {
            [result] => *result = to_number(&value),
            _ if R::IS_STRUCT => machine.write(bits_of(&numbers[0]) as u32, &value)?,
            _ => {}
        }
        Ok(())
    })
}
