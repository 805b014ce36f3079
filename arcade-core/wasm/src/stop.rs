//! The ways in which a call into a guest ends early.

use std::fmt;
use wasmi::TrapCode;

pub type Result<T> = std::result::Result<T, Stop>;

#[derive(Clone, Debug)]
pub enum Stop {
    /// The guest has reported this failure, and can be called again.
    Failed(String),
    /// The guest is on its way to its innermost `try`.
    Thrown,
    /// The guest has broken a rule, and is called no more.
    Fault(String),
}

macro_rules! fault {
    ($($message:tt)+) => {
        $crate::stop::Stop::Fault(format!($($message)+))
    };
}
pub(crate) use fault;

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Failed(message) | Self::Fault(message) => message,
            Self::Thrown => "it called `throw` outside any `try`",
        })
    }
}

impl wasmi::errors::HostError for Stop {}

impl From<Stop> for wasmi::Error {
    fn from(stop: Stop) -> Self {
        Self::host(stop)
    }
}

impl From<wasmi::Error> for Stop {
    fn from(error: wasmi::Error) -> Self {
        if let Some(stop) = error.downcast_ref::<Self>() {
            return stop.clone();
        }
        Self::Fault(match error.as_trap_code() {
            Some(TrapCode::UnreachableCodeReached) => "it aborted".into(),
            Some(TrapCode::MemoryOutOfBounds) => {
                "it reached outside its memory, by a wild pointer or a stack overflow".into()
            }
            Some(TrapCode::TableOutOfBounds | TrapCode::IndirectCallToNull) => {
                "it called a function pointer that is null or wild".into()
            }
            Some(TrapCode::BadSignature) => "it called a function pointer of another type".into(),
            Some(TrapCode::IntegerDivisionByZero) => "it divided by zero".into(),
            Some(TrapCode::IntegerOverflow | TrapCode::BadConversionToInteger) => {
                "it computed a number that no integer can hold".into()
            }
            Some(TrapCode::StackOverflow) => "its calls are nested too deeply".into(),
            _ => error.to_string(),
        })
    }
}
